//! Cells that have been thrown: they arc, knock into one another, and land.
//!
//! A *flying* cell has [`CellFlags::FLYING`], and follows its velocity rather than the rules of its kind. When it
//! *lands* it loses the flag. A velocity here is in eighths, along x and then y.

use super::{
    chance::{CERTAIN, RandomBits},
    strip::Strip,
};
use crate::{
    registry::{EIGHTHS, EMPTY, Kind, Mover},
    world::{Cell, CellFlags, columns::SlicePos, shapes::side_steps},
};

/// The indices of the two axes in a velocity.
const X: usize = 0;
const Y: usize = 1;

/// A splash goes sideways at a random −255 to 255 parts in this many of the speed of the impact: up to 28%.
const SPLASH_SIDEWAYS_PARTS: i32 = 900;
/// A splash goes upward at [`SPLASH_LEAST_UPWARD`] and a random 0 to 255 more parts in this many: from 8% to 27%.
const SPLASH_UPWARD_PARTS: i32 = 1300;
/// The parts of [`SPLASH_UPWARD_PARTS`] that every splash has.
const SPLASH_LEAST_UPWARD: i32 = 100;
/// Liquid that runs off a ledge keeps at most one part in this many of its speed. It runs along the ground at its
/// `dispersion`, which is far more than it would really carry.
const SPILL_SLOWDOWN: i32 = 5;
/// In each tick on the ground, a thrown grain keeps [`SKID_LEAST_KEPT`] and its [`Mover::roll`] more parts in this many
/// of its speed: from 62% for a powder that never rolls, to 94% for one with no friction.
const SKID_PARTS: i32 = 800;
/// The parts of [`SKID_PARTS`] that every grain keeps.
const SKID_LEAST_KEPT: i32 = 500;
/// What the air slows loses one part in this many of its speed in each tick.
const DRAG_PARTS: i32 = 8;
/// A cell that is slower than this along both axes, in eighths, is slow enough to land.
const LANDING_SPEED: i32 = EIGHTHS / 2;
/// In a world with `pressure`, liquid that flies straight down this fast, in eighths, is a *jet*. It keeps flying, and splashes
/// where it lands. Otherwise it would pile up there, and be held back all the way to its hole.
const SLOWEST_JET: i32 = 3 * EIGHTHS / 2;
/// It swerves if its own liquid has held it back by more than this many cells in a tick.
const MOST_HELD_UP: i32 = 3;

/// For each axis, the first of the three random bits that round the speed to whole cells.
const DISTANCE_ROUNDING_BITS: [u32; 2] = [8, 11];
/// The first of the three random bits that round the drag.
const DRAG_ROUNDING_BIT: u32 = 20;
/// The random byte that decides how fast a splash or a spill goes sideways.
const SIDEWAYS_BYTE: u32 = 5;
/// The random byte that decides how fast a splash goes upward.
const UPWARD_BYTE: u32 = 6;

/// Returns `cell`, thrown up and to one side by an impact at `impact_speed` eighths.
#[inline]
pub fn splash(cell: Cell, impact_speed: i32, dy: i32, random: RandomBits) -> Cell {
    let sideways_parts = 2 * i32::from(random.byte(SIDEWAYS_BYTE)) - i32::from(u8::MAX);
    let upward_parts = SPLASH_LEAST_UPWARD + i32::from(random.byte(UPWARD_BYTE));
    let vx = sideways_parts * impact_speed / SPLASH_SIDEWAYS_PARTS;
    let vy = -dy * upward_parts * impact_speed / SPLASH_UPWARD_PARTS;
    Cell { vx: vx as i8, vy: vy as i8, flags: cell.flags | CellFlags::FLYING, ..cell }
}

/// Returns `cell` as it runs off a ledge. It flies on with a little of its speed, and the thinner it is the more. If
/// that comes to nothing, it simply falls.
#[inline]
pub fn spill(mut cell: Cell, mover: &Mover, dy: i32, random: RandomBits) -> Cell {
    // The random byte and the chance of flowing are both shares in 256ths.
    let shares = i32::from(random.byte(SIDEWAYS_BYTE)) * i32::from(mover.flow);
    let vx = i32::from(cell.vx) * shares / (SPILL_SLOWDOWN * CERTAIN * CERTAIN);
    if vx != 0 {
        cell.vx = vx as i8;
        cell.flags |= CellFlags::FLYING;
    }
    cell.vy = (dy * least_falling_speed(mover)) as i8;
    cell
}

