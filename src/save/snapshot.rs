//! A game at one moment.

use std::sync::Arc;

use super::roster::Roster;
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
    /// The mods and settings that go with the world. In a file they are all those that it was saved with. In a game's
    /// history they are those that the world came with, if it came from a file.
    pub roster: Option<Arc<Roster>>,
}

impl Snapshot {
    /// Takes a snapshot of a stamp, which has no storage.
    pub fn of_stamp(stamp: &World) -> Self {
        Self { world: WorldSnapshot::take(stamp, None), stored: Stored::new(), roster: None }
    }

    /// Makes the world as it was, under the registry that it had, to look at or to paste.
    pub fn to_world(&self) -> World {
        self.world.to_world(true)
    }

    /// Its share of the memory that it holds, in bytes. What it shares is divided among the holders.
    pub fn bytes(&self) -> usize {
        let pack = self.roster.as_ref().map_or(0, |roster| roster.pack.len() / Arc::strong_count(roster));
        size_of::<Self>() + pack + self.world.bytes() + storage::bytes(&self.stored)
    }
}
