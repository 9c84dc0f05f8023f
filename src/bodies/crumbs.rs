//! Moves crumbs. Each stays a cell of its own material, and flies, heaps, sinks or floats much as a grain does.
//!
//! Its velocity is in the cell, in eighths of a cell a tick.

use std::sync::Arc;

use crate::{
    bits,
    registry::{EIGHTHS, Kind, Mover},
    workers::Workers,
    world::{CHUNK, Mask, Pos, Purpose, Rng, Rows, World, bodies::Matter, cells_of, columns, shapes::side_steps},
};

/// The chance in each tick that a crumb sinks or rises by a cell in a liquid.
const DRIFTING_CHANCE: f32 = 0.5;
/// How many crumbs ahead a cell is fetched into the cache.
const LOOKAHEAD: usize = 6;

/// Moves the crumbs among `awake` for one tick.
pub fn step(world: &mut World, awake: &Mask, workers: Workers) {
    if world.layers.bodies.crumbs.is_empty() || awake.is_empty() {
        return;
    }
    world.with_gaps_sealed(|world| {
        // They are chosen before any moves, so that it makes no difference which of the resting ones are awake.
        let restless = list_restless(world, awake, workers);
        let rng = world.rng(Purpose::Bodies);
        let mut arrivals = Vec::with_capacity(restless.len());
        for (index, &pos) in restless.iter().enumerate() {
            if let Some(&later) = restless.get(index + LOOKAHEAD) {
                for dy in [-1, 0, 1] {
                    columns::prefetch_cell(world, later + [0, dy]);
                }
            }
            arrivals.push(move_crumb(world, pos, rng.at(pos)));
        }
        // No move has looked at the marks, so they are brought up to date all together.
        let mut moves = restless.into_iter().zip(arrivals).filter(|&(from, to)| to != Some(from)).peekable();
        if moves.peek().is_none() {
            return;
        }
        let crumbs = Arc::make_mut(&mut world.layers.bodies.crumbs);
        for (from, to) in moves {
            if let Some(to) = to {
                crumbs.add(to);
            }
            crumbs.remove(from);
        }
    });
}

/// Lists the crumbs among `awake` that could move: the lowest row first, and each row from the left.
fn list_restless(world: &World, awake: &Mask, workers: Workers) -> Vec<Pos> {
    let crumbs = &world.layers.bodies.crumbs;
    let mut chunks = workers.map(awake.live_chunks_by_column().into_iter(), |chunk| {
        let mut rows: Rows = [0; CHUNK];
        for (start, word) in crumbs.words_in(chunk) {
            let y = start.y as usize % CHUNK;
            rows[y] = bits::filter(word & awake.rows(chunk)[y], |x| is_restless(world, start + [x as i32, 0]));
        }
        (awake.origin(chunk), rows)
    });
    let down = if world.down() < 0 { -1 } else { 1 };
    chunks.retain(|(_, rows)| *rows != [0; CHUNK]);
    chunks.sort_by_key(|(origin, _)| -origin.y * down);

    let mut restless = Vec::new();
    for band in chunks.chunk_by(|(a, _), (b, _)| a.y == b.y) {
        for altitude in 0..CHUNK {
            let y = if down > 0 { CHUNK - 1 - altitude } else { altitude };
            for (origin, rows) in band {
                restless.extend(cells_of(*origin + [0, y as i32], rows[y]));
            }
        }
    }
    restless
}

#[inline(always)]
fn mover_at(world: &World, pos: Pos) -> &Mover {
    &world.registry().tables.movers[world.id(pos).index()]
}

/// A crumb, and what is known of it before it moves.
#[derive(Clone, Copy)]
struct Crumb<'a> {
    world: &'a World,
    pos: Pos,
    /// In kg/m³.
    density: f32,
    /// The step in y by which it falls through air.
    dy: i32,
}

