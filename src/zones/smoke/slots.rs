//! Which material each of a zone's smoke fields holds.

use crate::{registry::MaterialId, world::SmokeZone};

/// Returns the slot of a material. One that has none is given a free slot, if there is one.
pub fn find_or_assign_slot(smoke_zone: &mut SmokeZone, material: MaterialId) -> Option<usize> {
    if let Some(slot) = smoke_zone.smokes.iter().position(|&held| held == Some(material)) {
        return Some(slot);
    }
    let slot = smoke_zone.smokes.iter().position(Option::is_none)?;
    smoke_zone.smokes[slot] = Some(material);
    smoke_zone.air.smokes[slot] = smoke_zone.air.lattice.field();
    Some(slot)
}

/// Frees a slot for another material, and forgets its smoke in the grid and at the exits.
pub fn free_slot(smoke_zone: &mut SmokeZone, slot: usize) {
    smoke_zone.smokes[slot] = None;
    smoke_zone.air.smokes[slot] = Vec::new();
    for exit in &mut smoke_zone.exits {
        exit.remainders[slot] = 0.0;
    }
}
