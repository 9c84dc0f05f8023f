//! `silt.storage`: each mod's table of plain values, carried from one VM to the next.

use std::collections::BTreeMap;

use mlua::{Lua, Table, Value};

use super::internal;
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
};

/// A Lua value that needs no VM. Numbers are kept as their bits, so that values can be ordered.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plain {
    Flag(bool),
    Number(u64),
    Text(Vec<u8>),
    Table(Fields),
}

pub type Fields = BTreeMap<Plain, Plain>;
/// By mod. It keeps the entries of mods that are not loaded, for when they return.
pub type Stored = BTreeMap<Name, Fields>;

pub struct Storage {
    /// What each mod had before it ran in this VM; after loading, what loading left.
    baseline: Stored,
    /// The `silt` table of each mod that has one in this VM.
    live: Vec<(Name, Table)>,
}

impl Storage {
    pub(super) fn new(stored: Stored) -> Self {
        Self { baseline: stored, live: Vec::new() }
    }

    /// Gives a mod's `silt` its `storage`.
    pub(super) fn attach(&mut self, lua: &Lua, owner: &Name, silt: &Table) -> mlua::Result<()> {
        self.live.push((owner.clone(), silt.clone()));
        silt.raw_set("storage", to_table(lua, self.baseline.get(owner).into_iter().flatten())?)
    }

    /// Every loaded mod has an entry. Values that cannot be stored are left out, and reported.
    pub fn snapshot(&self) -> (Stored, Vec<Diagnostic>) {
        let (mut stored, mut faults) = (self.baseline.clone(), Vec::new());
        for (owner, silt) in &self.live {
            let mut reader = Reader { bytes: 0, path: Vec::new(), fault: None };
            let fields = silt.raw_get::<Table>("storage").map(|table| reader.table(&table)).unwrap_or_default();
            let fault = reader
                .fault
                .map(|fault| Diagnostic::warning(format!("some of the storage of `{owner}` was dropped: {fault}")));
            faults.extend(fault.map(|fault| fault.about(owner)));
            stored.insert(owner.clone(), fields);
        }
        (stored, faults)
    }

    pub(super) fn mark_baseline(&mut self) {
        self.baseline = self.snapshot().0;
    }

    /// To what a snapshot holds.
    pub fn restore(&mut self, stored: Stored) -> Result<(), Diagnostic> {
        self.refill(&stored)?;
        let is_live = |owner: &Name| self.live.iter().any(|(live, _)| live == owner);
        self.baseline.retain(|owner, _| is_live(owner));
        self.baseline.extend(stored.into_iter().filter(|(owner, _)| !is_live(owner)));
        Ok(())
    }

    /// Back to the baseline.
    pub(super) fn rewind(&self) -> Result<(), Diagnostic> {
        self.refill(&self.baseline)
    }

    /// In place, as mods may hold on to their tables.
    fn refill(&self, stored: &Stored) -> Result<(), Diagnostic> {
        for (owner, silt) in &self.live {
            let Ok(table) = silt.raw_get::<Table>("storage") else { continue };
            // A mod that was not there when the snapshot was taken starts as loading left it.
            let fields = stored.get(owner).or(self.baseline.get(owner)).into_iter().flatten();
            table.set_readonly(false);
            table.clear().and_then(|()| fill(&silt.weak_lua().upgrade(), &table, fields)).map_err(internal)?;
        }
        Ok(())
    }
}

/// Roughly, of memory.
pub fn bytes(stored: &Stored) -> usize {
    fn of_fields(fields: &Fields) -> usize {
        let of = |plain: &Plain| match plain {
            Plain::Text(text) => text.len(),
            Plain::Table(fields) => of_fields(fields),
            _ => 0,
        };
        fields.iter().map(|(key, value)| 2 * size_of::<Plain>() + of(key) + of(value)).sum()
    }
    stored.values().map(of_fields).sum()
}

/// A fingerprint that is the same on every platform.
pub fn hash(stored: &Stored, seed: u64) -> u64 {
    fn of_fields(fields: &Fields, seed: u64) -> u64 {
        fields.iter().fold(seed ^ fields.len() as u64, |hash, (key, value)| of(value, of(key, hash)))
    }
    fn of(value: &Plain, seed: u64) -> u64 {
        match value {
            Plain::Flag(flag) => xxhash_rust::xxh3::xxh3_64_with_seed(&[u8::from(*flag)], seed),
            Plain::Number(bits) => xxhash_rust::xxh3::xxh3_64_with_seed(&bits.to_le_bytes(), seed),
            Plain::Text(text) => xxhash_rust::xxh3::xxh3_64_with_seed(text, !seed),
            Plain::Table(fields) => of_fields(fields, seed.rotate_left(1)),
        }
    }
    stored
        .iter()
        .filter(|(_, fields)| !fields.is_empty())
        .fold(seed, |hash, (owner, fields)| of_fields(fields, of(&Plain::Text(owner.as_bytes().into()), hash)))
}

struct Reader {
    bytes: usize,
    /// The tables that enclose the one being read.
    path: Vec<*const std::ffi::c_void>,
    fault: Option<String>,
}

impl Reader {
    fn table(&mut self, table: &Table) -> Fields {
        self.path.push(table.to_pointer());
        let mut fields = Fields::new();
        for (key, value) in table.pairs::<Value, Value>().flatten() {
            if self.bytes > limits::STORAGE_BYTES {
                self.fault = Some(format!("it is past the limit of {} MiB", limits::STORAGE_BYTES >> 20));
                break;
            }
            fields.extend(self.value(&key).zip(self.value(&value)));
        }
        self.path.pop();
        fields
    }

    fn value(&mut self, value: &Value) -> Option<Plain> {
        self.bytes += 8;
        let fault = match value {
            Value::Boolean(flag) => return Some(Plain::Flag(*flag)),
            Value::Integer(number) => return Some(Plain::Number((*number as f64).to_bits())),
            Value::Number(number) => return Some(Plain::Number(number.to_bits())),
            Value::String(text) if text.as_bytes().len() > limits::STORAGE_BYTES => {
                "a string is past the limit of its size".into()
            }
            Value::String(text) => {
                self.bytes += text.as_bytes().len();
                return Some(Plain::Text(text.as_bytes().to_vec()));
            }
            Value::Table(table) if self.path.contains(&table.to_pointer()) => "a table contains itself".into(),
            Value::Table(_) if self.path.len() >= limits::NESTING => {
                format!("tables nest deeper than {}", limits::NESTING)
            }
            Value::Table(table) => return Some(Plain::Table(self.table(table))),
            other => format!("a {} is not a plain value", other.type_name()),
        };
        self.fault = Some(fault);
        None
    }
}

fn to_table<'a>(lua: &Lua, fields: impl Iterator<Item = (&'a Plain, &'a Plain)>) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    fill(lua, &table, fields).map(|()| table)
}

fn fill<'a>(lua: &Lua, table: &Table, mut fields: impl Iterator<Item = (&'a Plain, &'a Plain)>) -> mlua::Result<()> {
    fields.try_for_each(|(key, value)| table.raw_set(to_lua(lua, key)?, to_lua(lua, value)?))
}

fn to_lua(lua: &Lua, plain: &Plain) -> mlua::Result<Value> {
    Ok(match plain {
        Plain::Flag(flag) => Value::Boolean(*flag),
        Plain::Number(bits) => Value::Number(f64::from_bits(*bits)),
        Plain::Text(text) => Value::String(lua.create_string(text)?),
        Plain::Table(fields) => Value::Table(to_table(lua, fields.iter())?),
    })
}
