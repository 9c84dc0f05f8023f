//! How powders and liquids fall and sink. `dy` is the way that they fall, and is never 0.

use super::{chance::passing_chance, flight, strip::Strip};
use crate::{
    registry::{EIGHTHS, Kind, Mover},
    world::{Cell, columns::SlicePos},
};

/// A cell that meets a liquid or a powder faster than this, in eighths, plunges in and throws up what it displaces.
const PLUNGING_SPEED: i32 = 2 * EIGHTHS;

/// The random byte that decides whether a cell passes into a liquid or a powder.
const PASSING_BYTE: u32 = 1;

impl Strip<'_> {
    /// Moves a powder or a liquid that is not flying: straight down if it can, and otherwise to one side.
    #[inline(always)]
    pub(super) fn fall(&mut self, at: SlicePos, mut cell: Cell, mover: &Mover, dy: i32) {
        let below = self.slice.get(at.offset(0, dy));
        let below_mover = self.mover(below);
        let speed = i32::from(cell.vy) * dy;
        let below_speed = i32::from(below.vy) * dy;

        if mover.top_speed == 0 {
            self.stop(at, cell);
        } else if mover.displaces(below_mover) {
            if below.has_moved(self.tick.moved_flag) {
                self.touch(at);
            } else if below_mover.kind == Kind::Gas {
                let to = self.free_fall(at, &mut cell, mover, dy);
                self.move_or_stay_awake(at, cell, to);
            } else {
                self.sink(at, cell, mover, below_mover, dy);
            }
        } else if speed > 0 && below_speed >= EIGHTHS {
            // It is on top of something that is falling too, and keeps that pace rather than scatter.
            let vy = (speed.min(below_speed) * dy) as i8;
            self.stay_awake(at, Cell { vy, ..cell });
        } else if !(self.has_gap_toward(at, mover, -1, dy) | self.has_gap_toward(at, mover, 1, dy)) {
            self.stop(at, cell);
        } else if mover.kind == Kind::Powder {
            self.slide(at, cell, mover, dy);
        } else {
            self.flow(at, cell, mover, dy);
        }
    }

    /// Whether `mover` could take the place of the cell on one `side` of `at`, or of the cell below that.
    #[inline(always)]
    fn has_gap_toward(&self, at: SlicePos, mover: &Mover, side: i32, dy: i32) -> bool {
        self.can_displace(at.offset(side, 0), mover) | self.can_displace(at.offset(side, dy), mover)
    }

    /// Speeds `cell` up, and returns where it gets to through gas. The first cell of the way must be open.
    #[inline(always)]
    pub(super) fn free_fall(&self, at: SlicePos, cell: &mut Cell, mover: &Mover, dy: i32) -> SlicePos {
        let accelerated = i32::from(cell.vy) * dy + self.tick.acceleration;
        let speed = accelerated.max(EIGHTHS).min(i32::from(mover.top_speed));
        cell.vy = (speed * dy) as i8;

        // What is slower than a cell a tick has a rounding of its own, so that it drifts down grain by grain.
        let rounding = if speed < EIGHTHS { self.random_bits(at).rounding() } else { self.tick.rounding };
        let distance = (speed + rounding) / EIGHTHS;
        let mut fallen = distance.min(1);
        while fallen < distance && self.is_passable_gas(at.offset(0, (fallen + 1) * dy), mover) {
            fallen += 1;
        }
        at.offset(0, fallen * dy)
    }

    /// Lets a cell sink into the liquid or the lighter powder below it, which halves its speed. It goes a cell a tick
    /// at most, and less the closer their densities are.
    fn sink(&mut self, at: SlicePos, cell: Cell, mover: &Mover, below_mover: &Mover, dy: i32) {
        let random = self.random_bits(at);
        let impact_speed = i32::from(cell.vy) * dy;
        let to = at.offset(0, dy);
        let slowed = Cell { vy: ((impact_speed / 2).max(1) * dy) as i8, ..cell };
        if impact_speed > PLUNGING_SPEED {
            let splashed = flight::splash(self.slice.get(to), impact_speed, dy, random);
            self.slice.update(to, splashed);
            self.move_cell(at, slowed, to);
        } else if random.happens(PASSING_BYTE, passing_chance(mover, below_mover)) {
            self.move_cell(at, slowed, to);
        } else {
            self.stay_awake(at, slowed);
        }
    }
}
