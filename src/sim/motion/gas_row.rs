//! One row of a strip, as the [exchanges](super::gas_exchange) of gases see it.

use std::hint::black_box;

use super::strip::{OWN_COLUMNS, REACH, STRIP_WIDTH, Strip};
use crate::{
    bits,
    registry::{AirFlags, EMPTY, GasTraits, MaterialId},
    world::{Cell, CellFlags, columns::SliceRow},
};

/// How many columns a strip has of its own.
pub const WIDTH: usize = STRIP_WIDTH as usize;
/// The column of a slice that is the first of the strip's own.
pub const FIRST_OWN: usize = REACH as usize;
/// A row is read from one column before the strip's own to one after. Those two are its *borders*.
const READ_COLUMNS: usize = WIDTH + 2;
const BORDERS: [usize; 2] = [FIRST_OWN - 1, FIRST_OWN + WIDTH];

// These are the places of some fields in a cell's bits.
const MOVED: u64 = Cell::flag_bits(CellFlags::MOVED);
const VELOCITY: u64 = Cell { vx: -1, vy: -1, ..Cell::EMPTY }.bits();

/// A cell's flags share a byte with this, which takes the place of one that is not wanted here.
const HAS_VELOCITY: CellFlags = CellFlags::DUE;

/// What a row holds. Each set has a bit for each of the strip's own cells. A border is in `open`, `gases` and
/// `wandering` by its material alone, as all that it can do is keep a gas awake.
pub struct GasRow {
    /// The material of each cell, from the one before the strip's own, and the two halves of its [`GasTraits`]. Each is
    /// an array of its own, so that 16 cells fit one vector. Exchanges keep them up to date.
    materials: [MaterialId; READ_COLUMNS],
    flags_and_wander: [u16; READ_COLUMNS],
    speed_and_rank: [u16; READ_COLUMNS],
    /// The cells that can be exchanged: air, and gas that is not flying and has not been moved by other means in this
    /// tick. Exchanges do not change this.
    pub open: u64,
    /// The liquids and powders that have not moved in this tick, which a bubble could pass.
    pub loose: u64,
    /// The gases other than air.
    pub gases: u64,
    /// The cells that need the general rules: powders and liquids that rise, and gases that fly, are fast or are dense.
    pub unusual: u64,
    /// The gases that wander.
    pub wandering: u64,
    /// The cells that have a velocity or a moved flag.
    pub stirred: u64,
    /// The columns in which a gas has run from this row into the one above.
    pub stepped_up: u64,
}

impl GasRow {
    /// A row with nothing in it, to be read into.
    pub const BLANK: Self = Self {
        materials: [EMPTY; READ_COLUMNS],
        flags_and_wander: [0; READ_COLUMNS],
        speed_and_rank: [0; READ_COLUMNS],
        open: 0,
        loose: 0,
        gases: 0,
        unusual: 0,
        wandering: 0,
        stirred: 0,
        stepped_up: 0,
    };
    /// The traits of the cell in a column of the slice.
    #[inline(always)]
    pub fn traits(&self, column: usize) -> GasTraits {
        let index = column + 1 - FIRST_OWN;
        GasTraits { flags_and_wander: self.flags_and_wander[index], speed_and_rank: self.speed_and_rank[index] }
    }

    /// Notes what is now in a column of the slice.
    #[inline(always)]
    pub fn set(&mut self, column: usize, material: MaterialId, traits: GasTraits) {
        let index = column + 1 - FIRST_OWN;
        self.materials[index] = material;
        self.flags_and_wander[index] = traits.flags_and_wander;
        self.speed_and_rank[index] = traits.speed_and_rank;
    }

    /// A bit for each column in which this row has another material than `other` has `shift` columns on. It is right
    /// for the strip's own columns, and for the one before them.
    #[inline(always)]
    pub fn differing(&self, other: &Self, shift: usize) -> u64 {
        let mut differs = [0; WIDTH];
        for (x, differs) in differs.iter_mut().enumerate() {
            *differs = u8::from(self.materials[x + 1] != other.materials[x + 1 + shift]);
        }
        let differs_before = u64::from(self.materials[0] != other.materials[shift]);
        (bits::pack(&differs, 1) << 1 | differs_before) << (FIRST_OWN - 1)
    }
}

