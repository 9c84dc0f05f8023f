//! How a liquid that has landed runs sideways.
//!
//! It runs only downhill, under pressure, or on momentum that wears off, so that a pool comes to rest.
//! The gentle slopes that this leaves are for `levelling`.

use super::{
    fall::sinking_chance,
    flight,
    strip::{Strip, heading, lucky},
};
use crate::{
    registry::{EIGHTHS, EMPTY, Kind, Mover},
    world::Cell,
    world::columns::Spot,
};

/// Eighths of a cell a tick. Liquid that lands faster than this may splash.
const SPLASHING_SPEED: i32 = 3 * EIGHTHS;

impl Strip<'_> {
    /// There is room on at least one side.
    pub(super) fn flow(&mut self, at: Spot, cell: Cell, mover: &Mover, dy: i32) {
        if mover.dispersion == 0 || mover.flow == 0 {
            return self.rest(at, cell);
        }
        let roll = self.roll(at);
        let impact = i32::from(cell.vy) * dy;
        let open = |side: i32| self.yields(at.by(side, 0), mover) && !self.is_bubble(at.by(side, 0), dy);
        let drops = |side: i32| self.can_slip(at, mover, side, dy);
        let pressed = self.view.get(at.by(0, -dy)).material == cell.material;
        let ahead = heading(cell, roll);
        let downhill = drops(ahead) || drops(-ahead);
        let is_driven = (pressed || impact > 0 || cell.vx != 0) && (open(-1) || open(1));
        if !downhill && !is_driven {
            return self.rest(at, cell);
        }
        if !lucky(roll, 1, mover.flow) {
            return self.wait(at, Cell { vy: 0, ..cell });
        }
        if impact > SPLASHING_SPEED && lucky(roll, 2, mover.flow / 8) && self.is_airy(at.by(0, -dy), mover) {
            return self.wait(at, flight::splash(cell, impact, dy, roll));
        }

        let keeps_on = drops(ahead) || open(ahead) && (!downhill || cell.vx != 0);
        let side = if keeps_on { ahead } else { -ahead };
        let speed = match i32::from(cell.vx) * side {
            _ if downhill || pressed || impact > 0 => i32::from(mover.dispersion),
            speed if speed > 0 => speed - 2,
            bounced => -bounced / 2,
        };
        let cell = Cell { vx: (speed.clamp(0, mover.dispersion.into()) * side) as i8, vy: 0, ..cell };
        let step = at.by(side, if drops(side) { dy } else { 0 });
        let into = self.mover(self.view.get(step));
        if self.is_airy(at.by(side, 0), mover) {
            self.run_along(at, cell, mover, [side, dy], roll);
        } else if into.kind == Kind::Gas || lucky(roll, 3, sinking_chance(mover, into)) {
            self.shift_if_free(at, cell, step);
        } else {
            self.wait(at, cell);
        }
    }

    /// Gas under a liquid is left to rise. Shoved sideways in every tick, it never would.
    #[inline(always)]
    fn is_bubble(&self, at: Spot, dy: i32) -> bool {
        let cell = self.view.get(at);
        cell.material != EMPTY
            && self.mover(cell).kind == Kind::Gas
            && self.mover(self.view.get(at.by(0, -dy))).kind == Kind::Liquid
    }

    /// Through air, until it is out of speed, meets something, or drops.
    fn run_along(&mut self, at: Spot, mut cell: Cell, mover: &Mover, [side, dy]: [i32; 2], roll: u64) {
        let cells = (i32::from(cell.vx.abs()) + (roll >> 61) as i32) / EIGHTHS;
        let mut to = at;
        for _ in 0..cells {
            if !self.is_airy(to.by(side, 0), mover) {
                break;
            }
            to = to.by(side, 0);
            if self.is_airy(to.by(0, dy), mover) {
                to = to.by(0, dy);
                cell.vy = dy as i8;
                if self.is_airy(to.by(0, dy), mover) {
                    cell = flight::spill(cell, mover, dy, roll);
                }
                break;
            }
        }
        if to == at { self.wait(at, cell) } else { self.shift_if_free(at, cell, to) }
    }
}
