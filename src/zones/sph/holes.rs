//! Closes the holes that placing leaves among the proxy cells of slow liquid.
//!
//! Particles pack as hexagons and pixels as squares, so here and there a pixel in the midst of a pool gets no proxy
//! cell. Such a *hole* is not air that anyone can see, but it would let go of a pressure plate, break a current, or
//! feed a fire. So the proxy cell above it is moved down, and the hole rises like a bubble, until it comes near a group
//! of unplaced particles or reaches the surface. Under a ceiling it goes sideways. No particle is moved.

use super::{materials::mover, placement::Placement};
use crate::{
    fluid::sph::BATCH,
    registry::{EMPTY, Kind},
    workers::Workers,
    world::{Pos, SIDES, World, shapes::Rect},
};

/// A pocket of more pixels of air and gas than this is a real bubble, and is left alone.
const MAX_HOLE_SIZE: usize = 4;
/// Holes are closed beside the proxy cells that are no faster than this along each axis, in cells a tick.
const MAX_SLOW_SPEED: f32 = 0.375;
/// The furthest that a hole is moved, in pixels.
const MAX_STEPS: usize = 128;
/// A hole looks for unplaced particles once in this many steps, which is as far as a search reaches.
const STEPS_BETWEEN_SEARCHES: usize = 3;

/// Closes the holes. `up` is a step against gravity, and `indices` a buffer that is kept between ticks.
pub fn close_holes(placement: &mut Placement, up: [i32; 2], indices: &mut Vec<u32>, workers: Workers) {
    let Placement { world, proxies, area, .. } = &*placement;
    let mut holes = workers.map(proxies.batches(BATCH), |places| find_holes(world, *area, places)).concat();
    if holes.is_empty() {
        return;
    }
    // The highest go first, so that each has proxy cells over it when its turn comes.
    holes.sort_unstable_by_key(|pos| [-(pos.x * up[0] + pos.y * up[1]), pos.x, pos.y]);
    holes.dedup();

    let area = placement.area;
    indices.resize(area.area() as usize, 0);
    for (index, pos) in placement.proxies.places().enumerate() {
        indices[area.index_of(pos)] = index as u32;
    }
    let mut closing = Closing { placement, indices, up };
    for hole in holes {
        closing.close(hole);
    }
}

/// Lists the holes beside those proxy cells at some `places` that are slow. One may be listed several times.
fn find_holes(world: &World, area: Rect, places: impl Iterator<Item = Pos>) -> Vec<Pos> {
    let mut holes = Vec::new();
    for pos in places {
        if world.cell(pos).velocity().iter().any(|component| component.abs() > MAX_SLOW_SPEED) {
            continue;
        }
        for side in SIDES {
            if world.id(pos + side) == EMPTY && is_enclosed(world, area, pos + side) {
                holes.push(pos + side);
            }
        }
    }
    holes
}

/// Returns whether the pocket of air and gas at `start` is small enough to be a hole, and is all in the zone.
fn is_enclosed(world: &World, area: Rect, start: Pos) -> bool {
    let mut pocket = [start; MAX_HOLE_SIZE];
    let mut size = 1;
    let mut visited = 0;
    while visited < size {
        let pos = pocket[visited];
        visited += 1;
        if !area.contains(pos) {
            return false;
        }
        for side in SIDES {
            let near = pos + side;
            if mover(world, world.id(near)).kind != Kind::Gas || pocket[..size].contains(&near) {
                continue;
            }
            if size == MAX_HOLE_SIZE {
                return false;
            }
            pocket[size] = near;
            size += 1;
        }
    }
    true
}

/// The state of the work.
struct Closing<'a, 'b> {
    placement: &'a mut Placement<'b>,
    /// For each pixel that has one of the placement's proxy cells, its index. The rest hold stale numbers.
    indices: &'a mut [u32],
    up: [i32; 2],
}

impl Closing<'_, '_> {
    /// Moves a hole until it is filled or can go no further.
    fn close(&mut self, mut hole: Pos) {
        let mut sideways = [self.up[1], self.up[0]];
        let mut has_turned = false;
        for step in 0..MAX_STEPS {
            if step % STEPS_BETWEEN_SEARCHES == 0 && self.placement.place_from_nearby(hole) {
                self.indices[self.placement.area.index_of(hole)] = self.placement.proxies.len() as u32 - 1;
                return;
            }
            let world = &*self.placement.world;
            let above = hole + self.up;
            if mover(world, world.id(above)).kind == Kind::Gas {
                return;
            }
            if let Some(next) = self.pull_into(hole, above).or_else(|| self.pull_into(hole, hole + sideways)) {
                hole = next;
            } else if has_turned
                || mover(self.placement.world, self.placement.world.id(hole + sideways)).kind == Kind::Gas
            {
                return;
            } else {
                has_turned = true;
                sideways = sideways.map(|component| -component);
            }
        }
    }

    /// Moves the proxy cell at `from` into a hole, if there is one. Returns where the hole is then.
    fn pull_into(&mut self, hole: Pos, from: Pos) -> Option<Pos> {
        let Placement { world, proxies, area, .. } = &mut *self.placement;
        if !area.contains(from) {
            return None;
        }
        let index = self.indices[area.index_of(from)] as usize;
        if index >= proxies.len() || proxies.place_of(index) != from {
            return None;
        }
        proxies.shift(world, index, hole);
        self.indices[area.index_of(hole)] = index as u32;
        Some(from)
    }
}
