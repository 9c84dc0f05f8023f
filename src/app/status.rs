//! The line along the bottom: what is under the pointer, and how the game is doing.

use std::time::Duration;

use egui::{Align, Color32, Label, Layout, RichText, TopBottomPanel};

use super::{pace::Pace, theme, tools::Tool};
use crate::{
    diagnostic::Diagnostic,
    game::Game,
    platform::clock::Instant,
    registry::EMPTY,
    world::{CellFlags, Pos, World},
};

/// How long the line says that mods were reloaded.
const RELOAD_NOTICE_TIME: Duration = Duration::from_secs(2);
const HINT_BRUSH: &str =
    "Drag to paint  ·  right-drag to erase  ·  wheel for size  ·  edit a mod and save to change the rules";
const HINT_PASTING: &str = "Click to place it  ·  right-click to give up";
const HINT_INSIDE: &str = "Drag to use the tool  ·  wheel to come closer  ·  Tab to step out";

/// What the status line tells of, in one frame.
pub struct StatusLine<'a> {
    pub game: &'a Game,
    pub pace: &'a Pace,
    /// The cell under the pointer.
    pub hovered: Option<Pos>,
    /// Whether the player is inside a deep zone.
    pub is_inside: bool,
    /// The tool in hand. It is `None` while a stamp is being pasted.
    pub tool: Option<Tool>,
    /// The keys that the mods listen to, in play mode.
    pub keys: Option<String>,
    /// When a change to a mod's files last started a reload.
    pub last_reload: Option<Instant>,
}

impl StatusLine<'_> {
    /// Shows the line, with `add_controls` at its right end.
    pub fn show(&self, context: &egui::Context, add_controls: impl FnOnce(&mut egui::Ui)) {
        TopBottomPanel::bottom("status").frame(theme::panel(12, 1)).show(context, |ui| {
            // The right end is laid out first, so that it is the left one that is cut short in a narrow window.
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                add_controls(ui);
                ui.label(text(self.rates(), theme::FAINT));
                if self.has_just_reloaded() {
                    ui.label(text("Mods reloaded", theme::GOOD));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(self.readout()).truncate());
                });
            });
        });
    }

    /// The rates of ticks and of frames.
    fn rates(&self) -> String {
        let ticks = if self.pace.is_paused {
            format!("paused at tick {}", self.game.world().tick())
        } else {
            format!("{:.0} ticks/s", self.pace.ticks_per_second)
        };
        format!("{ticks}  ·  {:.0} fps", self.pace.frames_per_second)
    }

    /// Whether mods were reloaded a moment ago, and have no errors.
    fn has_just_reloaded(&self) -> bool {
        let is_recent = self.last_reload.is_some_and(|at| at.elapsed() < RELOAD_NOTICE_TIME);
        is_recent && !self.game.diagnostics().iter().any(Diagnostic::is_error)
    }

    /// What is under the pointer, or a hint if that is nothing but open air.
    fn readout(&self) -> RichText {
        let world = self.game.world();
        if let Some(keys) = &self.keys {
            return text(keys, theme::ACCENT);
        }
        match self.hovered {
            Some(pos) if world.id(pos) != EMPTY || world.is_trapped_gas(pos) => {
                text(describe_cell(world, pos), theme::TEXT)
            }
            _ if self.is_inside => text(HINT_INSIDE, theme::FAINT),
            _ => text(self.hint(), theme::FAINT),
        }
    }

    /// What the pointer does in the flat view.
    fn hint(&self) -> String {
        let Some(tool) = self.tool else { return HINT_PASTING.into() };
        match Tool::ALL.into_iter().find(|listing| listing.tool == tool) {
            _ if tool == Tool::Brush => HINT_BRUSH.into(),
            Some(listing) => format!("{}  ·  {}", listing.name, listing.help),
            None => String::new(),
        }
    }
}

fn text(text: impl Into<String>, color: Color32) -> RichText {
    RichText::new(text).size(theme::DETAIL_TEXT).color(color)
}

fn describe_cell(world: &World, pos: Pos) -> String {
    let material = world.material(pos);
    // Air has no temperature of its own.
    let mut line = if world.id(pos) == EMPTY {
        "Enclosed air".to_owned()
    } else {
        format!("{}  ·  {:.0} °C", material.label.name, world.temperature(pos))
    };
    if world.settings().has_pressure {
        line += &format!("  ·  {:.2} atm", world.pressure(pos));
    }
    line += &format!("  ·  {}, {}", pos.x, pos.y);
    if material.missing {
        line.push_str("  ·  its mod is not loaded");
    }
    if world.cell(pos).has(CellFlags::BURNING) {
        line.push_str("  ·  burning");
    }
    if world.is_charged(pos) {
        line.push_str("  ·  charged");
    }
    line
}
