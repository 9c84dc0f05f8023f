//! The natives that read a zone and change nothing. Each takes the zone's id as its first argument.

use super::zone_costs;
use crate::{
    diagnostic::{Diagnostic, Name},
    fluid::{length, smoke},
    registry::ROOM_TEMPERATURE,
    script::{access::Access, meter, vm::Reply},
    world::{Fluid, Zone, ZoneId},
    zones::{self, FluidSettings, ZoneSpec},
};

/// The steps that it costs to make the table of one particle.
const PARTICLE_STEPS: i64 = 20;

/// The fields of a particle's table, in the order in which [`particles`] gives their values.
const PARTICLE_FIELDS: [&str; 12] =
    ["x", "y", "z", "vx", "vy", "vz", "fx", "fy", "fz", "density", "pressure", "material"];

/// Finds the zone whose id is the first argument.
pub fn read_zone<'a>(access: &'a Access) -> Result<&'a Zone, Diagnostic> {
    let id = ZoneId(access.number(1)? as u32);
    access.host.world.layers.zones.get(id).ok_or_else(|| Diagnostic::error("the zone has been removed"))
}

/// Returns a zone's kind and all its options. A handle calls it to answer a read such as `zone.depth`.
pub fn describe(access: &mut Access) -> Result<Reply, Diagnostic> {
    let ZoneSpec { area, depth, fluid } = ZoneSpec::of(read_zone(access)?);
    let mut fields = vec![
        number_field("x", area.left),
        number_field("y", area.top),
        number_field("w", area.width()),
        number_field("h", area.height()),
        number_field("depth", depth),
    ];
    match fluid {
        FluidSettings::Sph(settings) => fields.extend([
            number_field("stiffness", settings.stiffness),
            number_field("viscosity", settings.viscosity),
            number_field("radius", settings.radius),
            number_field("bounce", settings.bounce),
            ("gravity".into(), Reply::numbers([("x", settings.gravity[0]), ("y", settings.gravity[1])])),
            ("kind".into(), Reply::Text("sph".into())),
        ]),
        FluidSettings::Smoke(settings) => fields.extend([
            number_field("cell_size", settings.cell_size),
            number_field("vorticity", settings.vorticity),
            number_field("buoyancy", settings.buoyancy),
            number_field("viscosity", settings.viscosity),
            number_field("diffusion", settings.diffusion),
            ("kind".into(), Reply::Text("smoke".into())),
        ]),
    }
    Ok(Reply::Record(fields))
}

fn number_field(name: &str, value: impl Into<f64>) -> (Name, Reply) {
    (name.into(), Reply::Number(value.into()))
}

/// `zone.stats()` returns a few figures about the zone's solver. Which they are depends on its kind.
pub fn stats(access: &mut Access) -> Result<Reply, Diagnostic> {
    let world = &access.host.world;
    let zone = read_zone(access)?;
    match &zone.fluid {
        Fluid::Sph(sph_zone) => {
            meter::charge(zone_costs::refreshing(world))?;
            let sph_zone = zones::up_to_date(world, sph_zone, zone.region());
            let max_speed = sph_zone.particles.iter().map(|particle| length(particle.velocity)).fold(0.0, f32::max);
            Ok(Reply::numbers([
                ("particles", sph_zone.particles.len() as f32),
                ("substeps", sph_zone.solver_settings().substeps() as f32),
                ("max_speed", max_speed),
            ]))
        }
        Fluid::Smoke(smoke_zone) => {
            let air = &smoke_zone.air;
            meter::charge(air.heat.len() as i64)?;
            // The solver counts in pixels that reach through the whole depth, and a script in cubes of one pixel.
            let mass_in_pixels: f64 = (0..smoke::SMOKE_KINDS).map(|kind| air.mass(kind)).sum();
            Ok(Reply::numbers([
                ("mass", mass_in_pixels * f64::from(zone.depth)),
                ("max_speed", air.max_speed().into()),
                ("divergence", air.divergence.into()),
            ]))
        }
    }
}

/// `zone.particles()` returns a table for each particle of an SPH zone, with those drawn since the last tick.
pub fn particles(access: &mut Access) -> Result<Reply, Diagnostic> {
    let world = &access.host.world;
    let zone = read_zone(access)?;
    let sph_zone = zone.sph().ok_or_else(|| Diagnostic::error("only an SPH zone has `particles`"))?;
    meter::charge(zone_costs::refreshing(world))?;
    let sph_zone = zones::up_to_date(world, sph_zone, zone.region());
    meter::charge(sph_zone.particles.len() as i64 * PARTICLE_STEPS)?;

    let names = PARTICLE_FIELDS.map(Name::from);
    let mut records = Vec::with_capacity(sph_zone.particles.len());
    for (particle, reading) in sph_zone.particles.iter().zip(&sph_zone.readings) {
        let vectors = [particle.position, particle.velocity, reading.force];
        let numbers = vectors.into_iter().flatten().chain([reading.density, reading.pressure]);
        let material = &world.registry()[sph_zone.material_of(particle, world)];
        let values = numbers.map(|number| Reply::Number(number.into())).chain([Reply::Text(material.id.clone())]);
        records.push(Reply::Record(names.iter().cloned().zip(values).collect()));
    }
    Ok(Reply::List(records))
}

/// `zone.sample(x, y, z)` returns the air at one point of a smoke zone. With no `z`, the point is halfway in.
pub fn sample(access: &mut Access) -> Result<Reply, Diagnostic> {
    let zone = read_zone(access)?;
    let smoke_zone = zone.smoke().ok_or_else(|| Diagnostic::error("only a smoke zone has `sample`"))?;
    let z = if access.is_given(4) { access.number(4)? as f32 } else { zone.depth as f32 / 2.0 };
    // The solver's coordinates start at the zone's corner.
    let x = access.number(2)? as f32 - zone.area.left as f32;
    let y = access.number(3)? as f32 - zone.area.top as f32;

    let sample = smoke_zone.air.sample([x, y, z]);
    let density = sample.smokes.iter().sum();
    let temperature = sample.heat + ROOM_TEMPERATURE;
    let [vx, vy, vz] = sample.velocity;
    Ok(Reply::numbers([("density", density), ("temperature", temperature), ("vx", vx), ("vy", vy), ("vz", vz)]))
}
