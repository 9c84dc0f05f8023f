//! Preconditioned conjugate gradients for the pressure equation `A p = b`.
//!
//! ```text
//! r = b − A p                          the residual
//! until r is small enough:
//!     z = one V-cycle applied to r     the preconditioned residual
//!     β = (r·z) ÷ the previous (r·z)   or 0 the first time
//!     d = β d + z                      the search direction
//!     α = (r·z) ÷ (d·A d)              the step length
//!     p = p + α d
//!     r = r − α A d
//! ```
//!
//! `r` and `z` have no buffers of their own. They are the right-hand side and the solution of the finest multigrid
//! level, which saves two copies an iteration.

use super::{
    grid_loop::GridLoop,
    lattice::Lattice,
    multigrid::{self, Level},
    red_black::{self, RedBlackField, dot_product, scale_and_add},
};
use crate::workers::Workers;

/// The solver gives up after this many iterations, and keeps what it has.
const MAX_ITERATIONS: usize = 60;
/// The most that the first guess may be multiplied by.
const MAX_GUESS_SCALE: f64 = 2.0;

/// Solves the pressure equation of one set of obstacles.
#[derive(Default)]
pub struct PoissonSolver {
    /// The multigrid hierarchy, from the finest level to the coarsest.
    levels: Vec<Level>,
    /// The direction `d` in which an iteration moves the pressure.
    search_direction: RedBlackField,
    /// The Laplacian of the search direction, `A d`, or before the first iteration that of the guess.
    matrix_product: RedBlackField,
}

impl PoissonSolver {
    /// Builds a solver from the openness of the faces along each axis.
    pub fn new(lattice: &Lattice, openness: &[Vec<f32>], workers: Workers) -> Self {
        Self {
            levels: multigrid::build_levels(lattice, openness, workers),
            search_direction: red_black::zeros(lattice),
            matrix_product: red_black::zeros(lattice),
        }
    }

    /// Improves the guess in `pressure` until the squared norm of the residual is at most `squared_tolerance`.
    pub fn solve(&mut self, inflows: &[f32], pressure: &mut RedBlackField, squared_tolerance: f64, workers: Workers) {
        let grid = self.levels[0].laplacian.lattice.grid_loop(workers);
        let colour_grid = grid.one_colour();
        red_black::deinterleave(inflows, &mut self.levels[0].right_hand_side, grid);
        let mut squared_residual = self.warm_start(pressure, colour_grid);

        let Self { levels, search_direction, matrix_product } = self;
        // Infinity makes the first β zero.
        let mut previous_r_dot_z = f64::INFINITY;
        for _ in 0..MAX_ITERATIONS {
            if squared_residual <= squared_tolerance {
                break;
            }
            multigrid::v_cycle(levels, workers);
            let Level { laplacian, right_hand_side: residual, solution: preconditioned, .. } = &mut levels[0];

            let r_dot_z = dot_product(residual, preconditioned, colour_grid);
            let beta = r_dot_z / previous_r_dot_z;
            previous_r_dot_z = r_dot_z;
            scale_and_add(search_direction, beta, preconditioned, 1.0, colour_grid);

            let curvature = laplacian.multiply(search_direction, matrix_product, colour_grid);
            // Both are positive until only rounding, or a sealed room's constant, is left to find.
            if curvature <= 0.0 || r_dot_z <= 0.0 {
                break;
            }
            let step_length = r_dot_z / curvature;
            scale_and_add(pressure, 1.0, search_direction, step_length, colour_grid);
            squared_residual = scale_and_add(residual, 1.0, matrix_product, -step_length, colour_grid);
        }
    }

    /// Scales the guess by `(b·p) ÷ (p·A p)`, which fits it best, so that it is never worse than no guess.
    /// Turns the finest right-hand side into the residual of that, and returns its squared norm.
    fn warm_start(&mut self, guess: &mut RedBlackField, colour_grid: GridLoop) -> f64 {
        let Level { laplacian, right_hand_side, .. } = &mut self.levels[0];
        let curvature = laplacian.multiply(guess, &mut self.matrix_product, colour_grid);
        let scale = if curvature > 0.0 {
            (dot_product(right_hand_side, guess, colour_grid) / curvature).clamp(0.0, MAX_GUESS_SCALE)
        } else {
            0.0
        };
        scale_and_add(guess, scale, &self.matrix_product, 0.0, colour_grid);
        scale_and_add(right_hand_side, 1.0, &self.matrix_product, -scale, colour_grid)
    }
}
