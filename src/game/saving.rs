//! Taking snapshots of a game, and putting it back to them.

use std::{path::Path, sync::Arc};

use super::{Brought, Game, SavedMods};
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
    pub brought: Brought,
    pub warnings: Vec<Diagnostic>,
}

impl Game {
    /// Takes a snapshot, which shares what it can with the one before.
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        self.world.activity.spread();
        let world = WorldSnapshot::take(&self.world, self.history.latest().map(|latest| &latest.world));
        let stored = self.script.host.borrow_mut().storage.snapshot();
        let snapshot = Snapshot { world, stored, roster: self.brought.roster.clone() };
        self.history.set_latest(&snapshot);
        snapshot
    }

    /// The game as it is now or, if a panic has torn the world, as it last was whole.
    pub(crate) fn last_whole_moment(&mut self) -> Option<Snapshot> {
        if self.is_changing { self.history.latest().cloned() } else { Some(self.snapshot()) }
    }

    /// Puts the game back to a snapshot, under the mods as they are now, and with the guests that it had. Returns
    /// warnings. On an error the cells are untouched, but the guests may have changed.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Result<Vec<Diagnostic>, Diagnostic> {
        self.bring(&snapshot.roster)?;
        let mut restored = snapshot.world.to_world(self.options.world.sleep);
        let mut warnings = Vec::new();
        if !Arc::ptr_eq(restored.registry(), self.world.registry()) {
            warnings = restored.adopt(Registry::clone(self.world.registry()))?;
        }
        self.edit(|world, script| script.host.borrow_mut().restore(&snapshot.stored).map(|()| *world = restored))?;
        self.history.set_latest(snapshot);
        Ok(warnings)
    }

    /// Replaces the world with a saved one, from a `.silt` file or a shared PNG. The mods that it carries run unless
    /// they are installed. It returns warnings, such as of materials that no mod defines. On an error the world is
    /// untouched.
    pub fn open(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>, Diagnostic> {
        let opened = script::run_to_end(self.opening_save(path.as_ref(), self.options.saved_mods)?)?;
        let mut warnings = self.install(opened);
        warnings.extend(self.arrival().warnings());
        Ok(warnings)
    }

    /// Reads a save, and returns the work of loading the mods for it. They start afresh, with the saved storage, so
    /// that nothing which their locals kept from this world reaches that one.
    pub(crate) fn opening_save(
        &self,
        path: &Path,
        saved_mods: SavedMods,
    ) -> Result<impl Future<Output = Result<Opened, Diagnostic>> + use<>, Diagnostic> {
        Ok(self.opening_snapshot(save::read(path)?, path, saved_mods))
    }

    /// As [`opening_save`](Self::opening_save), for a save that has been read from `path` already.
    pub(crate) fn opening_snapshot(
        &self,
        mut snapshot: Snapshot,
        path: &Path,
        saved_mods: SavedMods,
    ) -> impl Future<Output = Result<Opened, Diagnostic>> + use<> {
        let (brought, refusal) = unpack_mods(&mut snapshot, path, saved_mods);
        let loading = self.loading(&brought, snapshot.stored.clone());
        let fresh_storage = self.script.host.borrow().storage.fresh.clone();
        let sleep = self.options.world.sleep;
        async move {
            let Loaded { scripts, registry } = loading.await?;
            let mut world = snapshot.world.to_world(sleep);
            let mut warnings = world.adopt(registry)?;
            warnings.extend(refusal);
            warnings.extend(missing_materials(&world));
            // An `init.lua` may have written over what was saved.
            let mut host = scripts.script.host.borrow_mut();
            host.storage.fresh = fresh_storage;
            host.restore(&snapshot.stored)?;
            drop(host);
            Ok(Opened { world, scripts, brought, warnings })
        }
    }

    /// Makes a world that has been opened the game's own, and returns its warnings.
    pub(crate) fn install(&mut self, opened: Opened) -> Vec<Diagnostic> {
        self.install_scripts(opened.scripts);
        self.brought = opened.brought;
        self.edit(|world, _| *world = opened.world);
        opened.warnings
    }
}

/// Takes the roster out of a save that was read from `path`. If its pack is refused the world is still good, so that
/// gives a warning.
pub fn unpack_mods(snapshot: &mut Snapshot, path: &Path, saved_mods: SavedMods) -> (Brought, Option<Diagnostic>) {
    let Some(mut roster) = snapshot.roster.take().map(Arc::unwrap_or_clone) else { return (Brought::default(), None) };
    roster.is_preferred = saved_mods == SavedMods::Always;
    if saved_mods == SavedMods::Never {
        roster.pack.clear();
    }
    match Brought::new(Some(Arc::new(roster)), path) {
        Ok(brought) => (brought, None),
        Err(error) => {
            (Brought::default(), Some(Diagnostic::warning(format!("the pack of mods in {}", error.message()))))
        }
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
