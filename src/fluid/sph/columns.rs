//! The particles during a tick, with an array for each of their numbers, so that one instruction loads that number for
//! eight of them. Such an array is a *column*.

use std::array;

use super::{
    liquid::Liquid,
    particle::{BATCH, Particle},
};
use crate::{fluid::Vector, simd::*};

/// How many particles are worked on at once. Every column has this many spare places at its end, so that a vector can be
/// loaded from any particle on.
pub const LANES: usize = 8;
/// The position of every particle of a 2D zone along z.
const FLAT_Z: f32 = 0.5;

/// Loads the numbers of eight particles, from the one at `first` on.
#[inline(always)]
pub fn load<S: Simd>(simd: S, column: &[f32], first: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &column[first..][..LANES])
}

/// Does what [`load`] does, for each component of a vector.
#[inline(always)]
pub fn load_vectors<S: Simd, const D: usize>(simd: S, columns: [&[f32]; D], first: usize) -> [f32x8<S>; D] {
    let mut components = [f32x8::splat(simd, 0.0); D];
    for (component, column) in components.iter_mut().zip(columns) {
        *component = load(simd, column, first);
    }
    components
}

/// Stores as many of eight numbers as there is room for, from the place `first` on.
#[inline(always)]
pub fn store<S: Simd>(numbers: f32x8<S>, column: &mut [f32], first: usize) {
    let room = &mut column[first..];
    match room.first_chunk_mut() {
        Some(whole) => numbers.store_array(whole),
        None => room.copy_from_slice(&numbers.as_slice()[..room.len()]),
    }
}

/// The squared length of the vector in each lane.
#[inline(always)]
pub fn squared_lengths<S: Simd, const D: usize>(vectors: &[f32x8<S>; D]) -> f32x8<S> {
    let planar = vectors[0] * vectors[0] + vectors[1] * vectors[1];
    if D == 2 { planar } else { planar + vectors[D - 1] * vectors[D - 1] }
}

/// The offsets from the point at `index` of some columns to the point in each lane.
#[inline(always)]
pub fn offsets_from<S: Simd, const D: usize>(
    columns: [&[f32]; D],
    index: usize,
    points: &[f32x8<S>; D],
) -> [f32x8<S>; D] {
    let mut offsets = *points;
    for (offset, column) in offsets.iter_mut().zip(columns) {
        *offset -= column[index];
    }
    offsets
}

/// The position at `index` of some columns.
#[inline(always)]
pub fn position_at<const D: usize>(columns: &[impl AsRef<[f32]>; D], index: usize) -> Vector {
    array::from_fn(|axis| columns.get(axis).map_or(FLAT_Z, |column| column.as_ref()[index]))
}

/// The velocity at `index` of some columns.
#[inline(always)]
pub fn velocity_at<const D: usize>(columns: &[impl AsRef<[f32]>; D], index: usize) -> Vector {
    array::from_fn(|axis| columns.get(axis).map_or(0.0, |column| column.as_ref()[index]))
}

/// Gives a column room for `count` particles, and no more, as doubling would waste memory.
pub fn resize<T: Clone + Default>(column: &mut Vec<T>, count: usize) {
    column.reserve_exact((count + LANES).saturating_sub(column.len()));
    column.resize(count + LANES, T::default());
}

/// Cuts a column into batches, without its spare places.
pub fn batches_of<T>(column: &mut [T]) -> std::slice::ChunksMut<'_, T> {
    let count = column.len() - LANES;
    column[..count].chunks_mut(BATCH)
}

/// Fills a batch of a column with the entries of another that `order` names.
#[inline(always)]
fn gather<T: Copy>(batch: &mut [T], from: &[T], order: &[u32]) {
    for (entry, &index) in batch.iter_mut().zip(order) {
        *entry = from[index as usize];
    }
}

/// A column for each axis. In 2D the third is not used.
#[derive(Default)]
pub struct Vectors([Vec<f32>; 3]);

impl Vectors {
    /// The columns. They are cut to one `length`, so that one bounds check serves them all.
    #[inline(always)]
    pub fn read<const D: usize>(&self, length: usize) -> [&[f32]; D] {
        let mut columns: [&[f32]; D] = [&[]; D];
        for (column, whole) in columns.iter_mut().zip(&self.0) {
            *column = &whole[..length];
        }
        columns
    }

    /// Gives the columns room for `count` particles, and cuts them into batches.
    fn batches<const D: usize>(&mut self, count: usize) -> impl Iterator<Item = [&mut [f32]; D]> {
        let columns = self.0.first_chunk_mut::<D>().expect("there are at most three axes").each_mut();
        let mut batches = columns.map(|column| {
            resize(column, count);
            batches_of(column)
        });
        (0..count.div_ceil(BATCH)).map(move |_| batches.each_mut().map(|column| column.next().unwrap_or_default()))
    }
}

