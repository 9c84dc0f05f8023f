//! The natives that make, change and remove zones. A *zone* is a rectangle in which a fluid solver takes over.
//!
//! Scripts do not call these directly. They hold a *handle*, which is a table that `prelude.lua` makes around a zone's
//! id. A handle's functions pass that id first, so in a native the script's own arguments start at the second.

use super::{
    zone_costs, zone_defs,
    zone_readings::{self, read_zone},
};
use crate::{
    diagnostic::Diagnostic,
    fluid::{smoke, sph},
    script::{
        access::{Access, NativeFn},
        meter,
        vm::Reply,
    },
    world::ZoneId,
    zones::{self, FluidSettings, Stirring, ZoneSpec},
};

/// The largest coordinate, radius or speed that `stir` and `blow` take. Its square is still finite in 32 bits.
const LARGEST_STIRRING: f64 = 1e6;

/// The natives behind functions of `world`. They return ids, which the prelude turns into handles.
pub const OF_WORLD: &[(&str, NativeFn)] = &[("sph_zone", sph_zone), ("smoke_zone", smoke_zone), ("zones", list)];

/// The natives behind a handle. Each takes a zone's id before its own arguments.
pub const OF_ZONE: &[(&str, NativeFn)] = &[
    ("describe", zone_readings::describe),
    ("set", set),
    ("remove", remove),
    ("stats", zone_readings::stats),
    ("particles", zone_readings::particles),
    ("stir", stir),
    ("sample", zone_readings::sample),
    ("blow", blow),
];

/// `world.sph_zone(options)` makes a zone in which liquids are particles.
fn sph_zone(access: &mut Access) -> Result<Reply, Diagnostic> {
    let gravity = access.host.world.settings().gravity;
    create(access, FluidSettings::Sph(sph::Settings::under_gravity(gravity)))
}

/// `world.smoke_zone(options)` makes a zone in which the air flows.
fn smoke_zone(access: &mut Access) -> Result<Reply, Diagnostic> {
    create(access, FluidSettings::Smoke(smoke::Settings::default()))
}

/// Makes a zone, and returns its id. Unless the options say otherwise, it is flat and covers the world.
fn create(access: &mut Access, fluid: FluidSettings) -> Result<Reply, Diagnostic> {
    let defaults = ZoneSpec { area: access.host.world.bounds(), depth: 1, fluid };
    let id = place(access, None, defaults, 1)?;
    Ok(Reply::Number(id.0.into()))
}

/// `world.zones()` returns the id of every zone.
fn list(access: &mut Access) -> Result<Reply, Diagnostic> {
    let ids = access.host.world.layers.zones.list.iter().map(|zone| Reply::Number(zone.id.0.into()));
    Ok(Reply::List(ids.collect()))
}

/// `zone.set(options)` changes the options that are given.
fn set(access: &mut Access) -> Result<Reply, Diagnostic> {
    let zone = read_zone(access)?;
    place(access, Some(zone.id), ZoneSpec::of(zone), 2)?;
    Ok(Reply::Nothing)
}

/// Places a zone that is `base` as changed by the table in `options_argument`. It takes the place of the zone
/// `replaces`, or else is a new one.
fn place(
    access: &mut Access,
    replaces: Option<ZoneId>,
    base: ZoneSpec,
    options_argument: usize,
) -> Result<ZoneId, Diagnostic> {
    let options = access.record(options_argument)?;
    let world = &mut access.host.world;
    let spec = zone_defs::with_options(base, &options)?.checked(world, replaces)?;

    let is_reshaped = spec.area != base.area || spec.depth != base.depth || spec.smoke_cells() != base.smoke_cells();
    let mut cost = zone_costs::refreshing(world);
    if replaces.is_none() || is_reshaped {
        cost += zone_costs::building(&spec);
    }
    meter::charge(cost)?;
    zones::place(world, replaces, spec)
}

/// `zone.remove()` turns what the zone holds back into cells. Removing a zone twice is harmless.
fn remove(access: &mut Access) -> Result<Reply, Diagnostic> {
    let Ok(zone) = read_zone(access) else { return Ok(Reply::Nothing) };
    let id = zone.id;
    meter::charge(zone_costs::building(&ZoneSpec::of(zone)) + zone_costs::refreshing(&access.host.world))?;
    zones::remove(&mut access.host.world, id)?;
    Ok(Reply::Nothing)
}

/// `zone.stir(x, y, radius, vx, vy, z, vz)` draws the particles near a point toward a velocity.
fn stir(access: &mut Access) -> Result<Reply, Diagnostic> {
    let id = read_zone(access)?.id;
    let stirring = read_stirring(access)?;
    let world = &mut access.host.world;
    // Liquid that was drawn since the last tick must become particles first, or it would not be stirred.
    meter::charge(zone_costs::refreshing(world))?;
    zones::refresh(world);
    zones::stir(world, Some(id), stirring);
    Ok(Reply::Nothing)
}

/// `zone.blow(x, y, radius, vx, vy, z, vz)` draws the air near a point toward a velocity.
fn blow(access: &mut Access) -> Result<Reply, Diagnostic> {
    let zone = read_zone(access)?;
    let id = zone.id;
    let stirring = read_stirring(access)?;
    meter::charge(zone_costs::blowing(&ZoneSpec::of(zone), &stirring))?;
    zones::blow(&mut access.host.world, Some(id), stirring);
    Ok(Reply::Nothing)
}

/// Reads `x, y, radius, vx, vy` after the zone's id, and then `z, vz`, which are for a deep zone and may be left out.
fn read_stirring(access: &Access) -> Result<Stirring, Diagnostic> {
    let radius = access.number_in(4, 0.0, LARGEST_STIRRING)? as f32;
    let centre = [read_component(access, 2)?, read_component(access, 3)?];
    let z = if access.is_given(7) { Some(read_component(access, 7)?) } else { None };
    let vx = read_component(access, 5)?;
    let vy = read_component(access, 6)?;
    let vz = if access.is_given(8) { read_component(access, 8)? } else { 0.0 };
    Ok(Stirring { centre, z, radius, velocity: [vx, vy, vz] })
}

/// Reads one component of the point or of the velocity.
fn read_component(access: &Access, argument: usize) -> Result<f32, Diagnostic> {
    Ok(access.number_in(argument, -LARGEST_STIRRING, LARGEST_STIRRING)? as f32)
}
