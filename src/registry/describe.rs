//! Answers questions about a draft, whether or not it is finished: `silt.materials`, `silt.get` and the inspector's.
//!
//! The answers hold for the definitions and patches that have been made so far. Faults in those are ignored here, and
//! left for compiling to report. To *qualify* a name is to replace it with its full id, which means the same in any
//! mod.

use super::{
    appearance::default_color,
    draft::Draft,
    ids::MaterialId,
    matcher::Terms,
    material::{Label, tags_of},
    merge::leaves,
    names::Lookup,
    node::{Node, Value},
    numbers::{Numbers, sound_of, strength_of},
    read::{Field, Read, Report},
    schema::MaterialDef,
    sound::Sound,
};
use crate::diagnostic::{Diagnostic, Name, Place};

/// The fields, at any depth, that hold names of materials.
const FIELDS_OF_NAMES: [&str; 16] = [
    "extends",
    "into",
    "flame",
    "smoke",
    "material",
    "breaks_into",
    "mirrors_into",
    "turns_into",
    "near",
    "a",
    "b",
    "c",
    "a_into",
    "b_into",
    "c_into",
    "of",
];
/// The fields that have keys of the writer's choosing, and whose values may be names of materials.
const TABLES_OF_NAMES: [&str; 3] = ["state", "when", "key"];

/// A function that is told the size of each piece of work before it is done, in values. It fails to stop the work.
pub type Pay = fn(usize) -> Result<(), Diagnostic>;

/// A field of a material, and where its value was written.
pub struct Origin {
    /// The name of the field, such as `density` or `burn.at`.
    pub field: String,
    /// The value as plain text.
    pub value: String,
    pub place: Place,
}

impl Draft {
    /// The origin of each field that some mod has set in the material `id`, after `extends` and every patch. Records
    /// such as `burn` are given field by field. An unknown material has none.
    pub fn origins(&self, id: &str) -> Vec<Origin> {
        let Some(index) = self.materials.names.find(id) else { return Vec::new() };
        let Some((node, _)) = self.material_so_far(index) else { return Vec::new() };
        let mut origins = Vec::new();
        for leaf in leaves(&node) {
            let value = plain_text(&leaf.entry.node);
            origins.push(Origin { field: leaf.path, value, place: leaf.entry.place.clone() });
        }
        origins
    }

    /// Whether `name` means a material to the mod `owner`.
    pub fn has_material(&self, name: &str, owner: &str) -> bool {
        matches!(self.materials.names.resolve(name, owner, &self.scopes, "material"), Ok(Lookup::Found(_)))
    }

    /// The loaded mods that the mod `owner` has declared.
    pub fn dependencies_of(&self, owner: &str) -> &[Name] {
        self.scopes.get(owner).map_or(&[], |scope| &scope.dependencies)
    }

    /// The sorted ids of the materials that a match, written in the mod `owner`, holds for.
    pub fn materials_matching(&mut self, written: &[&str], owner: &str, pay: Pay) -> Result<Vec<Name>, Diagnostic> {
        self.link_patches_so_far(pay)?;
        let terms = Terms::parse(written.iter().copied(), owner, &self.materials.names, &self.scopes)?;
        let mut ids = Vec::new();
        for (index, id) in self.materials.names.ids().enumerate() {
            pay(self.size_of_material(index))?;
            let material = MaterialId::from_index(index);
            if index == self.tags_so_far.len() {
                let tags = self.material_so_far(index).map(|(_, def)| tags_of(material, &def));
                self.tags_so_far.push(tags);
            }
            if self.tags_so_far[index].as_ref().is_some_and(|tags| terms.hold_for(material, tags)) {
                ids.push(id.clone());
            }
        }
        ids.sort();
        Ok(ids)
    }

    /// Every field of the material, reaction or rule that `name` means to the mod `owner`. A material's defaults are
    /// filled in, and names are written in full, so that any mod can use the result. Returns `None` for a definition
    /// of an absent optional mod.
    pub fn describe(&mut self, name: &str, owner: &str, pay: Pay) -> Result<Option<Node>, Diagnostic> {
        self.link_patches_so_far(pay)?;
        let as_material = self.materials.names.resolve(name, owner, &self.scopes, "material");
        let as_behaviour = self.behaviours.names.resolve(name, owner, &self.scopes, "reaction, rule or hook");
        let mut description = match (as_material, as_behaviour) {
            (Ok(Lookup::Found(index)), _) => {
                pay(self.size_of_material(index))?;
                self.describe_material(index)
            }
            (_, Ok(Lookup::Found(index))) => {
                pay(self.size_of_behaviour(index))?;
                self.flatten_behaviour(index, &mut Report::new())
            }
            (Ok(Lookup::Absent | Lookup::PerhapsAbsent), _) => None,
            (Err(error), _) => return Err(error),
        };
        if let Some(node) = &mut description {
            self.qualify_record(node);
        }
        Ok(description)
    }

