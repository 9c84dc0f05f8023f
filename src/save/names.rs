//! The names that give meaning to the numbers in a save.
//!
//! A save lists only the materials and state fields that it uses, in the order of their names. So its bytes, and the
//! hash, do not depend on which other mods are loaded, or in what order.

use serde::{Deserialize, Serialize};

use crate::{
    registry::{Color, EDGE, FieldId, MaterialId, Registry, SavedMaterial},
    world::{Renumbering, UsedIds, codec::Checked},
};

/// The `NAME` section.
#[derive(Serialize, Deserialize)]
pub struct Names {
    /// The ids of the materials, from number 2 on. Number 0 is `empty`, and 1 is `edge`.
    pub materials: Vec<String>,
    pub fields: Vec<String>,
}

/// Enough of a material to stand in for it if its mod is missing. The `LOOK` section has one for each.
#[derive(Serialize, Deserialize)]
pub struct Look {
    name: String,
    colors: Vec<[u8; 4]>,
    clock_shifts: [Option<u32>; 2],
}

/// How a save numbers a registry's materials and fields.
pub struct Catalogue {
    pub names: Names,
    pub looks: Vec<Look>,
    /// From the registry's numbers to the save's.
    pub renumbering: Renumbering,
}

impl Catalogue {
    pub fn new(registry: &Registry, used: &UsedIds) -> Self {
        let first_material = EDGE.index() + 1;
        let mut materials: Vec<usize> =
            (first_material..used.materials.len()).filter(|&old| used.materials[old]).collect();
        materials.sort_by_key(|&old| &registry.materials[old].id);
        let mut fields: Vec<FieldId> =
            (0..used.fields.len()).filter(|&old| used.fields[old]).map(FieldId::from_index).collect();
        fields.sort_by_key(|&old| registry.field_name(old));

        let mut catalogue = Self {
            names: Names { materials: Vec::new(), fields: Vec::new() },
            looks: Vec::new(),
            renumbering: Renumbering {
                materials: (0..used.materials.len()).map(MaterialId::from_index).collect(),
                fields: vec![FieldId(0); used.fields.len()],
            },
        };
        for (new, old) in (first_material..).zip(materials) {
            let material = &registry.materials[old];
            catalogue.renumbering.materials[old] = MaterialId::from_index(new);
            catalogue.names.materials.push(material.id.to_string());
            catalogue.looks.push(Look {
                name: material.label.name.to_string(),
                colors: material.appearance.colors.iter().map(|color| color.0).collect(),
                clock_shifts: material.clock_shifts,
            });
        }
        for (new, old) in fields.into_iter().enumerate() {
            catalogue.renumbering.fields[old.index()] = FieldId::from_index(new);
            catalogue.names.fields.push(registry.field_name(old).to_string());
        }
        catalogue
    }
}

/// Makes a registry of inert stand-ins, numbered as a save numbers them.
pub fn stand_ins(names: Names, looks: Vec<Look>) -> Checked<Registry> {
    const INVALID: &str = "the list of materials is not valid";
    if looks.len() != names.materials.len() {
        return Err(INVALID.into());
    }
    let materials = names.materials.into_iter().zip(looks).map(|(id, look)| SavedMaterial {
        id: id.into(),
        name: look.name.into(),
        colors: look.colors.into_iter().map(Color).collect(),
        clock_shifts: look.clock_shifts,
    });
    Registry::from_saved(materials, &names.fields).ok_or_else(|| INVALID.into())
}
