//! Blocks of particles, which are what the solver vectorises over.
//!
//! A *block* is up to eight consecutive particles from one row of the grid, each in a lane of a vector. These are its
//! *members*. They share one list of neighbours, and each neighbour is tried against all eight at once. A neighbour
//! that is too far from some member adds nothing in that lane, as every kernel is zero there.

use std::ops::Range;

use super::particle::Particle;
use crate::fluid::{
    Vector,
    lanes::{LANES, Lanes},
};

/// The blocks of one batch, and the neighbours of each.
#[derive(Default)]
pub struct NeighbourLists {
    /// The size of each block, in order.
    pub sizes: Vec<BlockSize>,
    /// The blocks' lists end to end, as indices of sorted particles. What follows the last list is spare capacity.
    indices: Vec<u32>,
}

/// How many members and how many neighbours a block has.
pub struct BlockSize {
    pub members: u8,
    pub neighbours: u32,
}

/// One block of a batch.
pub struct Block<'a> {
    /// The places of its members in the batch.
    pub members: Range<usize>,
    /// The index of every particle that is within the support radius of any member, including the members.
    pub neighbours: &'a [u32],
}

impl NeighbourLists {
    /// Lists the blocks in order.
    #[inline(always)]
    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        let mut next_member = 0;
        let mut indices = &self.indices[..];
        self.sizes.iter().map_while(move |size| {
            let members = next_member..next_member + usize::from(size.members);
            next_member = members.end;
            let neighbours = indices.split_off(..size.neighbours as usize)?;
            Some(Block { members, neighbours })
        })
    }

    /// Makes sure that `extra` indices fit after the first `used`, and returns the whole buffer.
    /// It grows by an eighth, as doubling would waste memory.
    #[inline(always)]
    pub fn reserve_indices(&mut self, used: usize, extra: usize) -> &mut [u32] {
        if self.indices.len() < used + extra {
            self.indices.reserve_exact(extra + used / 8);
            self.indices.resize(self.indices.capacity(), 0);
        }
        &mut self.indices
    }
}

/// Puts one number from each member of a block into its lane. A short block repeats its last member.
#[inline(always)]
pub fn gather<T>(members: &[T], number: impl Fn(&T) -> f32) -> Lanes {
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

/// Gathers the first `D` components of one vector from each member of a block.
#[inline(always)]
pub fn gather_vectors<const D: usize>(members: &[Particle], vector: impl Fn(&Particle) -> &Vector) -> [Lanes; D] {
    let mut components = [Lanes::default(); D];
    for (axis, component) in components.iter_mut().enumerate() {
        *component = gather(members, |member| vector(member)[axis]);
    }
    components
}

/// Returns the offsets from another particle's predicted position to each of a block's `positions`.
#[inline(always)]
pub fn offsets_from<const D: usize>(other: &Particle, positions: &[Lanes; D]) -> [Lanes; D] {
    let mut offsets = *positions;
    for (offset, coordinate) in offsets.iter_mut().zip(other.predicted_position) {
        *offset = *offset - coordinate;
    }
    offsets
}

/// Returns the squared length of the vector in each lane.
#[inline(always)]
pub fn squared_lengths<const D: usize>(vectors: &[Lanes; D]) -> Lanes {
    let planar = vectors[0] * vectors[0] + vectors[1] * vectors[1];
    if D == 2 { planar } else { planar + vectors[D - 1] * vectors[D - 1] }
}