/// The flags of each of the strip's own cells in `row`, with [`HAS_VELOCITY`] among them.
#[inline(always)]
fn own_states(row: SliceRow) -> [u8; WIDTH] {
    // The velocity and the flags are all in the upper half of a cell, and twice as many halves fit a vector.
    let mut upper_halves = [0; WIDTH];
    for (x, half) in upper_halves.iter_mut().enumerate() {
        *half = (row.at(FIRST_OWN + x).get() >> u32::BITS) as u32;
    }
    let mut states = [0; WIDTH];
    for (state, &half) in states.iter_mut().zip(black_box(&upper_halves)) {
        let flags = (half >> (MOVED.trailing_zeros() - u32::BITS)) & u32::from(!HAS_VELOCITY.bits());
        let has_velocity = half & (VELOCITY >> u32::BITS) as u32 != 0;
        *state = (flags | (u32::from(has_velocity) * u32::from(HAS_VELOCITY.bits()))) as u8;
    }
    states
}

impl Strip<'_> {
    /// Reads row `y`, which may be a row of the margin, into `gas_row`.
    #[inline(always)]
    pub(super) fn read_gas_row(&self, y: i32, gas_row: &mut GasRow) {
        let row = self.slice.row(y);
        let traits_of = |material: MaterialId| self.tick.tables.airborne[material].gas_traits;
        // Each `black_box` keeps two loops apart. Merged, they run out of registers and spill to the stack.
        let states = black_box(own_states(row));
        for x in 0..WIDTH {
            gas_row.materials[x + 1] = Cell::material_of(row.at(FIRST_OWN + x).get());
        }
        black_box(&gas_row.materials);
        // Only the looking up is done a cell at a time.
        let mut traits = [GasTraits::NONE; WIDTH];
        for (x, cell_traits) in traits.iter_mut().enumerate() {
            *cell_traits = traits_of(Cell::material_of(row.at(FIRST_OWN + x).get()));
        }
        let traits = black_box(&traits);
        let mut flags = [0; WIDTH];
        for (cell_flags, cell_traits) in flags.iter_mut().zip(traits) {
            *cell_flags = cell_traits.flags().bits();
        }
        for (x, cell_traits) in traits.iter().enumerate() {
            gas_row.flags_and_wander[x + 1] = cell_traits.flags_and_wander;
            gas_row.speed_and_rank[x + 1] = cell_traits.speed_and_rank;
        }

        let having = |wanted: AirFlags| bits::pack(&flags, wanted.bits()) << FIRST_OWN;
        let being = |wanted: CellFlags| bits::pack(&states, wanted.bits()) << FIRST_OWN;
        let (even, odd) = (being(CellFlags::MOVED_EVEN), being(CellFlags::MOVED_ODD));
        let with_this_ticks_flag = if self.tick.moved_flag == CellFlags::MOVED_EVEN { even } else { odd };
        // A proxy cell has both flags, and has not moved.
        let has_moved = with_this_ticks_flag & !(even & odd);
        let gas_or_air = having(AirFlags::GAS);
        let is_flying = being(CellFlags::FLYING);
        gas_row.gases = gas_or_air & !having(AirFlags::AIR);
        gas_row.open = gas_or_air & !(is_flying | with_this_ticks_flag);
        gas_row.loose = having(AirFlags::LOOSE) & !has_moved;
        gas_row.unusual = (having(AirFlags::UNUSUAL) | (gas_row.gases & is_flying)) & !with_this_ticks_flag;
        gas_row.wandering = having(AirFlags::WANDERS);
        gas_row.stirred = even | odd | being(HAS_VELOCITY);
        gas_row.stepped_up = 0;

        for column in BORDERS {
            let material = Cell::material_of(row.at(column).get());
            let traits = traits_of(material);
            gas_row.set(column, material, traits);
            gas_row.open |= u64::from(traits.has(AirFlags::GAS)) << column;
            gas_row.gases |= u64::from(traits.has(AirFlags::GAS) & (material != EMPTY)) << column;
            gas_row.wandering |= u64::from(traits.has(AirFlags::WANDERS)) << column;
        }
    }

    /// Takes from the ordinary gases of row `y` the velocity and the moved flag that the last tick left on them.
    #[inline(always)]
    pub(super) fn calm_gases(&mut self, y: usize, gas_row: &GasRow) {
        let row = self.slice.row(y as i32);
        let stirred = gas_row.stirred & gas_row.gases & OWN_COLUMNS;
        for column in bits::ones(stirred & gas_row.open & !gas_row.unusual) {
            row.at(column).update(row.at(column).get() & !(VELOCITY | MOVED));
        }
        // One that has this tick's flag must be visited again, to lose it.
        self.touched[y + 1] |= stirred;
    }
}
