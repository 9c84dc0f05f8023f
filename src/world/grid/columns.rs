//! Lets several threads write to the grid at once, each to its own columns. It also has the hints that bring cells
//! into the cache, which are the grid's only other use of `unsafe`.
//!
//! A *slice* is 64 neighbouring columns of all three planes, from the row above the world to the row below it:
//!
//! ```text
//!     lefts[0]            lefts[1]
//!     ▼                   ▼
//!   ##┌─────────────┐#####┌─────────────┐##   y = −1
//!   ..│   slice 0   │.....│   slice 1   │.#
//!   ..│             │.....│             │.#
//!   ##└─────────────┘#####└─────────────┘##   y = height
//!     ◀───── 64 ────▶
//! ```
//!
//! The planes are row-major, so safe Rust cannot split them that way, and copying columns out and back would cost
//! more than the motion stage itself.
//!
//! # Why this is sound
//!
//! 1. [`lend`] borrows the grid exclusively for as long as any slice lives.
//! 2. It checks that the slices' ranges of columns are disjoint and inside the planes, margin included.
//! 3. A slice cuts every column to 6 bits, and checks every row. So it can reach no cell but its own, and no two
//!    slices can reach the same one.
//! 4. A slice is `Send` but not `Sync`, so only one thread at a time can use it.

#![allow(unsafe_code)]

use std::{marker::PhantomData, ops::Range, ptr};

use slab::Slab;

use super::{Grid, MARGIN_ROWS};
use crate::world::{
    World,
    cell::{Cell, CellFlags},
    chunks::CHUNK,
    contents::Extra,
    pos::Pos,
};

const _: () = assert!(cfg!(target_endian = "little"), "`Cell::bits` must match the cell in memory");

/// The place of a cell in a [`GridSlice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlicePos {
    /// The column within the slice, from 0 to 63.
    pub column: i32,
    /// The row in the world, from −1 to the world's height.
    pub y: i32,
}

impl SlicePos {
    /// The place that is `dx` columns and `dy` rows from this one.
    #[inline(always)]
    pub fn offset(self, dx: i32, dy: i32) -> Self {
        Self { column: self.column + dx, y: self.y + dy }
    }
}

/// Exclusive access to 64 columns of the grid. Writing through it wakes nothing: that is left to the caller.
pub struct GridSlice<'a> {
    /// This and the next two point into the planes, at column 0 of row −1.
    cells: *mut Cell,
    temperatures: *mut f32,
    handles: *mut u32,
    /// See [`Grid::stride`].
    stride: usize,
    /// The world's height, and a row of margin on each side.
    row_count: usize,
    extras: &'a Slab<Extra>,
    grid: PhantomData<&'a mut Grid>,
}

// SAFETY: a slice is the only way to its cells while it lives.
unsafe impl Send for GridSlice<'_> {}

/// Makes a slice that starts at each x of `lefts`. It panics unless they ascend by at least 64.
pub(in crate::world) fn lend<'a>(grid: &'a mut Grid, lefts: &[i32]) -> Vec<GridSlice<'a>> {
    let (Some(&first_left), Some(&last_left)) = (lefts.first(), lefts.last()) else { return Vec::new() };
    let stride = grid.stride;
    let length = grid.cells.len();
    let slice_width = CHUNK as i32;
    let right_end = last_left + slice_width;

    assert!(lefts.windows(2).all(|pair| pair[1] - pair[0] >= slice_width));
    // A column left of 0 lies at the end of the row before, so the last slice must not reach round to the first.
    assert!(right_end - first_left <= stride as i32);
    assert!(first_left >= -slice_width && right_end <= stride as i32);
    assert!(grid.temperatures.len() == length && grid.handles.len() == length);

    let row_count = length / stride - 2 * (MARGIN_ROWS - 1);
    let starts: Vec<usize> = lefts.iter().map(|&left| grid.index(Pos::new(left, -1))).collect();
    let cells = grid.cells.as_mut_ptr();
    let temperatures = grid.temperatures.as_mut_ptr();
    let handles = grid.handles.as_mut_ptr();
    let extras = &grid.extras;
    let slice_from = |start: usize| GridSlice {
        cells: cells.wrapping_add(start),
        temperatures: temperatures.wrapping_add(start),
        handles: handles.wrapping_add(start),
        stride,
        row_count,
        extras,
        grid: PhantomData,
    };
    starts.into_iter().map(slice_from).collect()
}

