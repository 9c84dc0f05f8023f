//! How powders and liquids fall and sink, and how powders pile. `dy` is the way that they fall.

use super::strip::{Strip, heading, lucky};
use crate::{
    registry::{EIGHTHS, Kind, Mover},
    world::columns::Spot,
    world::{Cell, Purpose, Rng},
};

impl Strip<'_> {
    #[inline(always)]
    pub(super) fn fall(&mut self, at: Spot, mut cell: Cell, mover: &Mover, dy: i32) {
        let below = self.view.get(at.by(0, dy));
        let under = self.mover(below);
        let speed = i32::from(cell.vy) * dy;
        if mover.top_speed == 0 {
            self.rest(at, cell);
        } else if mover.displaces(under) {
            if below.has_moved(self.tick.stamp) {
                self.touch(at);
            } else if under.kind == Kind::Gas {
                let to = self.free_fall(at, &mut cell, mover, dy);
                if to == at { self.wait(at, cell) } else { self.shift(at, cell, to) }
            } else {
                self.sink(at, cell, mover, under, dy);
            }
        } else if speed > 0 && i32::from(below.vy) * dy >= EIGHTHS {
            // On top of something that is falling too: keep its pace rather than scatter.
            self.wait(at, Cell { vy: (speed.min(i32::from(below.vy) * dy) * dy) as i8, ..cell });
        } else if !self.has_room(at, mover, dy) {
            self.rest(at, cell);
        } else if mover.kind == Kind::Powder {
            self.slide(at, cell, mover, dy);
        } else {
            self.flow(at, cell, mover, dy);
        }
    }

    #[inline(always)]
    fn has_room(&self, at: Spot, mover: &Mover, dy: i32) -> bool {
        let on = |side: i32| self.yields(at.by(side, 0), mover) | self.yields(at.by(side, dy), mover);
        on(-1) | on(1)
    }

    /// Speeds `cell` up, and finds where it gets to through air. The first cell of the way must be open.
    #[inline(always)]
    pub(super) fn free_fall(&self, at: Spot, cell: &mut Cell, mover: &Mover, dy: i32) -> Spot {
        let top_speed = i32::from(mover.top_speed);
        let speed = (i32::from(cell.vy) * dy + self.tick.gain).max(EIGHTHS).min(top_speed);
        cell.vy = (speed * dy) as i8;
        // What is slower than a cell a tick drifts down grain by grain.
        let rounding = if speed < EIGHTHS { (self.roll(at) >> 61) as i32 } else { self.tick.rounding };
        let cells = (speed + rounding) / EIGHTHS;
        let mut fallen = cells.min(1);
        while fallen < cells && self.is_airy(at.by(0, (fallen + 1) * dy), mover) {
            fallen += 1;
        }
        at.by(0, fallen * dy)
    }

    /// Through a liquid, or a lighter powder: a cell a tick at most, and less the closer the densities.
    fn sink(&mut self, at: Spot, cell: Cell, mover: &Mover, under: &Mover, dy: i32) {
        let (roll, impact) = (self.roll(at), i32::from(cell.vy) * dy);
        let to = at.by(0, dy);
        let slowed = Cell { vy: ((impact / 2).max(1) * dy) as i8, ..cell };
        if impact > 2 * EIGHTHS {
            // A plunge throws up what it displaces.
            let splashed = super::flight::splash(self.view.get(to), impact, dy, roll);
            self.view.update(to, splashed);
            self.shift(at, slowed, to);
        } else if lucky(roll, 1, sinking_chance(mover, under)) {
            self.shift(at, slowed, to);
        } else {
            self.wait(at, slowed);
        }
    }

    /// A grain that has landed, with room on at least one side.
    fn slide(&mut self, at: Spot, cell: Cell, mover: &Mover, dy: i32) {
        let roll = self.roll(at);
        let ahead = heading(cell, roll);
        if let Some(side) = [ahead, -ahead].into_iter().find(|&side| self.can_slip(at, mover, side, dy)) {
            if mover.grip > 0 && self.is_wedged(at, cell, mover) {
                return self.rest(at, cell);
            }
            let (to, rolling) = (at.by(side, dy), Cell { vx: (side * EIGHTHS) as i8, vy: dy as i8, ..cell });
            let into = self.mover(self.view.get(to));
            if into.kind == Kind::Gas || lucky(roll, 1, sinking_chance(mover, into)) {
                self.shift_if_free(at, rolling, to);
            } else {
                self.touch(at);
            }
        } else if cell.vx != 0 && self.yields(at.by(ahead, 0), mover) && lucky(roll, 2, mover.roll) {
            self.shift_if_free(at, Cell { vy: 0, ..cell }, at.by(ahead, 0));
        } else {
            self.rest(at, cell);
        }
    }

    /// Whether this grain holds at this spot. The answer is the same in every tick, so steep piles sleep.
    fn is_wedged(&self, at: Spot, cell: Cell, mover: &Mover) -> bool {
        let fit = Rng::new(cell.shade.into(), 0, Purpose::Motion).at(self.position(at));
        lucky(fit.peek(), 0, mover.grip)
    }
}

/// In 256.
pub(super) fn sinking_chance(mover: &Mover, through: &Mover) -> u16 {
    let ease = 0.1 + 0.9 * f32::from(through.flow) / 256.0;
    let pace = f32::from(mover.top_speed.min(EIGHTHS as u8)) / EIGHTHS as f32;
    ((0.25 + 0.75 * mover.drive_through(through)) * ease * pace * 256.0) as u16 + 1
}
