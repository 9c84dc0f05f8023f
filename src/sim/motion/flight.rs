//! Cells that have been thrown: they arc, knock into one another, and land.

use super::strip::Strip;
use crate::{
    registry::{EIGHTHS, Kind, Mover},
    world::columns::Spot,
    world::{Cell, CellFlags, shapes::side_steps},
};

/// `cell`, thrown up and to one side by an impact at `speed` eighths of a cell a tick.
pub(super) fn splash(cell: Cell, speed: i32, dy: i32, roll: u64) -> Cell {
    let [sideways, upward] = [(roll >> 40) as u8, (roll >> 48) as u8].map(i32::from);
    let vx = (2 * sideways - 255) * speed / 900;
    let vy = -dy * (100 + upward) * speed / 1300;
    Cell { vx: vx as i8, vy: vy as i8, flags: cell.flags | CellFlags::FLYING, ..cell }
}

/// `cell`, as it runs off a ledge: it keeps a little of its speed, and the thinner it is the more.
pub(super) fn spill(cell: Cell, mover: &Mover, dy: i32, roll: u64) -> Cell {
    let vx = i32::from(cell.vx) * i32::from((roll >> 40) as u8) * i32::from(mover.flow) / (5 * 256 * 256);
    let flags = if vx == 0 { cell.flags } else { cell.flags | CellFlags::FLYING };
    Cell {
        vx: if vx == 0 { cell.vx } else { vx as i8 },
        vy: (dy * EIGHTHS.min(mover.top_speed.into())) as i8,
        flags,
        ..cell
    }
}

impl Strip<'_> {
    pub(super) fn fly(&mut self, at: Spot, mut cell: Cell, mover: &Mover, dy: i32) {
        let roll = self.roll(at);
        let mut velocity = self.accelerate(cell, mover, dy, roll);
        let cells = |axis: usize| {
            velocity[axis].signum() * ((velocity[axis].abs() + (roll >> (8 + 3 * axis) & 7) as i32) / EIGHTHS)
        };
        let mut to = at;
        let mut blocked = [false; 2];
        let mut plunged = false;
        for [step_x, step_y] in side_steps([cells(0), cells(1)], roll & 1 == 1) {
            let (axis, next) = (usize::from(step_x == 0), to.by(step_x, step_y));
            if blocked[axis] {
                continue;
            }
            let other = self.view.get(next);
            let obstacle = self.mover(other);
            if obstacle.kind == Kind::Gas && other.material != cell.material {
                to = next;
            } else if obstacle.kind == Kind::Liquid && mover.kind != Kind::Gas && mover.displaces(obstacle) {
                (to, plunged) = (next, true);
                break;
            } else {
                blocked[axis] = true;
                velocity[axis] = self.collide(next, axis, velocity[axis], step_y == dy && dy != 0);
            }
        }

        let below = self.view.get(to.by(0, dy));
        let grounded =
            dy != 0 && velocity[1] * dy >= 0 && !below.has(CellFlags::FLYING) && self.mover(below).kind != Kind::Gas;
        if plunged {
            velocity = velocity.map(|speed| speed / 2);
        } else if grounded && mover.kind == Kind::Powder {
            velocity = [velocity[0] * (i32::from(mover.roll) + 500) / 800, 0];
        }
        let slow = velocity.iter().all(|speed| speed.abs() < EIGHTHS / 2);
        let lands = match mover.kind {
            Kind::Gas => slow,
            _ if dy == 0 => velocity == [0; 2],
            Kind::Liquid if grounded => true,
            _ => {
                slow && (grounded || plunged)
                    || velocity[0] == 0
                        && velocity[1] * dy >= EIGHTHS.min(mover.top_speed.into())
                        && velocity[1] * dy <= mover.top_speed.into()
            }
        };
        (cell.vx, cell.vy) = (velocity[0] as i8, velocity[1] as i8);
        if lands {
            cell.flags &= !CellFlags::FLYING;
        }
        if to == at { self.wait(at, cell) } else { self.shift(at, cell, to) }
    }

    /// Its velocity after a tick of gravity and drag.
    fn accelerate(&self, cell: Cell, mover: &Mover, dy: i32, roll: u64) -> [i32; 2] {
        let [vx, vy] = [cell.vx, cell.vy].map(i32::from);
        // Gases, and what drifts down as slowly as a feather, are soon stopped by the air.
        let floats = mover.kind == Kind::Gas || i32::from(mover.top_speed) < EIGHTHS;
        let drag = |speed: i32| {
            if floats { speed - speed.signum() * ((speed.abs() + (roll >> 20 & 7) as i32) / 8) } else { speed }
        };
        let (falling, top_speed) = (vy * dy, i32::from(mover.top_speed));
        let gain = if falling > top_speed { -1 } else { self.tick.gain.min(top_speed - falling) };
        [drag(vx), drag(vy + gain * dy)]
    }

    /// Shares momentum along `axis` with the cell at `spot`, and gives the speed that is left.
    fn collide(&mut self, spot: Spot, axis: usize, speed: i32, is_landing: bool) -> i32 {
        let mut other = self.view.get(spot);
        let gives_way = other.has(CellFlags::FLYING) || !is_landing && speed.abs() >= EIGHTHS;
        if self.mover(other).kind == Kind::Solid || !gives_way {
            // What lands on a falling cell falls on with it.
            return if is_landing && i32::from(other.vy) * speed > 0 { other.vy.into() } else { 0 };
        }
        let others = if axis == 0 { &mut other.vx } else { &mut other.vy };
        let shared = (speed + i32::from(*others)) / 2;
        *others = shared as i8;
        other.flags |= CellFlags::FLYING;
        self.wait(spot, other);
        shared
    }
}
