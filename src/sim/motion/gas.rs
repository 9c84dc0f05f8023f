//! How a gas rises or sinks, and wanders.

use super::{
    fall::sinking_chance,
    strip::{Strip, lucky},
};
use crate::{
    registry::{EIGHTHS, Kind, Mover},
    world::Cell,
    world::columns::Spot,
};

impl Strip<'_> {
    /// For the gases that `waft_row` leaves: bubbles, and those that sink, hang or go fast.
    #[inline(never)]
    pub(super) fn drift(&mut self, at: Spot, cell: Cell, mover: &Mover, dy: i32) {
        let next = self.view.get(at.by(0, dy));
        let in_the_way = self.mover(next);
        let climbs = (dy != 0) & (mover.top_speed > 0) & mover.displaces(in_the_way);
        let mixes = |spot: Spot| {
            let other = self.view.get(spot);
            (other.material != cell.material) & (self.mover(other).kind == Kind::Gas)
        };
        // With no way up or down of its own, it wanders that way too.
        let hangs = dy == 0 && (mixes(at.by(0, -1)) | mixes(at.by(0, 1)));
        let wanders = (mover.dispersion > 0) & (mover.flow > 0) & (mixes(at.by(-1, 0)) | mixes(at.by(1, 0)) | hangs);
        if !(climbs | wanders) {
            return self.rest(at, cell);
        }

        let (roll, climbs) = (self.roll(at), climbs & !next.has_moved(self.tick.stamp));
        let mut moved = Cell { vx: 0, vy: 0, ..cell };
        if climbs & (in_the_way.kind != Kind::Gas) {
            let rises = lucky(roll, 1, sinking_chance(mover, in_the_way));
            return if rises { self.shift(at, moved, at.by(0, dy)) } else { self.wait(at, moved) };
        }
        let mut to = if hangs && wanders {
            Some(at.by(0, (roll >> 40) as i32 % 3 - 1)).filter(|&step| mixes(step)).unwrap_or(at)
        } else if i32::from(mover.top_speed) > EIGHTHS && climbs {
            moved.vy = cell.vy;
            self.free_fall(at, &mut moved, mover, dy)
        } else {
            moved.vy = mover.top_speed as i8 * dy as i8 * i8::from(climbs);
            at.by(0, dy * i32::from(climbs & ((roll >> 61) < u64::from(mover.top_speed))))
        };

        let (side, dispersion) = ((roll & 1) as i32 * 2 - 1, i32::from(mover.dispersion));
        let eighths = (i32::from((roll >> 24) as u8) * (dispersion + 1)) >> 8;
        let cells = (eighths + ((roll >> 32) & 7) as i32) / EIGHTHS;
        let mut goes_on = lucky(roll, 2, mover.flow);
        for step in 0..((dispersion + EIGHTHS - 1) / EIGHTHS).max(2) {
            goes_on &= (step < cells) & mixes(to.by(side, 0));
            to.column += side * i32::from(goes_on);
        }
        if to == at { self.wait(at, moved) } else { self.shift(at, moved, to) }
    }
}
