//! What cells do to the air: smoke dissolves in it, fires add to that, and hot things, fans and blasts move it.
//! Each of these wakes it.

use super::{
    grid_cells::{Ball, cells_in_ball, column_filled_by, pixels_per_grid_cell},
    heat::heat_air,
    lift::ripple,
    slots::find_or_assign_slot,
};
use crate::{
    fluid::length,
    registry::{EMPTY, Kind, Material, Outcome, ROOM_TEMPERATURE},
    sim::ahead_of_fan,
    world::{AirBlast, CellFlags, Mask, Pos, Purpose, Region, SIDES, SmokeZone, Stage, World, shapes::Rect},
};

/// The smoke that a burning cell gives the air at each open side in a tick, in cells. A plume spreads smoke over
/// many pixels, so the few cells of it that a fire makes anywhere would hardly show.
const FIRE_SMOKE_RATE: f64 = 0.12;
/// The key of the random stream that chooses that smoke, which keeps it apart from the wind's.
const FIRE_SMOKE_STREAM: u64 = 1;
/// The share of the gap between the velocity of one pixel of air and a fan's that closes in a tick.
const FAN_STRENGTH: f32 = 0.25;
/// The heat that a blast gives the air at its centre, in °C above the air outside.
const BLAST_HEAT: f32 = 500.0;
/// The air feels a blast out to this many times its radius, plus [`BLAST_REACH_MARGIN`].
const BLAST_REACH_SCALE: f32 = 1.5;
/// The pixels that are added to the reach of every blast, so that the smallest is felt too.
const BLAST_REACH_MARGIN: f32 = 2.0;
/// A direction is multiplied by this and rounded to name its jet, which gives five values along each of x and y.
const JET_RESOLUTION: f32 = 1.9;

/// Lets the awake cells of the zone, and the blasts of the last tick, act on the air. Returns the cells that the wind
/// can carry or blow out. The cells that must be seen again are kept awake.
pub fn act_on_air(world: &mut World, smoke_zone: &mut SmokeZone, region: Region, awake: &Mask) -> Vec<Pos> {
    let registry = world.registry().clone();
    let mut wind_affected = Vec::new();
    for pos in awake.cells_in(region.area) {
        let cell = world.cell(pos);
        if cell.material == EMPTY {
            continue;
        }
        let material = &registry[cell.material];
        let is_smoke = material.is_smoke();
        if is_smoke {
            let has_dissolved = try_dissolve(world, smoke_zone, region, pos);
            if has_dissolved {
                continue;
            }
        }
        let heats_air = heat_air(world, smoke_zone, region, pos, material);
        let is_smoking = give_off_smoke(world, smoke_zone, region, pos, material);
        let is_fan = run_fan(world, smoke_zone, region, pos, material);

        let can_be_carried = material.kind != Kind::Solid && material.numbers.wind > 0.0 && !cell.is_proxy();
        let feels_wind = can_be_carried || cell.has(CellFlags::BURNING);
        if feels_wind {
            wind_affected.push(pos);
        }
        let is_air_awake = smoke_zone.idle.is_some();
        if heats_air || is_smoking || is_fan || is_smoke || (feels_wind && is_air_awake) {
            world.activity.next(Stage::Zones).add(pos);
        }
    }
    for &blast in &world.layers.zones.blasts {
        apply_blast(world, smoke_zone, region.area, blast);
    }
    wind_affected
}

/// Moves a cell of smoke, and its heat, out of the world and into the grid. Returns `false`, and changes nothing, if
/// the grid has no air at its pixel or no slot for its material.
fn try_dissolve(world: &mut World, smoke_zone: &mut SmokeZone, region: Region, pos: Pos) -> bool {
    let cells = column_filled_by(smoke_zone, region, pos, world.material(pos));
    if cells.is_empty() {
        return false;
    }
    let Some(slot) = find_or_assign_slot(smoke_zone, world.id(pos)) else { return false };
    // Each face is pushed by the pixels of both of its grid cells.
    let push = [0.0, ripple(world, smoke_zone, region.area, pos) / (2.0 * pixels_per_grid_cell(smoke_zone)), 0.0];
    let air = &mut smoke_zone.air;
    let density = (air.cell_volume() * cells.len() as f64).recip() as f32;
    let smoke_heat = world.temperature(pos) - ROOM_TEMPERATURE;
    for cell in cells {
        air.smokes[slot][cell] += density;
        air.push(cell, |axis, speed| speed + push[axis]);
        // The smoke takes the place of air that is not yet as hot as it, so the heat rises to its own and no further.
        let heat = air.heat[cell];
        air.heat[cell] = (heat + smoke_heat * density).clamp(heat.min(smoke_heat), heat.max(smoke_heat));
    }
    smoke_zone.idle = Some(0);
    world.set(pos, EMPTY);
    true
}

