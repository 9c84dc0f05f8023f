//! A *joint* ties a body to another, or to the world.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::body::BodyId;
use crate::{geometry::Vec2, limits, registry::read::choice, world::pos::Pos};

choice! {
    /// What a joint lets its two ends do.
    #[derive(Serialize, Deserialize)]
    JointKind {
        /// They turn about one point.
        Hinge,
        /// They slide along a line, and do not turn.
        Slider,
        /// They are drawn toward a distance from each other.
        Spring,
        /// They go no farther apart than a distance.
        Rope,
        /// They move as one.
        Weld,
    }
}

impl JointKind {
    /// Its name, as a script writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hinge => "hinge",
            Self::Slider => "slider",
            Self::Spring => "spring",
            Self::Rope => "rope",
            Self::Weld => "weld",
        }
    }

    /// Whether its ends are at two points, and not at one.
    pub fn spans(self) -> bool {
        matches!(self, Self::Spring | Self::Rope)
    }

    pub fn can_have_motor(self) -> bool {
        matches!(self, Self::Hinge | Self::Slider)
    }
}

/// What names a joint for as long as it lasts, through saves too. No id is used twice in one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct JointId(pub u32);

/// One joint. It is saved as it is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Joint {
    pub id: JointId,
    pub kind: JointKind,
    /// Its ends, which scripts call `a` and `b`. A motor drives the first.
    pub ends: [JointEnd; 2],
    pub options: JointOptions,
    /// The force that it bore in its last tick awake, in mass × cells/tick².
    pub load: f32,
}

/// One end of a joint. Its coordinates are those of its body, or else the world's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct JointEnd {
    pub holder: Holder,
    /// The point at which the joint acts.
    pub anchor: Vec2,
    /// The direction of a slider. For any joint, the two ends' directions were the same when it was made.
    pub angle: f32,
}

/// What one end of a joint is fastened to. If that is a cell, the joint goes where the cell goes, and ends with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Holder {
    /// The world itself, which nothing can move.
    World,
    /// A solid cell that is in no body.
    Fixed(Pos),
    /// A body, by one of its own cells.
    Body(BodyId, Pos),
}

impl JointEnd {
    pub fn body(&self) -> Option<BodyId> {
        if let Holder::Body(id, _) = self.holder { Some(id) } else { None }
    }
}

/// What can be changed of a joint once it has been made. Forces are in mass × cells/tick².
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JointOptions {
    /// The speed of its motor, if it has one: in radians a tick for a hinge, and in cells a tick for a slider.
    pub speed: Option<f32>,
    /// The most force that the motor has, or for a hinge the most torque. With none, it follows the bodies' mass.
    pub force: Option<f32>,
    /// Whether the motor runs only while one of the joint's cells is charged.
    pub needs_charge: bool,
    /// The load at which it breaks, if it does.
    pub breaks_at: Option<f32>,
    /// The length of a rope, of a spring at rest, or of a slider's travel. A slider may have none.
    pub length: Option<f32>,
    /// The force of a spring for each cell that it is stretched.
    pub stiffness: f32,
    /// How soon a spring settles: at 0 it rings on, and at 1 it does not overshoot.
    pub damping: f32,
}

impl JointOptions {
    /// The valid values of `speed`.
    pub const SPEED: RangeInclusive<f64> = -limits::SPEED as f64..=limits::SPEED as f64;
    /// The valid values of `force`, `breaks_at` and `stiffness`.
    pub const FORCE: RangeInclusive<f64> = 0.0..=1e12;
    /// The valid values of `length`.
    pub const LENGTH: RangeInclusive<f64> = 0.0..=2.0 * limits::WORLD_SIDE as f64;
    /// The valid values of `damping`.
    pub const DAMPING: RangeInclusive<f64> = 0.0..=10.0;

    pub fn is_valid(&self) -> bool {
        let is_in = |value: Option<f32>, range: RangeInclusive<f64>| value.is_none_or(|it| range.contains(&it.into()));
        is_in(self.speed, Self::SPEED)
            && [self.force, self.breaks_at, Some(self.stiffness)].into_iter().all(|force| is_in(force, Self::FORCE))
            && is_in(self.length, Self::LENGTH)
            && is_in(Some(self.damping), Self::DAMPING)
    }
}
