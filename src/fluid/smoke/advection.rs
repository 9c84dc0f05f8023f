//! Advection: moving things along with the air, one axis and at most one cell at a time.
//!
//! Velocity and heat are semi-Lagrangian: each value is traced back along the flow and interpolated. Smoke moves by
//! the flux across each face instead, which conserves it and cannot take it through a wall.

use super::{
    air::Air,
    grid_loop::{Chunk, Cursor, GridLoop, chunk_from_fn},
    settings::{MAX_SPEED, NEGLIGIBLE_AMOUNT},
};
use crate::simd::{fast_max, fast_min};

/// The division of a tick that keeps every move within one cell.
struct Substeps {
    count: u32,
    /// The length of each, in ticks.
    duration: f32,
}

impl Substeps {
    /// Divides the tick for the present velocity of the air.
    fn new(air: &Air, grid: GridLoop) -> Self {
        let count = air.max_face_speed(grid).ceil().clamp(1.0, MAX_SPEED);
        Self { count: count as u32, duration: count.recip() }
    }
}

/// The flow along one axis during one substep.
#[derive(Clone, Copy)]
struct AxisFlow<'a> {
    /// The velocity through each face, in cells a tick.
    velocity: &'a [f32],
    /// The openness of each face.
    openness: &'a [f32],
    stride: isize,
    /// The length of the substep, in ticks.
    duration: f32,
}

/// Advects the velocity by itself, as it was at the start of the tick. `old_velocity` and `scratch` are overwritten.
pub fn advect_velocity(air: &mut Air, old_velocity: &mut [Vec<f32>], scratch: &mut Vec<f32>, grid: GridLoop) {
    let Substeps { count, duration } = Substeps::new(air, grid);
    let strides = air.lattice.strides;
    air.velocity.swap_with_slice(old_velocity);
    for (component, (field, openness)) in air.velocity.iter_mut().zip(&air.obstacles.faces).enumerate() {
        let to_cell_before = -strides[component];
        for substep in 0..count {
            for (axis, (flow, stride)) in old_velocity.iter().zip(strides).enumerate() {
                let is_first_sweep = substep == 0 && axis == 0;
                let source = if is_first_sweep { &old_velocity[component] } else { &*field };
                grid.write(
                    scratch,
                    #[inline(always)]
                    |at, advected| {
                        // These are the faces along `axis` of the two cells that each face of `component` lies between.
                        let a = at.read(flow, 0);
                        let b = at.read(flow, stride);
                        let c = at.read(flow, to_cell_before);
                        let d = at.read(flow, to_cell_before + stride);
                        let distances = if axis == component {
                            chunk_from_fn(|i| a[i] * duration)
                        } else {
                            chunk_from_fn(|i| ((a[i] + b[i]) + (c[i] + d[i])) * (0.25 * duration))
                        };
                        *advected = trace_back(at, source, stride, &distances, at.read(openness, 0));
                    },
                );
                std::mem::swap(field, scratch);
            }
        }
    }
}

/// Advects the heat and every smoke that is in use. `scratch` is overwritten.
pub fn advect_heat_and_smoke(air: &mut Air, tick: u64, scratch: &mut Vec<f32>, grid: GridLoop) {
    let Substeps { count, duration } = Substeps::new(air, grid);
    let axes = air.lattice.axes;
    for _ in 0..count {
        for turn in 0..axes {
            // Taking the axes in turn skews the flow a little, so the order is reversed every tick.
            let axis = if tick % 2 == 1 { axes - 1 - turn } else { turn };
            let stride = air.lattice.strides[axis];
            let flow =
                AxisFlow { velocity: &air.velocity[axis], openness: &air.obstacles.faces[axis], stride, duration };

            advect_heat(&air.heat, flow, &air.obstacles.cells, scratch, grid);
            std::mem::swap(&mut air.heat, scratch);

            for smoke in air.smokes.iter_mut().filter(|smoke| !smoke.is_empty()) {
                grid.write(
                    scratch,
                    #[inline(always)]
                    |at, fluxes| *fluxes = smoke_fluxes(at, smoke, flow),
                );
                apply_fluxes(smoke, scratch, stride, grid);
            }
        }
    }
}

/// Writes to `advected` the heat after one substep along one axis. It is 0 wherever `air_mask` is.
fn advect_heat(heat: &[f32], flow: AxisFlow, air_mask: &[f32], advected: &mut [f32], grid: GridLoop) {
    let AxisFlow { velocity, stride, duration, .. } = flow;
    grid.write(
        advected,
        #[inline(always)]
        |at, advected| {
            let before = at.read(velocity, 0);
            let after = at.read(velocity, stride);
            // Only what flows in counts, so that no heat is drawn through a wall.
            let distances = chunk_from_fn(|i| (fast_max(before[i], 0.0) + fast_min(after[i], 0.0)) * duration);
            *advected = trace_back(at, heat, stride, &distances, at.read(air_mask, 0));
        },
    );
}

