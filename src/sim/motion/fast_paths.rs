//! What most cells do in a busy world, a row at a time: fall through air, or lie stuck.
//!
//! The general rules ask each cell many questions, and the processor cannot predict the answers. A fast path asks a
//! whole row one question, and keeps the answers as a word with a bit for each cell. In the sinking pass it
//! goes like this:
//!
//! ```text
//! this row           s . s . s s s s s #        s: sand, at rest    .: air    #: wall
//! row below          . . . s s s s s s #
//!
//! sinking            1 0 1 0 1 1 1 1 1 0        from `classify`
//! gas below          1 0 1 0 0 0 0 0 0 0        moved by `fall_through_gas`
//! stuck              0 0 0 0 0 1 1 1 1 0        set aside by `find_stuck`
//! left to sweep      0 0 0 0 1 0 0 0 0 0
//! ```
//!
//! The questions are asked of a [`CellRow`], with vector instructions. The loop that then moves the cells handles each
//! as one word, its [`Cell::bits`], so that one mask changes several fields.

use std::hint::select_unpredictable;

use super::{
    strip::{BORDERS, FIRST_OWN, Strip},
    tick_constants::TickConstants,
};
use crate::{
    bits,
    registry::{AirFlags, EIGHTHS, EMPTY, MaterialId},
    simd::{self, *},
    world::{Cell, CellFlags, CellRow},
};

// These are the places of some fields in a cell's bits.
const MOVED: u64 = Cell::flag_bits(CellFlags::MOVED);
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

/// A strip's own cells in one row, with their [`AirFlags`].
#[derive(Clone, Copy)]
pub struct FlaggedRow<S: Simd> {
    y: i32,
    cells: CellRow<S>,
    flags: u8x32<S>,
}

impl<S: Simd> FlaggedRow<S> {
    /// A bit for each column of the slice whose material has any of these flags.
    #[inline(always)]
    pub fn having(&self, any_of: AirFlags) -> u64 {
        simd::having(self.flags, any_of.bits()) << FIRST_OWN
    }

    /// Likewise, for the columns whose cell has any of these.
    #[inline(always)]
    pub fn flagged(&self, any_of: CellFlags) -> u64 {
        self.cells.flagged(any_of) << FIRST_OWN
    }
}

/// The cells of a row that bar the way, with its [`BORDERS`].
struct Obstacles {
    to_powder: u64,
    /// Those that bar one liquid.
    to_liquid: u64,
}

impl Strip<'_> {
    #[inline(always)]
    pub(super) fn read_flagged_row<S: Simd>(&self, simd: S, y: i32) -> FlaggedRow<S> {
        let cells = self.own_cells(simd, y);
        let [flags] = cells.materials.look_up([self.tick.tables.gases.flags.bytes()]);
        FlaggedRow { y, cells, flags }
    }

    /// Finds those of `cells`, in a `row`, that have air or a lighter gas under them.
    #[inline(always)]
    pub(super) fn find_falling<S: Simd>(&self, row: &FlaggedRow<S>, below: &FlaggedRow<S>, cells: u64) -> u64 {
        let hindered = row.flagged(self.tick.moved_flag | CellFlags::FLYING) | below.flagged(self.tick.moved_flag);
        let over_gas = cells & row.having(AirFlags::DROPS) & below.having(AirFlags::GAS) & !hindered;
        let over_air = over_gas & below.having(AirFlags::AIR);
        let airborne =
            |y: i32, column: usize| &self.tick.tables.airborne[Cell::material_of(self.slice.row(y).at(column).get())];
        let is_denser = |column: usize| airborne(below.y, column).resistance < airborne(row.y, column).weight;
        over_air | bits::filter(over_gas & !over_air, is_denser)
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
                if Cell::material_of(further.get()) != EMPTY && airborne(further.get()).resistance >= own.weight {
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

    /// Finds those of `cells`, in a `row`, that are *stuck*: they lie still, and something bars their way on each side
    /// and below, so they cannot move until a neighbour has. Of liquids it looks only at that of the first.
    #[inline(always)]
    pub(super) fn find_stuck<S: Simd>(&self, row: &FlaggedRow<S>, below: &FlaggedRow<S>, cells: u64) -> u64 {
        let stirred = row.flagged(CellFlags::MOVED | CellFlags::FLYING) | row.cells.with_velocity() << FIRST_OWN;
        let still = cells & !stirred;
        if still == 0 {
            return 0;
        }
        let powders = still & row.having(AirFlags::POWDER);
        let first_liquid = ((still & !powders) >> FIRST_OWN).trailing_zeros();
        let liquid = row.cells.materials.at(first_liquid as usize);
        let liquids = still & !powders & (row.cells.materials.being(liquid) << FIRST_OWN);

        let (beside, under) = (self.find_obstacles(row, liquid), self.find_obstacles(below, liquid));
        let barred = |beside: u64, under: u64| under & ((beside & under) << 1) & ((beside & under) >> 1);
        (powders & barred(beside.to_powder, under.to_powder)) | (liquids & barred(beside.to_liquid, under.to_liquid))
    }

    /// Nothing passes through a solid, no powder through another, and no `liquid` through itself.
    #[inline(always)]
    fn find_obstacles<S: Simd>(&self, row: &FlaggedRow<S>, liquid: MaterialId) -> Obstacles {
        let mut fluid = row.having(AirFlags::GAS | AirFlags::LIQUID);
        let mut powder = row.having(AirFlags::POWDER);
        let mut same = row.cells.materials.being(liquid) << FIRST_OWN;
        for (column, material) in BORDERS.into_iter().zip(self.border_materials(row.y)) {
            let flags = self.tick.tables.gases.flags[material];
            fluid |= u64::from(flags.intersects(AirFlags::GAS | AirFlags::LIQUID)) << column;
            powder |= u64::from(flags.contains(AirFlags::POWDER)) << column;
            same |= u64::from(material == liquid) << column;
        }
        Obstacles { to_powder: !fluid, to_liquid: !(fluid | powder) | same }
    }
}
