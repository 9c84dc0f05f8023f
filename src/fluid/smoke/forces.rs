//! The forces on the air. They are found at the centres of cells, as accelerations, and then applied to the faces.

use super::{
    air::Air,
    grid_loop::{GridLoop, chunk_from_fn},
    settings::{Conditions, MAX_SPEED, VERTICAL},
};
use crate::simd::{fast_max, fast_min};

/// The fraction of the world's gravity that air feels. At the whole of it a plume would cross the world in a second.
const GRAVITY_SCALE: f32 = 0.5;
/// The temperature of the air outside, in kelvin.
const AMBIENT_TEMPERATURE: f32 = 293.0;
/// Colder air is no heavier than air at this temperature, in kelvin.
const MIN_TEMPERATURE: f32 = AMBIENT_TEMPERATURE / 2.0;
/// The fraction of its speed that air loses in a tick while it is calming.
const CALMING_RATE: f32 = 0.03;
/// Every eddy loses at least this fraction of its speed in a tick. Real eddies break up into ones that are small
/// enough for viscosity. A grid is too coarse for that, and in 2D they merge instead, and would turn for ever.
const MIN_EDDY_DECAY: f32 = 0.002;
/// The largest eddy in a square box decays at this many times viscosity ÷ side²: the least eigenvalue of Stokes flow.
const SLOWEST_STOKES_MODE: f32 = 52.3;
/// The damping in stable layers for each unit of buoyancy frequency. At 2 a layer would not bob at all.
const LAYER_DAMPING: f32 = 0.8;
/// The greatest fraction of its vertical speed that air loses to a stable layer in a tick.
const MAX_LAYER_DAMPING: f32 = 0.2;
/// Air stops at this speed, in cells a tick, so that no field fills with subnormal numbers, which are slow.
const NEGLIGIBLE_SPEED: f32 = 1e-12;

/// The force of vorticity confinement.
#[derive(Clone, Copy)]
pub struct Confinement<'a> {
    /// For each axis, the whole force in each cell.
    pub forces: &'a [Vec<f32>],
    /// The share of it that is applied, from 0 to 1.
    pub share: f32,
}

/// Applies one tick of buoyancy, and leaves its downward force on each cell in `buoyancy`.
pub fn apply_buoyancy(air: &mut Air, conditions: &Conditions, buoyancy: &mut [f32], grid: GridLoop) {
    compute_buoyancy(air, conditions, buoyancy, grid);
    let stride = air.lattice.strides[VERTICAL];
    let openness = &air.obstacles.faces[VERTICAL];
    grid.write(
        &mut air.velocity[VERTICAL],
        #[inline(always)]
        |at, velocity| {
            let above = at.read(buoyancy, -stride);
            let below = at.read(buoyancy, 0);
            let openness = at.read(openness, 0);
            *velocity = chunk_from_fn(|i| limited(velocity[i] + 0.5 * (above[i] + below[i]), openness[i]));
        },
    );
}

/// Returns a face's velocity within the solver's limits. It is 0 if the face is closed.
#[inline(always)]
fn limited(velocity: f32, openness: f32) -> f32 {
    let clamped = fast_min(fast_max(velocity, -MAX_SPEED), MAX_SPEED);
    if (openness > 0.0) & (clamped.abs() > NEGLIGIBLE_SPEED) { clamped } else { 0.0 }
}

/// Returns the fraction of its speed that all air loses in a tick. With what viscosity takes from the largest eddy
/// that the grid can hold, it makes up [`MIN_EDDY_DECAY`], so air that is viscous enough has no drag.
fn drag(air: &Air) -> f32 {
    let [width, height, _] = air.obstacles.size;
    let side = width.max(height) as f32;
    let viscous_decay = SLOWEST_STOKES_MODE * air.settings.viscosity / (side * side);
    (MIN_EDDY_DECAY - viscous_decay).max(0.0)
}

/// Writes the downward force on each cell from the lift of hot air and light smoke. Densities above 1 lift no more.
fn compute_buoyancy(air: &Air, conditions: &Conditions, buoyancy: &mut [f32], grid: GridLoop) {
    let lift = -conditions.gravity * GRAVITY_SCALE * air.settings.buoyancy / air.cell_size();
    grid.write(
        buoyancy,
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
            *force = chunk_from_fn(|i| lift * lightness[i]);
        },
    );
}

/// Gives each open face the mean of the confinement in its two cells, and then slows it by one tick of drag, or of
/// calming, and of the damping in stable layers.
pub fn damp_and_confine(
    air: &mut Air,
    conditions: &Conditions,
    confinement: Confinement,
    buoyancy: &[f32],
    grid: GridLoop,
) {
    let speed_kept = 1.0 - if conditions.is_calming { CALMING_RATE } else { drag(air) };
    let half_share = 0.5 * confinement.share;
    for (axis, (component, force)) in air.velocity.iter_mut().zip(confinement.forces).enumerate() {
        let stride = air.lattice.strides[axis];
        let openness = &air.obstacles.faces[axis];
        grid.write(
            component,
            #[inline(always)]
            |at, velocity| {
                let before = at.read(force, -stride);
                let after = at.read(force, 0);
                let mut changed = chunk_from_fn(|i| (velocity[i] + half_share * (before[i] + after[i])) * speed_kept);
                if axis == VERTICAL {
                    let above = at.read(buoyancy, -stride);
                    let below = at.read(buoyancy, 0);
                    changed = chunk_from_fn(|i| changed[i] * (1.0 - layer_damping(above[i], below[i])));
                }
                let openness = at.read(openness, 0);
                *velocity = chunk_from_fn(|i| limited(changed[i], openness[i]));
            },
        );
    }
}

/// Returns the fraction of its vertical speed that air loses in a tick, between two cells with these downward forces.
///
/// Where light air lies on heavy, air that is pushed up or down bobs back at the *buoyancy frequency*, which is the
/// root of the force's gradient. Real air soon loses that motion to waves and small eddies that no grid can hold.
/// Without the loss, a plume that meets a ceiling rolls on down the walls and stirs the whole room.
#[inline(always)]
fn layer_damping(force_above: f32, force_below: f32) -> f32 {
    let buoyancy_frequency = fast_max(force_below - force_above, 0.0).sqrt();
    fast_min(LAYER_DAMPING * buoyancy_frequency, MAX_LAYER_DAMPING)
}
