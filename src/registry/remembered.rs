//! The registry of a loaded save.
//!
//! A save holds no definitions. It *remembers* just enough of each material to make a stand-in for it, and a registry
//! of those stand-ins says what the numbers in the save's cells mean.

use super::{
    compiled::Registry,
    ids::EDGE,
    material::{Material, hash_of_id},
    values::Color,
};
use crate::diagnostic::Name;

/// What a save keeps of a material.
pub struct SavedMaterial {
    /// The full name, such as `base:water`.
    pub id: Name,
    /// The name for the player.
    pub name: Name,
    pub colors: Vec<Color>,
    /// The [`Material::clock_shifts`], which say what the clocks of the saved cells mean.
    pub clock_shifts: [Option<u32>; 2],
}

impl Registry {
    /// Makes a registry of the engine's own materials and then stand-ins alone. Those, and the state `fields`, are
    /// numbered in the order given. Returns `None` if a name comes twice, a material has no colour, or there are too
    /// many materials.
    pub fn from_saved(materials: impl Iterator<Item = SavedMaterial>, fields: &[String]) -> Option<Self> {
        let mut registry = Self::default();
        for remembered in materials {
            registry.push_remembered(remembered)?;
        }
        for (index, name) in fields.iter().enumerate() {
            let field = registry.adopt_field(&name.as_str().into());
            if field.index() != index {
                return None;
            }
        }
        Some(registry)
    }

    /// Adds a stand-in for `remembered`. Returns `None` if it has no colour, or cannot have the next number.
    fn push_remembered(&mut self, remembered: SavedMaterial) -> Option<()> {
        if remembered.colors.is_empty() {
            return None;
        }
        let mut material = Material { id_hash: hash_of_id(&remembered.id), id: remembered.id, ..self[EDGE].clone() };
        material.label.name = remembered.name;
        material.appearance.colors = remembered.colors;

        let next_index = self.materials.len();
        if self.adopt(&material)?.index() != next_index {
            return None;
        }
        self.materials[next_index].clock_shifts = remembered.clock_shifts;
        Some(())
    }
}
