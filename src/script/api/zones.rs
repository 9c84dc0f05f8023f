//! The natives behind `world.sph_zone`, `world.smoke_zone` and their handles, which `prelude.lua` puts together.

use crate::{
    diagnostic::{Diagnostic, Name},
    fluid::{length, smoke, sph},
    limits,
    registry::{Field, ROOM_TEMPERATURE, Read, Vector, read::record},
    script::{
        access::{Access, NativeFn},
        meter,
        vm::Reply,
    },
    world::{Fluid, World, Zone, ZoneId, shapes::Rect},
    zones::{self, FluidSettings, Stirring, ZoneSpec},
};

const COORDINATE: std::ops::RangeInclusive<f64> = -1e8..=1e8;
const DEPTH: std::ops::RangeInclusive<f64> = 1.0..=limits::ZONE_DEPTH as f64;

record! {
    SphZoneDef, "an SPH zone" {
        /// Its left side. Defaults to 0.
        x: f32 [in COORDINATE],
        /// Its top. Defaults to 0.
        y: f32 [in COORDINATE],
        /// Its width, cut to fit the world. Defaults to the world's.
        w: f32 [in COORDINATE],
        /// Its height, cut to fit the world. Defaults to the world's.
        h: f32 [in COORDINATE],
        /// Above 1, the solver runs in 3D. Defaults to 1.
        depth: i64 [in DEPTH],
        /// A multiplier. A stiffer liquid is squeezed less, and takes more substeps.
        stiffness: f32 [in sph::Settings::STIFFNESS],
        /// A multiplier on each liquid's own.
        viscosity: f32 [in sph::Settings::VISCOSITY],
        /// A multiplier on how far a particle reaches.
        radius: f32 [in sph::Settings::RADIUS],
        /// The share of its speed that a particle keeps when it hits a wall. Defaults to 0.2.
        bounce: f32 [in sph::Settings::BOUNCE],
        /// Cells/tick², as `{x, y}`. It starts as the world's.
        gravity: Vector [in sph::Settings::GRAVITY],
    }
}

record! {
    SmokeZoneDef, "a smoke zone" {
        /// Its left side. Defaults to 0.
        x: f32 [in COORDINATE],
        /// Its top. Defaults to 0.
        y: f32 [in COORDINATE],
        /// Its width, cut to fit the world. Defaults to the world's.
        w: f32 [in COORDINATE],
        /// Its height, cut to fit the world. Defaults to the world's.
        h: f32 [in COORDINATE],
        /// Above 1, the solver runs in 3D. Defaults to 1.
        depth: i64 [in DEPTH],
        /// Pixels to the side of a grid cell. Defaults to 2.
        cell_size: i64 [in smoke::Settings::CELL_SIZE],
        /// A multiplier on how strongly eddies are kept spinning.
        vorticity: f32 [in smoke::Settings::VORTICITY],
        /// A multiplier on how strongly hot air rises.
        buoyancy: f32 [in smoke::Settings::BUOYANCY],
        /// Cells²/tick. Defaults to 0.
        viscosity: f32 [in smoke::Settings::DIFFUSIVITY],
        /// Cells²/tick, of smoke and heat. Defaults to 0.
        diffusion: f32 [in smoke::Settings::DIFFUSIVITY],
    }
}

pub const OF_WORLD: &[(&str, NativeFn)] = &[
    ("sph_zone", |access| {
        create(access, FluidSettings::Sph(sph::Settings::under_gravity(access.host.world.settings().gravity)))
    }),
    ("smoke_zone", |access| create(access, FluidSettings::Smoke(smoke::Settings::default()))),
    ("zones", |access| {
        Ok(Reply::List(
            access.host.world.layers.zones.list.iter().map(|zone| Reply::Number(zone.id.0.into())).collect(),
        ))
    }),
];

