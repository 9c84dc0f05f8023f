//! What most cells do in a busy world, a row at a time: fall through air, rise as a gas, or lie buried.
//!
//! These loops treat cells as words and call nothing, so that they run from registers. Those that move
//! cells return the ones that they have left for the general rules.

use std::hint::select_unpredictable;

use super::{Tick, strip::Strip};
use crate::{
    bits,
    registry::{AirFlags, EIGHTHS, EMPTY},
    world::{CHUNK, Cell, CellFlags, Pos},
};

const MOVED: u64 = Cell::flag_bits(CellFlags::MOVED);
const FLYING: u64 = Cell::flag_bits(CellFlags::FLYING);
const VX: u64 = Cell { vx: -1, ..Cell::EMPTY }.bits();
const VY: u64 = Cell { vy: -1, ..Cell::EMPTY }.bits();

#[inline(always)]
fn vy_of(cell: u64) -> i32 {
    i32::from((cell >> VY.trailing_zeros()) as i8)
}

#[inline(always)]
fn vy_bits(vy: i32) -> u64 {
    u64::from(vy as u8) << VY.trailing_zeros()
}

/// `empty` may be displaced any number of times in a tick.
#[inline(always)]
fn as_displaced(cell: u64, stamp: u64) -> u64 {
    select_unpredictable(Cell::material_of(cell) == EMPTY, cell, cell & !MOVED | stamp)
}

impl Strip<'_> {
    /// Moves those of `cells` that have air under them. Each keeps to its own column, so their order does not matter.
    #[inline(always)]
    pub(super) fn drop_row(&mut self, y: usize, cells: u64) -> u64 {
        let &Tick { tables, down, stamp, gain, rounding, .. } = self.tick;
        let (view, touched, stamp) = (&self.view, &mut *self.touched, Cell::flag_bits(stamp));
        let (row, next) = (view.row(y as i32), view.row(y as i32 + down));
        let air = |cell: u64| &tables.airborne[Cell::material_of(cell)];
        let dropping = bits::filter(
            cells,
            #[inline(always)]
            |column| {
                let (cell, below) = (row.at(column).get(), next.at(column).get());
                (air(below).resistance[0] < air(cell).weight)
                    & air(cell).flags.contains(AirFlags::DROPS)
                    & ((cell & (stamp | FLYING) | below & stamp) == 0)
            },
        );
        touched[y + 1] |= dropping;
        for column in bits::ones(dropping) {
            let cell = row.at(column).get();
            let mover = air(cell);
            let speed = (vy_of(cell) * down + gain).max(EIGHTHS).min(mover.top_speed.into());
            let (mut to_y, mut to, mut eighths) = (y as i32 + down, next.at(column), speed + rounding);
            while eighths >= 2 * EIGHTHS {
                let further = view.row(to_y + down).at(column);
                if air(further.get()).resistance[0] >= mover.weight {
                    break;
                }
                (to_y, to, eighths) = (to_y + down, further, eighths - EIGHTHS);
            }
            let moved = cell & !(MOVED | VY) | stamp | vy_bits(speed * down);
            row.at(column).exchange(moved, to, as_displaced(to.get(), stamp));
            touched[(to_y + 1) as usize] |= 1 << column;
        }
        cells & !dropping
    }

    /// Those of `cells` that lie still among more of the first one's material, and so cannot move until a neighbour has.
    #[inline(always)]
    pub(super) fn buried(&self, y: usize, cells: u64) -> u64 {
        const MATERIAL: u64 = Cell::MATERIAL_BITS;
        let material = self.view.row(y as i32).at(cells.trailing_zeros() as usize).get() & MATERIAL;
        let alike = |dy: i32, fields: u64| {
            let (row, mut is_alike) = (self.view.row(y as i32 + dy), [0; CHUNK]);
            for (column, is_alike) in is_alike.iter_mut().enumerate() {
                *is_alike = u8::from(row.at(column).get() & fields == material);
            }
            bits::pack(&is_alike, 1)
        };
        let still = alike(0, MATERIAL | VX | VY | MOVED | FLYING);
        let walled = still & alike(-1, MATERIAL) & alike(1, MATERIAL);
        cells & walled & walled << 1 & walled >> 1
    }

    /// Moves the ordinary gases among `cells`, unless one is a bubble.
    #[inline(always)]
    pub(super) fn waft_row(&mut self, y: usize, mut cells: u64) -> u64 {
        let &Tick { tables, down, stamp, rng, .. } = self.tick;
        let (rng, stamp) = (rng.at(Pos::new(self.left, y as i32)), Cell::flag_bits(stamp));
        let (row, next) = (self.view.row(y as i32), self.view.row(y as i32 - down));
        let (airs, leftward) = (&tables.airborne, self.is_swept_leftward(y));
        // Of this row and the next.
        let (mut touched, mut others) = ([0u64; 2], 0);
        while let Some(last) = cells.checked_ilog2() {
            let column = select_unpredictable(leftward, last, cells.trailing_zeros()) as usize;
            cells ^= 1 << column;
            let (cell, above) = (row.at(column).get(), next.at(column).get());
            if cell & stamp != 0 {
                continue;
            }
            let (own, over) = (&airs[Cell::material_of(cell)], &airs[Cell::material_of(above)]);
            let cover = select_unpredictable(above & MOVED == stamp, AirFlags::empty(), over.flags & AirFlags::LOOSE);
            if u64::from((AirFlags::SLOW_RISING_GAS.difference(own.flags) | cover).bits()) | cell & FLYING != 0 {
                others |= 1 << column;
                continue;
            }

            let roll = rng.fork(column as u64).peek();
            let rises =
                (over.resistance[1] < own.weight) & (above & stamp == 0) & (((roll >> 61) as u8) < own.top_speed);
            let (to_row, side) = (row.or(next, rises), (roll >> 8 & 2) as usize);
            let mixes = |column: usize| {
                let other = Cell::material_of(to_row.at(column).get());
                (other != Cell::material_of(cell)) & airs[other].flags.contains(AirFlags::GAS)
            };
            let (near, far) = (column + side - 1, column + 2 * side - 2);
            let further = select_unpredictable(((roll as u8) < own.wander_chances[1]) & mixes(far), far, near);
            let to_column = select_unpredictable(((roll as u8) < own.wander_chances[0]) & mixes(near), further, column);

            let still = cell & !(MOVED | VX | VY);
            if (to_column ^ column) | usize::from(rises) != 0 {
                let (to, vy) = (to_row.at(to_column), vy_bits(-down * i32::from(own.top_speed)));
                let moved = still | stamp | select_unpredictable(rises, vy, 0);
                row.at(column).exchange(moved, to, as_displaced(to.get(), stamp));
                touched[usize::from(rises)] |= 1 << to_column;
                touched[0] |= 1 << column;
            } else {
                row.at(column).update(still);
                let could_rise = (over.resistance[1] < own.weight) | over.flags.contains(AirFlags::LOOSE);
                let could_stray = (own.wander_chances[0] > 0) & (mixes(column - 1) | mixes(column + 1));
                touched[0] |= u64::from(could_rise | could_stray | (cell & (VX | VY) != 0)) << column;
            }
        }
        self.touched[y + 1] |= touched[0];
        self.touched[(y as i32 + 1 - down) as usize] |= touched[1];
        others
    }
}
