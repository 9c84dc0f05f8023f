//! The definition schema, and the immutable tables compiled from it.
//!
//! Definitions arrive as [`Node`] trees, are collected in a [`Draft`], and are compiled into a
//! [`Registry`]. This module reads no files and runs no Lua.

mod appearance;
mod compile;
mod describe;
mod draft;
mod flatten;
mod hooks;
mod ids;
mod lint;
mod matcher;
mod material;
pub mod names;
mod node;
mod product;
mod reaction;
pub mod read;
mod recipes;
mod resolver;
mod rule;
pub mod schema;
mod state;
mod tables;
mod values;

use std::sync::Arc;

pub use self::{
    draft::{DefinitionKind, Draft},
    ids::{EDGE, EMPTY, FieldId, MaterialId},
    matcher::MaterialSet,
    material::{AIR_DENSITY, Burn, Material, ROOM_TEMPERATURE, Threshold, default_of},
    node::{Entry, FunctionId, Node, Value},
    product::{Outcome, Product},
    reaction::{Conditions, Reaction},
    read::{At, Field, Read, Report},
    recipes::Recipe,
    rule::{Rule, Turn, Write},
    schema::{Direction, Kind},
    state::{State, StateValue},
    tables::{AirFlags, EIGHTHS, Mover, Table, Tables, Traits},
    values::{Color, StateDef, Vector},
};
use self::{
    matcher::{TagIndex, Terms},
    names::{Lookup, Namespace, Scopes},
};
use crate::diagnostic::{Diagnostic, Name};

#[derive(Clone, Debug)]
pub struct Registry {
    pub materials: Vec<Material>,
    pub reactions: Vec<Reaction>,
    pub rules: Vec<Rule>,
    pub tables: Tables,
    names: Namespace,
    fields: Namespace,
    tags: TagIndex,
    scopes: Arc<Scopes>,
}

/// What a save keeps of a material.
pub struct Remembered {
    pub id: Name,
    pub name: Name,
    pub colors: Vec<Color>,
    pub clock_shifts: [Option<u32>; 2],
}

impl Default for Registry {
    /// Only the engine's own materials.
    fn default() -> Self {
        Draft::default().compile(&mut |_, _| unreachable!("the engine's materials have no images")).0
    }
}

impl std::ops::Index<MaterialId> for Registry {
    type Output = Material;
    #[inline]
    fn index(&self, id: MaterialId) -> &Material {
        &self.materials[id.index()]
    }
}

impl Registry {
    /// Roughly: what a definition holds on the heap is taken to be as much again as itself.
    pub fn bytes(&self) -> usize {
        let definitions =
            size_of_val(&self.materials[..]) + size_of_val(&self.reactions[..]) + size_of_val(&self.rules[..]);
        2 * definitions + Tables::BYTES
    }

    /// One of stand-ins alone, numbered in the order given. `None` if a name comes twice, or there are too many.
    pub fn remembering(materials: impl Iterator<Item = Remembered>, fields: &[String]) -> Option<Self> {
        let mut registry = Self::default();
        for Remembered { id, name, colors, clock_shifts } in materials {
            let mut material =
                Material { id_hash: xxhash_rust::xxh3::xxh3_64(id.as_bytes()), id, ..registry[EDGE].clone() };
            (material.label.name, material.appearance.colors) =
                (name, Some(colors).filter(|colors| !colors.is_empty())?);
            let next = registry.materials.len();
            registry.adopt(&material).filter(|&number| number.index() == next)?;
            registry.materials[next].clock_shifts = clock_shifts;
        }
        fields
            .iter()
            .zip(0..)
            .all(|(name, number)| registry.adopt_field(&name.as_str().into()) == FieldId(number))
            .then_some(registry)
    }

    /// In the order of their numbers.
    pub fn field_names(&self) -> impl Iterator<Item = &Name> {
        self.fields.ids()
    }

    /// The materials that mods define, in load order.
    pub fn defined(&self) -> impl Iterator<Item = &Material> {
        self.materials[..self.tags.defined].iter().skip(EDGE.index() + 1)
    }

    /// By full id, following a rename.
    pub fn find(&self, id: &str) -> Option<MaterialId> {
        self.names.find(id).map(|index| MaterialId::from_index(index))
    }

    /// What `name` means to the mod `owner`. `None` if it is from an absent optional mod.
    pub fn resolve(&self, name: &str, owner: &str) -> Result<Option<MaterialId>, Diagnostic> {
        let found = self.names.resolve(name, owner, &self.scopes, "material")?;
        Ok(if let Lookup::Found(index) = found { Some(MaterialId::from_index(index)) } else { None })
    }

    pub fn matching<'a>(
        &self,
        terms: impl IntoIterator<Item = &'a str>,
        owner: &str,
    ) -> Result<MaterialSet, Diagnostic> {
        Ok(self.tags.set_of(&Terms::parse(terms, owner, &self.names, &self.scopes)?))
    }

    pub fn field(&self, name: &str) -> Option<FieldId> {
        self.fields.find(name).map(|index| FieldId::from_index(index))
    }

    /// `None` if it names a material by anything but a known full id.
    pub fn state_value(&self, written: &StateDef) -> Option<StateValue> {
        Some(match written {
            StateDef::Number(number) => StateValue::Number(*number),
            StateDef::Flag(flag) => StateValue::Flag(*flag),
            StateDef::Material(id) => StateValue::Material(self.find(id)?),
        })
    }

    pub fn field_name(&self, field: FieldId) -> &Name {
        self.fields.id(field.index())
    }

    /// The number here of another registry's field, which is added if need be.
    pub fn adopt_field(&mut self, name: &Name) -> FieldId {
        FieldId::from_index(self.fields.insert(name.clone()).0)
    }

    /// The number here of another registry's material. If it is missing, an inert stand-in is added.
    /// `None` if there is no number left for one.
    pub fn adopt(&mut self, material: &Material) -> Option<MaterialId> {
        if let Some(id) = self.find(&material.id) {
            return Some(id);
        }
        let id = MaterialId(u16::try_from(self.materials.len()).ok()?);
        let stand_in = material.stand_in(&self[EDGE]);
        self.names.insert(stand_in.id.clone());
        self.tables.push(&stand_in);
        self.materials.push(stand_in);
        Some(id)
    }
}
