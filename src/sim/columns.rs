//! Lets several threads write to the same planes at once, each to its own columns.
//!
//! The planes are row-major, so safe slices cannot split them that way; copying columns out and
//! back would cost more than the motion stage itself.
//!
//! # Why this is sound
//! [`lend`] borrows the planes exclusively and gives each job a [`View`] of the 64
//! columns from its `left`. It checks that those ranges are disjoint and inside the planes, margin
//! included. A [`Spot`] names a cell by a 6-bit column and a row that is checked on every access,
//! so a view can reach no cell but its own, and no two views can reach the same one.

#![allow(unsafe_code)]

use std::marker::PhantomData;

use crate::world::{CHUNK, Cell, Planes, Pos};

/// A cell of a [`View`]: its column there, and its row in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub column: i32,
    pub y: i32,
}

impl Spot {
    #[inline]
    pub fn by(self, dx: i32, dy: i32) -> Self {
        Self { column: self.column + dx, y: self.y + dy }
    }
}

pub struct View<'a> {
    cells: *mut Cell,
    temperatures: *mut f32,
    handles: *mut u32,
    stride: usize,
    /// The world's height and a row of margin on each side.
    rows: usize,
    planes: PhantomData<&'a mut Planes>,
}

// SAFETY: a view is the only way to its cells while it lives.
unsafe impl Send for View<'_> {}

/// A view for each of `lefts`, which must ascend by at least 64.
pub fn lend<'a>(planes: &'a mut Planes, lefts: &[i32]) -> Vec<View<'a>> {
    let (Some(&first), Some(&last)) = (lefts.first(), lefts.last()) else { return Vec::new() };
    let (stride, length, span) = (planes.stride, planes.cells.len(), CHUNK as i32);
    assert!(lefts.windows(2).all(|pair| pair[1] - pair[0] >= span) && last + span - first <= stride as i32);
    assert!(first >= -span && last + span <= stride as i32);
    assert!(planes.temperatures.len() == length && planes.handles.len() == length);
    let rows = length / stride - 2 * (Planes::MARGIN_ROWS - 1);
    let starts: Vec<usize> = lefts.iter().map(|&left| planes.index(Pos::new(left, -1))).collect();
    let (cells, temperatures, handles) =
        (planes.cells.as_mut_ptr(), planes.temperatures.as_mut_ptr(), planes.handles.as_mut_ptr());
    let view = |start: usize| View {
        cells: cells.wrapping_add(start),
        temperatures: temperatures.wrapping_add(start),
        handles: handles.wrapping_add(start),
        stride,
        rows,
        planes: PhantomData,
    };
    starts.into_iter().map(view).collect()
}

impl View<'_> {
    #[inline]
    fn offset(&self, spot: Spot) -> usize {
        let row = (spot.y + 1) as usize;
        assert!(row < self.rows);
        debug_assert!((0..CHUNK as i32).contains(&spot.column));
        row * self.stride + (spot.column as usize % CHUNK)
    }

    #[inline]
    pub fn get(&self, spot: Spot) -> Cell {
        // SAFETY: `offset` stays within this view.
        unsafe { *self.cells.add(self.offset(spot)) }
    }

    /// Rewrites a cell's speed or flags. Its material and `EXTRA` flag must stay as they are.
    #[inline]
    pub fn update(&mut self, spot: Spot, cell: Cell) {
        // SAFETY: `offset` stays within this view.
        unsafe { *self.cells.add(self.offset(spot)) = cell }
    }

    /// Overwrites the temperatures of a whole row.
    pub fn set_temperatures(&mut self, y: i32, row: &[f32; CHUNK]) {
        // SAFETY: the 64 cells from column 0 are this view's, and `row` is not part of the planes,
        // which are borrowed exclusively.
        unsafe { self.temperatures.add(self.offset(Spot { column: 0, y })).cast::<[f32; CHUNK]>().write(*row) }
    }

    /// Writes `mover`, the cell at `from`, to `to`, and `displaced`, the cell at `to`, to `from`.
    #[inline]
    pub fn exchange(&mut self, from: Spot, mover: Cell, to: Spot, displaced: Cell) {
        let (from, to) = (self.offset(from), self.offset(to));
        // SAFETY: `offset` stays within this view, and the three planes are of one length.
        unsafe {
            *self.cells.add(to) = mover;
            *self.cells.add(from) = displaced;
            std::ptr::swap(self.temperatures.add(from), self.temperatures.add(to));
            if (mover.flags | displaced.flags) & Cell::EXTRA != 0 {
                std::ptr::swap(self.handles.add(from), self.handles.add(to));
            }
        }
    }
}
