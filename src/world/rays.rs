//! Follows a straight line through the grid, to the first cell that is sought, and finds the slope of the surface there.
//!
//! A *face* is the side that a sought cell shares with a free one. A slanting surface is a staircase of faces, so its
//! normal is taken as the mean of theirs, along the outline to both sides of the hit and up to any corner.

use smallvec::SmallVec;

use super::Pos;
use crate::geometry::Vec2;

/// A normal is judged from this many faces to each side.
const OUTLINE_FACES: usize = 14;
/// An outline that strays this many cells from the straight line between its ends has a corner. No staircase does.
const CORNER_DEPTH: f32 = 1.2;

/// Where a ray has ended.
pub struct Hit {
    pub pos: Pos,
    /// The unit vector that points straight out of the surface there, on the ray's side.
    pub normal: Vec2,
}

#[derive(Clone, Copy)]
struct Face {
    sought: Pos,
    /// The step from there to the free cell.
    outward: [i32; 2],
}

impl Face {
    fn between(sought: Pos, free: Pos) -> Self {
        Self { sought, outward: free - sought }
    }

    fn normal(self) -> Vec2 {
        Vec2::from(self.outward.map(|step| step as f32))
    }

    fn middle(self) -> Vec2 {
        self.sought.middle() + self.normal() / 2.0
    }

    /// The next face along the outline. `turn` is 1 to go clockwise round the sought cells, and −1 to go the other way.
    fn next(self, turn: i32, is_sought: impl Fn(Pos) -> bool) -> Self {
        let along = [-self.outward[1] * turn, self.outward[0] * turn];
        let free = self.sought + self.outward;
        if is_sought(free + along) {
            Self::between(free + along, free)
        } else if is_sought(self.sought + along) {
            Self { sought: self.sought + along, ..self }
        } else {
            Self { outward: along, ..self }
        }
    }
}

/// Goes from the middle of `start` along the unit vector `direction`, for up to `reach` cells.
///
/// It visits every cell that the line passes through. Where the line goes exactly through a corner, the two cells that
/// meet there stop it only if both are sought.
pub fn cast(start: Pos, direction: Vec2, reach: f64, is_sought: impl Fn(Pos) -> bool) -> Option<Hit> {
    let [step_x, step_y] = [direction.x, direction.y].map(|component| component.signum() as i32);
    let [pace_x, pace_y] = [direction.x, direction.y].map(|component| f64::from(component.abs()).recip());
    // These are how far along the line it crosses into the next column, and into the next row.
    let (mut to_column, mut to_row) = (pace_x / 2.0, pace_y / 2.0);
    let mut pos = start;
    while to_column.min(to_row) <= reach {
        let (beside, over) = (pos + [step_x, 0], pos + [0, step_y]);
        let (next, came_from) = if to_column < to_row {
            to_column += pace_x;
            (beside, pos)
        } else if to_row < to_column {
            to_row += pace_y;
            (over, pos)
        } else {
            to_column += pace_x;
            to_row += pace_y;
            match (is_sought(beside), is_sought(over)) {
                (true, true) => (beside, pos),
                (true, false) => (pos + [step_x, step_y], over),
                (false, _) => (pos + [step_x, step_y], beside),
            }
        };
        if is_sought(next) {
            let normal =
                if is_sought(came_from) { None } else { normal_at(Face::between(next, came_from), &is_sought) };
            return Some(Hit {
                pos: next,
                normal: normal.filter(|normal| normal.dot(direction) < 0.0).unwrap_or(-direction),
            });
        }
        pos = next;
    }
    None
}

/// The mean normal of the faces around `hit`. The farther count for less, so that it changes smoothly along a curve.
fn normal_at(hit: Face, is_sought: impl Fn(Pos) -> bool) -> Option<Vec2> {
    let mut sum = hit.normal();
    for turn in [1, -1] {
        for (index, face) in outline_from(hit, turn, &is_sought).iter().enumerate().skip(1) {
            let farness = index as f32 / (OUTLINE_FACES + 1) as f32;
            let weight = 1.0 - farness * farness;
            sum += face.normal() * weight * weight;
        }
    }
    sum.try_normalize()
}

/// The faces from `hit` on, one way round, as far as the first corner.
fn outline_from(hit: Face, turn: i32, is_sought: impl Fn(Pos) -> bool) -> SmallVec<[Face; OUTLINE_FACES + 1]> {
    let mut faces = SmallVec::from_elem(hit, 1);
    let mut last = hit;
    while faces.len() <= OUTLINE_FACES {
        let next = last.next(turn, &is_sought);
        // The back of a thin wall would cancel its front.
        if next.normal() == -hit.normal() {
            break;
        }
        faces.push(next);
        last = next;
    }
    let chord = last.middle() - hit.middle();
    let depth_of = |face: &Face| {
        let offset = face.middle() - hit.middle();
        let share = (offset.dot(chord) / chord.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0);
        offset.distance(chord * share)
    };
    let deepest = faces.iter().map(depth_of).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    if let Some((corner, _)) = deepest.filter(|&(_, depth)| depth > CORNER_DEPTH) {
        faces.truncate(corner.max(1));
    }
    faces
}
