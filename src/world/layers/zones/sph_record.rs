//! An SPH zone, as it is saved.

use serde::{Deserialize, Serialize};

use super::{
    Region,
    sph::SphZone,
    sph_rest::{Rest, Tiling},
};
use crate::{
    fluid::{
        Vector,
        sph::{Particle, Reading, Settings, Stiffening},
    },
    limits,
    world::{
        codec::{Checked, ContentsRecord, Decoder, check_range, require},
        proxy::{Proxies, ProxyCell},
        shapes::Rect,
    },
};

/// How far outside its zone a particle may be, in pixels.
const PARTICLE_REACH: i32 = 4;
/// Bounds that no real particle comes near, and that keep the solver's sums finite.
const MOST_SPEED: f64 = 1e3;
const MOST_READING: f64 = 1e9;

#[derive(Serialize, Deserialize)]
pub struct SphRecord {
    stiffness: f32,
    viscosity: f32,
    radius: f32,
    bounce: f32,
    gravity: Vector,
    particles: Vec<ParticleRecord>,
    proxies: Vec<ProxyCell>,
    carried: Vec<ContentsRecord>,
}

#[derive(Serialize, Deserialize)]
struct ParticleRecord {
    position: Vector,
    velocity: Vector,
    /// A packed [`ContentsAt`](super::ContentsAt).
    id: u32,
    density: f32,
    pressure: f32,
}

/// How far the liquid of a zone has settled. Version 3 of the section adds it.
#[derive(Serialize, Deserialize)]
pub struct SettlingRecord {
    stiffening_factor: f32,
    lasting_load: f32,
    /// The relaxation of each particle.
    relaxations: Vec<f32>,
    rest: Vec<Rest>,
}

impl SettlingRecord {
    pub fn of(sph_zone: &SphZone) -> Self {
        Self {
            stiffening_factor: sph_zone.stiffening.factor,
            lasting_load: sph_zone.stiffening.lasting_load,
            relaxations: sph_zone.particles.iter().map(|particle| particle.relaxation).collect(),
            rest: sph_zone.rest.clone(),
        }
    }

    /// Completes a zone that an [`SphRecord`] has loaded, and that covers `area`.
    pub fn load_into(self, sph_zone: &mut SphZone, area: Rect) -> Checked<()> {
        let Self { stiffening_factor, lasting_load, relaxations, rest } = self;
        check_range(&[stiffening_factor], 1.0..=Stiffening::MAX_FACTOR.into())?;
        check_range(&[lasting_load], 0.0..=MOST_READING)?;
        check_range(&relaxations, 0.0..=1.0)?;
        require(relaxations.len() == sph_zone.particles.len(), "the number of particles")?;
        require(rest.is_empty() || rest.len() == Tiling::new(area).count(), "the tiles of a zone")?;
        sph_zone.stiffening = Stiffening { factor: stiffening_factor, lasting_load };
        sph_zone.rest = rest;
        for (particle, relaxation) in sph_zone.particles.iter_mut().zip(relaxations) {
            particle.relaxation = relaxation;
        }
        Ok(())
    }
}

impl SphRecord {
    pub fn of(sph_zone: &SphZone) -> Self {
        // Naming every field makes a new one an error here. The first two that are passed over are in a `SettlingRecord`.
        let SphZone {
            settings,
            particles,
            readings,
            proxies,
            carried,
            stiffening: _,
            rest: _,
            undisturbed: _,
            solver: _,
            wall_bodies: _,
            heads: _,
            proxy_indices: _,
        } = sph_zone;
        let Settings { stiffness, viscosity, radius, bounce, gravity } = *settings;
        let particles = particles.iter().zip(readings).map(|(particle, reading)| ParticleRecord {
            position: particle.position,
            velocity: particle.velocity,
            id: particle.id,
            density: reading.density,
            pressure: reading.pressure,
        });
        Self {
            stiffness,
            viscosity,
            radius,
            bounce,
            gravity,
            particles: particles.collect(),
            proxies: proxies.0.clone(),
            carried: carried.iter().map(ContentsRecord::of).collect(),
        }
    }

    pub fn load(self, decoder: &Decoder, region: Region) -> Checked<SphZone> {
        let Self { stiffness, viscosity, radius, bounce, gravity, particles, proxies, carried } = self;
        check_range(&[stiffness], Settings::STIFFNESS)?;
        check_range(&[viscosity], Settings::VISCOSITY)?;
        check_range(&[radius], Settings::RADIUS)?;
        check_range(&[bounce], Settings::BOUNCE)?;
        check_range(&gravity, Settings::GRAVITY)?;
        let mut sph_zone = SphZone::new(Settings { stiffness, viscosity, radius, bounce, gravity });

        let mut places = rustc_hash::FxHashSet::default();
        for proxy in &proxies {
            let is_first_there = places.insert(proxy.at);
            require(is_first_there && region.area.contains(proxy.at), "a particle's cell")?;
        }
        sph_zone.proxies = Proxies(proxies);
        for record in carried {
            sph_zone.carried.push(decoder.contents(record)?);
        }

        require(particles.len() <= limits::PARTICLES, "the number of particles")?;
        let reach = region.area.grown(PARTICLE_REACH);
        for ParticleRecord { position, velocity, id, density, pressure } in particles {
            let [x, y, z] = position;
            check_range(&[x], reach.left.into()..=reach.right.into())?;
            check_range(&[y], reach.top.into()..=reach.bottom.into())?;
            check_range(&[z], 0.0..=region.depth.into())?;
            check_range(&velocity, -MOST_SPEED..=MOST_SPEED)?;
            check_range(&[density, pressure], -MOST_READING..=MOST_READING)?;
            let particle = Particle::new(position, velocity, id);
            require(sph_zone.has_contents_of(&particle), "a particle")?;
            sph_zone.particles.push(particle);
            sph_zone.readings.push(Reading { density, pressure, ..Reading::default() });
        }
        Ok(sph_zone)
    }
}
