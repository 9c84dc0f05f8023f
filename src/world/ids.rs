//! Finding and changing the numbers of materials and state fields, wherever they are held.
//!
//! A number means something in one registry only. A reload renumbers a world for its new registry, and a save
//! renumbers it by name, so that it does not depend on which other mods are loaded.

use super::contents::Contents;
use crate::registry::{EDGE, EMPTY, FieldId, MaterialId, Registry, State, StateValue};

/// Something that holds the numbers of materials or of state fields.
pub enum IdHolder<'a> {
    Material(&'a mut MaterialId),
    State(&'a mut State),
    /// A cell that is outside the grid.
    Contents(&'a mut Contents),
}

/// Which of a registry's materials and state fields are in use.
pub struct UsedIds {
    /// A flag for each material, by its number.
    pub materials: Vec<bool>,
    /// A flag for each state field, by its number.
    pub fields: Vec<bool>,
}

impl UsedIds {
    /// Starts with only the engine's own two materials in use.
    pub fn new(registry: &Registry) -> Self {
        let mut materials = vec![false; registry.materials.len()];
        materials[EMPTY.index()] = true;
        materials[EDGE.index()] = true;
        Self { materials, fields: vec![false; registry.field_names().count()] }
    }

    pub fn note(&mut self, holder: IdHolder) {
        match holder {
            IdHolder::Material(material) => self.materials[material.index()] = true,
            IdHolder::State(state) => self.note_state(state),
            IdHolder::Contents(contents) => {
                self.materials[contents.cell.material.index()] = true;
                if let Some(extra) = &contents.extra {
                    self.note_state(&extra.state);
                }
            }
        }
    }

    pub fn note_state(&mut self, state: &State) {
        for (field, value) in &state.0 {
            self.fields[field.index()] = true;
            if let StateValue::Material(material) = value {
                self.materials[material.index()] = true;
            }
        }
    }
}

/// The new number of each material and each state field, by its old one.
pub struct Renumbering {
    pub materials: Vec<MaterialId>,
    pub fields: Vec<FieldId>,
}

impl Renumbering {
    #[inline]
    pub fn material(&self, old: MaterialId) -> MaterialId {
        self.materials[old.index()]
    }

    pub fn apply(&self, holder: IdHolder) {
        match holder {
            IdHolder::Material(material) => *material = self.material(*material),
            IdHolder::State(state) => self.apply_to_state(state),
            IdHolder::Contents(contents) => {
                contents.cell.material = self.material(contents.cell.material);
                if let Some(extra) = &mut contents.extra {
                    self.apply_to_state(&mut extra.state);
                }
            }
        }
    }

    /// Also sorts the fields by their new numbers, so that equal states are saved as equal bytes.
    pub fn apply_to_state(&self, state: &mut State) {
        for (field, value) in &mut state.0 {
            *field = self.fields[field.index()];
            if let StateValue::Material(material) = value {
                *material = self.material(*material);
            }
        }
        state.0.sort_unstable_by_key(|(field, _)| *field);
    }
}
