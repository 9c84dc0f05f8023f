//! Answers `silt.materials` and `silt.get` from a draft, whether or not it is finished.

use super::{
    MaterialId,
    compile::tags_of,
    draft::Draft,
    flatten::leaves,
    matcher::Terms,
    material::{Label, Numbers},
    names::Lookup,
    node::{Node, Value},
    read::{Field, Read, Report},
    schema::MaterialDef,
};
use crate::diagnostic::{Diagnostic, Name, Place};

/// Fields, at any depth, that hold names of materials.
const NAMING: [&str; 14] = [
    "extends",
    "into",
    "flame",
    "smoke",
    "material",
    "breaks_into",
    "near",
    "a",
    "b",
    "c",
    "a_into",
    "b_into",
    "c_into",
    "of",
];

/// A field of a material, and where its value was written.
pub struct Origin {
    pub field: String,
    pub value: String,
    pub place: Place,
}

fn shown(node: &Node) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match &node.value {
        Value::Nothing => "nothing".into(),
        Value::Flag(flag) => flag.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text.to_string(),
        Value::List(items) => joined(items.iter().map(shown).collect()),
        Value::Map(entries) => {
            joined(entries.iter().map(|entry| format!("{}: {}", entry.key, shown(&entry.node))).collect())
        }
        Value::Function(_) => "a function".into(),
    }
}

impl Draft {
    /// For each field that some mod has set, after `extends` and every patch. Records are given field by field.
    pub fn origins(&self, id: &str) -> Vec<Origin> {
        let Some((node, _)) = self.materials.names.find(id).and_then(|index| self.read_so_far(index)) else {
            return Vec::new();
        };
        let leaves = leaves(&node).into_iter();
        leaves.map(|(field, entry)| Origin { field, value: shown(&entry.node), place: entry.place.clone() }).collect()
    }

    /// Faults are left for the compiler to report.
    fn read_so_far(&self, index: usize) -> Option<(Node, MaterialDef)> {
        let node = self.flatten_material(index, &mut Report::new()).ok()?.node;
        let def = MaterialDef::read(&node, &mut Report::new())?;
        Some((node, def))
    }

    pub fn material_count(&self) -> usize {
        self.materials.list.len()
    }

    /// Sorted ids.
    pub fn materials_matching(&mut self, written: &[&str], owner: &str) -> Result<Vec<Name>, Diagnostic> {
        self.link_patches(&mut Report::new());
        let terms = Terms::parse(written.iter().copied(), owner, &self.materials.names, &self.scopes)?;
        let matching = self.materials.names.ids().enumerate().filter(|&(index, _)| {
            let id = MaterialId::from_index(index);
            self.read_so_far(index).is_some_and(|(_, def)| terms.hold_for(id, &tags_of(id, &def)))
        });
        let mut ids: Vec<Name> = matching.map(|(_, id)| id.clone()).collect();
        ids.sort();
        Ok(ids)
    }

    /// Every field of a material, reaction or rule, with defaults filled in and names written in full,
    /// so that any mod can use it. `None` for one of an absent optional mod.
    pub fn describe(&mut self, name: &str, owner: &str) -> Result<Option<Node>, Diagnostic> {
        self.link_patches(&mut Report::new());
        let found = self.materials.names.resolve(name, owner, &self.scopes, "material");
        let mut node = match (found, self.behaviours.names.resolve(name, owner, &self.scopes, "")) {
            (Ok(Lookup::Found(index)), _) => self.describe_material(index),
            (_, Ok(Lookup::Found(index))) => self.flatten_behaviour(index, &mut Report::new()),
            (found, _) => found.map(|_| None)?,
        };
        node.iter_mut().for_each(|node| self.qualify_fields(node));
        Ok(node)
    }

    fn describe_material(&self, index: usize) -> Option<Node> {
        let (mut node, def) = self.read_so_far(index)?;
        let id = self.materials.names.id(index);
        let label = Label::of(id, &def);
        let kind = def.kind.value()?.name();
        let place = node.place.clone();
        let text = |text: Name| Node { value: Value::Text(text), place: place.clone() };
        let tags =
            tags_of(MaterialId::from_index(index), &def).into_iter().filter(|tag| **tag != *kind).map(text).collect();
        let mut fields = vec![
            ("kind", Value::Text(kind.into())),
            ("name", Value::Text(label.name)),
            ("description", Value::Text(label.description)),
            ("category", Value::Text(label.category)),
            ("hidden", Value::Flag(label.hidden)),
            ("tags", Value::List(tags)),
        ];
        let numbers = Numbers::of(&def);
        // By way of text, so that the default 0.3 is not read back as 0.30000001.
        let exact = |number: f32| Value::Number(number.to_string().parse().unwrap_or(number.into()));
        let defaults = numbers.by_name().map(|(field, number)| (field, exact(number))).chain([
            ("color", Value::Text(super::appearance::color_from(id).hex().into())),
            ("glow", Value::Number(0.0)),
            ("conducts", Value::Flag(false)),
            ("powers", Value::Flag(false)),
        ]);
        fields.extend(defaults.filter(|(field, _)| node.get(field).is_none()));
        fields.into_iter().for_each(|(field, value)| node.set(field, value));
        Some(node)
    }

    fn qualify_fields(&self, record: &mut Node) {
        let Value::Map(entries) = &mut record.value else { return };
        for entry in entries {
            match (&*entry.key, &mut entry.node.value) {
                ("state" | "when" | "key", Value::Map(fields)) => {
                    fields.iter_mut().for_each(|it| self.qualify(&mut it.node))
                }
                (key, _) if NAMING.contains(&key) => self.qualify(&mut entry.node),
                _ => self.qualify_fields(&mut entry.node),
            }
        }
    }

    fn qualify(&self, names: &mut Node) {
        let in_full = |name: &mut Name, owner: &str| {
            let (not, bare) = name.split_at(usize::from(name.starts_with('!')));
            if let Ok(Lookup::Found(index)) = self.materials.names.resolve(bare, owner, &self.scopes, "") {
                *name = format!("{not}{}", self.materials.names.id(index)).into();
            }
        };
        match &mut names.value {
            Value::Text(name) => in_full(name, names.place.owner()),
            Value::List(items) => items.iter_mut().for_each(|item| self.qualify(item)),
            Value::Map(weights) => weights.iter_mut().for_each(|weight| in_full(&mut weight.key, weight.place.owner())),
            _ => {}
        }
    }
}
