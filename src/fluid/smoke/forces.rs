//! The forces on the air. They are summed at the centres of cells, as accelerations, and then applied to the faces.

use super::{
    air::Air,
    grid_loop::{GridLoop, chunk_from_fn},
    settings::{Conditions, MAX_SPEED},
    vorticity,
};
use crate::fluid::lanes::{fast_max, fast_min};

/// The fraction of the world's gravity that air feels. At the whole of it a plume would cross the world in a second.
const GRAVITY_SCALE: f32 = 0.5;
/// The temperature of the air outside, in kelvin.
const AMBIENT_TEMPERATURE: f32 = 293.0;
/// Colder air is no heavier than air at this temperature, in kelvin.
const MIN_TEMPERATURE: f32 = AMBIENT_TEMPERATURE / 2.0;
/// The fraction of its speed that air loses in a tick while it is calming.
const CALMING_RATE: f32 = 0.03;
/// Air stops at this speed, in cells a tick, so that no field fills with subnormal numbers, which are slow.
const NEGLIGIBLE_SPEED: f32 = 1e-12;

/// Applies one tick of vorticity confinement, buoyancy and calming. `forces` and `scratch` are overwritten.
pub fn apply_forces(
    air: &mut Air,
    conditions: &Conditions,
    forces: &mut [Vec<f32>],
    scratch: &mut [f32],
    grid: GridLoop,
) {
    if air.settings.vorticity > 0.0 && !conditions.is_calming {
        vorticity::compute_confinement(air, forces, scratch, grid);
    } else {
        for component in forces.iter_mut() {
            grid.write(component, |_, chunk| chunk.fill(0.0));
        }
    }
    add_buoyancy(air, conditions, &mut forces[1], grid);
    let damping = if conditions.is_calming { 1.0 - CALMING_RATE } else { 1.0 };
    accelerate(air, forces, damping, grid);
}

/// Adds the lift of hot air and light smoke to the downward force on each cell. Densities above 1 lift no more.
fn add_buoyancy(air: &Air, conditions: &Conditions, vertical_force: &mut [f32], grid: GridLoop) {
    let lift = -conditions.gravity * GRAVITY_SCALE * air.settings.buoyancy / air.cell_size();
    grid.write(
        vertical_force,
        #[inline(always)]
        |at, force| {
            // An ideal gas that is warmed by ΔT to T loses ΔT ÷ T of its density.
            let heat = at.read(&air.heat, 0);
            let mut lightness = chunk_from_fn(|i| heat[i] / fast_max(heat[i] + AMBIENT_TEMPERATURE, MIN_TEMPERATURE));
            for (smoke, smoke_lightness) in air.smokes.iter().zip(conditions.lightness) {
                if !smoke.is_empty() {
                    let density = at.read(smoke, 0);
                    lightness = chunk_from_fn(|i| lightness[i] + smoke_lightness * fast_min(density[i], 1.0));
                }
            }
            *force = chunk_from_fn(|i| force[i] + lift * lightness[i]);
        },
    );
}

/// Multiplies the velocity of each open face by `damping`, and adds the mean of the forces in its two cells.
fn accelerate(air: &mut Air, forces: &[Vec<f32>], damping: f32, grid: GridLoop) {
    for (axis, (component, force)) in air.velocity.iter_mut().zip(forces).enumerate() {
        let stride = air.lattice.strides[axis];
        let openness = &air.obstacles.faces[axis];
        grid.write(
            component,
            #[inline(always)]
            |at, velocity| {
                let before = at.read(force, -stride);
                let after = at.read(force, 0);
                let openness = at.read(openness, 0);
                *velocity = chunk_from_fn(|i| {
                    let accelerated = velocity[i] * damping + 0.5 * (before[i] + after[i]);
                    let clamped = fast_min(fast_max(accelerated, -MAX_SPEED), MAX_SPEED);
                    if (openness[i] > 0.0) & (clamped.abs() > NEGLIGIBLE_SPEED) { clamped } else { 0.0 }
                });
            },
        );
    }
}
