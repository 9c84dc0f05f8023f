//! What an SPH zone holds.

use super::{
    scratch::Scratch,
    sph_rest::{Rest, Undisturbed},
};
use crate::{
    fluid::sph::{Particle, Reading, Settings, Solver, Stiffening},
    registry::MaterialId,
    world::{World, bodies::BodyId, contents::Contents, layer::MatterCount, pos::Pos, proxy::Proxies},
};

/// The particles of an SPH zone.
///
/// A particle knows only where it is and how it moves. Its material, temperature and state are its *contents*.
/// Between the solver's steps those are in a proxy cell, which as many particles share as the zone is deep.
/// A particle that found no cell carries its own contents instead.
#[derive(Clone, Debug)]
pub struct SphZone {
    pub settings: Settings,
    /// The `id` of each is a [`ContentsAt`].
    pub particles: Vec<Particle>,
    /// What the solver last measured at each particle, in the same order.
    pub readings: Vec<Reading>,
    pub proxies: Proxies,
    /// The contents of the particles that have no proxy cell.
    pub carried: Vec<Contents>,
    pub stiffening: Stiffening,
    /// What the liquid is doing in each tile of the zone's [`Tiling`](super::Tiling). If it is empty, all is awake.
    pub rest: Vec<Rest>,
    /// It is set while all is asleep. Whatever changes the particles must clear it.
    pub undisturbed: Scratch<Option<Undisturbed>>,
    pub solver: Scratch<Solver>,
    /// The body that each of the solver's moving walls has stood for in this tick.
    pub wall_bodies: Scratch<Vec<BodyId>>,
    /// For placing proxy cells, the head of a list of particles for each pixel. All are zero between ticks.
    pub heads: Scratch<Vec<u32>>,
    /// For closing holes among proxy cells, the index of the one in each pixel.
    pub proxy_indices: Scratch<Vec<u32>>,
}

/// Where a particle's contents are.
#[derive(Clone, Copy)]
pub enum ContentsAt {
    /// In the cell with this index in [`SphZone::proxies`].
    Proxy(usize),
    /// At this index in [`SphZone::carried`].
    Carried(usize),
}

impl ContentsAt {
    #[inline]
    pub fn of(particle: &Particle) -> Self {
        let index = (particle.id / 2) as usize;
        if particle.id.is_multiple_of(2) { Self::Proxy(index) } else { Self::Carried(index) }
    }

    /// Packs it into a particle's `id`.
    #[inline]
    pub fn id(self) -> u32 {
        match self {
            Self::Proxy(index) => 2 * index as u32,
            Self::Carried(index) => 2 * index as u32 + 1,
        }
    }
}

impl SphZone {
    /// Makes a zone with no particles.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            particles: Vec::new(),
            readings: Vec::new(),
            proxies: Proxies::default(),
            carried: Vec::new(),
            stiffening: Stiffening::NONE,
            rest: Vec::new(),
            undisturbed: Scratch::default(),
            solver: Scratch::default(),
            wall_bodies: Scratch::default(),
            heads: Scratch::default(),
            proxy_indices: Scratch::default(),
        }
    }

    /// The options that the solver runs with under the present load.
    pub fn solver_settings(&self) -> Settings {
        self.settings.stiffened(self.stiffening)
    }

    /// Wakes all the particles.
    pub fn wake(&mut self) {
        self.rest.clear();
        *self.undisturbed = None;
    }

    pub fn material_of(&self, particle: &Particle, world: &World) -> MaterialId {
        match ContentsAt::of(particle) {
            ContentsAt::Proxy(index) => world.id(self.proxies.place_of(index)),
            ContentsAt::Carried(index) => self.carried[index].cell.material,
        }
    }

    /// Drops the particles for which `keep` is false, with their readings. It may change those that it keeps.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut Particle) -> bool) {
        *self.undisturbed = None;
        let mut kept = 0;
        for index in 0..self.particles.len() {
            if keep(&mut self.particles[index]) {
                self.particles[kept] = self.particles[index];
                self.readings[kept] = self.readings[index];
                kept += 1;
            }
        }
        self.particles.truncate(kept);
        self.readings.truncate(kept);
    }

    /// Moves the particles that `should_go` into a new zone, with their readings and contents. Those that share a proxy
    /// cell with one go too.
    pub fn split_off(&mut self, should_go: impl Fn(&Particle) -> bool) -> Self {
        let mut does_proxy_go = vec![false; self.proxies.len()];
        for particle in &self.particles {
            if let ContentsAt::Proxy(index) = ContentsAt::of(particle) {
                does_proxy_go[index] |= should_go(particle);
            }
        }
        let mut gone = Self::new(self.settings);
        let mut new_indices = Vec::with_capacity(self.proxies.len());
        for (proxy, &goes) in std::mem::take(&mut self.proxies.0).into_iter().zip(&does_proxy_go) {
            let proxies = if goes { &mut gone.proxies } else { &mut self.proxies };
            new_indices.push(proxies.len());
            proxies.0.push(proxy);
        }

        let carried = std::mem::take(&mut self.carried);
        let readings = std::mem::take(&mut self.readings);
        for (mut particle, reading) in std::mem::take(&mut self.particles).into_iter().zip(readings) {
            let goes = match ContentsAt::of(&particle) {
                ContentsAt::Proxy(index) => does_proxy_go[index],
                ContentsAt::Carried(_) => should_go(&particle),
            };
            let zone = if goes { &mut gone } else { &mut *self };
            particle.id = match ContentsAt::of(&particle) {
                ContentsAt::Proxy(index) => ContentsAt::Proxy(new_indices[index]).id(),
                ContentsAt::Carried(index) => {
                    zone.carried.push(carried[index].clone());
                    ContentsAt::Carried(zone.carried.len() - 1).id()
                }
            };
            zone.particles.push(particle);
            zone.readings.push(reading);
        }
        gone
    }

    /// Takes back the particles that [`split_off`](Self::split_off) took out.
    pub fn rejoin(&mut self, mut other: Self) {
        for particle in &mut other.particles {
            particle.id = match ContentsAt::of(particle) {
                ContentsAt::Proxy(index) => ContentsAt::Proxy(self.proxies.len() + index).id(),
                ContentsAt::Carried(index) => ContentsAt::Carried(self.carried.len() + index).id(),
            };
        }
        self.particles.append(&mut other.particles);
        self.readings.append(&mut other.readings);
        self.proxies.0.append(&mut other.proxies.0);
        self.carried.append(&mut other.carried);
    }

    /// Whether a particle's contents are where its `id` says.
    pub(super) fn has_contents_of(&self, particle: &Particle) -> bool {
        match ContentsAt::of(particle) {
            ContentsAt::Proxy(index) => index < self.proxies.len(),
            ContentsAt::Carried(index) => index < self.carried.len(),
        }
    }

    /// Reports the particles that carry their own contents. The others are counted as their cells.
    pub(super) fn count_matter(&self, depth: u32, count: &mut MatterCount) {
        for particle in &self.particles {
            if let ContentsAt::Carried(index) = ContentsAt::of(particle) {
                count.add(Pos::under(particle.position), self.carried[index].cell.material, f64::from(depth).recip());
            }
        }
    }

    /// The memory that a clone holds, in bytes.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.particles[..])
            + size_of_val(&self.readings[..])
            + self.proxies.bytes()
            + size_of_val(&self.rest[..])
            + size_of_val(&self.carried[..])
            + self.carried.iter().map(Contents::heap_bytes).sum::<usize>()
    }
}
