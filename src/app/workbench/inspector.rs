//! The inspector shows the cell that the pointer was last over: its state, and where each of its material's fields
//! was set.

use egui::{RichText, Ui};

use crate::{
    app::theme,
    diagnostic::Place,
    game::Game,
    registry::{EMPTY, Material, StateValue},
    world::{CellFlags, Pos, World},
};

/// The inspector's tab.
#[derive(Default)]
pub struct Inspector {
    /// The place that is being inspected.
    cell: Option<Pos>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, game: &Game, hovered: Option<Pos>) {
        let world = game.world();
        // Air is passed over, so that the pointer can get from a cell to this panel.
        if hovered.is_some_and(|pos| world.id(pos) != EMPTY) {
            self.cell = hovered;
        }
        let Some(pos) = self.cell.filter(|&pos| world.id(pos) != EMPTY) else {
            theme::note(ui, "Point at a cell. Pause to keep it still.");
            return;
        };
        let material = world.material(pos);
        ui.label(theme::accented(format!("{} at {}, {}", material.id, pos.x, pos.y)));
        ui.spacing_mut().interact_size.y = 14.0;
        show_state(ui, world, pos);
        theme::heading(ui, "Where it was defined");
        show_origins(ui, game, material);
    }
}

/// Shows what every cell has, and then the state fields of this one's material.
fn show_state(ui: &mut Ui, world: &World, pos: Pos) {
    let cell = world.cell(pos);
    show_row(ui, "temperature", &format!("{:.1} °C", world.temperature(pos)));
    show_row(ui, "velocity", &format!("{:?}", cell.velocity()));
    show_row(ui, "burning", &cell.has(CellFlags::BURNING).to_string());
    show_row(ui, "charged", &world.is_charged(pos).to_string());

    let registry = world.registry();
    for &(field, default) in &world.material(pos).state.0 {
        let value = match world.field(pos, field).unwrap_or(default) {
            StateValue::Number(number) => number.to_string(),
            StateValue::Flag(flag) => flag.to_string(),
            StateValue::Material(id) => registry[id].id.to_string(),
        };
        show_row(ui, &format!("state.{}", registry.field_name(field)), &value);
    }
}

/// Shows each field that a mod has set in a material, and each hook that runs on its ticks, with where it is written.
fn show_origins(ui: &mut Ui, game: &Game, material: &Material) {
    let host = game.script.host.borrow();
    for origin in host.draft.origins(&material.id) {
        show_row(ui, &origin.field, &origin.value);
        ui.add_space(-3.0);
        show_place(ui, &origin.place);
    }
    for hook in &material.hooks.on_tick {
        show_row(ui, "runs", &format!("every {} ticks", hook.every));
        show_place(ui, host.place_of(hook.function));
    }
}

fn show_row(ui: &mut Ui, name: &str, value: &str) {
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::faint(name).size(theme::LIST_TEXT));
        ui.label(RichText::new(value).size(theme::LIST_TEXT));
    });
}

/// Shows a place in a mod's files, after the name of that mod.
fn show_place(ui: &mut Ui, place: &Place) {
    theme::note(ui, &format!("    {}  ·  {place}", place.owner()));
}
