//! The selected zone's panel: sliders for its settings, and a choice of the lens that its fluid is seen through.

use std::ops::RangeInclusive;

use egui::{Align, Align2, Button, Grid, Layout, Order, RichText, Slider, SliderClamping, Ui, vec2};

use super::{editor::ZoneEditor, labels::title_of};
use crate::{
    app::{action::Action, theme},
    fluid::{smoke, sph},
    game::Command,
    limits,
    picture::{AirLens, Lenses, LiquidLens},
    world::{World, Zone, ZoneId},
    zones::{FluidSettings, ZoneSpec},
};

/// The width of the panel's contents, and the length of a slider, in points.
const PANEL_WIDTH: f32 = 246.0;
const SLIDER_LENGTH: f32 = 108.0;
/// The range of the slider for each axis of gravity, in cells a tick per tick.
const GRAVITY_RANGE: RangeInclusive<f64> = -0.2..=0.2;
/// The least value above 0 on a logarithmic slider.
const SMALLEST_MULTIPLIER: f64 = 0.05;
/// The same for smoke's viscosity and diffusion.
const SMALLEST_DIFFUSIVITY: f64 = 0.01;

const LIQUID_LENSES: [(LiquidLens, &str); 5] = [
    (LiquidLens::Surface, "Surface"),
    (LiquidLens::Material, "Particles"),
    (LiquidLens::Speed, "Speed"),
    (LiquidLens::Density, "Density"),
    (LiquidLens::Pressure, "Pressure"),
];
const AIR_LENSES: [(AirLens, &str); 4] = [
    (AirLens::Smoke, "Smoke"),
    (AirLens::Velocity, "Velocity"),
    (AirLens::Temperature, "Heat"),
    (AirLens::Pressure, "Pressure"),
];

impl ZoneEditor {
    /// Shows the panel at the top right of the canvas, if a zone is selected.
    pub fn show_panel(
        &mut self,
        context: &egui::Context,
        world: &World,
        lenses: &mut Lenses,
        is_inside: bool,
        actions: &mut Vec<Action>,
    ) {
        let Some(zone) = self.selected.and_then(|id| world.layers.zones.get(id)) else { return };
        let original = ZoneSpec::of(zone);
        let mut edited = original;
        let corner = context.available_rect().right_top() + vec2(-theme::CARD_MARGIN, theme::CARD_MARGIN);
        theme::floating("zone", Align2::RIGHT_TOP, corner).order(Order::Foreground).show(context, |ui| {
            theme::card().show(ui, |ui| {
                ui.set_width(PANEL_WIDTH);
                let spacing = ui.spacing_mut();
                spacing.slider_width = SLIDER_LENGTH;
                spacing.interact_size.y = 20.0;
                spacing.button_padding.y = 2.0;

                self.show_header(ui, &edited);
                show_sliders(ui, &mut edited, actions);
                show_lenses(ui, zone, lenses, is_inside);
                show_buttons(ui, zone.id, &edited, is_inside, actions);
            });
        });
        if edited != original {
            actions.push(Action::Do(Command::PlaceZone(Some(zone.id), edited)));
        }
    }

    /// Shows the zone's title, and the button that closes the panel.
    fn show_header(&mut self, ui: &mut Ui, spec: &ZoneSpec) {
        ui.horizontal(|ui| {
            ui.label(title_of(spec));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.small_button("×").clicked() {
                    self.selected = None;
                }
            });
        });
    }
}

/// Shows a slider for each setting. A whole drag on one is a single step to undo.
fn show_sliders(ui: &mut Ui, spec: &mut ZoneSpec, actions: &mut Vec<Action>) {
    Grid::new("sliders").spacing([8.0, 4.0]).show(ui, |ui| {
        let mut rows = SliderRows { ui, has_edit_begun: false };
        match &mut spec.fluid {
            FluidSettings::Sph(settings) => rows.add_liquid(settings, spec.depth > 1),
            FluidSettings::Smoke(settings) => rows.add_smoke(settings),
        }
        rows.add("Depth", Slider::new(&mut spec.depth, 1..=limits::ZONE_DEPTH).logarithmic(true));
        if rows.has_edit_begun {
            actions.push(Action::Checkpoint);
        }
    });
}

/// The grid of sliders, while it is being filled.
struct SliderRows<'a> {
    ui: &'a mut Ui,
    /// Whether a drag on a slider has just begun, or a value has been changed in some other way.
    has_edit_begun: bool,
}

