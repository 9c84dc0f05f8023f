//! The second pass of a substep, which sums pressure, viscosity and gravity, and moves the particles.

use super::{
    blocks::{NeighbourLists, gather, gather_vectors, offsets_from, squared_lengths},
    density::DensityState,
    particle::{Particle, Reading},
    substep::{SubstepInputs, SubstepParameters},
    walls::Walls,
};
use crate::fluid::lanes::{LANES, Lanes, fast_min};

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
/// Multiplying by this and clamping to 1 turns any real pressure term into 1, with no branch.
const PRESSURE_TO_FLAG: f32 = 1e9;
/// This is added to a squared length that may be zero, before dividing by it or by its root.
const EPSILON: f32 = 1e-12;

/// Where the results for one batch go.
pub struct BatchOutput<'a> {
    /// The batch's particles after the substep.
    pub particles: &'a mut [Particle],
    /// Their readings, if these are wanted.
    pub readings: Option<&'a mut [Reading]>,
}

/// What the force on each member of a block depends on, with a member in each lane.
struct BlockLanes<const D: usize> {
    predicted_positions: [Lanes; D],
    pressure_terms: Lanes,
    /// The dynamic viscosities, limited to what a substep can take.
    viscosities: Lanes,
    signed_masses: Lanes,
}

/// Sums over the neighbours of each member of a block. Whatever can be multiplied in afterwards is left out, as there
/// are barely enough registers for the rest.
struct NeighbourSums<const D: usize> {
    /// The pressure force, without the kernel's coefficient.
    pressure: [Lanes; D],
    /// The neighbours' velocities, each times its viscous weight.
    weighted_velocity: [Lanes; D],
    /// The viscous weights. Each is (h − r), and in a mixture that times the lesser of the two viscosities.
    viscous_weight: Lanes,
    /// How much heavier the member is than each neighbour, times (h − r).
    excess_mass: Lanes,
}

/// Advances the batch of sorted particles that starts at index `first` by one substep.
/// `densities` are those of all the particles. Unless `IS_MIXED`, all are of one liquid.
#[inline(always)]
pub fn advance_batch<const D: usize, const IS_MIXED: bool>(
    inputs: &SubstepInputs,
    densities: &[DensityState],
    first: usize,
    lists: &NeighbourLists,
    mut output: BatchOutput,
) {
    let SubstepInputs { particles, walls, parameters, .. } = *inputs;
    // With equal lengths, one bounds check serves both.
    let densities = &densities[..particles.len()];
    for block in lists.blocks() {
        let members = &particles[first..][block.members.clone()];
        let states = &densities[first..][block.members.clone()];
        let lanes = BlockLanes::<D>::new(members, states, parameters);

        let sums = sum_over_neighbours::<D, IS_MIXED>(&lanes, block.neighbours, particles, densities, parameters);
        // Seeing whole vectors stored, the compiler keeps the work that leads up to them in vectors.
        let sums = std::hint::black_box(sums);
        let velocities = gather_vectors::<D>(members, |member| &member.velocity);
        let forces = total_forces::<D, IS_MIXED>(&lanes, &sums, &velocities, states, parameters);
        let velocities = integrate_velocities(members, states, velocities, forces, parameters);
        let (forces, velocities) = std::hint::black_box((forces, velocities));

        for (lane, moved) in output.particles[block.members.clone()].iter_mut().enumerate().take(LANES) {
            let mut particle = members[lane];
            for (component, lanes) in particle.velocity.iter_mut().zip(&velocities) {
                *component = lanes.0[lane];
            }
            let is_near_wall = states[lane].is_near_wall;
            walls.move_and_collide::<D>(&mut particle, is_near_wall, parameters.duration, parameters.settings.bounce);
            *moved = particle;
        }
        if let Some(readings) = &mut output.readings {
            let virials = sum_virials(&lanes, block.neighbours, particles, densities, parameters);
            write_readings(&mut readings[block.members], states, &forces, std::hint::black_box(virials), walls);
        }
    }
}

impl<const D: usize> BlockLanes<D> {
    /// Gathers the lanes from the members of a block and their densities.
    #[inline(always)]
    fn new(members: &[Particle], states: &[DensityState], parameters: &SubstepParameters) -> Self {
        Self {
            predicted_positions: gather_vectors(members, |member| &member.predicted_position),
            pressure_terms: gather(states, |state| state.pressure_term),
            viscosities: gather(members, |member| {
                fast_min(member.liquid.viscosity, parameters.max_viscosity * member.liquid.mass())
            }),
            signed_masses: gather(members, |member| member.liquid.signed_mass),
        }
    }
}

/// Tries each of a block's neighbours against all of its members at once. This is the innermost loop of the pass.
#[inline(always)]
fn sum_over_neighbours<const D: usize, const IS_MIXED: bool>(
    block: &BlockLanes<D>,
    neighbours: &[u32],
    particles: &[Particle],
    densities: &[DensityState],
    parameters: &SubstepParameters,
) -> NeighbourSums<D> {
    let radius = Lanes::splat(parameters.kernels.support_radius);
    let mut pressure = [Lanes::default(); D];
    let mut weighted_velocity = [Lanes::default(); D];
    let mut viscous_weight = Lanes::default();
    let mut excess_mass = Lanes::default();
    for &index in neighbours {
        let other = &particles[index as usize];
        let offsets = offsets_from(other, &block.predicted_positions);
        let overlap = (radius - squared_lengths(&offsets).sqrt()).at_least(0.0);
        let pressure_terms = block.pressure_terms + densities[index as usize].pressure_term;
        let repulsion = pressure_terms * overlap * (overlap * overlap);
        let weight = if IS_MIXED { block.viscosities.at_most(other.liquid.viscosity) * overlap } else { overlap };
        viscous_weight += weight;
        if IS_MIXED {
            excess_mass += (block.signed_masses - other.liquid.signed_mass) * overlap;
        }
        for axis in 0..D {
            pressure[axis] += offsets[axis] * repulsion;
            weighted_velocity[axis] += weight * other.velocity[axis];
        }
    }
    NeighbourSums { pressure, weighted_velocity, viscous_weight, excess_mass }
}

