//! Taking snapshots of a game, and putting it back to them.

use std::{path::Path, sync::Arc};

use super::Game;
use crate::{
    diagnostic::Diagnostic,
    mods::{Loaded, LoadedScripts},
    registry::Registry,
    save::{self, Snapshot},
    script,
    world::{World, WorldSnapshot},
};

/// A world from a save or a scene, with the VM that it was made in, ready to take the place of the game's.
pub struct Opened {
    pub world: World,
    pub scripts: LoadedScripts,
    pub warnings: Vec<Diagnostic>,
}

impl Game {
    /// Takes a snapshot, which shares what it can with the one before.
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        self.world.activity.spread();
        let world = WorldSnapshot::take(&self.world, self.history.latest().map(|latest| &latest.world));
        let snapshot = Snapshot { world, stored: self.script.host.borrow_mut().storage.snapshot() };
        self.history.set_latest(&snapshot);
        snapshot
    }

    /// The game as it is now or, if a panic has torn the world, as it last was whole.
    pub(crate) fn last_whole_moment(&mut self) -> Option<Snapshot> {
        if self.is_changing { self.history.latest().cloned() } else { Some(self.snapshot()) }
    }

    /// Puts the game back to a snapshot, under the mods as they are now. Returns warnings. On an error the world is
    /// untouched.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut restored = snapshot.world.to_world(self.options.world.sleep);
        let mut warnings = Vec::new();
        if !Arc::ptr_eq(restored.registry(), self.world.registry()) {
            warnings = restored.adopt(Registry::clone(self.world.registry()))?;
        }
        self.edit(|world, script| script.host.borrow_mut().restore(&snapshot.stored).map(|()| *world = restored))?;
        self.history.set_latest(snapshot);
        Ok(warnings)
    }

    /// Writes everything to a `.silt` file, and returns warnings of what mods have in their storage that a file
    /// cannot hold. If it fails, an earlier file of the name is left whole.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>, Diagnostic> {
        debug_assert_eq!(self.world.validate(), Ok(()));
        save::write(path.as_ref(), &self.snapshot())?;
        Ok(self.script.host.borrow().storage.warnings().cloned().collect())
    }

    /// Replaces the world with a saved one, and returns warnings, such as of materials that no mod
    /// defines. On an error the world is untouched.
    pub fn open(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>, Diagnostic> {
        let opened = script::run_to_end(self.opening_save(path.as_ref())?)?;
        Ok(self.install(opened))
    }

    /// Reads a save, and returns the work of loading the mods for it. They start afresh, with the saved storage, so
    /// that nothing which their locals kept from this world reaches that one.
    pub(crate) fn opening_save(
        &self,
        path: &Path,
    ) -> Result<impl Future<Output = Result<Opened, Diagnostic>> + use<>, Diagnostic> {
        let snapshot = save::read(path)?;
        let loading = self.loading(snapshot.stored.clone());
        let fresh_storage = self.script.host.borrow().storage.fresh.clone();
        let sleep = self.options.world.sleep;
        Ok(async move {
            let Loaded { scripts, registry } = loading.await?;
            let mut world = snapshot.world.to_world(sleep);
            let mut warnings = world.adopt(registry)?;
            warnings.extend(missing_materials(&world));
            // An `init.lua` may have written over what was saved.
            let mut host = scripts.script.host.borrow_mut();
            host.storage.fresh = fresh_storage;
            host.restore(&snapshot.stored)?;
            drop(host);
            Ok(Opened { world, scripts, warnings })
        })
    }

    /// Makes a world that has been opened the game's own, and returns its warnings.
    pub(crate) fn install(&mut self, opened: Opened) -> Vec<Diagnostic> {
        self.install_scripts(opened.scripts);
        self.edit(|world, _| *world = opened.world);
        opened.warnings
    }
}

/// Warns of the materials in a world that no mod defines.
fn missing_materials(world: &World) -> Option<Diagnostic> {
    let mut missing: Vec<&str> = Vec::new();
    for (material, amount) in world.registry().materials.iter().zip(world.amounts()) {
        if material.missing && amount > 0.0 {
            missing.push(&material.id);
        }
    }
    if missing.is_empty() {
        return None;
    }
    let warning = Diagnostic::warning(format!("no loaded mod defines {}", missing.join(", ")));
    Some(warning.help("those cells stay as they are, through saving too, and revive when their mod is back"))
}
