//! Saves the world now and then, and finds what a game that crashed or was killed left behind.
//!
//! Each running game has a file of its own, and holds a lock beside it. A lock that can be taken
//! belongs to a game that is gone, and that did not get to tidy up.

use std::{
    fs::File,
    path::{Path, PathBuf},
    thread::JoinHandle,
    time::{Duration, Instant, SystemTime},
};

use super::home::Home;
use crate::{diagnostic::Diagnostic, game::Game, save};

pub const FOLDER: &str = "autosaves";
/// After an edit, and otherwise.
const DELAYS: [Duration; 2] = [Duration::from_secs(4), Duration::from_secs(60)];
/// How many of finished games are kept.
const KEPT: usize = 12;

pub struct Autosave {
    path: PathBuf,
    lock: Option<File>,
    /// `None` until the player has made something of their own.
    due: Option<Instant>,
    writer: Option<JoinHandle<Result<(), Diagnostic>>>,
}

fn lock_of(save: &Path) -> PathBuf {
    save.with_extension("lock")
}

/// Whether its game is still running; `None` if that ended in good order.
fn is_in_use(save: &Path) -> Option<bool> {
    File::open(lock_of(save)).ok().map(|lock| lock.try_lock().is_err())
}

/// The latest world of a game that did not end in good order.
pub fn abandoned(home: &Home) -> Option<PathBuf> {
    home.files(FOLDER, &[save::EXTENSION]).into_iter().find(|save| is_in_use(save) == Some(false))
}

/// It is not offered again, but stays in the library.
pub fn dismiss(save: &Path) {
    _ = std::fs::remove_file(lock_of(save));
}

/// Removes the oldest of those whose games have ended in good order.
pub fn prune(home: &Home) {
    let finished = home.files(FOLDER, &[save::EXTENSION]).into_iter().filter(|save| is_in_use(save).is_none());
    finished.skip(KEPT).for_each(|old| _ = std::fs::remove_file(old));
}

impl Autosave {
    pub fn new(home: &Home) -> Self {
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
        let path = home.0.join(FOLDER).join(format!("{now}-{}.{}", std::process::id(), save::EXTENSION));
        Self { path, lock: None, due: None, writer: None }
    }

    pub fn note_edit(&mut self) {
        let soon = Instant::now() + DELAYS[0];
        self.due = Some(self.due.map_or(soon, |due| due.min(soon)));
    }

    fn claim(&mut self) {
        _ = self.path.parent().map(std::fs::create_dir_all);
        self.lock =
            self.lock.take().or_else(|| File::create(lock_of(&self.path)).ok().filter(|lock| lock.try_lock().is_ok()));
    }

    /// Writes on another thread. An error is that of an earlier write.
    pub fn poll(&mut self, game: &mut Game) -> Result<(), Diagnostic> {
        if self.writer.is_none() && self.due.is_some_and(|due| due <= Instant::now()) {
            self.claim();
            let (path, snapshot) = (self.path.clone(), game.snapshot());
            self.writer = Some(std::thread::spawn(move || save::write(&path, &snapshot)));
            self.due = Some(Instant::now() + DELAYS[1]);
        }
        self.writer.take_if(|writer| writer.is_finished()).and_then(|writer| writer.join().ok()).unwrap_or(Ok(()))
    }

    /// Keeps the world that is about to be replaced, and goes on in another file.
    pub fn start_afresh(&mut self, game: &mut Game, home: &Home) -> Result<(), Diagnostic> {
        self.finish(game, true).map(|()| *self = Self::new(home))
    }

    /// Unless the game ends `in_good_order`, the next one offers this world back.
    pub fn finish(&mut self, game: &mut Game, in_good_order: bool) -> Result<(), Diagnostic> {
        self.writer.take().map(JoinHandle::join);
        if self.due.is_some() || !in_good_order {
            self.claim();
            game.save(&self.path)?;
        }
        if in_good_order {
            self.lock = None;
            dismiss(&self.path);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_that_ends_in_a_panic_is_saved_and_offered_back_once_it_is_gone() {
        let folder = tempfile::tempdir().unwrap();
        let (home, mut game) = (Home(folder.path().into()), Game::new(crate::Options::default().threads(1)).unwrap());
        game.eval("world.fill(0, 0, 9, 9, 'wall')").unwrap();
        let (hash, mut autosave) = (game.hash(), Autosave::new(&home));
        autosave.finish(&mut game, false).unwrap();
        assert_eq!(abandoned(&home), None);
        drop(autosave);
        game.eval("world.new {}").unwrap();
        game.open(abandoned(&home).unwrap()).unwrap();
        assert_eq!(game.hash(), hash);
    }
}
