//! Vorticity confinement (Fedkiw, Stam and Jensen 2001), which gives back the spin that advection smears out.
//!
//! The force is along `N × ω`, where `ω` is the curl of the velocity, and `N` is the unit vector up the gradient of
//! `|ω|`, toward the centre of an eddy. So it pushes each eddy the way that it already turns. Advection smears more at
//! a higher speed, so here the force grows with the speed too.
//!
//! Left to itself, the force feeds eddies faster than the solver drains them, and air that nothing drives never calms.
//! So it has a *budget*: a share of the kinetic energy that the solver lost in the same tick. If it would add more
//! than that, it is weakened by one factor throughout the grid.

use super::{
    air::Air,
    energy,
    grid_loop::{CHUNK, Chunk, Cursor, GridLoop, chunk_from_fn},
};
use crate::simd::fast_min;

/// The force for each unit of vorticity and of speed, at the default setting.
const CONFINEMENT: f32 = 0.18;
/// The force stops growing at this speed, in cells a tick.
const SATURATION_SPEED: f32 = 1.0;
/// This is added to the square of the gradient, so that uniform vorticity does not divide by zero.
const MIN_SQUARED_GRADIENT: f32 = 1e-12;
/// The planes that air can turn in, each as two axes. The curl has a component for each, and 2D has only the first.
const PLANES: [[usize; 2]; 3] = [[0, 1], [1, 2], [2, 0]];
/// At this `vorticity` the budget is half of what was lost. It nears the whole as `vorticity` grows.
const HALF_BUDGET_VORTICITY: f32 = 0.1;

/// Returns the factor, from 0 to 1, that keeps the confinement `forces` within their budget.
pub fn affordable_share(air: &Air, forces: &[Vec<f32>], energy_lost: f64, grid: GridLoop) -> f32 {
    let vorticity = air.settings.vorticity;
    let budget = energy_lost.max(0.0) * f64::from(vorticity / (vorticity + HALF_BUDGET_VORTICITY));
    let energy_added = energy::added_by(air, forces, grid);
    // The energy is a convex function of the factor, so a share of the forces adds at most that share of it.
    if energy_added > budget { (budget / energy_added) as f32 } else { 1.0 }
}

/// Writes the confinement force at the centre of each cell to `forces`. `scratch` is overwritten.
pub fn compute_confinement(air: &Air, forces: &mut [Vec<f32>], scratch: &mut [f32], grid: GridLoop) {
    match forces {
        [x, y] => compute_confinement_in(air, [x, y], scratch, grid),
        [x, y, z] => compute_confinement_in(air, [x, y, z], scratch, grid),
        _ => unreachable!("a grid has two or three axes"),
    }
}

/// Returns the planes that air can turn in, in `D` dimensions.
#[inline(always)]
fn planes<const D: usize>() -> &'static [[usize; 2]] {
    if D == 2 { &PLANES[..1] } else { &PLANES }
}

/// Does the work in `D` dimensions. `fields` hold the curl until the last loop replaces it with the force.
fn compute_confinement_in<const D: usize>(
    air: &Air,
    mut fields: [&mut [f32]; D],
    magnitude: &mut [f32],
    grid: GridLoop,
) {
    for (curl, &[a, b]) in fields.iter_mut().zip(planes::<D>()) {
        grid.write(
            curl,
            #[inline(always)]
            |at, curl| {
                let b_along_a = velocity_derivative(air, at, b, a);
                let a_along_b = velocity_derivative(air, at, a, b);
                *curl = chunk_from_fn(|i| b_along_a[i] - a_along_b[i]);
            },
        );
    }
    grid.write(
        magnitude,
        #[inline(always)]
        |at, magnitude| {
            let mut squares = [0.0; CHUNK];
            for curl in &fields[..planes::<D>().len()] {
                let curl = at.read(curl, 0);
                squares = chunk_from_fn(|i| squares[i] + curl[i] * curl[i]);
            }
            *magnitude = chunk_from_fn(|i| squares[i].sqrt());
        },
    );
    grid.write_many(
        fields,
        #[inline(always)]
        |at, chunks| replace_curl_with_force(air, at, magnitude, chunks),
    );
}

/// Returns the derivative of one component of the velocity along another axis, at the centres of a chunk's cells.
#[inline(always)]
fn velocity_derivative(air: &Air, at: Cursor, component: usize, axis: usize) -> Chunk {
    let velocity = &air.velocity[component];
    let to_far_face = air.lattice.strides[component];
    let stride = air.lattice.strides[axis];
    let next_near = at.read(velocity, stride);
    let next_far = at.read(velocity, stride + to_far_face);
    let previous_near = at.read(velocity, -stride);
    let previous_far = at.read(velocity, to_far_face - stride);
    chunk_from_fn(|i| ((next_near[i] + next_far[i]) - (previous_near[i] + previous_far[i])) * 0.25)
}

/// Takes the curl in `chunks`, one for each plane, and leaves the force there, one for each axis.
#[inline(always)]
fn replace_curl_with_force<const D: usize>(air: &Air, at: Cursor, magnitude: &[f32], chunks: [&mut Chunk; D]) {
    // The gradient and the speed are both left at twice their size. `N` is normalised, and the speed is halved below.
    const MAX_SQUARED_SPEED: f32 = (2.0 * SATURATION_SPEED) * (2.0 * SATURATION_SPEED);
    let mut gradient = [[0.0; CHUNK]; D];
    let mut squared_gradient = [MIN_SQUARED_GRADIENT; CHUNK];
    let mut squared_speed = [0.0; CHUNK];
    for (axis, slope) in gradient.iter_mut().enumerate() {
        let stride = air.lattice.strides[axis];
        let before = at.read(magnitude, -stride);
        let here = at.read(magnitude, 0);
        let after = at.read(magnitude, stride);
        let open_before = at.read(&air.obstacles.faces[axis], 0);
        let open_after = at.read(&air.obstacles.faces[axis], stride);
        let near = at.read(&air.velocity[axis], 0);
        let far = at.read(&air.velocity[axis], stride);
        *slope = chunk_from_fn(|i| (after[i] - here[i]) * open_after[i] + (here[i] - before[i]) * open_before[i]);
        squared_gradient = chunk_from_fn(|i| squared_gradient[i] + slope[i] * slope[i]);
        squared_speed = chunk_from_fn(|i| squared_speed[i] + (near[i] + far[i]) * (near[i] + far[i]));
    }

    let gain = CONFINEMENT * air.settings.vorticity;
    let is_air = at.read(&air.obstacles.cells, 0);
    let scale = chunk_from_fn(|i| {
        let speed_over_gradient = (fast_min(squared_speed[i], MAX_SQUARED_SPEED) / squared_gradient[i]).sqrt();
        gain * 0.5 * is_air[i] * speed_over_gradient
    });
    let mut force = [[0.0; CHUNK]; D];
    for (curl, &[a, b]) in chunks.iter().zip(planes::<D>()) {
        force[a] = chunk_from_fn(|i| force[a][i] + gradient[b][i] * curl[i] * scale[i]);
        force[b] = chunk_from_fn(|i| force[b][i] - gradient[a][i] * curl[i] * scale[i]);
    }
    for (chunk, component) in chunks.into_iter().zip(&force) {
        *chunk = *component;
    }
}
