//! The row of tools over the world.

use egui::{Label, RichText, Separator, Slider, TopBottomPanel, Ui, vec2};

use super::{
    icons::{Icon, icon_button, labelled_icon_button},
    tool::Tool,
    toolbox::Toolbox,
};
use crate::{
    app::{forms, theme},
    registry::Registry,
    world::stamp::Turn,
};

/// The points between groups of buttons.
const GROUP_GAP: f32 = 8.0;
/// The width of the patch that shows the paint tool's colour, in points.
const COLOR_PATCH_WIDTH: f32 = 94.0;
/// The length of the slider for the brush's size, in points.
const SLIDER_LENGTH: f32 = 60.0;
/// The points that the slider needs, with its number and its gaps.
const SLIDER_ROOM: f32 = 124.0;

impl Toolbox {
    /// Shows the tools that can be chosen, and then the brush's settings. They wrap if the window is narrow.
    pub fn show_bar(&mut self, context: &egui::Context, registry: &Registry, is_inside: bool) {
        TopBottomPanel::top("tools").frame(theme::panel(8, 4)).show(context, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
                self.show_tool_buttons(ui, is_inside);
                ui.add(Separator::default().spacing(GROUP_GAP));
                if self.tool == Tool::Paint {
                    self.show_colors(ui);
                } else {
                    self.show_brush_switches(ui);
                }
                self.show_size_slider(ui);
                self.show_turning(ui, registry);
            });
        });
    }

    fn show_tool_buttons(&mut self, ui: &mut Ui, is_inside: bool) {
        for listing in Tool::available(is_inside) {
            let starts_group = matches!(listing.tool, Tool::Eraser | Tool::Heat | Tool::Grab | Tool::LiquidZone);
            if starts_group {
                ui.add(Separator::default().spacing(GROUP_GAP));
            }
            let (icon, is_chosen) = (Icon::Tool(listing.tool), self.tool == listing.tool);
            // No other game has zones, so their icons alone would tell a new player nothing.
            let button = match listing.tool {
                Tool::LiquidZone | Tool::SmokeZone => labelled_icon_button(ui, icon, listing.name, is_chosen),
                _ => icon_button(ui, icon, is_chosen),
            };
            let button = button.on_hover_ui(|ui| {
                ui.label(theme::accented(format!("{}  ({})", listing.name, listing.key_label())));
                ui.label(listing.help);
            });
            if button.clicked() {
                self.choose(listing.tool);
            }
        }
    }

    /// Shows the colour picker, in as much room as the switches take, so that the bar keeps its shape.
    fn show_colors(&mut self, ui: &mut Ui) {
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.x = COLOR_PATCH_WIDTH;
            forms::show_color_picker(ui, &mut self.color);
        });
    }

    fn show_brush_switches(&mut self, ui: &mut Ui) {
        let shape = if self.is_square { Icon::Square } else { Icon::Round };
        if icon_button(ui, shape, false).on_hover_text("Round or square brush  (Q)").clicked() {
            self.is_square = !self.is_square;
        }
        let replace = icon_button(ui, Icon::Replace, self.replaces);
        if replace.on_hover_text("Replace: paint over whatever is there  (P)").clicked() {
            self.replaces = !self.replaces;
        }
        if icon_button(ui, Icon::Pin, self.pins).on_hover_text("Pin: solids stay where they are drawn  (W)").clicked() {
            self.pins = !self.pins;
        }
    }

    /// Shows which way the brush's material faces, and buttons to change that, if it has other forms.
    fn show_turning(&mut self, ui: &mut Ui, registry: &Registry) {
        let Some(id) = self.material_id(registry) else { return };
        let material = &registry[id];
        let has_forms = material.forms.turned.is_some() || material.forms.mirrored.is_some();
        if !self.tool.paints() || !has_forms {
            return;
        }
        if ui.button("Turn").on_hover_text("Turn the material a quarter clockwise  (U)").clicked() {
            self.turn_material(Turn::Clockwise, registry);
        }
        if ui.button("Flip").on_hover_text("Flip the material left to right  (Y)").clicked() {
            self.turn_material(Turn::FlipAcross, registry);
        }
        // A name that wrapped would push the world down.
        ui.add(Label::new(RichText::new(&*material.label.name).color(theme::FAINT)).truncate());
    }

    fn show_size_slider(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = GROUP_GAP;
        ui.spacing_mut().slider_width = SLIDER_LENGTH;
        // A slider does not wrap by itself.
        if ui.available_size_before_wrap().x < SLIDER_ROOM {
            ui.end_row();
        } else {
            ui.add_space(GROUP_GAP);
        }
        let slider = Slider::new(&mut self.size, Self::SIZES).logarithmic(true);
        ui.add(slider).on_hover_text("Brush size: the wheel, or [ and ]");
    }
}
