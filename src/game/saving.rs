//! Taking snapshots of a game, and putting it back to them.

use std::{path::Path, sync::Arc};

use super::Game;
use crate::{
    diagnostic::Diagnostic,
    registry::Registry,
    save::{self, Snapshot},
};

impl Game {
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        let host = &mut *self.script.host.borrow_mut();
        Snapshot::take(&mut host.world, host.storage.snapshot().0, self.history.latest())
    }

    /// Under the mods as they are now. Returns warnings; on an error the game is untouched.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Result<Vec<Diagnostic>, Diagnostic> {
        let (mut world, host) = (snapshot.world(), &mut *self.script.host.borrow_mut());
        let mut warnings = Vec::new();
        if !Arc::ptr_eq(&world.registry, &host.world.registry) {
            warnings = world.adopt(Registry::clone(&host.world.registry))?;
        }
        world.activity.sleep = self.options.world.sleep;
        host.storage.restore(snapshot.stored.clone())?;
        host.replace_world(world);
        Ok(warnings)
    }

    /// Writes everything to a `.silt` file, and returns warnings of values in mods' storage that are not
    /// plain, and were left out. If it fails, an earlier file of the name is left whole.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>, Diagnostic> {
        save::write(path.as_ref(), &self.snapshot()).map(|()| self.script.host.borrow().storage.snapshot().1)
    }

    /// Replaces the world with a saved one, and returns warnings, such as of materials that no mod
    /// defines. On an error the world is untouched.
    pub fn open(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut warnings = self.restore(&save::read(path.as_ref())?)?;
        let world = self.world();
        let present = world.registry.materials.iter().zip(world.amounts());
        let missing: Vec<&str> = present
            .filter(|(material, amount)| material.missing && *amount > 0.0)
            .map(|(material, _)| &*material.id)
            .collect();
        if !missing.is_empty() {
            let warning = Diagnostic::warning(format!("no loaded mod defines {}", missing.join(", ")));
            warnings.push(
                warning.help("those cells stay as they are, through saving too, and revive when their mod is back"),
            );
        }
        Ok(warnings)
    }
}