impl GridSlice<'_> {
    /// How far a cell is from the slice's pointers. Whatever `pos` is, the answer is a cell of this slice.
    #[inline(always)]
    fn index(&self, pos: SlicePos) -> usize {
        let row = (pos.y + 1) as usize;
        assert!(row < self.row_count);
        debug_assert!((0..CHUNK as i32).contains(&pos.column));
        row * self.stride + (pos.column as usize % CHUNK)
    }

    /// The cell at `pos`.
    #[inline(always)]
    pub fn get(&self, pos: SlicePos) -> Cell {
        // SAFETY: `index` stays within this slice.
        unsafe { *self.cells.add(self.index(pos)) }
    }

    /// Rewrites a cell's speed or flags. Its material and its `EXTRA` flag must stay as they are.
    #[inline(always)]
    pub fn update(&mut self, pos: SlicePos, cell: Cell) {
        // SAFETY: `index` stays within this slice.
        unsafe { *self.cells.add(self.index(pos)) = cell }
    }

    /// Row `y` of the world.
    #[inline(always)]
    pub fn row(&self, y: i32) -> SliceRow<'_> {
        SliceRow { slice: self, start: self.index(SlicePos { column: 0, y }) }
    }

    /// Copies the `N` cells of row `y` from a column on.
    #[inline(always)]
    pub fn copy_cells<const N: usize>(&self, y: i32, first_column: usize) -> [Cell; N] {
        assert!(first_column + N <= CHUNK);
        let start = self.index(SlicePos { column: first_column as i32, y });
        // SAFETY: all those columns are this slice's.
        unsafe { self.cells.add(start).cast::<[Cell; N]>().read() }
    }

    /// Asks for `columns` of row `y`, if there is such a row, to be brought into the cache.
    #[inline(always)]
    pub fn prefetch(&self, y: i32, columns: Range<usize>) {
        let start = ((y + 1) as usize).wrapping_mul(self.stride).wrapping_add(columns.start);
        prefetch(self.cells.wrapping_add(start), columns.len());
        prefetch(self.temperatures.wrapping_add(start), columns.len());
    }

    /// Overwrites the temperatures of a whole row.
    pub fn set_temperatures(&mut self, y: i32, row: &[f32; CHUNK]) {
        let start = self.index(SlicePos { column: 0, y });
        // SAFETY: the 64 cells from column 0 are this slice's, and `row` is not part of the planes, which are
        // borrowed exclusively.
        unsafe { self.temperatures.add(start).cast::<[f32; CHUNK]>().write(*row) }
    }

    /// Sets the temperature and the latent heat of a cell that has an extra.
    #[inline(always)]
    pub fn set_heat(&mut self, pos: SlicePos, temperature: f32, latent: f32) {
        let index = self.index(pos);
        debug_assert!(self.get(pos).has(CellFlags::EXTRA));
        // SAFETY: `index` stays within this slice, and the three planes are of one length.
        let handle = unsafe {
            self.temperatures.add(index).write(temperature);
            self.handles.add(index).read()
        };
        self.extras[handle as usize].latent.set(latent);
    }

    /// Exchanges two cells, with their temperatures and extras. `moving` is the cell at `from`, and `displaced` is
    /// the cell at `to`, each with the speed and flags that it is to have afterwards.
    #[inline(always)]
    pub fn exchange(&mut self, from: SlicePos, moving: Cell, to: SlicePos, displaced: Cell) {
        let from = CellRef { slice: self, index: self.index(from) };
        let to = CellRef { slice: self, index: self.index(to) };
        from.exchange(moving.bits(), to, displaced.bits());
    }
}

