//! The general rules for a gas, for what [exchanges](super::gas_exchange) between neighbours cannot do: rising as a
//! bubble through a liquid or a powder, and going more than a cell in a tick.

use super::{
    chance::{RandomBits, passing_chance},
    strip::Strip,
};
use crate::{
    registry::{EIGHTHS, FASTEST_EXCHANGED_DISPERSION, Kind, Mover},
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

impl Strip<'_> {
    /// Moves a gas that is not flying. `dy` is upward for a light gas and downward for a heavy one. It is kept out of
    /// line, so that it does not swell the loop that sweeps a row.
    #[inline(never)]
    pub(super) fn move_gas(&mut self, at: SlicePos, cell: Cell, mover: &Mover, dy: i32) {
        let next = self.slice.get(at.offset(0, dy));
        let next_mover = self.mover(next);
        let could_drift = dy != 0 && mover.top_speed > 0 && mover.displaces(next_mover);
        let drifts = could_drift && !next.has_moved(self.tick.moved_flag);
        let random = self.random_bits(at);
        let mut moved = Cell { vx: 0, vy: 0, ..cell };
        if could_drift && next_mover.kind != Kind::Gas {
            let passes = drifts && random.happens(PASSING_BYTE, passing_chance(mover, next_mover));
            self.move_or_stay_awake(at, moved, if passes { at.offset(0, dy) } else { at });
            return;
        }

        // Exchanges move a slow gas through other gases, and a fast one through those that are like it.
        let airborne = &self.tick.tables.airborne;
        let own = &airborne[cell.material];
        let is_fast =
            i32::from(mover.top_speed) > EIGHTHS && !own.gas_traits.is_like(airborne[next.material].gas_traits);
        let mut to = at;
        if is_fast && drifts {
            moved.vy = cell.vy;
            to = self.free_fall(at, &mut moved, mover, dy);
        }
        // A cell that moves here takes no part in this tick's exchanges, so it must wander here too.
        let wanders_far = (mover.dispersion > FASTEST_EXCHANGED_DISPERSION || to != at) && mover.flow > 0;
        let could_wander = wanders_far && (self.mixes(cell, to.offset(-1, 0)) || self.mixes(cell, to.offset(1, 0)));
        if could_wander && random.happens(WANDERING_BYTE, mover.flow) {
            to = self.wander_sideways(to, cell, mover, random);
        }
        if (is_fast && could_drift) || could_wander {
            self.move_or_stay_awake(at, moved, to);
        } else {
            self.stop(at, cell);
        }
    }

    /// Whether the gas `cell` can wander into `target`, which it can if that is air or a different gas.
    #[inline(always)]
    fn mixes(&self, cell: Cell, target: SlicePos) -> bool {
        let other = self.slice.get(target);
        other.material != cell.material && self.mover(other).kind == Kind::Gas
    }

    /// Returns where the gas `cell` wanders to from `from`: toward a random side, at a random speed from 0 up to its
    /// dispersion, for as long as it mixes with what it meets.
    fn wander_sideways(&self, from: SlicePos, cell: Cell, mover: &Mover, random: RandomBits) -> SlicePos {
        let side = random.side();
        let top_speed = i32::from(mover.dispersion);
        let speed = (i32::from(random.byte(WANDER_SPEED_BYTE)) * (top_speed + 1)) >> u8::BITS;
        let mut to = from;
        for _ in 0..(speed + random.rounding_at(WANDER_ROUNDING_BIT)) / EIGHTHS {
            if !self.mixes(cell, to.offset(side, 0)) {
                break;
            }
            to = to.offset(side, 0);
        }
        to
    }
}
