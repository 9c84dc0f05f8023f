//! `blows`: a fan carries off what is loose in a line ahead of it, and blows out what burns there.

use crate::{
    registry::{EMPTY, Kind, Material},
    world::{Pos, World, shapes::side_steps},
};

/// How far the wind carries: as far as it would travel in this many ticks, up to `LONGEST` cells.
const REACH_TICKS: f32 = 16.0;
const LONGEST: f32 = 96.0;
/// The share of the gap between a cell's speed and the wind's that closes in a tick.
const GRIP: f32 = 0.5;

fn speed([vx, vy]: [f32; 2]) -> f32 {
    (vx * vx + vy * vy).sqrt()
}

/// The cells ahead of a fan, each with the share of the way that it lies at.
pub fn ahead(fan: Pos, wind: [f32; 2]) -> impl Iterator<Item = (Pos, f32)> {
    let scale = (speed(wind) * REACH_TICKS).clamp(2.0, LONGEST) / speed(wind);
    let end = wind.map(|component| (component * scale).round() as i32);
    let steps = (end[0].abs() + end[1].abs()) as f32;
    side_steps(end, true).enumerate().scan(fan, move |pos, (number, step)| {
        *pos = *pos + step;
        Some((*pos, number as f32 / steps))
    })
}

#[inline]
pub fn has_outlet(world: &World, at: Pos, material: &Material) -> bool {
    let is_open = |(pos, _): (Pos, f32)| world.material(pos).kind != Kind::Solid;
    material.blows.is_some_and(|wind| ahead(at, wind).next().is_some_and(is_open))
}

pub fn blow(world: &mut World, at: Pos, material: &Material) {
    let Some(wind) = material.blows else { return };
    for (pos, along) in ahead(at, wind) {
        if world.id(pos) == EMPTY {
            continue;
        }
        let wind = wind.map(|component| component * (1.0 - along * along));
        let target = world.material(pos);
        let is_solid = target.kind == Kind::Solid;
        if target.burn.as_ref().is_some_and(|burn| speed(wind) >= burn.blown_out_at) {
            world.extinguish(pos);
        }
        if is_solid {
            break;
        }
        // Only ever toward the wind's speed, and never across it.
        let velocity = world.cell(pos).velocity();
        let gap =
            |axis: usize| (wind[axis] - velocity[axis]) * f32::from((wind[axis] - velocity[axis]) * wind[axis] > 0.0);
        world.push(pos, [gap(0) * GRIP, gap(1) * GRIP]);
    }
}
