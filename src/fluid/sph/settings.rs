//! What can be set, and the numbers of a substep that follow from it.

use std::ops::RangeInclusive;

use super::kernels::Kernels;

/// Cells a tick. A pool H deep is squeezed by g·H ÷ 2c²: about 3% at 50 cells.
const SOUND_SPEED: f32 = 7.6;
/// The share of two cells, or of a shorter reach, that sound crosses in a substep.
const COURANT: f32 = 0.48;
/// How far ahead forces are measured, in substeps.
const LOOKAHEAD: f32 = 0.8;
/// Cells²/tick, of the thinnest and the thickest liquid. The pressure kernel is not the slope of the
/// density kernel, which feeds in a little energy: with much less than this a pool simmers.
const VISCOSITY: [f32; 2] = [0.15, 2.4];
const LEAST_VISCOSITY: f32 = 0.05;
/// In 3D a shorter reach takes in enough neighbours, and packs them more steadily.
const DEEP_REACH: f32 = 0.88;
/// Particles under pressure lock together like grains, and a drop of oil would never work its way up. So
/// neighbours of unlike mass also pull past each other, with this many times the difference in their weight.
const SORTING: f32 = 14.0;
/// The walls are surveyed only so far around each particle.
const TOP_SPEED: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub stiffness: f32,
    pub viscosity: f32,
    pub radius: f32,
    pub bounce: f32,
    /// Cells/tick².
    pub gravity: [f32; 3],
}

impl Settings {
    pub const STIFFNESS: RangeInclusive<f64> = 0.1..=10.0;
    pub const VISCOSITY: RangeInclusive<f64> = 0.0..=100.0;
    pub const RADIUS: RangeInclusive<f64> = 0.5..=2.0;
    pub const BOUNCE: RangeInclusive<f64> = 0.0..=1.0;
    pub const GRAVITY: RangeInclusive<f64> = -1.0..=1.0;

    pub fn under_gravity(down: f32) -> Self {
        let down = down.clamp(*Self::GRAVITY.start() as f32, *Self::GRAVITY.end() as f32);
        Self { stiffness: 1.0, viscosity: 1.0, radius: 1.0, bounce: 0.2, gravity: [0.0, down, 0.0] }
    }

    /// Two cells by default. It shrinks by less than `radius` does, as it must take in the nearest neighbours.
    fn reach(&self) -> f32 {
        (2.0 * self.radius).max(1.4 + 0.6 * self.radius)
    }

    pub(super) fn kernels(&self, is_deep: bool) -> Kernels {
        Kernels::new(self.reach() * if is_deep { DEEP_REACH } else { 1.0 }, is_deep)
    }

    fn sound_speed(&self) -> f32 {
        SOUND_SPEED * self.stiffness.sqrt()
    }

    /// A wider kernel is softer, but particles must still not overrun one another.
    pub fn substeps(&self) -> u32 {
        (self.sound_speed() / (COURANT * self.reach().min(2.0))).ceil().max(6.0) as u32
    }

    /// Cells a tick. It is under a pixel a substep, so no wall can be skipped.
    pub fn top_speed(&self) -> f32 {
        (self.substeps() as f32 * 0.99).min(TOP_SPEED)
    }
}

/// What the solver needs of a material.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Liquid {
    /// Water's is 1. Negative for one that falls upward.
    signed_mass: f32,
    /// Mass × cells²/tick.
    pub(super) viscosity: f32,
}

impl Liquid {
    /// `density` is in kg/m³, and `viscosity` from 0 to 1.
    pub fn new(density: f32, rises: bool, viscosity: f32, settings: &Settings) -> Self {
        // True from 0.7 to 1.6. Beyond that only the order is kept: a ratio above five would need shorter substeps.
        let mass = match density.abs() / 1000.0 {
            light if light < 0.7 => 0.56 + 0.2 * light,
            heavy if heavy > 1.6 => 2.6 - 1.0 / (heavy - 0.6),
            mass => mass,
        };
        let [thinnest, thickest] = VISCOSITY;
        let viscosity =
            LEAST_VISCOSITY + (thinnest + thickest * viscosity * viscosity * viscosity) * settings.viscosity;
        Self { signed_mass: if rises { -mass } else { mass }, viscosity: mass * viscosity }
    }

    #[inline(always)]
    pub fn mass(self) -> f32 {
        self.signed_mass.abs()
    }

    #[inline(always)]
    pub(super) fn signed_mass(self) -> f32 {
        self.signed_mass
    }
}

pub(super) struct Step {
    pub settings: Settings,
    pub kernels: Kernels,
    /// In ticks.
    pub duration: f32,
    pub lookahead: f32,
    pub sound_speed_squared: f32,
    pub top_speed: f32,
    /// Cells²/tick: more would overshoot in one substep.
    pub most_viscosity: f32,
    /// See [`SORTING`].
    pub sorting: f32,
    /// See [`Kernels::stress_at_rest`].
    pub stress: f32,
}

impl Step {
    pub fn new(settings: &Settings, is_deep: bool) -> Self {
        let (kernels, duration) = (settings.kernels(is_deep), 1.0 / settings.substeps() as f32);
        Self {
            settings: *settings,
            lookahead: LOOKAHEAD * duration,
            sound_speed_squared: settings.sound_speed() * settings.sound_speed(),
            top_speed: settings.top_speed(),
            most_viscosity: 0.4 / (duration * kernels.laplacian_at_rest()),
            sorting: SORTING * kernels.laplacian / kernels.laplacian_at_rest(),
            stress: kernels.stress_at_rest(),
            kernels,
            duration,
        }
    }
}
