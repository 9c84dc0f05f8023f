//! `silt.storage` inside a VM: copying each mod's table out, and putting a copy back.

mod rebuild;
mod reuse;

use std::{
    collections::BTreeSet,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use mlua::{Lua, Table, WeakLua};

use self::{rebuild::rebuild, reuse::Reuse};
use super::{
    meter,
    vm::{Frozen, Scan, scan},
};
use crate::{
    diagnostic::{Diagnostic, Name},
    storage::{Graph, Stored, VmId},
};

/// The storage of all mods.
pub struct Storage {
    vm: StorageVm,
    /// The storage of the mods that have no table in this VM, or none yet.
    absent: Stored,
    live: Vec<LiveStorage>,
    /// What each mod has in a new world: what its `init.lua` put there.
    pub fresh: Stored,
}

/// What copying needs of the VM.
struct StorageVm {
    id: VmId,
    lua: WeakLua,
    /// The functions, coroutines and metatables that have been seen in storage. See [`scan`].
    foreign: Table,
}

/// The storage of a mod that has a table in this VM.
struct LiveStorage {
    owner: Name,
    /// The mod's `silt`, whose field `storage` it is.
    silt: Table,
    /// The storage as loading left it. A mod's locals may hold its tables, so they are filled again and not replaced.
    loaded: Option<Scan>,
    /// The latest copy, which is shared for as long as nothing changes.
    latest: Arc<Graph>,
    /// What a save would lose of `latest`.
    warnings: Vec<Diagnostic>,
}

impl StorageVm {
    /// Runs `work` with no limit on Lua's memory and no budget, so that a mod at its limits cannot make undo fail.
    fn unlimited<T>(&self, work: impl FnOnce(&Lua) -> mlua::Result<T>) -> mlua::Result<T> {
        let lua = self.lua.upgrade();
        let limit = lua.set_memory_limit(0)?;
        let result = meter::free_of_charge(|| work(&lua));
        lua.set_memory_limit(limit)?;
        result
    }

    fn scan(&self, silt: &Table) -> mlua::Result<Scan> {
        self.unlimited(|lua| scan(lua, self.id, silt.raw_get("storage")?, &self.foreign))
    }

    /// Makes `silt.storage` equal to `graph`.
    fn put_back(&self, silt: &Table, graph: &Graph, reuse: &Reuse) -> mlua::Result<()> {
        let foreign = (graph.vm == Some(self.id)).then_some(&self.foreign);
        self.unlimited(|lua| {
            let root = rebuild(lua, graph, reuse, foreign)?;
            // A mod may have frozen its `silt`.
            let was_frozen = silt.is_readonly();
            silt.set_readonly(false);
            silt.raw_set("storage", root)?;
            silt.set_readonly(was_frozen);
            Ok(())
        })
    }
}

impl Storage {
    /// Starts with what the mods had in an earlier VM, or in a save.
    pub(super) fn new(lua: &Lua, stored: Stored) -> mlua::Result<Self> {
        static VMS_MADE: AtomicU64 = AtomicU64::new(0);
        let id = VmId(VMS_MADE.fetch_add(1, Ordering::Relaxed));
        let vm = StorageVm { id, lua: lua.weak(), foreign: lua.create_table()? };
        Ok(Self { vm, absent: stored, live: Vec::new(), fresh: Stored::new() })
    }

    /// Gives a mod's `silt` its `storage`.
    pub(super) fn attach(&mut self, owner: &Name, silt: &Table) -> mlua::Result<()> {
        let graph = self.absent.remove(owner).unwrap_or_else(|| Arc::new(Graph::empty()));
        self.vm.put_back(silt, &graph, &Reuse::default())?;
        let storage =
            LiveStorage { owner: owner.clone(), silt: silt.clone(), loaded: None, latest: graph, warnings: Vec::new() };
        self.live.push(storage);
        Ok(())
    }

    /// Notes what loading has left in storage.
    pub(super) fn finish_loading(&mut self) -> mlua::Result<()> {
        for storage in &mut self.live {
            storage.loaded = Some(self.vm.scan(&storage.silt)?);
        }
        let stored = self.snapshot();
        self.fresh = self.live.iter().map(|storage| (storage.owner.clone(), stored[&storage.owner].clone())).collect();
        Ok(())
    }

    /// Copies the storage of every mod. A copy that equals the one before it is that one, shared.
    pub fn snapshot(&mut self) -> Stored {
        let mut stored = self.absent.clone();
        for storage in &mut self.live {
            match self.vm.scan(&storage.silt) {
                Ok(Scan { graph, .. }) if graph == *storage.latest => {}
                Ok(Scan { graph, .. }) => {
                    storage.warnings = graph.warnings(&storage.owner);
                    storage.latest = Arc::new(graph);
                }
                Err(error) => {
                    let message = format!(
                        "the storage of `{}` cannot be read, so an earlier copy is kept: {error}",
                        storage.owner
                    );
                    storage.warnings = vec![Diagnostic::warning(message).about(&storage.owner)];
                }
            }
            stored.insert(storage.owner.clone(), storage.latest.clone());
        }
        stored
    }

    /// Makes the `silt` of each of these mods read-only, with all its storage, until [`thaw`](Self::thaw).
    pub(super) fn freeze(&self, owners: &BTreeSet<Name>) -> mlua::Result<Frozen> {
        let roots = self.live.iter().filter(|storage| owners.contains(&storage.owner)).map(|storage| &storage.silt);
        self.vm.unlimited(|lua| Frozen::new(lua, lua.create_sequence_from(roots)?))
    }

    /// Ends a freeze. Returns whether a buffer was written meanwhile, which it undoes.
    pub(super) fn thaw(&self, frozen: Frozen) -> mlua::Result<bool> {
        self.vm.unlimited(|lua| frozen.thaw(lua))
    }

    /// What a save or a reload would lose of the latest snapshot.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.live.iter().flat_map(|storage| &storage.warnings)
    }

    /// Puts back what a snapshot holds. A mod that was not there when it was taken starts as in a new world.
    pub fn restore(&mut self, stored: &Stored) -> mlua::Result<()> {
        self.restore_live(stored)?;
        self.absent = stored.clone();
        for storage in &self.live {
            self.absent.remove(&storage.owner);
        }
        Ok(())
    }

    /// Gives each mod in this VM the storage that it has in a new world.
    pub(super) fn reset(&mut self) -> mlua::Result<()> {
        self.restore_live(&Stored::new())
    }

    fn restore_live(&mut self, stored: &Stored) -> mlua::Result<()> {
        let empty = Arc::new(Graph::empty());
        for storage in &mut self.live {
            let graph = stored.get(&storage.owner).or(self.fresh.get(&storage.owner)).unwrap_or(&empty);
            let current = self.vm.scan(&storage.silt)?;
            if current.graph != **graph {
                let loaded = storage.loaded.as_ref().unwrap_or(&current);
                let reuse = if graph.vm == Some(self.vm.id) {
                    Reuse::by_address(graph, &[loaded, &current])
                } else {
                    Reuse::by_path(graph, loaded)
                };
                self.vm.put_back(&storage.silt, graph, &reuse)?;
            }
            storage.warnings = graph.warnings(&storage.owner);
            storage.latest = graph.clone();
        }
        Ok(())
    }
}
