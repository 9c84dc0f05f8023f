//! The ways of looking at the world, and their false colours. Cells, the liquid of SPH zones and the air of smoke zones
//! each have a *lens* of their own.

use super::{
    color::{Rgb, mix, saturating},
    shading::Look,
};
use crate::{
    fluid::{length, sph},
    registry::ROOM_TEMPERATURE,
    world::{Pos, World},
};

/// The grey that a black cell has under a lens that finds nothing in it to show.
const DARKEST_GREY: f32 = 30.0;
/// The sum of a cell's channels is divided by this and added to that grey, so that materials can still be told apart.
const GREY_DIVISOR: f32 = 16.0;
/// The least opacity of a cell in false colour, so that the colour of a thin gas can be read.
const LEAST_OPACITY: f32 = 0.7;

const COLD_COLOR: Rgb = [120.0, 225.0, 255.0];
/// The °C from room temperature at which a cell is half grey and half [`COLD_COLOR`].
const HALF_COLORED_COLD: f32 = -25.0;
/// The °C above room temperature at which a cell is half grey and half the ramp's colour.
const HALF_COLORED_HEAT: f32 = 12.0;
/// Where on the ramp the colours of warm cells start. Below this it is blue, which here means cold.
const WARM_RAMP_START: f32 = 0.2;
/// The °C above room temperature that take a cell half the ramp's length from that start.
const HALF_RAMP_HEAT: f32 = 400.0;

const CHARGED_COLOR: Rgb = [255.0, 240.0, 120.0];
const CHARGED_GLOW: f32 = 0.7;
/// The colour of a conductor that has no charge.
const CONDUCTOR_COLOR: Rgb = [80.0, 125.0, 190.0];

/// The speed of a particle at the top of the ramp, in pixels a tick.
const TOP_SPEED: f32 = 3.0;
/// The density of a particle at the bottom of the ramp, where 1 is that at rest.
const LOWEST_DENSITY: f32 = 0.85;
/// How much denser a particle at the top of the ramp is.
const DENSITY_RANGE: f32 = 0.25;
/// The pressure, in the units of [`sph::Reading::pressure`], that is halfway up the ramp before it is stretched.
const HALFWAY_PRESSURE: f32 = 3.0;
/// Pressures are stretched by this much along the ramp, so that a finite one reaches its top.
const PRESSURE_STRETCH: f32 = 1.3;

/// The lens that is in use for each part of the world.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Lenses {
    pub cells: CellLens,
    pub liquid: LiquidLens,
    pub air: AirLens,
}

/// What to show of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CellLens {
    #[default]
    Natural,
    Heat,
    Charge,
    /// Cells are grey, and [`pressure`](super::pressure) colours the gas and the liquid afterwards.
    Pressure,
}

impl CellLens {
    /// How the cell at `pos` looks through this lens, given its `natural` look.
    #[inline]
    pub(super) fn look(self, natural: Look, world: &World, pos: Pos) -> Look {
        let grey = [DARKEST_GREY + natural.color.iter().sum::<f32>() / GREY_DIVISOR; 3];
        let (color, glow) = match self {
            Self::Natural => return natural,
            Self::Heat => (heat_color(grey, world.temperature(pos) - ROOM_TEMPERATURE), 0.0),
            Self::Charge if world.is_charged(pos) => (CHARGED_COLOR, CHARGED_GLOW),
            Self::Charge if world.material(pos).conducts => (CONDUCTOR_COLOR, 0.0),
            Self::Charge | Self::Pressure => (grey, 0.0),
        };
        Look { color, glow, opacity: natural.opacity.max(LEAST_OPACITY) }
    }
}

/// The false colour of a cell that is `heat` °C above room temperature, and would be `grey` at it.
#[inline]
fn heat_color(grey: Rgb, heat: f32) -> Rgb {
    if heat < 0.0 {
        return mix(grey, COLD_COLOR, saturating(heat, HALF_COLORED_COLD));
    }
    let warm_color = ramp(WARM_RAMP_START + saturating(heat, HALF_RAMP_HEAT));
    mix(grey, warm_color, saturating(heat, HALF_COLORED_HEAT))
}

/// What to show of an SPH zone. All but the surface leave the particles for the window to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LiquidLens {
    /// The particles are merged into one smooth body.
    #[default]
    Surface,
    /// Each particle has the colour of its material.
    Material,
    Speed,
    Density,
    Pressure,
}

impl LiquidLens {
    /// The colour of a particle through this lens, given the `natural` colour of its material.
    pub fn color(self, natural: Rgb, particle: &sph::Particle, reading: &sph::Reading) -> Rgb {
        match self {
            Self::Surface | Self::Material => natural,
            Self::Speed => ramp(length(particle.velocity) / TOP_SPEED),
            Self::Density => ramp((reading.density - LOWEST_DENSITY) / DENSITY_RANGE),
            Self::Pressure => ramp(saturating(reading.pressure, HALFWAY_PRESSURE) * PRESSURE_STRETCH),
        }
    }
}

/// What to show of a smoke zone's air.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AirLens {
    #[default]
    Smoke,
    Velocity,
    Temperature,
    Pressure,
}

/// The *ramp* of false colour for a value from 0 to 1. It runs from dark blue to pale yellow, and gets lighter all the
/// way. A value out of range is clamped.
pub(super) fn ramp(value: f32) -> Rgb {
    const STOPS: [Rgb; 5] =
        [[40.0, 62.0, 170.0], [130.0, 60.0, 190.0], [226.0, 80.0, 120.0], [252.0, 160.0, 60.0], [255.0, 248.0, 190.0]];
    /// Values are kept short of 1, so that there is always a next stop to mix with.
    const HIGHEST_VALUE: f32 = 0.9999;

    let position = value.clamp(0.0, HIGHEST_VALUE) * (STOPS.len() - 1) as f32;
    let stop = position as usize;
    mix(STOPS[stop], STOPS[stop + 1], position.fract())
}
