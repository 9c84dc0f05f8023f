//! The selected zone's panel: sliders for its settings, and a choice of the lens that its fluid is seen through.

use std::ops::RangeInclusive;

use egui::{Align, Button, Layout, RichText, Slider, Ui, vec2};

use super::{editor::ZoneEditor, labels::title_of};
use crate::{
    app::{
        action::Action,
        side_card::{self, Rows},
        theme,
    },
    fluid::{smoke, sph},
    game::Command,
    limits,
    picture::{AirLens, Lenses, LiquidLens},
    world::{World, Zone, ZoneId},
    zones::{FluidSettings, ZoneSpec},
};

/// The range of the slider for each axis of gravity, in cells a tick per tick.
const GRAVITY_RANGE: RangeInclusive<f64> = -0.2..=0.2;
/// The least value above 0 on a logarithmic slider.
const SMALLEST_MULTIPLIER: f64 = 0.05;
/// The same for smoke's viscosity and diffusion.
const SMALLEST_DIFFUSIVITY: f64 = 0.01;
/// With more particles than this, few machines keep up 60 ticks a second.
const MANY_PARTICLES: usize = 100_000;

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
        side_card::show(context, "zone", |ui| {
            self.show_header(ui, &edited);
            side_card::show_rows(ui, actions, |rows| add_settings(rows, &mut edited));
            show_lenses(ui, zone, lenses, is_inside);
            show_buttons(ui, zone.id, &edited, is_inside, actions);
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

fn add_settings(rows: &mut Rows, spec: &mut ZoneSpec) {
    match &mut spec.fluid {
        FluidSettings::Sph(settings) => add_liquid(rows, settings, spec.depth > 1),
        FluidSettings::Smoke(settings) => add_smoke(rows, settings),
    }
    rows.add("Depth", Slider::new(&mut spec.depth, 1..=limits::ZONE_DEPTH).logarithmic(true));
}

fn add_liquid(rows: &mut Rows, settings: &mut sph::Settings, is_deep: bool) {
    rows.add("Stiffness", multiplier_slider(&mut settings.stiffness, sph::Settings::STIFFNESS));
    rows.add("Viscosity", multiplier_slider(&mut settings.viscosity, sph::Settings::VISCOSITY));
    rows.add("Radius", multiplier_slider(&mut settings.radius, sph::Settings::RADIUS));
    rows.add("Bounce", linear_slider(&mut settings.bounce, sph::Settings::BOUNCE));
    let [x, y, z] = &mut settings.gravity;
    rows.add("Gravity x", gravity_slider(x));
    rows.add("Gravity y", gravity_slider(y));
    // The row is there in a flat zone too, so that the sliders stay put while the depth is dragged.
    rows.add_if(is_deep, "Gravity z", gravity_slider(z));
}

fn add_smoke(rows: &mut Rows, settings: &mut smoke::Settings) {
    rows.add("Vorticity", multiplier_slider(&mut settings.vorticity, smoke::Settings::VORTICITY));
    rows.add("Buoyancy", multiplier_slider(&mut settings.buoyancy, smoke::Settings::BUOYANCY));
    rows.add("Viscosity", diffusivity_slider(&mut settings.viscosity));
    rows.add("Diffusion", diffusivity_slider(&mut settings.diffusion));
    let largest_cell = *smoke::Settings::CELL_SIZE.end() as u32;
    rows.add("Cell size", Slider::new(&mut settings.cell_size, 1..=largest_cell));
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
        if sph_zone.particles.len() > MANY_PARTICLES {
            ui.label(theme::accented(format!("{summary}\nSo many are slow. Try less depth.")).small());
        } else {
            ui.label(theme::faint(summary).small());
        }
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