/// A row of a slice whose bounds have been checked once, for loops that visit many of its cells.
#[derive(Clone, Copy)]
pub struct SliceRow<'a> {
    slice: &'a GridSlice<'a>,
    /// The [`GridSlice::index`] of column 0.
    start: usize,
}

impl<'a> SliceRow<'a> {
    /// The cell in a column, from 0 to 63.
    #[inline(always)]
    pub fn at(self, column: usize) -> CellRef<'a> {
        CellRef { slice: self.slice, index: self.start + column % CHUNK }
    }
}

/// A reference to one cell of a slice, which reads and writes it as its [`Cell::bits`].
#[derive(Clone, Copy)]
pub struct CellRef<'a> {
    slice: &'a GridSlice<'a>,
    /// The cell's [`GridSlice::index`].
    index: usize,
}

impl CellRef<'_> {
    /// The cell's bits.
    #[inline(always)]
    pub fn get(self) -> u64 {
        // SAFETY: the index is within the slice, and a cell is a word with no padding.
        unsafe { self.slice.cells.add(self.index).cast::<u64>().read() }
    }

    /// Does what [`GridSlice::update`] does, with the cell given as its bits.
    #[inline(always)]
    pub fn update(self, cell: u64) {
        // SAFETY: the index is within the slice, any word is a cell, and a slice is on one thread at a time.
        unsafe { self.slice.cells.add(self.index).cast::<u64>().write(cell) }
    }

    /// Does what [`GridSlice::exchange`] does, with the cells given as their bits.
    #[inline(always)]
    pub fn exchange(self, moving: u64, to: Self, displaced: u64) {
        self.update(displaced);
        to.update(moving);
        // SAFETY: each index is within its slice, and the three planes are of one length.
        unsafe {
            ptr::swap(self.slice.temperatures.add(self.index), to.slice.temperatures.add(to.index));
            // A handle means nothing without the flag, so most moves need not touch that plane.
            if (moving | displaced) & Cell::flag_bits(CellFlags::EXTRA) != 0 {
                ptr::swap(self.slice.handles.add(self.index), to.slice.handles.add(to.index));
            }
        }
    }
}

/// Asks for the items from `start` to `count` items after it, inclusive, to be brought into the cache.
///
/// Stages walk down columns, a page or more to a row, which the processor does not foresee.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch<T>(start: *const T, count: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    const CACHE_LINE_BYTES: usize = 64;

    for byte in (0..=count * size_of::<T>()).step_by(CACHE_LINE_BYTES) {
        // SAFETY: every x86-64 has this instruction, and it takes any address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(start.cast::<i8>().wrapping_add(byte)) }
    }
}

/// Other processors are given no hint.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn prefetch<T>(_start: *const T, _count: usize) {}

/// Asks for the 64 cells of a mask's word, and their temperatures, to be brought into the cache.
#[inline(always)]
pub fn prefetch_word(grid: &Grid, start: Pos) {
    let index = grid.index(start);
    prefetch(grid.cells.as_ptr().wrapping_add(index), CHUNK);
    prefetch(grid.temperatures.as_ptr().wrapping_add(index), CHUNK);
}

/// Asks for one cell's entry in each of the three planes to be brought into the cache.
#[inline(always)]
pub fn prefetch_cell(world: &World, at: Pos) {
    let grid = world.grid();
    let index = grid.index(at);
    prefetch(grid.cells.as_ptr().wrapping_add(index), 0);
    prefetch(grid.temperatures.as_ptr().wrapping_add(index), 0);
    prefetch(grid.handles.as_ptr().wrapping_add(index), 0);
}

/// Asks for a cell's extra, if it has one, to be brought into the cache. To find the extra it reads the cell, so
/// [`prefetch_cell`] should come some time before.
#[inline(always)]
pub fn prefetch_extra(world: &World, at: Pos) {
    if let Some(extra) = world.extra(at) {
        prefetch(extra, 0);
    }
}
