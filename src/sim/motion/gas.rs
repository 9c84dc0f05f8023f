//! The general rules for a gas.
//!
//! A gas *drifts* along `dy`, which is upward for a light gas and downward for a heavy one. It also *wanders* at
//! random, by trading places with air or with a different gas.

use super::{
    chance::{RandomBits, passing_chance},
    strip::Strip,
};
use crate::{
    registry::{EIGHTHS, Kind, Mover},
    world::{Cell, columns::SlicePos},
};

/// The random byte that decides whether a bubble passes through a liquid or a powder.
const PASSING_BYTE: u32 = 1;
/// The random byte that decides whether a gas wanders sideways in this tick.
const WANDERING_BYTE: u32 = 2;
/// The random byte that decides how fast it wanders.
const WANDER_SPEED_BYTE: u32 = 3;
/// The first of the three random bits that round that speed to whole cells.
const WANDER_ROUNDING_BIT: u32 = 32;
/// The loop that wanders always goes round at least this often, so that it is as long for most gases, and predictable.
const LEAST_WANDER_STEPS: i32 = 2;

impl Strip<'_> {
    /// Moves a gas that is not flying, and that the fast path has left: a bubble, or one that sinks, hangs or goes
    /// fast. It is kept out of line, so that it does not swell the loop that sweeps a row.
    #[inline(never)]
    pub(super) fn move_gas(&mut self, at: SlicePos, cell: Cell, mover: &Mover, dy: i32) {
        let next = self.slice.get(at.offset(0, dy));
        let next_mover = self.mover(next);
        let could_drift = (dy != 0) & (mover.top_speed > 0) & mover.displaces(next_mover);
        // With no way up or down of its own, it wanders that way too.
        let mixes_vertically = dy == 0 && (self.mixes(cell, at.offset(0, -1)) | self.mixes(cell, at.offset(0, 1)));
        let mixes_sideways = self.mixes(cell, at.offset(-1, 0)) | self.mixes(cell, at.offset(1, 0));
        let could_wander = (mover.dispersion > 0) & (mover.flow > 0) & (mixes_sideways | mixes_vertically);
        if !(could_drift | could_wander) {
            self.stop(at, cell);
            return;
        }

        let random = self.random_bits(at);
        let drifts = could_drift & !next.has_moved(self.tick.moved_flag);
        let mut moved = Cell { vx: 0, vy: 0, ..cell };
        let is_bubble = drifts & (next_mover.kind != Kind::Gas);
        if is_bubble {
            if random.happens(PASSING_BYTE, passing_chance(mover, next_mover)) {
                self.move_cell(at, moved, at.offset(0, dy));
            } else {
                self.stay_awake(at, moved);
            }
            return;
        }

        let after_vertical_move = if mixes_vertically && could_wander {
            let step = at.offset(0, random.step_or_stay());
            if self.mixes(cell, step) { step } else { at }
        } else if i32::from(mover.top_speed) > EIGHTHS && drifts {
            moved.vy = cell.vy;
            self.free_fall(at, &mut moved, mover, dy)
        } else {
            // The top speed of a slow gas is its chance, in eighths, of going one cell. Multiplying by a truth value
            // spares a branch.
            moved.vy = mover.top_speed as i8 * dy as i8 * i8::from(drifts);
            let takes_step = drifts & (random.rounding() < i32::from(mover.top_speed));
            at.offset(0, dy * i32::from(takes_step))
        };
        let to = self.wander_sideways(after_vertical_move, cell, mover, random);
        self.move_or_stay_awake(at, moved, to);
    }

    /// Whether the gas `cell` can wander into `target`, which it can if that is air or a different gas.
    #[inline(always)]
    fn mixes(&self, cell: Cell, target: SlicePos) -> bool {
        let other = self.slice.get(target);
        (other.material != cell.material) & (self.mover(other).kind == Kind::Gas)
    }

    /// Returns where the gas `cell` wanders to from `from`: toward a random side, at a random speed from 0 up to its
    /// dispersion, for as long as it mixes with what it meets.
    #[inline(always)]
    fn wander_sideways(&self, from: SlicePos, cell: Cell, mover: &Mover, random: RandomBits) -> SlicePos {
        let side = random.side();
        let dispersion = i32::from(mover.dispersion);
        let speed = (i32::from(random.byte(WANDER_SPEED_BYTE)) * (dispersion + 1)) >> u8::BITS;
        let distance = (speed + random.rounding_at(WANDER_ROUNDING_BIT)) / EIGHTHS;
        let greatest_distance = (dispersion + EIGHTHS - 1) / EIGHTHS;

        // The loop never breaks, which would be a branch at random. Once the gas has stopped, its steps are of 0.
        let mut to = from;
        let mut goes_on = random.happens(WANDERING_BYTE, mover.flow);
        for step in 0..greatest_distance.max(LEAST_WANDER_STEPS) {
            goes_on &= (step < distance) & self.mixes(cell, to.offset(side, 0));
            to.column += side * i32::from(goes_on);
        }
        to
    }
}
