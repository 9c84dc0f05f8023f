//! Saves the world now and then, and finds what a game that crashed or was killed left behind.
//!
//! Each running game has a file of its own, and holds a lock beside it. A lock that can be taken
//! belongs to a game that is gone, and that did not get to tidy up. The mods that a save would carry are in a zip beside
//! it, which is written again only when they change.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, SystemTime},
};

use super::home::Home;
use crate::{
    diagnostic::Diagnostic,
    game::Game,
    mods::{self, Package},
    platform::{
        clock::{self, Instant},
        files::{self, Lock},
        session,
        threads::{self, Background},
    },
    save::{self, Roster, Snapshot},
};

/// The folder in the data folder that autosaves go to.
pub const FOLDER: &str = "autosaves";
/// How soon after an edit the world is saved.
const AFTER_EDIT: Duration = Duration::from_secs(4);
/// How often it is saved when it is only playing.
const PERIOD: Duration = Duration::from_secs(60);
/// How many autosaves of finished games are kept.
const KEPT: usize = 12;

/// The autosave of the world that is being played.
pub struct Autosave {
    path: PathBuf,
    lock: Option<Lock>,
    /// When to save next. It is `None` until the player has made something of their own.
    due: Option<Instant>,
    writer: Option<Background<Result<(), Diagnostic>>>,
    /// The digests of the mods in the zip. It is `None` unless that has been written.
    packed: Option<Vec<u64>>,
}

/// All that one autosave writes.
struct Contents {
    path: PathBuf,
    snapshot: Snapshot,
    /// The mods for the zip, unless it has them already.
    mods: Vec<Arc<Package>>,
}

impl Contents {
    /// Writes the world, even if its mods cannot be written.
    fn write(&self) -> Result<(), Diagnostic> {
        let mut packed = Ok(());
        if !self.mods.is_empty() {
            let pack_path = save::pack_beside(&self.path);
            packed =
                mods::pack(&self.mods).and_then(|zip| files::write_atomically(&pack_path, |file| file.write_all(&zip)));
        }
        save::write(&self.path, &self.snapshot).and(packed)
    }
}

fn lock_of(save: &Path) -> PathBuf {
    save.with_extension("lock")
}

/// The latest world of a game that did not end in good order.
pub fn abandoned(home: &Home) -> Option<PathBuf> {
    home.files(FOLDER, &[save::EXTENSION]).into_iter().find(|save| Lock::is_held(&lock_of(save)) == Some(false))
}

/// Stops an autosave from being offered again. It stays in the library.
pub fn dismiss(save: &Path) {
    _ = files::remove(&lock_of(save));
}

/// Removes the oldest autosaves of the games that have ended, in good order or not. The one that is `spared` stays,
/// however old it is.
pub fn prune(home: &Home, spared: Option<&Path>) {
    let saves = home.files(FOLDER, &[save::EXTENSION]);
    for old in saves.iter().filter(|save| Lock::is_held(&lock_of(save)) != Some(true)).skip(KEPT) {
        if Some(old.as_path()) != spared {
            _ = files::remove(old);
            _ = files::remove(&save::pack_beside(old));
            dismiss(old);
        }
    }
}

impl Autosave {
    pub fn new(home: &Home) -> Self {
        let now = clock::calendar_time().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
        let path = home.0.join(FOLDER).join(format!("{now}-{}.{}", session::id(), save::EXTENSION));
        Self { path, lock: None, due: None, writer: None, packed: None }
    }

    /// Goes on in the file of a game that is gone, whose world has been opened.
    pub fn take_over(&mut self, path: PathBuf) {
        self.path = path;
        self.due = Some(Instant::now() + PERIOD);
        self.claim();
    }

    /// Has the world saved in this frame, if the player has made anything of it.
    pub fn hasten(&mut self) {
        self.due = self.due.map(|_| Instant::now());
    }

    pub fn note_edit(&mut self) {
        let soon = Instant::now() + AFTER_EDIT;
        self.due = Some(self.due.map_or(soon, |due| due.min(soon)));
    }

    /// Makes the folder and takes the lock. If either fails, the write that follows will say why.
    fn claim(&mut self) {
        if let Some(folder) = self.path.parent() {
            _ = files::create_folder(folder);
        }
        if self.lock.is_none() {
            self.lock = Lock::take(&lock_of(&self.path));
        }
    }

    /// Gets ready to write a snapshot of `game`.
    fn prepare(&mut self, game: &Game, snapshot: Snapshot) -> Contents {
        self.claim();
        let mut mods = game.mods_to_carry();
        let roster = Roster { has_pack_beside: !mods.is_empty(), ..game.roster() };
        let digests = Some(mods.iter().map(|package| package.digest()).collect());
        if digests == self.packed {
            mods.clear();
        }
        self.packed = digests;
        Contents { path: self.path.clone(), snapshot: Snapshot { roster: Some(Arc::new(roster)), ..snapshot }, mods }
    }

    /// Passes on the outcome of a write. After a failure the zip is written again.
    fn note_outcome(&mut self, outcome: Result<(), Diagnostic>) -> Result<(), Diagnostic> {
        outcome.inspect_err(|_| self.packed = None)
    }

