//! The order in which one strip's awake cells are visited.
//!
//! A cell must be visited after the one that it follows, or it would find its way blocked. So there are two passes:
//!
//! ```text
//!         the sinking pass                          the rising pass
//!   ▲  in each row, lowest first:             │  in each row, highest first:
//!   │  1. classify the awake cells            │  1. classify the cells that the first pass did not
//!   │  2. fast path: rub, and fall            │  2. sweep the powders and liquids that rise
//!   │  3. fast path: set aside the buried     │  3. sweep the bubbles, and the gases that fly or are fast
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
    eddies::StripEddies,
    gas_row::GasRow,
    strip::{OWN_COLUMNS, REACH, STRIP_WIDTH, Strip},
    tick_constants::TickConstants,
};
use crate::{
    bits,
    registry::{Kind, Traits},
    workers::vectorised,
    world::{
        Cell, CellFlags, Mask,
        columns::{GridSlice, SlicePos},
    },
};

/// A row with more awake cells than this is treated as wholly awake. Most of it would be woken one cell at a time
/// anyway.
const BUSY_ROW_CELLS: u32 = STRIP_WIDTH as u32 / 3;
/// Buried cells are looked for only in a row with more cells than this left to sweep, as the search reads three rows.
const CELLS_WORTH_BURIED_SEARCH: u32 = STRIP_WIDTH as u32 / 2;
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

/// What the rising pass carries from one row to the next.
#[derive(Default)]
struct RowAbove {
    /// Whether it has been read.
    is_read: bool,
    /// Whether it had a gas that was awake, which may be exchanged with the row below.
    has_awake_gas: bool,
    /// The columns whose gas has just come down into it.
    settled: u64,
}

/// What the fast paths of the sinking pass leave of a row.
struct Remaining {
    /// The classified cells that sink, and have not fallen.
    sinking: u64,
    /// Those of them that are buried.
    buried: u64,
}

/// Moves the awake cells of one strip: first what sinks, lowest first, and then what rises, highest first. `left` is
/// the x of the slice's first column.
pub fn run_strip(slice: GridSlice, left: i32, masks: &mut StripMasks, tick: &TickConstants) {
    let mut strip = Strip::new(slice, left, &mut masks.touched, tick);
    strip.run_passes(&masks.awake, &mut masks.notes);
}

