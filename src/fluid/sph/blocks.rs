//! Blocks of particles, which are what the solver vectorises over.
//!
//! A *block* is up to eight consecutive particles from one row of the grid, each in a lane of a vector. These are its
//! *members*. They share one list of neighbours, and each neighbour is tried against all eight at once. A neighbour
//! that is too far from some member adds nothing in that lane, as every kernel is zero there. The spare lanes of a short
//! block work on the particles that follow it, and their results are overwritten or dropped.

use std::ops::Range;

use super::{
    columns::{LANES, load_vectors, offsets_from, position_at, squared_lengths},
    substep::SubstepInputs,
};
use crate::simd::*;

/// The blocks of one batch of particles, and the neighbours of each. They last from one sort to the next.
#[derive(Default)]
pub struct Batch {
    pub blocks: Vec<Block>,
    /// The blocks' lists end to end, as indices of particles. What follows the last list is spare.
    pub neighbours: Vec<u32>,
    /// The particles that a moving wall could reach.
    pub near_moving_walls: Vec<Member>,
}

/// One particle of a batch.
#[derive(Clone, Copy)]
pub struct Member {
    pub block: u16,
    pub lane: u8,
}

/// One block, with what the density pass has found for it.
#[derive(Default)]
pub struct Block {
    /// The place of its first member in the batch.
    pub first: usize,
    pub members: usize,
    /// Where its list is in [`Batch::neighbours`]. That has every particle which was within the support radius of any
    /// member at the latest sort, including the members.
    pub list: Range<usize>,
    /// The density ρ at each member, from particles and walls together.
    pub densities: [f32; LANES],
    /// A bit for each member that could reach a wall in this substep. If there is none, `walls` is stale.
    pub near_walls: u8,
    /// Most blocks never need this.
    walls: Option<Box<WallLanes>>,
}

/// What the walls contribute to each member of a block: to its density, and to its force for each unit of its pressure term.
#[derive(Clone, Copy, Default)]
pub struct WallLanes {
    pub densities: [f32; LANES],
    pub repulsions: [[f32; LANES]; 3],
}

impl Block {
    /// What the walls contribute, to add to. It notes that the member in `lane` is near one.
    #[inline(always)]
    pub fn walls_near(&mut self, lane: usize) -> &mut WallLanes {
        let walls = self.walls.get_or_insert_default();
        if self.near_walls == 0 {
            **walls = WallLanes::default();
        }
        self.near_walls |= 1 << lane;
        walls
    }

    /// What the walls contribute, if any member is near one.
    #[inline(always)]
    pub fn walls(&self) -> Option<&WallLanes> {
        self.walls.as_deref().filter(|_| self.near_walls != 0)
    }
}

impl Batch {
    /// Cuts some `particles`, which have just been sorted, into blocks, and lists the neighbours of each.
    #[inline(always)]
    pub fn find_blocks<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        inputs: &SubstepInputs<D>,
        particles: Range<usize>,
    ) {
        let radius = inputs.parameters.kernels.support_radius;
        self.blocks.clear();
        // Most blocks are full, and doubling would waste memory.
        self.blocks.reserve_exact(particles.len() * 5 / (4 * LANES));
        let mut listed = 0;
        let mut first = particles.start;
        while first < particles.end {
            let row = inputs.grid.row_of::<D>(position_at(&inputs.predicted, first));
            let members = (particles.end.min(row.particles_end) - first).min(LANES);
            // A short block repeats its first member here, so that its spare lanes add no neighbours.
            let is_member = mask32x8::from_bitmask(simd, (1 << members) - 1);
            let mut points = load_vectors(simd, inputs.predicted, first);
            for (lanes, column) in points.iter_mut().zip(inputs.predicted) {
                *lanes = is_member.select(*lanes, f32x8::splat(simd, column[first]));
            }
            let (left, right) = (points[0].reduce_min() - radius, points[0].reduce_max() + radius);

            let listed_before = listed;
            for candidates in inputs.grid.ranges_around::<D>(row.index, left, right) {
                self.reserve(listed, candidates.len() + LANES);
                listed += list_near(inputs, &points, candidates, &mut self.neighbours[listed..]);
            }
            let list = listed_before..listed;
            self.blocks.push(Block { first: first - particles.start, members, list, ..Block::default() });
            first += members;
        }
    }

    /// Makes sure that `extra` neighbours fit after the first `used`. It grows by an eighth, as doubling would waste
    /// memory.
    #[inline(always)]
    fn reserve(&mut self, used: usize, extra: usize) {
        if self.neighbours.len() < used + extra {
            self.neighbours.reserve_exact(extra + used / 8);
            self.neighbours.resize(self.neighbours.capacity(), 0);
        }
    }
}

/// Writes to `list` those of the `candidates` that are within the support radius of any of eight `points`, and returns
/// how many they are. It tries eight candidates at once.
#[inline(always)]
fn list_near<S: Simd, const D: usize>(
    inputs: &SubstepInputs<D>,
    points: &[f32x8<S>; D],
    candidates: Range<usize>,
    list: &mut [u32],
) -> usize {
    let simd = points[0].token();
    let radius = inputs.parameters.kernels.support_radius;
    let mut coordinates: [&[f32]; D] = [&[]; D];
    for (coordinates, lanes) in coordinates.iter_mut().zip(points) {
        *coordinates = lanes.as_slice();
    }
    let mut count = 0;
    for first in candidates.clone().step_by(LANES) {
        let others = load_vectors(simd, inputs.predicted, first);
        let mut nearest = squared_lengths(&offsets_from(coordinates, 0, &others));
        for lane in 1..LANES {
            nearest = lesser(nearest, squared_lengths(&offsets_from(coordinates, lane, &others)));
        }
        let indices = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + first as i32;
        let is_kept = nearest.simd_lt(radius * radius) & indices.simd_lt(candidates.end as i32);
        indices.compress(is_kept).cast_unsigned().store_slice(&mut list[count..][..LANES]);
        count += is_kept.to_bitmask().count_ones() as usize;
    }
    count
}
