//! What an SPH zone holds.

use super::scratch::Scratch;
use crate::{
    fluid::sph::{Particle, Reading, Settings, Solver},
    registry::MaterialId,
    world::{World, contents::Contents, layer::MatterCount, pos::Pos, proxy::Proxies},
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
    pub solver: Scratch<Solver>,
    /// For placing proxy cells, the head of a list of particles for each pixel. All are zero between ticks.
    pub heads: Scratch<Vec<u32>>,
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
            solver: Scratch::default(),
            heads: Scratch::default(),
        }
    }

    pub fn material_of(&self, particle: &Particle, world: &World) -> MaterialId {
        match ContentsAt::of(particle) {
            ContentsAt::Proxy(index) => world.id(self.proxies.place_of(index)),
            ContentsAt::Carried(index) => self.carried[index].cell.material,
        }
    }

    /// Drops the particles for which `keep` is false, with their readings. It may change those that it keeps.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut Particle) -> bool) {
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
            + size_of_val(&self.carried[..])
            + self.carried.iter().map(Contents::heap_bytes).sum::<usize>()
    }
}
