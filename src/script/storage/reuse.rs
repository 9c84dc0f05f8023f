//! Chooses which live tables and buffers to fill again when a graph is put back, in place of making new ones.
//!
//! A mod often writes `local stats = silt.storage.stats`. If undo put a new table under that key, the local would go
//! on counting in the old one.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    script::vm::{Scan, object_key},
    storage::{Graph, Value},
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

/// A key in a form that means the same in any graph.
#[derive(PartialEq, Eq, Hash)]
enum PortableKey<'a> {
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
    pub fn by_path(graph: &Graph, scan: &'a Scan) -> Self {
        let mut reuse = Self::default();
        if graph.tables.is_empty() || scan.graph.tables.is_empty() {
            return reuse;
        }
        let mut taken = FxHashSet::default();
        let mut pairs = VecDeque::from([(Value::Table(0), Value::Table(0))]);
        while let Some((value, live_value)) = pairs.pop_front() {
            let object = LiveObject { scan, value: live_value };
            if reuse.0.contains_key(&value) || taken.contains(&live_value) || !can_stand_for(object, value, graph) {
                continue;
            }
            reuse.0.insert(value, object);
            taken.insert(live_value);
            if let (Value::Table(table), Value::Table(live_table)) = (value, live_value) {
                let live_children: FxHashMap<PortableKey, Value> = children(&scan.graph, live_table).collect();
                for (key, child) in children(graph, table) {
                    if let Some(&live_child) = live_children.get(&key) {
                        pairs.push_back((child, live_child));
                    }
                }
            }
        }
        reuse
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
fn children(graph: &Graph, table: u32) -> impl Iterator<Item = (PortableKey<'_>, Value)> {
    graph.entries_of(table as usize).iter().filter(|entry| object_key(entry.value).is_some()).filter_map(|entry| {
        let key = match entry.key {
            Value::Text(index) => PortableKey::Text(&graph.texts[index as usize]),
            Value::Flag(_) | Value::Number(_) | Value::Vector(_) => PortableKey::Plain(entry.key),
            Value::Table(_) | Value::Buffer(_) | Value::Foreign(_) => return None,
        };
        Some((key, entry.value))
    })
}
