//! Passes on to the particles what the other stages and the scripts have done to their proxy cells.

use super::{materials::is_liquid, outflow::release_carrying_particles};
use crate::{
    registry::Kind,
    world::{ContentsAt, Pos, ProxyFate, SphZone, World},
};

/// Passes pushes on to the particles, and drops those whose proxy cell has been used up, moved, or changed to something
/// that is not a liquid. No matter is lost by that, as the cell was their matter.
pub fn read_back(world: &mut World, sph_zone: &mut SphZone, depth: u32) {
    // A reload of the mods can change the kind of a material that a particle carries.
    if sph_zone.carried.iter().any(|contents| !is_liquid(world, contents.cell.material)) {
        let registry = world.registry().clone();
        release_carrying_particles(world, sph_zone, depth, |material, _| registry[material].kind != Kind::Liquid);
    }
    for pos in follow_proxies(world, sph_zone) {
        world.release_proxy(pos);
    }
}

/// Does the part of [`read_back`] that changes only the zone. Returns the places of the proxy cells that it has lost.
pub fn follow_proxies(world: &World, sph_zone: &mut SphZone) -> Vec<Pos> {
    let Some(fates) = sph_zone.proxies.read_back(world, |cell| is_liquid(world, cell.material)) else {
        return Vec::new();
    };
    // One pass both drops particles and updates the rest, as there may be millions.
    sph_zone.retain(|particle| {
        let ContentsAt::Proxy(old_index) = ContentsAt::of(particle) else { return true };
        let ProxyFate::Kept { index, push } = fates[old_index] else { return false };
        particle.id = ContentsAt::Proxy(index as usize).id();
        particle.velocity[0] += push[0];
        particle.velocity[1] += push[1];
        true
    });
    let mut lost = Vec::new();
    for fate in fates {
        if let ProxyFate::Lost { at } = fate {
            lost.push(at);
        }
    }
    lost
}
