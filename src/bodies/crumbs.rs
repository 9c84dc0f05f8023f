//! Moves crumbs. Each stays a cell of its own material, and flies, heaps, sinks or floats much as a grain does.
//!
//! Its velocity is in the cell, in eighths of a cell a tick.

use std::sync::Arc;

use crate::{
    registry::{AIR_DENSITY, EIGHTHS},
    world::{Mask, Pos, Purpose, Rng, World, bodies::Matter, cells_of, shapes::side_steps},
};

/// The chance in each tick that a crumb sinks or rises by a cell in a liquid.
const DRIFTING_CHANCE: f32 = 0.5;

/// Moves the crumbs among `awake` for one tick.
pub fn step(world: &mut World, awake: &Mask) {
    if world.layers.bodies.crumbs.is_empty() || awake.is_empty() {
        return;
    }
    world.with_gaps_sealed(|world| {
        // They are chosen before any moves, so that it makes no difference which of the resting ones are awake.
        let crumbs = &world.layers.bodies.crumbs;
        let awake_crumbs = awake.words().flat_map(|(start, word)| cells_of(start, word & crumbs.word(start)));
        let mut restless: Vec<Pos> = awake_crumbs.filter(|&pos| is_restless(world, pos)).collect();
        restless.sort_unstable_by_key(|pos| [-pos.y * world.down(), pos.x]);
        let rng = world.rng(Purpose::Bodies);
        for pos in restless {
            move_crumb(world, pos, rng.at(pos));
        }
    });
}

/// The step in y by which the crumb at `pos` falls through air.
fn fall_direction(world: &World, pos: Pos) -> i32 {
    if world.material(pos).numbers.density < AIR_DENSITY { -world.down() } else { world.down() }
}

fn is_restless(world: &World, pos: Pos) -> bool {
    // A sealed gap may have taken its place for now.
    if world.matter_at(pos) != Matter::Grain {
        return false;
    }
    let has_step = [-1, 1].into_iter().any(|side| slow_step(world, pos, side).is_some());
    has_step || world.cell(pos).velocity() != [0.0; 2] || is_over_nothing(world, pos)
}

/// Whether the crumb at `pos` has gas under it, or an open edge.
fn is_over_nothing(world: &World, pos: Pos) -> bool {
    let below = pos + [0, fall_direction(world, pos)];
    world.matter_at(below) == Matter::Gas || (world.settings().has_open_edges && !world.bounds().contains(below))
}

/// Where a crumb that is not in flight would go: up or down through a liquid, or else down a slope toward `side`.
fn slow_step(world: &World, pos: Pos, side: i32) -> Option<Pos> {
    let dy = fall_direction(world, pos);
    if dy == 0 {
        return None;
    }
    let density = world.material(pos).numbers.density;
    let is_liquid = |at: Pos| world.matter_at(at) == Matter::Liquid;
    let sinks_into = |at: Pos| is_liquid(at) && world.material(at).numbers.density < density;
    let [above, below, diagonal] = [[0, -dy], [0, dy], [side, dy]].map(|offset| pos + offset);
    if is_liquid(above) && world.material(above).numbers.density > density {
        return Some(above);
    }
    if sinks_into(below) {
        return Some(below);
    }
    let has_room = world.matter_at(diagonal) == Matter::Gas || sinks_into(diagonal);
    (has_room && world.matter_at(pos + [side, 0]) <= Matter::Liquid).then_some(diagonal)
}

fn move_crumb(world: &mut World, pos: Pos, mut rng: Rng) {
    let cell = world.cell(pos);
    let dy = fall_direction(world, pos);
    let is_thrown_up = i32::from(cell.vy) * dy < 0 || dy == 0;
    if is_over_nothing(world, pos) || is_thrown_up {
        fly(world, pos, dy, &mut rng);
        return;
    }
    world.set_crumb_velocity(pos, [0; 2]);
    let side = if rng.chance(0.5) { -1 } else { 1 };
    if let Some(to) = slow_step(world, pos, side).or_else(|| slow_step(world, pos, -side))
        && (world.matter_at(to) == Matter::Gas || rng.chance(DRIFTING_CHANCE))
    {
        shift(world, pos, to);
    }
}

/// Moves a crumb through gas. It steps along one axis at a time, so that it cannot slip through a slanting wall.
fn fly(world: &mut World, from: Pos, dy: i32, rng: &mut Rng) {
    // Both a gain and a distance are rounded up by chance, so that each is right on average.
    let mut round = |value: f32| (value.abs() + rng.unit()).floor().copysign(value) as i32;
    let cell = world.cell(from);
    let top_speed = i32::from(world.registry().tables.movers[cell.material.index()].top_speed);
    let mut velocity = [i32::from(cell.vx), i32::from(cell.vy)];
    let gain = round(world.settings().gravity.abs() * EIGHTHS as f32).min(top_speed - velocity[1] * dy);
    velocity[1] += gain.max(0) * dy;
    let distance = velocity.map(|eighths| round(eighths as f32 / EIGHTHS as f32));
    let mut at = from;
    for step in side_steps(distance, true) {
        let axis = usize::from(step[0] == 0);
        let next = at + step;
        if world.settings().has_open_edges && !world.bounds().contains(next) {
            Arc::make_mut(&mut world.layers.bodies.crumbs).remove(from);
            world.lift(from);
            return;
        }
        if velocity[axis] != 0 && world.matter_at(next) == Matter::Gas {
            at = next;
        } else {
            velocity[axis] = 0;
        }
    }
    world.set_crumb_velocity(from, velocity.map(|eighths| eighths as i8));
    shift(world, from, at);
}

/// Exchanges a crumb with the gas or the liquid at `to`.
pub fn shift(world: &mut World, from: Pos, to: Pos) {
    world.swap(from, to);
    if world.layers.bodies.crumbs.contains(from) {
        let crumbs = Arc::make_mut(&mut world.layers.bodies.crumbs);
        crumbs.remove(from);
        crumbs.add(to);
    }
}
