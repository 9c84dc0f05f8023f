//! Fields that are stored as the two colours of a chequerboard, and their vector arithmetic.
//!
//! Every stride of a [`Lattice`] is odd, so all the neighbours of a cell with an even index (red) have odd ones
//! (black), and the other way round. With the colours stored apart, a Gauss-Seidel sweep reads one array and writes
//! the other, in parallel and with no vector lane wasted. A `colour_grid` is the loop over the indices of one colour.
//!
//! ```text
//! index   0  1  2  3  4  5          red    0  2  4
//! colour  R  B  R  B  R  B          black  1  3  5
//! ```

use super::{
    grid_loop::{GridLoop, chunk_from_fn, dot},
    lattice::Lattice,
};

/// A field whose value at index `i` is stored at `[i % 2][i / 2]`.
pub type RedBlackField = [Vec<f32>; 2];
/// The colour of even indices.
pub const RED: usize = 0;
/// The colour of odd indices.
pub const BLACK: usize = 1;

/// Makes a field of zeros.
pub fn zeros(lattice: &Lattice) -> RedBlackField {
    [RED, BLACK].map(|_| vec![0.0; lattice.field_length() / 2])
}

/// Sets a field to zero.
pub fn clear(field: &mut RedBlackField) {
    for colour in field {
        colour.fill(0.0);
    }
}

/// Borrows both colours as the outputs of a loop.
pub fn as_outputs(field: &mut RedBlackField) -> [&mut [f32]; 2] {
    let [red, black] = field;
    [red, black]
}

/// Copies a whole field into its two colours. `grid` is the loop over the whole field.
pub fn deinterleave(whole: &[f32], colours: &mut RedBlackField, grid: GridLoop) {
    grid.one_colour().write_many(
        as_outputs(colours),
        #[inline(always)]
        |at, [red, black]| {
            let pairs = at.read_pairs(whole);
            *red = chunk_from_fn(|i| pairs[i][RED]);
            *black = chunk_from_fn(|i| pairs[i][BLACK]);
        },
    );
}

/// Copies two colours into a whole field. `grid` is the loop over the whole field.
pub fn interleave(colours: &RedBlackField, whole: &mut [f32], grid: GridLoop) {
    grid.write(
        whole,
        #[inline(always)]
        |at, whole| {
            let reds = at.read_half(&colours[RED]);
            let blacks = at.read_half(&colours[BLACK]);
            let (pairs, _) = whole.as_chunks_mut();
            for (pair, (&red, &black)) in pairs.iter_mut().zip(reds.iter().zip(blacks)) {
                *pair = [red, black];
            }
        },
    );
}

/// Returns the dot product of two fields.
pub fn dot_product(a: &RedBlackField, b: &RedBlackField, colour_grid: GridLoop) -> f64 {
    colour_grid.sum(
        [],
        #[inline(always)]
        |at, []| {
            let red = dot(at.read(&a[RED], 0), at.read(&b[RED], 0));
            let black = dot(at.read(&a[BLACK], 0), at.read(&b[BLACK], 0));
            red + black
        },
    )
}

/// Sets `field` to `field × scale + other × other_scale`, and returns the squared norm of the result.
pub fn scale_and_add(
    field: &mut RedBlackField,
    scale: f64,
    other: &RedBlackField,
    other_scale: f64,
    colour_grid: GridLoop,
) -> f64 {
    let scale = scale as f32;
    let other_scale = other_scale as f32;
    colour_grid.sum(
        as_outputs(field),
        #[inline(always)]
        |at, colours| {
            let mut squared_norm = 0.0;
            for (own, other) in colours.into_iter().zip(other) {
                let other = at.read(other, 0);
                *own = chunk_from_fn(|i| own[i] * scale + other[i] * other_scale);
                squared_norm += dot(own, own);
            }
            squared_norm
        },
    )
}