impl SliderRows<'_> {
    fn add(&mut self, name: &str, slider: Slider) {
        self.add_if(true, name, slider);
    }

    fn add_if(&mut self, is_enabled: bool, name: &str, slider: Slider) {
        self.ui.label(theme::faint(name));
        let response = self.ui.add_enabled(is_enabled, slider.clamping(SliderClamping::Edits));
        if response.drag_started() || (response.changed() && !response.dragged()) {
            self.has_edit_begun = true;
        }
        self.ui.end_row();
    }

    fn add_liquid(&mut self, settings: &mut sph::Settings, is_deep: bool) {
        self.add("Stiffness", multiplier_slider(&mut settings.stiffness, sph::Settings::STIFFNESS));
        self.add("Viscosity", multiplier_slider(&mut settings.viscosity, sph::Settings::VISCOSITY));
        self.add("Radius", multiplier_slider(&mut settings.radius, sph::Settings::RADIUS));
        self.add("Bounce", linear_slider(&mut settings.bounce, sph::Settings::BOUNCE));
        let [x, y, z] = &mut settings.gravity;
        self.add("Gravity x", gravity_slider(x));
        self.add("Gravity y", gravity_slider(y));
        // The row is there in a flat zone too, so that the sliders stay put while the depth is dragged.
        self.add_if(is_deep, "Gravity z", gravity_slider(z));
    }

    fn add_smoke(&mut self, settings: &mut smoke::Settings) {
        self.add("Vorticity", multiplier_slider(&mut settings.vorticity, smoke::Settings::VORTICITY));
        self.add("Buoyancy", multiplier_slider(&mut settings.buoyancy, smoke::Settings::BUOYANCY));
        self.add("Viscosity", diffusivity_slider(&mut settings.viscosity));
        self.add("Diffusion", diffusivity_slider(&mut settings.diffusion));
        let largest_cell = *smoke::Settings::CELL_SIZE.end() as u32;
        self.add("Cell size", Slider::new(&mut settings.cell_size, 1..=largest_cell));
    }
}

fn linear_slider(value: &mut f32, range: RangeInclusive<f64>) -> Slider<'_> {
    Slider::new(value, *range.start() as f32..=*range.end() as f32).fixed_decimals(2)
}

/// A slider that is finest near 0 and 1, where the useful values are.
fn multiplier_slider(value: &mut f32, range: RangeInclusive<f64>) -> Slider<'_> {
    linear_slider(value, range).logarithmic(true).smallest_positive(SMALLEST_MULTIPLIER)
}

fn diffusivity_slider(value: &mut f32) -> Slider<'_> {
    multiplier_slider(value, smoke::Settings::DIFFUSIVITY).smallest_positive(SMALLEST_DIFFUSIVITY)
}

fn gravity_slider(value: &mut f32) -> Slider<'_> {
    linear_slider(value, GRAVITY_RANGE).fixed_decimals(3)
}

/// Shows the lenses for the zone's kind of fluid. Those for air work only in the flat view.
fn show_lenses(ui: &mut Ui, zone: &Zone, lenses: &mut Lenses, is_inside: bool) {
    if let Some(sph_zone) = zone.sph() {
        show_choice(ui, &mut lenses.liquid, &LIQUID_LENSES);
        let summary =
            format!("{} particles, {} substeps", sph_zone.particles.len(), sph_zone.solver_settings().substeps());
        ui.label(theme::faint(summary).small());
    } else if !is_inside {
        show_choice(ui, &mut lenses.air, &AIR_LENSES);
    }
}

/// Shows a row of small buttons, one for each value with its name, of which one is chosen.
fn show_choice<T: PartialEq + Copy>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str)]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 2.0);
        ui.spacing_mut().button_padding = vec2(3.0, 3.0);
        for &(value, name) in options {
            ui.selectable_value(chosen, value, RichText::new(name).size(theme::SMALL_TEXT));
        }
    });
}

fn show_buttons(ui: &mut Ui, zone: ZoneId, spec: &ZoneSpec, is_inside: bool, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        let name = if is_inside { "Step out" } else { "Step inside" };
        let step = ui.add_enabled(spec.depth > 1, Button::new(name));
        if step.on_hover_text("Tab").on_disabled_hover_text("Give it a depth first").clicked() {
            actions.push(Action::ToggleInside);
        }
        if ui.button("Remove").on_hover_text("Turns what it holds back into cells").clicked() {
            actions.push(Action::Edit(Command::RemoveZone(zone)));
        }
    });
}
