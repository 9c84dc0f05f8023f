//! What most cells do in a busy world, a row at a time: fall through air, lie buried, or rise as a gas.
//!
//! The general rules ask each cell many questions, and the processor cannot predict the answers. A fast path asks a
//! whole row one question, and keeps the answers as a word with a bit for each cell. Those that move cells return the
//! ones that they have left for the general rules. In the sinking pass it goes like this:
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
//! - Materials are looked up in the small table [`Tables::airborne`], and every function that they call is inlined.
//! - Tests are joined with `&` and `|`, not `&&` and `||`, and choices are made with [`select_unpredictable`].

use std::hint::select_unpredictable;

use super::{chance::RandomBits, strip::Strip, tick_constants::TickConstants};
use crate::{
    bits,
    registry::{AirFlags, EIGHTHS, EMPTY, Tables},
    world::{CHUNK, Cell, CellFlags, Pos, columns::SliceRow},
};

// These are the places of some fields in a cell's bits.
const MATERIAL: u64 = Cell::MATERIAL_BITS;
const MOVED: u64 = Cell::flag_bits(CellFlags::MOVED);
const FLYING: u64 = Cell::flag_bits(CellFlags::FLYING);
const VX: u64 = Cell { vx: -1, ..Cell::EMPTY }.bits();
const VY: u64 = Cell { vy: -1, ..Cell::EMPTY }.bits();

/// In [`Tables::airborne`], the index of a cell's resistance to what sinks.
const TO_SINKING: usize = 0;
/// The index of its resistance to what rises.
const TO_RISING: usize = 1;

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

/// Whether the gas `cell` can trade places sideways with `other`, which it can if that is air or a different gas.
#[inline(always)]
fn mixes_with(tables: &Tables, cell: u64, other: u64) -> bool {
    let other = Cell::material_of(other);
    (other != Cell::material_of(cell)) & tables.airborne[other].flags.contains(AirFlags::GAS)
}

/// The column of `row` to which the gas `cell` wanders from `column`. It is up to two columns to either side.
#[inline(always)]
fn wander(tables: &Tables, cell: u64, row: SliceRow, column: usize, random: RandomBits) -> usize {
    // This is 0 for left and 2 for right, which keeps the sums below unsigned.
    let side = usize::from(random.byte(1) & 2);
    let near = column + side - 1;
    let far = column + 2 * side - 2;

    let [near_chance, far_chance] = tables.airborne[Cell::material_of(cell)].wander_chances;
    let reaches_far = (random.byte(0) < far_chance) & mixes_with(tables, cell, row.at(far).get());
    let furthest = select_unpredictable(reaches_far, far, near);
    let reaches_near = (random.byte(0) < near_chance) & mixes_with(tables, cell, row.at(near).get());
    select_unpredictable(reaches_near, furthest, column)
}

