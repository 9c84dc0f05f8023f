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
    chance::{CERTAIN, RandomBits},
    eddies::{FULL_STRENGTH, RowEddies, StripEddies},
    gas_row::{FIRST_OWN, GasRow, WIDTH},
    strip::{OWN_COLUMNS, Strip},
};
use crate::{
    bits,
    registry::{AirFlags, EIGHTHS, GasTraits},
    world::{Cell, CellFlags, Pos, Rng, columns::SlicePos},
};

/// The greatest chance, in 256ths, that a gas which rises or sinks is exchanged sideways before eddies are counted.
/// They can double it, and more would blur them.
const MOST_BILLOWING_CHANCE: i16 = CERTAIN as i16 / 2;
/// The most cells of one row that run along the surface of a layer together.
const LONGEST_SHEET: u8 = 10;
/// An eddy at full strength changes the pace of a gas that rises or sinks by one part in this many.
const EDDY_PACE_PARTS: i16 = 2;
const EVERY_SECOND_COLUMN: u64 = 0x5555_5555_5555_5555;
/// These are added to the x that keys a row's random stream. No world is so wide, so no cell has the same stream.
const SIDEWAYS_KEY: i32 = 1 << 20;
const VERTICAL_KEY: i32 = 2 << 20;

/// A random byte for each of a strip's own columns.
#[inline(always)]
fn random_bytes(mut rng: Rng) -> [u8; WIDTH] {
    let mut bytes = [0; WIDTH];
    for eight in bytes.as_chunks_mut::<8>().0 {
        *eight = rng.bits().to_le_bytes();
    }
    bytes
}

/// The chance, in 256ths, that two cells side by side are exchanged, where the eddies flow to the right at `flow`.
#[inline(always)]
fn sideways_chance(left: GasTraits, right: GasTraits, flow: i16, has_gravity: bool) -> i16 {
    let chance = left.wander_chance().max(right.wander_chance());
    let buoyant = AirFlags::RISES | AirFlags::SINKS;
    let toward_air = i16::from(right.has(AirFlags::AIR)) - i16::from(left.has(AirFlags::AIR));
    let billowing_chance = chance.min(MOST_BILLOWING_CHANCE) * (FULL_STRENGTH + toward_air * flow) / FULL_STRENGTH;
    if has_gravity & (left.has(buoyant) | right.has(buoyant)) { billowing_chance } else { chance }
}

/// The chance, in 256ths, that a denser gas is exchanged with a lighter one under it, where the eddies flow upward at `flow`.
#[inline(always)]
fn sorting_chance(upper: GasTraits, lower: GasTraits, flow: i16) -> i16 {
    let sinking_speed = upper.drift_speed(AirFlags::SINKS);
    let rising_speed = lower.drift_speed(AirFlags::RISES);
    let helping_flow = flow * (2 * i16::from(rising_speed >= sinking_speed) - 1);
    let chance = sinking_speed.max(rising_speed) * (CERTAIN / EIGHTHS) as i16;
    chance + chance * helping_flow / (EDDY_PACE_PARTS * FULL_STRENGTH)
}

