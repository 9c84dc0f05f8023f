//! The untyped tree that both RON and Lua definitions are read into.
//!
//! A *node* is a value with the place where it was written, and an *entry* is a key of a map with its node. Patches
//! and `extends` merge these trees. The schema gives them types afterwards.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Name, Place};

/// A Lua function, as the script module numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub u32);

/// A value of a definition, and where it was written.
#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub place: Place,
}

/// Everything that RON and Lua can write in a definition.
#[derive(Clone, Debug)]
pub enum Value {
    /// RON's `None` or Lua's `nil`, which is the same as leaving the field out.
    Nothing,
    Flag(bool),
    Number(f64),
    /// A string, or a bare word such as `Liquid`.
    Text(Name),
    List(Vec<Node>),
    /// Named fields.
    Map(Vec<Entry>),
    Function(FunctionId),
}

/// One named field of a map.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Name,
    /// Where the key was written. The value has a place of its own.
    pub place: Place,
    pub node: Node,
}

impl Node {
    /// Makes a map that has no entries yet.
    pub fn empty_map(place: &Place) -> Self {
        Self { value: Value::Map(Vec::new()), place: place.clone() }
    }

    /// The entries of a map, or `None` for any other value. An empty list counts as an empty map, because Lua cannot
    /// tell the two apart.
    pub fn entries(&self) -> Option<&[Entry]> {
        match &self.value {
            Value::Map(entries) => Some(entries),
            Value::List(items) if items.is_empty() => Some(&[]),
            _ => None,
        }
    }

    /// The items of a list. Any other value counts as a list of itself alone.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The text, or `None` for any other value.
    pub fn text(&self) -> Option<&Name> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The value of a map's field. A field that is set to [`Value::Nothing`] counts as left out.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let entry = self.entries()?.iter().find(|entry| *entry.key == *key)?;
        match entry.node.value {
            Value::Nothing => None,
            _ => Some(&entry.node),
        }
    }

    /// The value of a map's field. Unlike [`get`](Self::get), this also finds one that is [`Value::Nothing`].
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Value::Map(entries) = &mut self.value else { return None };
        let entry = entries.iter_mut().find(|entry| *entry.key == *key)?;
        Some(&mut entry.node)
    }

    /// Takes a field out of a map, if it is there.
    pub fn remove(&mut self, key: &str) {
        if let Value::Map(entries) = &mut self.value {
            entries.retain(|entry| *entry.key != *key);
        }
    }

    /// Adds or replaces an entry, which then comes last. A value that is not a map becomes a map of this entry alone.
    pub fn insert(&mut self, entry: Entry) {
        self.remove(&entry.key);
        match &mut self.value {
            Value::Map(entries) => entries.push(entry),
            other => *other = Value::Map(vec![entry]),
        }
    }

    /// Does as [`insert`](Self::insert) would with each of `added`, whose keys all differ, in one pass over the map.
    pub fn insert_all(&mut self, added: Vec<Entry>) {
        match &mut self.value {
            _ if added.is_empty() => {}
            Value::Map(entries) => {
                if !entries.is_empty() {
                    let keys: FxHashSet<&Name> = added.iter().map(|entry| &entry.key).collect();
                    entries.retain(|entry| !keys.contains(&entry.key));
                }
                entries.extend(added);
            }
            other => *other = Value::Map(added),
        }
    }

    /// How many values it is made of, itself included.
    pub fn size(&self) -> usize {
        match &self.value {
            Value::List(items) => 1 + items.iter().map(Self::size).sum::<usize>(),
            Value::Map(entries) => 1 + entries.iter().map(|entry| entry.node.size()).sum::<usize>(),
            _ => 1,
        }
    }

    /// Adds or replaces a field that the engine makes up. It is given the place of the map itself.
    pub fn set(&mut self, key: &str, value: Value) {
        let node = Node { value, place: self.place.clone() };
        self.insert(Entry { key: key.into(), place: self.place.clone(), node });
    }

    /// The value in words, to end a message of the form "expected …, found …".
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Nothing => "nothing".into(),
            Value::Flag(flag) => format!("`{flag}`"),
            Value::Number(number) => format!("the number {number}"),
            Value::Text(text) => format!("the text {text:?}"),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "named fields".into(),
            Value::Function(_) => "a function".into(),
        }
    }
}