/// The speed, in eighths, at which a material starts to fall: a cell a tick, unless its top speed is less.
#[inline(always)]
fn least_falling_speed(mover: &Mover) -> i32 {
    EIGHTHS.min(mover.top_speed.into())
}

/// How one tick of flight ends.
struct FlightEnd {
    at: SlicePos,
    /// The velocity that collisions have left.
    velocity: [i32; 2],
    /// Whether the cell has flown into a liquid.
    has_plunged: bool,
}

impl Strip<'_> {
    /// Moves a flying cell for one tick.
    pub(super) fn fly(&mut self, at: SlicePos, mut cell: Cell, mover: &Mover, dy: i32) {
        let random = self.random_bits(at);
        let mut end = self.follow_path(at, cell, mover, dy, random);

        let below = self.slice.get(end.at.offset(0, dy));
        let is_grounded = dy != 0
            && end.velocity[Y] * dy >= 0
            && !below.has(CellFlags::FLYING)
            && self.mover(below).kind != Kind::Gas;
        if end.has_plunged {
            end.velocity = end.velocity.map(|speed| speed / 2);
        } else if is_grounded && mover.kind == Kind::Powder {
            let parts_kept = i32::from(mover.roll) + SKID_LEAST_KEPT;
            end.velocity = [end.velocity[X] * parts_kept / SKID_PARTS, 0];
        }

        let is_jet = self.tick.has_pressure && mover.kind == Kind::Liquid && is_jet(cell, dy);
        let is_grounded = is_grounded && !(is_jet && below.vy != 0);
        if is_jet && is_grounded && !end.has_plunged {
            self.move_or_stay_awake(at, splash(cell, i32::from(cell.vy) * dy, dy, random), end.at);
            return;
        }
        cell.vx = end.velocity[X] as i8;
        cell.vy = end.velocity[Y] as i8;
        if lands(mover, &end, dy, is_grounded) && !is_jet {
            cell.flags &= !CellFlags::FLYING;
        }
        self.move_or_stay_awake(at, cell, end.at);
    }

    /// Finds where a flying cell gets to, and knocks whatever it meets. It steps along one axis at a time, so it cannot
    /// slip between two cells that touch at a corner. Once it is blocked along one axis, it goes on along the other.
    #[inline(always)]
    fn follow_path(&mut self, from: SlicePos, cell: Cell, mover: &Mover, dy: i32, random: RandomBits) -> FlightEnd {
        let mut velocity = self.accelerate(cell, mover, dy, random);
        let distance_x = divide_speed(velocity[X], EIGHTHS, random.rounding_at(DISTANCE_ROUNDING_BITS[X]));
        let distance_y = divide_speed(velocity[Y], EIGHTHS, random.rounding_at(DISTANCE_ROUNDING_BITS[Y]));

        let mut at = from;
        // A cell that falls past spray of its own may not end there, as that would lift the drop that it displaced.
        let mut reached = from;
        let mut is_blocked = [false; 2];
        for [step_x, step_y] in side_steps([distance_x, distance_y], random.coin()) {
            let axis = if step_x == 0 { Y } else { X };
            if is_blocked[axis] {
                continue;
            }
            let next = reached.offset(step_x, step_y);
            let other = self.slice.get(next);
            if other.material == EMPTY {
                at = next;
                reached = next;
                continue;
            }
            let obstacle = self.mover(other);
            if obstacle.kind == Kind::Gas && other.material != cell.material {
                at = next;
                reached = next;
            } else if self.is_spray(cell, other, mover, dy) {
                reached = next;
                at = if velocity[Y] * dy < 0 { next } else { at };
            } else if obstacle.kind == Kind::Liquid && mover.kind != Kind::Gas && mover.displaces(obstacle) {
                return FlightEnd { at: next, velocity, has_plunged: true };
            } else {
                let is_from_above = step_y == dy && dy != 0;
                is_blocked[axis] = true;
                velocity[axis] = self.collide(next, axis, velocity[axis], is_from_above);
            }
        }
        // A jet that is held up spreads out, until it is wide enough to get through.
        if (reached.y - at.y).abs() > MOST_HELD_UP && velocity[X] == 0 {
            velocity[X] = random.side() * EIGHTHS;
        }
        FlightEnd { at, velocity, has_plunged: false }
    }

    /// Whether a flying `cell` and an `other` of the same liquid pass each other, because one of them has been thrown
    /// upward, or the first is a jet and the other is moving. Real drops would miss in the third dimension. Here a fountain would choke on what falls back into it.
    #[inline(always)]
    fn is_spray(&self, cell: Cell, other: Cell, mover: &Mover, dy: i32) -> bool {
        let is_rising = |drop: Cell| drop.has(CellFlags::FLYING) && i32::from(drop.vy) * dy < 0;
        self.tick.has_pressure
            && mover.kind == Kind::Liquid
            && other.material == cell.material
            && !other.is_proxy()
            && (is_rising(cell) || is_rising(other) || (is_jet(cell, dy) && other.vy != 0))
    }

    /// The velocity of `cell` after a tick of gravity and drag.
    fn accelerate(&self, cell: Cell, mover: &Mover, dy: i32, random: RandomBits) -> [i32; 2] {
        let top_speed = i32::from(mover.top_speed);
        let falling_speed = i32::from(cell.vy) * dy;
        // What has been thrown down faster than its top speed slows toward it, by an eighth in each tick.
        let gain = if falling_speed > top_speed { -1 } else { self.tick.acceleration.min(top_speed - falling_speed) };
        let vx = i32::from(cell.vx);
        let vy = i32::from(cell.vy) + gain * dy;

        // Gases, and what drifts down as slowly as a feather, are soon stopped by the air.
        let feels_drag = mover.kind == Kind::Gas || top_speed < EIGHTHS;
        if !feels_drag {
            return [vx, vy];
        }
        let rounding = random.rounding_at(DRAG_ROUNDING_BIT);
        [vx - divide_speed(vx, DRAG_PARTS, rounding), vy - divide_speed(vy, DRAG_PARTS, rounding)]
    }

    /// Lets a cell that flies at `speed` along `axis` hit the cell at `target`, and returns the speed that it has left.
    ///
    /// If the target gives way, both fly on at the mean of their speeds. A solid never gives way. Anything else does
    /// if it is flying too, or is hit at a cell a tick or more and not from above.
    fn collide(&mut self, target: SlicePos, axis: usize, speed: i32, is_from_above: bool) -> i32 {
        let mut other = self.slice.get(target);
        let gives_way = other.has(CellFlags::FLYING) || (!is_from_above && speed.abs() >= EIGHTHS);
        if self.mover(other).kind == Kind::Solid || !gives_way {
            // What lands on a falling cell falls on with it.
            let lands_on_falling_cell = is_from_above && i32::from(other.vy) * speed > 0;
            return if lands_on_falling_cell { other.vy.into() } else { 0 };
        }
        let other_speed = if axis == X { &mut other.vx } else { &mut other.vy };
        let mean_speed = (speed + i32::from(*other_speed)) / 2;
        *other_speed = mean_speed as i8;
        other.flags |= CellFlags::FLYING;
        self.stay_awake(target, other);
        mean_speed
    }
}

