//! Where a rigid thing is, and how its own coordinates become the world's.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::twist::Twist;

/// Where a rigid thing is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Its centre of mass, in the world.
    pub position: Vec2,
    /// How far it has turned, in radians.
    pub angle: f32,
}

impl Pose {
    /// The pose after a small step along and around.
    pub fn moved(self, step: Twist) -> Self {
        Self { position: self.position + step.linear, angle: wrap_angle(self.angle + step.angular) }
    }

    /// The step that leads here from `earlier`, turning by the shorter way.
    pub fn since(self, earlier: Self) -> Twist {
        Twist { linear: self.position - earlier.position, angular: wrap_angle(self.angle - earlier.angle) }
    }
}

/// Converts between the world's coordinates and a rigid thing's own, which are called *local*.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The cosine and the sine of the thing's angle.
    pub rotation: Vec2,
    /// The centre of mass, in the world.
    pub position: Vec2,
    /// The centre of mass, in local coordinates.
    pub centre: Vec2,
}

impl Frame {
    /// The frame of the world itself.
    pub const WORLD: Self = Self { rotation: Vec2::X, position: Vec2::ZERO, centre: Vec2::ZERO };

    /// The frame of a thing at `pose`, whose centre of mass is at the local point `centre`.
    pub fn new(pose: Pose, centre: Vec2) -> Self {
        let (sine, cosine) = libm::sincosf(pose.angle);
        Self { rotation: Vec2::new(cosine, sine), position: pose.position, centre }
    }

    #[inline]
    pub fn point_to_world(&self, local: Vec2) -> Vec2 {
        self.position + self.direction_to_world(local - self.centre)
    }

    #[inline]
    pub fn point_to_local(&self, point: Vec2) -> Vec2 {
        self.centre + self.direction_to_local(point - self.position)
    }

    #[inline]
    pub fn direction_to_world(&self, local: Vec2) -> Vec2 {
        self.rotation.rotate(local)
    }

    #[inline]
    pub fn direction_to_local(&self, direction: Vec2) -> Vec2 {
        Vec2::new(self.rotation.x, -self.rotation.y).rotate(direction)
    }
}

/// The same angle, from −π to π.
pub fn wrap_angle(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { (angle + PI).rem_euclid(TAU) - PI }
}
