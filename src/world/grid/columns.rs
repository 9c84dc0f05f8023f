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

use std::{marker::PhantomData, ops::Range};

use super::{Grid, MARGIN_ROWS};
use crate::world::{
    World,
    cell::{Cell, CellFlags},
    chunks::CHUNK,
    pos::Pos,
};

/// A cell of a [`View`]: its column there, and its row in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub column: i32,
    pub y: i32,
}

impl Spot {
    #[inline(always)]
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
    planes: PhantomData<&'a mut Grid>,
}

// SAFETY: a view is the only way to its cells while it lives.
unsafe impl Send for View<'_> {}

/// A view for each of `lefts`, which must ascend by at least 64.
pub(in crate::world) fn lend<'a>(planes: &'a mut Grid, lefts: &[i32]) -> Vec<View<'a>> {
    let (Some(&first), Some(&last)) = (lefts.first(), lefts.last()) else { return Vec::new() };
    let (stride, length, span) = (planes.stride, planes.cells.len(), CHUNK as i32);
    assert!(lefts.windows(2).all(|pair| pair[1] - pair[0] >= span) && last + span - first <= stride as i32);
    assert!(first >= -span && last + span <= stride as i32);
    assert!(planes.temperatures.len() == length && planes.handles.len() == length);
    let rows = length / stride - 2 * (MARGIN_ROWS - 1);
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

/// Stages walk down columns, a page or more to a row, which the processor does not foresee.
#[inline(always)]
fn prefetch<T>(start: *const T, count: usize) {
    #[cfg(target_arch = "x86_64")]
    for byte in (0..=count * size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 has this instruction, and it takes any address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(start.cast::<i8>().wrapping_add(byte)) }
    }
    _ = (start, count);
}

/// As [`View::prefetch`], for the cells of a mask's word.
#[inline(always)]
pub fn prefetch_word(planes: &Grid, start: Pos) {
    prefetch(planes.cells.as_ptr().wrapping_add(planes.index(start)), CHUNK);
    prefetch(planes.temperatures.as_ptr().wrapping_add(planes.index(start)), CHUNK);
}

#[inline(always)]
pub fn prefetch_cell(world: &World, at: Pos) {
    let planes = world.grid();
    let index = planes.index(at);
    prefetch(planes.cells.as_ptr().wrapping_add(index), 0);
    prefetch(planes.temperatures.as_ptr().wrapping_add(index), 0);
    prefetch(planes.handles.as_ptr().wrapping_add(index), 0);
}

#[inline(always)]
pub fn prefetch_extra(world: &World, at: Pos) {
    if let Some(extra) = world.extra(at) {
        prefetch(extra, 0);
    }
}

impl View<'_> {
    #[inline(always)]
    fn offset(&self, spot: Spot) -> usize {
        let row = (spot.y + 1) as usize;
        assert!(row < self.rows);
        debug_assert!((0..CHUNK as i32).contains(&spot.column));
        row * self.stride + (spot.column as usize % CHUNK)
    }

    #[inline(always)]
    pub fn get(&self, spot: Spot) -> Cell {
        // SAFETY: `offset` stays within this view.
        unsafe { *self.cells.add(self.offset(spot)) }
    }

    /// Rewrites a cell's speed or flags. Its material and `EXTRA` flag must stay as they are.
    #[inline(always)]
    pub fn update(&mut self, spot: Spot, cell: Cell) {
        // SAFETY: `offset` stays within this view.
        unsafe { *self.cells.add(self.offset(spot)) = cell }
    }

    #[inline(always)]
    pub fn row(&self, y: i32) -> Row<'_> {
        Row { view: self, start: self.offset(Spot { column: 0, y }) }
    }

    /// Asks for `columns` of a row, if there is such a row, to be brought into the cache.
    #[inline(always)]
    pub fn prefetch(&self, y: i32, columns: Range<usize>) {
        let start = ((y + 1) as usize).wrapping_mul(self.stride).wrapping_add(columns.start);
        prefetch(self.cells.wrapping_add(start), columns.len());
        prefetch(self.temperatures.wrapping_add(start), columns.len());
    }

    /// Overwrites the temperatures of a whole row.
    pub fn set_temperatures(&mut self, y: i32, row: &[f32; CHUNK]) {
        // SAFETY: the 64 cells from column 0 are this view's, and `row` is not part of the planes,
        // which are borrowed exclusively.
        unsafe { self.temperatures.add(self.offset(Spot { column: 0, y })).cast::<[f32; CHUNK]>().write(*row) }
    }

    /// Writes `mover`, the cell at `from`, to `to`, and `displaced`, the cell at `to`, to `from`.
    #[inline(always)]
    pub fn exchange(&mut self, from: Spot, mover: Cell, to: Spot, displaced: Cell) {
        let [from, to] = [from, to].map(|spot| Slot { view: self, offset: self.offset(spot) });
        from.exchange(mover.bits(), to, displaced.bits());
    }
}

/// A row that has been checked once, for loops that visit many of its cells.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    view: &'a View<'a>,
    start: usize,
}

/// A cell of a [`Row`], read and written as [`Cell::bits`].
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    view: &'a View<'a>,
    offset: usize,
}

const _: () = assert!(cfg!(target_endian = "little"), "`Cell::bits` must match the cell in memory");

impl<'a> Row<'a> {
    #[inline(always)]
    pub fn at(self, column: usize) -> Slot<'a> {
        Slot { view: self.view, offset: self.start + column % CHUNK }
    }

    /// `other` if `take_other`, with no branch. Both must be of one view.
    #[inline(always)]
    pub fn or(self, other: Self, take_other: bool) -> Self {
        assert!(std::ptr::eq(self.view, other.view));
        Self { start: std::hint::select_unpredictable(take_other, other.start, self.start), ..self }
    }
}

impl Slot<'_> {
    #[inline(always)]
    pub fn get(self) -> u64 {
        // SAFETY: the offset is within the view, and a cell is a word with no padding.
        unsafe { self.view.cells.add(self.offset).cast::<u64>().read() }
    }

    /// As [`View::update`].
    #[inline(always)]
    pub fn update(self, cell: u64) {
        // SAFETY: as in `get`; any word is a cell, and a view is on one thread at a time.
        unsafe { self.view.cells.add(self.offset).cast::<u64>().write(cell) }
    }

    /// As [`View::exchange`].
    #[inline(always)]
    pub fn exchange(self, mover: u64, to: Self, displaced: u64) {
        self.update(displaced);
        to.update(mover);
        // SAFETY: each offset is within its view, and the three planes are of one length.
        unsafe {
            std::ptr::swap(self.view.temperatures.add(self.offset), to.view.temperatures.add(to.offset));
            if (mover | displaced) & Cell::flag_bits(CellFlags::EXTRA) != 0 {
                std::ptr::swap(self.view.handles.add(self.offset), to.view.handles.add(to.offset));
            }
        }
    }
}
