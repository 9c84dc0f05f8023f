//! The actions on the selection: copying, cutting and deleting it, and keeping it as a stamp.
//!
//! The *selection* is the rectangle that the select tool has dragged out. A *stamp* is a copy of one, held as a small
//! world of its own.

use super::{App, action::Action, home, tools::Tool};
use crate::{
    diagnostic::Diagnostic,
    game::{BrushShape, Command, Effect},
    save,
    world::{World, ZoneId, shapes::Rect, stamp},
    zones,
};

impl App {
    pub(super) fn select_all(&mut self) {
        self.tools.choose(Tool::Select);
        self.tools.selection = Some(self.game.world().bounds());
    }

    pub(super) fn copy_selection(&mut self) {
        if let Some(stamp) = self.selected_stamp() {
            self.clipboard.hold(stamp);
        }
    }

    pub(super) fn cut_selection(&mut self) -> Result<(), Diagnostic> {
        if self.tools.selection.is_none() {
            return Ok(());
        }
        self.copy_selection();
        self.delete_selection()
    }

    /// Erases the selection, or else removes the selected joint or zone.
    pub(super) fn delete_selection(&mut self) -> Result<(), Diagnostic> {
        let command = if let Some(area) = self.tools.selection.take() {
            Command::Apply(Effect::Erase, BrushShape::Rectangle(area))
        } else if let Some(joint) = self.joints.selected.take().filter(|_| self.tools.tool == Tool::Joint) {
            Command::RemoveJoint(joint)
        } else if let Some(zone) = self.zones.selected.take() {
            Command::RemoveZone(zone)
        } else {
            return Ok(());
        };
        self.act(Action::Edit(command))
    }

    pub(super) fn start_pasting(&mut self) {
        self.tools.selection = None;
        self.clipboard.start_pasting();
    }

    /// Writes the selection to a new file among the library's stamps.
    pub(super) fn keep_stamp(&mut self, name: &str) -> Result<(), Diagnostic> {
        let Some(stamp) = self.selected_stamp() else { return Ok(()) };
        let path = self.home.named_path(home::STAMPS, name, save::EXTENSION);
        let warnings = self.game.save_stamp(&path, &stamp)?;
        self.report_saving(warnings);
        self.dialogs.notify(format!("Kept as {}", path.display()));
        Ok(())
    }

    /// A stamp of the selection, if any of that is in the world.
    fn selected_stamp(&self) -> Option<World> {
        let area = self.tools.selection?.within(self.game.world().bounds());
        if area.area() == 0 {
            return None;
        }
        // Removing a zone turns what it holds into cells. That is done in a copy, so that the stamp takes them in.
        let mut world = self.game.world().clone();
        while let Some(zone) = first_zone_overlapping(&world, area) {
            zones::remove(&mut world, zone).ok()?;
        }
        Some(stamp::copy(&world, area))
    }
}

fn first_zone_overlapping(world: &World, area: Rect) -> Option<ZoneId> {
    let zone = world.layers.zones.list.iter().find(|zone| zone.area.overlaps(area))?;
    Some(zone.id)
}