impl<'a> Crumb<'a> {
    #[inline(always)]
    fn at(world: &'a World, pos: Pos) -> Self {
        let mover = mover_at(world, pos);
        Self {
            world,
            pos,
            density: mover.density(),
            dy: if mover.direction < 0 { -world.down() } else { world.down() },
        }
    }

    /// Whether it has gas under it, or an open edge.
    #[inline(always)]
    fn is_over_nothing(self) -> bool {
        let (world, below) = (self.world, self.pos + [0, self.dy]);
        world.matter_at(below) == Matter::Gas || (world.settings().has_open_edges && !world.bounds().contains(below))
    }

    /// The density of the cell at `at`, if that is a liquid.
    #[inline(always)]
    fn liquid_density(self, at: Pos) -> Option<f32> {
        let mover = mover_at(self.world, at);
        (mover.kind == Kind::Liquid).then(|| mover.density())
    }

    #[inline(always)]
    fn sinks_into(self, at: Pos) -> bool {
        self.liquid_density(at).is_some_and(|density| density < self.density)
    }

    /// Where it would go if it is not in flight: up or down through a liquid, or else down a slope, toward `side` if it can.
    #[inline(always)]
    fn slow_step(self, side: i32) -> Option<Pos> {
        if self.dy == 0 {
            return None;
        }
        let (above, below) = (self.pos + [0, -self.dy], self.pos + [0, self.dy]);
        if self.liquid_density(above).is_some_and(|density| density > self.density) {
            return Some(above);
        }
        if self.sinks_into(below) {
            return Some(below);
        }
        let matter_at = |at: Pos| self.world.registry().tables.matters[self.world.id(at)];
        for dx in [side, -side] {
            let diagonal = below + [dx, 0];
            let has_room = matter_at(diagonal) == Matter::Gas || self.sinks_into(diagonal);
            if has_room && matter_at(self.pos + [dx, 0]) <= Matter::Liquid {
                return Some(diagonal);
            }
        }
        None
    }
}

fn is_restless(world: &World, pos: Pos) -> bool {
    // A sealed gap may have taken its place for now.
    if world.matter_at(pos) != Matter::Grain {
        return false;
    }
    let (cell, crumb) = (world.cell(pos), Crumb::at(world, pos));
    cell.vx | cell.vy != 0 || crumb.is_over_nothing() || crumb.slow_step(1).is_some()
}

/// Returns where the crumb has gone, which is `None` if it has left the world.
fn move_crumb(world: &mut World, pos: Pos, mut rng: Rng) -> Option<Pos> {
    let crumb = Crumb::at(world, pos);
    let is_thrown_up = i32::from(world.cell(pos).vy) * crumb.dy < 0 || crumb.dy == 0;
    if crumb.is_over_nothing() || is_thrown_up {
        return fly(world, pos, crumb.dy, &mut rng);
    }
    let step = crumb.slow_step(if rng.chance(0.5) { -1 } else { 1 });
    world.set_crumb_velocity(pos, [0; 2]);
    if let Some(to) = step
        && (world.matter_at(to) == Matter::Gas || rng.chance(DRIFTING_CHANCE))
    {
        world.swap(pos, to);
        return Some(to);
    }
    Some(pos)
}

/// Moves a crumb through gas. It steps along one axis at a time, so that it cannot slip through a slanting wall.
fn fly(world: &mut World, from: Pos, dy: i32, rng: &mut Rng) -> Option<Pos> {
    // Both a gain and a distance are rounded up by chance, so that each is right on average. The cast rounds toward zero.
    let mut round = |value: f32| (value.abs() + rng.unit()).copysign(value) as i32;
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
            world.lift(from);
            return None;
        }
        if velocity[axis] != 0 && world.matter_at(next) == Matter::Gas {
            at = next;
        } else {
            velocity[axis] = 0;
        }
    }
    world.set_crumb_velocity(from, velocity.map(|eighths| eighths as i8));
    world.swap(from, at);
    Some(at)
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
