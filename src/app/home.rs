//! The *data folder*, which holds all that is the player's own: mods, saves, stamps, pictures and preferences.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use crate::{platform::files, runner::is_save, save};

/// The folder of the player's mods.
pub const MODS: &str = "mods";
/// The folder of the worlds that the player has saved by name.
pub const SAVES: &str = "saves";
/// The folder of the stamps that the player has kept.
pub const STAMPS: &str = "stamps";
/// The folder of screenshots and films.
pub const PICTURES: &str = "pictures";
/// The folder of the zips that the mod list writes.
pub const PACKS: &str = "packs";
/// The folder of what has been typed in the workbench, and not yet saved.
pub const DRAFTS: &str = "drafts";
/// In place of a folder's name, this stands for the data folder itself.
pub const ROOT: &str = "";

/// The path of the data folder.
#[derive(Clone)]
pub struct Home(pub PathBuf);

impl Home {
    /// The path of a folder in the data folder. It is made if it is not there; if it cannot be, writing to it will say
    /// why.
    pub fn folder(&self, name: &str) -> PathBuf {
        let folder = self.0.join(name);
        _ = files::create_folder(&folder);
        folder
    }

    /// The path for a new file in a folder: the first of `stem 1`, `stem 2` and so on that is free.
    pub fn fresh_path(&self, folder: &str, stem: &str, extension: &str) -> PathBuf {
        self.fresh_path_unless(folder, stem, extension, |_| false)
    }

    /// The same, but it also passes over any path that `is_promised` to a file which is not there yet.
    pub fn fresh_path_unless(
        &self,
        folder: &str,
        stem: &str,
        extension: &str,
        is_promised: impl Fn(&Path) -> bool,
    ) -> PathBuf {
        let folder = self.folder(folder);
        first_free_path(|number| folder.join(format!("{stem} {number}.{extension}")), is_promised)
    }

    /// The path for a new file that the player has named. It has a number only if the name is taken.
    pub fn named_path(&self, folder: &str, stem: &str, extension: &str) -> PathBuf {
        let path = self.folder(folder).join(format!("{stem}.{extension}"));
        if files::exists(&path) { self.fresh_path(folder, stem, extension) } else { path }
    }

    /// The files in a folder that have one of these extensions, newest first.
    pub fn files(&self, folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
        let mut paths = files::list(&self.0.join(folder));
        paths.retain(|path| files::has_extension(path, extensions));
        paths.sort_by_cached_key(|path| Reverse(files::modified(path)));
        paths
    }

    /// Clears away the half-written files of games that were killed while they saved.
    pub fn remove_abandoned_drafts(&self) {
        files::remove_abandoned_drafts(&self.0);
        for folder in files::list(&self.0) {
            files::remove_abandoned_drafts(&folder);
        }
    }
}

/// The first of the paths that are `numbered` from 1 at which there is no file, and which is not promised to one.
pub fn first_free_path(numbered: impl Fn(u64) -> PathBuf, is_promised: impl Fn(&Path) -> bool) -> PathBuf {
    (1..).map(numbered).find(|path| !files::exists(path) && !is_promised(path)).expect("numbers do not run out")
}

/// A title as a file's name, with nothing in it that any system forbids. If nothing is left, it is `otherwise`.
pub fn file_stem_of(title: &str, otherwise: &str) -> String {
    let stem: String = title.chars().filter(|&letter| letter.is_alphanumeric() || " -_,'".contains(letter)).collect();
    if stem.trim().is_empty() { otherwise.into() } else { stem.trim().into() }
}

/// What the player has typed for a save, with the extension added unless it ends in that of a save already.
pub fn with_save_extension(typed: &str) -> PathBuf {
    if is_save(typed) { typed.into() } else { format!("{typed}.{}", save::EXTENSION).into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_in_the_name_of_a_save_is_not_taken_for_an_extension() {
        let paths = ["world v1.2", "a.silt", "a.PNG"].map(with_save_extension);
        assert_eq!(paths, ["world v1.2.silt", "a.silt", "a.PNG"].map(PathBuf::from));
    }
}
