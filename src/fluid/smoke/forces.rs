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
/// Every eddy loses at least this fraction of its speed in a tick. Real eddies break up into ones that are small
/// enough for viscosity. A grid is too coarse for that, and in 2D they merge instead, and would turn for ever.
const MIN_EDDY_DECAY: f32 = 0.002;
/// The largest eddy in a square box decays at this many times viscosity ÷ side²: the least eigenvalue of Stokes flow.
const SLOWEST_STOKES_MODE: f32 = 52.3;
/// The damping in stable layers for each unit of buoyancy frequency. At 2 a layer would not bob at all.
const LAYER_DAMPING: f32 = 0.75;
/// The greatest fraction of its vertical speed that air loses to a stable layer in a tick.
const MAX_LAYER_DAMPING: f32 = 0.2;
/// The axis along which gravity pulls.
const VERTICAL: usize = 1;
/// Air stops at this speed, in cells a tick, so that no field fills with subnormal numbers, which are slow.
const NEGLIGIBLE_SPEED: f32 = 1e-12;

/// What changes the velocity in one tick, apart from the pressure.
struct Acceleration<'a> {
    /// For each axis, the confinement force in each cell.
    confinement: &'a [Vec<f32>],
    /// The share of that force which is applied.
    confinement_share: f32,
    /// The downward force of buoyancy in each cell.
    buoyancy: &'a [f32],
    /// The fraction of its speed that all air keeps.
    speed_kept: f32,
}

/// Applies one tick of vorticity confinement, buoyancy and drag. `energy_lost` is what advection has just lost.
/// `forces` and `scratch` are overwritten.
pub fn apply_forces(
    air: &mut Air,
    conditions: &Conditions,
    energy_lost: f64,
    forces: &mut [Vec<f32>],
    scratch: &mut [f32],
    grid: GridLoop,
) {
    let mut confinement_share = 0.0;
    if air.settings.vorticity > 0.0 && !conditions.is_calming {
        vorticity::compute_confinement(air, forces, scratch, grid);
        confinement_share = vorticity::affordable_share(air, forces, energy_lost, grid);
    }
    compute_buoyancy(air, conditions, scratch, grid);
    let drag = if conditions.is_calming { CALMING_RATE } else { drag(air) };
    let acceleration =
        Acceleration { confinement: forces, confinement_share, buoyancy: scratch, speed_kept: 1.0 - drag };
    accelerate(air, &acceleration, grid);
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

/// Slows each open face by the drag, and adds the mean of the forces in its two cells.
fn accelerate(air: &mut Air, acceleration: &Acceleration, grid: GridLoop) {
    let &Acceleration { confinement, confinement_share, buoyancy, speed_kept } = acceleration;
    for (axis, (component, force)) in air.velocity.iter_mut().zip(confinement).enumerate() {
        let stride = air.lattice.strides[axis];
        let openness = &air.obstacles.faces[axis];
        grid.write(
            component,
            #[inline(always)]
            |at, velocity| {
                let before = at.read(force, -stride);
                let after = at.read(force, 0);
                let mut accelerated =
                    chunk_from_fn(|i| velocity[i] * speed_kept + 0.5 * confinement_share * (before[i] + after[i]));
                if axis == VERTICAL {
                    let above = at.read(buoyancy, -stride);
                    let below = at.read(buoyancy, 0);
                    accelerated = chunk_from_fn(|i| {
                        accelerated[i] * (1.0 - layer_damping(above[i], below[i])) + 0.5 * (above[i] + below[i])
                    });
                }
                let openness = at.read(openness, 0);
                *velocity = chunk_from_fn(|i| {
                    let clamped = fast_min(fast_max(accelerated[i], -MAX_SPEED), MAX_SPEED);
                    if (openness[i] > 0.0) & (clamped.abs() > NEGLIGIBLE_SPEED) { clamped } else { 0.0 }
                });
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
