//! Finding and borrowing a zone in the world's list of them.

use crate::{
    diagnostic::Diagnostic,
    world::{World, Zone, ZoneId},
};

/// Returns the place of a zone in the list, or an error for the user if it is no longer there.
pub fn index_of(world: &World, id: ZoneId) -> Result<usize, Diagnostic> {
    let index = world.layers.zones.list.iter().position(|zone| zone.id == id);
    index.ok_or_else(|| Diagnostic::error("the zone has been removed"))
}

/// Takes a zone out of the world while `work` runs, so that it can change both. Meanwhile the world lists only the
/// other zones.
pub fn with_zone(world: &mut World, index: usize, work: impl FnOnce(&mut World, &mut Zone)) {
    let mut zone = world.layers.zones.list.remove(index);
    work(world, &mut zone);
    world.layers.zones.list.insert(index, zone);
}