    /// Links the patches that are not linked yet. Each counts as one value.
    fn link_patches_so_far(&mut self, pay: Pay) -> Result<(), Diagnostic> {
        pay(self.patches.len() - self.patch_links.linked_count)?;
        self.link_patches(&[], &mut Report::new());
        Ok(())
    }

    /// The flattened tree of a material, and the same read by the schema. Returns `None` if it cannot be flattened.
    fn material_so_far(&self, index: usize) -> Option<(Node, MaterialDef)> {
        let node = self.flatten_material(index, &mut Report::new()).ok()?.node;
        let def = MaterialDef::read(&node, &mut Report::new())?;
        Some((node, def))
    }

    /// The tree of a material, with its kind, label and tags as they are compiled, and its defaults filled in.
    fn describe_material(&self, index: usize) -> Option<Node> {
        let (mut node, def) = self.material_so_far(index)?;
        let id = self.materials.names.id(index);
        let kind = def.kind.value()?.name();
        node.set("kind", Value::Text(kind.into()));

        node.set("sound", Value::Text(Sound::NAMES[sound_of(&def) as usize].into()));

        let label = Label::of(id, &def);
        node.set("name", Value::Text(label.name));
        node.set("description", Value::Text(label.description));
        node.set("category", Value::Text(label.category));
        node.set("hidden", Value::Flag(label.hidden));

        let mut tags = Vec::new();
        for tag in tags_of(MaterialId::from_index(index), &def) {
            if *tag != *kind {
                tags.push(Node { value: Value::Text(tag), place: node.place.clone() });
            }
        }
        node.set("tags", Value::List(tags));

        for (field, number) in Numbers::of(&def).by_name() {
            set_default(&mut node, field, Value::Number(widen_by_digits(number)));
        }
        set_default(&mut node, "color", Value::Text(default_color(id).hex().into()));
        if strength_of(&def).is_finite() {
            set_default(&mut node, "strength", Value::Number(widen_by_digits(strength_of(&def))));
        }
        set_default(&mut node, "glow", Value::Number(0.0));
        set_default(&mut node, "stains", Value::Number(0.0));
        set_default(&mut node, "keeps_tint", Value::Flag(false));
        set_default(&mut node, "conducts", Value::Flag(false));
        set_default(&mut node, "powers", Value::Flag(false));
        set_default(&mut node, "porous", Value::Flag(false));
        set_default(&mut node, "anchored", Value::Flag(false));
        set_default(&mut node, "roams", Value::Flag(false));
        Some(node)
    }

    /// Qualifies the names of materials in all fields of `record`, at any depth.
    fn qualify_record(&self, record: &mut Node) {
        let Value::Map(entries) = &mut record.value else { return };
        for entry in entries {
            let key = &*entry.key;
            if TABLES_OF_NAMES.contains(&key)
                && let Value::Map(rows) = &mut entry.node.value
            {
                for row in rows {
                    self.qualify_value(&mut row.node);
                }
            } else if FIELDS_OF_NAMES.contains(&key) {
                self.qualify_value(&mut entry.node);
            } else {
                self.qualify_record(&mut entry.node);
            }
        }
    }

    /// Qualifies one name, a list of names, or the keys of a map from names to weights.
    fn qualify_value(&self, node: &mut Node) {
        match &mut node.value {
            Value::Text(name) => self.qualify_name(name, node.place.owner()),
            Value::List(items) => {
                for item in items {
                    self.qualify_value(item);
                }
            }
            Value::Map(weights) => {
                for weight in weights {
                    self.qualify_name(&mut weight.key, weight.place.owner());
                }
            }
            _ => {}
        }
    }

    /// Qualifies a name that was written in the mod `owner`, keeping any `!` before it. Whatever is not the name of a
    /// known material, such as a `#tag` or a `$field`, stays as it is.
    fn qualify_name(&self, name: &mut Name, owner: &str) {
        let (negation, word) = match name.strip_prefix('!') {
            Some(word) => ("!", word),
            None => ("", &**name),
        };
        if let Ok(Lookup::Found(index)) = self.materials.names.resolve(word, owner, &self.scopes, "material") {
            *name = format!("{negation}{}", self.materials.names.id(index)).into();
        }
    }
}

/// Sets `field` unless it is given already.
fn set_default(node: &mut Node, field: &str, value: Value) {
    if node.get(field).is_none() {
        node.set(field, value);
    }
}

/// Widens a number by way of its decimal digits, so that the default 0.3 is not read back as 0.30000001.
fn widen_by_digits(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

/// A value on one line, without quotes or brackets.
fn plain_text(node: &Node) -> String {
    match &node.value {
        Value::Nothing => "nothing".into(),
        Value::Flag(flag) => flag.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text.to_string(),
        Value::List(items) => items.iter().map(plain_text).collect::<Vec<_>>().join(", "),
        Value::Map(entries) => {
            let fields = entries.iter().map(|entry| format!("{}: {}", entry.key, plain_text(&entry.node)));
            fields.collect::<Vec<_>>().join(", ")
        }
        Value::Function(_) => "a function".into(),
    }
}
