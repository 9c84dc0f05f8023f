//! A *fan* is a cell whose material `blows`. It carries off what is loose in a line ahead of it, and blows out what
//! burns there. Its *wind* is a velocity, in cells a tick, which fades toward the end of the line.

use crate::{
    registry::{EMPTY, Kind, Material},
    world::{Pos, World, shapes::side_steps},
};

/// The wind carries as far as it would travel in this many ticks, within the next two limits.
const REACH_TICKS: f32 = 16.0;
/// The least distance that it carries, in cells.
const SHORTEST_REACH: f32 = 2.0;
/// The greatest distance that it carries, in cells.
const LONGEST_REACH: f32 = 96.0;
/// The share of the gap between a cell's speed and the wind's that closes in a tick.
const DRAG: f32 = 0.5;

/// The size of a velocity.
fn speed(velocity: [f32; 2]) -> f32 {
    let [vx, vy] = velocity;
    (vx * vx + vy * vy).sqrt()
}

/// The cells in the line ahead of a fan, nearest first, each with the share of the way that it lies at, from 0 up to 1.
pub fn ahead_of_fan(fan: Pos, wind: [f32; 2]) -> impl Iterator<Item = (Pos, f32)> {
    let reach = (speed(wind) * REACH_TICKS).clamp(SHORTEST_REACH, LONGEST_REACH);
    let scale = reach / speed(wind);
    let end = wind.map(|component| (component * scale).round() as i32);
    let step_count = (end[0].abs() + end[1].abs()) as f32;
    side_steps(end, true).enumerate().scan(fan, move |pos, (number, step)| {
        *pos = *pos + step;
        Some((*pos, number as f32 / step_count))
    })
}

/// Whether the cell at `at` is a fan with no solid right in front of it.
#[inline]
pub fn can_blow(world: &World, at: Pos, material: &Material) -> bool {
    let Some(wind) = material.blows else { return false };
    let Some((outlet, _)) = ahead_of_fan(at, wind).next() else { return false };
    world.material(outlet).kind != Kind::Solid
}

/// Lets the fan at `at` blow for one tick, as far as the first solid.
pub fn blow(world: &mut World, at: Pos, material: &Material) {
    let Some(full_wind) = material.blows else { return };
    for (pos, share_of_way) in ahead_of_fan(at, full_wind) {
        if world.id(pos) == EMPTY {
            continue;
        }
        let wind = full_wind.map(|component| component * (1.0 - share_of_way * share_of_way));
        let target = world.material(pos);
        let is_solid = target.kind == Kind::Solid;
        if target.burn.as_ref().is_some_and(|burn| speed(wind) >= burn.blown_out_at) {
            world.extinguish(pos);
        }
        if is_solid {
            break;
        }
        let [vx, vy] = world.cell(pos).velocity();
        world.push(pos, [acceleration(wind[0], vx), acceleration(wind[1], vy)]);
    }
}

/// What the wind adds to a cell's speed along one axis in a tick. It only ever speeds the cell up toward the wind's own
/// speed: it neither slows what outruns it, nor acts across its direction.
fn acceleration(wind: f32, velocity: f32) -> f32 {
    let gap = wind - velocity;
    let is_behind_wind = gap * wind > 0.0;
    gap * f32::from(is_behind_wind) * DRAG
}
