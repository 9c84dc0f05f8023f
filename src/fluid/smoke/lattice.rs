//! How a grid lies in memory.
//!
//! A field is a flat array, so a neighbour along any axis is at a fixed offset, and a loop over it needs no rows.
//! Around each layer of cells lies a ring of *padding*, which stands for the air outside. There is none in front or
//! behind, where a zone is always closed. At each end of the array is a *margin* of zeros, which stencils read and
//! nothing writes.
//!
//! ```text
//! margin | p p p p p | p c c c p | p c c c p | p p p p p | filler | margin     c: cell
//!        |<----------------------- active ----------------------->|            p: padding
//! ```
//!
//! A face has the index of the cell after it. So along an axis, cell `i` lies between faces `i` and `i + stride`.

use std::ops::Range;

use super::grid_loop::{CHUNK, GridLoop};
use crate::workers::Workers;

/// The dimensions of a grid, and the index that each of its cells has in a field.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lattice {
    /// The number of cells along each axis, without the padding.
    pub counts: [usize; 3],
    /// The difference in index between neighbours along each axis.
    /// All are odd, so that the parity of an index is its colour on a chequerboard.
    pub strides: [isize; 3],
    /// The number of dimensions, 2 or 3.
    pub axes: usize,
    /// The indices that loops visit, which take in the cells and their padding.
    /// It starts at an even index, and each colour of it is a whole number of chunks.
    pub active: Range<usize>,
}

impl Lattice {
    /// Lays out a grid with `counts` cells along x, y and z, in 2 or 3 dimensions.
    pub fn new(counts: [usize; 3], axes: usize) -> Self {
        let row = (counts[0] + 2) | 1;
        let layer = (row * (counts[1] + 2)) | 1;
        // Stencils reach two cells along any axis.
        let margin = 2 * (if axes == 3 { layer + row } else { row }) + 4;
        let length = (layer * counts[2] + 1).next_multiple_of(2 * CHUNK);
        Self { counts, strides: [1, row as isize, layer as isize], axes, active: margin..margin + length }
    }

    /// Returns how many values a field has, with both of its margins.
    pub(super) fn field_length(&self) -> usize {
        self.active.end + self.active.start
    }

    /// Makes a field of zeros.
    pub fn field(&self) -> Vec<f32> {
        vec![0.0; self.field_length()]
    }

    /// Makes a field of zeros for each axis.
    pub(super) fn vector_field(&self) -> Vec<Vec<f32>> {
        (0..self.axes).map(|_| self.field()).collect()
    }

    /// Makes a field that is 1 in every cell, and 0 in the padding.
    pub(super) fn interior_mask(&self) -> Vec<f32> {
        let mut mask = self.field();
        for row in self.rows() {
            mask[self.index(row)..][..self.counts[0]].fill(1.0);
        }
        mask
    }

    /// Returns the index of a cell. Its x and y may be one outside the grid, in the padding.
    #[inline]
    pub fn index(&self, cell: [i32; 3]) -> usize {
        let [x, y, z] = cell;
        let offset = (x + 1) as isize + (y + 1) as isize * self.strides[1] + z as isize * self.strides[2];
        self.active.start.wrapping_add_signed(offset)
    }

    /// Returns the cell that has an index. It is the inverse of [`Lattice::index`].
    pub fn coordinates(&self, index: usize) -> [i32; 3] {
        let [_, row, layer] = self.strides;
        let offset = (index - self.active.start) as isize;
        let in_layer = offset % layer;
        [in_layer % row - 1, in_layer / row - 1, offset / layer].map(|coordinate| coordinate as i32)
    }

    /// Lists the first cell of each row, in the order of their indices.
    pub fn rows(&self) -> impl Iterator<Item = [i32; 3]> + use<> {
        let [_, height, depth] = self.counts.map(|count| count as i32);
        (0..depth).flat_map(move |z| (0..height).map(move |y| [0, y, z]))
    }

    /// Lists every cell, in the order of their indices.
    pub fn cells(&self) -> impl Iterator<Item = [i32; 3]> + use<> {
        let width = self.counts[0] as i32;
        self.rows().flat_map(move |[_, y, z]| (0..width).map(move |x| [x, y, z]))
    }

    /// Returns the loop over this lattice's fields.
    pub(super) fn grid_loop<'a>(&self, workers: Workers<'a>) -> GridLoop<'a> {
        GridLoop::new(self.active.clone(), workers)
    }
}
