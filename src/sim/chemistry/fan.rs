//! A *fan* is a cell whose material `blows`. It carries off what is loose in a line ahead of it, and blows out what
//! burns there. Its *wind* is a velocity, in cells a tick, which fades toward the end of the line.
//!
//! Wind cannot get inside a liquid. From the air it pushes only the nearest cells of one, and scatters them as *spray*. A fan
//! whose outlet is in a liquid drives a *current* instead, which throws up spray where it breaks the surface.

use smallvec::SmallVec;

use crate::{
    registry::{EMPTY, Kind, Material},
    world::{Pos, Rng, World, bodies::Matter, shapes::side_steps},
};

/// The wind carries as far as it would travel in this many ticks, within the next two limits.
const REACH_TICKS: f32 = 16.0;
/// The least distance that it carries, in cells.
const SHORTEST_REACH: f32 = 2.0;
/// The greatest distance that it carries, in cells.
const LONGEST_REACH: f32 = 96.0;
/// The share of the gap between a cell's speed and the wind's that closes in a tick.
const DRAG: f32 = 0.5;
/// Spray is thrown across the wind at up to this share of the wind's speed.
const SCATTER: f32 = 0.6;
/// The wind pushes no more cells of liquid than this in one line. They shelter the rest, so it cannot hold up a pool.
const MOST_DROPS: u32 = 2;
/// The chance in each tick that a current throws the cell at which it breaks the surface.
const SPRAY_CHANCE: f32 = 0.25;
/// A current moves this many cells a tick for each cell a tick of wind, and never more than one.
const CURRENT_PER_WIND: f32 = 0.3;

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
pub fn blow(world: &mut World, at: Pos, material: &Material, rng: &mut Rng) {
    let Some(full_wind) = material.blows else { return };
    if ahead_of_fan(at, full_wind).next().is_some_and(|(outlet, _)| is_free_liquid(world, outlet)) {
        drive_current(world, at, full_wind, rng);
    } else {
        blow_through_air(world, at, full_wind, rng);
    }
}

/// Whether the cell at `at` is a liquid, and no proxy. Particles pass a push on by themselves.
fn is_free_liquid(world: &World, at: Pos) -> bool {
    world.material(at).kind == Kind::Liquid && !world.cell(at).is_proxy()
}

/// What is left of the wind at a share of the way along its line.
fn faded(full_wind: [f32; 2], share_of_way: f32) -> [f32; 2] {
    full_wind.map(|component| component * (1.0 - share_of_way * share_of_way))
}

/// A random velocity across `wind`, for spray.
fn scatter(wind: [f32; 2], rng: &mut Rng) -> [f32; 2] {
    let share = (2.0 * rng.unit() - 1.0) * SCATTER;
    [-wind[1] * share, wind[0] * share]
}

/// Moves all that is in the line ahead of the fan at `at` one cell on, as far as the first solid or gas.
///
/// The liquid that this displaces would flow back around the current. All its cells are alike, so instead one from the
/// far half of the line goes straight to the outlet. Whatever else is in the line only ever moves away from the fan.
fn drive_current(world: &mut World, at: Pos, full_wind: [f32; 2], rng: &mut Rng) {
    let mut line = SmallVec::<[Pos; 64]>::new();
    let mut wind_at_surface = None;
    for (pos, share_of_way) in ahead_of_fan(at, full_wind) {
        let kind = world.material(pos).kind;
        if kind == Kind::Gas {
            wind_at_surface = Some(faded(full_wind, share_of_way));
        }
        if matches!(kind, Kind::Gas | Kind::Solid) || world.cell(pos).is_proxy() {
            break;
        }
        blow_out(world, pos, faded(full_wind, share_of_way));
        line.push(pos);
    }
    let (Some(&outlet), Some(&end)) = (line.first(), line.last()) else { return };

    let fluidity = 1.0 - world.material(outlet).numbers.viscosity;
    if rng.chance(speed(full_wind) * CURRENT_PER_WIND * fluidity) {
        let farthest = line.len() - 1 - rng.below(line.len() as u64 / 2) as usize;
        let returning = line[..=farthest].iter().rposition(|&pos| world.id(pos) == world.id(outlet)).unwrap_or(0);
        for index in (0..returning).rev() {
            world.swap(line[index], line[index + 1]);
        }
    }
    if let Some(wind) = wind_at_surface
        && rng.chance(SPRAY_CHANCE * fluidity)
    {
        let across = scatter(wind, rng);
        world.set_velocity(end, [wind[0] + across[0], wind[1] + across[1]]);
    }
}

/// Puts out the cell at `at`, if it burns and `wind` is strong enough.
fn blow_out(world: &mut World, at: Pos, wind: [f32; 2]) {
    if world.material(at).burn.as_ref().is_some_and(|burn| speed(wind) >= burn.blown_out_at) {
        world.extinguish(at);
    }
}

/// Pushes what is loose in the line ahead of the fan at `at`, as far as the first solid. A body is a sail to it.
fn blow_through_air(world: &mut World, at: Pos, full_wind: [f32; 2], rng: &mut Rng) {
    let mut drops = 0;
    for (pos, share_of_way) in ahead_of_fan(at, full_wind) {
        if world.id(pos) == EMPTY {
            continue;
        }
        let wind = faded(full_wind, share_of_way);
        blow_out(world, pos, wind);
        if world.material(pos).kind == Kind::Solid {
            if world.matter_at(pos) == Matter::Body {
                let [vx, vy] = world.velocity(pos);
                world.push(pos, [acceleration(wind[0], vx), acceleration(wind[1], vy)]);
            }
            break;
        }
        if is_free_liquid(world, pos) {
            drops += 1;
            if drops > MOST_DROPS {
                continue;
            }
            world.push(pos, scatter(wind, rng).map(|component| component * DRAG));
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
