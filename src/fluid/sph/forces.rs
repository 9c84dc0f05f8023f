//! The second pass of a substep, which sums pressure, viscosity and gravity, and moves the particles.

use super::{
    blocks::{Batch, Block, WallLanes},
    columns::{LANES, MotionBatch, load, load_vectors, offsets_from, position_at, squared_lengths, store},
    particle::Reading,
    substep::{SubstepInputs, SubstepParameters},
};
use crate::{bits, simd::*};

/// How hard walls hold a liquid back. It is multiplied by the viscosity squared, so that water all but slips.
const WALL_FRICTION: f32 = 2.5;
/// The layer on a floor or a ceiling is locked more firmly than the rest, so its extra buoyancy grows by this many times
/// for each unit of the wall's repulsion. At an upright wall that would drive an eddy for ever where two liquids meet.
const WALL_EXTRA_BUOYANCY: f32 = 16.0;
/// Particles lock more firmly in 3D, so away from walls their extra buoyancy is this many times greater.
const EXTRA_BUOYANCY_SCALE_3D: f32 = 2.8;
/// No viscosity that a substep can take makes honey creep, so a thick liquid also has up to this much friction
/// wherever it is under pressure. It falls freely all the same.
const CREEP_FRICTION: f32 = 0.04;
/// The kinematic viscosity at which a liquid has the whole of [`CREEP_FRICTION`], in pixels²/tick.
const FULL_CREEP_VISCOSITY: f32 = 2.0;
/// This is added to a squared length that may be zero, before dividing by it or by its root.
const EPSILON: f32 = 1e-12;

/// Where the results for one batch go.
pub struct BatchOutput<'a, 'b, const D: usize> {
    /// The batch's positions and velocities after the substep.
    pub motion: &'a mut MotionBatch<'b, D>,
    /// Its readings, if these are wanted.
    pub readings: Option<&'a mut [Reading]>,
}

/// What the force on each member of a block depends on, with a member in each lane.
struct Members<S: Simd, const D: usize> {
    predicted: [f32x8<S>; D],
    velocities: [f32x8<S>; D],
    pressure_terms: f32x8<S>,
    signed_masses: f32x8<S>,
    /// The dynamic viscosities.
    viscosities: f32x8<S>,
    /// The same, limited to what a substep can take.
    stable_viscosities: f32x8<S>,
}

/// Sums over the neighbours of each member of a block. Whatever can be multiplied in afterwards is left out, as there
/// are barely enough registers for the rest.
struct NeighbourSums<S: Simd, const D: usize> {
    /// The pressure force, without the kernel's coefficient.
    pressure: [f32x8<S>; D],
    /// The neighbours' velocities, each times its viscous weight.
    weighted_velocity: [f32x8<S>; D],
    /// The viscous weights. Each is (h − r), and in a mixture that times the lesser of the two viscosities.
    viscous_weight: f32x8<S>,
    /// How much heavier the member is than each neighbour, times (h − r).
    excess_mass: f32x8<S>,
    /// Twice the *virial*, without the kernel's coefficient. That is the sum of the neighbours' repulsion times half their
    /// distance, as the other half belongs to the neighbour.
    virial: f32x8<S>,
}

