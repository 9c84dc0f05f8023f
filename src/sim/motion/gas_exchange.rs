//! How gases move through air and through each other: by *exchanges* between two cells side by side, or one above the
//! other.
//!
//! Air counts as a gas here. An exchange of two cells of one material would change nothing, so each row is first
//! reduced to words of bits that mark the pairs which differ, and only those are looked at. The inside of a cloud
//! costs almost nothing.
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
    eddies::{self, FULL_STRENGTH, Waves},
    strip::{OWN_COLUMNS, REACH, STRIP_WIDTH, Strip},
};
use crate::{
    bits,
    registry::{AirFlags, Airborne, EIGHTHS, EMPTY},
    world::{
        CHUNK, Cell, CellFlags, Pos, Rng,
        columns::{SlicePos, SliceRow},
    },
};

// These are the places of some fields in a cell's bits.
const MATERIAL: u64 = Cell::MATERIAL_BITS;
const MOVED: u64 = Cell::flag_bits(CellFlags::MOVED);
const FLYING: u64 = Cell::flag_bits(CellFlags::FLYING);
const VELOCITY: u64 = Cell { vx: -1, vy: -1, ..Cell::EMPTY }.bits();

/// The greatest chance, in 256ths, that a gas which rises or sinks is exchanged sideways before eddies are counted.
/// They can double it, and more would blur them.
const MOST_BILLOWING_CHANCE: i32 = CERTAIN / 2;
/// The most cells of one row that run along the surface of a layer together.
const LONGEST_SHEET: u8 = 10;
/// An eddy at full strength changes the pace of a gas that rises or sinks by one part in this many.
const EDDY_PACE_PARTS: i32 = 2;

/// What one row of a strip holds, as a bit for each of the strip's own cells and for the one on each side.
#[derive(Clone, Copy)]
pub struct GasRow {
    /// The cells that can be exchanged: air, and gas that is not flying and has not been moved by other means in this
    /// tick. Exchanges do not change this.
    open: u64,
    /// The liquids and powders.
    pub loose: u64,
    /// Those of them that are lighter than air.
    pub rising_loose: u64,
    /// The gases other than air.
    pub gases: u64,
    /// The gases that need the general rules too: those that are flying, fast or very dense.
    pub unusual: u64,
    /// The gases that wander.
    wandering: u64,
    /// The gases that hang or sink.
    not_rising: u64,
    /// The cells that have a velocity or a moved flag.
    stirred: u64,
}

/// The eddies over one strip in one tick.
pub struct StripEddies([Waves; CHUNK]);

impl StripEddies {
    /// Works them out for the slice whose first column is at the x of `left`.
    pub fn new(left: i32, tick: u64) -> Self {
        let mut columns = [Waves::default(); CHUNK];
        for column in REACH..REACH + STRIP_WIDTH {
            columns[column as usize] = Waves::at_column(left + column, tick);
        }
        Self(columns)
    }
}

/// A bit for each of the 32 columns of `a` from `first` on, whose material is not that of `b`, `shift` columns on.
#[inline(always)]
fn differing(a: SliceRow, b: SliceRow, first: usize, shift: usize) -> u64 {
    let mut differs = [0; STRIP_WIDTH as usize];
    for (x, differs) in differs.iter_mut().enumerate() {
        *differs = u8::from((a.at(first + x).get() ^ b.at(first + x + shift).get()) & MATERIAL != 0);
    }
    bits::pack(&differs, 1) << first
}

/// Whether two gases are so near in density that they mix. Air is like only what hangs in it, since a mod may rely on
/// a gas that is a little lighter than air to rise.
#[inline(always)]
fn are_alike(a: &Airborne, b: &Airborne, has_air: bool) -> bool {
    if has_air { a.density() == b.density() } else { a.is_like(b) }
}

