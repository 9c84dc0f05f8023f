//! One strip while it runs, with the tests and the moves from which every kind of motion is made.
//!
//! A row of the strip's slice has 64 cells, so a set of them is one word:
//!
//! ```text
//! column   0        16                 48       63
//!          │ reach  │   own columns    │ reach  │
//! ```
//!
//! # What every rule must keep to
//!
//! A sleeping cell is skipped only while none of its eight neighbours has been touched. So whether a cell *could* move
//! must depend on those neighbours alone, and one that could but does not must touch itself. Only a grain
//! looks further, along its step, and is woken from as far. A visit to a cell ends in
//! [`Strip::move_cell`] if it moves, [`Strip::stay_awake`] if it might next time, or [`Strip::stop`] if it cannot.

use super::{chance::RandomBits, tick_constants::TickConstants};
use crate::{
    limits,
    registry::{EMPTY, Kind, MaterialId, Mover},
    simd::Simd,
    world::{
        CHUNK, Cell, CellFlags, CellRow, Pos,
        columns::{GridSlice, SlicePos},
    },
};

/// How many columns to each side a cell may read or write in one tick.
pub const REACH: i32 = limits::SPEED;
/// The width of a strip in cells. With its reach on both sides it fills one 64-bit word.
pub const STRIP_WIDTH: i32 = CHUNK as i32 - 2 * REACH;
/// A bit for each column of a slice that is the strip's own.
pub const OWN_COLUMNS: u64 = ((1 << STRIP_WIDTH) - 1) << REACH;
/// The column of a slice that is the first of the strip's own.
pub const FIRST_OWN: usize = REACH as usize;
/// The two columns that lie against the strip's own.
pub const BORDERS: [usize; 2] = [FIRST_OWN - 1, FIRST_OWN + STRIP_WIDTH as usize];

/// What one thread needs in order to move the cells of one strip.
pub struct Strip<'a> {
    /// The strip's own columns, and its reach on each side.
    pub slice: GridSlice<'a>,
    pub tick: &'a TickConstants<'a>,
    /// The movers of `tick.tables`, held here so that looking one up follows fewer pointers.
    movers: &'a [Mover],
    /// The cells that this strip has touched in this tick. There is a row of margin above and below, so row `y` is
    /// the word at `y + 1`.
    pub touched: &'a mut [u64],
    /// The x in the world of the slice's column 0.
    pub left: i32,
}

impl<'a> Strip<'a> {
    /// Makes the strip whose `slice` starts at the x of `left`.
    #[inline(always)]
    pub fn new(slice: GridSlice<'a>, left: i32, touched: &'a mut [u64], tick: &'a TickConstants<'a>) -> Self {
        Self { slice, tick, movers: &tick.tables.movers, touched, left }
    }

    /// The strip's own cells in row `y`.
    #[inline(always)]
    pub fn own_cells<S: Simd>(&self, simd: S, y: i32) -> CellRow<S> {
        CellRow::read(simd, &self.slice.copy_cells(y, FIRST_OWN))
    }

    /// The materials at the two [`BORDERS`] of row `y`.
    #[inline(always)]
    pub fn border_materials(&self, y: i32) -> [MaterialId; 2] {
        let row = self.slice.row(y);
        [Cell::material_of(row.at(BORDERS[0]).get()), Cell::material_of(row.at(BORDERS[1]).get())]
    }

