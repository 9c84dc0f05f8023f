//! Viscosity, diffusion, cooling and decay. Diffusion is explicit, one axis at a time, in as many sweeps as it needs.

use super::{
    advection::apply_fluxes,
    air::Air,
    grid_loop::{Chunk, Cursor, GridLoop, chunk_from_fn},
    settings::{Conditions, NEGLIGIBLE_AMOUNT},
};

/// The most that one sweep may diffuse and stay stable, in cells².
const MAX_SWEEP_RATE: f32 = 0.25;
/// The fraction of its heat that air loses in a tick.
const COOLING_RATE: f32 = 0.004;

/// One explicit step of diffusion along one axis.
struct Sweep {
    axis: usize,
    /// The diffusion coefficient times the step's duration, in cells².
    rate: f32,
}

/// Lists the sweeps of one tick for a coefficient in pixels²/tick. There are none if it is 0.
fn sweeps(air: &Air, coefficient: f32) -> impl Iterator<Item = Sweep> + use<> {
    let total_rate = coefficient / (air.cell_size() * air.cell_size());
    let count = (total_rate / MAX_SWEEP_RATE).ceil();
    let axes = air.lattice.axes;
    (0..count as u32).flat_map(move |_| (0..axes).map(move |axis| Sweep { axis, rate: total_rate / count }))
}

/// Applies one tick of viscosity. `scratch` is overwritten.
pub fn diffuse_velocity(air: &mut Air, scratch: &mut Vec<f32>, grid: GridLoop) {
    for Sweep { axis, rate } in sweeps(air, air.settings.viscosity) {
        let stride = air.lattice.strides[axis];
        for (component, velocity) in air.velocity.iter_mut().enumerate() {
            let stencil = ViscosityStencil {
                velocity,
                openness: &air.obstacles.faces[component],
                sweep_openness: &air.obstacles.faces[axis],
                interior_mask: &air.obstacles.interior_mask,
                to_cell_before: -air.lattice.strides[component],
                wall_weight: if axis == component { 1.0 } else { 2.0 },
            };
            let to_passage_after = if axis == component { 0 } else { stride };
            grid.write(
                scratch,
                #[inline(always)]
                |at, diffused| {
                    let here = at.read(stencil.velocity, 0);
                    let openness = at.read(stencil.openness, 0);
                    let before = stencil.difference(at, -stride, 0);
                    let after = stencil.difference(at, stride, to_passage_after);
                    *diffused = chunk_from_fn(|i| {
                        // A closed face has no flow.
                        if openness[i] > 0.0 { here[i] + rate * (before[i] + after[i]) } else { 0.0 }
                    });
                },
            );
            std::mem::swap(velocity, scratch);
        }
    }
}

/// What it takes to diffuse one component of the velocity along one axis.
struct ViscosityStencil<'a> {
    velocity: &'a [f32],
    /// The openness of the faces that `velocity` is on.
    openness: &'a [f32],
    /// The openness of the faces along the axis of the sweep.
    sweep_openness: &'a [f32],
    /// A field that is 1 in every cell, and 0 in the padding.
    interior_mask: &'a [f32],
    /// The offset from a face of `velocity` to the cell before it.
    to_cell_before: isize,
    /// How hard a wall drags, where a still neighbour would be 1. Air does not slip along a wall, and one that it
    /// flows along lies half as far off as the next face would.
    wall_weight: f32,
}

impl ViscosityStencil<'_> {
    /// Returns how much faster than each face of a chunk its neighbour at `to_neighbour` is. A wall counts as still,
    /// and the air outside as no different. `to_passage` leads to the faces along the sweep that lie on the way there.
    #[inline(always)]
    fn difference(&self, at: Cursor, to_neighbour: isize, to_passage: isize) -> Chunk {
        let here = at.read(self.velocity, 0);
        let neighbour = at.read(self.velocity, to_neighbour);
        let neighbour_openness = at.read(self.openness, to_neighbour);
        let neighbour_is_interior = at.read(self.interior_mask, to_neighbour);
        let passage = at.read(self.sweep_openness, to_passage);
        let passage_before = at.read(self.sweep_openness, to_passage + self.to_cell_before);
        let wall_weight = self.wall_weight;
        chunk_from_fn(|i| {
            let is_open_border = (neighbour_is_interior[i] == 0.0) & (passage[i] + passage_before[i] > 0.0);
            let at_boundary = if is_open_border { 0.0 } else { -here[i] * wall_weight };
            if neighbour_openness[i] > 0.0 { neighbour[i] - here[i] } else { at_boundary }
        })
    }
}

/// Applies one tick of diffusion to the heat and every smoke, as fluxes through open faces. `scratch` is overwritten.
pub fn diffuse_heat_and_smoke(air: &mut Air, scratch: &mut [f32], grid: GridLoop) {
    for Sweep { axis, rate } in sweeps(air, air.settings.diffusion) {
        let stride = air.lattice.strides[axis];
        let openness = &air.obstacles.faces[axis];
        let smokes = air.smokes.iter_mut().filter(|smoke| !smoke.is_empty());
        for field in smokes.chain([&mut air.heat]) {
            grid.write(
                scratch,
                #[inline(always)]
                |at, fluxes| {
                    let before = at.read(field, -stride);
                    let after = at.read(field, 0);
                    let openness = at.read(openness, 0);
                    *fluxes = chunk_from_fn(|i| flush_to_zero((before[i] - after[i]) * openness[i] * rate));
                },
            );
            apply_fluxes(field, scratch, stride, grid);
        }
    }
}

/// Takes away what each smoke and the heat lose in one tick.
pub fn decay_heat_and_smoke(air: &mut Air, conditions: &Conditions, grid: GridLoop) {
    for (smoke, rate) in air.smokes.iter_mut().zip(conditions.decay) {
        if !smoke.is_empty() && rate > 0.0 {
            decay(smoke, rate, grid);
        }
    }
    decay(&mut air.heat, COOLING_RATE, grid);
}

/// Takes the fraction `rate` from every value of a field.
fn decay(field: &mut [f32], rate: f32, grid: GridLoop) {
    grid.write(
        field,
        #[inline(always)]
        |_, field| *field = chunk_from_fn(|i| flush_to_zero(field[i] - field[i] * rate)),
    );
}

/// Returns 0 in place of a negligible amount.
#[inline(always)]
fn flush_to_zero(amount: f32) -> f32 {
    if amount.abs() > NEGLIGIBLE_AMOUNT { amount } else { 0.0 }
}
