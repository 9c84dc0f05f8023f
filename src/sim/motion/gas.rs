//! How a gas rises or sinks, and wanders.

use super::{
    fall::sinking_chance,
    shared::Spot,
    strip::{Strip, lucky},
};
use crate::{
    registry::{EIGHTHS, Kind, Mover},
    world::Cell,
};

impl Strip<'_> {
    pub(super) fn drift(&mut self, at: Spot, cell: Cell, mover: &Mover, dy: i32) {
        let next = self.view.get(at.by(0, dy));
        let in_the_way = self.mover(next);
        let climbs = dy != 0 && mover.top_speed > 0 && mover.displaces(in_the_way);
        let mixes = |spot: Spot| {
            let other = self.view.get(spot);
            (other.material != cell.material) & (self.mover(other).kind == Kind::Gas)
        };
        // With no way up or down of its own, it wanders that way too.
        let hangs = dy == 0 && (mixes(at.by(0, -1)) | mixes(at.by(0, 1)));
        let wanders = mover.dispersion > 0 && mover.flow > 0 && (mixes(at.by(-1, 0)) | mixes(at.by(1, 0)) | hangs);
        if !climbs && !wanders {
            return self.rest(at, cell);
        }

        let roll = self.roll(at);
        let mut moved = Cell { vx: 0, vy: 0, ..cell };
        let mut to = at;
        if climbs && !next.has(self.tick.stamp) {
            if in_the_way.kind != Kind::Gas {
                let rises = lucky(roll, 1, sinking_chance(mover, in_the_way));
                return if rises { self.shift(at, moved, at.by(0, dy)) } else { self.wait(at, moved) };
            }
            moved.vy = cell.vy;
            to = self.free_fall(at, &mut moved, mover, dy);
        } else if hangs && wanders {
            let step = at.by(0, (roll >> 40) as i32 % 3 - 1);
            to = if mixes(step) { step } else { at };
        }
        if lucky(roll, 2, mover.flow) {
            let side = (roll & 1) as i32 * 2 - 1;
            let eighths = ((roll >> 24) as u8 as i32 * (i32::from(mover.dispersion) + 1)) >> 8;
            for _ in 0..(eighths + ((roll >> 32) & 7) as i32) / EIGHTHS {
                if !mixes(to.by(side, 0)) {
                    break;
                }
                to = to.by(side, 0);
            }
        }
        if to == at { self.wait(at, moved) } else { self.shift(at, moved, to) }
    }
}
