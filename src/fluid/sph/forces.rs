//! The second pass of a substep: pressure, viscosity and gravity, and the move that they make.

use super::{
    Particle, Reading, Scene, Step,
    density::{Load, Neighbours, across, offsets, vectors_across},
};
use crate::fluid::lanes::{LANES, Lanes, fast_min};

/// How hard walls hold a liquid back. It goes with the viscosity squared, so that water all but slips.
const WALL_GRIP: f32 = 1.0;
/// The layer against a wall is locked more firmly than the rest, and is sorted this much harder for each unit of the wall's density.
const WALL_SORTING: f32 = 16.0;
/// No viscosity that a substep can take makes honey creep,
/// so a thick liquid is also slowed wherever it bears weight. It falls freely all the same.
const CREEP: f32 = 0.04;

/// Writes the batch of particles that starts at `first` to `moved`, one substep on. Unless `IS_MIXED`, all
/// particles are of one liquid.
#[inline(always)]
pub fn advance<const D: usize, const IS_MIXED: bool>(
    scene: &Scene,
    loads: &[Load],
    first: usize,
    neighbours: &Neighbours,
    moved: &mut [Particle],
    mut readings: Option<&mut [Reading]>,
) {
    let (particles, step, kernels) = (scene.particles, scene.step, &scene.step.kernels);
    let (loads, reach) = (&loads[..particles.len()], Lanes::splat(kernels.reach));
    for (block, others) in neighbours.blocks() {
        let (members, own_loads) = (&particles[first..][block.clone()], &loads[first..][block.clone()]);
        let probes = vectors_across::<D>(members, |member| &member.probe);
        let pressure_terms = across(own_loads, |load| load.pressure_term);
        let viscosities = across(members, |it| fast_min(it.liquid.viscosity, step.most_viscosity * it.liquid.mass()));
        let masses = across(members, |member| member.liquid.signed_mass());

        // Whatever can be taken out of these sums is, as there are barely enough registers for the rest.
        let (mut forces, mut flows) = ([Lanes::default(); D], [Lanes::default(); D]);
        let (mut grips, mut outweighs) = (Lanes::default(), Lanes::default());
        for &index in others {
            let other = &particles[index as usize];
            let (offsets, squared) = offsets(&probes, other);
            // A particle is its own neighbour, at no distance.
            let squared = squared + 1e-12;
            let distance = squared.sqrt();
            let gap = (reach - distance).at_least(0.0);
            // Dividing by the square need not wait for the root.
            let push = (pressure_terms + loads[index as usize].pressure_term) / squared * distance * (gap * gap);
            let grip = if IS_MIXED { viscosities.at_most(other.liquid.viscosity) * gap } else { gap };
            grips += grip;
            if IS_MIXED {
                outweighs += (masses - other.liquid.signed_mass()) * gap;
            }
            for axis in 0..D {
                forces[axis] += offsets[axis] * push;
                flows[axis] += grip * other.velocity[axis];
            }
        }

        // Seeing whole vectors stored, the compiler keeps the loop above in vectors.
        let (mut forces, flows, grips, outweighs) = std::hint::black_box((forces, flows, grips, outweighs));
        let velocities = vectors_across::<D>(members, |member| &member.velocity);
        let viscous = if IS_MIXED { Lanes::splat(1.0) } else { viscosities } * kernels.laplacian;
        let sorting = (across(own_loads, |load| load.wall_density) * WALL_SORTING + 1.0) * step.sorting;
        for (axis, force) in forces.iter_mut().enumerate() {
            // A wall pushes back with the particle's own pressure.
            let walls = across(own_loads, |load| load.wall_push[axis]) * pressure_terms * 2.0;
            let drag = (flows[axis] - velocities[axis] * grips) * viscous;
            let weight = (masses + outweighs * sorting) * step.settings.gravity[axis];
            *force = *force * kernels.spiky + drag + walls + weight;
        }
        let (forces, velocities) =
            std::hint::black_box((forces, accelerate(step, members, own_loads, velocities, forces)));

        for (lane, moved) in moved[block.clone()].iter_mut().enumerate().take(LANES) {
            let mut particle = members[lane];
            (0..D).for_each(|axis| particle.velocity[axis] = velocities[axis].0[lane]);
            scene.walls.travel::<D>(&mut particle, own_loads[lane].is_near_wall, step.duration, step.settings.bounce);
            *moved = particle;
        }
        if let Some(readings) = &mut readings {
            for (lane, (reading, &Load { density, pressure_term, .. })) in
                readings[block].iter_mut().zip(own_loads).enumerate()
            {
                let force = std::array::from_fn(|axis| forces.get(axis).map_or(0.0, |force| force.0[lane % LANES]));
                *reading = Reading { density, pressure: pressure_term * density * density * step.stress, force };
            }
        }
    }
}

/// The velocities of a block after a substep of semi-implicit Euler, within the top speed.
#[inline(always)]
fn accelerate<const D: usize>(
    step: &Step,
    members: &[Particle],
    loads: &[Load],
    mut velocities: [Lanes; D],
    forces: [Lanes; D],
) -> [Lanes; D] {
    let one = Lanes::splat(1.0);
    let inverse_masses = one / across(members, |member| member.liquid.mass());
    let viscosities = across(members, |member| member.liquid.viscosity) * inverse_masses;
    let bears_weight = (across(loads, |load| load.pressure_term) * 1e9).at_most(1.0);
    let grip =
        across(loads, |load| load.wall_density) * WALL_GRIP + bears_weight * viscosities.at_most(2.0) * (CREEP / 2.0);
    let kept = one / (one + grip * viscosities * viscosities * step.duration);
    let mut squares = Lanes::splat(1e-12);
    for (velocity, force) in velocities.iter_mut().zip(forces) {
        *velocity = (*velocity + force * inverse_masses * step.duration) * kept;
        squares += *velocity * *velocity;
    }
    let allowed = (one * step.top_speed / squares.sqrt()).at_most(1.0);
    velocities.iter_mut().for_each(|velocity| *velocity = *velocity * allowed);
    velocities
}
