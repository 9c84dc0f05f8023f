//! How a liquid that has landed runs sideways.
//!
//! It runs only downhill, under pressure, or on momentum that wears off, so that a pool comes to rest. The gentle
//! slopes that this leaves are for `levelling`.

use super::{
    chance::{RandomBits, heading, passing_chance},
    flight,
    strip::Strip,
};
use crate::{
    registry::{EIGHTHS, EMPTY, Kind, Mover},
    world::{Cell, columns::SlicePos},
};

/// Liquid that lands faster than this, in eighths, may splash.
const SPLASHING_SPEED: i32 = 3 * EIGHTHS;
/// Its chance of splashing is its chance of flowing divided by this, so that thick liquids seldom splash.
const FLOWS_PER_SPLASH: u16 = 8;
/// The speed, in eighths, that liquid loses in each tick in which it runs on momentum alone.
const COASTING_LOSS: i32 = 2;

/// The random byte that decides whether the liquid flows in this tick.
const FLOWING_BYTE: u32 = 1;
/// The random byte that decides whether it splashes.
const SPLASHING_BYTE: u32 = 2;
/// The random byte that decides whether it passes into another liquid or a powder.
const PASSING_BYTE: u32 = 3;

impl Strip<'_> {
    /// Moves a liquid that cannot fall, and has a gap on at least one side.
    pub(super) fn flow(&mut self, at: SlicePos, cell: Cell, mover: &Mover, dy: i32) {
        if mover.dispersion == 0 || mover.flow == 0 {
            self.stop(at, cell);
            return;
        }
        let random = self.random_bits(at);
        let above = at.offset(0, -dy);
        let impact_speed = i32::from(cell.vy) * dy;
        let ahead = heading(cell, random);

        // It is pressed by more of itself above it, or by its own landing.
        let is_pressed = self.slice.get(above).material == cell.material || impact_speed > 0;
        let slides_ahead = self.can_slide(at, mover, ahead, dy);
        let is_on_slope = slides_ahead || self.can_slide(at, mover, -ahead, dy);
        let is_driven = (is_pressed || cell.vx != 0)
            && (self.can_flow_into(at.offset(-1, 0), mover, dy) || self.can_flow_into(at.offset(1, 0), mover, dy));
        if !is_on_slope && !is_driven {
            self.stop(at, cell);
            return;
        }
        if !random.happens(FLOWING_BYTE, mover.flow) {
            self.stay_awake(at, Cell { vy: 0, ..cell });
            return;
        }
        if impact_speed > SPLASHING_SPEED
            && random.happens(SPLASHING_BYTE, mover.flow / FLOWS_PER_SPLASH)
            && self.is_passable_gas(above, mover)
        {
            self.stay_awake(at, flight::splash(cell, impact_speed, dy, random));
            return;
        }

        // It turns round if it is blocked, or if the only slope is behind it and it has no momentum.
        let keeps_heading =
            slides_ahead || (self.can_flow_into(at.offset(ahead, 0), mover, dy) && (!is_on_slope || cell.vx != 0));
        let side = if keeps_heading { ahead } else { -ahead };
        let speed = running_speed(cell, mover, side, is_on_slope || is_pressed);
        let cell = Cell { vx: (speed * side) as i8, vy: 0, ..cell };
        if self.is_passable_gas(at.offset(side, 0), mover) {
            self.run_through_gas(at, cell, mover, side, dy, random);
            return;
        }

        // With no gas beside it, it takes a single step, and downhill if it can.
        let step_down = if self.can_slide(at, mover, side, dy) { dy } else { 0 };
        let to = at.offset(side, step_down);
        let target = self.mover_at(to);
        if target.kind == Kind::Gas || random.happens(PASSING_BYTE, passing_chance(mover, target)) {
            self.move_unless_target_moved(at, cell, to);
        } else {
            self.stay_awake(at, cell);
        }
    }

    /// Whether a liquid may flow sideways into `target`. It leaves a bubble alone, which would never rise if it were
    /// shoved sideways in every tick.
    #[inline(always)]
    fn can_flow_into(&self, target: SlicePos, mover: &Mover, dy: i32) -> bool {
        self.can_displace(target, mover) && !self.is_bubble(target, dy)
    }

    /// Whether the cell at `at` is a gas, other than air, under a liquid.
    #[inline(always)]
    fn is_bubble(&self, at: SlicePos, dy: i32) -> bool {
        let cell = self.slice.get(at);
        cell.material != EMPTY
            && self.mover(cell).kind == Kind::Gas
            && self.mover_at(at.offset(0, -dy)).kind == Kind::Liquid
    }

    /// Runs a liquid toward `side` through gas, until it is out of speed, meets something, or drops. If the drop is of
    /// more than one cell, it spills off the ledge.
    fn run_through_gas(&mut self, at: SlicePos, mut cell: Cell, mover: &Mover, side: i32, dy: i32, random: RandomBits) {
        let distance = (i32::from(cell.vx.abs()) + random.rounding()) / EIGHTHS;
        let mut to = at;
        for _ in 0..distance {
            if !self.is_passable_gas(to.offset(side, 0), mover) {
                break;
            }
            to = to.offset(side, 0);
            if self.is_passable_gas(to.offset(0, dy), mover) {
                to = to.offset(0, dy);
                cell.vy = dy as i8;
                if self.is_passable_gas(to.offset(0, dy), mover) {
                    cell = flight::spill(cell, mover, dy, random);
                }
                break;
            }
        }
        if to == at {
            self.stay_awake(at, cell);
        } else {
            self.move_unless_target_moved(at, cell, to);
        }
    }
}

/// The speed, in eighths, at which a liquid runs toward `side`. If a slope or pressure pushes it, that is its full
/// `dispersion`. Otherwise it slows a little, or by half if it has bounced back.
#[inline(always)]
fn running_speed(cell: Cell, mover: &Mover, side: i32, is_pushed: bool) -> i32 {
    let full_speed = i32::from(mover.dispersion);
    let old_speed = i32::from(cell.vx) * side;
    let speed = if is_pushed {
        full_speed
    } else if old_speed > 0 {
        old_speed - COASTING_LOSS
    } else {
        -old_speed / 2
    };
    speed.clamp(0, full_speed)
}