impl Strip<'_> {
    /// Runs both passes. `awake` and `notes` have an entry for each row of the world.
    fn run_passes(&mut self, awake: &[u64], notes: &mut [RowNotes]) {
        let height = awake.len();
        let is_upside_down = self.tick.down < 0;
        let row_at = |altitude: usize| if is_upside_down { altitude } else { height - 1 - altitude };

        for y in (0..height).map(row_at) {
            let awake_in_row = self.with_freed_grains(awake[y]) | self.woken_in_row(y);
            if awake_in_row != 0 {
                self.sink_row(y, awake_in_row, &mut notes[y]);
            }
        }
        let mut eddies = None;
        let mut above = RowAbove::default();
        // The two take turns, so that a row need not be copied to become the row above.
        let [mut row, mut upper_row] = [GasRow::BLANK; 2];
        let (mut row, mut upper_row) = (&mut row, &mut upper_row);
        for y in (0..height).rev().map(row_at) {
            let is_awake = self.has_awake_rising_cell(y, notes[y]);
            if is_awake || above.has_awake_gas {
                let eddies = eddies.get_or_insert_with(|| StripEddies::new(self.left, self.tick.eddy_time));
                self.slice.prefetch(y as i32 + PREFETCH_ROWS * self.tick.down, OWN_RANGE.start - 1..OWN_RANGE.end);
                if !above.is_read {
                    self.read_row(y as i32 - self.tick.sweep_step(), upper_row);
                }
                self.raise_row(y, row, upper_row);
                let settled = self.exchange_gases(y, row, upper_row, above.settled, eddies);
                // A gas may also have run down into this row from the one above.
                let has_awake_gas = row.gases != 0 && (is_awake || self.touched[y + 1] != 0);
                above = RowAbove { is_read: true, has_awake_gas, settled };
                std::mem::swap(&mut row, &mut upper_row);
            } else {
                above = RowAbove::default();
            }
        }
    }

    /// Adds to some awake cells of a row the grains further along it that look that far, and leaves out what is not
    /// the strip's own.
    #[inline(always)]
    fn with_freed_grains(&self, mut awake: u64) -> u64 {
        for _ in 0..self.tick.extra_wake {
            awake |= awake << 1 | awake >> 1;
        }
        awake & OWN_COLUMNS
    }

    /// Moves the cells of row `y` that sink, and fills in the row's `notes`.
    #[inline(always)]
    fn sink_row(&mut self, y: usize, awake: u64, notes: &mut RowNotes) {
        self.slice.prefetch(y as i32 - PREFETCH_ROWS * self.tick.down, OWN_RANGE);
        let Remaining { sinking, buried } = vectorised(
            #[inline(always)]
            || self.run_sinking_fast_paths(y, awake, notes),
        );
        // A buried cell is treated as asleep, so the sweep still visits it if a neighbour moves first.
        let accounted_for = notes.classified & !buried;
        if sinking != 0 || accounted_for != OWN_COLUMNS {
            vectorised(
                #[inline(always)]
                || self.sweep(y, sinking & !buried, accounted_for, Traits::SINKS),
            );
        }
    }

    /// Does steps 1 to 3 of the sinking pass for row `y`.
    #[inline(always)]
    fn run_sinking_fast_paths(&mut self, y: usize, awake: u64, notes: &mut RowNotes) -> Remaining {
        let classified = if awake.count_ones() > BUSY_ROW_CELLS { OWN_COLUMNS } else { awake };
        let Classified { mut sinking, rising } = self.classify(y, classified);
        *notes = RowNotes { classified, rising };
        if self.tick.down != 0 {
            let falling = self.find_falling(y, sinking);
            sinking &= !falling;
            // A cell that is asleep is at rest too.
            let falling = self.rub(y, falling, sinking | !classified);
            self.fall_through_gas(y, falling);
        }
        let mut buried = 0;
        if sinking.count_ones() > CELLS_WORTH_BURIED_SEARCH {
            buried = self.find_buried(y, sinking);
        }
        Remaining { sinking, buried }
    }

    /// Whether a cell of row `y` that rises was awake in the sinking pass, or has been woken since.
    #[inline(always)]
    fn has_awake_rising_cell(&self, y: usize, notes: RowNotes) -> bool {
        let newly_woken = self.woken_in_row(y) & !notes.classified;
        notes.rising != 0 || (newly_woken != 0 && self.classify(y, newly_woken).rising != 0)
    }

    fn read_row(&self, y: i32, gas_row: &mut GasRow) {
        vectorised(
            #[inline(always)]
            || self.read_gas_row(y, gas_row),
        );
    }

    /// Does steps 2 and 3 of the rising pass for row `y`, and leaves both rows read. One of its cells may free any
    /// other, so all are visited, awake or not.
    #[inline(always)]
    fn raise_row(&mut self, y: usize, row: &mut GasRow, upper_row: &mut GasRow) {
        self.read_row(y as i32, row);
        let bubbles = row.gases & row.open & upper_row.loose;
        let for_general_rules = (row.unusual | bubbles) & OWN_COLUMNS;
        if for_general_rules == 0 {
            return;
        }
        vectorised(
            #[inline(always)]
            || self.sweep(y, for_general_rules, OWN_COLUMNS, Traits::RISES),
        );
        self.read_row(y as i32, row);
        self.read_row(y as i32 - self.tick.sweep_step(), upper_row);
    }

    /// Does step 4 of the rising pass for row `y`. Returns the columns whose gas has come down into it.
    #[inline(always)]
    fn exchange_gases(
        &mut self,
        y: usize,
        row: &mut GasRow,
        upper_row: &GasRow,
        settled: u64,
        eddies: &StripEddies,
    ) -> u64 {
        vectorised(
            #[inline(always)]
            || {
                self.calm_gases(y, row);
                self.exchange_sideways(y, row, eddies);
                self.exchange_vertically(y, upper_row, row, settled, eddies)
            },
        )
    }

    /// The strip's own cells in row `y` that it has touched in this tick, or that are next to one that it has.
    #[inline(always)]
    fn woken_in_row(&self, y: usize) -> u64 {
        let rows_around = &self.touched[y..y + 3];
        let columns = rows_around[0] | rows_around[1] | rows_around[2];
        self.with_freed_grains(columns | columns << 1 | columns >> 1)
    }

    /// Looks up which of `cells`, in row `y`, sink and which rise.
    #[inline(always)]
    fn classify(&self, y: usize, cells: u64) -> Classified {
        const WIDTH: usize = STRIP_WIDTH as usize;
        let row = self.slice.row(y as i32);
        let table = &self.tick.tables.traits;
        let traits_at = |x: usize| table[Cell::material_of(row.at(REACH as usize + x).get())].bits();

        let mut traits = [0; WIDTH];
        if cells == OWN_COLUMNS {
            for (x, cell_traits) in traits.iter_mut().enumerate() {
                *cell_traits = traits_at(x);
            }
        } else {
            for x in bits::ones(cells >> REACH) {
                // The remainder changes no x. It shows the compiler that the index is in bounds.
                traits[x % WIDTH] = traits_at(x);
            }
        }
        Classified {
            sinking: bits::pack(&traits, Traits::SINKS.bits()) << REACH,
            rising: bits::pack(&traits, Traits::RISES.bits()) << REACH,
        }
    }

    /// Applies the general rules along row `y`, in this tick's direction for it, to cells with the trait of `pass`. It
    /// visits `to_visit`, and also any cell outside `accounted_for` that has been woken by the time that it gets there.
    #[inline(always)]
    fn sweep(&mut self, y: usize, mut to_visit: u64, accounted_for: u64, pass: Traits) {
        let is_leftward = self.is_swept_leftward(y);
        let mut columns_ahead = OWN_COLUMNS;
        loop {
            if accounted_for != OWN_COLUMNS {
                to_visit |= self.woken_in_row(y) & !accounted_for;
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
