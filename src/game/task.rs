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
