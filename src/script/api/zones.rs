//! The natives that make, change and remove zones. A *native* is a Rust function that Lua calls, and a *zone* is a
//! rectangle in which a fluid solver takes over.
//!
//! Scripts do not call these directly. They hold a *handle*, which is a table that the prelude makes around a zone's
//! id. A handle's functions pass that id first, so in a native the script's own arguments start at the second.
//!
//! Before a native does heavy work, it *charges* the script's budget of steps for it, and fails if that runs out.

use super::{
    guards::{
        Effect::{Reads, Writes},
        Native,
    },
    zone_costs, zone_defs,
    zone_readings::{self, read_zone},
};
use crate::{
    diagnostic::Diagnostic,
    fluid::{smoke, sph},
    script::{access::Access, meter, vm::Reply},
    world::ZoneId,
    zones::{self, FluidSettings, Stirring, ZoneSpec},
};

/// The largest coordinate, radius or speed that `stir` and `blow` take. Its square is still finite in 32 bits.
const LARGEST_STIRRING: f64 = 1e6;

/// The position of the options in `world.sph_zone` and `world.smoke_zone`. Arguments are counted from 1.
const CREATE_OPTIONS_ARGUMENT: usize = 1;
/// The position of the options in `zone.set`, after the zone's id.
const SET_OPTIONS_ARGUMENT: usize = 2;

/// The positions of the arguments of `stir` and `blow`, after the zone's id.
mod stirring_argument {
    pub const X: usize = 2;
    pub const Y: usize = 3;
    pub const RADIUS: usize = 4;
    pub const VX: usize = 5;
    pub const VY: usize = 6;
    pub const Z: usize = 7;
    pub const VZ: usize = 8;
}

/// The natives behind functions of `world`. They return ids, which the prelude turns into handles.
pub const OF_WORLD: &[Native] =
    &[("sph_zone", sph_zone, Writes), ("smoke_zone", smoke_zone, Writes), ("zones", list, Reads)];

/// The natives behind a handle. Each takes a zone's id before its own arguments.
pub const OF_ZONE: &[Native] = &[
    ("describe", zone_readings::describe, Reads),
    ("set", set, Writes),
    ("remove", remove, Writes),
    ("stats", zone_readings::stats, Reads),
    ("particles", zone_readings::particles, Reads),
    ("stir", stir, Writes),
    ("sample", zone_readings::sample, Reads),
    ("blow", blow, Writes),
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
    let id = place(access, None, defaults, CREATE_OPTIONS_ARGUMENT)?;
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
    place(access, Some(zone.id), ZoneSpec::of(zone), SET_OPTIONS_ARGUMENT)?;
    Ok(Reply::Nothing)
}

/// Reads a table of options from the argument at `options_argument`, applies them to `base`, and puts the zone that
/// results into the world. It takes the place of the zone `replaces`, or else is a new one.
fn place(
    access: &mut Access,
    replaces: Option<ZoneId>,
    base: ZoneSpec,
    options_argument: usize,
) -> Result<ZoneId, Diagnostic> {
    let options = access.record(options_argument)?;
    let world = &mut access.host.world;
    let spec = zone_defs::with_options(base, &options)?.checked(world, replaces)?;

    // A zone that keeps its shape and its grid is not built again, so changing its other options costs less.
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

/// `zone.stir(x, y, radius, vx, vy, z, vz)` pulls the particles near a point toward a velocity.
fn stir(access: &mut Access) -> Result<Reply, Diagnostic> {
    let id = read_zone(access)?.id;
    let stirring = read_stirring(access)?;
    let world = &mut access.host.world;
    // Liquid that was painted since the last tick must become particles first, or it would not be stirred.
    meter::charge(zone_costs::refreshing(world))?;
    zones::refresh(world);
    zones::stir(world, Some(id), stirring);
    Ok(Reply::Nothing)
}

/// `zone.blow(x, y, radius, vx, vy, z, vz)` pulls the air near a point toward a velocity.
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
    use stirring_argument::{RADIUS, VX, VY, VZ, X, Y, Z};

    let radius = access.number_in(RADIUS, 0.0, LARGEST_STIRRING)? as f32;
    let centre = [read_component(access, X)?, read_component(access, Y)?];
    let z = if access.is_given(Z) { Some(read_component(access, Z)?) } else { None };
    let vx = read_component(access, VX)?;
    let vy = read_component(access, VY)?;
    let vz = if access.is_given(VZ) { read_component(access, VZ)? } else { 0.0 };
    Ok(Stirring { centre, z, radius, velocity: [vx, vy, vz] })
}

/// Reads one component of the point or of the velocity.
fn read_component(access: &Access, argument: usize) -> Result<f32, Diagnostic> {
    Ok(access.number_in(argument, -LARGEST_STIRRING, LARGEST_STIRRING)? as f32)
}
