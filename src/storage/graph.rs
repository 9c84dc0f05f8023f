//! One mod's storage, as plain data.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// What tells one Lua VM from every other in this process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VmId(pub u64);

/// A key or a value in a table. Floats are kept as their bits, so that a NaN equals itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Value {
    Flag(bool),
    Number(u64),
    /// An index into [`Graph::texts`].
    Text(u32),
    Vector([u32; 3]),
    /// An index into [`Graph::buffers`].
    Buffer(u32),
    /// An index into [`Graph::tables`].
    Table(u32),
    /// A function or a coroutine, which cannot be copied. The VM that the graph came from keeps it under this number.
    Foreign(u32),
}

impl Value {
    /// A function or a coroutine that the VM had no room to keep, past the limit on those.
    pub const FORGOTTEN: Self = Self::Foreign(0);
}

/// One key of a table, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub key: Value,
    pub value: Value,
}

/// One table of a graph.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// Where its entries are in [`Graph::entries`].
    pub entries: Range<u32>,
    /// Whether `table.freeze` has been called on it. Only undo keeps that, since `init.lua` may expect to write to it.
    pub is_frozen: bool,
    /// Whether some of its entries were left out, because the storage is past its limit.
    pub is_cut: bool,
    /// Its metatable, which the VM that the graph came from keeps under this number.
    pub metatable: Option<u32>,
    /// Where it was in that VM's memory, so that undo can tell whether a table is still the same one.
    pub address: usize,
}

/// One buffer of a graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buffer {
    pub bytes: Box<[u8]>,
    /// See [`Table::address`].
    pub address: usize,
}

/// A copy of a Lua table and of all that can be reached from it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    /// The first is `silt.storage` itself. There is none if that is not a table.
    pub tables: Vec<Table>,
    /// The entries of all the tables, one table after another.
    pub entries: Vec<Entry>,
    /// Each different string, once.
    pub texts: Vec<Box<[u8]>>,
    pub buffers: Vec<Buffer>,
    /// The VM that it was copied from. A graph from a file has none.
    pub vm: Option<VmId>,
}

impl Entry {
    /// Whether it can be kept outside its VM.
    pub fn is_savable(self) -> bool {
        !matches!(self.key, Value::Foreign(_)) && !matches!(self.value, Value::Foreign(_))
    }
}

impl Graph {
    /// Makes the graph of a storage with nothing in it.
    pub fn empty() -> Self {
        Self { tables: vec![Table::default()], ..Self::default() }
    }
    /// The entries of the table with this index.
    pub fn entries_of(&self, table: usize) -> &[Entry] {
        let Range { start, end } = self.tables[table].entries;
        &self.entries[start as usize..end as usize]
    }

    /// Whether `silt.storage` has anything in it that a save can hold.
    pub fn has_savable_entries(&self) -> bool {
        !self.tables.is_empty() && self.entries_of(0).iter().any(|entry| entry.is_savable())
    }

    /// Adds a table with these entries.
    pub(super) fn push_table(&mut self, entries: &[Entry]) {
        let start = self.entries.len() as u32;
        self.entries.extend_from_slice(entries);
        self.tables.push(Table { entries: start..self.entries.len() as u32, ..Table::default() });
    }

    /// The memory that it holds, in bytes.
    pub fn bytes(&self) -> usize {
        /// The pointer to a string, and what the allocator adds to a small block.
        const BLOCK_OVERHEAD: usize = 48;
        let blocks = self.texts.iter().chain(self.buffers.iter().map(|buffer| &buffer.bytes));
        let blocks: usize = blocks.map(|block| block.len() + BLOCK_OVERHEAD).sum();
        size_of::<Self>()
            + self.tables.capacity() * size_of::<Table>()
            + self.entries.capacity() * size_of::<Entry>()
            + blocks
    }
}
