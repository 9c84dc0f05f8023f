//! One row of a strip, as the [exchanges](super::gas_exchange) of gases see it.

use super::strip::{OWN_COLUMNS, REACH, STRIP_WIDTH, Strip};
use crate::{
    bits,
    registry::{AirFlags, GasTraits},
    world::{Cell, CellFlags, columns::SliceRow},
};

/// How many columns a strip has of its own.
pub const WIDTH: usize = STRIP_WIDTH as usize;
/// The column of a slice that is the first of the strip's own.
pub const FIRST_OWN: usize = REACH as usize;
/// A row is read from one column before the strip's own to one after, into arrays of a length that packs evenly.
const READ_COLUMNS: usize = WIDTH + 2;
const PADDED_COLUMNS: usize = 48;

// These are the places of some fields in a cell's bits.
const MOVED: u64 = Cell::flag_bits(CellFlags::MOVED);
const VELOCITY: u64 = Cell { vx: -1, vy: -1, ..Cell::EMPTY }.bits();

/// What a row holds. Each set has a bit for each of the strip's own cells, and for the one on each side.
#[derive(Clone, Copy)]
pub struct GasRow {
    /// The traits of each cell, from the one before the strip's own. Exchanges keep this up to date.
    pub traits: [GasTraits; PADDED_COLUMNS],
    /// The cells that can be exchanged: air, and gas that is not flying and has not been moved by other means in this
    /// tick. Exchanges do not change this.
    pub open: u64,
    /// The liquids and powders.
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
    /// The traits of the cell in a column of the slice.
    #[inline(always)]
    pub fn traits_mut(&mut self, column: usize) -> &mut GasTraits {
        &mut self.traits[column + 1 - FIRST_OWN]
    }
}

/// A bit for each of the strip's own columns in which `a` has another material than `b` has `shift` columns on.
#[inline(always)]
pub fn differing(a: SliceRow, b: SliceRow, shift: usize) -> u64 {
    let mut differs = [0; WIDTH];
    for (x, differs) in differs.iter_mut().enumerate() {
        let (a, b) = (a.at(FIRST_OWN + x).get(), b.at(FIRST_OWN + x + shift).get());
        *differs = u8::from(Cell::material_of(a) != Cell::material_of(b));
    }
    bits::pack(&differs, 1) << FIRST_OWN
}

impl Strip<'_> {
    /// Reads row `y`, which may be a row of the margin.
    #[inline(always)]
    pub(super) fn read_gas_row(&self, y: i32) -> GasRow {
        /// A cell's flags share a byte with this, which takes the place of one that is not wanted here.
        const HAS_VELOCITY: CellFlags = CellFlags::DUE;
        let row = self.slice.row(y);
        let mut traits = [GasTraits::default(); PADDED_COLUMNS];
        let mut states = [0; PADDED_COLUMNS];
        for x in 0..READ_COLUMNS {
            let cell = row.at(FIRST_OWN - 1 + x).get();
            traits[x] = self.tick.tables.airborne[Cell::material_of(cell)].gas_traits;
            let flags = (cell >> MOVED.trailing_zeros()) as u8 & !HAS_VELOCITY.bits();
            states[x] = flags | (u8::from(cell & VELOCITY != 0) * HAS_VELOCITY.bits());
        }
        let mut flags = [0; PADDED_COLUMNS];
        for (flags, traits) in flags.iter_mut().zip(traits) {
            *flags = traits.flags().bits();
        }

        let having = |wanted: AirFlags| bits::pack(&flags, wanted.bits()) << (FIRST_OWN - 1);
        let being = |wanted: CellFlags| bits::pack(&states, wanted.bits()) << (FIRST_OWN - 1);
        let gas_or_air = having(AirFlags::GAS);
        let gases = gas_or_air & !having(AirFlags::AIR);
        GasRow {
            traits,
            open: gas_or_air & !being(CellFlags::FLYING | self.tick.moved_flag),
            loose: having(AirFlags::LOOSE),
            gases,
            unusual: having(AirFlags::UNUSUAL) | (gases & being(CellFlags::FLYING)),
            wandering: having(AirFlags::WANDERS),
            stirred: being(CellFlags::MOVED | HAS_VELOCITY),
            stepped_up: 0,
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
