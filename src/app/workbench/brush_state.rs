//! The part of the material editor that sets the state which the brush gives new cells. It changes no mod.

use std::ops::RangeInclusive;

use egui::{ComboBox, DragValue, Grid, Ui};

use crate::{
    app::{theme, tools::Toolbox},
    diagnostic::Name,
    registry::{Material, Registry, StateDef, StateValue},
};

/// The values that a number may be given, and how much it changes for each point of a drag.
const NUMBER_RANGE: RangeInclusive<f64> = -1e9..=1e9;
const NUMBER_DRAG_SPEED: f64 = 0.05;
/// The height in points past which the menu of materials scrolls.
const MENU_HEIGHT: f32 = 320.0;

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
                StateDef::Material(id) => show_material_menu(ui, name, id, registry),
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

/// Shows a menu of every material, and returns whether another was chosen.
fn show_material_menu(ui: &mut Ui, field_name: &Name, chosen: &mut Name, registry: &Registry) -> bool {
    let mut is_changed = false;
    ComboBox::from_id_salt(field_name).selected_text(&**chosen).height(MENU_HEIGHT).show_ui(ui, |ui| {
        for material in registry.defined() {
            is_changed |= ui.selectable_value(chosen, material.id.clone(), &*material.id).changed();
        }
    });
    is_changed
}