/// Returns the force on each member of a block from pressure, viscosity, walls and gravity.
#[inline(always)]
fn total_forces<const D: usize, const IS_MIXED: bool>(
    block: &BlockLanes<D>,
    sums: &NeighbourSums<D>,
    velocities: &[Lanes; D],
    states: &[DensityState],
    parameters: &SubstepParameters,
) -> [Lanes; D] {
    let kernels = &parameters.kernels;
    // In a mixture, the viscosities are in the weights already.
    let viscosities = if IS_MIXED { Lanes::splat(1.0) } else { block.viscosities };
    let viscous_scale = viscosities * kernels.viscosity_laplacian;
    let in_the_open = if D == 3 { EXTRA_BUOYANCY_SCALE_3D } else { 1.0 };

    let mut forces = [Lanes::default(); D];
    for (axis, force) in forces.iter_mut().enumerate() {
        let pressure = sums.pressure[axis] * kernels.gradient;
        let viscous = (sums.weighted_velocity[axis] - velocities[axis] * sums.viscous_weight) * viscous_scale;
        let wall = gather(states, |state| state.wall.repulsion[axis]) * block.pressure_terms;
        let wall_across_axis = gather(states, |state| state.wall.repulsion[axis].abs());
        let extra_buoyancy = (wall_across_axis * WALL_EXTRA_BUOYANCY + in_the_open) * parameters.extra_buoyancy;
        let weight = (block.signed_masses + sums.excess_mass * extra_buoyancy) * parameters.settings.gravity[axis];
        *force = pressure + viscous + wall + weight;
    }
    forces
}

/// Returns the velocities of a block after a substep of semi-implicit Euler, with friction and within the top speed.
#[inline(always)]
fn integrate_velocities<const D: usize>(
    members: &[Particle],
    states: &[DensityState],
    mut velocities: [Lanes; D],
    forces: [Lanes; D],
    parameters: &SubstepParameters,
) -> [Lanes; D] {
    let one = Lanes::splat(1.0);
    let inverse_masses = one / gather(members, |member| member.liquid.mass());
    let viscosities = gather(members, |member| member.liquid.viscosity) * inverse_masses;

    let is_under_pressure = (gather(states, |state| state.pressure_term) * PRESSURE_TO_FLAG).at_most(1.0);
    let wall_friction = gather(states, |state| state.wall.density) * WALL_FRICTION;
    let creep_friction =
        is_under_pressure * viscosities.at_most(FULL_CREEP_VISCOSITY) * (CREEP_FRICTION / FULL_CREEP_VISCOSITY);
    // Friction is implicit, so that no amount of it can reverse a particle.
    let friction = (wall_friction + creep_friction) * viscosities * viscosities;
    let settling = Lanes::splat(parameters.settling.drag * parameters.settling.squared_speed)
        / (squared_lengths(&velocities) + (parameters.settling.squared_speed + EPSILON));
    let damping = one / (one + (friction + settling) * parameters.duration);

    let mut squared_speeds = Lanes::splat(EPSILON);
    for (velocity, force) in velocities.iter_mut().zip(forces) {
        *velocity = (*velocity + force * inverse_masses * parameters.duration) * damping;
        squared_speeds += *velocity * *velocity;
    }
    let speed_limiter = (Lanes::splat(parameters.top_speed) / squared_speeds.sqrt()).at_most(1.0);
    for velocity in &mut velocities {
        *velocity = *velocity * speed_limiter;
    }
    velocities
}

/// Returns the *virial* of each member of a block: the sum, over its neighbours, of their repulsion times half their
/// distance. The other half belongs to the neighbour.
#[inline(always)]
fn sum_virials<const D: usize>(
    block: &BlockLanes<D>,
    neighbours: &[u32],
    particles: &[Particle],
    densities: &[DensityState],
    parameters: &SubstepParameters,
) -> Lanes {
    let radius = Lanes::splat(parameters.kernels.support_radius);
    let mut sum = Lanes::default();
    for &index in neighbours {
        let squared_distance = squared_lengths(&offsets_from(&particles[index as usize], &block.predicted_positions));
        let overlap = (radius - squared_distance.sqrt()).at_least(0.0);
        let pressure_terms = block.pressure_terms + densities[index as usize].pressure_term;
        sum += pressure_terms * squared_distance * overlap * (overlap * overlap);
    }
    sum * (0.5 * parameters.kernels.gradient)
}

/// Reports the density, pressure and total force of each member of a block.
///
/// The pressure is the virial for each unit of volume and each axis, which is the mean force across a face of one
/// pixel. With so few neighbours, that of the equation of state is a tenth or more above the load that it carries.
#[inline(always)]
fn write_readings<const D: usize>(
    readings: &mut [Reading],
    states: &[DensityState],
    forces: &[Lanes; D],
    virials: Lanes,
    walls: &Walls,
) {
    for (lane, (reading, state)) in readings.iter_mut().zip(states).enumerate() {
        let wall_virial = if state.is_near_wall { state.pressure_term * walls.virial(&state.wall) } else { 0.0 };
        let pressure = (virials.0[lane % LANES] + wall_virial) * state.density / D as f32;
        let force = std::array::from_fn(|axis| forces.get(axis).map_or(0.0, |force| force.0[lane % LANES]));
        *reading = Reading { density: state.density, pressure, force };
    }
}
