//! How gases move through air and through each other: by *exchanges* between two cells side by side, or one above the
//! other.
//!
//! Air counts as a gas here. The chances of a whole row are worked out at once, with vector instructions, and come out as
//! a word with a bit for each pair. An exchange of two cells of one material would change nothing, so only the pairs
//! that differ are moved, and the inside of a cloud costs little.
//!
//! ```text
//! row above   . s s s . . m m        s: smoke    m: methane    .: air
//! this row    . . s s s . m s
//!
//! sideways    └─┘ └─┘ └─┘ └─┘        The pairs start at an even or an odd column, at random, and never overlap.
//!              0   0   1   1         These differ, and may be exchanged.
//! vertical    0 1 0 0 1 0 0 1        These differ from the cell above.
//! ```
//!
//! - **Sideways**, a pair is exchanged at random. Neither cell is favoured, so a cloud spreads and its centre stays.
//!   The [eddies](super::eddies) tip the chances of a gas that rises or sinks, which makes it billow.
//! - **Vertically**, a pair is exchanged if the lighter gas is below, at the pace of the one that moves. Gases that
//!   are *alike* in density do not sort themselves, and are exchanged at random, as they are sideways.
//! - A gas that is exchanged sideways along the surface of its own layer *runs* on to the next step down. Random
//!   steps of one cell would take minutes to level a room.

use super::{
    chance::RandomBits,
    eddies::{RowEddies, StripEddies},
    gas_chances::{Layer, draw_sideways, draw_vertical, random_bytes},
    gas_row::GasRow,
    strip::{FIRST_OWN, OWN_COLUMNS, Strip},
};
use crate::{
    bits,
    registry::AirFlags,
    simd::*,
    world::{Cell, CellFlags, Pos, ROW, Rng, columns::SlicePos},
};

/// The most cells of one row that run along the surface of a layer together.
const LONGEST_SHEET: u8 = 10;
const EVERY_SECOND_COLUMN: u64 = 0x5555_5555_5555_5555;
/// These are added to the x that keys a row's random stream. No world is so wide, so no cell has the same stream.
const SIDEWAYS_KEY: i32 = 1 << 20;
const VERTICAL_KEY: i32 = 2 << 20;

/// A cell, given as its bits, with a vertical speed in eighths. Hooks can read that for one tick.
#[inline(always)]
fn with_vy(cell: u64, vy: i8) -> u64 {
    const VY: u64 = Cell { vy: -1, ..Cell::EMPTY }.bits();
    (cell & !VY) | u64::from(vy as u8) << VY.trailing_zeros()
}

