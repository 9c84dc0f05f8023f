//! The pressure projection, which makes the air incompressible.
//!
//! # The equation
//!
//! After advection and forces, more air flows into some cells than out of them. The projection finds a pressure `p`
//! for each cell, and takes from the velocity on each open face the rise in pressure across it. The flow through a
//! face is its velocity times its *openness* `w`, from 0 in a wall to 1. So no cell gains or loses air if, for each,
//!
//! ```text
//!               p_up
//!          +---w_up---+
//!          |          |                 Σ  w × (p − p_neighbour)  =  net inflow
//! p_left w_left  p  w_right p_right   faces
//!          |          |
//!          +--w_down--+
//!              p_down
//! ```
//!
//! This is a Poisson equation `A p = b`, and `A` is the [`Laplacian`](super::laplacian::Laplacian).
//!
//! # Boundaries
//!
//! - A wall is a face with `w = 0`, which drops out of the sum. No pressure is felt through it.
//! - A wall that [moves](super::moving_walls) adds to the inflow of the cell beside it.
//! - An open border is an open face with padding beyond it, where the pressure stays 0: that of the air outside.
//! - A sealed room makes `A` singular, as adding a constant to its pressure changes nothing. It needs no special case.
//!   Its inflows sum to zero, because all flow is through faces, so there is a solution, and the constant moves no air.
//!
//! # The solver
//!
//! `A` is symmetric and positive semi-definite, so [conjugate gradients](super::conjugate_gradients) solve it. Alone,
//! they pass news one cell an iteration, and would need about as many iterations as the grid is wide. Each is therefore
//! preconditioned by one [multigrid](super::multigrid) V-cycle, which reaches the whole grid at once. Multigrid alone
//! would not do either: its coarse grids lose thin walls, and conjugate gradients mend what that gets wrong.
//!
//! ```text
//! velocity -> net inflow b -> conjugate gradients -> p -> velocity − gradient of p
//!                              |              ^
//!                  residual r  v              |  z ≈ A⁻¹ r
//!                             multigrid V-cycle
//! ```
//!
//! The residual `b − A p` is just the inflow that `p` would leave, so the solver stops when that is [`TOLERANCE`] of
//! what it was. It starts from the last tick's pressure. All of it works on [red-black fields](super::red_black), so
//! `b` is converted on the way in and `p` on the way out.

use super::{
    air::Air,
    conjugate_gradients::PoissonSolver,
    grid_loop::{CHUNK, Chunk, Cursor, GridLoop, chunk_from_fn, dot},
    red_black,
};
use crate::workers::Workers;

/// The fraction of the divergence that may be left, measured by its Euclidean norm.
const TOLERANCE: f64 = 0.007;
/// There is nothing to project if the squares of the inflows sum to less than this, in (cells/tick)².
const NEGLIGIBLE_SQUARED_INFLOW: f64 = 1e-18;
/// The first guess is dropped this often, in ticks, before a sealed room's constant can grow to cost precision.
const COLD_START_INTERVAL: u64 = 512;

/// The solver for the pressure, which is kept for as long as the obstacles stay the same.
#[derive(Default)]
pub struct Projection {
    solver: PoissonSolver,
    /// The revision of the obstacles that `solver` was built for, if it has been built.
    obstacles_revision: Option<u64>,
}

impl Projection {
    /// Takes the divergence out of the air's velocity, and updates its `pressure` and `divergence`.
    pub fn project(&mut self, air: &mut Air, scratch: &mut [f32], tick: u64, workers: Workers) {
        if self.obstacles_revision != Some(air.obstacles.revision) {
            self.obstacles_revision = Some(air.obstacles.revision);
            self.solver = PoissonSolver::new(&air.lattice, &air.obstacles.faces, workers);
        }
        let grid = air.lattice.grid_loop(workers);
        let mut squared_inflow = compute_inflows(air, scratch, grid);
        if !air.sources.is_empty() {
            air.pour_sources_into(scratch);
            squared_inflow = scratch[air.lattice.active.clone()].iter().map(|&inflow| f64::from(inflow * inflow)).sum();
        }
        if squared_inflow < NEGLIGIBLE_SQUARED_INFLOW {
            air.divergence = 0.0;
            return;
        }

        if tick.is_multiple_of(COLD_START_INTERVAL) {
            red_black::clear(&mut air.pressure);
        }
        self.solver.solve(scratch, &mut air.pressure, squared_inflow * TOLERANCE * TOLERANCE, workers);

        red_black::interleave(&air.pressure, scratch, grid);
        subtract_pressure_gradient(air, scratch, grid);
        air.divergence = (sum_squared_inflows(air, grid) / squared_inflow).sqrt() as f32;
    }
}

/// Returns the net flow into each cell of a chunk, which is minus its divergence. It is 0 in walls and padding.
#[inline(always)]
fn net_inflow(air: &Air, at: Cursor) -> Chunk {
    let mut sum = [0.0; CHUNK];
    for ((component, openness), stride) in air.velocity.iter().zip(&air.obstacles.faces).zip(air.lattice.strides) {
        let before = at.read(component, 0);
        let after = at.read(component, stride);
        let open_before = at.read(openness, 0);
        let open_after = at.read(openness, stride);
        sum = chunk_from_fn(|i| sum[i] + (before[i] * open_before[i] - after[i] * open_after[i]));
    }
    let is_air = at.read(&air.obstacles.cells, 0);
    chunk_from_fn(|i| sum[i] * is_air[i])
}

/// Writes the net flow into each cell, and returns the sum of their squares.
fn compute_inflows(air: &Air, inflows: &mut [f32], grid: GridLoop) -> f64 {
    grid.sum(
        [inflows],
        #[inline(always)]
        |at, [inflows]| {
            *inflows = net_inflow(air, at);
            dot(inflows, inflows)
        },
    )
}

/// Returns the sum of the squares of the net flows into the cells.
fn sum_squared_inflows(air: &Air, grid: GridLoop) -> f64 {
    grid.sum(
        [],
        #[inline(always)]
        |at, []| {
            let inflows = net_inflow(air, at);
            dot(&inflows, &inflows)
        },
    )
}

/// Takes from each open face the rise in pressure across it, and stops the flow through closed ones.
fn subtract_pressure_gradient(air: &mut Air, pressure: &[f32], grid: GridLoop) {
    for ((component, openness), stride) in air.velocity.iter_mut().zip(&air.obstacles.faces).zip(air.lattice.strides) {
        grid.write(
            component,
            #[inline(always)]
            |at, velocity| {
                let before = at.read(pressure, -stride);
                let after = at.read(pressure, 0);
                let openness = at.read(openness, 0);
                *velocity = chunk_from_fn(|i| {
                    let projected = velocity[i] - (after[i] - before[i]);
                    if openness[i] > 0.0 { projected } else { 0.0 }
                });
            },
        );
    }
}
