//! The [`Registry`]: all the compiled definitions of one set of mods, and the ways to look them up.
//!
//! The numbers of materials and state fields mean something in one registry only. To *adopt* a material or a field of
//! another registry is to find its number in this one by its name, adding it if it is not here.

use std::{ops::Index, sync::Arc};

use super::{
    ids::{EDGE, FieldId, MaterialId},
    matcher::{TagIndex, Terms},
    material::Material,
    material_set::MaterialSet,
    names::{Namespace, Scopes, undeclared_mod_warning},
    reaction::Reaction,
    rule::Rule,
    state::StateValue,
    tables::Tables,
    values::StateDef,
};
use crate::diagnostic::{Diagnostic, Name, Place};

/// The compiled definitions of one set of mods. Indexing it by a [`MaterialId`] gives the material.
#[derive(Clone, Debug)]
pub struct Registry {
    /// The materials by their numbers: `empty`, `edge`, those of the mods in load order, and then any stand-ins.
    pub materials: Vec<Material>,
    /// The reactions in load order.
    pub reactions: Vec<Reaction>,
    /// The pattern rules in load order.
    pub rules: Vec<Rule>,
    pub tables: Tables,
    /// Warnings that only `siltworks check` gives, as they are for the author of a mod and would only nag a player.
    pub cautions: Vec<Diagnostic>,
    /// The ids of `materials`, numbered alike.
    pub(super) material_names: Namespace,
    /// The names of all state fields, numbered by their [`FieldId`]s.
    pub(super) fields: Namespace,
    pub(super) tags: TagIndex,
    /// What each mod's bare names may mean. Scripts go on naming materials while the game runs.
    pub(super) scopes: Arc<Scopes>,
}

impl Index<MaterialId> for Registry {
    type Output = Material;
    #[inline]
    fn index(&self, id: MaterialId) -> &Material {
        &self.materials[id.index()]
    }
}

impl Registry {
    /// A rough count of the bytes that it takes. What a definition holds on the heap is taken to be as much again as
    /// the definition itself.
    pub fn bytes(&self) -> usize {
        let definitions =
            size_of_val(&self.materials[..]) + size_of_val(&self.reactions[..]) + size_of_val(&self.rules[..]);
        2 * definitions + Tables::BYTES
    }

    /// The materials that mods define, in load order. That leaves out `empty`, `edge` and the stand-ins.
    pub fn defined(&self) -> impl Iterator<Item = &Material> {
        self.materials[..self.tags.defined_count].iter().skip(EDGE.index() + 1)
    }

    /// Finds a material by its full id, following a rename.
    pub fn find(&self, id: &str) -> Option<MaterialId> {
        self.material_names.find(id).map(MaterialId::from_index)
    }

    /// The material that `name` means to the mod `owner`, or `None` if it is from an absent optional mod.
    pub fn resolve(&self, name: &str, owner: &str) -> Result<Option<MaterialId>, Diagnostic> {
        let lookup = self.material_names.resolve(name, owner, &self.scopes, "material")?;
        Ok(lookup.index().map(MaterialId::from_index))
    }

    /// A warning if the name `written` at `place` is that of a mod which the mod there has not declared.
    pub fn check_declared(&self, written: &str, place: &Place) -> Option<Diagnostic> {
        undeclared_mod_warning(written, place, &self.scopes)
    }

    /// The materials that a match, written in the mod `owner`, holds for. It fails at the first unknown name.
    pub fn matching<'a>(
        &self,
        terms: impl IntoIterator<Item = &'a str>,
        owner: &str,
    ) -> Result<MaterialSet, Diagnostic> {
        let terms = Terms::parse(terms, owner, &self.material_names, &self.scopes)?;
        Ok(self.tags.set_of(&terms))
    }

    /// Finds a state field by its name.
    pub fn field(&self, name: &str) -> Option<FieldId> {
        self.fields.find(name).map(FieldId::from_index)
    }

    /// The name of a state field.
    pub fn field_name(&self, field: FieldId) -> &Name {
        self.fields.id(field.index())
    }

    /// The names of all state fields, in the order of their numbers.
    pub fn field_names(&self) -> impl Iterator<Item = &Name> {
        self.fields.ids()
    }

    /// Compiles the value of a state field. Returns `None` if it names a material by anything but a known full id.
    pub fn state_value(&self, written: &StateDef) -> Option<StateValue> {
        match written {
            StateDef::Number(number) => Some(StateValue::Number(*number)),
            StateDef::Flag(flag) => Some(StateValue::Flag(*flag)),
            StateDef::Material(id) => self.find(id).map(StateValue::Material),
        }
    }

    /// The number here of another registry's state field, which is added if need be.
    pub fn adopt_field(&mut self, name: &Name) -> FieldId {
        let (index, _) = self.fields.insert(name.clone());
        FieldId::from_index(index)
    }

    /// The number here of another registry's material. If the material is missing, an inert stand-in is added.
    /// Returns `None` if there is no number left for one.
    pub fn adopt(&mut self, material: &Material) -> Option<MaterialId> {
        if let Some(id) = self.find(&material.id) {
            return Some(id);
        }
        let id = MaterialId(u16::try_from(self.materials.len()).ok()?);
        let stand_in = material.stand_in(&self[EDGE]);
        self.material_names.insert(stand_in.id.clone());
        self.tables.push(&stand_in);
        self.materials.push(stand_in);
        Some(id)
    }
}
