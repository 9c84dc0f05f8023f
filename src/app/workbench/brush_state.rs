//! The part of the material editor that sets the state which the brush gives new cells. It changes no mod.

use std::ops::RangeInclusive;

use egui::{DragValue, Grid, Ui};

use crate::{
    app::{forms, theme, tools::Toolbox},
    registry::{Material, Registry, StateDef, StateValue},
};

/// The values that a number may be given, and how much it changes for each point of a drag.
const NUMBER_RANGE: RangeInclusive<f64> = -1e9..=1e9;
const NUMBER_DRAG_SPEED: f64 = 0.05;

/// Shows a row for each of a material's state fields.
pub fn show(ui: &mut Ui, material: &Material, registry: &Registry, tools: &mut Toolbox) {
    Grid::new("state").show(ui, |ui| {
        for &(field, default) in &material.state.0 {
            let name = registry.field_name(field);
            let mut value = current_value(tools.state.get(name), default, registry);
            theme::note(ui, name);
            let is_changed = match &mut value {
                StateDef::Number(number) => {
                    ui.add(DragValue::new(number).speed(NUMBER_DRAG_SPEED).range(NUMBER_RANGE)).changed()
                }
                StateDef::Flag(flag) => ui.checkbox(flag, "").changed(),
                StateDef::Material(id) => ui.push_id(name, |ui| forms::show_material_menu(ui, id, "", registry)).inner,
            };
            if is_changed {
                tools.state.insert(name.clone(), value);
            }
            ui.end_row();
        }
    });
}

/// The value that the player has chosen for a field, or else its default. A choice is passed over if a reload has
/// changed the field's type, or removed the material that it names.
fn current_value(chosen: Option<&StateDef>, default: StateValue, registry: &Registry) -> StateDef {
    if let Some(chosen) = chosen
        && registry.state_value(chosen).is_some_and(|value| value.same_type(default))
    {
        return chosen.clone();
    }
    match default {
        StateValue::Number(number) => StateDef::Number(number),
        StateValue::Flag(flag) => StateDef::Flag(flag),
        StateValue::Material(id) => StateDef::Material(registry[id].id.clone()),
    }
}