/// Each takes a zone's id before its own arguments.
pub const OF_ZONE: &[(&str, NativeFn)] = &[
    ("describe", |access| Ok(describe(zone(access)?))),
    ("set", |access| {
        let zone = zone(access)?;
        let (id, spec) = (zone.id, ZoneSpec::of(zone));
        place(access, Some(id), spec, 2).map(|_| Reply::Nothing)
    }),
    ("remove", |access| {
        // Twice is harmless.
        let Ok(zone) = zone(access) else { return Ok(Reply::Nothing) };
        let (id, cost) = (zone.id, cost_of(&ZoneSpec::of(zone)) + refresh_cost(&access.host.world));
        meter::charge(cost)?;
        zones::remove(&mut access.host.world, id).map(|()| Reply::Nothing)
    }),
    ("stats", stats),
    ("particles", particles),
    ("stir", |access| {
        let (id, stirring) = (zone(access)?.id, stirring(access)?);
        refresh(access)?;
        zones::stir(&mut access.host.world, Some(id), stirring);
        Ok(Reply::Nothing)
    }),
    ("sample", |access| {
        let zone = zone(access)?;
        let smoke_zone = zone.smoke().ok_or_else(|| Diagnostic::error("only a smoke zone has `sample`"))?;
        let z = if access.is_given(4) { access.number(4)? as f32 } else { zone.depth as f32 / 2.0 };
        let sample = smoke_zone.air.sample([
            access.number(2)? as f32 - zone.area.left as f32,
            access.number(3)? as f32 - zone.area.top as f32,
            z,
        ]);
        let [vx, vy, vz] = sample.velocity;
        let (density, temperature) = (sample.smokes.iter().sum(), sample.heat + ROOM_TEMPERATURE);
        Ok(Reply::numbers([("density", density), ("temperature", temperature), ("vx", vx), ("vy", vy), ("vz", vz)]))
    }),
    ("blow", |access| {
        let (zone, stirring) = (zone(access)?, stirring(access)?);
        let (id, spec) = (zone.id, ZoneSpec::of(zone));
        meter::charge(
            ((stirring.radius * stirring.radius * 4.0) as i64).saturating_mul(spec.depth.into()).min(cost_of(&spec)),
        )?;
        zones::blow(&mut access.host.world, Some(id), stirring);
        Ok(Reply::Nothing)
    }),
];

fn zone<'a>(access: &'a Access) -> Result<&'a Zone, Diagnostic> {
    access
        .host
        .world
        .layers
        .zones
        .get(ZoneId(access.number(1)? as u32))
        .ok_or_else(|| Diagnostic::error("the zone has been removed"))
}

/// `x, y, radius, vx, vy`, and in a deep zone perhaps `z, vz`.
fn stirring(access: &Access) -> Result<Stirring, Diagnostic> {
    let number = |number: usize| access.number_in(number, -1e6, 1e6).map(|value| value as f32);
    let optional = |at: usize| access.is_given(at).then(|| number(at)).transpose();
    let radius = access.number_in(4, 0.0, 1e6)? as f32;
    Ok(Stirring {
        centre: [number(2)?, number(3)?],
        z: optional(7)?,
        radius,
        velocity: [number(5)?, number(6)?, optional(8)?.unwrap_or(0.0)],
    })
}

/// What it costs to bring every SPH zone up to date.
pub(super) fn refresh_cost(world: &World) -> i64 {
    let tanks = world
        .layers
        .zones
        .sph_zones()
        .map(|(zone, sph_zone)| zone.area.area() + world.bounds().area() / 16 + sph_zone.particles.len() as i64);
    tanks.sum::<i64>() + world.layers.zones.pending.len() as i64 * meter::NATIVE_CALL
}

fn refresh(access: &mut Access) -> Result<(), Diagnostic> {
    meter::charge(refresh_cost(&access.host.world)).map(|()| zones::refresh(&mut access.host.world))
}

fn cost_of(spec: &ZoneSpec) -> i64 {
    spec.area.area() * meter::CELL_WRITE + spec.smoke_cells() as i64
}

/// Whatever is not given covers the world.
fn create(access: &mut Access, fluid: FluidSettings) -> Result<Reply, Diagnostic> {
    let spec = ZoneSpec { area: access.host.world.bounds(), depth: 1, fluid };
    place(access, None, spec, 1).map(|id| Reply::Number(id.0.into()))
}

/// Places `spec`, as changed by the table in argument `number`.
fn place(access: &mut Access, id: Option<ZoneId>, mut spec: ZoneSpec, number: usize) -> Result<ZoneId, Diagnostic> {
    let (node, before) = (access.record(number)?, spec);
    let (sides, depth) = match &mut spec.fluid {
        FluidSettings::Sph(it) => {
            let def = SphZoneDef::read_or_fail(&node)?;
            (it.stiffness, it.viscosity) =
                (def.stiffness.or_else_use(it.stiffness), def.viscosity.or_else_use(it.viscosity));
            (it.radius, it.bounce) = (def.radius.or_else_use(it.radius), def.bounce.or_else_use(it.bounce));
            let within =
                |pull: f32| pull.clamp(*sph::Settings::GRAVITY.start() as f32, *sph::Settings::GRAVITY.end() as f32);
            it.gravity = def.gravity.value().map_or(it.gravity, |Vector([x, y])| [within(x), within(y), 0.0]);
            ([def.x, def.y, def.w, def.h], def.depth)
        }
        FluidSettings::Smoke(it) => {
            let def = SmokeZoneDef::read_or_fail(&node)?;
            it.cell_size = def.cell_size.or_else_use(it.cell_size.into()) as u32;
            (it.vorticity, it.buoyancy) =
                (def.vorticity.or_else_use(it.vorticity), def.buoyancy.or_else_use(it.buoyancy));
            (it.viscosity, it.diffusion) =
                (def.viscosity.or_else_use(it.viscosity), def.diffusion.or_else_use(it.diffusion));
            ([def.x, def.y, def.w, def.h], def.depth)
        }
    };
    let old = [spec.area.left, spec.area.top, spec.area.width(), spec.area.height()];
    let [x, y, w, h] = std::array::from_fn(|side| sides[side].value().map_or(old[side], |value| value.floor() as i32));
    (spec.area, spec.depth) = (Rect::new(x, y, w, h), depth.or_else_use(spec.depth.into()) as u32);
    let spec = spec.checked(&access.host.world, id)?;
    let is_rebuilt = id.is_none()
        || (spec.area, spec.smoke_cells(), spec.depth) != (before.area, before.smoke_cells(), before.depth);
    meter::charge(cost_of(&spec) * i64::from(is_rebuilt) + refresh_cost(&access.host.world))?;
    zones::place(&mut access.host.world, id, spec)
}

