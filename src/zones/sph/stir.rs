//! Pushes particles for the player or a script.

use crate::{
    fluid::length,
    world::{Fluid, SphZone, World, ZoneId},
    zones::stirring::Stirring,
};

/// Stirring has its full strength in the inner half of its radius. See [`Stirring::strength_at`].
const STEEPNESS: f32 = 2.0;

/// Draws particles toward a velocity, in the zone `only` or else in every SPH zone.
pub fn stir(world: &mut World, only: Option<ZoneId>, stirring: Stirring) {
    for zone in &mut world.layers.zones.list {
        if only.is_none_or(|id| id == zone.id)
            && let Fluid::Sph(sph_zone) = &mut zone.fluid
        {
            stir_zone(sph_zone, zone.depth, &stirring);
        }
    }
}

fn stir_zone(sph_zone: &mut SphZone, depth: u32, stirring: &Stirring) {
    *sph_zone.undisturbed = None;
    let axes = if depth > 1 { 3 } else { 2 };
    let top_speed = sph_zone.settings.top_speed();
    let target = stirring.velocity.map(|component| component.clamp(-top_speed, top_speed));
    for particle in &mut sph_zone.particles {
        let [x, y, z] = particle.position;
        let dz = stirring.z.map_or(0.0, |centre_z| z - centre_z);
        let distance = length([x - stirring.centre[0], y - stirring.centre[1], dz]);
        let strength = stirring.strength_at(distance, STEEPNESS);
        for (component, target) in particle.velocity[..axes].iter_mut().zip(target) {
            *component += (target - *component) * strength;
        }
    }
}
