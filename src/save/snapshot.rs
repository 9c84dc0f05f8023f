//! A game at one moment.

use crate::{
    storage::{self, Stored},
    world::{World, WorldSnapshot},
};

/// All that a save holds, and all that undo puts back.
#[derive(Clone)]
pub struct Snapshot {
    pub world: WorldSnapshot,
    /// The mods' storage.
    pub stored: Stored,
}

impl Snapshot {
    /// Takes a snapshot of a stamp, which has no storage.
    pub fn of_stamp(stamp: &World) -> Self {
        Self { world: WorldSnapshot::take(stamp, None), stored: Stored::new() }
    }

    /// Makes the world as it was, under the registry that it had, to look at or to paste.
    pub fn to_world(&self) -> World {
        self.world.to_world(true)
    }

    /// Its share of the memory that it holds, in bytes. What it shares is divided among the holders.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.world.bytes() + storage::bytes(&self.stored)
    }
}
