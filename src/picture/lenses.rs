//! The ways of looking at the world, and their false colours.

use super::{Rgb, mix, shading::Look};
use crate::{
    fluid::{length, sph},
    registry::ROOM_TEMPERATURE,
    world::{Pos, World},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CellLens {
    #[default]
    Natural,
    Heat,
    Charge,
}

impl CellLens {
    /// Of the cell at `pos`, which naturally looks like `own`.
    #[inline]
    pub(super) fn look(self, own: Look, world: &World, pos: Pos) -> Look {
        let grey = [30.0 + own.color.iter().sum::<f32>() / 16.0; 3];
        let (color, glow) = match self {
            Self::Natural => return own,
            Self::Heat => match world.temperature(pos) - ROOM_TEMPERATURE {
                cold if cold < 0.0 => (mix(grey, [120.0, 225.0, 255.0], cold / (cold - 25.0)), 0.0),
                warm => (mix(grey, ramp(0.2 + warm / (warm + 400.0)), warm / (warm + 12.0)), 0.0),
            },
            Self::Charge if world.is_charged(pos) => ([255.0, 240.0, 120.0], 0.7),
            Self::Charge if world.material(pos).conducts => ([80.0, 125.0, 190.0], 0.0),
            Self::Charge => (grey, 0.0),
        };
        Look { color, glow, opacity: own.opacity.max(0.7) }
    }
}

/// What to show of an SPH zone. All but the surface leave the particles for the window to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LiquidLens {
    #[default]
    Surface,
    Material,
    Speed,
    Density,
    Pressure,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AirLens {
    #[default]
    Smoke,
    Velocity,
    Temperature,
    Pressure,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Lenses {
    pub cells: CellLens,
    pub liquid: LiquidLens,
    pub air: AirLens,
}

impl LiquidLens {
    /// Of a particle whose material gives it the colour `own`.
    pub fn color(self, own: Rgb, particle: &sph::Particle, reading: &sph::Reading) -> Rgb {
        match self {
            Self::Surface | Self::Material => own,
            Self::Speed => ramp(length(particle.velocity) / 3.0),
            Self::Density => ramp((reading.density - 0.85) / 0.25),
            Self::Pressure => ramp(reading.pressure / (reading.pressure + 3.0) * 1.3),
        }
    }
}

/// False colour, from 0 to 1, that gets lighter all the way.
pub(super) fn ramp(value: f32) -> Rgb {
    const STOPS: [Rgb; 5] =
        [[40.0, 62.0, 170.0], [130.0, 60.0, 190.0], [226.0, 80.0, 120.0], [252.0, 160.0, 60.0], [255.0, 248.0, 190.0]];
    let at = value.clamp(0.0, 0.9999) * 4.0;
    mix(STOPS[at as usize], STOPS[at as usize + 1], at.fract())
}
