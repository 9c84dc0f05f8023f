//! The order in which one strip's awake cells are visited.
//!
//! A cell must be visited after the one that it follows, or it would find its way blocked. So there are two passes:
//!
//! ```text
//!         the sinking pass                          the rising pass
//!   ▲  in each row, lowest first:             │  in each row, highest first:
//!   │  1. classify the awake cells            │  1. classify the cells that the first pass did not
//!   │  2. fast path: rub, and fall            │  2. sweep the powders and liquids that rise
//!   │  3. fast path: set aside the stuck      │  3. sweep the bubbles, and the gases that fly or are fast
//!   │  4. sweep whatever else sinks           ▼  4. exchange gases sideways, and with the row above
//! ```
//!
//! To *classify* cells is to look up which of them sink and which rise. A powder or a liquid that hangs counts as
//! sinking, and every gas as rising.
//!
//! A move wakes its neighbours at once, and a pass visits those that it has not gone by yet. So when a cell is taken
//! from under a sleeping column, the whole column starts to fall in the same tick, as it would with sleep off.

use std::{hint::select_unpredictable, ops::Range};

use super::{
    eddies::{RowEddies, StripEddies},
    fast_paths::FlaggedRow,
    gas_exchange::Eddies,
    gas_row::GasRow,
    strip::{OWN_COLUMNS, REACH, STRIP_WIDTH, Strip},
    tick_constants::TickConstants,
};
use crate::{
    registry::{AirFlags, Kind, Traits},
    simd::{Simd, vectorised, with_simd},
    world::{
        CellFlags, Mask,
        columns::{GridSlice, SlicePos},
    },
};

/// A row with more awake cells than this is treated as wholly awake. Most of it would be woken one cell at a time
/// anyway.
const BUSY_ROW_CELLS: u32 = STRIP_WIDTH as u32 / 3;
/// How many rows ahead of a pass cells are fetched into the cache.
const PREFETCH_ROWS: i32 = 2;
/// The columns of a slice that are the strip's own.
const OWN_RANGE: Range<usize> = REACH as usize..(REACH + STRIP_WIDTH) as usize;

/// The sets of cells that a strip keeps while it runs. Each has a word for each row of its slice.
#[derive(Default)]
pub struct StripMasks {
    /// The cells that were awake when the phase began.
    awake: Vec<u64>,
    /// What the sinking pass has learnt.
    notes: Vec<RowNotes>,
    /// See [`Strip::touched`].
    touched: Vec<u64>,
}

impl StripMasks {
    /// Makes the masks ready for the slice that starts at the x of `left`, whose awake cells are all within `rows`.
    pub fn reset(&mut self, awake: &Mask, left: i32, rows: Range<i32>) {
        let height = awake.layout().bounds().height() as usize;
        self.notes.clear();
        self.notes.resize(height, RowNotes::default());
        self.touched.clear();
        self.touched.resize(height + 2, 0);
        self.awake.clear();
        self.awake.resize(height, 0);
        awake.read_column(left, rows, &mut self.awake);
    }

    /// The cells that the strip has touched, with a word for each row of the world and none for the margin.
    pub fn touched_rows(&self) -> &[u64] {
        &self.touched[1..self.touched.len() - 1]
    }
}

/// What the sinking pass has learnt of a row, so that the rising pass need not look it up again.
#[derive(Clone, Copy, Default)]
struct RowNotes {
    /// The cells that it classified.
    classified: u64,
    /// Those of them that rise, or are gases.
    rising: u64,
}

/// Some cells of a row, by the pass that moves them. Air and solids are in neither set.
struct Classified {
    sinking: u64,
    rising: u64,
}

impl Classified {
    /// Sorts some `cells` of a row.
    #[inline(always)]
    fn of<S: Simd>(row: &FlaggedRow<S>, cells: u64) -> Self {
        let (loose, light) = (row.having(AirFlags::LOOSE), row.having(AirFlags::RISES));
        let gases = row.having(AirFlags::GAS) & !row.having(AirFlags::AIR);
        Self { sinking: cells & loose & !light, rising: cells & (gases | (loose & light)) }
    }
}

/// Moves the awake cells of one strip: first what sinks, lowest first, and then what rises, highest first. `left` is
/// the x of the slice's first column.
pub fn run_strip(slice: GridSlice, left: i32, masks: &mut StripMasks, tick: &TickConstants) {
    let mut strip = Strip::new(slice, left, &mut masks.touched, tick);
    with_simd!(simd => strip.run_sinking_pass(simd, &masks.awake, &mut masks.notes));
    if tick.has_rising_matter {
        with_simd!(simd => strip.run_rising_pass(simd, &masks.notes));
    }
}

