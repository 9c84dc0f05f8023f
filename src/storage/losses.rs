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
        // Scripts outside any mod have storage too, under no name.
        let of_owner = if owner.is_empty() { String::new() } else { format!(" of `{owner}`") };
        let mut warn = |path: String, problem: &str, help: &str| {
            warnings.push(Diagnostic::warning(format!("`{path}`{of_owner} {problem}")).help(help).about(owner));
        };
        if self.tables.is_empty() {
            warn(
                "silt.storage".into(),
                "is not a table, and cannot be kept",
                "put values in it, and do not replace it",
            );
        }
        if let Some(table) = self.tables.iter().position(|table| table.is_cut) {
            warn(
                self.path(table, None),
                &format!("is past the limit of {} MiB of storage", limits::STORAGE_BYTES >> 20),
                "what is past the limit is not saved, and undo leaves it as it is",
            );
        }

        let mut unsavable = self.all_entries().filter(|(_, entry)| !entry.is_savable());
        if let Some((table, entry)) = unsavable.next() {
            warn(
                self.path(table, Some(entry.key)),
                &format!("is a function or a coroutine{}", and_others(unsavable.count())),
                "a save or a reload drops it; store a name instead",
            );
        }
        let mut with_metatables = (0..self.tables.len()).filter(|&table| self.tables[table].metatable.is_some());
        if let Some(table) = with_metatables.next() {
            warn(
                self.path(table, None),
                &format!("has a metatable{}", and_others(with_metatables.count())),
                "a save or a reload keeps only the fields; set it again in `init.lua`",
            );
        }

        let is_keyed_by_object = |(_, entry): &(usize, Entry)| matches!(entry.key, Value::Table(_) | Value::Buffer(_));
        if let Some((table, _)) = self.all_entries().find(is_keyed_by_object)
            && self.canonical().is_ambiguous
        {
            warn(
                self.path(table, None),
                "is keyed by tables, which have no fixed order",
                "all is kept, but the hash may vary; use numbers or strings for keys",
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

/// The end of a warning that names one thing, when there are `count` others like it.
fn and_others(count: usize) -> String {
    if count > 0 { format!(" (and {count} more like it)") } else { String::new() }
}
