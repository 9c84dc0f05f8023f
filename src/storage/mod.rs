//! The mods' storage, outside any Lua VM.
//!
//! Each mod has one table, `silt.storage`, that lasts through saves, undo and reloads. Tables may share other tables
//! and hold themselves, so a copy of one is a [`Graph`]: a flat list of tables, whose values name each other by index.

mod canonical;
mod graph;
mod losses;
mod record;

use std::{collections::BTreeMap, sync::Arc};

pub use self::{
    graph::{Buffer, Entry, Graph, Table, Value, VmId},
    record::{load, save},
};
use crate::diagnostic::Name;

/// The storage of each mod, by the mod's name. It keeps that of mods which are not loaded, for when they return.
pub type Stored = BTreeMap<Name, Arc<Graph>>;

/// Its share of the memory that it holds, in bytes. A graph that is shared is divided among its holders.
pub fn bytes(stored: &Stored) -> usize {
    /// About what the map takes for each mod.
    const ENTRY_BYTES: usize = 64;
    stored.values().map(|graph| ENTRY_BYTES + graph.bytes() / Arc::strong_count(graph)).sum()
}
