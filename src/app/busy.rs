//! What the window does while the game has a [task](crate::game::Task): it goes on drawing, says what it is waiting
//! for, and holds back whatever would change the world.

use std::{path::PathBuf, time::Duration};

use super::{App, action::Action, exchange};
use crate::{
    diagnostic::Diagnostic,
    game::{Opened, Task, Work},
    platform::clock::Instant,
};

/// A task that ends within this time goes unmentioned, and what the player did meanwhile is done afterwards.
const BRIEF: Duration = Duration::from_millis(400);

/// The window's side of a task.
#[derive(Default)]
pub struct Busy {
    /// When the task first outlasted a frame.
    since: Option<Instant>,
    /// What the player has asked for since then.
    held_back: Vec<Action>,
    /// What is to follow, however long the task takes, if it succeeds in opening a world.
    pub sequel: Option<Sequel>,
}

/// Something that the window does once a world has opened.
pub enum Sequel {
    /// It goes back into play mode.
    Play,
    /// It goes on autosaving in this file, which the world came from.
    Resume(PathBuf),
}

impl Busy {
    fn is_brief(&self) -> bool {
        self.since.is_none_or(|since| since.elapsed() < BRIEF)
    }

    /// Keeps an action for when the task has ended. If that takes long, a click made now would come as a surprise
    /// then, so it is dropped.
    pub fn hold_back(&mut self, action: Action) {
        if self.is_brief() {
            self.held_back.push(action);
        }
    }
}

impl App {
    /// What to tell the player about a task that is taking a while.
    pub(super) fn busy_notice(&self) -> Option<String> {
        let task = self.game.task().filter(|_| !self.busy.is_brief())?;
        Some(format!("{}…   Escape stops it.", task.title()))
    }

    /// Starts to open a scene, by its id, or a file, by its path.
    pub(super) fn start_opening(&mut self, name: &str) -> Result<(), Diagnostic> {
        if exchange::is_plain_picture(name) {
            self.arrivals.offer_picture(name.into());
        } else {
            self.start_replacing_world(self.game.opening(name)?);
        }
        Ok(())
    }

    /// Starts the work of making a world, which then takes the place of this one.
    pub(super) fn start_replacing_world(&mut self, work: Work<Opened>) {
        self.problems.forget();
        // A world that cannot be autosaved can still be had back by undoing.
        if let Err(error) = self.autosave.start_afresh(&mut self.game, &self.home) {
            self.problems.passing.push(error);
        }
        self.game.start_task(Task::Open { work, is_undoable: true });
        // A task that was stopped earlier in this frame may have left one.
        self.busy.sequel = None;
    }

    /// Drops all that the window kept of the last world, and tells the player what came with the one in its place.
    pub(super) fn begin_world(&mut self) {
        self.end_drags();
        self.tools.selection = None;
        self.zones.selected = None;
        self.joints.selected = None;
        self.signs.cancel();
        self.deep.leave();
        self.view.reset();
        self.messages.clear();
        self.controls.is_playing = false;
        if let Some(notice) = self.arrivals.announce(&self.game) {
            self.dialogs.notify(notice);
        }
    }

    /// Gives the game's task, if it has one, its slice of this frame.
    pub(super) fn advance_task(&mut self) -> Result<(), Diagnostic> {
        let opened = self.game.advance_task();
        if self.game.task().is_some() {
            self.busy.since.get_or_insert_with(Instant::now);
            return Ok(());
        }
        let busy = std::mem::take(&mut self.busy);
        if let Some(opened) = opened {
            self.problems.passing.extend(opened?);
            self.begin_world();
            match &busy.sequel {
                Some(Sequel::Play) => self.toggle_play_mode(),
                Some(Sequel::Resume(path)) => self.autosave.take_over(path.clone()),
                None => {}
            }
        }
        if busy.is_brief() {
            for action in busy.held_back {
                self.act(action)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::rig::Rig;

    #[test]
    fn a_button_that_opens_a_scene_keeps_play_mode_however_long_that_takes() {
        let mut rig = Rig::new();
        rig.act(Action::TogglePlayMode);
        rig.act(Action::Press("challenges:next_challenge".into(), Default::default()));
        assert!(rig.app.game.task().is_some());
        rig.app.busy.since = Some(Instant::now());
        std::thread::sleep(BRIEF);
        rig.finish_task();
        assert!(rig.app.controls.is_playing);
    }
}
