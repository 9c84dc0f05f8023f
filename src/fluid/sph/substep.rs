//! What the passes of a substep read and do not change.

use super::{
    columns::{Matter, Motion},
    grid::Grid,
    kernels::Kernels,
    settings::Settings,
    walls::Walls,
};
use crate::fluid::length;

/// How far ahead positions are predicted, in substeps.
const LOOKAHEAD: f32 = 0.2;
/// The most of the difference from its neighbours' velocity that viscosity may take from a particle in a substep.
const MAX_VISCOUS_BLEND: f32 = 0.4;
/// Particles under pressure lock together like grains, and a drop of oil would never work its way up. So
/// neighbours of unlike mass also pull past each other, with this many times the difference in their weight.
const EXTRA_BUOYANCY: f32 = 14.0;
/// The [`Settling`] drag is strongest at the speed of a fall from this height, in pixels.
const SETTLING_HEIGHT: f32 = 0.02;
/// It is then this share of a particle's weight.
const SETTLING_WEIGHT_SHARE: f32 = 0.008;

/// What every thread reads during a substep.
pub struct SubstepInputs<'a, const D: usize> {
    /// This and the next two are the columns of the particles' motion at the start of the substep.
    pub positions: [&'a [f32]; D],
    pub velocities: [&'a [f32]; D],
    pub predicted: [&'a [f32]; D],
    pub matter: &'a Matter,
    pub grid: &'a Grid,
    pub walls: &'a Walls,
    pub parameters: &'a SubstepParameters,
}

impl<'a, const D: usize> SubstepInputs<'a, D> {
    pub fn new(
        motion: &'a Motion,
        matter: &'a Matter,
        grid: &'a Grid,
        walls: &'a Walls,
        parameters: &'a SubstepParameters,
    ) -> Self {
        let length = matter.ids.len();
        Self {
            positions: motion.positions.read(length),
            velocities: motion.velocities.read(length),
            predicted: motion.predicted.read(length),
            matter,
            grid,
            walls,
            parameters,
        }
    }
}

/// The settings, and the numbers that follow from them, worked out once a tick.
pub struct SubstepParameters {
    pub settings: Settings,
    pub kernels: Kernels,
    /// The length of a substep, in ticks.
    pub duration: f32,
    /// How far ahead positions are predicted, in ticks.
    pub lookahead: f32,
    /// The pressure for each unit of mass and of excess density, in (pixels/tick)².
    pub sound_speed_squared: f32,
    /// The speed limit, in pixels a tick.
    pub top_speed: f32,
    /// The greatest kinematic viscosity, in pixels²/tick. More would overshoot in one substep.
    pub max_viscosity: f32,
    /// [`EXTRA_BUOYANCY`], scaled so that a sum over the neighbours weighted by (h − r) gives their mean.
    pub extra_buoyancy: f32,
    pub settling: Settling,
}

/// A drag on particles that have almost stopped, and that fades as they go faster. Viscosity alone would let a wide
/// pool slosh for many minutes. It is never over a hundredth of a particle's weight, and is zero at rest, so it holds
/// nothing up.
pub struct Settling {
    /// The share of its velocity that a very slow particle loses in a tick.
    pub drag: f32,
    /// The square of the speed at which that share is halved, in (pixels/tick)².
    pub squared_speed: f32,
}

impl Settling {
    /// Works out the drag under a gravity in pixels/tick². It scales as falling does, and with no gravity there is none.
    fn new(gravity: f32) -> Self {
        let squared_speed = 2.0 * gravity * SETTLING_HEIGHT;
        let drag = SETTLING_WEIGHT_SHARE * (2.0 * gravity / SETTLING_HEIGHT).sqrt();
        Self { drag, squared_speed }
    }
}

impl SubstepParameters {
    /// Works out the numbers for a 2D or a 3D zone.
    pub fn new(settings: &Settings, is_3d: bool) -> Self {
        let kernels = settings.kernels(is_3d);
        let duration = 1.0 / settings.substeps() as f32;
        Self {
            settings: *settings,
            kernels,
            duration,
            lookahead: LOOKAHEAD * duration,
            sound_speed_squared: settings.sound_speed() * settings.sound_speed(),
            top_speed: settings.top_speed(),
            max_viscosity: MAX_VISCOUS_BLEND / (duration * kernels.laplacian_at_rest()),
            extra_buoyancy: EXTRA_BUOYANCY * kernels.viscosity_laplacian / kernels.laplacian_at_rest(),
            settling: Settling::new(length(settings.gravity)),
        }
    }
}
