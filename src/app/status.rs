//! The line along the bottom: what is under the pointer, and how the game is doing.

use std::time::Duration;

use crate::platform::clock::Instant;

use egui::{Align, Layout, RichText};

use super::{pace::Pace, theme};
use crate::{
    game::Game,
    registry::EMPTY,
    world::{CellFlags, Pos, World},
};

const RELOAD_NOTICE: Duration = Duration::from_secs(2);
const HINT: &str =
    "Drag to paint  ·  right-drag to erase  ·  wheel for size  ·  edit a mod and save to change the rules";
const HINT_INSIDE: &str = "Drag to use the tool  ·  wheel to come closer  ·  Tab to step out";

pub fn show(
    context: &egui::Context,
    game: &Game,
    (hovered, is_inside): (Option<Pos>, bool),
    pace: &Pace,
    last_reload: Option<Instant>,
) {
    let (world, hint) = (game.world(), if is_inside { HINT_INSIDE } else { HINT });
    let text = |text: String, color| RichText::new(text).size(12.5).color(color);
    egui::TopBottomPanel::bottom("status").frame(theme::panel(12, 1)).show(context, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let speed = if pace.is_paused {
                format!("paused at tick {}", world.tick())
            } else {
                format!("{:.0} ticks/s", pace.ticks_per_second)
            };
            ui.label(text(format!("{speed}  ·  {:.0} fps", pace.frames_per_second), theme::FAINT));
            if last_reload.is_some_and(|at| at.elapsed() < RELOAD_NOTICE)
                && !game.diagnostics().iter().any(|it| it.is_error())
            {
                ui.label(text("Mods reloaded".into(), theme::GOOD));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let readout =
                    hovered.filter(|&pos| world.id(pos) != EMPTY).map(|pos| text(describe(&world, pos), theme::TEXT));
                ui.add(egui::Label::new(readout.unwrap_or_else(|| text(hint.into(), theme::FAINT))).truncate());
            });
        });
    });
}

fn describe(world: &World, pos: Pos) -> String {
    let material = world.material(pos);
    let notes = [
        (material.missing, "its mod is not loaded"),
        (world.cell(pos).has(CellFlags::BURNING), "burning"),
        (world.is_charged(pos), "charged"),
    ];
    let line = format!("{}  ·  {:.0} °C  ·  {}, {}", material.label.name, world.temperature(pos), pos.x, pos.y);
    notes.into_iter().filter(|&(applies, _)| applies).fold(line, |line, (_, note)| format!("{line}  ·  {note}"))
}
