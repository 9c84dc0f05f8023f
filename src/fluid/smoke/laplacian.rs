//! The matrix of the pressure equation, and the Gauss-Seidel sweep that relaxes it.

use super::{
    grid_loop::{CHUNK, Chunk, Cursor, GridLoop, chunk_from_fn, dot},
    lattice::Lattice,
    red_black::{self, BLACK, RED, RedBlackField},
};
use crate::workers::Workers;

/// The matrix `A` that gives each cell the sum over its faces of openness × (its value − its neighbour's).
/// That is the negative of the Laplacian of calculus, and so is positive semi-definite.
pub struct Laplacian {
    /// The layout of the fields that it acts on.
    pub lattice: Lattice,
    /// For each axis, the openness of the face before each cell. These make the entries off the diagonal.
    openness: Vec<RedBlackField>,
    /// 1 ÷ the sum of the openness of a cell's faces. It is 0 in walls and in the padding, whose pressure so stays 0.
    inverse_diagonal: RedBlackField,
}

impl Laplacian {
    /// Builds the matrix from the openness of the faces along each axis.
    pub fn new(lattice: Lattice, openness: &[Vec<f32>], workers: Workers) -> Self {
        let grid = lattice.grid_loop(workers);
        let to_red_black = |whole: &[f32]| {
            let mut colours = red_black::zeros(&lattice);
            red_black::deinterleave(whole, &mut colours, grid);
            colours
        };
        Self {
            inverse_diagonal: to_red_black(&inverse_diagonal(&lattice, openness, grid)),
            openness: openness.iter().map(|faces| to_red_black(faces)).collect(),
            lattice,
        }
    }

    /// Returns, for each cell of `colour` in a chunk, the sum over its faces of openness × the neighbour's value.
    /// `neighbours` holds the values of the other colour.
    #[inline(always)]
    pub fn neighbour_sum(&self, at: Cursor, colour: usize, neighbours: &[f32]) -> Chunk {
        let mut sum = [0.0; CHUNK];
        for (openness, stride) in self.openness.iter().zip(self.lattice.strides) {
            // Place k of a colour is index 2k + colour, so its neighbours are these many places from k in the other.
            let backward = (colour as isize - stride) >> 1;
            let forward = (colour as isize + stride) >> 1;
            let open_before = at.read(&openness[colour], 0);
            let open_after = at.read(&openness[1 - colour], forward);
            let before = at.read(neighbours, backward);
            let after = at.read(neighbours, forward);
            for i in 0..CHUNK {
                sum[i] += open_before[i] * before[i] + open_after[i] * after[i];
            }
        }
        sum
    }

    /// Writes `A × field` to `product`, and returns `field · product`.
    pub fn multiply(&self, field: &RedBlackField, product: &mut RedBlackField, colour_grid: GridLoop) -> f64 {
        colour_grid.sum(
            red_black::as_outputs(product),
            #[inline(always)]
            |at, [red, black]| {
                *red = self.multiply_chunk(at, RED, field);
                *black = self.multiply_chunk(at, BLACK, field);
                dot(red, at.read(&field[RED], 0)) + dot(black, at.read(&field[BLACK], 0))
            },
        )
    }

    /// Returns `A × field` for the cells of `colour` in a chunk.
    #[inline(always)]
    fn multiply_chunk(&self, at: Cursor, colour: usize, field: &RedBlackField) -> Chunk {
        let neighbour_sum = self.neighbour_sum(at, colour, &field[1 - colour]);
        let own = at.read(&field[colour], 0);
        let inverse = at.read(&self.inverse_diagonal[colour], 0);
        chunk_from_fn(|i| if inverse[i] > 0.0 { own[i] / inverse[i] - neighbour_sum[i] } else { 0.0 })
    }

    /// Does one Gauss-Seidel sweep: it solves each cell of `colour` exactly, given the values of its neighbours.
    pub fn relax(
        &self,
        colour: usize,
        right_hand_side: &RedBlackField,
        solution: &mut RedBlackField,
        colour_grid: GridLoop,
    ) {
        let [red, black] = solution;
        let (own, neighbours) = if colour == RED { (red, black) } else { (black, red) };
        colour_grid.write(
            own,
            #[inline(always)]
            |at, own| {
                let neighbour_sum = self.neighbour_sum(at, colour, neighbours);
                let target = at.read(&right_hand_side[colour], 0);
                let inverse = at.read(&self.inverse_diagonal[colour], 0);
                *own = chunk_from_fn(|i| (target[i] + neighbour_sum[i]) * inverse[i]);
            },
        );
    }

    /// Relaxes the red cells as if all the black ones were zero, so that `solution` need not be cleared first.
    pub fn relax_red_from_zero(
        &self,
        right_hand_side: &RedBlackField,
        solution: &mut RedBlackField,
        colour_grid: GridLoop,
    ) {
        colour_grid.write(
            &mut solution[RED],
            #[inline(always)]
            |at, red| {
                let target = at.read(&right_hand_side[RED], 0);
                let inverse = at.read(&self.inverse_diagonal[RED], 0);
                *red = chunk_from_fn(|i| target[i] * inverse[i]);
            },
        );
    }
}

/// Returns [`Laplacian::inverse_diagonal`] as a whole field.
fn inverse_diagonal(lattice: &Lattice, openness: &[Vec<f32>], grid: GridLoop) -> Vec<f32> {
    // Dividing the mask, rather than 1, leaves the padding at 0.
    let mut inverse = lattice.interior_mask();
    grid.write(
        &mut inverse,
        #[inline(always)]
        |at, inverse| {
            let mut diagonal = [0.0; CHUNK];
            for (openness, stride) in openness.iter().zip(lattice.strides) {
                let before = at.read(openness, 0);
                let after = at.read(openness, stride);
                diagonal = chunk_from_fn(|i| diagonal[i] + before[i] + after[i]);
            }
            *inverse = chunk_from_fn(|i| if diagonal[i] > 0.0 { inverse[i] / diagonal[i] } else { 0.0 });
        },
    );
    inverse
}