/// What changes in every substep.
#[derive(Default)]
pub struct Motion {
    pub positions: Vectors,
    pub velocities: Vectors,
    /// Where each particle's density and forces are measured.
    pub predicted: Vectors,
}

/// One batch of a [`Motion`].
pub struct MotionBatch<'a, const D: usize> {
    pub positions: [&'a mut [f32]; D],
    pub velocities: [&'a mut [f32]; D],
    pub predicted: [&'a mut [f32]; D],
}

impl Motion {
    /// Makes room for `count` particles, and cuts them into batches.
    pub fn batches<const D: usize>(&mut self, count: usize) -> impl Iterator<Item = MotionBatch<'_, D>> {
        let columns = self.positions.batches(count).zip(self.velocities.batches(count));
        columns.zip(self.predicted.batches(count)).map(|((positions, velocities), predicted)| MotionBatch {
            positions,
            velocities,
            predicted,
        })
    }
}

impl<const D: usize> MotionBatch<'_, D> {
    pub fn len(&self) -> usize {
        self.positions[0].len()
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, position: Vector, velocity: Vector) {
        for axis in 0..D {
            self.positions[axis][index] = position[axis];
            self.velocities[axis][index] = velocity[axis];
        }
    }

    /// Predicts each position `lookahead` ticks ahead. Returns the greatest speed along any axis, in pixels a tick.
    #[inline(always)]
    pub fn predict(&mut self, lookahead: f32) -> f32 {
        // Speeds are in the order of their bits, and a maximum of integers vectorises.
        let mut greatest_bits = 0;
        for axis in 0..D {
            let motion = self.positions[axis].iter().zip(&*self.velocities[axis]);
            for (predicted, (position, velocity)) in self.predicted[axis].iter_mut().zip(motion) {
                *predicted = position + velocity * lookahead;
                greatest_bits = velocity.abs().to_bits().max(greatest_bits);
            }
        }
        f32::from_bits(greatest_bits)
    }

    /// Takes the positions and velocities that `order` names.
    #[inline(always)]
    pub fn gather(&mut self, from: &Motion, order: &[u32]) {
        for axis in 0..D {
            gather(self.positions[axis], &from.positions.0[axis], order);
            gather(self.velocities[axis], &from.velocities.0[axis], order);
        }
    }
}

/// What stays the same for a whole tick. See [`Particle`] and [`Liquid`].
#[derive(Default)]
pub struct Matter {
    pub relaxations: Vec<f32>,
    pub signed_masses: Vec<f32>,
    pub viscosities: Vec<f32>,
    pub ids: Vec<u32>,
}

/// One batch of a [`Matter`].
pub struct MatterBatch<'a> {
    relaxations: &'a mut [f32],
    signed_masses: &'a mut [f32],
    viscosities: &'a mut [f32],
    ids: &'a mut [u32],
}

impl Matter {
    /// Makes room for `count` particles, and cuts them into batches.
    pub fn batches(&mut self, count: usize) -> impl Iterator<Item = MatterBatch<'_>> {
        let numbers = [&mut self.relaxations, &mut self.signed_masses, &mut self.viscosities];
        let mut batches = numbers.map(|column| {
            resize(column, count);
            batches_of(column)
        });
        resize(&mut self.ids, count);
        batches_of(&mut self.ids).map(move |ids| {
            let [relaxations, signed_masses, viscosities] = batches.each_mut().map(|it| it.next().unwrap_or_default());
            MatterBatch { relaxations, signed_masses, viscosities, ids }
        })
    }

    #[inline(always)]
    pub fn liquid_at(&self, index: usize) -> Liquid {
        Liquid { signed_mass: self.signed_masses[index], viscosity: self.viscosities[index] }
    }
}

impl MatterBatch<'_> {
    #[inline(always)]
    pub fn set(&mut self, index: usize, particle: &Particle) {
        self.relaxations[index] = particle.relaxation;
        self.signed_masses[index] = particle.liquid.signed_mass;
        self.viscosities[index] = particle.liquid.viscosity;
        self.ids[index] = particle.id;
    }

    /// Takes the particles that `order` names.
    #[inline(always)]
    pub fn gather(&mut self, from: &Matter, order: &[u32]) {
        gather(self.relaxations, &from.relaxations, order);
        gather(self.signed_masses, &from.signed_masses, order);
        gather(self.viscosities, &from.viscosities, order);
        gather(self.ids, &from.ids, order);
    }
}
