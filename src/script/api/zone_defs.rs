//! The options that a script gives a zone, and how they change its [`ZoneSpec`].

use std::ops::RangeInclusive;

use crate::{
    diagnostic::Diagnostic,
    fluid::{smoke, sph},
    limits,
    registry::{Field, Node, Read, Vector, read::record},
    script::access::LARGEST_COORDINATE,
    world::shapes::Rect,
    zones::{FluidSettings, ZoneSpec},
};

/// The values that a zone's place and size may have, in cells, before it is cut to fit the world.
const COORDINATE: RangeInclusive<f64> = -LARGEST_COORDINATE..=LARGEST_COORDINATE;
/// The depths that a zone may have, in cells.
const DEPTH: RangeInclusive<f64> = 1.0..=limits::ZONE_DEPTH as f64;

record! {
    /// The table that `world.sph_zone` takes, and the `set` of such a zone.
    SphZoneDef, "an SPH zone" {
        /// Sets the column of the zone's left side. Defaults to 0.
        x: f32 [in COORDINATE],
        /// Sets the row of the zone's top. Defaults to 0.
        y: f32 [in COORDINATE],
        /// Sets the zone's width in cells, which is cut to fit the world. Defaults to the world's.
        w: f32 [in COORDINATE],
        /// Sets the zone's height in cells, which is cut to fit the world. Defaults to the world's.
        h: f32 [in COORDINATE],
        /// Sets how many cells the zone reaches into the screen. Above 1, the solver runs in 3D. Defaults to 1.
        depth: i64 [in DEPTH],
        /// Multiplies how stiff liquids are. A stiffer liquid is squeezed less, and takes more substeps of the solver
        /// in each tick. Defaults to 1.
        stiffness: f32 [in sph::Settings::STIFFNESS],
        /// Multiplies each liquid's own viscosity, so that more makes them all thicker. Defaults to 1.
        viscosity: f32 [in sph::Settings::VISCOSITY],
        /// Scales the distance at which particles act on each other. Defaults to 1.
        radius: f32 [in sph::Settings::RADIUS],
        /// Sets the share of its speed that a particle keeps when it hits a wall. Defaults to 0.2.
        bounce: f32 [in sph::Settings::BOUNCE],
        /// Sets the pull on the zone's particles, in cells/tick², as `{x, y}`. It starts as the world's.
        gravity: Vector [in sph::Settings::GRAVITY],
    }
}

record! {
    /// The table that `world.smoke_zone` takes, and the `set` of such a zone.
    SmokeZoneDef, "a smoke zone" {
        /// Sets the column of the zone's left side. Defaults to 0.
        x: f32 [in COORDINATE],
        /// Sets the row of the zone's top. Defaults to 0.
        y: f32 [in COORDINATE],
        /// Sets the zone's width in cells, which is cut to fit the world. Defaults to the world's.
        w: f32 [in COORDINATE],
        /// Sets the zone's height in cells, which is cut to fit the world. Defaults to the world's.
        h: f32 [in COORDINATE],
        /// Sets how many cells the zone reaches into the screen. Above 1, the solver runs in 3D. Defaults to 1.
        depth: i64 [in DEPTH],
        /// Sets the side of one square of the solver's grid, in cells of the world. A smaller one gives finer smoke,
        /// and takes longer. Defaults to 2.
        cell_size: i64 [in smoke::Settings::CELL_SIZE],
        /// Multiplies how strongly eddies are kept spinning, so that more gives curlier smoke. Defaults to 1.
        vorticity: f32 [in smoke::Settings::VORTICITY],
        /// Multiplies how strongly hot air and light smoke rise. Defaults to 1.
        buoyancy: f32 [in smoke::Settings::BUOYANCY],
        /// Sets how thick the air is, as the rate at which velocity spreads through it, in cells²/tick. Defaults to 0.
        viscosity: f32 [in smoke::Settings::DIFFUSIVITY],
        /// Sets how fast smoke and heat spread through still air, in cells²/tick. Defaults to 0.
        diffusion: f32 [in smoke::Settings::DIFFUSIVITY],
    }
}

/// The options that both kinds of zone have, each if it was given.
struct ExtentOptions {
    x: Option<f32>,
    y: Option<f32>,
    width: Option<f32>,
    height: Option<f32>,
    depth: Option<i64>,
}

/// Returns `spec` as changed by a table of `options`. Whatever the table leaves out stays as it is.
pub fn with_options(mut spec: ZoneSpec, options: &Node) -> Result<ZoneSpec, Diagnostic> {
    let extent = match &mut spec.fluid {
        FluidSettings::Sph(settings) => {
            let def = SphZoneDef::read_or_fail(options)?;
            def.apply_to(settings);
            def.extent()
        }
        FluidSettings::Smoke(settings) => {
            let def = SmokeZoneDef::read_or_fail(options)?;
            def.apply_to(settings);
            def.extent()
        }
    };
    let floored_or = |given: Option<f32>, old: i32| given.map_or(old, |value| value.floor() as i32);
    spec.area = Rect::new(
        floored_or(extent.x, spec.area.left),
        floored_or(extent.y, spec.area.top),
        floored_or(extent.width, spec.area.width()),
        floored_or(extent.height, spec.area.height()),
    );
    if let Some(depth) = extent.depth {
        spec.depth = depth as u32;
    }
    Ok(spec)
}

impl SphZoneDef {
    /// Changes those of the solver's settings that were given.
    fn apply_to(&self, settings: &mut sph::Settings) {
        settings.stiffness = self.stiffness.or_else_use(settings.stiffness);
        settings.viscosity = self.viscosity.or_else_use(settings.viscosity);
        settings.radius = self.radius.or_else_use(settings.radius);
        settings.bounce = self.bounce.or_else_use(settings.bounce);
        if let Some(Vector([x, y])) = self.gravity.value() {
            // The schema checks the range of a list alone. Scripts may rely on `{ x = …, y = … }` being clamped.
            let least = *sph::Settings::GRAVITY.start() as f32;
            let most = *sph::Settings::GRAVITY.end() as f32;
            settings.gravity = [x.clamp(least, most), y.clamp(least, most), 0.0];
        }
    }

    fn extent(&self) -> ExtentOptions {
        ExtentOptions {
            x: self.x.value(),
            y: self.y.value(),
            width: self.w.value(),
            height: self.h.value(),
            depth: self.depth.value(),
        }
    }
}

impl SmokeZoneDef {
    /// Changes those of the solver's settings that were given.
    fn apply_to(&self, settings: &mut smoke::Settings) {
        settings.cell_size = self.cell_size.or_else_use(settings.cell_size.into()) as u32;
        settings.vorticity = self.vorticity.or_else_use(settings.vorticity);
        settings.buoyancy = self.buoyancy.or_else_use(settings.buoyancy);
        settings.viscosity = self.viscosity.or_else_use(settings.viscosity);
        settings.diffusion = self.diffusion.or_else_use(settings.diffusion);
    }

    fn extent(&self) -> ExtentOptions {
        ExtentOptions {
            x: self.x.value(),
            y: self.y.value(),
            width: self.w.value(),
            height: self.h.value(),
            depth: self.depth.value(),
        }
    }
}
