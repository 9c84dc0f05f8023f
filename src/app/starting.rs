//! Chooses the first world, and opens it before the window is there.

use std::{path::Path, time::Duration};

use super::{App, autosave, busy::Sequel, exchange};
use crate::{
    diagnostic::Diagnostic,
    game::Task,
    platform::{IS_WEB, clock::Instant, session},
};

/// How long the first world may take to open before the window does. An error in that time goes to the terminal.
const FIRST_WORLD_WAIT: Duration = Duration::from_secs(2);

/// The scene that is shown when none is asked for.
const OPENING_SCENE: &str = "showcase:welcome";

impl App {
    /// Opens the first world, and clears away what earlier games have left. It fails if `scene` cannot be opened.
    pub(super) fn start(&mut self, scene: Option<&str>) -> Result<(), Diagnostic> {
        let abandoned = autosave::abandoned(&self.home);
        self.open_first_world(abandoned.as_deref().filter(|_| session::resumes()), scene)?;
        self.home.remove_abandoned_drafts();
        autosave::prune(&self.home, abandoned.as_deref());
        // A tab is never closed in good order, so that is no news.
        if !IS_WEB {
            self.dialogs.abandoned = abandoned;
        }
        Ok(())
    }

    /// Opens the autosave that is `to_resume`, or else `scene`, or else the opening scene.
    fn open_first_world(&mut self, to_resume: Option<&Path>, scene: Option<&str>) -> Result<(), Diagnostic> {
        if let Some(path) = to_resume {
            match self.start_resuming(path).and_then(|()| self.wait_for_first_world()) {
                Ok(()) => return Ok(()),
                Err(error) => self.problems.passing.push(error),
            }
        }
        match scene {
            Some(picture) if exchange::is_plain_picture(picture) => {
                self.open_opening_scene();
                self.arrivals.offer_picture(picture.into());
            }
            Some(scene) => {
                self.start_first_world(scene)?;
                self.wait_for_first_world()?;
                if self.game.task().is_none() {
                    self.game.check_typed_settings()?;
                }
            }
            None => self.open_opening_scene(),
        }
        Ok(())
    }

    /// Opens the opening scene, unless its mod is off.
    fn open_opening_scene(&mut self) {
        if self.game.find_scene(OPENING_SCENE).is_ok()
            && let Err(error) = self.start_first_world(OPENING_SCENE).and_then(|()| self.wait_for_first_world())
        {
            self.problems.passing.push(error);
        }
    }

    /// Starts to open an autosave. Its file is taken over only once it has opened, since until then the game holds an
    /// empty world, which must not be written there.
    fn start_resuming(&mut self, path: &Path) -> Result<(), Diagnostic> {
        self.start_first_world(&path.to_string_lossy())?;
        self.busy.sequel = Some(Sequel::Resume(path.into()));
        Ok(())
    }

    fn start_first_world(&mut self, name: &str) -> Result<(), Diagnostic> {
        self.game.start_task(Task::Open { work: self.game.opening(name)?, is_undoable: false });
        Ok(())
    }

    /// Waits for the world to open. One that takes long goes on opening in the window.
    fn wait_for_first_world(&mut self) -> Result<(), Diagnostic> {
        let start = Instant::now();
        while self.game.task().is_some() && start.elapsed() < FIRST_WORLD_WAIT {
            self.advance_task()?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        Game, Options,
        app::{action::Action, rig::Rig},
    };

    #[test]
    fn an_autosave_is_written_again_only_once_its_world_has_opened() {
        let mut rig = Rig::new();
        let path = rig.folder.path().join("left.silt");
        let mut other = Game::new(Options::default().threads(1)).unwrap();
        other.eval("world.fill(0, 0, 3, 3, 'wall')").unwrap();
        other.save(&path).unwrap();
        let mut walls_in_file = || {
            other.open(&path).unwrap();
            other.eval("return world.count('wall')").unwrap()
        };

        rig.app.start_resuming(&path).unwrap();
        rig.act(Action::Cancel);
        rig.finish_task();
        rig.app.autosave.finish(&mut rig.app.game).unwrap();
        assert_eq!(walls_in_file(), "9");

        rig.app.start_resuming(&path).unwrap();
        rig.finish_task();
        rig.app.game.eval("world.set(9, 9, 'wall')").unwrap();
        rig.app.autosave.finish(&mut rig.app.game).unwrap();
        assert_eq!(walls_in_file(), "10");
    }
}
