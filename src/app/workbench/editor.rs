//! The material editor: sliders for the brush's material.
//!
//! It does not change the registry. Each change is written to the player's own patch mod, and mods are reloaded.

use std::ops::RangeInclusive;

use egui::{Grid, RichText, Slider, SliderClamping, Ui};

use super::brush_state;
use crate::{
    app::{
        action::Action,
        home::{self, Home},
        theme,
        tools::Toolbox,
    },
    diagnostic::Diagnostic,
    game::Game,
    mods::edits::Edits,
    registry::{Color, Kind, Material},
};

/// A material with more colours than this has a texture. Only its first colour is shown, and a change to that takes
/// the place of them all.
const MOST_COLORS: usize = 5;
/// The width of a colour's button, in points.
const COLOR_BUTTON_WIDTH: f32 = 26.0;
/// The largest density or temperature that may be typed, in kg/m³ or °C.
const MOST_TYPED: f32 = 1e5;

const MOVING: &[Kind] = &[Kind::Powder, Kind::Liquid, Kind::Gas];
const FLUIDS: &[Kind] = &[Kind::Liquid, Kind::Gas];

/// One of a material's numbers that has a slider.
struct NumberField {
    /// Its name in a definition.
    name: &'static str,
    /// The range of its slider, which is logarithmic if it starts above 0.
    range: RangeInclusive<f32>,
    /// The kinds of material that it matters to.
    kinds: &'static [Kind],
    /// The values that may be typed, if they go beyond the slider's.
    typed: Option<RangeInclusive<f32>>,
}

const NUMBER_FIELDS: [NumberField; 14] = [
    NumberField::new("density", 0.05..=20_000.0, &Kind::ALL).typed_within(-MOST_TYPED..=MOST_TYPED),
    NumberField::new("fall_speed", 0.0..=16.0, MOVING),
    NumberField::new("dispersion", 0.0..=16.0, FLUIDS),
    NumberField::new("viscosity", 0.0..=1.0, FLUIDS),
    NumberField::new("friction", 0.0..=1.0, &[Kind::Solid, Kind::Powder]),
    NumberField::new("bounce", 0.0..=1.0, &[Kind::Solid]),
    NumberField::new("wind", 0.0..=1.0, MOVING),
    NumberField::new("temperature", -273.0..=3_000.0, &Kind::ALL).typed_within(-273.0..=MOST_TYPED),
    NumberField::new("heat_conductivity", 0.0..=1.0, &Kind::ALL),
    NumberField::new("heat_capacity", 0.05..=10.0, &Kind::ALL),
    NumberField::new("hardness", 0.0..=1.0, &Kind::ALL),
    NumberField::new("strength", 0.0..=MOST_STRENGTH, &[Kind::Solid]),
    NumberField::new("expands", 0.0..=100.0, &[Kind::Gas]),
    NumberField::new("glow", 0.0..=1.0, &Kind::ALL),
];

/// The end of the slider for `strength`, in atmospheres. What is unbreakable is shown there.
const MOST_STRENGTH: f32 = 50.0;

impl NumberField {
    const fn new(name: &'static str, range: RangeInclusive<f32>, kinds: &'static [Kind]) -> Self {
        Self { name, range, kinds, typed: None }
    }

    const fn typed_within(self, typed: RangeInclusive<f32>) -> Self {
        Self { typed: Some(typed), ..self }
    }

    fn value_in(&self, material: &Material) -> f32 {
        match material.numbers.by_name().find(|&(name, _)| name == self.name) {
            Some((_, value)) => value,
            // These two fields are not among the material's numbers.
            None if self.name == "strength" => material.strength.min(MOST_STRENGTH),
            None => material.appearance.glow,
        }
    }

    /// Brings a value that was typed within what the field allows.
    fn clamp(&self, value: f32) -> f32 {
        let allowed = self.typed.as_ref().unwrap_or(&self.range);
        value.clamp(*allowed.start(), *allowed.end())
    }
}

/// A field that the player has just changed.
struct Change {
    field: &'static str,
    /// Its new value, as RON.
    value: String,
}