/// Lets a burning cell give its `burn.smoke` straight to the air at its sides, if that is a smoke that dissolves.
/// Returns whether it burns with smoke, and touches air or another gas.
fn give_off_smoke(world: &World, smoke_zone: &mut SmokeZone, region: Region, pos: Pos, material: &Material) -> bool {
    if !world.cell(pos).has(CellFlags::BURNING) {
        return false;
    }
    let Some(product) = material.burn.as_ref().and_then(|burn| burn.smoke.as_ref()) else { return false };
    let mut rng = world.rng(Purpose::Zones).fork(FIRE_SMOKE_STREAM).at(pos);
    let mut is_exposed = false;
    for side in SIDES {
        if world.material(pos + side).kind != Kind::Gas {
            continue;
        }
        is_exposed = true;
        let Outcome::Material(smoke) = product.pick(rng.unit()) else { continue };
        let cells = column_filled_by(smoke_zone, region, pos + side, material);
        if cells.is_empty() || !world.registry()[smoke].is_smoke() {
            continue;
        }
        let Some(slot) = find_or_assign_slot(smoke_zone, smoke) else { continue };
        let density = (FIRE_SMOKE_RATE / (smoke_zone.air.cell_volume() * cells.len() as f64)) as f32;
        for cell in cells {
            smoke_zone.air.smokes[slot][cell] += density;
        }
        smoke_zone.idle = Some(0);
    }
    is_exposed
}

/// Lets a fan push the air at its own pixel, and ever less along the line ahead of it, up to the first solid.
/// Returns whether the cell is a fan.
fn run_fan(world: &World, smoke_zone: &mut SmokeZone, region: Region, pos: Pos, material: &Material) -> bool {
    let Some([vx, vy]) = material.blows else { return false };
    let target = [vx, vy, 0.0];
    let strength = FAN_STRENGTH / pixels_per_grid_cell(smoke_zone);
    let ahead = ahead_of_fan(pos, [vx, vy]).take_while(|&(pixel, _)| world.material(pixel).kind != Kind::Solid);
    for (pixel, share_of_reach) in std::iter::once((pos, 0.0)).chain(ahead) {
        for cell in column_filled_by(smoke_zone, region, pixel, material) {
            smoke_zone.air.push(cell, |axis, speed| speed + (target[axis] - speed) * strength * (1.0 - share_of_reach));
            smoke_zone.idle = Some(0);
        }
    }
    true
}

/// Heats the air around a blast, and throws it outward. Air that cannot be squeezed cannot rush outward evenly, so
/// the directions are split into a few *jets*, each of a random strength.
fn apply_blast(world: &World, smoke_zone: &mut SmokeZone, area: Rect, blast: AirBlast) {
    let AirBlast { centre, radius } = blast;
    let reach = radius * BLAST_REACH_SCALE + BLAST_REACH_MARGIN;
    let ball = Ball { centre: [centre.x as f32 + 0.5, centre.y as f32 + 0.5], z: None, radius: reach };
    let rng = world.rng(Purpose::Zones).at(centre);
    for cell in cells_in_ball(smoke_zone, area, &ball) {
        let distance = length(cell.offset).max(1.0);
        let direction = cell.offset.map(|component| component / distance);
        let [jet_x, jet_y, _] = direction.map(|component| (component * JET_RESOLUTION).round() as i32);
        let jet_strength = rng.at(Pos::new(jet_x, jet_y)).unit();
        let nearness = (1.0 - distance / reach).max(0.0);

        let air = &mut smoke_zone.air;
        air.push(cell.index, |axis, speed| speed + direction[axis] * radius.sqrt() * nearness * jet_strength);
        // The mask is 0 in a grid cell that holds no air.
        let heat = BLAST_HEAT * nearness * nearness * air.obstacles.cells[cell.index];
        air.heat[cell.index] = air.heat[cell.index].max(heat);
        smoke_zone.idle = Some(0);
    }
}
