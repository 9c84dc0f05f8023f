//! Pushes the air for the player or a script.

use super::grid_cells::{Ball, cells_in_ball};
use crate::{
    fluid::length,
    world::{Fluid, SmokeZone, World, ZoneId, shapes::Rect},
    zones::stirring::Stirring,
};

/// Blowing has its full strength in the inner two thirds of its radius. See [`Stirring::strength_at`].
const STEEPNESS: f32 = 3.0;

/// Draws the air toward a velocity, in the zone `only` or else in every smoke zone.
pub fn blow(world: &mut World, only: Option<ZoneId>, stirring: Stirring) {
    for zone in &mut world.layers.zones.list {
        if only.is_none_or(|id| id == zone.id)
            && let Fluid::Smoke(smoke_zone) = &mut zone.fluid
        {
            blow_in_zone(smoke_zone, zone.area, &stirring);
        }
    }
}

fn blow_in_zone(smoke_zone: &mut SmokeZone, area: Rect, stirring: &Stirring) {
    let ball = Ball { centre: stirring.centre, z: stirring.z, radius: stirring.radius };
    for cell in cells_in_ball(smoke_zone, area, &ball) {
        let strength = stirring.strength_at(length(cell.offset), STEEPNESS);
        smoke_zone.air.push(cell.index, |axis, speed| speed + (stirring.velocity[axis] - speed) * strength);
        smoke_zone.idle = Some(0);
    }
}
