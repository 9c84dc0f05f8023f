//! How a material's density and viscosity become a particle's.

use super::settings::Settings;

/// The density of the liquid whose particles have a mass of 1, in kg/m³.
const WATER_DENSITY: f32 = 1000.0;
/// The viscosity that every liquid has whatever the zone's setting, in pixels²/tick.
const MIN_VISCOSITY: f32 = 0.05;
/// What the thinnest liquid adds to that, in pixels²/tick. With much less, a dam break outruns real ones.
const THIN_VISCOSITY: f32 = 0.15;
/// What the thickest liquid adds on top of the thinnest's, in pixels²/tick.
const THICK_VISCOSITY: f32 = 2.4;

/// The curve of [`particle_mass`] is too flat to be turned back beyond this.
const HEAVIEST_TRUE_MASS: f32 = 1000.0;

/// What the solver needs to know of a material.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Liquid {
    /// The mass of a particle, where water's is 1. It is negated for a liquid that falls upward.
    pub(super) signed_mass: f32,
    /// The dynamic viscosity, in mass × pixels²/tick.
    pub(super) viscosity: f32,
}

impl Liquid {
    /// Describes a material. `density` is in kg/m³, `rises` says that it falls upward, and `viscosity` is from 0 to 1.
    pub fn new(density: f32, rises: bool, viscosity: f32, settings: &Settings) -> Self {
        let mass = particle_mass(density.abs() / WATER_DENSITY);
        let own_viscosity = THIN_VISCOSITY + THICK_VISCOSITY * viscosity * viscosity * viscosity;
        let kinematic_viscosity = MIN_VISCOSITY + own_viscosity * settings.viscosity;
        Self { signed_mass: if rises { -mass } else { mass }, viscosity: mass * kinematic_viscosity }
    }

    /// Returns the mass of a particle, where water's is 1.
    #[inline(always)]
    pub fn mass(self) -> f32 {
        self.signed_mass.abs()
    }

    /// Returns the mass that a particle would have if it were not limited, which is what a body must feel of it.
    #[inline]
    pub fn true_mass(self) -> f32 {
        let mass = self.mass();
        if mass < 0.7 {
            ((mass - 0.56) / 0.2).max(f32::EPSILON)
        } else if mass > 1.6 {
            (0.6 + 1.0 / (2.6 - mass)).min(HEAVIEST_TRUE_MASS)
        } else {
            mass
        }
    }

    /// Returns a word that differs between any two liquids that move differently.
    pub fn bits(self) -> u64 {
        u64::from(self.signed_mass.to_bits()) << 32 | u64::from(self.viscosity.to_bits())
    }
}

/// Returns the mass for a density relative to water's. The two are equal from 0.7 to 1.6. Beyond that the curve levels
/// off toward 0.56 and 2.6, and keeps only the order, as a ratio above five would need shorter substeps.
fn particle_mass(relative_density: f32) -> f32 {
    if relative_density < 0.7 {
        0.56 + 0.2 * relative_density
    } else if relative_density > 1.6 {
        2.6 - 1.0 / (relative_density - 0.6)
    } else {
        relative_density
    }
}
