//! One row of a strip, as the [exchanges](super::gas_exchange) of gases see it.

use super::strip::{BORDERS, FIRST_OWN, OWN_COLUMNS, Strip};
use crate::{
    bits,
    registry::{AirFlags, EMPTY, MaterialId},
    simd::{self, *},
    world::{Cell, CellFlags, CellRow, MaterialRow},
};

// These are the places of some fields in a cell's bits.
const MOVED: u64 = Cell::flag_bits(CellFlags::MOVED);
const VELOCITY: u64 = Cell { vx: -1, vy: -1, ..Cell::EMPTY }.bits();

/// What a row holds. Each set has a bit for each column of the slice, and holds only the strip's own cells. A border is
/// in `open`, `gases` and `wandering` by its material alone, as all that it can do is keep a gas awake.
#[derive(Clone, Copy)]
pub struct GasRow<S: Simd> {
    /// The materials of the strip's own cells. Exchanges keep them up to date.
    pub materials: MaterialRow<S>,
    /// The materials of the two [`BORDERS`].
    pub borders: [MaterialId; 2],
    /// The [`AirFlags`] of the strip's own cells, before any exchange.
    pub flags: u8x32<S>,
    /// Likewise, their chances of wandering.
    pub wander_chances: u8x32<S>,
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

impl Strip<'_> {
    /// Reads row `y`, which may be a row of the margin.
    #[inline(always)]
    pub(super) fn read_gas_row<S: Simd>(&self, simd: S, y: i32) -> GasRow<S> {
        let tables = &self.tick.tables.gases;
        let cells: CellRow<S> = self.own_cells(simd, y);
        let [flags, wander_chances] = cells.materials.look_up([tables.flags.bytes(), tables.wander_chances.bytes()]);

        let with_this_ticks_flag = cells.flagged(self.tick.moved_flag);
        let with_other_flag = cells.flagged(CellFlags::MOVED - self.tick.moved_flag);
        // A proxy cell has both flags, and has not moved.
        let has_moved = with_this_ticks_flag & !with_other_flag;
        let is_flying = cells.flagged(CellFlags::FLYING);
        let gas_or_air = simd::having(flags, AirFlags::GAS.bits());
        let gases = gas_or_air & cells.materials.other_than_air();
        let unusual = simd::having(flags, AirFlags::UNUSUAL.bits()) | (gases & is_flying);
        let mut row = GasRow {
            materials: cells.materials,
            borders: self.border_materials(y),
            flags,
            wander_chances,
            open: (gas_or_air & !(is_flying | with_this_ticks_flag)) << FIRST_OWN,
            loose: (simd::having(flags, AirFlags::LOOSE.bits()) & !has_moved) << FIRST_OWN,
            gases: gases << FIRST_OWN,
            unusual: (unusual & !with_this_ticks_flag) << FIRST_OWN,
            wandering: simd::having(wander_chances, u8::MAX) << FIRST_OWN,
            stirred: (with_this_ticks_flag | with_other_flag | cells.with_velocity()) << FIRST_OWN,
            stepped_up: 0,
        };
        for (column, material) in BORDERS.into_iter().zip(row.borders) {
            let is_gas = tables.flags[material].contains(AirFlags::GAS);
            row.open |= u64::from(is_gas) << column;
            row.gases |= u64::from(is_gas & (material != EMPTY)) << column;
            row.wandering |= u64::from(tables.wander_chances[material] > 0) << column;
        }
        row
    }

    /// Takes from the ordinary gases of row `y` the velocity and the moved flag that the last tick left on them.
    #[inline(always)]
    pub(super) fn calm_gases<S: Simd>(&mut self, y: usize, gas_row: &GasRow<S>) {
        let row = self.slice.row(y as i32);
        let stirred = gas_row.stirred & gas_row.gases & OWN_COLUMNS;
        for column in bits::ones(stirred & gas_row.open & !gas_row.unusual) {
            row.at(column).update(row.at(column).get() & !(VELOCITY | MOVED));
        }
        // One that has this tick's flag must be visited again, to lose it.
        self.touched[y + 1] |= stirred;
    }
}
