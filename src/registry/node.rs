//! The tree that both RON and Lua definitions are read into. Patches and `extends` merge these
//! trees; the schema gives them types afterwards.

use crate::diagnostic::{Name, Place};

/// A Lua function, as the script module numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub u32);

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// RON's `None`: the same as leaving the field out.
    Nothing,
    Flag(bool),
    Number(f64),
    /// A string, or a bare word such as `Liquid`.
    Text(Name),
    List(Vec<Node>),
    Map(Vec<Entry>),
    Function(FunctionId),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Name,
    pub place: Place,
    pub node: Node,
}

impl Node {
    /// `None` unless this is a map. An empty list counts, as Lua cannot tell the two apart.
    pub fn entries(&self) -> Option<&[Entry]> {
        match &self.value {
            Value::Map(entries) => Some(entries),
            Value::List(items) if items.is_empty() => Some(&[]),
            _ => None,
        }
    }

    /// A list's items, or else this value alone.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn text(&self) -> Option<&Name> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        let entry = self.entries()?.iter().find(|entry| *entry.key == *key)?;
        Some(&entry.node).filter(|node| !matches!(node.value, Value::Nothing))
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Value::Map(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|entry| *entry.key == *key).map(|entry| &mut entry.node)
    }

    pub fn remove(&mut self, key: &str) {
        if let Value::Map(entries) = &mut self.value {
            entries.retain(|entry| *entry.key != *key);
        }
    }

    /// Adds or replaces an entry, making this a map if it was none.
    pub fn insert(&mut self, entry: Entry) {
        self.remove(&entry.key);
        match &mut self.value {
            Value::Map(entries) => entries.push(entry),
            other => *other = Value::Map(vec![entry]),
        }
    }

    pub fn set(&mut self, key: &str, value: Value) {
        let place = self.place.clone();
        self.insert(Entry { key: key.into(), place: place.clone(), node: Node { value, place } });
    }

    /// For "expected …, found …".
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
