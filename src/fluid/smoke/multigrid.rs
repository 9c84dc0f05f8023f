//! A multigrid V-cycle for the pressure equation, which serves as the preconditioner of conjugate gradients.
//!
//! A Gauss-Seidel sweep soon removes error that changes from one cell to the next, but barely touches smooth error.
//! On a grid half as fine, that error is half as smooth. So a level relaxes a little, hands what it could not solve
//! (its *residual*) to the next coarser level, adds the correction that comes back, and relaxes again:
//!
//! ```text
//! finest     relax R, B                                    relax B, R
//!               restrict \                                / prolong
//! half as fine            relax R, B            relax B, R
//!                           restrict \         / prolong
//! coarsest                      relax R, (B, R) × 4              R: red cells, B: black cells
//! ```
//!
//! A coarse cell is the *parent* of 2 × 2 fine ones, or 2 × 2 × 2. Restriction adds up the residuals of its children,
//! and prolongation adds its correction to each of them. These are transposes of each other, and the sweeps on the way
//! up mirror those on the way down. That makes the cycle symmetric, as conjugate gradients need it to be.
//!
//! The order of the sweeps saves half of the work of changing levels:
//!
//! - A black sweep solves the black cells exactly, so only red cells have a residual to restrict.
//! - The red cells were solved while the black ones were zero, so their residual is just what their black neighbours
//!   have added since.
//! - The first sweep on the way up overwrites the black cells, so only red cells need the correction.
//!
//! A coarse level takes its walls from the fine faces that lie on its own faces. A wall through the middle of a coarse
//! cell is lost. That costs iterations but not accuracy, as conjugate gradients measure with the finest matrix.

use std::ops::Range;

use super::{
    laplacian::Laplacian,
    lattice::Lattice,
    red_black::{self, BLACK, RED, RedBlackField},
};
use crate::workers::Workers;

/// Coarsening stops at this many cells a side, where a few sweeps are as good as a solution.
const COARSEST_SIDE: usize = 3;
/// How many pairs of sweeps solve the coarsest level.
const COARSEST_SWEEPS: usize = 4;

/// The equation `laplacian × solution = right_hand_side` at one resolution.
pub struct Level {
    /// The matrix, which also has this level's lattice.
    pub laplacian: Laplacian,
    /// The input of a cycle.
    pub right_hand_side: RedBlackField,
    /// The output of a cycle.
    pub solution: RedBlackField,
    /// The residual of the red cells, on its way to the next level.
    red_residual: Vec<f32>,
}

/// Builds the levels from the finest to the coarsest, given the openness of the finest faces along each axis.
pub fn build_levels(lattice: &Lattice, openness: &[Vec<f32>], workers: Workers) -> Vec<Level> {
    let mut levels = vec![Level {
        laplacian: Laplacian::new(lattice.clone(), openness, workers),
        right_hand_side: red_black::zeros(lattice),
        solution: red_black::zeros(lattice),
        red_residual: vec![0.0; lattice.field_length() / 2],
    }];
    if lattice.counts.iter().any(|&count| count > COARSEST_SIDE) {
        let coarse = Lattice::new(lattice.counts.map(|count| count.div_ceil(2)), lattice.axes);
        let coarse_openness =
            workers.map(openness.iter().enumerate(), |(axis, faces)| coarsen_faces(faces, axis, lattice, &coarse));
        levels.extend(build_levels(&coarse, &coarse_openness, workers));
    }
    levels
}

/// Returns the openness of the coarse faces along `axis`.
/// Each is the sum of the fine faces that lie on it, halved because the cells that it joins are twice as far apart.
fn coarsen_faces(fine_openness: &[f32], axis: usize, fine: &Lattice, coarse: &Lattice) -> Vec<f32> {
    let mut face_counts = fine.counts.map(|count| count as i32);
    // There is one more face than there are cells, but the last along z is the back of the zone, which is closed.
    if axis < 2 {
        face_counts[axis] += 1;
    }
    // Odd faces along the axis are inside a coarse cell, unless they are the grid's far border.
    let is_on_coarse_face = |along: usize, at: i32| along != axis || at % 2 == 0 || at == fine.counts[axis] as i32;
    let to_coarse = |along: usize, at: i32| (at + i32::from(along == axis)) / 2;

    let mut openness = coarse.field();
    for z in (0..face_counts[2]).filter(|&z| is_on_coarse_face(2, z)) {
        for y in (0..face_counts[1]).filter(|&y| is_on_coarse_face(1, y)) {
            let fine_row = fine.index([0, y, z]);
            let coarse_row = coarse.index([0, to_coarse(1, y), to_coarse(2, z)]);
            for x in (0..face_counts[0]).filter(|&x| is_on_coarse_face(0, x)) {
                openness[coarse_row + to_coarse(0, x) as usize] += 0.5 * fine_openness[fine_row + x as usize];
            }
        }
    }
    openness
}