impl Strip<'_> {
    /// The random stream of one sort of exchange in row `y`.
    #[inline(always)]
    fn row_rng(&self, y: usize, key_of_sort: i32) -> Rng {
        self.tick.rng.at(Pos::new(self.left + key_of_sort, y as i32))
    }

    /// Exchanges pairs of cells that lie side by side in row `y`.
    #[inline(always)]
    pub(super) fn exchange_sideways<S: Simd>(&mut self, simd: S, y: usize, gas_row: &mut GasRow<S>, eddies: Eddies) {
        // A pair is named by its left cell. The pairs that cross the strip's two borders are only kept awake.
        let [left_border, right_border] = gas_row.borders;
        let first = Cell::material_of(self.slice.row(y as i32).at(FIRST_OWN).get());
        let differs_within = gas_row.materials.differing_from(gas_row.materials.to_right(right_border));
        let differs = (differs_within << 1 | u64::from(left_border != first)) << (FIRST_OWN - 1);
        let restless = differs & gas_row.open & (gas_row.open >> 1) & (gas_row.wandering | gas_row.wandering >> 1);
        if restless == 0 {
            return;
        }
        self.touched[y + 1] |= (restless | restless << 1) & gas_row.gases;

        let rng = self.row_rng(y, SIDEWAYS_KEY);
        let flow = (self.tick.down != 0).then_some(eddies.strip.rightward(simd, eddies.row));
        let drawn = draw_sideways(gas_row, flow, random_bytes(simd, rng)) << FIRST_OWN;
        let row_random = RandomBits(rng.peek());
        let paired = (EVERY_SECOND_COLUMN << u32::from(row_random.coin())) & OWN_COLUMNS & (OWN_COLUMNS >> 1);
        let chosen = restless & paired & drawn;

        // Only a gas in the still surface of a layer can run, and such a gas has not just risen or sunk.
        let may_run = chosen & !(gas_row.stirred | gas_row.stirred >> 1);
        let mut runners = 0;
        for column in bits::ones(may_run) {
            runners |= u64::from(self.run_of(y, column, row_random).is_some()) << column;
        }
        let row = self.slice.row(y as i32);
        let exchanged = chosen & !runners;
        for column in bits::ones(exchanged) {
            let (left, right) = (row.at(column), row.at(column + 1));
            left.exchange(left.get(), right, right.get());
        }
        self.touched[y + 1] |= exchanged | exchanged << 1;
        gas_row.materials.exchange_pairs(exchanged >> FIRST_OWN);
        if runners != 0 {
            let may_follow = gas_row.open & !gas_row.stirred & OWN_COLUMNS;
            gas_row.stepped_up = self.run_all(y, runners, row_random, may_follow);
            gas_row.materials = self.own_cells(simd, y as i32).materials;
        }
    }

    /// How one of the pair at `column` would run along the surface of its own layer, if it lies on that. The one that
    /// may run is the gas of a gas and air, and otherwise either.
    #[inline(always)]
    fn run_of(&self, y: usize, column: usize, row_random: RandomBits) -> Option<Run> {
        let left = SlicePos { column: column as i32, y: y as i32 };
        let traits_at = |at: SlicePos| self.tick.tables.airborne[self.slice.get(at).material].gas_traits;
        let (left_traits, right_traits) = (traits_at(left), traits_at(left.offset(1, 0)));
        let by_chance = (row_random.0 >> column) & 1 == 1;
        let left_runs = right_traits.has(AirFlags::AIR) | (!left_traits.has(AirFlags::AIR) & by_chance);
        let side = if left_runs { 1 } else { -1 };
        let from = left.offset(i32::from(!left_runs), 0);
        // The floor of a gas that is lighter than what it runs through is the row above it.
        let dy = if left_traits.is_denser_than(right_traits) == left_runs { self.tick.down } else { -self.tick.down };
        let medium = self.slice.get(from.offset(side, 0)).material;
        let has_floor = |at: SlicePos| self.slice.get(at.offset(0, dy)).material != medium;
        let can_run =
            has_floor(from) & has_floor(from.offset(side, 0)) & (dy != 0) & !left_traits.is_like(right_traits);
        can_run.then_some(Run { from, side, dy })
    }

    /// Runs a gas from each of these pairs, in this tick's direction for the row. The cells of `may_follow` can go with
    /// it. Returns the columns in which one has stepped into the row above.
    #[inline(never)]
    fn run_all(&mut self, y: usize, mut pairs: u64, row_random: RandomBits, may_follow: u64) -> u64 {
        let mut stepped_up = 0;
        let is_leftward = self.is_swept_leftward(y);
        while let Some(rightmost) = pairs.checked_ilog2() {
            let column = if is_leftward { rightmost } else { pairs.trailing_zeros() } as usize;
            pairs ^= 1 << column;
            // An earlier run may have changed the pair.
            if let Some(run) = self.run_of(y, column, row_random) {
                stepped_up |= self.run_along_layer(run, may_follow);
            }
        }
        stepped_up
    }

    /// Lets a gas run along the surface of its layer, and down the next step if it gets
    /// there. The still cells behind it in its row follow, so that a whole sheet of the layer flows.
    fn run_along_layer(&mut self, run: Run, may_follow: u64) -> u64 {
        let Run { mut from, side, dy } = run;
        let material = self.slice.get(from).material;
        let medium = self.slice.get(from.offset(side, 0)).material;
        let longest_run = self.tick.tables.airborne[material].longest_run.max(1);
        let mut stepped_up = 0;
        for _ in 0..LONGEST_SHEET.min(longest_run) {
            let is_medium = |at: SlicePos| {
                let cell = self.slice.get(at);
                cell.material == medium && !cell.has(CellFlags::FLYING | self.tick.moved_flag)
            };
            let mut to = from;
            for _ in 0..longest_run {
                if !is_medium(to.offset(side, 0)) {
                    break;
                }
                to = to.offset(side, 0);
                if is_medium(to.offset(0, dy)) {
                    to = to.offset(0, dy);
                    break;
                }
            }
            self.slice.exchange(from, self.slice.get(from), to, self.slice.get(to));
            self.touch(from);
            self.touch(to);
            // The row above has been read already, so it is left alone there for the rest of this tick.
            if from.y - to.y == self.tick.sweep_step() {
                stepped_up |= 1 << to.column;
            }

            from = from.offset(-side, 0);
            let has_floor = self.slice.get(from.offset(0, dy)).material != medium;
            if (may_follow >> from.column) & 1 == 0 || self.slice.get(from).material != material || !has_floor {
                break;
            }
        }
        stepped_up
    }

    /// Exchanges cells of row `y` with the cells above them, but for the columns of `settled`. Returns the columns in
    /// which a gas other than air has come down into row `y`, and so must go no further in this tick.
    #[inline(always)]
    pub(super) fn exchange_vertically<S: Simd>(
        &mut self,
        simd: S,
        y: usize,
        [upper, lower]: [&mut GasRow<S>; 2],
        settled: u64,
        eddies: Eddies,
    ) -> u64 {
        let differs = upper.materials.differing_from(lower.materials) << FIRST_OWN;
        let pairs = differs & upper.open & lower.open & !(settled | lower.stepped_up);
        if pairs == 0 {
            return 0;
        }

        let down = self.tick.down;
        let above = Layer::of(upper.materials, &self.tick.tables.gases);
        let below = Layer::of(lower.materials, &self.tick.tables.gases);
        let flow = (down != 0).then_some(eddies.strip.upward(simd, eddies.row));
        let draw = draw_vertical(&above, &below, flow, random_bytes(simd, self.row_rng(y, VERTICAL_KEY)));
        // Pairs that mix at random must not overlap, or one direction would be favoured.
        let mixing = if y % 2 == self.tick.mixing_parity { draw.mixing } else { 0 };
        let exchanged = pairs & ((draw.sorting | mixing) << FIRST_OWN);

        // Gases that sort themselves show their speed, and those that mix have none.
        let still = i8x32::splat(simd, 0);
        let dy = mask8x32::from_bitmask(simd, draw.upside_down).select(still + down as i8, still);
        let sinking_vy = (above.speeds(AirFlags::SINKS).bitcast::<i8x32<S>>() * dy).to_array();
        let rising_vy = (below.speeds(AirFlags::RISES).bitcast::<i8x32<S>>() * -dy).to_array();
        let upper_y = y as i32 - self.tick.sweep_step();
        let (upper_row, lower_row) = (self.slice.row(upper_y), self.slice.row(y as i32));
        for x in bits::ones(exchanged >> FIRST_OWN) {
            // The remainder changes no x. It shows the compiler that the index is in bounds.
            let x = x % ROW;
            let (from, to) = (upper_row.at(FIRST_OWN + x), lower_row.at(FIRST_OWN + x));
            from.exchange(with_vy(from.get(), sinking_vy[x]), to, with_vy(to.get(), rising_vy[x]));
        }
        self.touched[(upper_y + 1) as usize] |= exchanged;
        self.touched[y + 1] |= pairs & (draw.restless << FIRST_OWN);
        lower.materials.replace(exchanged >> FIRST_OWN, upper.materials);
        exchanged & (upper.materials.other_than_air() << FIRST_OWN)
    }
}

/// The eddies in one row of one strip.
#[derive(Clone, Copy)]
pub struct Eddies<'a> {
    pub strip: &'a StripEddies,
    pub row: RowEddies,
}

/// The start of a run along the surface of a layer.
#[derive(Clone, Copy)]
struct Run {
    from: SlicePos,
    /// The step in x that it goes along.
    side: i32,
    /// The step in y from the gas to the surface that it lies on.
    dy: i32,
}
