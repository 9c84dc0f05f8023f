//! What cells do to the air: smoke dissolves in it, and hot things, fans and blasts move it.

use super::{Shape, cells_near, matter};
use crate::{
    fluid::{OPEN, length},
    registry::{EMPTY, Kind, Material, ROOM_TEMPERATURE},
    sim::ahead_of_fan,
    world::{CellFlags, Mask, Pos, Purpose, SIDES, SmokeZone, Stage, World, shapes::Rect},
    zones::inset,
};

/// °C of difference below which a cell leaves the air alone.
const LEAST_WARMTH: f32 = 15.0;
/// The share of the difference that one pixel of air takes on in a tick: from a gas in it, and from a surface beside it.
const HEATING: [f32; 2] = [0.5, 0.15];
/// The share of the gap between the air's speed and a fan's that closes in a tick.
const FAN_GRIP: f32 = 0.25;
/// °C that a blast gives the air at its centre.
const BLAST_HEAT: f32 = 500.0;

/// Returns the cells that the wind can carry or blow out. Those that must be seen again are kept awake.
pub fn act_on_air(world: &mut World, smoke_zone: &mut SmokeZone, (area, depth): Shape, awake: &Mask) -> Vec<Pos> {
    let (registry, mut riders) = (world.registry().clone(), Vec::new());
    for pos in awake.cells_in(area) {
        let cell = world.cell(pos);
        if cell.material == EMPTY {
            continue;
        }
        let material = &registry[cell.material];
        let is_smoke = material.is_smoke();
        if is_smoke && matter::dissolve(world, smoke_zone, (area, depth), pos) {
            continue;
        }
        let acts = warm(world, smoke_zone, (area, depth), pos, material)
            | fan(world, smoke_zone, (area, depth), pos, material);
        let rides = material.kind != Kind::Solid && material.numbers.wind > 0.0 && !cell.is_proxy()
            || cell.has(CellFlags::BURNING);
        if rides {
            riders.push(pos);
        }
        if acts || is_smoke || rides && smoke_zone.idle.is_some() {
            world.activity.next(Stage::Zones).add(pos);
        }
    }
    for &crate::world::AirBlast { centre, radius } in &world.layers.zones.blasts {
        blast(world, smoke_zone, area, centre, radius);
    }
    riders
}

/// The grid cells at a pixel, in the part of the depth that `material` fills.
pub fn column(smoke_zone: &SmokeZone, pixel: [i32; 2], material: &Material, depth: u32) -> impl Iterator<Item = usize> {
    let (lattice, obstacles) = (&smoke_zone.air.lattice, &smoke_zone.air.obstacles);
    let thinnest = ((depth - 1) / 2) as u8;
    let inset = Some(inset(material, depth)).filter(|&inset| inset != OPEN).unwrap_or(thinnest);
    obstacles.layers_of(inset).filter_map(move |layer| obstacles.cell_of(lattice, pixel, layer))
}

fn warm(world: &World, smoke_zone: &mut SmokeZone, (area, depth): Shape, pos: Pos, material: &Material) -> bool {
    let warmth = world.temperature(pos) - ROOM_TEMPERATURE;
    if warmth.abs() < LEAST_WARMTH {
        return false;
    }
    let is_gas = material.kind == Kind::Gas;
    let rate = HEATING[usize::from(!is_gas)] / smoke_zone.air.settings.cell_size.pow(2) as f32;
    let sides = if is_gas { &[[0, 0]][..] } else { &SIDES };
    let mut is_exposed = false;
    for air in sides.iter().map(|&side| pos + side).filter(|&air| world.material(air).kind == Kind::Gas) {
        is_exposed = true;
        for cell in column(smoke_zone, air - area.corner(), material, depth).collect::<smallvec::SmallVec<[usize; 4]>>()
        {
            smoke_zone.air.heat[cell] += (warmth - smoke_zone.air.heat[cell]) * rate;
            smoke_zone.idle = Some(0);
        }
    }
    is_exposed
}

fn fan(world: &World, smoke_zone: &mut SmokeZone, (area, depth): Shape, pos: Pos, material: &Material) -> bool {
    let Some([vx, vy]) = material.blows else { return false };
    let grip = FAN_GRIP / smoke_zone.air.settings.cell_size.pow(2) as f32;
    let ahead = ahead_of_fan(pos, [vx, vy]).take_while(|&(air, _)| world.material(air).kind != Kind::Solid);
    for (air, along) in std::iter::once((pos, 0.0)).chain(ahead) {
        for cell in column(smoke_zone, air - area.corner(), material, depth).collect::<smallvec::SmallVec<[usize; 4]>>()
        {
            smoke_zone.air.push(cell, |axis, own| own + ([vx, vy, 0.0][axis] - own) * grip * (1.0 - along));
            smoke_zone.idle = Some(0);
        }
    }
    true
}

/// Air that cannot be squeezed cannot rush outward evenly, so a blast throws it out in a few jets.
fn blast(world: &World, smoke_zone: &mut SmokeZone, area: Rect, centre: Pos, radius: f32) {
    let (reach, rng) = (radius * 1.5 + 2.0, world.rng(Purpose::Zones).at(centre));
    for (cell, offset) in cells_near(smoke_zone, area, ([centre.x as f32 + 0.5, centre.y as f32 + 0.5], None), reach) {
        let distance = length(offset).max(1.0);
        let direction = offset.map(|component| component / distance);
        let jet = rng.at(Pos::new((direction[0] * 1.9).round() as i32, (direction[1] * 1.9).round() as i32)).unit();
        let nearness = (1.0 - distance / reach).max(0.0);
        smoke_zone.air.push(cell, |axis, own| own + direction[axis] * radius.sqrt() * nearness * jet);
        smoke_zone.air.heat[cell] =
            smoke_zone.air.heat[cell].max(BLAST_HEAT * nearness * nearness * smoke_zone.air.obstacles.cells[cell]);
        smoke_zone.idle = Some(0);
    }
}
