//! Where the cells of a turned body go in the grid.
//!
//! Rounding each turned cell to the nearest place would put some in one place, and leave others empty. So a body is
//! turned by three *shears* (Paeth 1986). A shear slides each row, or each column, by a whole number of cells, and so
//! it can neither lose a cell nor leave a hole:
//!
//! ```text
//!  rows slide        columns slide      rows slide again
//!
//!  . a b c d          . a b . .          . . a b .
//!  e f g h .    ─▶    e f g c d    ─▶    e f g c d
//!                     . . . h .          . . h . .
//! ```
//!
//! Together they map the whole plane onto itself, one to one. So every place in the world also has one cell in the
//! body's own coordinates, which tells on which side of a hull it is. Shears serve for up to 45°, and whole quarter
//! turns do the rest.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use serde::{Deserialize, Serialize};

use crate::{
    geometry::{Frame, Pose, wrap_angle},
    world::pos::Pos,
};

/// The bits after the binary point in a shear's slope.
const SLOPE_BITS: u32 = 16;
/// Angles are rounded to steps that move the rim of a body by about this many cells.
const RIM_STEP: f32 = 0.5;
/// A raster is kept until the body is this many cells from it along an axis. It is more than half a cell, so that a
/// body which rests between two places does not flicker between them.
const POSITION_SLACK: f32 = 0.6;
/// Its angle is likewise kept until the body's is this many steps from it.
const ANGLE_SLACK: f32 = 0.8;

/// A pose, rounded to the grid. It is saved as it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Raster {
    /// The local cell about which it turns.
    pivot: Pos,
    /// The place in the world of that cell.
    origin: Pos,
    /// How many quarter turns follow the shears, from 0 to 3.
    quarters: u8,
    /// The angle that the shears make, from −π/4 to π/4.
    tilt: f32,
    /// The slope of the two shears of rows, which is −tan(tilt / 2), and of the shear of columns, which is sin(tilt).
    slopes: [i32; 2],
}

impl Raster {
    /// The raster of a body that has not turned, and whose local cell (0, 0) is at `origin`.
    pub fn upright_at(origin: Pos) -> Self {
        Self { pivot: Pos::new(0, 0), origin, quarters: 0, tilt: 0.0, slopes: [0; 2] }
    }

    /// The raster for a body that has come to `pose`, in `frame`, and reaches `radius` cells from its centre of mass.
    /// It is this one again if the body has hardly moved.
    pub fn following(&self, pose: Pose, frame: &Frame, radius: f32) -> Self {
        let steps_per_quarter = (FRAC_PI_2 * radius / RIM_STEP).ceil().max(2.0);
        let step = FRAC_PI_2 / steps_per_quarter;
        let has_turned = wrap_angle(pose.angle - self.angle()).abs() > ANGLE_SLACK * step;
        let mut raster = *self;
        let pivot = Pos::containing(frame.centre);
        if has_turned {
            let quarters = (pose.angle / FRAC_PI_2).round();
            let tilt = ((pose.angle - quarters * FRAC_PI_2) / step).round() * step;
            raster.quarters = (quarters as i32).rem_euclid(4) as u8;
            raster.set_tilt(tilt.clamp(-FRAC_PI_4, FRAC_PI_4));
        }
        // A pivot far from the centre of mass would magnify the rounding of the angle. Only a tilted raster is
        // changed by moving it, so that waits until the body has turned.
        if has_turned || self.tilt == 0.0 {
            raster.origin = self.to_world(pivot);
            raster.pivot = pivot;
        }
        let true_middle = frame.point_to_world(raster.pivot.middle());
        let slip = (true_middle - raster.origin.middle()).abs();
        if slip.x > POSITION_SLACK {
            raster.origin.x = Pos::containing(true_middle).x;
        }
        if slip.y > POSITION_SLACK {
            raster.origin.y = Pos::containing(true_middle).y;
        }
        let is_same = !has_turned && raster.to_world(self.pivot) == self.origin;
        if is_same { *self } else { raster }
    }

