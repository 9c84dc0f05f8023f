//! The first pass of a substep, which finds each particle's neighbours, density and pressure.

use super::{
    blocks::{BlockSize, NeighbourLists, gather_vectors, offsets_from, squared_lengths},
    particle::{Particle, Reading},
    substep::{SubstepInputs, SubstepParameters},
    walls::WallSample,
};
use crate::fluid::lanes::{LANES, Lanes, fast_max, fast_min};

/// The kernels are scaled so that this is the density of a liquid at rest.
const REST_DENSITY: f32 = 1.0;
/// Pressure stops growing at this density, which only a crush reaches.
const MAX_DENSITY: f32 = 2.0;
/// The share of a lasting excess of density that relaxes. More would damp sound sooner, and squeeze a pool further.
const RELAXING_SHARE: f32 = 0.2;
/// The share of the way to that which relaxation goes in a tick. It damps best the ringing of a deep pool, whose
/// angular frequency is about the same.
const RELAXATION_RATE: f32 = 0.08;

/// What the density pass finds for one particle.
#[derive(Clone, Copy, Debug, Default)]
pub struct DensityState {
    /// The density ρ from particles and walls together.
    pub density: f32,
    /// p/ρ², where p is the pressure. Two particles repel each other in proportion to the sum of theirs.
    pub pressure_term: f32,
    /// What the walls contribute.
    pub wall: WallSample,
    /// Whether it could reach a wall in this substep, and so must be checked for collisions.
    pub is_near_wall: bool,
}

/// Fills in `densities` and `lists` for the batch of sorted particles that starts at index `first`.
#[inline(always)]
pub fn compute_densities<const D: usize>(
    inputs: &SubstepInputs,
    first: usize,
    densities: &mut [DensityState],
    lists: &mut NeighbourLists,
) {
    let SubstepInputs { particles, grid, parameters, .. } = inputs;
    let radius = parameters.kernels.support_radius;
    let squared_radius = Lanes::splat(radius * radius);
    let batch_end = first + densities.len();
    let mut block_start = first;
    let mut listed = 0;
    lists.sizes.clear();
    while block_start < batch_end {
        let row = grid.row_of::<D>(particles[block_start].predicted_position);
        let block_end = batch_end.min(row.particles_end).min(block_start + LANES);
        let members = &particles[block_start..block_end];
        let positions = gather_vectors::<D>(members, |member| &member.predicted_position);
        let (left, right) = min_and_max(positions[0]);

        let mut kernel_sums = Lanes::default();
        let listed_before = listed;
        for candidates in grid.ranges_around::<D>(row.index, left - radius, right + radius) {
            let indices = lists.reserve_indices(listed, candidates.len());
            for (index, other) in (candidates.start as u32..).zip(&particles[candidates]) {
                let squared_distances = squared_lengths(&offsets_from(other, &positions));
                let overlap = (squared_radius - squared_distances).at_least(0.0);
                if D == 2 {
                    kernel_sums += kernel_shape(squared_distances, radius);
                }
                // The index is written whether or not it is kept, as a branch here could not be predicted.
                indices[listed] = index;
                listed += usize::from(overlap.any_nonzero());
            }
        }
        lists.sizes.push(BlockSize { members: members.len() as u8, neighbours: (listed - listed_before) as u32 });

        // In 3D most candidates are too far away, so it pays to take square roots only for those that were kept.
        if D == 3 {
            for &index in &lists.reserve_indices(listed, 0)[listed_before..listed] {
                let squared_distances = squared_lengths(&offsets_from(&particles[index as usize], &positions));
                kernel_sums += kernel_shape(squared_distances, radius);
            }
        }
        // Seeing a whole vector stored, the compiler keeps the loop above in vectors.
        let kernel_sums = std::hint::black_box(kernel_sums);
        for (lane, (member, state)) in members.iter().zip(&mut densities[block_start - first..]).enumerate() {
            // The remainder changes nothing, but saves a bounds check.
            *state = density_state::<D>(inputs, member, kernel_sums.0[lane % LANES]);
        }
        block_start += members.len();
    }
}

/// Returns the density kernel without its coefficient, for a support radius in pixels.
#[inline(always)]
fn kernel_shape(squared_distances: Lanes, radius: f32) -> Lanes {
    let distances = squared_distances.sqrt();
    let overlap = (Lanes::splat(radius) - distances).at_least(0.0);
    let squared_overlap = overlap * overlap;
    squared_overlap * squared_overlap * (distances * 4.0 + radius)
}

/// Advances the relaxation of particles by a tick.
pub fn relax(particles: &mut [Particle], readings: &[Reading]) {
    for (particle, reading) in particles.iter_mut().zip(readings) {
        let excess = fast_max(fast_min(reading.density, MAX_DENSITY) - REST_DENSITY, 0.0);
        let relaxation = particle.relaxation + (RELAXING_SHARE * excess - particle.relaxation) * RELAXATION_RATE;
        // Left to decay, it would become a subnormal number, with which arithmetic is slow.
        particle.relaxation = if relaxation < f32::EPSILON { 0.0 } else { relaxation };
    }
}

/// Returns the least and the greatest of the lanes.
#[inline(always)]
fn min_and_max(values: Lanes) -> (f32, f32) {
    values.0.iter().fold((f32::MAX, f32::MIN), |(min, max), &value| (fast_min(min, value), fast_max(max, value)))
}

/// Adds the walls' density to that of a particle's neighbours, and finds its pressure by a linear equation of state.
#[inline(always)]
fn density_state<const D: usize>(inputs: &SubstepInputs, particle: &Particle, kernel_sum: f32) -> DensityState {
    let nearby_wall = inputs.walls.sample::<D>(particle.predicted_position);
    let wall = nearby_wall.unwrap_or_default();
    let density = kernel_sum * inputs.parameters.kernels.density + wall.density;
    let pressure_term = pressure_term(particle, density, inputs.parameters);
    DensityState { density, pressure_term, wall, is_near_wall: nearby_wall.is_some() }
}

/// Returns p/ρ² for a particle at a density.
#[inline(always)]
pub fn pressure_term(particle: &Particle, density: f32, parameters: &SubstepParameters) -> f32 {
    let capped = fast_min(density, MAX_DENSITY);
    let excess = fast_max(capped - REST_DENSITY - particle.relaxation, 0.0);
    let pressure = particle.liquid.mass() * parameters.sound_speed_squared * excess;
    pressure / (capped * capped)
}