    /// How a cell's material moves.
    #[inline(always)]
    pub fn mover(&self, cell: Cell) -> &'a Mover {
        &self.movers[cell.material.index()]
    }

    /// How the material at `at` moves.
    #[inline(always)]
    pub fn mover_at(&self, at: SlicePos) -> &'a Mover {
        self.mover(self.slice.get(at))
    }

    /// Where a cell of the slice is in the world.
    #[inline(always)]
    pub fn world_pos(&self, at: SlicePos) -> Pos {
        Pos::new(self.left + at.column, at.y)
    }

    /// The random bits of the cell at `at` in this tick.
    #[inline(always)]
    pub fn random_bits(&self, at: SlicePos) -> RandomBits {
        RandomBits(self.tick.rng.at(self.world_pos(at)).peek())
    }

    /// Whether row `y` is visited from right to left in this tick. It is random, so that neither side is favoured.
    #[inline(always)]
    pub fn is_swept_leftward(&self, y: usize) -> bool {
        // No cell has a negative y, so this shares its bits with none.
        let key = Pos::new(self.left, !(y as i32));
        RandomBits(self.tick.rng.at(key).peek()).coin()
    }

    /// Whether `mover` would take the place of the cell at `target`.
    #[inline(always)]
    pub fn can_displace(&self, target: SlicePos, mover: &Mover) -> bool {
        mover.displaces(self.mover_at(target))
    }

    /// Whether the cell at `target` is air, or another gas that `mover` passes through as it does through air.
    #[inline(always)]
    pub fn is_passable_gas(&self, target: SlicePos, mover: &Mover) -> bool {
        let other = self.mover_at(target);
        (other.kind == Kind::Gas) & mover.displaces(other)
    }

    /// Whether `mover`, at `at`, can slide one cell to `side` and one down. It squeezes past loose matter, so that a
    /// gap is filled from the sides too and not only from above, but never past a solid's corner.
    #[inline(always)]
    pub fn can_slide(&self, at: SlicePos, mover: &Mover, side: i32, dy: i32) -> bool {
        self.can_displace(at.offset(side, dy), mover) & (self.mover_at(at.offset(side, 0)).kind != Kind::Solid)
    }

    /// Notes that a cell has been written, which wakes it and its neighbours.
    #[inline(always)]
    pub fn touch(&mut self, at: SlicePos) {
        self.touched[(at.y + 1) as usize] |= 1 << at.column;
    }

    /// Leaves `cell` where it is, with whatever speed and flags it now has, and keeps it awake.
    #[inline(always)]
    pub fn stay_awake(&mut self, at: SlicePos, cell: Cell) {
        self.slice.update(at, cell);
        self.touch(at);
    }

    /// Takes away a cell's speed. One that was still already is left to sleep.
    #[inline(always)]
    pub fn stop(&mut self, at: SlicePos, cell: Cell) {
        if cell.vx | cell.vy != 0 {
            self.stay_awake(at, Cell { vx: 0, vy: 0, ..cell });
        }
    }

    /// Moves `cell`, and puts what was at `to` in its place. Both are marked as having moved, though air never is.
    #[inline(always)]
    pub fn move_cell(&mut self, from: SlicePos, mut cell: Cell, to: SlicePos) {
        let mut displaced = self.slice.get(to);
        let displaced_flag = if displaced.material == EMPTY { CellFlags::empty() } else { self.tick.moved_flag };
        displaced.flags = (displaced.flags & !CellFlags::MOVED) | displaced_flag;
        cell.flags |= self.tick.moved_flag;
        self.slice.exchange(from, cell, to, displaced);
        self.touch(from);
        self.touch(to);
    }

    /// Moves `cell` to `to`, or keeps it awake if that is where it is already.
    #[inline(always)]
    pub fn move_or_stay_awake(&mut self, from: SlicePos, cell: Cell, to: SlicePos) {
        if to == from {
            self.stay_awake(from, cell);
        } else {
            self.move_cell(from, cell, to);
        }
    }

    /// Moves `cell`, unless the cell at `to` has moved in this tick, in which case `cell` stays awake where it is.
    /// Without that test, a bubble would be handed up through a whole column at once.
    #[inline(always)]
    pub fn move_unless_target_moved(&mut self, from: SlicePos, cell: Cell, to: SlicePos) {
        if self.slice.get(to).has_moved(self.tick.moved_flag) {
            self.stay_awake(from, cell);
        } else {
            self.move_cell(from, cell, to);
        }
    }
}