/// Advances by one substep the batch whose particles start at the index `first`. `pressure_terms` are those of all the
/// particles. Unless `IS_MIXED`, all are of one liquid.
#[inline(always)]
pub fn advance_batch<S: Simd, const D: usize, const IS_MIXED: bool>(
    simd: S,
    inputs: &SubstepInputs<D>,
    pressure_terms: &[f32],
    first: usize,
    batch: &Batch,
    mut output: BatchOutput<D>,
) {
    let SubstepParameters { duration, max_viscosity, .. } = *inputs.parameters;
    let no_walls = WallLanes::default();
    for block in &batch.blocks {
        let index = first + block.first;
        let signed_masses = load(simd, &inputs.matter.signed_masses, index);
        let viscosities = load(simd, &inputs.matter.viscosities, index);
        let members = Members {
            predicted: load_vectors(simd, inputs.predicted, index),
            velocities: load_vectors(simd, inputs.velocities, index),
            pressure_terms: load(simd, pressure_terms, index),
            signed_masses,
            viscosities,
            stable_viscosities: lesser(viscosities, signed_masses.abs() * max_viscosity),
        };
        let neighbours = &batch.neighbours[block.list.clone()];
        let walls = block.walls().unwrap_or(&no_walls);

        let sums = if output.readings.is_some() {
            sum_over_neighbours::<S, D, IS_MIXED>(&members, neighbours, inputs, pressure_terms, true)
        } else {
            sum_over_neighbours::<S, D, IS_MIXED>(&members, neighbours, inputs, pressure_terms, false)
        };
        let forces = total_forces::<S, D, IS_MIXED>(&members, &sums, walls, inputs.parameters);
        let velocities = integrate_velocities(&members, &forces, walls, inputs.parameters);
        for (axis, &speeds) in velocities.iter().enumerate() {
            store(speeds, output.motion.velocities[axis], block.first);
            let positions = load(simd, inputs.positions[axis], index) + speeds * duration;
            store(positions, output.motion.positions[axis], block.first);
        }
        // Those that could reach a wall are moved again, with care.
        for lane in bits::ones(block.near_walls.into()) {
            let mut position = position_at(&inputs.positions, index + lane);
            let mut velocity = lane_of(&velocities, lane);
            inputs.walls.move_and_collide::<D>(
                &mut position,
                &mut velocity,
                duration,
                inputs.parameters.settings.bounce,
            );
            output.motion.set(block.first + lane, position, velocity);
        }
        if let Some(readings) = &mut output.readings {
            let mut virials = (sums.virial * (0.5 * inputs.parameters.kernels.gradient)).to_array();
            for lane in bits::ones(block.near_walls.into()) {
                let repulsion = walls.repulsions.map(|component| component[lane]);
                virials[lane] += pressure_terms[index + lane] * inputs.walls.virial(repulsion);
            }
            write_readings(&mut readings[block.first..][..block.members], block, &forces, virials);
        }
    }
}

/// The vector in one lane.
#[inline(always)]
fn lane_of<S: Simd, const D: usize>(vectors: &[f32x8<S>; D], lane: usize) -> [f32; 3] {
    let mut vector = [0.0; 3];
    for (component, lanes) in vector.iter_mut().zip(vectors) {
        *component = lanes[lane % LANES];
    }
    vector
}

/// Tries each of a block's neighbours against all of its members at once. This is the innermost loop of the pass.
#[inline(always)]
fn sum_over_neighbours<S: Simd, const D: usize, const IS_MIXED: bool>(
    members: &Members<S, D>,
    neighbours: &[u32],
    inputs: &SubstepInputs<D>,
    pressure_terms: &[f32],
    wants_virial: bool,
) -> NeighbourSums<S, D> {
    let simd = members.pressure_terms.token();
    let (radius, zero) = (f32x8::splat(simd, inputs.parameters.kernels.support_radius), f32x8::splat(simd, 0.0));
    // With equal lengths, one bounds check serves all the columns.
    let length = pressure_terms.len();
    let predicted = inputs.predicted.map(|column| &column[..length]);
    let velocities = inputs.velocities.map(|column| &column[..length]);
    let (viscosities, signed_masses) = (&inputs.matter.viscosities[..length], &inputs.matter.signed_masses[..length]);

    let mut sums = NeighbourSums {
        pressure: [zero; D],
        weighted_velocity: [zero; D],
        viscous_weight: zero,
        excess_mass: zero,
        virial: zero,
    };
    for &other in neighbours {
        let other = other as usize;
        let offsets = offsets_from(predicted, other, &members.predicted);
        let squared_distances = squared_lengths(&offsets);
        let overlap = greater(radius - squared_distances.sqrt(), zero);
        let repulsion = (members.pressure_terms + pressure_terms[other]) * overlap * (overlap * overlap);
        let mut weight = overlap;
        if IS_MIXED {
            weight *= lesser(members.stable_viscosities, f32x8::splat(simd, viscosities[other]));
            sums.excess_mass += (members.signed_masses - signed_masses[other]) * overlap;
        }
        if wants_virial {
            sums.virial += repulsion * squared_distances;
        }
        sums.viscous_weight += weight;
        for axis in 0..D {
            sums.pressure[axis] += offsets[axis] * repulsion;
            sums.weighted_velocity[axis] += weight * velocities[axis][other];
        }
    }
    sums
}