    fn set_tilt(&mut self, tilt: f32) {
        // Adding 0 turns −0 into 0, so that equal rasters are saved as equal bytes.
        self.tilt = tilt + 0.0;
        let slopes = [-libm::tanf(tilt / 2.0), libm::sinf(tilt)];
        self.slopes = slopes.map(|slope| (slope * (1 << SLOPE_BITS) as f32).round() as i32);
    }

    /// Its whole angle, in radians.
    fn angle(&self) -> f32 {
        f32::from(self.quarters) * FRAC_PI_2 + self.tilt
    }

    /// Whether it shears, so that cells which are side by side in the body may not be so in the grid.
    pub fn is_tilted(&self) -> bool {
        self.tilt != 0.0
    }

    /// The place in the world of a local cell.
    #[inline(always)]
    pub fn to_world(self, cell: Pos) -> Pos {
        let [mut x, mut y] = cell - self.pivot;
        x += slide(self.slopes[0], y);
        y += slide(self.slopes[1], x);
        x += slide(self.slopes[0], y);
        self.origin + quarter_turns([x, y], self.quarters)
    }

    /// The local cell of a place in the world.
    #[inline(always)]
    pub fn to_local(self, pos: Pos) -> Pos {
        let [mut x, mut y] = quarter_turns(pos - self.origin, (4 - self.quarters) % 4);
        x -= slide(self.slopes[0], y);
        y -= slide(self.slopes[1], x);
        x -= slide(self.slopes[0], y);
        self.pivot + [x, y]
    }

    /// The raster of the same body after `quarters` more quarter turns, with its pivot at `move_to(its old place)`. If
    /// it `is_mirrored`, the body is first flipped left to right, so that its local cell x has become −1 − x.
    pub fn copied(mut self, is_mirrored: bool, quarters: u8, move_to: impl Fn(Pos) -> Pos) -> Self {
        if is_mirrored {
            self.pivot.x = -1 - self.pivot.x;
            self.quarters = (4 - self.quarters) % 4;
            self.set_tilt(-self.tilt);
        }
        Self { origin: move_to(self.origin), quarters: (self.quarters + quarters) % 4, ..self }
    }

    /// Whether a raster from a file is one that a game could have made, with no coordinate beyond `farthest`.
    pub fn is_valid(&self, farthest: i32) -> bool {
        let mut remade = *self;
        remade.set_tilt(self.tilt);
        let coordinates = [self.pivot.x, self.pivot.y, self.origin.x, self.origin.y];
        let is_in_range = coordinates.iter().all(|coordinate| (-farthest..=farthest).contains(coordinate));
        self.tilt.abs() <= FRAC_PI_4 && remade == *self && self.quarters < 4 && is_in_range
    }
}

/// How far a shear slides the row or column that is `distance` from the pivot. It rounds both signs alike, so that a
/// mirrored body has the mirrored raster.
#[inline(always)]
fn slide(slope: i32, distance: i32) -> i32 {
    let exact = i64::from(slope) * i64::from(distance);
    ((exact + (1 << (SLOPE_BITS - 1)) - i64::from(exact < 0)) >> SLOPE_BITS) as i32
}

#[inline(always)]
fn quarter_turns([x, y]: [i32; 2], quarters: u8) -> [i32; 2] {
    match quarters {
        0 => [x, y],
        1 => [-y, x],
        2 => [-x, -y],
        _ => [y, -x],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{geometry::Vec2, world::shapes::Rect};

    #[test]
    fn at_any_angle_it_is_one_to_one_and_within_two_cells_of_the_true_pose() {
        for degrees in -180..=180 {
            let pose = Pose { position: Vec2::new(100.3, 50.8), angle: (degrees as f32).to_radians() };
            let frame = Frame::new(pose, Vec2::new(10.0, 7.5));
            let raster = Raster::upright_at(Pos::new(0, 0)).following(pose, &frame, 13.0);
            assert_eq!(raster.following(pose, &frame, 13.0), raster);
            for cell in Rect::new(0, 0, 20, 15).cells() {
                let pos = raster.to_world(cell);
                assert_eq!(raster.to_local(pos), cell);
                assert!(pos.middle().distance(frame.point_to_world(cell.middle())) < 2.0, "{degrees}° {cell:?}");
            }
        }
    }
}
