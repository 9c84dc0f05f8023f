//! The *canonical* form of a graph is the same for all equal storages, whatever order Lua happened to keep their keys
//! in. It is what is saved and hashed.
//!
//! Each table's entries are sorted by key, and everything is numbered in the order that a breadth-first walk meets
//! it. Functions and metatables are left out, as nothing outside their VM can hold them.

use std::cmp::Ordering;

use super::graph::{Entry, Graph, Value};

/// A graph in canonical form.
pub struct Canonical {
    pub graph: Graph,
    /// Whether it depends on Lua's order after all, because a table has several keys that are tables found nowhere else.
    pub is_ambiguous: bool,
}

/// Gives new numbers to old ones, in the order that they are met.
struct Numbering {
    new_of_old: Vec<Option<u32>>,
    old_of_new: Vec<usize>,
}

impl Numbering {
    fn new(count: usize) -> Self {
        Self { new_of_old: vec![None; count], old_of_new: Vec::new() }
    }

    fn number(&mut self, old: u32) -> u32 {
        *self.new_of_old[old as usize].get_or_insert_with(|| {
            self.old_of_new.push(old as usize);
            self.old_of_new.len() as u32 - 1
        })
    }
}

struct Walk<'a> {
    source: &'a Graph,
    tables: Numbering,
    texts: Numbering,
    buffers: Numbering,
    /// The renumbered entries of each table that has been visited, by its new number.
    entries: Vec<Vec<Entry>>,
    is_ambiguous: bool,
}

impl Graph {
    pub fn canonical(&self) -> Canonical {
        let mut walk = Walk {
            source: self,
            tables: Numbering::new(self.tables.len()),
            texts: Numbering::new(self.texts.len()),
            buffers: Numbering::new(self.buffers.len()),
            entries: Vec::new(),
            is_ambiguous: false,
        };
        if !self.tables.is_empty() {
            walk.tables.number(0);
        }
        // A key that is itself a table has no order of its own. Such entries wait until all that can be reached
        // without them has been numbered, and are then sorted by those numbers.
        let mut next = 0;
        walk.visit_new_tables();
        while next < walk.entries.len() {
            walk.add_entries_keyed_by_objects(next);
            walk.visit_new_tables();
            next += 1;
        }
        walk.finish()
    }

    /// Orders two keys that are not tables or buffers: flags, then numbers, then strings, then vectors.
    fn compare_keys(&self, a: Value, b: Value) -> Ordering {
        let rank = |key: Value| match key {
            Value::Flag(_) => 0,
            Value::Number(_) => 1,
            Value::Text(_) => 2,
            _ => 3,
        };
        match (a, b) {
            (Value::Flag(a), Value::Flag(b)) => a.cmp(&b),
            (Value::Number(a), Value::Number(b)) => f64::from_bits(a).total_cmp(&f64::from_bits(b)),
            (Value::Text(a), Value::Text(b)) => self.texts[a as usize].cmp(&self.texts[b as usize]),
            (Value::Vector(a), Value::Vector(b)) => a.cmp(&b),
            _ => rank(a).cmp(&rank(b)),
        }
    }
}

/// Whether a key is compared by identity, and not by what it holds.
fn is_object(key: Value) -> bool {
    matches!(key, Value::Table(_) | Value::Buffer(_))
}

impl Walk<'_> {
    /// The entries of a table, by its new number, that can be saved.
    fn savable_entries(&self, table: usize) -> impl Iterator<Item = Entry> {
        self.source.entries_of(self.tables.old_of_new[table]).iter().copied().filter(|entry| entry.is_savable())
    }

    /// Adds the entries with plain keys of every table that has a number and has not been visited.
    fn visit_new_tables(&mut self) {
        while self.entries.len() < self.tables.old_of_new.len() {
            let table = self.entries.len();
            let mut entries: Vec<Entry> = self.savable_entries(table).filter(|entry| !is_object(entry.key)).collect();
            entries.sort_unstable_by(|a, b| self.source.compare_keys(a.key, b.key));
            self.renumber_all(&mut entries);
            self.entries.push(entries);
        }
    }

    fn add_entries_keyed_by_objects(&mut self, table: usize) {
        let mut entries: Vec<Entry> = self.savable_entries(table).filter(|entry| is_object(entry.key)).collect();
        let number_so_far = |entry: &Entry| match entry.key {
            Value::Table(old) => self.tables.new_of_old[old as usize].map(|new| (0, new)),
            Value::Buffer(old) => self.buffers.new_of_old[old as usize].map(|new| (1, new)),
            _ => None,
        };
        entries.sort_by_key(number_so_far);
        self.is_ambiguous |= entries.iter().filter(|entry| number_so_far(entry).is_none()).count() > 1;
        self.renumber_all(&mut entries);
        self.entries[table].extend(entries);
    }

    fn renumber_all(&mut self, entries: &mut [Entry]) {
        for entry in entries {
            *entry = Entry { key: self.renumbered(entry.key), value: self.renumbered(entry.value) };
        }
    }

    fn renumbered(&mut self, value: Value) -> Value {
        match value {
            Value::Text(old) => Value::Text(self.texts.number(old)),
            Value::Buffer(old) => Value::Buffer(self.buffers.number(old)),
            Value::Table(old) => Value::Table(self.tables.number(old)),
            // Processors differ in the bits of the NaN that they make.
            Value::Number(bits) if f64::from_bits(bits).is_nan() => Value::Number(f64::NAN.to_bits()),
            other => other,
        }
    }

    fn finish(self) -> Canonical {
        let mut graph = Graph {
            texts: self.texts.old_of_new.iter().map(|&old| self.source.texts[old].clone()).collect(),
            buffers: self.buffers.old_of_new.iter().map(|&old| self.source.buffers[old].clone()).collect(),
            ..Graph::default()
        };
        for entries in &self.entries {
            graph.push_table(entries);
        }
        Canonical { graph, is_ambiguous: self.is_ambiguous }
    }
}
