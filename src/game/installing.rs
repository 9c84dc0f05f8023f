//! Adds mods to those that the player has installed.

use std::path::Path;

use super::Game;
use crate::{
    diagnostic::{Diagnostic, Name},
    mods,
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
}
