//! What the caller tells the smoke solver, and the limits that it works within.

use std::ops::RangeInclusive;

/// How many kinds of smoke a grid can carry at once.
pub const SMOKE_KINDS: usize = 4;
/// The greatest speed along an axis, in cells a tick. It bounds the number of advection substeps.
pub const MAX_SPEED: f32 = 4.0;
/// The axis along which gravity pulls.
pub const VERTICAL: usize = 1;
/// Amounts of smoke or heat up to this count as none, so that no field fills with subnormal numbers, which are slow.
pub const NEGLIGIBLE_AMOUNT: f32 = 1e-9;

/// The options of a smoke zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The side of a cell, in pixels.
    pub cell_size: u32,
    /// A multiplier on vorticity confinement, which keeps eddies spinning.
    pub vorticity: f32,
    /// A multiplier on how strongly hot air and light smoke rise.
    pub buoyancy: f32,
    /// How fast velocity diffuses, in pixels²/tick.
    pub viscosity: f32,
    /// How fast smoke and heat diffuse, in pixels²/tick.
    pub diffusion: f32,
}

impl Settings {
    /// The valid values of `cell_size`. The pixels of the largest cell just fit a 64-bit mask.
    pub const CELL_SIZE: RangeInclusive<f64> = 1.0..=8.0;
    /// The valid values of `vorticity`.
    pub const VORTICITY: RangeInclusive<f64> = 0.0..=10.0;
    /// The valid values of `buoyancy`.
    pub const BUOYANCY: RangeInclusive<f64> = -10.0..=10.0;
    /// The valid values of `viscosity` and `diffusion`.
    pub const DIFFUSIVITY: RangeInclusive<f64> = 0.0..=10.0;
}

impl Default for Settings {
    fn default() -> Self {
        Self { cell_size: 2, vorticity: 1.0, buoyancy: 1.0, viscosity: 0.0, diffusion: 0.0 }
    }
}

/// What a step needs to know of the world around the grid.
#[derive(Default)]
pub struct Conditions {
    /// The world's gravity, in pixels/tick² downward.
    pub gravity: f32,
    /// How much lighter than air each smoke is, as a fraction of the air's density. It is negative for a heavy smoke.
    pub lightness: [f32; SMOKE_KINDS],
    /// The fraction of each smoke that vanishes in a tick.
    pub decay: [f32; SMOKE_KINDS],
    /// Whether to damp the air and leave out vorticity confinement, so that an idle zone comes to rest.
    pub is_calming: bool,
    /// The world's tick, which schedules what the solver does only on some ticks.
    pub tick: u64,
}