/// The editor's tab.
#[derive(Default)]
pub struct Editor {
    /// Why the last change could not be written.
    failure: Option<String>,
}

impl Editor {
    /// Shows the fields of the brush's material, or nothing if no mod defines that.
    pub fn show(&mut self, ui: &mut Ui, game: &Game, home: &Home, tools: &mut Toolbox, actions: &mut Vec<Action>) {
        let registry = game.world().registry();
        let Some(id) = tools.material.as_ref().and_then(|id| registry.find(id)) else { return };
        let material = &registry[id];
        if material.missing {
            return;
        }
        ui.label(theme::accented(format!("{}  ({})", material.label.name, material.id)));
        theme::note(
            ui,
            "Changes act at once, and are kept in your mod my_edits. Choose another material in the palette.",
        );

        let changes = show_fields(ui, material);
        let reverts = ui.button("Undo my edits to it").clicked();
        if reverts || !changes.is_empty() {
            let written = write_edits(game, home, material, changes, reverts);
            self.failure = written.err().map(|error| error.message().into());
            actions.push(Action::Reload);
        }
        if let Some(failure) = &self.failure {
            ui.label(RichText::new(failure).color(theme::ERROR));
        }

        if !material.state.is_empty() {
            theme::heading(ui, "State of newly painted cells");
            brush_state::show(ui, material, registry, tools);
        }
    }
}

/// Adds changes to the player's patch mod. If it `reverts`, it takes all edits to the material out instead.
fn write_edits(
    game: &Game,
    home: &Home,
    material: &Material,
    changes: Vec<Change>,
    reverts: bool,
) -> Result<(), Diagnostic> {
    let mut edits = Edits::read(&home.folder(home::MODS));
    for change in changes {
        edits.set(&material.id, change.field, change.value);
    }
    if reverts {
        edits.revert(&material.id);
    }
    edits.write(&game.mods)
}

/// Shows a row for the material's colours and for each number that matters to it, and returns what was changed.
fn show_fields(ui: &mut Ui, material: &Material) -> Vec<Change> {
    let mut changes = Vec::new();
    Grid::new("fields").show(ui, |ui| {
        theme::note(ui, "color");
        ui.horizontal_wrapped(|ui| show_colors(ui, material, &mut changes));
        ui.end_row();
        for field in &NUMBER_FIELDS {
            if field.kinds.contains(&material.kind) {
                theme::note(ui, field.name);
                show_slider(ui, field, material, &mut changes);
                ui.end_row();
            }
        }
    });
    changes
}

fn show_colors(ui: &mut Ui, material: &Material, changes: &mut Vec<Change>) {
    ui.spacing_mut().interact_size.x = COLOR_BUTTON_WIDTH;
    let mut colors = material.appearance.colors.clone();
    if colors.len() > MOST_COLORS {
        colors.truncate(1);
    }
    let mut is_changed = false;
    for Color(channels) in &mut colors {
        is_changed |= ui.color_edit_button_srgba_unmultiplied(channels).changed();
    }
    if is_changed {
        // Rust's debug form of a list of strings is RON too.
        let codes: Vec<String> = colors.iter().map(|color| color.hex()).collect();
        changes.push(Change { field: "color", value: format!("{codes:?}") });
    }
}

fn show_slider(ui: &mut Ui, field: &NumberField, material: &Material, changes: &mut Vec<Change>) {
    let mut value = field.value_in(material);
    let slider = Slider::new(&mut value, field.range.clone())
        .logarithmic(*field.range.start() > 0.0)
        .max_decimals(2)
        .clamping(SliderClamping::Never);
    if ui.add(slider).changed() {
        changes.push(Change { field: field.name, value: field.clamp(value).to_string() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negative_density_can_be_typed_but_a_share_stays_within_its_slider() {
        let field = |name| NUMBER_FIELDS.into_iter().find(|field| field.name == name).unwrap();
        assert_eq!(field("density").clamp(-900.0), -900.0);
        assert_eq!([-1.0, 2.0].map(|typed| field("glow").clamp(typed)), [0.0, 1.0]);
    }
}