impl Strip<'_> {
    /// The y of the row that is so many rows from the bottom of a world, as gravity has it.
    #[inline(always)]
    fn row_at(&self, altitude: usize, height: usize) -> usize {
        if self.tick.down < 0 { altitude } else { height - 1 - altitude }
    }

    /// `awake` and `notes` have an entry for each row of the world.
    #[inline(always)]
    fn run_sinking_pass<S: Simd>(&mut self, simd: S, awake: &[u64], notes: &mut [RowNotes]) {
        let has_awake = |altitude: &usize| awake[self.row_at(*altitude, awake.len())] != 0;
        let Some(lowest) = (0..awake.len()).find(has_awake) else { return };
        for altitude in lowest..awake.len() {
            let y = self.row_at(altitude, awake.len());
            let awake_in_row = self.with_freed_grains(awake[y] | self.beside_touched(y));
            if awake_in_row != 0 {
                self.sink_row(simd, y, awake_in_row, &mut notes[y]);
            }
        }
    }

    #[inline(always)]
    fn run_rising_pass<S: Simd>(&mut self, simd: S, notes: &[RowNotes]) {
        let mut strip_eddies = None;
        let mut altitudes = (0..notes.len()).rev();
        // Each turn of this loop takes a run of rows that have awake gas, and carries each on as the row above the next.
        while let Some(altitude) = altitudes.next() {
            let mut y = self.row_at(altitude, notes.len());
            let mut is_awake = self.has_awake_rising_cell(simd, y, notes[y]);
            if !is_awake {
                continue;
            }
            let strip_eddies = strip_eddies.get_or_insert_with(|| StripEddies::new(self.left, self.tick.eddy_time));
            let mut upper_row = self.read_gas_row(simd, y as i32 - self.tick.sweep_step());
            // These are the columns whose gas has just come down into the row above.
            let mut settled = 0;
            loop {
                self.slice.prefetch(y as i32 + PREFETCH_ROWS * self.tick.down, OWN_RANGE.start - 1..OWN_RANGE.end);
                let mut row = self.raise_row(simd, y, &mut upper_row);
                let row_eddies = RowEddies::new(y as i32, self.tick.down, self.tick.eddy_time);
                let eddies = Eddies { strip: strip_eddies, row: row_eddies };
                self.calm_gases(y, &row);
                self.exchange_sideways(simd, y, &mut row, eddies);
                settled = self.exchange_vertically(simd, y, [&mut upper_row, &mut row], settled, eddies);
                // A gas may also have run down into this row from the one above.
                let has_awake_gas = row.gases != 0 && (is_awake || self.touched[y + 1] != 0);
                upper_row = row;

                let Some(altitude) = altitudes.next() else { return };
                y = self.row_at(altitude, notes.len());
                is_awake = self.has_awake_rising_cell(simd, y, notes[y]);
                if !is_awake && !has_awake_gas {
                    break;
                }
            }
        }
    }

    /// Adds to some awake cells of a row the grains further along it that look that far, and leaves out what is not
    /// the strip's own.
    #[inline(always)]
    fn with_freed_grains(&self, mut awake: u64) -> u64 {
        if awake == 0 {
            return 0;
        }
        for _ in 0..self.tick.extra_wake {
            awake |= awake << 1 | awake >> 1;
        }
        awake & OWN_COLUMNS
    }

    /// Moves the cells of row `y` that sink, and fills in the row's `notes`.
    #[inline(always)]
    fn sink_row<S: Simd>(&mut self, simd: S, y: usize, awake: u64, notes: &mut RowNotes) {
        self.slice.prefetch(y as i32 - PREFETCH_ROWS * self.tick.down, OWN_RANGE);
        let classified = if awake.count_ones() > BUSY_ROW_CELLS { OWN_COLUMNS } else { awake };
        let row = self.read_flagged_row(simd, y as i32);
        let Classified { mut sinking, rising } = Classified::of(&row, classified);
        *notes = RowNotes { classified, rising };
        if sinking == 0 {
            return;
        }

        let mut stuck = 0;
        if self.tick.down != 0 {
            let below = self.read_flagged_row(simd, y as i32 + self.tick.down);
            let falling = self.find_falling(&row, &below, sinking);
            sinking &= !falling;
            stuck = self.find_stuck(&row, &below, sinking);
            // A cell that is asleep is at rest too.
            let falling = self.rub(y, falling, sinking | !classified);
            self.fall_through_gas(y, falling);
        }
        // A stuck cell is treated as asleep, so the sweep still visits it if a neighbour moves first.
        let sleeping = Classified::of(&row, !classified).sinking | stuck;
        let to_visit = sinking & !stuck & !row.flagged(self.tick.moved_flag);
        if to_visit | (sleeping & self.woken_in_row(y)) != 0 {
            self.sweep(y, to_visit, sleeping, Traits::SINKS);
        }
    }

    /// Whether a cell of row `y` that rises was awake in the sinking pass, or has been woken since.
    #[inline(always)]
    fn has_awake_rising_cell<S: Simd>(&self, simd: S, y: usize, notes: RowNotes) -> bool {
        if notes.rising != 0 {
            return true;
        }
        let newly_woken = self.woken_in_row(y) & !notes.classified;
        newly_woken != 0 && Classified::of(&self.read_flagged_row(simd, y as i32), newly_woken).rising != 0
    }

    /// Does steps 2 and 3 of the rising pass for row `y`, and returns that row as they leave it. One of its cells may
    /// free any other, so all are visited, awake or not.
    #[inline(always)]
    fn raise_row<S: Simd>(&mut self, simd: S, y: usize, upper_row: &mut GasRow<S>) -> GasRow<S> {
        let row = self.read_gas_row(simd, y as i32);
        let bubbles = row.gases & row.open & upper_row.loose;
        let for_general_rules = (row.unusual | bubbles) & OWN_COLUMNS;
        if for_general_rules == 0 {
            return row;
        }
        self.sweep(y, for_general_rules, 0, Traits::RISES);
        *upper_row = self.read_gas_row(simd, y as i32 - self.tick.sweep_step());
        self.read_gas_row(simd, y as i32)
    }

    /// The cells of row `y` that the strip has touched in this tick, or that are next to one that it has.
    #[inline(always)]
    fn beside_touched(&self, y: usize) -> u64 {
        let rows_around = &self.touched[y..y + 3];
        let columns = rows_around[0] | rows_around[1] | rows_around[2];
        columns | columns << 1 | columns >> 1
    }

    /// The strip's own cells in row `y` that its touches have woken.
    #[inline(always)]
    fn woken_in_row(&self, y: usize) -> u64 {
        self.with_freed_grains(self.beside_touched(y))
    }

    /// Applies the general rules along row `y`, in this tick's direction for it, to cells with the trait of `pass`. It
    /// visits `to_visit`, and also any of the `sleeping` cells that has been woken by the time that it gets there.
    /// It is kept out of line, so that the passes keep their vectors in registers.
    #[inline(never)]
    fn sweep(&mut self, y: usize, to_visit: u64, sleeping: u64, pass: Traits) {
        vectorised(
            #[inline(always)]
            || self.visit_in_order(y, to_visit, sleeping, pass),
        );
    }

    #[inline(always)]
    fn visit_in_order(&mut self, y: usize, mut to_visit: u64, sleeping: u64, pass: Traits) {
        let is_leftward = self.is_swept_leftward(y);
        let mut columns_ahead = OWN_COLUMNS;
        loop {
            if sleeping & columns_ahead != 0 {
                to_visit |= self.woken_in_row(y) & sleeping;
            }
            to_visit &= columns_ahead;
            let Some(rightmost) = to_visit.checked_ilog2() else { return };
            // The direction is random, so a branch on it would often be mispredicted.
            let column = select_unpredictable(is_leftward, rightmost, to_visit.trailing_zeros());
            let columns_to_left = (1 << column) - 1;
            let columns_to_right = !1 << column;
            columns_ahead = select_unpredictable(is_leftward, columns_to_left, columns_to_right);
            self.visit(SlicePos { column: column as i32, y: y as i32 }, pass);
        }
    }

    /// Applies the general rules to one cell, if it has the trait of `pass` and has not moved in this tick.
    #[inline(always)]
    fn visit(&mut self, at: SlicePos, pass: Traits) {
        let mut cell = self.slice.get(at);
        // A proxy cell has the moved flags of both kinds of tick, so it is always left alone.
        if cell.has(self.tick.moved_flag) || !self.tick.tables.traits[cell.material].has(pass) {
            return;
        }
        // The flag of the last tick is cleared now, as it would be taken for that of the next.
        cell.flags &= !CellFlags::MOVED;
        self.slice.update(at, cell);

        let mover = self.mover(cell);
        let dy = i32::from(mover.direction) * self.tick.down;
        if cell.has(CellFlags::FLYING) {
            self.fly(at, cell, mover, dy);
        } else if mover.kind == Kind::Gas {
            self.move_gas(at, cell, mover, dy);
        } else if dy == 0 {
            self.stop(at, cell);
        } else {
            self.fall(at, cell, mover, dy);
        }
    }
}
