//! Making, changing and removing zones.

use super::{
    landing,
    list::index_of,
    smoke,
    spec::{FluidSettings, ZoneSpec},
    sph,
};
use crate::{
    diagnostic::Diagnostic,
    world::{Fluid, World, Zone, ZoneId},
};

/// Adds a zone, or changes the zone `id`, which must keep its kind. On an error the world is untouched.
pub fn place(world: &mut World, id: Option<ZoneId>, spec: ZoneSpec) -> Result<ZoneId, Diagnostic> {
    let id = match id {
        Some(id) => change(world, id, spec)?,
        None => add(world, spec)?,
    };
    sph::refresh(world);
    Ok(id)
}

/// Removes a zone, and turns what it holds back into cells.
pub fn remove(world: &mut World, id: ZoneId) -> Result<(), Diagnostic> {
    let index = index_of(world, id)?;
    let zone = world.layers.zones.list.remove(index);
    match zone.fluid {
        Fluid::Sph(mut sph_zone) => sph::release(world, &mut sph_zone, zone.depth, |_| true),
        Fluid::Smoke(smoke_zone) => smoke::release(world, &smoke_zone, zone.area),
    }
    landing::land(world, landing::GATHER_ANYWHERE);
    Ok(())
}

/// Adds an empty zone, which will run after all the others.
fn add(world: &mut World, spec: ZoneSpec) -> Result<ZoneId, Diagnostic> {
    let spec = spec.checked(world, None)?;
    let fluid = match spec.fluid {
        FluidSettings::Sph(settings) => Fluid::Sph(sph::make(world, spec.region(), settings)),
        FluidSettings::Smoke(settings) => Fluid::Smoke(smoke::make(world, spec.region(), settings)),
    };
    let id = world.layers.zones.new_id();
    world.layers.zones.list.push(Zone { id, area: spec.area, depth: spec.depth, fluid });
    landing::land(world, landing::GATHER_NEARBY);
    Ok(id)
}

/// Gives a zone another region or other options. What it can no longer hold becomes cells again.
fn change(world: &mut World, id: ZoneId, spec: ZoneSpec) -> Result<ZoneId, Diagnostic> {
    let index = index_of(world, id)?;
    let spec = spec.checked(world, Some(id))?;
    let old_spec = ZoneSpec::of(&world.layers.zones.list[index]);
    if !old_spec.fluid.is_same_kind(&spec.fluid) {
        return Err(Diagnostic::error("a zone cannot change between SPH and smoke: remove it, and make another"));
    }

    let old_region = old_spec.region();
    let region = spec.region();
    let mut fluid = world.layers.zones.list.remove(index).fluid;
    match (&mut fluid, spec.fluid) {
        (Fluid::Sph(sph_zone), FluidSettings::Sph(settings)) => {
            sph::change(world, sph_zone, old_region, region, settings);
        }
        (Fluid::Smoke(smoke_zone), FluidSettings::Smoke(settings)) => {
            smoke::change(world, smoke_zone, old_region, region, settings);
        }
        _ => unreachable!("a zone keeps its kind"),
    }
    world.layers.zones.list.insert(index, Zone { id, area: spec.area, depth: spec.depth, fluid });

    let gathering_distance = if region == old_region { landing::GATHER_NEARBY } else { landing::GATHER_ANYWHERE };
    landing::land(world, gathering_distance);
    Ok(id)
}
