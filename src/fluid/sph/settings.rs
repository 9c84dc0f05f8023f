//! The shape and options of an SPH zone, and the limits that follow from them.

use std::ops::RangeInclusive;

use super::{kernels::Kernels, stiffening::Stiffening};

/// The speed of sound c at a stiffness of 1, in pixels a tick. A pool H deep is squeezed by about g·H ÷ c², which is
/// 3% at 50 pixels.
const SOUND_SPEED: f32 = 10.0;
/// The support radius at a `radius` of 1, in pixels.
const DEFAULT_SUPPORT_RADIUS: f32 = 2.2;
/// The support radius shrinks toward this as `radius` nears 0, in pixels, as it must take in the nearest neighbours.
const BASE_SUPPORT_RADIUS: f32 = 1.6;
/// The pixels that each unit of `radius` adds to that, which bring it to the default at a `radius` of 1.
const SMALL_SUPPORT_RADIUS_SLOPE: f32 = 0.6;
/// In 3D the support radius is multiplied by this. It still takes in enough neighbours, and packs them more steadily.
const SUPPORT_RADIUS_SCALE_3D: f32 = 0.84;
/// The fraction of the default support radius that sound may cross in a substep.
const COURANT_NUMBER: f32 = 0.66;
/// The fewest substeps in a tick, however soft the liquid.
const MIN_SUBSTEPS: f32 = 6.0;
/// The furthest that a particle may move in a substep, in pixels. It is under 1, so that no wall can be skipped.
const MAX_SUBSTEP_DISTANCE: f32 = 0.99;
/// The speed limit at any number of substeps, in pixels a tick. Walls are read only so far around each particle.
const MAX_SPEED: f32 = 12.0;

/// The box that the particles are in. They may go a little past its sides, but its front and back are walls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// Its left and top in the world, in pixels.
    pub corner: [i32; 2],
    /// Its width and height, in pixels.
    pub size: [i32; 2],
    /// The distance from its front to its back, in pixels. At 1 the solver runs in 2D.
    pub depth: u32,
}

impl Bounds {
    pub(super) fn is_3d(&self) -> bool {
        self.depth > 1
    }
}

/// The options of an SPH zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// A multiplier on pressure. A stiffer liquid is squeezed less, and takes more substeps.
    pub stiffness: f32,
    /// A multiplier on each liquid's own viscosity.
    pub viscosity: f32,
    /// A multiplier on the distance at which particles interact.
    pub radius: f32,
    /// The fraction of its speed into a wall that a particle rebounds with.
    pub bounce: f32,
    /// The acceleration of gravity, in pixels/tick².
    pub gravity: [f32; 3],
}

impl Settings {
    /// The valid values of `stiffness`.
    pub const STIFFNESS: RangeInclusive<f64> = 0.1..=10.0;
    /// The valid values of `viscosity`.
    pub const VISCOSITY: RangeInclusive<f64> = 0.0..=100.0;
    /// The valid values of `radius`.
    pub const RADIUS: RangeInclusive<f64> = 0.5..=2.0;
    /// The valid values of `bounce`.
    pub const BOUNCE: RangeInclusive<f64> = 0.0..=1.0;
    /// The valid values of each component of `gravity`.
    pub const GRAVITY: RangeInclusive<f64> = -1.0..=1.0;

    /// Returns the default options, with a downward gravity in pixels/tick² that is clamped to its valid values.
    pub fn under_gravity(down: f32) -> Self {
        let down = down.clamp(*Self::GRAVITY.start() as f32, *Self::GRAVITY.end() as f32);
        Self { stiffness: 1.0, viscosity: 1.0, radius: 1.0, bounce: 0.2, gravity: [0.0, down, 0.0] }
    }

    /// Returns the options that the solver runs with under a load. A liquid that is set to be soft stays softer by the
    /// same factor, and one that is set stiff enough already is left alone.
    pub fn stiffened(&self, stiffening: Stiffening) -> Self {
        Self { stiffness: self.stiffness.max(self.stiffness.min(1.0) * stiffening.factor), ..*self }
    }

    /// Returns the distance at which particles interact in 2D, in pixels.
    fn support_radius(&self) -> f32 {
        // Below the default it shrinks by less than `radius` does.
        let min_radius = BASE_SUPPORT_RADIUS + SMALL_SUPPORT_RADIUS_SLOPE * self.radius;
        (DEFAULT_SUPPORT_RADIUS * self.radius).max(min_radius)
    }

    /// Returns the smoothing kernels for these options.
    pub(super) fn kernels(&self, is_3d: bool) -> Kernels {
        let scale = if is_3d { SUPPORT_RADIUS_SCALE_3D } else { 1.0 };
        Kernels::new(self.support_radius() * scale, is_3d)
    }

    /// Returns the speed of sound, in pixels a tick.
    pub(super) fn sound_speed(&self) -> f32 {
        SOUND_SPEED * self.stiffness.sqrt()
    }

    /// Returns how many substeps a tick takes.
    pub fn substeps(&self) -> u32 {
        // A wider kernel is softer, but earns no longer substeps, as particles must still not overrun one another.
        // A narrower one has fewer neighbours as well as a steeper slope, so its narrowness counts twice.
        let narrowing = (self.support_radius() / DEFAULT_SUPPORT_RADIUS).min(1.0);
        let max_sound_distance = COURANT_NUMBER * DEFAULT_SUPPORT_RADIUS * narrowing * narrowing;
        (self.sound_speed() / max_sound_distance).ceil().max(MIN_SUBSTEPS) as u32
    }

    /// Returns the speed that particles are limited to, in pixels a tick.
    pub fn top_speed(&self) -> f32 {
        (self.substeps() as f32 * MAX_SUBSTEP_DISTANCE).min(MAX_SPEED)
    }
}
