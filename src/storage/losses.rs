//! Tells what a save or a reload cannot keep of a mod's storage, and where it is.

use super::graph::{Entry, Graph, Value};
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
};

/// A path is cut to this many of its last keys, and a string key to this many bytes.
const LONGEST_PATH: usize = 8;
const LONGEST_KEY: usize = 40;

/// The way into a table from `silt.storage`.
#[derive(Clone, Copy)]
struct Link {
    parent: usize,
    key: Value,
}

impl Graph {
    /// Warns of everything in the storage of the mod `owner` that would not come back as it is.
    pub fn warnings(&self, owner: &Name) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        let mut warn = |problem: String, help: &str| {
            let message = format!("some of the storage of `{owner}` {problem}");
            warnings.push(Diagnostic::warning(message).help(help).about(owner));
        };
        if self.tables.is_empty() {
            warn("cannot be kept: `silt.storage` is not a table".into(), "put values in it, and do not replace it");
        }
        if let Some(table) = self.tables.iter().position(|table| table.is_cut) {
            let limit = limits::STORAGE_BYTES >> 20;
            warn(
                format!("cannot be kept: it is past the limit of {limit} MiB, from `{}` on", self.path(table, None)),
                "what is past the limit is not saved, and undo leaves it as it is",
            );
        }
        let foreign_entries: Vec<(usize, Entry)> =
            self.all_entries().filter(|(_, entry)| !entry.is_savable()).collect();
        if let Some(&(table, entry)) = foreign_entries.first() {
            let path = self.path(table, Some(entry.key));
            warn(
                format!("cannot be saved: `{path}` is a function or a coroutine{}", and_more(foreign_entries.len())),
                "undo keeps it, but a save or a reload drops it; keep its name in storage instead",
            );
        }
        let metatables: Vec<usize> =
            (0..self.tables.len()).filter(|&table| self.tables[table].metatable.is_some()).collect();
        if let Some(&table) = metatables.first() {
            warn(
                format!("cannot be saved: `{}` has a metatable{}", self.path(table, None), and_more(metatables.len())),
                "the fields are kept, but a save or a reload drops the metatable; set it again in `init.lua`",
            );
        }
        let keyed_by_table =
            self.all_entries().find(|(_, entry)| matches!(entry.key, Value::Table(_) | Value::Buffer(_)));
        if let Some((table, _)) = keyed_by_table
            && self.canonical().is_ambiguous
        {
            warn(
                format!("has no fixed order: `{}` is keyed by tables", self.path(table, None)),
                "it is all kept, but the hash may differ from run to run; use numbers or strings for keys",
            );
        }
        warnings
    }

    /// Every entry, with the index of its table.
    fn all_entries(&self) -> impl Iterator<Item = (usize, Entry)> {
        (0..self.tables.len()).flat_map(|table| self.entries_of(table).iter().map(move |&entry| (table, entry)))
    }

    /// Writes the way to a table, or to one of its keys, as Lua would: `silt.storage.rooms[3]`.
    fn path(&self, mut table: usize, last_key: Option<Value>) -> String {
        // Tables are listed in the order that they were reached, so the first link to each is from an earlier one.
        let mut links: Vec<Option<Link>> = vec![None; self.tables.len()];
        for (parent, entry) in self.all_entries() {
            for value in [entry.key, entry.value] {
                if let Value::Table(child) = value
                    && child as usize > parent
                {
                    links[child as usize].get_or_insert(Link { parent, key: entry.key });
                }
            }
        }
        let mut keys = Vec::from_iter(last_key);
        while let Some(link) = links[table]
            && keys.len() < LONGEST_PATH
        {
            keys.push(link.key);
            table = link.parent;
        }
        let start = if table == 0 { "silt.storage" } else { "silt.storage…" };
        keys.iter().rev().fold(start.to_owned(), |path, &key| path + &self.key_in_path(key))
    }

    fn key_in_path(&self, key: Value) -> String {
        match key {
            Value::Flag(flag) => format!("[{flag}]"),
            Value::Number(bits) => format!("[{}]", f64::from_bits(bits)),
            Value::Text(index) => {
                let bytes = &self.texts[index as usize];
                let text = String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_KEY)]);
                let is_name = text.starts_with(|first: char| !first.is_ascii_digit())
                    && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
                if is_name { format!(".{text}") } else { format!("[{text:?}]") }
            }
            _ => "[…]".into(),
        }
    }
}

/// The end of a warning that names the first of `count` things.
fn and_more(count: usize) -> String {
    if count > 1 { format!(", and there are {} more like it", count - 1) } else { String::new() }
}
