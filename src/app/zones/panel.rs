//! The selected zone's sliders and views.

use std::ops::RangeInclusive;

use egui::{Align, Align2, Layout, RichText, Slider, Ui, vec2};

use super::{ZoneEditor, color_of, title};
use crate::{
    app::{Action, theme},
    fluid::{smoke, sph},
    game::Command,
    limits,
    picture::{AirLens, Lenses, LiquidLens},
    world::World,
    zones::{FluidSettings, ZoneSpec},
};

/// The rows of sliders, and whether a drag on one has just begun.
struct Rows<'a> {
    ui: &'a mut Ui,
    has_begun: bool,
}

impl Rows<'_> {
    fn add(&mut self, name: &str, slider: Slider) {
        self.ui.label(RichText::new(name).color(theme::FAINT));
        let response = self.ui.add(slider.clamping(egui::SliderClamping::Edits));
        self.has_begun |= response.drag_started() || response.changed() && !response.dragged();
        self.ui.end_row();
    }
}

fn slider(value: &mut f32, range: RangeInclusive<f64>) -> Slider<'_> {
    Slider::new(value, *range.start() as f32..=*range.end() as f32).fixed_decimals(2)
}

/// Finest near 0 and 1, where the useful values are.
fn multiplier(value: &mut f32, range: RangeInclusive<f64>) -> Slider<'_> {
    slider(value, range).logarithmic(true).smallest_positive(0.05)
}

fn choices<T: PartialEq + Copy>(ui: &mut Ui, chosen: &mut T, all: &[(T, &str)]) {
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) = (vec2(1.0, 2.0), vec2(3.0, 3.0));
        all.iter().for_each(|&(value, name)| _ = ui.selectable_value(chosen, value, RichText::new(name).size(11.5)));
    });
}

impl ZoneEditor {
    pub fn show_panel(
        &mut self,
        context: &egui::Context,
        world: &World,
        lenses: &mut Lenses,
        is_inside: bool,
        actions: &mut Vec<Action>,
    ) {
        let Some(zone) = self.selected.and_then(|id| world.layers.zones.get(id)) else { return };
        let (before, corner) = (ZoneSpec::of(zone), context.available_rect().right_top() + vec2(-10.0, 10.0));
        let mut spec = before;
        let area = egui::Area::new("zone".into())
            .order(egui::Order::Foreground)
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(corner)
            .fade_in(false);
        area.show(context, |ui| {
            theme::card().show(ui, |ui| {
                ui.set_width(246.0);
                (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) =
                    (108.0, 20.0, 2.0);
                ui.horizontal(|ui| {
                    ui.label(RichText::new(title(&spec)).color(color_of(&spec.fluid)));
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        self.selected.take_if(|_| ui.small_button("×").clicked())
                    });
                });
                egui::Grid::new("sliders").spacing([8.0, 4.0]).show(ui, |ui| {
                    let mut rows = Rows { ui, has_begun: false };
                    sliders(&mut rows, &mut spec);
                    actions.extend(rows.has_begun.then_some(Action::Checkpoint));
                });
                match zone.sph() {
                    Some(sph_zone) => {
                        use LiquidLens::{Density, Material, Pressure, Speed, Surface};
                        let all = [
                            (Surface, "Surface"),
                            (Material, "Particles"),
                            (Speed, "Speed"),
                            (Density, "Density"),
                            (Pressure, "Pressure"),
                        ];
                        choices(ui, &mut lenses.liquid, &all);
                        let summary = format!(
                            "{} particles, {} substeps",
                            sph_zone.particles.len(),
                            sph_zone.settings.substeps()
                        );
                        ui.label(RichText::new(summary).small().color(theme::FAINT));
                    }
                    None if is_inside => {}
                    None => {
                        use AirLens::{Pressure, Smoke, Temperature, Velocity};
                        choices(
                            ui,
                            &mut lenses.air,
                            &[(Smoke, "Smoke"), (Velocity, "Velocity"), (Temperature, "Heat"), (Pressure, "Pressure")],
                        );
                    }
                }
                ui.horizontal(|ui| {
                    let step = ui.add_enabled(
                        spec.depth > 1,
                        egui::Button::new(if is_inside { "Step out" } else { "Step inside" }),
                    );
                    actions.extend(
                        step.on_hover_text("Tab")
                            .on_disabled_hover_text("Give it a depth first")
                            .clicked()
                            .then_some(Action::ToggleInside),
                    );
                    if ui.button("Remove").on_hover_text("Turns what it holds back into cells").clicked() {
                        actions.push(Action::Edit(Command::RemoveZone(zone.id)));
                    }
                });
            });
        });
        if spec != before {
            actions.push(Action::Do(Command::PlaceZone(Some(zone.id), spec)));
        }
    }
}

fn sliders(rows: &mut Rows, spec: &mut ZoneSpec) {
    match &mut spec.fluid {
        FluidSettings::Sph(it) => {
            rows.add("Stiffness", multiplier(&mut it.stiffness, sph::Settings::STIFFNESS));
            rows.add("Viscosity", multiplier(&mut it.viscosity, sph::Settings::VISCOSITY));
            rows.add("Radius", multiplier(&mut it.radius, sph::Settings::RADIUS));
            rows.add("Bounce", slider(&mut it.bounce, sph::Settings::BOUNCE));
            let axes = ["Gravity x", "Gravity y", "Gravity z"].into_iter().take(if spec.depth > 1 { 3 } else { 2 });
            axes.zip(&mut it.gravity)
                .for_each(|(name, pull)| rows.add(name, slider(pull, -0.2..=0.2).fixed_decimals(3)));
        }
        FluidSettings::Smoke(it) => {
            rows.add("Vorticity", multiplier(&mut it.vorticity, smoke::Settings::VORTICITY));
            rows.add("Buoyancy", multiplier(&mut it.buoyancy, smoke::Settings::BUOYANCY));
            rows.add("Viscosity", multiplier(&mut it.viscosity, smoke::Settings::DIFFUSIVITY).smallest_positive(0.01));
            rows.add("Diffusion", multiplier(&mut it.diffusion, smoke::Settings::DIFFUSIVITY).smallest_positive(0.01));
            rows.add("Cell size", Slider::new(&mut it.cell_size, 1..=*smoke::Settings::CELL_SIZE.end() as u32));
        }
    }
    rows.add("Depth", Slider::new(&mut spec.depth, 1..=limits::ZONE_DEPTH).logarithmic(true));
}
