//! Quantities that have a part along a line and a part about a centre.

use std::ops::{Add, AddAssign, Mul, Sub};

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A velocity with a spin, a force with a torque, or a step with a turn. The second is about the centre of mass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Twist {
    pub linear: Vec2,
    pub angular: f32,
}

impl Twist {
    pub const ZERO: Self = Self { linear: Vec2::ZERO, angular: 0.0 };

    /// A force or an impulse that acts at `arm` from the centre of mass.
    #[inline]
    pub fn acting_at(linear: Vec2, arm: Vec2) -> Self {
        Self { linear, angular: arm.perp_dot(linear) }
    }

    /// The velocity or the step of the point at `arm` from the centre of mass.
    #[inline]
    pub fn at(self, arm: Vec2) -> Vec2 {
        self.linear + arm.perp() * self.angular
    }

    /// The most that any point within `radius` of the centre moves.
    pub fn greatest_within(self, radius: f32) -> f32 {
        self.linear.length() + self.angular.abs() * radius
    }

    pub fn is_finite(self) -> bool {
        self.linear.is_finite() && self.angular.is_finite()
    }
}

impl Add for Twist {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl AddAssign for Twist {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Twist {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl Mul<f32> for Twist {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

/// How hard a thing is to move and to turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inertia {
    /// The mass, in cells of water.
    pub mass: f32,
    /// The moment of inertia about the centre of mass, in mass × cells².
    pub moment: f32,
}

impl Inertia {
    /// That of a mass at `arm` from the centre of mass, which has to move only when its point moves along `normal`.
    #[inline]
    pub fn against_face(mass: f32, arm: Vec2, normal: Vec2) -> Self {
        let leverage = arm.perp_dot(normal);
        Self { mass, moment: mass * leverage * leverage }
    }

    /// The acceleration that a force gives, or the change of velocity that an impulse does.
    pub fn response_to(self, force: Twist) -> Twist {
        Twist { linear: force.linear / self.mass, angular: force.angular / self.moment }
    }

    /// The force that an acceleration takes.
    pub fn force_for(self, acceleration: Twist) -> Twist {
        Twist { linear: acceleration.linear * self.mass, angular: acceleration.angular * self.moment }
    }
}

impl Add for Inertia {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { mass: self.mass + other.mass, moment: self.moment + other.moment }
    }
}

impl AddAssign for Inertia {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
