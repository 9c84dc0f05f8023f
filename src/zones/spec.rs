//! The description of a zone that is to be made or changed, and the limits that it must keep to.

use crate::{
    diagnostic::Diagnostic,
    fluid::{smoke, sph},
    limits,
    world::{Fluid, Region, World, Zone, ZoneId, shapes::Rect},
};

/// Which solver a zone runs, and with what options.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FluidSettings {
    Sph(sph::Settings),
    Smoke(smoke::Settings),
}

/// All that can be set of a zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ZoneSpec {
    /// The cells that it covers.
    pub area: Rect,
    /// How many pixels it reaches into the screen. With 1, its solver runs in 2D.
    pub depth: u32,
    pub fluid: FluidSettings,
}

impl FluidSettings {
    /// Returns what messages call this kind of zone.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Sph(_) => "SPH",
            Self::Smoke(_) => "smoke",
        }
    }

    /// Returns whether both are for the same solver.
    pub(super) fn is_same_kind(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl ZoneSpec {
    /// Describes a zone as it is now.
    pub fn of(zone: &Zone) -> Self {
        let fluid = match &zone.fluid {
            Fluid::Sph(sph_zone) => FluidSettings::Sph(sph_zone.settings),
            Fluid::Smoke(smoke_zone) => FluidSettings::Smoke(smoke_zone.air.settings),
        };
        Self { area: zone.area, depth: zone.depth, fluid }
    }

    /// Returns the space that the zone takes up.
    pub(super) fn region(&self) -> Region {
        Region { area: self.area, depth: self.depth }
    }

    /// Returns its width, height and depth in pixels.
    pub fn size(&self) -> [u32; 3] {
        self.region().size()
    }

    /// Returns how many cells its smoke grid has, which for an SPH zone is 0.
    pub fn smoke_cells(&self) -> usize {
        let FluidSettings::Smoke(settings) = self.fluid else { return 0 };
        smoke::Air::counts(self.size(), settings.cell_size).iter().product()
    }

    /// Checks that the zone may be added, or take the place of the zone `replaces`. Returns it cut to fit the world.
    pub fn checked(self, world: &World, replaces: Option<ZoneId>) -> Result<Self, Diagnostic> {
        let spec = Self { area: self.area.within(world.bounds()), ..self };
        if spec.area.area() == 0 {
            return Err(Diagnostic::error(format!("a zone at {} has no cell in the world", self.area)));
        }
        if !(1..=limits::ZONE_DEPTH).contains(&spec.depth) {
            let reason = format!("a depth of {} is past the limit of {}", spec.depth, limits::ZONE_DEPTH);
            return Err(Diagnostic::error(reason));
        }
        let zones = world.layers.zones.list.iter();
        let others: Vec<Self> = zones.filter(|zone| Some(zone.id) != replaces).map(Self::of).collect();
        spec.check_among(&others).map_err(Diagnostic::error)?;
        Ok(spec)
    }

    /// Checks the limits that hold for all zones together. An error is the reason to give to the user.
    fn check_among(&self, others: &[Self]) -> Result<(), String> {
        if others.len() >= limits::ZONES {
            return Err(format!("another zone would be past the limit of {}", limits::ZONES));
        }
        for other in others {
            if other.fluid.is_same_kind(&self.fluid) && other.area.overlaps(self.area) {
                return Err(format!(
                    "two {} zones may not overlap, and there is one at {}",
                    self.fluid.name(),
                    other.area
                ));
            }
        }
        let cells = self.smoke_cells() + others.iter().map(Self::smoke_cells).sum::<usize>();
        let limit = limits::SMOKE_CELLS;
        if cells > limit {
            return Err(format!(
                "{cells} cells of smoke grid are past the limit of {limit}: raise `cell_size`, or lower `depth`"
            ));
        }
        Ok(())
    }
}