#[inline(always)]
fn is_jet(cell: Cell, dy: i32) -> bool {
    cell.vx == 0 && i32::from(cell.vy) * dy >= SLOWEST_JET
}

/// Divides a speed, after adding `rounding` to its size. Both signs are treated alike, so that no side is favoured.
#[inline(always)]
fn divide_speed(speed: i32, divisor: i32, rounding: i32) -> i32 {
    speed.signum() * ((speed.abs() + rounding) / divisor)
}

/// Whether a cell stops flying, and goes back to the rules of its kind.
#[inline(always)]
fn lands(mover: &Mover, end: &FlightEnd, dy: i32, is_grounded: bool) -> bool {
    let [vx, vy] = end.velocity;
    let is_slow = vx.abs() < LANDING_SPEED && vy.abs() < LANDING_SPEED;
    if mover.kind == Kind::Gas {
        return is_slow;
    }
    if dy == 0 {
        return vx == 0 && vy == 0;
    }
    if mover.kind == Kind::Liquid && is_grounded {
        return true;
    }
    if is_slow && (is_grounded || end.has_plunged) {
        return true;
    }
    // What goes straight down at a speed that it could have reached by falling is simply falling.
    let falling_speed = vy * dy;
    vx == 0 && falling_speed >= least_falling_speed(mover) && falling_speed <= mover.top_speed.into()
}
