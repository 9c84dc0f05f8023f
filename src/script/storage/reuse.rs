//! Chooses which live tables and buffers to fill again when a graph is put back, in place of making new ones.
//!
//! A mod often writes `local stats = silt.storage.stats`. If undo put a new table under that key, the local would go
//! on counting in the old one.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    script::vm::{Scan, object_key},
    storage::{Entry, Graph, Value},
};

/// For some of a graph's tables and buffers, the live one that is to stand for it.
#[derive(Default)]
pub struct Reuse<'a>(FxHashMap<Value, LiveObject<'a>>);

/// A table or a buffer of a scan.
#[derive(Clone, Copy)]
struct LiveObject<'a> {
    scan: &'a Scan,
    value: Value,
}

impl LiveObject<'_> {
    fn is_frozen(self) -> bool {
        matches!(self.value, Value::Table(index) if self.scan.graph.tables[index as usize].is_frozen)
    }
}

/// A key or a value in a form that means the same in any graph.
#[derive(PartialEq, Eq, Hash)]
enum Portable<'a> {
    Text(&'a [u8]),
    Plain(Value),
}

impl<'a> Reuse<'a> {
    /// For a graph that came from this VM: whatever is still in one of the scans is itself again.
    pub fn by_address(graph: &Graph, scans: &[&'a Scan]) -> Self {
        let mut live = FxHashMap::default();
        for &scan in scans {
            for (value, address) in objects_of(&scan.graph) {
                live.insert(address, LiveObject { scan, value });
            }
        }
        let mut reuse = Self::default();
        for (value, address) in objects_of(graph) {
            if let Some(&object) = live.get(&address)
                && can_stand_for(object, value, graph)
            {
                reuse.0.insert(value, object);
            }
        }
        reuse
    }

    /// For a graph that came from elsewhere: whatever the same keys lead to in `scan` takes its place.
    ///
    /// A frozen table may be one that all mods share, such as `math`, and so must never be written. It is used only if
    /// it already has what the graph wants.
    pub fn by_path(graph: &Graph, scan: &'a Scan) -> Self {
        let mut reuse = Self::default();
        if graph.tables.is_empty() || scan.graph.tables.is_empty() {
            return reuse;
        }
        let mut taken = FxHashSet::default();
        let mut frozen = Vec::new();
        let mut pairs = VecDeque::from([(Value::Table(0), Value::Table(0))]);
        while let Some((value, live_value)) = pairs.pop_front() {
            let object = LiveObject { scan, value: live_value };
            if reuse.0.contains_key(&value) || taken.contains(&live_value) || !can_stand_for(object, value, graph) {
                continue;
            }
            reuse.0.insert(value, object);
            taken.insert(live_value);
            if let (Value::Table(table), Value::Table(live_table)) = (value, live_value) {
                if object.is_frozen() {
                    frozen.push((table, live_table));
                }
                let live_children: FxHashMap<Portable, Value> = children(&scan.graph, live_table).collect();
                for (key, child) in children(graph, table) {
                    if let Some(&live_child) = live_children.get(&key) {
                        pairs.push_back((child, live_child));
                    }
                }
            }
        }
        // The innermost come first, since a table is unchanged only if those in it are used again.
        for (table, live_table) in frozen.into_iter().rev() {
            if !reuse.has_same_entries(graph, table, &scan.graph, live_table) {
                reuse.0.remove(&Value::Table(table));
            }
        }
        reuse
    }

    /// Whether a table of `graph` and one of `live` have the same entries, of those that a save can hold.
    fn has_same_entries(&self, graph: &Graph, table: u32, live: &Graph, live_table: u32) -> bool {
        let live_values: FxHashMap<Portable, Value> =
            savable_entries(live, live_table).filter_map(|it| Some((portable(live, it.key)?, it.value))).collect();
        let is_in_live_table = |entry: Entry| {
            let Some(&live_value) = portable(graph, entry.key).and_then(|key| live_values.get(&key)) else {
                return false;
            };
            match self.0.get(&entry.value) {
                Some(object) => object.value == live_value,
                None => portable(graph, entry.value).is_some_and(|value| portable(live, live_value) == Some(value)),
            }
        };
        savable_entries(graph, table).count() == savable_entries(live, live_table).count()
            && savable_entries(graph, table).all(is_in_live_table)
    }

    /// Whether a table that was frozen when it was scanned is to stand for `value`.
    pub fn is_frozen(&self, value: Value) -> bool {
        self.0.get(&value).is_some_and(|object| object.is_frozen())
    }

    /// The live table or buffer that is to stand for `value`, if there is one.
    pub fn find<T: mlua::FromLua>(&self, value: Value) -> mlua::Result<Option<T>> {
        match self.0.get(&value) {
            Some(object) => object.scan.objects.raw_get(object_key(object.value)),
            None => Ok(None),
        }
    }
}

/// Each table and buffer of a graph, with its address.
fn objects_of(graph: &Graph) -> impl Iterator<Item = (Value, usize)> {
    let tables = (0..).zip(&graph.tables).map(|(index, table)| (Value::Table(index), table.address));
    tables.chain((0..).zip(&graph.buffers).map(|(index, buffer)| (Value::Buffer(index), buffer.address)))
}

/// Whether a live object is of the same kind as a value of `graph`. A buffer cannot change its length.
fn can_stand_for(object: LiveObject, value: Value, graph: &Graph) -> bool {
    match (object.value, value) {
        (Value::Table(_), Value::Table(_)) => true,
        (Value::Buffer(live), Value::Buffer(wanted)) => {
            object.scan.graph.buffers[live as usize].bytes.len() == graph.buffers[wanted as usize].bytes.len()
        }
        _ => false,
    }
}

/// The tables and buffers that one table holds under plain keys.
fn children(graph: &Graph, table: u32) -> impl Iterator<Item = (Portable<'_>, Value)> {
    let objects = savable_entries(graph, table).filter(|entry| object_key(entry.value).is_some());
    objects.filter_map(|entry| Some((portable(graph, entry.key)?, entry.value)))
}

fn savable_entries(graph: &Graph, table: u32) -> impl Iterator<Item = Entry> {
    graph.entries_of(table as usize).iter().copied().filter(|entry| entry.is_savable())
}

/// The portable form of a value of `graph`. A table, a buffer or a function has none.
fn portable(graph: &Graph, value: Value) -> Option<Portable<'_>> {
    match value {
        Value::Text(index) => Some(Portable::Text(&graph.texts[index as usize])),
        // A save gives every NaN the same bits.
        Value::Number(bits) if f64::from_bits(bits).is_nan() => {
            Some(Portable::Plain(Value::Number(f64::NAN.to_bits())))
        }
        Value::Flag(_) | Value::Number(_) | Value::Vector(_) => Some(Portable::Plain(value)),
        Value::Table(_) | Value::Buffer(_) | Value::Foreign(_) => None,
    }
}