impl Strip<'_> {
    /// Lets fall those of `cells`, in row `y`, that have air or a lighter gas under them, and returns the rest. Each
    /// keeps to its own column, so their order does not matter. There must be gravity.
    #[inline(always)]
    pub(super) fn fall_through_gas(&mut self, y: usize, cells: u64) -> u64 {
        let &TickConstants { tables, down, moved_flag, acceleration, rounding, .. } = self.tick;
        let moved_bit = Cell::flag_bits(moved_flag);
        let airborne = |cell: u64| &tables.airborne[Cell::material_of(cell)];
        let slice = &self.slice;
        let touched = &mut *self.touched;
        let row = slice.row(y as i32);
        let row_below = slice.row(y as i32 + down);

        let falling = bits::filter(
            cells,
            #[inline(always)]
            |column| {
                let cell = row.at(column).get();
                let below = row_below.at(column).get();
                let own = airborne(cell);
                let is_unsupported = airborne(below).resistance[TO_SINKING] < own.weight;
                let hindering_flags = (cell & (moved_bit | FLYING)) | (below & moved_bit);
                is_unsupported & own.flags.contains(AirFlags::DROPS) & (hindering_flags == 0)
            },
        );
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
                if airborne(further.get()).resistance[TO_SINKING] >= own.weight {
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
        cells & !falling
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

    /// Moves the ordinary gases among `cells`, in row `y`, and returns the rest. There must be gravity.
    ///
    /// A gas is *ordinary* if it is a [`AirFlags::SLOW_RISING_GAS`], is not flying, and is not a bubble under a powder
    /// or a liquid. It may rise by one row, and then may wander sideways in the row that it is in:
    ///
    /// ```text
    /// row above   ? ? ? ? ?      g: the gas
    /// this row    ? ? g ? ?      ?: where it may go
    /// ```
    #[inline(always)]
    pub(super) fn raise_ordinary_gases(&mut self, y: usize, mut cells: u64) -> u64 {
        let &TickConstants { tables, down, moved_flag, rng, .. } = self.tick;
        let row_rng = rng.at(Pos::new(self.left, y as i32));
        let moved_bit = Cell::flag_bits(moved_flag);
        let airborne = |cell: u64| &tables.airborne[Cell::material_of(cell)];
        let row = self.slice.row(y as i32);
        let row_above = self.slice.row(y as i32 - down);
        let is_leftward = self.is_swept_leftward(y);
        // The cells touched in this row and in the one above. It is an array so that `rises` can be the index.
        let mut touched = [0u64; 2];
        let mut remaining = 0;

        while let Some(rightmost) = cells.checked_ilog2() {
            let column = select_unpredictable(is_leftward, rightmost, cells.trailing_zeros()) as usize;
            cells ^= 1 << column;
            let cell = row.at(column).get();
            let above = row_above.at(column).get();
            if cell & moved_bit != 0 {
                continue;
            }
            let own = airborne(cell);
            let cover = airborne(above);

            // The three reasons not to be ordinary are gathered into one word, so that they cost one branch. A cover
            // that has moved in this tick cannot be passed, and so makes no bubble.
            let cover_has_moved = above & MOVED == moved_bit;
            let bubble_flag = select_unpredictable(cover_has_moved, AirFlags::empty(), cover.flags & AirFlags::LOOSE);
            let missing_flag = AirFlags::SLOW_RISING_GAS.difference(own.flags);
            if u64::from((missing_flag | bubble_flag).bits()) | (cell & FLYING) != 0 {
                remaining |= 1 << column;
                continue;
            }

            let random = RandomBits(row_rng.fork(column as u64).peek());
            let is_buoyant = cover.resistance[TO_RISING] < own.weight;
            // Its top speed is at most a cell a tick, and so is its chance, in eighths, of rising by one.
            let rises = is_buoyant & (above & moved_bit == 0) & ((random.rounding() as u8) < own.top_speed);
            let target_row = SliceRow::select(rises, row_above, row);
            let target_column = wander(tables, cell, target_row, column, random);

            let stopped = cell & !(MOVED | VX | VY);
            let moves = (target_column ^ column) | usize::from(rises) != 0;
            if moves {
                let target = target_row.at(target_column);
                let rising_vy = vy_bits(-down * i32::from(own.top_speed));
                let moved = stopped | moved_bit | select_unpredictable(rises, rising_vy, 0);
                row.at(column).exchange(moved, target, as_displaced(target.get(), moved_bit));
                touched[usize::from(rises)] |= 1 << target_column;
                touched[0] |= 1 << column;
            } else {
                // It stays awake if it might move in another tick, or has just lost its speed.
                row.at(column).update(stopped);
                let could_rise = is_buoyant | cover.flags.contains(AirFlags::LOOSE);
                let mixes_left = mixes_with(tables, cell, target_row.at(column - 1).get());
                let mixes_right = mixes_with(tables, cell, target_row.at(column + 1).get());
                let could_wander = (own.wander_chances[0] > 0) & (mixes_left | mixes_right);
                let had_speed = cell & (VX | VY) != 0;
                touched[0] |= u64::from(could_rise | could_wander | had_speed) << column;
            }
        }
        self.touched[y + 1] |= touched[0];
        self.touched[(y as i32 + 1 - down) as usize] |= touched[1];
        remaining
    }
}
