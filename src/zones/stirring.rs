//! How the player or a script pushes the fluid in a zone.

use crate::fluid::Vector;

/// A smaller radius counts as this one, in cells, so that the strength is never divided by zero.
const MIN_RADIUS: f32 = 0.5;

/// A ball within which a fluid is drawn toward a velocity.
#[derive(Clone, Copy, Debug)]
pub struct Stirring {
    /// The x and y of its centre in the world, in cells.
    pub centre: [f32; 2],
    /// The z of its centre. With none it is a cylinder, which reaches through the whole depth.
    pub z: Option<f32>,
    /// The radius in cells.
    pub radius: f32,
    /// The velocity that the fluid is drawn toward, in cells a tick.
    pub velocity: Vector,
}

impl Stirring {
    /// Returns the share of the gap to `velocity` that closes at a distance from the centre. It is 1 in the middle,
    /// and falls to 0 over the outer `1 / steepness` of the radius.
    pub(super) fn strength_at(&self, distance: f32, steepness: f32) -> f32 {
        (steepness - steepness * distance / self.radius.max(MIN_RADIUS)).clamp(0.0, 1.0)
    }
}
