//! Which pixels are walls to the air.

use super::release::add_to_pending;
use crate::{
    fluid::{Inset, OPEN},
    registry::{EDGE, Kind},
    world::{Pos, Region, SIDES, SmokeZone, World},
    zones::depth::inset,
};

/// Brings the air's obstacles up to date at `pixels`, which are in the zone or in the ring around it.
/// Smoke that is walled in with nowhere to go becomes pending matter.
pub fn read_walls(world: &mut World, smoke_zone: &mut SmokeZone, region: Region, pixels: impl Iterator<Item = Pos>) {
    let corner = region.area.corner();
    for pos in pixels {
        smoke_zone.air.obstacles.set(pos - corner, wall_at(world, pos, region.depth));
        // What is outside the world is never awake, and can be opened or shut, so it is read with the cell beside it.
        for beside in SIDES.map(|side| pos + side) {
            if !world.bounds().contains(beside) && region.area.grown(1).contains(beside) {
                smoke_zone.air.obstacles.set(beside - corner, wall_at(world, beside, region.depth));
            }
        }
    }
    for (pixel, densities) in smoke_zone.air.apply_obstacle_changes() {
        for (material, density) in smoke_zone.smokes.into_iter().zip(densities) {
            if let Some(material) = material {
                add_to_pending(world, corner + pixel, material, f64::from(density) * smoke_zone.air.cell_volume());
            }
        }
    }
}

/// Returns how much of the depth a pixel blocks. Solids, powders and liquids block the air, but for fans, what is
/// porous, what the wind is carrying along, and the edge of a world whose edges are open.
#[inline]
fn wall_at(world: &World, pos: Pos, depth: u32) -> Inset {
    let cell = world.cell(pos);
    let material = world.material(pos);
    let is_airborne = material.kind != Kind::Solid && material.numbers.wind > 0.0 && cell.vy != 0;
    let is_open_edge = cell.material == EDGE && !world.bounds().contains(pos) && world.settings().is_open_to_gas(pos);
    let lets_air_through = material.kind == Kind::Gas || material.porous || material.blows.is_some();
    if lets_air_through || is_airborne || is_open_edge { OPEN } else { inset(material, depth) }
}
