//! Making, changing and removing zones, within the limits.

use super::{landing, smoke as smoke_zones, sph as sph_zones};
use crate::{
    diagnostic::Diagnostic,
    fluid::{smoke, sph},
    limits,
    world::{Fluid, World, Zone, ZoneId, shapes::Rect},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FluidSettings {
    Sph(sph::Settings),
    Smoke(smoke::Settings),
}

/// All that can be set of a zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ZoneSpec {
    pub area: Rect,
    pub depth: u32,
    pub fluid: FluidSettings,
}

impl FluidSettings {
    pub fn name(&self) -> &'static str {
        if let Self::Sph(_) = self { "SPH" } else { "smoke" }
    }
}

impl ZoneSpec {
    pub fn of(zone: &Zone) -> Self {
        let fluid = match &zone.fluid {
            Fluid::Sph(sph_zone) => FluidSettings::Sph(sph_zone.settings),
            Fluid::Smoke(smoke_zone) => FluidSettings::Smoke(smoke_zone.air.settings),
        };
        Self { area: zone.area, depth: zone.depth, fluid }
    }

    pub fn size(&self) -> [u32; 3] {
        [self.area.width() as u32, self.area.height() as u32, self.depth]
    }

    pub fn smoke_cells(&self) -> usize {
        let FluidSettings::Smoke(settings) = self.fluid else { return 0 };
        smoke::Air::counts(self.size(), settings.cell_size).iter().product()
    }

    /// Whether it may be added, or take the place of the zone `replaces`. Gives it cut to fit the world.
    pub fn checked(self, world: &World, replaces: Option<ZoneId>) -> Result<Self, Diagnostic> {
        let spec = Self { area: self.area.within(world.bounds()), ..self };
        let others = || world.layers.zones.list.iter().filter(|zone| Some(zone.id) != replaces).map(Self::of);
        let overlapped =
            others().find(|other| other.fluid.name() == spec.fluid.name() && other.area.within(spec.area).area() > 0);
        let reason = if spec.area.area() == 0 {
            format!("a zone at {} has no cell in the world", self.area)
        } else if !(1..=limits::ZONE_DEPTH).contains(&spec.depth) {
            format!("a depth of {} is past the limit of {}", spec.depth, limits::ZONE_DEPTH)
        } else if others().count() >= limits::ZONES {
            format!("another zone would be past the limit of {}", limits::ZONES)
        } else if let Some(other) = overlapped {
            format!("two {} zones may not overlap, and there is one at {}", spec.fluid.name(), other.area)
        } else {
            let (cells, limit) =
                (others().chain([spec]).map(|it| it.smoke_cells()).sum::<usize>(), limits::SMOKE_CELLS);
            if cells <= limit {
                return Ok(spec);
            }
            format!("{cells} cells of smoke grid are past the limit of {limit}: raise `cell_size`, or lower `depth`")
        };
        Err(Diagnostic::error(reason))
    }
}

fn index_of(world: &World, id: ZoneId) -> Result<usize, Diagnostic> {
    world
        .layers
        .zones
        .list
        .iter()
        .position(|zone| zone.id == id)
        .ok_or_else(|| Diagnostic::error("the zone has been removed"))
}

/// Adds a zone, or changes the zone `id`, whose sort must stay. On an error the world is untouched.
pub fn place(world: &mut World, id: Option<ZoneId>, spec: ZoneSpec) -> Result<ZoneId, Diagnostic> {
    let (index, spec) = (id.map(|id| index_of(world, id)).transpose()?, spec.checked(world, id)?);
    if index.is_some_and(|index| ZoneSpec::of(&world.layers.zones.list[index]).fluid.name() != spec.fluid.name()) {
        return Err(Diagnostic::error("a zone cannot change between SPH and smoke: remove it, and make another"));
    }
    let old = index.map(|index| world.layers.zones.list.remove(index));
    let old = old.map(|Zone { area, depth, fluid, .. }| ((area, depth), fluid));
    let shape = (spec.area, spec.depth);
    let is_reshaped = old.as_ref().is_some_and(|(old_shape, _)| *old_shape != shape);
    let fluid = match (spec.fluid, old) {
        (FluidSettings::Sph(settings), Some((old_shape, Fluid::Sph(sph_zone)))) => {
            Fluid::Sph(sph_zones::make(world, shape, settings, Some((old_shape, sph_zone))))
        }
        (FluidSettings::Smoke(settings), Some((old_shape, Fluid::Smoke(smoke_zone)))) => {
            Fluid::Smoke(smoke_zones::make(world, shape, settings, Some((old_shape, smoke_zone))))
        }
        (FluidSettings::Sph(settings), _) => Fluid::Sph(sph_zones::make(world, shape, settings, None)),
        (FluidSettings::Smoke(settings), _) => Fluid::Smoke(smoke_zones::make(world, shape, settings, None)),
    };
    let id = id.unwrap_or_else(|| world.layers.zones.new_id());
    let index = index.unwrap_or(world.layers.zones.list.len());
    world.layers.zones.list.insert(index, Zone { id, area: spec.area, depth: spec.depth, fluid });
    landing::land(world, if is_reshaped { landing::ANYWHERE } else { landing::NEARBY });
    sph_zones::refresh(world);
    Ok(id)
}

/// Turns what a zone holds back into cells.
pub fn remove(world: &mut World, id: ZoneId) -> Result<(), Diagnostic> {
    let Zone { area, depth, fluid, .. } = world.layers.zones.list.remove(index_of(world, id)?);
    match fluid {
        Fluid::Sph(mut sph_zone) => sph_zones::release(world, &mut sph_zone, depth, |_| true),
        Fluid::Smoke(smoke_zone) => smoke_zones::release(world, &smoke_zone, area, None),
    }
    landing::land(world, landing::ANYWHERE);
    Ok(())
}
