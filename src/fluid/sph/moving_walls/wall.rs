//! One wall that moves.

use std::sync::Arc;

use crate::{
    fluid::{OPEN, SOLID, sph::walls::Coverage},
    geometry::{Bitmap, Frame, Inertia, Pose, Twist, Vec2},
};

/// A particle that is stopped by a wall is put at least this far inside its free pixel.
const CLEARANCE: f32 = 0.02;
/// No particle goes farther than this against a wall in one step, in pixels. Past it, the two have nothing to do with
/// each other.
const LONGEST_WAY: f32 = 40.0;

/// A rigid set of pixels that reaches through the whole depth, and that the liquid pushes about.
#[derive(Clone)]
pub struct MovingWall {
    /// Its pixels, in its own coordinates.
    pub solid: Arc<Bitmap>,
    /// Those, and all that are within two of them.
    pub near: Arc<Bitmap>,
    /// Its centre of mass, in its own coordinates.
    pub centre: Vec2,
    /// The corners of a box that it stays within during the tick.
    pub range: [Vec2; 2],
    pub inertia: Inertia,
    /// Its acceleration in a free fall, in pixels/tick².
    pub gravity: Vec2,
    pub pose: Pose,
    pub velocity: Twist,
    /// The most inertia that the liquid against it has added in this tick. Its mass is 0 if the wall has stayed dry.
    pub added: Inertia,
}

/// Where a particle has been stopped by a wall.
pub struct Stop {
    /// The point, in the wall's own coordinates.
    pub point: Vec2,
    /// The unit vector out of the face that stopped it, likewise.
    pub normal: Vec2,
}

impl MovingWall {
    pub fn frame(&self) -> Frame {
        Frame::new(self.pose, self.centre)
    }

    #[inline(always)]
    pub fn is_solid(&self, local: Vec2) -> bool {
        self.solid.contains(local.x.floor() as i32, local.y.floor() as i32)
    }

    #[inline(always)]
    pub fn is_near(&self, local: Vec2) -> bool {
        self.near.contains(local.x.floor() as i32, local.y.floor() as i32)
    }

    /// How much of it there is around a point in its own coordinates.
    #[inline(always)]
    pub(super) fn coverage(&self, local: Vec2) -> Coverage {
        let pixel = local.floor().as_ivec2();
        let mut insets = [[OPEN; 3]; 3];
        for (row, y) in insets.iter_mut().zip(pixel.y - 1..) {
            for (inset, x) in row.iter_mut().zip(pixel.x - 1..) {
                *inset = if self.solid.contains(x, y) { SOLID } else { OPEN };
            }
        }
        Coverage::of_pixels::<2>(insets, [local.x, local.y, 0.5], 1.0)
    }

    /// Follows a particle between two points in the wall's own coordinates, and returns where it is stopped, if it is.
    /// It goes less than a pixel at a time, along one axis, so that it can skip no wall and cut no corner.
    #[inline(always)]
    pub fn stop_between(&self, from: Vec2, to: Vec2) -> Option<Stop> {
        if self.is_solid(from) {
            return self.is_solid(to).then(|| self.way_out(to)).flatten();
        }
        let length = (to - from).abs().max_element();
        if length > LONGEST_WAY {
            return None;
        }
        let steps = length as u32 + 1;
        let step = (to - from) / steps as f32;
        let mut point = from;
        let mut normal = Vec2::ZERO;
        for _ in 0..steps {
            for along_axis in [step.with_y(0.0), step.with_x(0.0)] {
                if self.is_solid(point + along_axis) {
                    normal = -along_axis.normalize_or_zero();
                } else {
                    point += along_axis;
                }
            }
        }
        (normal != Vec2::ZERO).then(|| Stop { point: well_inside(point, point.floor()), normal })
    }

    /// The nearest free point to one that is in a pixel on the wall's rim.
    fn way_out(&self, point: Vec2) -> Option<Stop> {
        let sides =
            [Vec2::NEG_Y, Vec2::NEG_X, Vec2::X, Vec2::Y].into_iter().filter(|&side| !self.is_solid(point + side));
        let stops = sides.map(|normal| Stop { point: well_inside(point, point.floor() + normal), normal });
        stops.min_by(|a, b| a.point.distance_squared(point).total_cmp(&b.point.distance_squared(point)))
    }
}

/// The nearest point to `point` that is clear of the sides of the pixel whose top left corner is `corner`.
fn well_inside(point: Vec2, corner: Vec2) -> Vec2 {
    point.clamp(corner + CLEARANCE, corner + (1.0 - CLEARANCE))
}
