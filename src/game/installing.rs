//! Adds mods to those that the player has installed.

use std::{path::Path, sync::Arc};

use super::Game;
use crate::{
    diagnostic::{Diagnostic, Name},
    mods::{self, Provenance},
    registry::Report,
};

impl Game {
    /// Installs a guest in the folder of mods `shelf`. From the next load on it is the player's own.
    pub(crate) fn keep_guest(&mut self, name: &str, shelf: &Path) -> Result<(), Diagnostic> {
        let Some(guest) = self.guests().find(|guest| *guest.name == *name) else { return Ok(()) };
        mods::keep(guest, shelf, &self.library)?;
        self.rescan_mods();
        Ok(())
    }

    /// Copies the mods at `path` to the folder of mods `shelf`, for the next load, and returns their names.
    pub(crate) fn install_mods(&mut self, path: &Path, shelf: &Path) -> Result<Vec<Name>, Diagnostic> {
        self.rescan_mods();
        let names = mods::install(path, shelf, &self.library)?;
        self.rescan_mods();
        Ok(names)
    }

    /// Loads the mods of these `names` from a save's `pack` as if they were installed, so that they stay through every
    /// change of world. Nothing is written, and they go when the mods' files are next read.
    pub(crate) fn install_in_memory(&mut self, pack: &[u8], names: &[String]) -> Result<(), Diagnostic> {
        for package in mods::read_zip(pack, "", "the save", &Provenance::Save, &mut Report::new())? {
            if names.iter().any(|name| **name == *package.name) {
                self.options.choices.off.remove(&*package.name);
                self.library.add(Arc::new(package));
            }
        }
        self.reload_now();
        Ok(())
    }
}
