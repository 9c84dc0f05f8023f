//! How a powder heaps, slumps and drains.
//!
//! # The angle of a heap
//!
//! A slope is a stair whose steps are one cell high. A grain that has landed slides down if the edge of its step is
//! within the *run* of its row, so the steps of a heap end up as wide as the runs:
//!
//! ```text
//!          run
//! o o . . . . . .    1        Runs of 1 and 2 by turns make a slope of 1 in 1.5, which is 34°.
//! o o o . . . . .    2        A row with a run of 0 holds its grains at the edge, which makes
//! o o o o o . . .    1        a heap steeper than 45°.
//! o o o o o o . .    2
//! ```
//!
//! A row's run depends only on its height and on the powder's friction. So a heap has the same angle however it was
//! made, and it sleeps.
//!
//! # Shear
//!
//! By those rules alone a powder would fall in rigid columns: a cliff would peel a column at a time, and a hole would
//! drain a narrow pipe. So a grain that falls past one at rest *rubs* on it. If it has air on its other side it may be
//! thrown out, which brings a cliff down along its whole height. Otherwise it may let the other grain go first, so
//! that the gap wanders as it rises, and a hole draws from a wide funnel.

use super::{
    chance::{CERTAIN, RandomBits, heading, passing_chance},
    strip::{OWN_COLUMNS, Strip},
};
use crate::{
    bits,
    registry::{EIGHTHS, Kind, Mover},
    world::{Cell, CellFlags, columns::SlicePos},
};

/// The random byte that decides whether a grain passes into a liquid.
const PASSING_BYTE: u32 = 1;
/// The random byte that decides whether a grain that rubs is thrown out, or lets the other go first.
const RUBBING_BYTE: u32 = 2;
/// The random byte that decides how fast it is thrown.
const THROWING_BYTE: u32 = 3;

/// 256 times the golden ratio's fraction. Its multiples, less whole 256s, are spread as evenly as any can be.
const GOLDEN_STEP: i32 = 158;
/// The chance, in 256ths, that a grain lets the one that it rubs on go first.
const YIELDING_CHANCE: u16 = 110;
/// The chance, in 256ths, that a grain at a cliff's face is thrown out, for each cell of its powder's mean run.
const THROWING_CHANCE_PER_RUN: i32 = 40;
/// The least and the greatest speed at which it is thrown, in eighths, for each cell of its powder's mean run.
const THROWING_SPEEDS_PER_RUN: [i32; 2] = [2, 7];

/// How many cells from the edge of its step a grain in row `y` must be to stay.
#[inline(always)]
fn run_in_row(mover: &Mover, y: i32) -> i32 {
    (i32::from(mover.mean_run) + y * GOLDEN_STEP % CERTAIN) / CERTAIN
}