impl Strip<'_> {
    /// Reads row `y`, which may be a row of the margin.
    #[inline(always)]
    pub(super) fn read_gas_row(&self, y: i32) -> GasRow {
        const FIRST: usize = REACH as usize - 1;
        // The cell's own state is packed beside the flags of its material.
        const IS_FLYING: u8 = 1;
        const IS_STIRRED: u8 = 1 << 1;
        const IS_AIR: u8 = 1 << 2;
        const HAS_MOVED: u8 = 1 << 3;
        let moved_bit = Cell::flag_bits(self.tick.moved_flag);
        let row = self.slice.row(y);
        let mut flags = [0; 48];
        let mut states = [0; 48];
        for x in 0..STRIP_WIDTH as usize + 2 {
            flags[x] = self.tick.tables.airborne[Cell::material_of(row.at(FIRST + x).get())].flags.bits();
        }
        for (x, state) in states.iter_mut().enumerate().take(STRIP_WIDTH as usize + 4) {
            let cell = row.at(FIRST + x).get();
            *state = (u8::from(cell & FLYING != 0) * IS_FLYING)
                | (u8::from(cell & (MOVED | VELOCITY) != 0) * IS_STIRRED)
                | (u8::from(cell & MATERIAL == 0) * IS_AIR)
                | (u8::from(cell & moved_bit != 0) * HAS_MOVED);
        }
        let having = |wanted: AirFlags| bits::pack(&flags, wanted.bits()) << FIRST;
        let being = |wanted: u8| bits::pack(&states, wanted) << FIRST;
        let gases = having(AirFlags::GAS) & !being(IS_AIR);
        GasRow {
            open: having(AirFlags::GAS) & !being(IS_FLYING | HAS_MOVED),
            loose: having(AirFlags::LOOSE),
            rising_loose: having(AirFlags::LOOSE) & having(AirFlags::RISES),
            gases,
            unusual: gases & (having(AirFlags::UNUSUAL_GAS) | being(IS_FLYING)),
            wandering: gases & having(AirFlags::WANDERS),
            not_rising: gases & !having(AirFlags::RISING_GAS),
            stirred: being(IS_STIRRED),
        }
    }

    /// Takes from the ordinary gases of row `y` the velocity and the moved flag that the last tick left on them.
    #[inline(always)]
    pub(super) fn calm_gases(&mut self, y: usize, gas_row: &GasRow) {
        let row = self.slice.row(y as i32);
        let stirred = gas_row.stirred & gas_row.gases & OWN_COLUMNS;
        for column in bits::ones(stirred & gas_row.open & !gas_row.unusual) {
            let cell = row.at(column).get();
            row.at(column).update(cell & !(VELOCITY | MOVED));
        }
        // One that has this tick's flag must be visited again, to lose it.
        self.touched[y + 1] |= stirred;
    }

    /// The random stream of one row. The two sorts of exchange take different forks of it.
    #[inline(always)]
    fn row_rng(&self, y: usize) -> Rng {
        self.tick.rng.at(Pos::new(self.left, y as i32)).fork(CHUNK as u64)
    }

    /// Exchanges pairs of cells that lie side by side in row `y`.
    #[inline(always)]
    pub(super) fn exchange_sideways(&mut self, y: usize, gas_row: &GasRow, strip_eddies: &StripEddies) {
        let row = self.slice.row(y as i32);
        // A pair is named by its left cell. The pairs that cross the strip's two borders are only kept awake.
        let first = REACH as usize;
        let differs_at_border = (row.at(first - 1).get() ^ row.at(first).get()) & MATERIAL != 0;
        let differs = differing(row, row, first, 1) | u64::from(differs_at_border) << (first - 1);
        let has_wanderer = gas_row.wandering | gas_row.wandering >> 1;
        let restless = differs & gas_row.open & (gas_row.open >> 1) & has_wanderer;
        if restless == 0 {
            return;
        }
        let mut touched = (restless | restless << 1) & gas_row.gases;

        let rng = self.row_rng(y);
        let row_random = RandomBits(rng.peek());
        let every_second_column = 0x5555_5555_5555_5555 << u32::from(row_random.coin());
        let mut pairs = restless & every_second_column & OWN_COLUMNS & (OWN_COLUMNS >> 1);
        let is_leftward = self.is_swept_leftward(y);
        let row_waves = Waves::at_row(y as i32, self.tick.down, self.tick.eddy_time);
        while let Some(rightmost) = pairs.checked_ilog2() {
            let column = if is_leftward { rightmost } else { pairs.trailing_zeros() } as usize;
            pairs ^= 1 << column;
            let random = RandomBits(rng.fork(column as u64).peek());
            let row = self.slice.row(y as i32);
            let (left, right) = (row.at(column).get(), row.at(column + 1).get());
            let flow = eddies::rightward(strip_eddies.0[column % CHUNK], row_waves);
            if i32::from(random.byte(0)) >= self.sideways_chance(left, right, flow) {
                continue;
            }
            // The cell that may run is the gas of a gas and air, and otherwise either.
            let left_runs = (right & MATERIAL == 0) | ((left & MATERIAL != 0) & (random.byte(1) < 128));
            let (from, side) = if left_runs { (column, 1) } else { (column + 1, -1) };
            let step = SlicePos { column: from as i32 + side, y: y as i32 };
            let from = SlicePos { column: from as i32, y: y as i32 };
            if let Some(dy) = self.way_to_floor(from, step) {
                self.run_along_layer(from, side, dy, gas_row);
            } else {
                self.slice.row(y as i32).at(column).exchange(left, self.slice.row(y as i32).at(column + 1), right);
                touched |= 0b11 << column;
            }
        }
        self.touched[y + 1] |= touched;
    }

    /// The chance, in 256ths, that two cells side by side are exchanged, where the eddies flow to the right at `flow`.
    #[inline(always)]
    fn sideways_chance(&self, left: u64, right: u64, flow: i32) -> i32 {
        let airborne = &self.tick.tables.airborne;
        let (left_gas, right_gas) = (&airborne[Cell::material_of(left)], &airborne[Cell::material_of(right)]);
        let chance = i32::from(left_gas.wander_chance.max(right_gas.wander_chance));
        let toward_air = i32::from(right & MATERIAL == 0) - i32::from(left & MATERIAL == 0);
        let is_buoyant = (left_gas.flags | right_gas.flags).intersects(AirFlags::RISING_GAS | AirFlags::SINKING_GAS);
        if is_buoyant & (self.tick.down != 0) {
            chance.min(MOST_BILLOWING_CHANCE) * (FULL_STRENGTH + toward_air * flow) / FULL_STRENGTH
        } else {
            chance
        }
    }

    /// If the gas at `from` lies on the surface of its own layer, both there and at `step`, this is the step in y to
    /// that surface. For a gas that is lighter than what it would run through, that is upward.
    #[inline(always)]
    fn way_to_floor(&self, from: SlicePos, step: SlicePos) -> Option<i32> {
        let medium = self.slice.get(step).material;
        let (own, other) =
            (&self.tick.tables.airborne[self.slice.get(from).material], &self.tick.tables.airborne[medium]);
        let dy = if own.density() > other.density() { self.tick.down } else { -self.tick.down };
        let has_floor = |at: SlicePos| self.slice.get(at.offset(0, dy)).material != medium;
        (has_floor(from) & has_floor(step) & (dy != 0) & !are_alike(own, other, medium == EMPTY)).then_some(dy)
    }

    /// Lets the gas at `from` run toward `side` along the surface of its layer, and down the next step if it gets
    /// there. The still cells behind it in its row follow, so that a whole sheet of the layer flows.
    fn run_along_layer(&mut self, mut from: SlicePos, side: i32, dy: i32, gas_row: &GasRow) {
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
        rows: [&GasRow; 2],
        settled: u64,
        strip_eddies: &StripEddies,
    ) -> u64 {
        let [upper_gases, lower_gases] = rows;
        let down = self.tick.down;
        let upper_y = y as i32 - self.tick.sweep_step();
        let (upper_row, lower_row) = (self.slice.row(upper_y), self.slice.row(y as i32));
        let pairs = differing(upper_row, lower_row, REACH as usize, 0) & upper_gases.open & lower_gases.open & !settled;
        // Air under a gas that rises stays there, and that is half of all pairs in a plume.
        let skips_air = down != 0 && upper_gases.not_rising == 0;
        let pairs = if skips_air { pairs & differing_from_air(lower_row) } else { pairs };

        let airborne = &self.tick.tables.airborne;
        let rng = self.row_rng(y).fork(CHUNK as u64);
        let row_waves = Waves::at_row(y as i32, down, self.tick.eddy_time);
        // Pairs that mix at random must not overlap, or one direction would be favoured.
        let mixes_in_this_row = y % 2 == self.tick.mixing_parity;
        let (mut restless, mut exchanged, mut come_down) = (0, 0, 0);
        for column in bits::ones(pairs) {
            let (upper, lower) = (upper_row.at(column).get(), lower_row.at(column).get());
            let (upper_gas, lower_gas) = (&airborne[Cell::material_of(upper)], &airborne[Cell::material_of(lower)]);
            let has_air = (upper & MATERIAL == 0) | (lower & MATERIAL == 0);
            let mut moved = [upper, lower];
            let chance = if down == 0 || are_alike(upper_gas, lower_gas, has_air) {
                let chance = i32::from(upper_gas.wander_chance.max(lower_gas.wander_chance));
                restless |= u64::from(chance > 0) << column;
                chance * i32::from(mixes_in_this_row)
            } else if upper_gas.density() > lower_gas.density() {
                let sinking_speed = upper_gas.drift_speed(AirFlags::SINKING_GAS);
                let rising_speed = lower_gas.drift_speed(AirFlags::RISING_GAS);
                moved = [with_vy(upper, sinking_speed * down), with_vy(lower, -rising_speed * down)];
                let flow = eddies::upward(strip_eddies.0[column % CHUNK], row_waves);
                let helping_flow = if rising_speed >= sinking_speed { flow } else { -flow };
                let chance = sinking_speed.max(rising_speed) * (CERTAIN / EIGHTHS);
                restless |= u64::from(chance > 0) << column;
                chance + chance * helping_flow / (EDDY_PACE_PARTS * FULL_STRENGTH)
            } else {
                0
            };
            if i32::from(RandomBits(rng.fork(column as u64).peek()).byte(0)) < chance {
                upper_row.at(column).exchange(moved[0], lower_row.at(column), moved[1]);
                exchanged |= 1 << column;
                come_down |= u64::from(upper & MATERIAL != 0) << column;
            }
        }
        self.touched[(upper_y + 1) as usize] |= exchanged;
        self.touched[y + 1] |= restless;
        come_down
    }
}

/// A bit for each of the strip's own cells in `row` that is not air.
#[inline(always)]
fn differing_from_air(row: SliceRow) -> u64 {
    let mut is_matter = [0; STRIP_WIDTH as usize];
    for (x, is_matter) in is_matter.iter_mut().enumerate() {
        *is_matter = u8::from(row.at(REACH as usize + x).get() & MATERIAL != 0);
    }
    bits::pack(&is_matter, 1) << REACH
}

/// A cell, given as its bits, with a vertical speed in eighths added to those bits. Hooks can read it for one tick.
#[inline(always)]
fn with_vy(cell: u64, vy: i32) -> u64 {
    const VY: u64 = Cell { vy: -1, ..Cell::EMPTY }.bits();
    (cell & !VY) | u64::from(vy as u8) << VY.trailing_zeros()
}
