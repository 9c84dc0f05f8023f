//! What work on zones costs a script, in the [meter](crate::script::meter)'s steps.
//!
//! One call may touch every particle or every grid cell of a zone. These costs grow with that work, so that a loop of
//! such calls runs out of budget instead of hanging the game.

use crate::{
    script::meter,
    world::{Fluid, World},
    zones::{Stirring, ZoneSpec},
};

/// Refreshing an SPH zone handles masks of the whole world. This many cells of the world cost one step.
const WORLD_CELLS_REFRESHED_PER_STEP: i64 = 16;
/// Erasing a shape from zones costs one step for this many cells of the world.
const WORLD_CELLS_ERASED_PER_STEP: i64 = 64;
/// Counting this many particles costs one step.
const PARTICLES_COUNTED_PER_STEP: usize = 4;
/// Counting the smoke in this many grid cells costs one step.
const GRID_CELLS_COUNTED_PER_STEP: usize = 16;

/// The cost of bringing every SPH zone up to date with what has been drawn since the last tick.
pub fn refreshing(world: &World) -> i64 {
    let zones = &world.layers.zones;
    let mut steps = zones.pending.len() as i64 * meter::NATIVE_CALL;
    for (zone, sph_zone) in zones.sph_zones() {
        steps += zone.area.area() + sph_zone.particles.len() as i64;
        steps += world.bounds().area() / WORLD_CELLS_REFRESHED_PER_STEP;
    }
    steps
}

/// The cost of building a zone, or of turning what it holds back into cells.
pub fn building(spec: &ZoneSpec) -> i64 {
    spec.area.area() * meter::CELL_WRITE + spec.smoke_cells() as i64
}

/// What zones add to the cost of erasing a shape.
pub fn erasing(world: &World) -> i64 {
    if world.layers.zones.list.is_empty() {
        return 0;
    }
    refreshing(world) + world.bounds().area() / WORLD_CELLS_ERASED_PER_STEP
}

/// The cost of counting the matter that zones hold.
pub fn counting(world: &World) -> i64 {
    let steps = world.layers.zones.list.iter().map(|zone| match &zone.fluid {
        Fluid::Sph(sph_zone) => sph_zone.particles.len() / PARTICLES_COUNTED_PER_STEP,
        Fluid::Smoke(smoke_zone) => smoke_zone.air.heat.len() / GRID_CELLS_COUNTED_PER_STEP,
    });
    steps.sum::<usize>() as i64
}

/// The cost of blowing on a smoke zone: a step for each cell of the square around the point, at each depth. It is
/// never more than that of building the zone.
pub fn blowing(spec: &ZoneSpec, stirring: &Stirring) -> i64 {
    let cells_in_square = (stirring.radius * stirring.radius * 4.0) as i64;
    cells_in_square.saturating_mul(spec.depth.into()).min(building(spec))
}
