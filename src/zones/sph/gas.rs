//! The pressure of gas on the liquid of an SPH zone, in a world with `pressure`.
//!
//! Particles can push but not pull, and know nothing of gas. So in each *pool*, which is the liquid that is joined by its
//! sides, the lowest pressure anywhere is taken for their zero. That may be a gas's, or that of liquid which hangs under
//! a ceiling, as in a siphon. Every surface is then pressed by as much as its gas has above that. The force is spread
//! over a band under the surface, as the slope of a *potential* that falls from that excess to nothing.
//!
//! An ordinary pool has one gas and no ceiling, so nothing is added to it at all.

use std::collections::{BTreeMap, VecDeque};

use crate::{
    fluid::sph::ForceField,
    world::{
        Pos, SIDES, SphZone, World,
        bodies::{Matter, mass_of},
        pressure::{ATMOSPHERE, CavityId},
        shapes::Rect,
    },
};

/// The potential falls to nothing within this many cells of a surface.
const BAND: u16 = 20;
/// A cavity with fewer cells than this is spray or a bubble, and presses on nothing.
const SMALLEST_PRESSING: u64 = 32;
/// A difference of less than this many cells of head is left out.
const LEAST_HEAD: f32 = 4.0;
/// Hanging liquid is pressed by this many cells of head more than it needs, so that it stays against its ceiling.
const SPARE_HEAD: f32 = 6.0;
/// The most force on one particle, in mass × cells/tick².
const GREATEST_FORCE: f32 = 2.0;

/// The liquid that is joined by its sides.
#[derive(Default)]
struct Pool {
    cells: Vec<Pos>,
    /// For each cavity that it meets, unless that is a film, the cells that lie against that.
    surfaces: BTreeMap<CavityId, Vec<Pos>>,
    /// The depth of its highest cell that has a solid over it.
    ceiling: Option<i32>,
}

/// The forces of gas on a zone's particles, or `None` if there are none.
pub fn forces_on(world: &World, sph_zone: &SphZone, area: Rect) -> Option<ForceField> {
    if !world.layers.pressure.is_surveyed() {
        return None;
    }
    let mut is_reached = vec![false; area.area() as usize];
    let mut field = None;
    for start in sph_zone.proxies.places() {
        if is_reached[area.index_of(start)] {
            continue;
        }
        let pool = trace_pool(world, area, start, &mut is_reached);
        let excesses = find_excesses(world, &pool, world.weight_of(start));
        if !excesses.is_empty() {
            let size = [area.width(), area.height()];
            let field = field.get_or_insert_with(|| ForceField::new([area.left, area.top], size));
            press(world, area, &pool, &excesses, field);
        }
    }
    field
}

/// The cavity at `pos`, if it is one that presses.
fn pressing_cavity(world: &World, pos: Pos) -> Option<CavityId> {
    let layer = &world.layers.pressure;
    world.cavity_of_gas(pos).filter(|&id| layer[id].is_open || layer[id].content.volume >= SMALLEST_PRESSING)
}

/// Whether a cell is liquid, or is one of the holes between proxy cells.
fn is_in_pool(world: &World, pos: Pos) -> bool {
    match world.matter_at(pos) {
        Matter::Liquid => true,
        Matter::Gas => world.layers.pressure.was_open(pos) && pressing_cavity(world, pos).is_none(),
        _ => false,
    }
}

fn trace_pool(world: &World, area: Rect, start: Pos, is_reached: &mut [bool]) -> Pool {
    let mut pool = Pool { cells: vec![start], ..Pool::default() };
    is_reached[area.index_of(start)] = true;
    let mut next = 0;
    while let Some(&pos) = pool.cells.get(next) {
        next += 1;
        for side in SIDES {
            let beside = pos + side;
            if area.contains(beside) && is_reached[area.index_of(beside)] {
                continue;
            }
            if area.contains(beside) && is_in_pool(world, beside) {
                is_reached[area.index_of(beside)] = true;
                pool.cells.push(beside);
            } else if let Some(id) = pressing_cavity(world, beside) {
                pool.surfaces.entry(id).or_default().push(pos);
            } else if side == [0, -world.down()] && !world.matter_at(beside).is_loose() {
                let depth = pos.y * world.down();
                pool.ceiling = Some(pool.ceiling.map_or(depth, |highest| highest.min(depth)));
            }
        }
    }
    let layer = &world.layers.pressure;
    pool.surfaces.retain(|&id, cells| !layer[id].is_film_along(cells.len()));
    pool
}

