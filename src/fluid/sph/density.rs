//! The first pass of a substep, which finds each particle's density and pressure.

use super::{
    blocks::{Batch, Block},
    columns::{LANES, load, load_vectors, offsets_from, position_at, squared_lengths, store},
    substep::SubstepInputs,
};
use crate::{bits, simd::*};

/// The kernels are scaled so that this is the density of a liquid at rest.
const REST_DENSITY: f32 = 1.0;
/// Pressure stops growing at this density, which only a crush reaches.
const MAX_DENSITY: f32 = 2.0;
/// The share of a lasting excess of density that relaxes. More would damp sound sooner, and squeeze a pool further.
const RELAXING_SHARE: f32 = 0.2;
/// The share of the way to that which relaxation goes in a tick. It damps best the ringing of a deep pool, whose
/// angular frequency is about the same.
const RELAXATION_RATE: f32 = 0.08;

/// Finds the densities of a batch, from its neighbours and the fixed walls. Its particles start at the index `first`.
#[inline(always)]
pub fn find_densities<S: Simd, const D: usize>(simd: S, inputs: &SubstepInputs<D>, first: usize, batch: &mut Batch) {
    let kernels = &inputs.parameters.kernels;
    let (radius, zero) = (f32x8::splat(simd, kernels.support_radius), f32x8::splat(simd, 0.0));
    let quarter_radius = radius * 0.25;
    let predicted = inputs.predicted.map(|column| &column[..inputs.predicted[0].len()]);
    for block in &mut batch.blocks {
        let points = load_vectors(simd, predicted, first + block.first);
        let mut kernel_sums = zero;
        for &other in &batch.neighbours[block.list.clone()] {
            let distances = squared_lengths(&offsets_from(predicted, other as usize, &points)).sqrt();
            let overlap = greater(radius - distances, zero);
            let squared_overlap = overlap * overlap;
            kernel_sums += squared_overlap * squared_overlap * (distances + quarter_radius);
        }
        block.densities = (kernel_sums * (4.0 * kernels.density)).to_array();

        block.near_walls = 0;
        let near_walls = inputs.walls.find_near(&points) & ((1 << block.members) - 1);
        if near_walls != 0 {
            add_walls(inputs, first, block, near_walls);
        }
    }
}

/// Adds what the fixed walls contribute to the members of a block in some `lanes`.
#[inline(always)]
fn add_walls<const D: usize>(inputs: &SubstepInputs<D>, first: usize, block: &mut Block, lanes: u64) {
    for lane in bits::ones(lanes) {
        // The remainder changes nothing, but saves a bounds check.
        let lane = lane % LANES;
        let sample = inputs.walls.sample::<D>(position_at(&inputs.predicted, first + block.first + lane));
        block.densities[lane] += sample.density;
        let walls = block.walls_near(lane);
        walls.densities[lane] = sample.density;
        for axis in 0..D {
            walls.repulsions[axis][lane] = sample.repulsion[axis];
        }
    }
}

/// Works out p/ρ² for each particle of a batch, where p is its pressure by a linear equation of state. Two particles repel
/// each other in proportion to the sum of these `pressure_terms`.
#[inline(always)]
pub fn find_pressures<S: Simd, const D: usize>(
    simd: S,
    inputs: &SubstepInputs<D>,
    first: usize,
    batch: &Batch,
    pressure_terms: &mut [f32],
) {
    for block in &batch.blocks {
        let relaxations = load(simd, &inputs.matter.relaxations, first + block.first);
        let masses = load(simd, &inputs.matter.signed_masses, first + block.first).abs();
        let capped = lesser(f32x8::load_array(simd, block.densities), f32x8::splat(simd, MAX_DENSITY));
        let excess = greater(capped - REST_DENSITY - relaxations, f32x8::splat(simd, 0.0));
        let pressures = masses * inputs.parameters.sound_speed_squared * excess;
        // The density of a spare lane may be 0.
        store(pressures / greater(capped * capped, f32x8::splat(simd, f32::EPSILON)), pressure_terms, block.first);
    }
}

/// Advances the `relaxation` of a particle at some `density` by a tick.
#[inline(always)]
pub fn relaxed(relaxation: f32, density: f32) -> f32 {
    let excess = fast_max(fast_min(density, MAX_DENSITY) - REST_DENSITY, 0.0);
    let relaxation = relaxation + (RELAXING_SHARE * excess - relaxation) * RELAXATION_RATE;
    // Left to decay, it would become a subnormal number, with which arithmetic is slow.
    if relaxation < f32::EPSILON { 0.0 } else { relaxation }
}