impl Strip<'_> {
    /// Moves a grain that has landed, and has a gap on at least one side. It tries first the side that it is heading for.
    pub(super) fn slide(&mut self, at: SlicePos, cell: Cell, mover: &Mover, dy: i32) {
        let random = self.random_bits(at);
        let ahead = heading(cell, random);
        let run = run_in_row(mover, at.y);
        let Some(to) = self.step_down(at, mover, ahead, run, dy).or_else(|| self.step_down(at, mover, -ahead, run, dy))
        else {
            self.stop(at, cell);
            return;
        };
        let side = (to.column - at.column).signum();
        let sliding = Cell { vx: (side * EIGHTHS) as i8, vy: dy as i8, ..cell };
        let target = self.mover_at(to);
        if target.kind == Kind::Gas || random.happens(PASSING_BYTE, passing_chance(mover, target)) {
            self.move_unless_target_moved(at, sliding, to);
        } else {
            self.touch(at);
        }
    }

    /// The place below the edge of a grain's step, if that is within `run` cells toward `side`, and the way is clear.
    /// Only a step of powder counts, so a grain can lie near the edge of a shelf.
    #[inline(always)]
    fn step_down(&self, at: SlicePos, mover: &Mover, side: i32, run: i32, dy: i32) -> Option<SlicePos> {
        let is_on_powder = |from: SlicePos| self.mover_at(from.offset(0, dy)).kind == Kind::Powder;
        // Nothing holds on the point of a solid, or on a liquid.
        if self.can_slide(at, mover, side, dy) {
            return (run > 0 || !is_on_powder(at)).then_some(at.offset(side, dy));
        }
        let mut from = at;
        for _ in 1..run {
            if !is_on_powder(from) || !self.can_displace(from.offset(side, 0), mover) {
                return None;
            }
            from = from.offset(side, 0);
            if self.can_displace(from.offset(side, 0), mover) && self.can_displace(from.offset(side, dy), mover) {
                return Some(from.offset(side, dy));
            }
        }
        None
    }

    /// Lets those of the `falling` cells of row `y` that are grains rub on their neighbours, and returns those that
    /// are still to fall. Only the cells of `others` can be at rest.
    #[inline(always)]
    pub(super) fn rub(&mut self, y: usize, mut falling: u64, others: u64) -> u64 {
        // A cell of the next strip may only seem to be at rest, because its turn has not come.
        let others = others & OWN_COLUMNS;
        for column in bits::ones(falling & (others << 1 | others >> 1)) {
            let at = SlicePos { column: column as i32, y: y as i32 };
            if self.mover_at(at).kind == Kind::Powder && self.rub_grain(at, others) {
                falling ^= 1 << column;
            }
        }
        falling
    }

    /// Lets one falling grain rub on a neighbour. Returns whether that has taken the place of its fall.
    fn rub_grain(&mut self, at: SlicePos, others: u64) -> bool {
        let down = self.tick.down;
        let random = self.random_bits(at);
        let is_resting_toward =
            |side: i32| (others >> (at.column + side)) & 1 == 1 && self.is_resting_grain(at.offset(side, 0));
        let Some(side) = [random.side(), -random.side()].into_iter().find(|&side| is_resting_toward(side)) else {
            return false;
        };
        let cell = self.slice.get(at);
        let mover = self.mover(cell);
        let outside = at.offset(-side, 0);
        if self.is_passable_gas(outside, mover) {
            // Only the weight of a face above the neighbour can throw it, and not a bump in a slope.
            let is_at_face = self.mover_at(at.offset(side, -down)).kind == Kind::Powder;
            let chance = i32::from(mover.mean_run) * THROWING_CHANCE_PER_RUN / CERTAIN;
            if !is_at_face || !random.happens(RUBBING_BYTE, chance as u16) {
                return false;
            }
            self.stay_awake(at, thrown(cell, mover, -side, self.tick.moved_flag, random));
            return true;
        }

        let neighbour_at = at.offset(side, 0);
        let neighbour = self.slice.get(neighbour_at);
        let gap = at.offset(0, down);
        if !random.happens(RUBBING_BYTE, YIELDING_CHANCE) || !self.can_displace(gap, self.mover(neighbour)) {
            return false;
        }
        let flags = neighbour.flags & !CellFlags::MOVED;
        self.move_cell(neighbour_at, Cell { vx: 0, vy: down as i8, flags, ..neighbour }, gap);
        // It has been held up, and has had its turn.
        let flags = (cell.flags & !CellFlags::MOVED) | self.tick.moved_flag;
        self.stay_awake(at, Cell { vy: 0, flags, ..cell });
        true
    }

    /// Whether the cell at `at` is a grain that could fall, but lies on something and has not moved in this tick.
    #[inline(always)]
    fn is_resting_grain(&self, at: SlicePos) -> bool {
        let cell = self.slice.get(at);
        let mover = self.mover(cell);
        let is_slow = i32::from(cell.vy).abs() < EIGHTHS && !cell.has(CellFlags::FLYING | self.tick.moved_flag);
        let could_fall = mover.kind == Kind::Powder && mover.direction > 0 && mover.top_speed > 0;
        could_fall && is_slow && self.mover_at(at.offset(0, self.tick.down)).kind != Kind::Gas
    }
}

/// A grain as it is thrown toward `side`. It starts to fly in the next tick.
fn thrown(cell: Cell, mover: &Mover, side: i32, moved_flag: CellFlags, random: RandomBits) -> Cell {
    let [least, most] = THROWING_SPEEDS_PER_RUN.map(|speed| speed * i32::from(mover.mean_run) / CERTAIN);
    let speed = least + i32::from(random.byte(THROWING_BYTE)) * (most - least + 1) / CERTAIN;
    let flags = (cell.flags & !CellFlags::MOVED) | moved_flag | CellFlags::FLYING;
    Cell { vx: (side * speed) as i8, flags, ..cell }
}
