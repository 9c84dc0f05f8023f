//! The cell that the pointer was last over: its state, and where each of its material's fields was set.

use egui::{RichText, Ui};

use crate::{
    app::theme,
    game::Game,
    registry::{EMPTY, StateValue},
    world::{CellFlags, Pos},
};

#[derive(Default)]
pub struct Inspector {
    cell: Option<Pos>,
}

fn row(ui: &mut Ui, name: &str, value: &str) {
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(name).size(13.0).color(theme::FAINT));
        ui.label(RichText::new(value).size(13.0));
    });
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, game: &Game, hovered: Option<Pos>) {
        let host = &*game.script.host.borrow();
        let world = &host.world;
        // Air is passed over, so that the pointer can get from a cell to this panel.
        self.cell = hovered.filter(|&pos| world.id(pos) != EMPTY).or(self.cell);
        let Some(pos) = self.cell.filter(|&pos| world.id(pos) != EMPTY) else {
            return theme::note(ui, "Point at a cell. Pause to keep it still.");
        };
        let (cell, material) = (world.cell(pos), world.material(pos));
        ui.label(RichText::new(format!("{} at {}, {}", material.id, pos.x, pos.y)).color(theme::ACCENT));
        ui.spacing_mut().interact_size.y = 14.0;
        row(ui, "temperature", &format!("{:.1} °C", world.temperature(pos)));
        row(ui, "velocity", &format!("{:?}", cell.velocity()));
        row(ui, "burning", &cell.has(CellFlags::BURNING).to_string());
        row(ui, "charged", &world.is_charged(pos).to_string());
        for &(field, default) in &material.state.0 {
            let value = match world.field(pos, field).unwrap_or(default) {
                StateValue::Number(number) => number.to_string(),
                StateValue::Flag(flag) => flag.to_string(),
                StateValue::Material(id) => world.registry()[id].id.to_string(),
            };
            row(ui, &format!("state.{}", world.registry().field_name(field)), &value);
        }

        theme::heading(ui, "Where it was defined");
        for origin in host.draft.origins(&material.id) {
            row(ui, &origin.field, &origin.value);
            ui.add_space(-3.0);
            theme::note(ui, &format!("    {}  ·  {}", origin.place.owner(), origin.place));
        }
        for hook in &material.hooks.on_tick {
            let place = host.place_of(hook.function);
            row(ui, "runs", &format!("every {} ticks", hook.every));
            theme::note(ui, &format!("    {}  ·  {place}", place.owner()));
        }
    }
}
