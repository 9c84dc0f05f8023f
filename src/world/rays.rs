//! Follows a straight line through the grid, to the first cell that is sought.

use super::{Pos, SIDES};
use crate::geometry::Vec2;

/// A surface's normal is judged from the cells within this many of the one that was hit.
const NORMAL_RADIUS: i32 = 4;

/// Where a ray has ended.
pub struct Hit {
    pub pos: Pos,
    /// The unit vector that points straight out of the surface there, on the ray's side.
    pub normal: Vec2,
}

/// Goes from the middle of `start` along the unit vector `direction`, for up to `reach` cells.
///
/// It visits every cell that the line passes through. Where the line goes exactly through a corner, the two cells that
/// meet there stop it only if both are sought.
pub fn cast(start: Pos, direction: Vec2, reach: f64, is_sought: impl Fn(Pos) -> bool) -> Option<Hit> {
    let [step_x, step_y] = [direction.x, direction.y].map(|component| component.signum() as i32);
    let mut pos = start;
    loop {
        // These are how far along the line it crosses into the next column, and into the next row.
        let [gone_x, gone_y] = pos - start;
        let to_column = (f64::from(gone_x.abs()) + 0.5) / f64::from(direction.x.abs());
        let to_row = (f64::from(gone_y.abs()) + 0.5) / f64::from(direction.y.abs());
        if to_column.min(to_row) > reach {
            return None;
        }
        let (beside, over) = (pos + [step_x, 0], pos + [0, step_y]);
        let next = if to_column < to_row {
            beside
        } else if to_row < to_column {
            over
        } else if is_sought(beside) && is_sought(over) {
            beside
        } else {
            pos + [step_x, step_y]
        };
        if is_sought(next) {
            let normal = normal_at(next, pos, &is_sought).filter(|normal| normal.dot(direction) < 0.0);
            return Some(Hit { pos: next, normal: normal.unwrap_or(-direction) });
        }
        pos = next;
    }
}

/// The mean direction from `hit` to the free cells near it. Only those that are joined to `before` count, or the two
/// sides of a thin wall would cancel out.
fn normal_at(hit: Pos, before: Pos, is_sought: impl Fn(Pos) -> bool) -> Option<Vec2> {
    if is_sought(before) {
        return None;
    }
    let mut free = vec![before];
    let mut sum = Vec2::ZERO;
    let mut next = 0;
    while let Some(&pos) = free.get(next) {
        sum += pos.middle() - hit.middle();
        for beside in SIDES.map(|side| pos + side) {
            let [dx, dy] = beside - hit;
            let is_near = dx * dx + dy * dy <= NORMAL_RADIUS * (NORMAL_RADIUS + 1);
            if is_near && !is_sought(beside) && !free.contains(&beside) {
                free.push(beside);
            }
        }
        next += 1;
    }
    sum.try_normalize()
}