    /// Starts a save in the background if one is due. An error is that of an earlier save.
    pub fn poll(&mut self, game: &mut Game) -> Result<(), Diagnostic> {
        if self.writer.is_none() && self.due.is_some_and(|due| due <= Instant::now()) {
            let snapshot = game.snapshot();
            let contents = self.prepare(game, snapshot);
            self.writer = Some(threads::spawn(move || contents.write()));
            self.due = Some(Instant::now() + PERIOD);
        }
        match self.writer.take_if(|writer| writer.is_finished()) {
            Some(writer) => self.note_outcome(writer.wait().unwrap_or(Ok(()))),
            None => Ok(()),
        }
    }

    /// Keeps the world that is about to be replaced, and goes on in another file.
    pub fn start_afresh(&mut self, game: &mut Game, home: &Home) -> Result<(), Diagnostic> {
        self.finish(game)?;
        *self = Self::new(home);
        Ok(())
    }

    /// Saves the world for the last time, if the player has made anything of it.
    pub fn finish(&mut self, game: &mut Game) -> Result<(), Diagnostic> {
        if self.due.is_some() {
            self.save_now(game)?;
        }
        self.release();
        Ok(())
    }

    /// Says that the game has ended in good order, so that the next one does not offer this world back.
    pub fn release(&mut self) {
        self.lock = None;
        dismiss(&self.path);
    }

    /// Saves the last moment at which the world was whole, and keeps the lock. After a panic, the next game will offer
    /// that world back.
    pub fn save_now(&mut self, game: &mut Game) -> Result<(), Diagnostic> {
        if let Some(writer) = self.writer.take() {
            _ = self.note_outcome(writer.wait().unwrap_or(Ok(())));
        }
        let Some(snapshot) = game.last_whole_moment() else { return Ok(()) };
        let outcome = self.prepare(game, snapshot).write();
        self.note_outcome(outcome)
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::{Options, diagnostic::Source, game::Input};

    #[test]
    fn a_panic_in_mid_tick_saves_the_last_whole_moment_which_the_next_game_offers_back() {
        let (folder, mods) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let tearing = "local fail
            silt.on_tick(function()
                fail, silt.storage.fail = fail or silt.storage.fail, nil
                if world.tick() == 35 then world.fill(0, 0, 9, 9, 'empty') pcall(fail) end
            end)";
        std::fs::write(mods.path().join("t.lua"), tearing).unwrap();
        let options = Options::default().threads(1).mods(mods.path());
        let (home, mut game) = (Home(folder.path().into()), Game::new(options.clone()).unwrap());
        let fail = game.script.vm.native(|_| panic!("a fault in the engine")).unwrap();
        game.run_script(&Source::new("scene", "silt.storage.fail = fail", "t".into()), vec![("fail", fail)]).unwrap();
        for _ in 0..33 {
            game.play_tick(&Input::default());
        }
        game.eval("world.fill(0, 0, 9, 9, 'wall')").unwrap();
        let (hash, mut autosave) = (game.hash(), Autosave::new(&home));

        let panic = catch_unwind(AssertUnwindSafe(|| (0..9).for_each(|_| game.play_tick(&Input::default()))));
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"a fault in the engine"));
        autosave.save_now(&mut game).unwrap();
        assert_eq!(abandoned(&home), None);
        drop(autosave);
        let mut next_game = Game::new(options).unwrap();
        next_game.open(abandoned(&home).unwrap()).unwrap();
        assert_eq!(next_game.hash(), hash);
    }

    #[test]
    fn the_mods_are_written_once_beside_an_autosave_and_again_when_they_change() {
        let (folder, mods) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let filler: String = (0..20_000u64).map(|number| format!("{:x}", number.pow(3))).collect();
        let write_mod = |answer: u32| {
            let lua = format!("silt.material('own', {{ kind = 'solid', density = {answer} }}) -- {filler}");
            std::fs::write(mods.path().join("t.lua"), lua).unwrap();
        };
        write_mod(1);
        let mut game = Game::new(Options::default().threads(1).mods(mods.path())).unwrap();
        let mut autosave = Autosave::new(&Home(folder.path().into()));
        let pack_path = save::pack_beside(&autosave.path);
        autosave.save_now(&mut game).unwrap();
        let written = files::modified(&pack_path);
        autosave.save_now(&mut game).unwrap();
        assert_eq!(files::modified(&pack_path), written);
        assert!(files::size(&autosave.path).unwrap() * 10 < files::size(&pack_path).unwrap());

        write_mod(2);
        game.reload();
        autosave.save_now(&mut game).unwrap();
        let mut bare_game = Game::new(Options::default().threads(1)).unwrap();
        bare_game.open(&autosave.path).unwrap();
        assert_eq!(bare_game.eval("return silt.get('t:own').density").unwrap(), "2");
    }

    #[test]
    fn autosaves_whose_locks_were_left_behind_are_pruned_but_not_one_in_use_or_on_offer() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home(folder.path().into());
        let saves = Vec::from_iter((0..KEPT + 3).map(|age| home.folder(FOLDER).join(format!("{age}.silt"))));
        let now = clock::calendar_time();
        for (age, save) in (0..).zip(&saves) {
            std::fs::File::create(save).unwrap().set_modified(now - PERIOD * age).unwrap();
            std::fs::write(lock_of(save), "").unwrap();
        }
        let [in_use, on_offer, forgotten] = &saves[KEPT..] else { unreachable!() };
        let _lock = Lock::take(&lock_of(in_use)).unwrap();
        prune(&home, Some(on_offer));
        assert_eq!(home.files(FOLDER, &[save::EXTENSION]), saves[..KEPT + 2]);
        assert!(!files::exists(&lock_of(forgotten)));
    }
}