/// Returns the values of `field` that lie `distances` cells back along an axis. They are 0 wherever `mask` is.
#[inline(always)]
fn trace_back(at: Cursor, field: &[f32], stride: isize, distances: &Chunk, mask: &Chunk) -> Chunk {
    let far_before = at.read(field, -2 * stride);
    let before = at.read(field, -stride);
    let here = at.read(field, 0);
    let after = at.read(field, stride);
    let far_after = at.read(field, 2 * stride);
    chunk_from_fn(
        #[inline(always)]
        |i| {
            let is_forward = distances[i] > 0.0;
            let far_upwind = select(is_forward, far_before[i], far_after[i]);
            let upwind = select(is_forward, before[i], after[i]);
            let downwind = select(is_forward, after[i], before[i]);
            let value = clamped_cubic(downwind, here[i], upwind, far_upwind, fast_min(distances[i].abs(), 1.0));
            select(mask[i] > 0.0, value, 0.0)
        },
    )
}

/// Evaluates the cubic through four evenly spaced values, a fraction `t` of the way from `from` to `to`.
/// The result is kept between those two, so that it cannot overshoot.
#[inline(always)]
fn clamped_cubic(before: f32, from: f32, to: f32, after: f32, t: f32) -> f32 {
    let curvature = (2.0 - t) * (before - 2.0 * from + to) + (1.0 + t) * (from - 2.0 * to + after);
    let value = from + t * (to - from - (1.0 - t) * curvature * (1.0 / 6.0));
    fast_min(fast_max(value, fast_min(from, to)), fast_max(from, to))
}

/// Moves each of `fluxes` from the cell before its face to the cell after it.
pub fn apply_fluxes(field: &mut [f32], fluxes: &[f32], stride: isize, grid: GridLoop) {
    grid.write(
        field,
        #[inline(always)]
        |at, field| {
            let inflow = at.read(fluxes, 0);
            let outflow = at.read(fluxes, stride);
            *field = chunk_from_fn(|i| field[i] + (inflow[i] - outflow[i]));
        },
    );
}

/// Returns the density that crosses each face of a chunk, by second-order upwinding with a limited slope.
///
/// ```text
/// | behind | donor -> receiver |      The arrow is the face, and the way that the air crosses it.
/// ```
#[inline(always)]
fn smoke_fluxes(at: Cursor, smoke: &[f32], flow: AxisFlow) -> Chunk {
    /// A speed in cells a tick that keeps still air from dividing by zero.
    const MIN_OUTFLOW: f32 = 1e-12;
    let AxisFlow { velocity, openness, stride, duration } = flow;
    let far_before = at.read(smoke, -2 * stride);
    let before = at.read(smoke, -stride);
    let after = at.read(smoke, 0);
    let far_after = at.read(smoke, stride);
    let velocity_before = at.read(velocity, -stride);
    let velocity_here = at.read(velocity, 0);
    let velocity_after = at.read(velocity, stride);
    let openness = at.read(openness, 0);
    chunk_from_fn(
        #[inline(always)]
        |i| {
            let is_forward = velocity_here[i] > 0.0;
            let behind = select(is_forward, far_before[i], far_after[i]);
            let donor = select(is_forward, before[i], after[i]);
            let receiver = select(is_forward, after[i], before[i]);
            let other_outflow = select(is_forward, -velocity_before[i], velocity_after[i]);

            let speed = velocity_here[i].abs();
            let courant = fast_min(speed * openness[i] * duration, 1.0);
            let flux = courant * (donor + (1.0 - courant) * limited_half_slope(behind, donor, receiver));
            // A cell that empties through both faces must not give more than it has.
            let max_flux = donor * speed / (speed + fast_max(other_outflow, MIN_OUTFLOW));
            if donor > NEGLIGIBLE_AMOUNT { fast_min(flux, max_flux).copysign(velocity_here[i]) } else { 0.0 }
        },
    )
}

/// Returns the change from the centre of the middle of three cells to its far face, by the monotonised central
/// limiter (van Leer 1977). It is 0 at a peak or a trough, so that no new ones are made.
#[inline(always)]
fn limited_half_slope(before: f32, middle: f32, after: f32) -> f32 {
    let backward = middle - before;
    let forward = after - middle;
    let magnitude = fast_min(fast_min(backward.abs(), forward.abs()), (backward + forward).abs() * 0.25);
    if backward * forward > 0.0 { magnitude.copysign(backward) } else { 0.0 }
}

/// Chooses between two values that have both been loaded already, so that a loop needs no branch and vectorises.
#[inline(always)]
fn select(condition: bool, if_true: f32, if_false: f32) -> f32 {
    if condition { if_true } else { if_false }
}
