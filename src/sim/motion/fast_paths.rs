//! What most cells do in a busy world, a row at a time: fall through air, or lie buried.
//!
//! The general rules ask each cell many questions, and the processor cannot predict the answers. A fast path asks a
//! whole row one question, and keeps the answers as a word with a bit for each cell. In the sinking pass it
//! goes like this:
//!
//! ```text
//! row above          . . . . s s s s s .        s: sand, at rest    .: air    #: wall
//! this row           s . s . s s s s s #
//! row below          . . . s s s s s s #
//!
//! sinking            1 0 1 0 1 1 1 1 1 0        from `classify`
//! gas below          1 0 1 0 0 0 0 0 0 0        moved by `fall_through_gas`
//! buried             0 0 0 0 0 1 1 1 0 0        set aside by `find_buried`
//! left to sweep      0 0 0 0 1 0 0 0 1 0
//! ```
//!
//! Three things keep these loops in registers and nearly free of branches:
//!
//! - A cell is handled as one word, its [`Cell::bits`], so one mask tests or changes several fields.
//! - Materials are looked up in the small table `Tables::airborne`, and every function that they call is inlined.
//! - Tests are joined with `&` and `|`, not `&&` and `||`, and choices are made with [`select_unpredictable`].

use std::hint::select_unpredictable;

use super::{strip::Strip, tick_constants::TickConstants};
use crate::{
    bits,
    registry::{AirFlags, EIGHTHS, EMPTY},
    world::{CHUNK, Cell, CellFlags, columns::SliceRow},
};

// These are the places of some fields in a cell's bits.
const MATERIAL: u64 = Cell::MATERIAL_BITS;
const MOVED: u64 = Cell::flag_bits(CellFlags::MOVED);
const FLYING: u64 = Cell::flag_bits(CellFlags::FLYING);
const VX: u64 = Cell { vx: -1, ..Cell::EMPTY }.bits();
const VY: u64 = Cell { vy: -1, ..Cell::EMPTY }.bits();

/// The `vy` of a cell that is given as its bits.
#[inline(always)]
fn vy_of(cell: u64) -> i32 {
    i32::from((cell >> VY.trailing_zeros()) as i8)
}

/// A `vy`, in its place in a cell's bits.
#[inline(always)]
fn vy_bits(vy: i32) -> u64 {
    u64::from(vy as u8) << VY.trailing_zeros()
}

/// Marks as moved a cell that has been pushed aside. Air is not marked, so it may be displaced any number of times in
/// a tick.
#[inline(always)]
fn as_displaced(cell: u64, moved_bit: u64) -> u64 {
    select_unpredictable(Cell::material_of(cell) == EMPTY, cell, (cell & !MOVED) | moved_bit)
}

/// A bit for each cell of `row` whose `fields` are exactly `wanted`.
#[inline(always)]
fn cells_matching(row: SliceRow, fields: u64, wanted: u64) -> u64 {
    let mut matches = [0; CHUNK];
    for (column, is_match) in matches.iter_mut().enumerate() {
        *is_match = u8::from(row.at(column).get() & fields == wanted);
    }
    bits::pack(&matches, 1)
}

impl Strip<'_> {
    /// Finds those of `cells`, in row `y`, that have air or a lighter gas under them. There must be gravity.
    #[inline(always)]
    pub(super) fn find_falling(&self, y: usize, cells: u64) -> u64 {
        let moved_bit = Cell::flag_bits(self.tick.moved_flag);
        let airborne = |cell: u64| &self.tick.tables.airborne[Cell::material_of(cell)];
        let row = self.slice.row(y as i32);
        let row_below = self.slice.row(y as i32 + self.tick.down);
        bits::filter(
            cells,
            #[inline(always)]
            |column| {
                let cell = row.at(column).get();
                let below = row_below.at(column).get();
                let own = airborne(cell);
                let is_unsupported = airborne(below).resistance < own.weight;
                let hindering_flags = (cell & (moved_bit | FLYING)) | (below & moved_bit);
                is_unsupported & own.flags.contains(AirFlags::DROPS) & (hindering_flags == 0)
            },
        )
    }

    /// Lets fall the cells of row `y` that [`find_falling`](Self::find_falling) has found. Each keeps to its own
    /// column, so their order does not matter.
    #[inline(always)]
    pub(super) fn fall_through_gas(&mut self, y: usize, falling: u64) {
        let &TickConstants { tables, down, moved_flag, acceleration, rounding, .. } = self.tick;
        let moved_bit = Cell::flag_bits(moved_flag);
        let airborne = |cell: u64| &tables.airborne[Cell::material_of(cell)];
        let slice = &self.slice;
        let touched = &mut *self.touched;
        let row = slice.row(y as i32);
        let row_below = slice.row(y as i32 + down);
        touched[y + 1] |= falling;

        for column in bits::ones(falling) {
            let cell = row.at(column).get();
            let own = airborne(cell);
            let speed = (vy_of(cell) * down + acceleration).max(EIGHTHS).min(own.top_speed.into());

            // The first cell of the way is open. It goes on for as long as it has the speed for one more.
            let mut target_y = y as i32 + down;
            let mut target = row_below.at(column);
            let mut eighths = speed + rounding;
            while eighths >= 2 * EIGHTHS {
                let further = slice.row(target_y + down).at(column);
                if airborne(further.get()).resistance >= own.weight {
                    break;
                }
                target_y += down;
                target = further;
                eighths -= EIGHTHS;
            }

            let fallen = (cell & !(MOVED | VY)) | moved_bit | vy_bits(speed * down);
            row.at(column).exchange(fallen, target, as_displaced(target.get(), moved_bit));
            touched[(target_y + 1) as usize] |= 1 << column;
        }
    }

    /// Finds those of `cells`, in row `y`, that are *buried*: they lie still with their own material on all eight
    /// sides, and so cannot move until a neighbour has. It looks only for the material of the first of `cells`.
    #[inline(always)]
    pub(super) fn find_buried(&self, y: usize, cells: u64) -> u64 {
        let y = y as i32;
        let row = self.slice.row(y);
        let material = row.at(cells.trailing_zeros() as usize).get() & MATERIAL;
        // Matching the speed and the flags against the bare material asks for them all to be 0.
        let still = cells_matching(row, MATERIAL | VX | VY | MOVED | FLYING, material);
        let same_above = cells_matching(self.slice.row(y - 1), MATERIAL, material);
        let same_below = cells_matching(self.slice.row(y + 1), MATERIAL, material);
        let full_columns = still & same_above & same_below;
        cells & full_columns & (full_columns << 1) & (full_columns >> 1)
    }
}
