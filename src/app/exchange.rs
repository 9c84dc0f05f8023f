//! The actions that take worlds and mods into the game, or out of it, as files.

use std::{
    path::{Path, PathBuf},
    slice,
};

use super::{App, action::Action, home, share};
use crate::{
    diagnostic::{Diagnostic, Name},
    game::{SavedMods, unpack_mods},
    mods,
    picture::{import, postcard},
    platform::{files, session},
    runner::is_save,
    save::{self, Snapshot},
    world::{World, stamp},
};

/// Whether `name` is the path of a PNG that has no save in it.
pub fn is_plain_picture(name: &str) -> bool {
    files::has_extension(Path::new(name), &["png"]) && save::is_png_without_save(Path::new(name))
}

/// Whether a Lua file is a scene. No mod's own code can make a world.
fn is_scene(path: &Path) -> bool {
    let text = files::read_text(path).unwrap_or_default();
    path.parent().is_some_and(|folder| folder.ends_with("scenes"))
        || (text.contains("world.new") && !text.contains("silt.material"))
}

impl App {
    /// Does what is natural with a file or a folder that has been dropped on the window.
    pub(super) fn take_dropped(&mut self, path: PathBuf) -> Result<(), Diagnostic> {
        let name = path.display().to_string();
        let action = if files::is_folder(&path) || files::has_extension(&path, &["zip", "ron"]) {
            Action::Install(path)
        } else if files::has_extension(&path, &["lua", "luau"]) {
            if is_scene(&path) { Action::Open(name) } else { Action::Install(path) }
        } else if is_save(&name) {
            match save::read_if_any(&path)? {
                Some(snapshot) => return self.take_dropped_save(snapshot, &path),
                None if postcard::is_postcard(&import::decode(&path)?.into_rgb8()) => Action::Open(name),
                None => Action::TakeStamp(path),
            }
        } else if files::has_extension(&path, &["gif"]) {
            Action::TakeStamp(path)
        } else {
            let error = Diagnostic::error(format!("the game has no use for {name}"));
            return Err(error.help("drop a .silt save, a PNG, or a mod's zip, folder, .ron or .lua file"));
        };
        self.act(action)
    }

    /// Starts to paste a save that has been read from `path` if it is a stamp, and otherwise to open it.
    fn take_dropped_save(&mut self, snapshot: Snapshot, path: &Path) -> Result<(), Diagnostic> {
        if snapshot.roster.as_ref().is_some_and(|roster| roster.is_stamp) {
            return self.take_saved_stamp(snapshot, path);
        }
        let opening = self.game.opening_snapshot(snapshot, path, self.game.options.saved_mods);
        self.start_replacing_world(Box::pin(opening));
        Ok(())
    }

    /// Reads a stamp's file or a picture into the clipboard, and starts to paste it.
    pub(super) fn take_stamp(&mut self, path: &Path) -> Result<(), Diagnostic> {
        if is_save(&path.to_string_lossy())
            && let Some(snapshot) = save::read_if_any(path)?
        {
            return self.take_saved_stamp(snapshot, path);
        }
        self.start_pasting_all_of(&import::stamp_of_picture(path, self.game.world())?);
        Ok(())
    }

    /// Starts to paste a save that has been read from `path`. The mods that it carries join this world's.
    fn take_saved_stamp(&mut self, mut snapshot: Snapshot, path: &Path) -> Result<(), Diagnostic> {
        let (brought, refusal) = unpack_mods(&mut snapshot, path, self.game.options.saved_mods);
        self.problems.passing.extend(refusal);
        let before = self.game.brought.roster.clone();
        let guests = self.game.invite(&brought)?;
        if !guests.is_empty() {
            self.arrivals.announce_stamp(guests, before);
        }
        self.start_pasting_all_of(&snapshot.to_world());
        Ok(())
    }

    fn start_pasting_all_of(&mut self, source: &World) {
        self.clipboard.hold(stamp::copy(source, source.bounds()));
        self.start_pasting();
    }

    /// Opens a save again, to do something else with the mods that it carries.
    pub(super) fn reopen(&mut self, path: &Path, saved_mods: SavedMods) -> Result<(), Diagnostic> {
        self.start_replacing_world(Box::pin(self.game.opening_save(path, saved_mods)?));
        Ok(())
    }

    /// Writes the world as a new picture among the player's saves.
    pub(super) fn write_shared(&mut self, title: &str) -> Result<(), Diagnostic> {
        let path = self.home.named_path(home::SAVES, &home::file_stem_of(title, share::UNTITLED), "png");
        let postcard = self.game.postcard(title);
        let warnings = self.game.write_save(&path, Some(&postcard))?;
        self.report_saving(warnings);
        session::hand_over(&path);
        self.share.finish(path, postcard);
        Ok(())
    }

    /// Shows those warnings of a save that are not among the game's own, which are shown anyway.
    pub(super) fn report_saving(&mut self, mut warnings: Vec<Diagnostic>) {
        let shown = self.game.diagnostics();
        warnings.retain(|warning| !warning.is_among(&shown));
        self.problems.forget();
        self.problems.passing = warnings;
    }

    /// Copies the mods at `path` to the player's folder of mods, and loads them.
    pub(super) fn install(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let names = self.game.install_mods(path, &self.home.folder(home::MODS))?;
        self.finish_installing(&names);
        Ok(())
    }

    /// Installs mods that are running from a save. It keeps as many as it can, and says why it cannot keep the rest.
    pub(super) fn keep_mods(&mut self, mut names: Vec<Name>) {
        let shelf = self.home.folder(home::MODS);
        names.retain(|name| {
            self.game.keep_guest(name, &shelf).map_err(|error| self.problems.passing.push(error)).is_ok()
        });
        if !names.is_empty() {
            self.finish_installing(&names);
        }
    }

    fn finish_installing(&mut self, names: &[Name]) {
        // Several may be dropped at once, so this does not leave the next waiting for a task.
        self.game.reload_now();
        self.dialogs.notify(format!("Installed {} in {}", names.join(", "), self.home.folder(home::MODS).display()));
    }

    /// Writes a zip of a mod and of the mods that it needs.
    pub(super) fn pack_mod(&mut self, name: &str) -> Result<(), Diagnostic> {
        let Some(package) = self.game.running_mods().find(|package| *package.name == *name) else { return Ok(()) };
        let packages = mods::with_dependencies(slice::from_ref(package), &self.game.mods);
        let (path, zip) = (self.home.folder(home::PACKS).join(format!("{name}.zip")), mods::pack(&packages)?);
        files::write_atomically(&path, |file| file.write_all(&zip))?;
        session::hand_over(&path);
        let names = Vec::from_iter(packages.iter().map(|package| &*package.name));
        self.dialogs.notify(format!("Packed {} into {}", names.join(", "), path.display()));
        Ok(())
    }
}