/// Returns the force on each member of a block from pressure, viscosity, walls and gravity.
#[inline(always)]
fn total_forces<S: Simd, const D: usize, const IS_MIXED: bool>(
    members: &Members<S, D>,
    sums: &NeighbourSums<S, D>,
    walls: &WallLanes,
    parameters: &SubstepParameters,
) -> [f32x8<S>; D] {
    let simd = members.pressure_terms.token();
    let kernels = &parameters.kernels;
    // In a mixture, the viscosities are in the weights already.
    let viscosities = if IS_MIXED { f32x8::splat(simd, 1.0) } else { members.stable_viscosities };
    let viscous_scale = viscosities * kernels.viscosity_laplacian;
    let in_the_open = if D == 3 { EXTRA_BUOYANCY_SCALE_3D } else { 1.0 };

    let mut forces = sums.pressure;
    for (axis, force) in forces.iter_mut().enumerate() {
        let pressure = sums.pressure[axis] * kernels.gradient;
        let viscous = (sums.weighted_velocity[axis] - members.velocities[axis] * sums.viscous_weight) * viscous_scale;
        let repulsions = f32x8::load_array(simd, walls.repulsions[axis]);
        let mut masses = members.signed_masses;
        if IS_MIXED {
            let extra_buoyancy = (repulsions.abs() * WALL_EXTRA_BUOYANCY + in_the_open) * parameters.extra_buoyancy;
            masses += sums.excess_mass * extra_buoyancy;
        }
        *force = pressure + viscous + repulsions * members.pressure_terms + masses * parameters.settings.gravity[axis];
    }
    forces
}

/// Returns the velocities of a block after a substep of semi-implicit Euler, with friction and within the top speed.
#[inline(always)]
fn integrate_velocities<S: Simd, const D: usize>(
    members: &Members<S, D>,
    forces: &[f32x8<S>; D],
    walls: &WallLanes,
    parameters: &SubstepParameters,
) -> [f32x8<S>; D] {
    let simd = members.pressure_terms.token();
    let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
    let inverse_masses = one / members.signed_masses.abs();
    let viscosities = members.viscosities * inverse_masses;

    let wall_friction = f32x8::load_array(simd, walls.densities) * WALL_FRICTION;
    let creep_friction =
        lesser(viscosities, f32x8::splat(simd, FULL_CREEP_VISCOSITY)) * (CREEP_FRICTION / FULL_CREEP_VISCOSITY);
    let creep_friction = members.pressure_terms.simd_gt(0.0).select(creep_friction, zero);
    // Friction is implicit, so that no amount of it can reverse a particle.
    let friction = (wall_friction + creep_friction) * viscosities * viscosities;
    let settling = f32x8::splat(simd, parameters.settling.drag * parameters.settling.squared_speed)
        / (squared_lengths(&members.velocities) + (parameters.settling.squared_speed + EPSILON));
    let damping = one / (one + (friction + settling) * parameters.duration);

    let mut velocities = members.velocities;
    for (velocity, &force) in velocities.iter_mut().zip(forces) {
        *velocity = (*velocity + force * inverse_masses * parameters.duration) * damping;
    }
    let squared_speeds = squared_lengths(&velocities);
    let is_too_fast = squared_speeds.simd_gt(parameters.top_speed * parameters.top_speed);
    if is_too_fast.any_true() {
        let limiter = is_too_fast.select(f32x8::splat(simd, parameters.top_speed) / squared_speeds.sqrt(), one);
        for velocity in &mut velocities {
            *velocity *= limiter;
        }
    }
    velocities
}

/// Reports the density, pressure and total force of each member of a block.
///
/// The pressure is the virial for each unit of volume and each axis, which is the mean force across a face of one
/// pixel. With so few neighbours, that of the equation of state is a tenth or more above the load that it carries.
#[inline(always)]
fn write_readings<S: Simd, const D: usize>(
    readings: &mut [Reading],
    block: &Block,
    forces: &[f32x8<S>; D],
    virials: [f32; LANES],
) {
    for (lane, reading) in readings.iter_mut().enumerate().take(LANES) {
        let density = block.densities[lane];
        *reading = Reading { density, pressure: virials[lane] * density / D as f32, force: lane_of(forces, lane) };
    }
}
