//! The first pass of a substep: each particle's neighbours, density and pressure.
//!
//! Eight particles from one row of the grid make a block. They share one list of neighbours, and each
//! neighbour is tried against all eight at once.

use std::ops::Range;

use super::{Particle, Scene};
use crate::fluid::{
    Vector,
    lanes::{LANES, Lanes, fast_max, fast_min},
};

/// Pressure stops growing at this density, which only a crush reaches.
const DENSEST: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub density: f32,
    /// p/ρ².
    pub pressure_term: f32,
    /// The walls' share of the density, and their push for each unit of pressure.
    pub wall_density: f32,
    pub wall_push: Vector,
    pub is_near_wall: bool,
}

/// Of one batch.
#[derive(Default)]
pub struct Neighbours {
    /// How many particles and neighbours each block has.
    blocks: Vec<(u8, u32)>,
    indices: Vec<u32>,
}

impl Neighbours {
    /// Each block's place in the batch, and every particle that is within reach of any in it.
    #[inline(always)]
    pub fn blocks(&self) -> impl Iterator<Item = (Range<usize>, &[u32])> {
        self.blocks.iter().scan((0, &self.indices[..]), |(first, indices), &(members, neighbours)| {
            let start = std::mem::replace(first, *first + usize::from(members));
            Some((start..*first, indices.split_off(..neighbours as usize)?))
        })
    }
}

/// One number from each of a block's members. A short block repeats its last.
#[inline(always)]
pub fn across<T>(members: &[T], number: impl Fn(&T) -> f32) -> Lanes {
    match members.first_chunk::<LANES>() {
        Some(full) => Lanes::from_fn(
            #[inline(always)]
            |lane| number(&full[lane]),
        ),
        None => Lanes::from_fn(
            #[inline(always)]
            |lane| number(&members[lane.min(members.len() - 1)]),
        ),
    }
}

#[inline(always)]
pub fn vectors_across<const D: usize>(members: &[Particle], vector: impl Fn(&Particle) -> &Vector) -> [Lanes; D] {
    let mut vectors = [Lanes::default(); D];
    for (axis, lanes) in vectors.iter_mut().enumerate() {
        *lanes = across(members, |member| vector(member)[axis]);
    }
    vectors
}

/// From `other` to each of a block's probes, and the squares of those distances.
#[inline(always)]
pub fn offsets<const D: usize>(probes: &[Lanes; D], other: &Particle) -> ([Lanes; D], Lanes) {
    let mut offsets = *probes;
    for (offset, coordinate) in offsets.iter_mut().zip(other.probe) {
        *offset = *offset - coordinate;
    }
    let planar = offsets[0] * offsets[0] + offsets[1] * offsets[1];
    (offsets, if D == 2 { planar } else { planar + offsets[D - 1] * offsets[D - 1] })
}

/// For the batch of particles that starts at `first`.
#[inline(always)]
pub fn measure<const D: usize>(scene: &Scene, first: usize, loads: &mut [Load], neighbours: &mut Neighbours) {
    let (Scene { particles, grid, walls, step }, reach) = (scene, scene.step.kernels.reach);
    let reach_squared = Lanes::splat(reach * reach);
    neighbours.blocks.clear();
    let (mut start, end, mut listed) = (first, first + loads.len(), 0);
    while start < end {
        let (row, row_end) = grid.row_of::<D>(particles[start].probe);
        let members = &particles[start..end.min(row_end).min(start + LANES)];
        let probes = vectors_across::<D>(members, |member| &member.probe);
        let (left, right) =
            probes[0].0.iter().fold((f32::MAX, f32::MIN), |(low, high), &x| (fast_min(low, x), fast_max(high, x)));

        let (mut sums, listed_before) = (Lanes::default(), listed);
        for run in grid.runs::<D>(row, left - reach, right + reach) {
            if neighbours.indices.len() < listed + run.len() {
                neighbours.indices.reserve_exact(run.len() + listed / 8);
                neighbours.indices.resize(neighbours.indices.capacity(), 0);
            }
            for (index, other) in (run.start as u32..).zip(&particles[run]) {
                let gap = (reach_squared - offsets(&probes, other).1).at_least(0.0);
                sums += gap * gap * gap;
                // Written whether or not it is kept, as a branch here could not be predicted.
                neighbours.indices[listed] = index;
                listed += usize::from(gap.any_nonzero());
            }
        }
        neighbours.blocks.push((members.len() as u8, (listed - listed_before) as u32));

        let sums = std::hint::black_box(sums);
        for (lane, (member, load)) in members.iter().zip(&mut loads[start - first..]).enumerate() {
            let wall = walls.field::<D>(member.probe);
            let (wall_density, wall_push) = wall.unwrap_or_default();
            let density = sums.0[lane % LANES] * step.kernels.poly6 + wall_density;
            let capped = fast_min(density, DENSEST);
            let pressure = member.liquid.mass() * step.sound_speed_squared * fast_max(capped - 1.0, 0.0);
            *load = Load {
                density,
                pressure_term: pressure / (capped * capped),
                wall_density,
                wall_push,
                is_near_wall: wall.is_some(),
            };
        }
        start += members.len();
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::{BATCH, Bounds, Liquid, Settings, Solver},
        *,
    };
    use crate::{
        fluid::OPEN,
        workers::Workers,
        world::{Purpose, Rng},
    };

    #[test]
    fn neighbours_equal_a_brute_force_search() {
        for (seed, (depth, radius, count)) in
            (0..).zip([(1, 1.0, 5000), (1, 2.0, 300), (9, 1.0, 5000), (20, 0.6, 3000)])
        {
            let (mut dice, mut solver) = (Rng::new(seed, 0, Purpose::Script), Solver::default());
            let (bounds, settings) = (
                Bounds { corner: [30, 30], size: [50, 40], depth },
                Settings { radius, ..Settings::under_gravity(0.06) },
            );
            let scatter = |id| {
                // Some are outside the bounds.
                let z = if depth > 1 { dice.unit() * depth as f32 } else { 0.5 };
                let position = [25.0 + 60.0 * dice.unit(), 25.0 + 50.0 * dice.unit().powi(2), z];
                Particle { liquid: Liquid::new(1000.0, false, 0.0, &settings), ..Particle::new(position, [0.0; 3], id) }
            };
            let mut particles: Vec<Particle> = (0..count).map(scatter).collect();
            solver.survey(&particles, (bounds, &settings), Workers::ALONE, |_, patch| patch.fill([OPEN; _]));
            solver.step(&mut particles, &mut Vec::new(), (bounds, &settings), Workers::ALONE);

            let sorted = &solver.sorted;
            let is_near = |a: &Particle, b: &Particle| {
                (0..3).map(|axis| (a.probe[axis] - b.probe[axis]).powi(2)).sum::<f32>()
                    < settings.kernels(depth > 1).reach.powi(2)
            };
            let mut checked = 0;
            for (batch, neighbours) in solver.neighbours.iter().enumerate() {
                for (block, listed) in neighbours.blocks() {
                    let members = &sorted[batch * BATCH..][block];
                    let expected =
                        (0..count).filter(|&other| members.iter().any(|it| is_near(it, &sorted[other as usize])));
                    assert_eq!(listed, expected.collect::<Vec<_>>());
                    checked += members.len() as u32;
                }
            }
            assert_eq!(checked, count);
        }
    }
}