/// How many atmospheres each of a pool's gases has above the pool's lowest pressure. It is empty if none has enough to
/// matter. `weight` is that of one cell of the liquid, in atmospheres.
fn find_excesses(world: &World, pool: &Pool, weight: f32) -> Vec<(CavityId, f32)> {
    let layer = &world.layers.pressure;
    let mut lowest = f32::MAX;
    for (&id, cells) in &pool.surfaces {
        lowest = lowest.min(layer[id].pressure());
        let depths = cells.iter().map(|pos| pos.y * world.down());
        let highest_top = depths.clone().min().unwrap_or(0);
        if let Some(ceiling) = pool.ceiling.filter(|&ceiling| (highest_top - ceiling) as f32 >= LEAST_HEAD) {
            let hanging = (depths.max().unwrap_or(0) - ceiling) as f32 + SPARE_HEAD;
            lowest = lowest.min(layer[id].pressure() - hanging * weight).max(0.0);
        }
    }
    let excesses: Vec<(CavityId, f32)> = pool.surfaces.keys().map(|&id| (id, layer[id].pressure() - lowest)).collect();
    if excesses.iter().any(|&(_, excess)| excess > LEAST_HEAD * weight) { excesses } else { Vec::new() }
}

/// Adds the forces on one pool to a `field`.
fn press(world: &World, area: Rect, pool: &Pool, excesses: &[(CavityId, f32)], field: &mut ForceField) {
    let Some(frame) = Rect::holding(pool.cells.iter().copied()).map(|frame| frame.grown(1)) else { return };
    let mut is_member = vec![false; frame.area() as usize];
    for &pos in &pool.cells {
        is_member[frame.index_of(pos)] = true;
    }
    let distances: Vec<Vec<u16>> =
        excesses.iter().map(|(id, _)| distances_from(&pool.surfaces[id], frame, &is_member)).collect();
    let mut potentials = vec![0.0; is_member.len()];
    for index in pool.cells.iter().map(|&pos| frame.index_of(pos)) {
        for (own, &(_, excess)) in excesses.iter().enumerate().filter(|&(own, _)| distances[own][index] < BAND) {
            // Between two surfaces that are close, the potential falls all the way from one to the other.
            let to_other = (0..excesses.len()).filter(|&other| other != own).map(|other| distances[other][index]).min();
            let band = (distances[own][index] + to_other.unwrap_or(BAND)).min(BAND);
            potentials[index] += excess * (1.0 - f32::from(distances[own][index]) / f32::from(band));
        }
    }

    for &pos in pool.cells.iter().filter(|&&pos| area.contains(pos)) {
        let potential_at = |at: Pos| {
            let of_gas = || excesses.iter().find(|&&(id, _)| Some(id) == pressing_cavity(world, at)).map(|it| it.1);
            if is_member[frame.index_of(at)] { Some(potentials[frame.index_of(at)]) } else { of_gas() }
        };
        let own = potentials[frame.index_of(pos)];
        let force = [[1, 0], [0, 1]].map(|[dx, dy]| match [pos + [-dx, -dy], pos + [dx, dy]].map(potential_at) {
            [Some(before), Some(after)] => (before - after) / 2.0,
            [before, after] => before.unwrap_or(own) - after.unwrap_or(own),
        });
        // A particle's mass is limited, so the force is given as the acceleration that the true mass would have.
        let mass = if world.matter_at(pos) == Matter::Liquid { mass_of(world.material(pos)) } else { 1.0 };
        field.set([pos.x, pos.y], force.map(|it| (it * ATMOSPHERE / mass).clamp(-GREATEST_FORCE, GREATEST_FORCE)));
    }
}

/// For each cell of `frame`, how many steps through a pool it is from the gas on its `surface`, up to [`BAND`].
fn distances_from(surface: &[Pos], frame: Rect, is_member: &[bool]) -> Vec<u16> {
    let mut distances = vec![BAND; is_member.len()];
    let mut queue: VecDeque<Pos> = surface.iter().copied().collect();
    for &pos in surface {
        distances[frame.index_of(pos)] = 1;
    }
    while let Some(pos) = queue.pop_front() {
        let distance = distances[frame.index_of(pos)] + 1;
        for beside in SIDES.map(|side| pos + side) {
            let index = frame.index_of(beside);
            if is_member[index] && distance < distances[index] {
                distances[index] = distance;
                queue.push_back(beside);
            }
        }
    }
    distances
}