/// Overwrites the first level's `solution` with an approximate solution for its `right_hand_side`.
pub fn v_cycle(levels: &mut [Level], workers: Workers) {
    let Some((level, coarser)) = levels.split_first_mut() else { return };
    let Level { laplacian, right_hand_side, solution, red_residual } = level;
    let colour_grid = laplacian.lattice.grid_loop(workers).one_colour();

    laplacian.relax_red_from_zero(right_hand_side, solution, colour_grid);
    if !coarser.is_empty() {
        laplacian.relax(BLACK, right_hand_side, solution, colour_grid);
        colour_grid.write(
            red_residual,
            #[inline(always)]
            |at, residual| *residual = laplacian.neighbour_sum(at, RED, &solution[BLACK]),
        );
        restrict(red_residual, &laplacian.lattice, &mut coarser[0]);
        v_cycle(coarser, workers);
        prolong(&mut coarser[0], &laplacian.lattice, &mut solution[RED]);
    }
    let sweeps = if coarser.is_empty() { COARSEST_SWEEPS } else { 1 };
    for _ in 0..sweeps {
        laplacian.relax(BLACK, right_hand_side, solution, colour_grid);
        laplacian.relax(RED, right_hand_side, solution, colour_grid);
    }
}

/// Sets the right-hand side of each coarse cell to the sum of the residuals of its red children.
fn restrict(red_residual: &[f32], fine: &Lattice, coarse: &mut Level) {
    red_black::clear(&mut coarse.right_hand_side);
    for row in red_rows(fine, &coarse.laplacian.lattice) {
        let (pairs, unpaired) = red_residual[row.children].as_chunks::<2>();
        let [even_parents, odd_parents] = alternate_from(&mut coarse.right_hand_side, row.first_parent);
        for (pair, (even_parent, odd_parent)) in pairs.iter().zip(even_parents.iter_mut().zip(odd_parents)) {
            *even_parent += pair[0];
            *odd_parent += pair[1];
        }
        if let [last] = unpaired {
            even_parents[pairs.len()] += last;
        }
    }
}

/// Adds the solution of each coarse cell to those of its red children.
fn prolong(coarse: &mut Level, fine: &Lattice, red_solution: &mut [f32]) {
    for row in red_rows(fine, &coarse.laplacian.lattice) {
        let (pairs, unpaired) = red_solution[row.children].as_chunks_mut::<2>();
        let [even_parents, odd_parents] = alternate_from(&mut coarse.solution, row.first_parent);
        for (pair, (even_parent, odd_parent)) in pairs.iter_mut().zip(even_parents.iter().zip(&*odd_parents)) {
            *pair = [pair[0] + even_parent, pair[1] + odd_parent];
        }
        if let [last] = unpaired {
            *last += even_parents[pairs.len()];
        }
    }
}

/// The red cells of one fine row. They are two cells apart, so their parents are consecutive cells of a coarse row.
struct RedRow {
    /// Their places in the red half of a fine field.
    children: Range<usize>,
    /// The index of the first one's parent in the coarse lattice.
    first_parent: usize,
}

/// Lists the red cells of each row of the fine lattice, with their parents in the coarse one.
fn red_rows(fine: &Lattice, coarse: &Lattice) -> impl Iterator<Item = RedRow> {
    fine.rows().map(|first_cell| {
        let start = fine.index(first_cell);
        let end = start + fine.counts[0];
        let first_parent = coarse.index(first_cell.map(|coordinate| coordinate / 2));
        RedRow { children: start.div_ceil(2)..end.div_ceil(2), first_parent }
    })
}

/// Returns the values at indices `start`, `start + 2`, … and those at `start + 1`, `start + 3`, …
fn alternate_from(field: &mut RedBlackField, start: usize) -> [&mut [f32]; 2] {
    let [red, black] = field;
    let red = &mut red[start.div_ceil(2)..];
    let black = &mut black[start / 2..];
    if start % 2 == RED { [red, black] } else { [black, red] }
}
