//! A game's hash is the hash of what a save holds, so the two cannot leave out different things.
//!
//! Materials and fields are first numbered in the order of their names, and unused ones are dropped. The hash
//! then does not depend on which other mods are loaded.

use std::collections::BTreeMap;

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use super::{Extra, File, Loose, PackedState, Value};
use crate::{registry::MaterialId, save::Snapshot, script::storage, world::CellFlags};

/// Gives each material and each field a new number.
pub(super) struct Renumbering<'a> {
    pub material: &'a mut dyn FnMut(MaterialId) -> MaterialId,
    field: &'a mut dyn FnMut(u32) -> u32,
}

impl Renumbering<'_> {
    fn state(&mut self, state: &mut PackedState) {
        for (field, value) in state.iter_mut() {
            *field = (self.field)(*field);
            if let Value::Material(id) = value {
                *id = (self.material)(*id);
            }
        }
        state.sort_by_key(|(field, _)| *field);
    }

    pub fn loose(&mut self, loose: &mut Loose) {
        let id = (self.material)(MaterialId(u16::from_le_bytes([loose.cell[0], loose.cell[1]])));
        [loose.cell[0], loose.cell[1]] = id.0.to_le_bytes();
        loose.cell[7] &= !CellFlags::EXTRA.bits();
        if let Some(Extra { state, .. }) = &mut loose.extra {
            self.state(state);
        }
    }

    fn file(&mut self, file: &mut File) {
        for chunk in &mut file.chunks {
            let count = chunk.cells.len() / 8;
            for index in 0..count {
                let id =
                    (self.material)(MaterialId(u16::from_le_bytes([chunk.cells[index], chunk.cells[count + index]])));
                [chunk.cells[index], chunk.cells[count + index]] = id.0.to_le_bytes();
            }
            for extra in &mut chunk.extras {
                self.state(&mut extra.state);
            }
        }
        for (_, from, state) in &mut file.changes {
            *from = (self.material)(*from);
            self.state(state);
        }
        file.zones.renumber(self);
    }
}

fn feed(hasher: &mut Xxh3Default, tag: &str, value: &impl Serialize) {
    hasher.update(tag.as_bytes());
    hasher.update(&postcard::to_stdvec(value).expect("records always serialise"));
}

pub fn hash(snapshot: &Snapshot) -> u64 {
    let registry = &snapshot.registry;
    let mut file = File::of(snapshot);
    let mut materials = BTreeMap::new();
    let mut fields = BTreeMap::new();
    let mut note_material = |id: MaterialId| {
        if id.0 > 1 {
            materials.insert(&*registry[id].id, id);
        }
        id
    };
    let mut note_field =
        |field: u32| *fields.entry(&**registry.field_name(crate::registry::FieldId(field))).or_insert(field);
    Renumbering { material: &mut note_material, field: &mut note_field }.file(&mut file);
    let mut material =
        |id| materials.values().position(|&used| used == id).map_or(id, |rank| MaterialId::from_index(rank + 2));
    let mut field = |id| fields.values().position(|&used| used == id).unwrap_or(0) as u32;
    Renumbering { material: &mut material, field: &mut field }.file(&mut file);

    let hasher = &mut Xxh3Default::new();
    feed(hasher, "WRLD", &(file.size, file.seed, file.gravity, file.has_open_edges, file.tick, file.rng));
    feed(hasher, "NAME", &(Vec::from_iter(materials.keys()), Vec::from_iter(fields.keys())));
    feed(hasher, "CELL", &file.chunks);
    if !file.charged.is_empty() || !file.sparks.is_empty() {
        feed(hasher, "CHRG", &(&file.charged, &file.sparks));
    }
    if !file.changes.is_empty() {
        feed(hasher, "EVNT", &file.changes);
    }
    if snapshot.zones.made > 0 {
        let readings = snapshot.zones.sph_zones().flat_map(|(_, sph_zone)| &sph_zone.readings);
        feed(hasher, "ZONE", &(&file.zones, Vec::from_iter(readings.map(|reading| reading.force))));
    }
    storage::hash(&snapshot.stored, hasher.digest())
}