fn describe(zone: &Zone) -> Reply {
    let ZoneSpec { area, depth, fluid } = ZoneSpec::of(zone);
    let shape = [("x", area.left), ("y", area.top), ("w", area.width()), ("h", area.height()), ("depth", depth as i32)];
    let (kind, options, mut fields) = match fluid {
        FluidSettings::Sph(it) => (
            "sph",
            vec![
                ("stiffness", it.stiffness),
                ("viscosity", it.viscosity),
                ("radius", it.radius),
                ("bounce", it.bounce),
            ],
            vec![("gravity".into(), Reply::numbers([("x", it.gravity[0]), ("y", it.gravity[1])]))],
        ),
        FluidSettings::Smoke(it) => (
            "smoke",
            vec![
                ("cell_size", it.cell_size as f32),
                ("vorticity", it.vorticity),
                ("buoyancy", it.buoyancy),
                ("viscosity", it.viscosity),
                ("diffusion", it.diffusion),
            ],
            Vec::new(),
        ),
    };
    let numbers = shape.map(|(name, value)| (name, value as f32)).into_iter().chain(options);
    fields.extend(numbers.map(|(name, value)| (name.into(), Reply::Number(value.into()))));
    fields.push(("kind".into(), Reply::Text(kind.into())));
    Reply::Record(fields)
}

fn stats(access: &mut Access) -> Result<Reply, Diagnostic> {
    let zone = zone(access)?;
    match &zone.fluid {
        Fluid::Sph(sph_zone) => {
            meter::charge(refresh_cost(&access.host.world))?;
            let sph_zone = zones::up_to_date(&access.host.world, sph_zone, zone.region());
            let max_speed = sph_zone.particles.iter().map(|particle| length(particle.velocity)).fold(0.0, f32::max);
            Ok(Reply::numbers([
                ("particles", sph_zone.particles.len() as f32),
                ("substeps", sph_zone.settings.substeps() as f32),
                ("max_speed", max_speed),
            ]))
        }
        Fluid::Smoke(smoke_zone) => {
            meter::charge(smoke_zone.air.heat.len() as i64)?;
            let mass =
                (0..smoke::SMOKE_KINDS).map(|smoke| smoke_zone.air.mass(smoke)).sum::<f64>() * f64::from(zone.depth);
            Ok(Reply::numbers([
                ("mass", mass),
                ("max_speed", smoke_zone.air.max_speed().into()),
                ("divergence", smoke_zone.air.divergence.into()),
            ]))
        }
    }
}

fn particles(access: &mut Access) -> Result<Reply, Diagnostic> {
    let world = &access.host.world;
    let zone = zone(access)?;
    let sph_zone = zone.sph().ok_or_else(|| Diagnostic::error("only an SPH zone has `particles`"))?;
    meter::charge(refresh_cost(world))?;
    let sph_zone = zones::up_to_date(world, sph_zone, zone.region());
    meter::charge(sph_zone.particles.len() as i64 * 20)?;
    let names = ["x", "y", "z", "vx", "vy", "vz", "fx", "fy", "fz", "density", "pressure", "material"].map(Name::from);
    let records = sph_zone.particles.iter().zip(&sph_zone.readings).map(|(particle, reading)| {
        let numbers = [particle.position, particle.velocity, reading.force]
            .into_iter()
            .flatten()
            .chain([reading.density, reading.pressure]);
        let material = Reply::Text(world.registry()[sph_zone.material_of(particle, world)].id.clone());
        Reply::Record(
            names.iter().cloned().zip(numbers.map(|number| Reply::Number(number.into())).chain([material])).collect(),
        )
    });
    Ok(Reply::List(records.collect()))
}