/// A cell, given as its bits, with a vertical speed in eighths. Hooks can read that for one tick.
#[inline(always)]
fn with_vy(cell: u64, vy: i16) -> u64 {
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
    pub(super) fn exchange_sideways(&mut self, y: usize, gas_row: &mut GasRow, eddies: &StripEddies) {
        // A pair is named by its left cell. The pairs that cross the strip's two borders are only kept awake.
        let differs = gas_row.differing(gas_row, 1);
        let restless = differs & gas_row.open & (gas_row.open >> 1) & (gas_row.wandering | gas_row.wandering >> 1);
        if restless == 0 {
            return;
        }
        self.touched[y + 1] |= (restless | restless << 1) & gas_row.gases;

        let rng = self.row_rng(y, SIDEWAYS_KEY);
        let random = random_bytes(rng);
        let row_eddies = RowEddies::new(y as i32, self.tick.down, self.tick.eddy_time);
        let mut is_chosen = [0; WIDTH];
        for x in 0..WIDTH {
            let flow = eddies.rightward(x, row_eddies);
            let chance = sideways_chance(
                gas_row.traits(FIRST_OWN + x),
                gas_row.traits(FIRST_OWN + x + 1),
                flow,
                self.tick.down != 0,
            );
            is_chosen[x] = u8::from(i16::from(random[x]) < chance);
        }
        let row_random = RandomBits(rng.peek());
        let paired = (EVERY_SECOND_COLUMN << u32::from(row_random.coin())) & OWN_COLUMNS & (OWN_COLUMNS >> 1);
        let chosen = restless & paired & (bits::pack(&is_chosen, 1) << FIRST_OWN);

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
            let (left_cell, right_cell) = (left.get(), right.get());
            let (left_traits, right_traits) = (gas_row.traits(column), gas_row.traits(column + 1));
            left.exchange(left_cell, right, right_cell);
            gas_row.set(column, Cell::material_of(right_cell), right_traits);
            gas_row.set(column + 1, Cell::material_of(left_cell), left_traits);
        }
        self.touched[y + 1] |= exchanged | exchanged << 1;
        if runners != 0 {
            self.run_all(y, runners, row_random, gas_row);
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

    /// Runs a gas from each of these pairs, in this tick's direction for the row.
    #[inline(never)]
    fn run_all(&mut self, y: usize, mut pairs: u64, row_random: RandomBits, gas_row: &mut GasRow) {
        let is_leftward = self.is_swept_leftward(y);
        while let Some(rightmost) = pairs.checked_ilog2() {
            let column = if is_leftward { rightmost } else { pairs.trailing_zeros() } as usize;
            pairs ^= 1 << column;
            // An earlier run may have changed the pair.
            if let Some(run) = self.run_of(y, column, row_random) {
                self.run_along_layer(run, gas_row);
            }
        }
    }

    /// Lets a gas run along the surface of its layer, and down the next step if it gets
    /// there. The still cells behind it in its row follow, so that a whole sheet of the layer flows.
    fn run_along_layer(&mut self, run: Run, gas_row: &mut GasRow) {
        let Run { mut from, side, dy } = run;
        let material = self.slice.get(from).material;
        let medium = self.slice.get(from.offset(side, 0)).material;
        let longest_run = self.tick.tables.airborne[material].longest_run.max(1);
        let may_follow = gas_row.open & !gas_row.stirred & OWN_COLUMNS;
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
            // Only the strip's own cells are exchanged later.
            for at in [from, to] {
                if at.y == run.from.y && (OWN_COLUMNS >> at.column) & 1 == 1 {
                    let material = self.slice.get(at).material;
                    gas_row.set(at.column as usize, material, self.tick.tables.airborne[material].gas_traits);
                }
            }
            // The row above has been read already, so it is left alone there for the rest of this tick.
            if from.y - to.y == self.tick.sweep_step() {
                gas_row.stepped_up |= 1 << to.column;
            }

            from = from.offset(-side, 0);
            let has_floor = self.slice.get(from.offset(0, dy)).material != medium;
            if (may_follow >> from.column) & 1 == 0 || self.slice.get(from).material != material || !has_floor {
                return;
            }
        }
    }

    /// Exchanges cells of row `y` with the cells above them, but for the columns of `settled`. Returns the columns in
    /// which a gas other than air has come down into row `y`, and so must go no further in this tick.
    #[inline(always)]
    pub(super) fn exchange_vertically(
        &mut self,
        y: usize,
        upper: &GasRow,
        lower: &mut GasRow,
        settled: u64,
        eddies: &StripEddies,
    ) -> u64 {
        let down = self.tick.down;
        let upper_y = y as i32 - self.tick.sweep_step();
        let (upper_row, lower_row) = (self.slice.row(upper_y), self.slice.row(y as i32));
        let pairs = upper.differing(lower, 0) & OWN_COLUMNS & upper.open & lower.open & !(settled | lower.stepped_up);
        if pairs == 0 {
            return 0;
        }

        const CAN_MOVE: u8 = 1;
        const IS_CHOSEN: u8 = 1 << 1;
        const IS_SORTED: u8 = 1 << 2;
        let random = random_bytes(self.row_rng(y, VERTICAL_KEY));
        let row_eddies = RowEddies::new(y as i32, down, self.tick.eddy_time);
        // Pairs that mix at random must not overlap, or one direction would be favoured.
        let mixes_in_this_row = y % 2 == self.tick.mixing_parity;
        let mut verdicts = [0; WIDTH];
        for x in 0..WIDTH {
            let (above, below) = (upper.traits(FIRST_OWN + x), lower.traits(FIRST_OWN + x));
            let mixes = (down == 0) | above.is_like(below);
            let sorts = !mixes & above.is_denser_than(below);
            // Multiplying by a truth value spares a branch, which would keep the loop from being vectorised.
            let mixing_chance = above.wander_chance().max(below.wander_chance()) * i16::from(mixes);
            let sorting_chance = sorting_chance(above, below, eddies.upward(x, row_eddies)) * i16::from(sorts);
            let chance = sorting_chance + mixing_chance * i16::from(mixes_in_this_row);
            verdicts[x] = (u8::from(sorting_chance + mixing_chance > 0) * CAN_MOVE)
                | (u8::from(i16::from(random[x]) < chance) * IS_CHOSEN)
                | (u8::from(sorts) * IS_SORTED);
        }
        let having = |verdict: u8| pairs & (bits::pack(&verdicts, verdict) << FIRST_OWN);

        let (exchanged, sorted) = (having(IS_CHOSEN), having(IS_SORTED));
        let mut come_down = 0;
        for column in bits::ones(exchanged) {
            let (above, below) = (upper.traits(column), lower.traits(column));
            lower.set(column, Cell::material_of(upper_row.at(column).get()), above);
            let dy = down as i16 * ((sorted >> column) & 1) as i16;
            let sunk = with_vy(upper_row.at(column).get(), above.drift_speed(AirFlags::SINKS) * dy);
            let risen = with_vy(lower_row.at(column).get(), -below.drift_speed(AirFlags::RISES) * dy);
            upper_row.at(column).exchange(sunk, lower_row.at(column), risen);
            come_down |= u64::from(!above.has(AirFlags::AIR)) << column;
        }
        self.touched[(upper_y + 1) as usize] |= exchanged;
        self.touched[y + 1] |= having(CAN_MOVE);
        come_down
    }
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
