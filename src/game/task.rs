//! A *task* is Lua that the window runs a slice at a time, so that it goes on drawing: a line in the console, a
//! reload, or the opening of a scene or a save. While there is one, the window runs no ticks and makes no edits.

use std::{pin::Pin, task::Poll};

use super::{Game, saving::Opened};
use crate::{
    diagnostic::Diagnostic,
    mods::Loaded,
    script::{
        self, Job,
        log::{self, Tone},
        watchdog,
    },
};

/// Work that runs scripts, and so may take several slices.
pub type Work<T> = Pin<Box<dyn Future<Output = Result<T, Diagnostic>>>>;

/// What the game is busy with.
pub enum Task {
    /// It acts on the world as it goes.
    ConsoleLine(Job),
    /// It changes nothing until it ends.
    Reload(Work<Loaded>),
    /// It changes nothing until it ends.
    Open { work: Work<Opened>, is_undoable: bool },
}

impl Task {
    /// What to tell the player that the game is doing.
    pub fn title(&self) -> &'static str {
        match self {
            Self::ConsoleLine(_) => "Running the console's line",
            Self::Reload(_) => "Loading the mods",
            Self::Open { .. } => "Opening the world",
        }
    }
}

impl Game {
    pub(crate) fn task(&self) -> Option<&Task> {
        self.task.as_ref()
    }

    /// Starts a task, in place of any other. Nothing of it runs until [`advance_task`](Self::advance_task).
    pub(crate) fn start_task(&mut self, task: Task) {
        self.task = Some(task);
    }

    /// Starts a task that loads the mods again, from their files as they were last read.
    pub(crate) fn start_reload(&mut self) {
        self.start_task(Task::Reload(Box::pin(self.reloading())));
    }

    /// Drops the task, and says whether there was one. What a line in the console has done so far stays done.
    pub(crate) fn cancel_task(&mut self) -> bool {
        let Some(task) = self.task.take() else { return false };
        log::add(Tone::Fault, &format!("{}: stopped", task.title()));
        true
    }

    /// Runs one slice of the task, if there is one. If that opens a world or fails to, it returns the warnings or the
    /// error. What comes of a line goes to the log, and what comes of a reload to [`Game::diagnostics`].
    pub(crate) fn advance_task(&mut self) -> Option<Result<Vec<Diagnostic>, Diagnostic>> {
        let mut task = self.task.take()?;
        match &mut task {
            Task::ConsoleLine(job) => {
                watchdog::start_slice();
                if let Poll::Ready(outcome) = self.edit(|world, script| script.resume(job, Some(world))) {
                    log::add_outcome(outcome);
                    return None;
                }
            }
            Task::Reload(work) => {
                if let Poll::Ready(loaded) = script::run_slice(work.as_mut()) {
                    self.finish_reload(loaded);
                    return None;
                }
            }
            Task::Open { work, is_undoable } => {
                if let Poll::Ready(opened) = script::run_slice(work.as_mut()) {
                    if *is_undoable && opened.is_ok() {
                        self.checkpoint();
                    }
                    return Some(opened.map(|opened| self.install(opened)));
                }
            }
        }
        self.task = Some(task);
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    /// A game as the window has it, with one file in a folder of mods.
    fn game_in_window(name: &str, text: &str) -> (Game, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
        watchdog::enable();
        (Game::new(Options::default().threads(1).mods(folder.path())).unwrap(), folder)
    }

    fn assert_goes_on(game: &mut Game) {
        for _ in 0..5 {
            assert!(game.advance_task().is_none() && game.task().is_some());
        }
    }

    #[test]
    fn a_console_line_can_speak_as_a_mod() {
        let (mut game, _folder) =
            game_in_window("t.lua", "silt.storage.x = 3 silt.material('own', { kind = 'solid' })");
        for line in ["@t n = silt.storage.x", "n = 50", "@t world.fill(0, 0, n, 1, 'own')"] {
            game.start_console_line(line);
            while game.task().is_some() {
                game.advance_task();
            }
        }
        assert_eq!(game.eval("return world.count('t:own')").unwrap(), "3");
    }

    #[test]
    fn an_endless_line_gives_the_frame_back_until_it_is_stopped() {
        let (mut game, _folder) = game_in_window("t.lua", "");
        game.eval("world.fill(0, 0, 99, 99, 'water')").unwrap();
        for line in [
            "while world.count('water') > 0 do world.step() end",
            "world.step(1e6)",
            "pcall(function() while true do end end)",
        ] {
            game.start_console_line(line);
            assert_goes_on(&mut game);
            assert!(game.cancel_task());
        }
        assert!(game.world().tick() > 0);
        assert_eq!(game.eval("return world.count('water')").unwrap(), "9801");
    }

    #[test]
    fn a_scene_that_is_stopped_leaves_the_world_and_one_that_ends_is_as_with_no_window() {
        let scene = "world.new { width = 99 } world.fill(0, 0, 40, 40, 'sand') for n = 1, 3e7 do end world.step(30)";
        let (mut game, folder) = game_in_window("t/scenes/slow.lua", scene);
        let scene_path = folder.path().join("t/scenes/slow.lua").display().to_string();
        std::fs::write(folder.path().join("t/scenes/endless.lua"), "world.new { width = 9 } while true do end")
            .unwrap();
        let before = game.hash();
        game.start_task(Task::Open {
            work: game.opening(&scene_path.replace("slow", "endless")).unwrap(),
            is_undoable: true,
        });
        assert_goes_on(&mut game);
        game.cancel_task();
        assert_eq!((game.hash(), game.history.can_undo()), (before, false));

        game.start_task(Task::Open { work: game.opening(&scene_path).unwrap(), is_undoable: true });
        while game.advance_task().is_none() {}
        let unsliced = std::thread::spawn(move || {
            let mut game = Game::new(Options::default().threads(1)).unwrap();
            game.eval(scene).unwrap();
            game.hash()
        });
        assert_eq!(game.hash(), unsliced.join().unwrap());
        game.undo().unwrap();
        assert_eq!(game.hash(), before);
    }

    /// Comparing two long strings is one step, so the budget alone would allow hours of it.
    const SLOW_STEPS: &str = "local a, b = string.rep('x', 1e6) .. 'a', string.rep('x', 1e6) .. 'b' while a < b do end";

    #[test]
    fn a_mod_that_loads_slowly_gives_the_frame_back() {
        let (mut game, folder) = game_in_window("t.lua", "");
        std::fs::write(folder.path().join("t.lua"), SLOW_STEPS).unwrap();
        game.rescan_mods();
        game.start_reload();
        assert_goes_on(&mut game);
    }

    #[test]
    fn a_script_that_cannot_be_paused_is_stopped() {
        let (mut game, _folder) = game_in_window("t.lua", &format!("silt.on_tick(function() {SLOW_STEPS} end)"));
        game.tick();
        assert!(game.diagnostics()[0].message().contains("kept the window waiting"));
        for wrapper in ["table.sort({ 1, 2 }, function() SLOW end)", "pcall(coroutine.wrap(function() SLOW end))"] {
            let error = game.eval(&wrapper.replace("SLOW", SLOW_STEPS)).unwrap_err();
            assert!(error.message().contains("kept the window waiting"), "{error}");
        }
    }
}
