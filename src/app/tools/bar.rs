//! The row of tools over the world.

use egui::{Separator, Slider, TopBottomPanel, Ui, vec2};

use super::{
    icons::{Icon, icon_button},
    tool::Tool,
    toolbox::Toolbox,
};
use crate::app::theme;

/// The points between groups of buttons.
const GROUP_GAP: f32 = 8.0;
/// The length of the slider for the brush's size, in points.
const SLIDER_LENGTH: f32 = 80.0;
/// The points that the slider needs, with its number and its gaps.
const SLIDER_ROOM: f32 = 144.0;

impl Toolbox {
    /// Shows the tools that can be chosen, and then the brush's settings. They wrap if the window is narrow.
    pub fn show_bar(&mut self, context: &egui::Context, is_inside: bool) {
        TopBottomPanel::top("tools").frame(theme::panel(8, 4)).show(context, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
                self.show_tool_buttons(ui, is_inside);
                ui.add(Separator::default().spacing(GROUP_GAP));
                self.show_brush_switches(ui);
                self.show_size_slider(ui);
            });
        });
    }

    fn show_tool_buttons(&mut self, ui: &mut Ui, is_inside: bool) {
        for listing in Tool::available(is_inside) {
            let starts_group = matches!(listing.tool, Tool::Eraser | Tool::Heat | Tool::Stir);
            if starts_group {
                ui.add(Separator::default().spacing(GROUP_GAP));
            }
            let button = icon_button(ui, Icon::Tool(listing.tool), self.tool == listing.tool).on_hover_ui(|ui| {
                ui.label(theme::accented(format!("{}  ({})", listing.name, listing.key_label())));
                ui.label(listing.help);
            });
            if button.clicked() {
                self.choose(listing.tool);
            }
        }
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
