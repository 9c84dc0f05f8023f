//! What zones hold, and the ledger that counts it. `zones` makes it move.

use std::ops::{Deref, DerefMut};

use super::{Contents, Pos, World, shapes::Rect};
use crate::{
    fluid::{smoke, sph},
    registry::{MaterialId, MaterialSet},
};

pub type ZoneId = u32;

#[derive(Clone, Debug, Default)]
pub struct Zones {
    pub list: Vec<Zone>,
    /// How many there have been, so that no id is used twice.
    pub made: ZoneId,
    pub pending: Vec<PendingMatter>,
    /// The centres and radii of blasts that the air has yet to feel.
    pub blasts: Vec<(Pos, f32)>,
}

#[derive(Clone, Debug)]
pub struct Zone {
    pub id: ZoneId,
    pub area: Rect,
    pub depth: u32,
    pub fluid: Fluid,
}

#[derive(Clone, Debug)]
pub enum Fluid {
    Sph(Box<SphZone>),
    Smoke(Box<SmokeZone>),
}

/// An SPH zone's particles.
///
/// Between its steps, they stand in the world as cells that motion leaves alone, `depth` particles to a
/// cell, so that every other stage and every script treats them as it does cells. Those that
/// find no seat carry their own contents.
#[derive(Clone, Debug)]
pub struct SphZone {
    pub settings: sph::Settings,
    /// Each one's `id` is a [`ContentsAt`].
    pub particles: Vec<sph::Particle>,
    /// In the order of `particles`.
    pub readings: Vec<sph::Reading>,
    pub proxies: Vec<ProxyCell>,
    pub carried: Vec<Contents>,
    pub solver: Scratch<sph::Solver>,
    /// For seating: a number for each pixel, all zero between ticks.
    pub heads: Scratch<Vec<u32>>,
}

#[derive(Clone, Copy, Debug)]
pub struct ProxyCell {
    pub at: Pos,
    /// As the cell had it when last read, so that a push shows.
    pub velocity: [i8; 2],
}

/// Where a particle's contents are: an index into `seats` or into `carried`.
#[derive(Clone, Copy)]
pub enum ContentsAt {
    Proxy(usize),
    Carried(usize),
}

impl ContentsAt {
    #[inline]
    pub fn of(particle: &sph::Particle) -> Self {
        let index = (particle.id / 2) as usize;
        if particle.id.is_multiple_of(2) { Self::Proxy(index) } else { Self::Carried(index) }
    }

    #[inline]
    pub fn id(self) -> u32 {
        match self {
            Self::Proxy(index) => 2 * index as u32,
            Self::Carried(index) => 2 * index as u32 + 1,
        }
    }
}

/// A smoke zone's air.
#[derive(Clone, Debug)]
pub struct SmokeZone {
    pub air: smoke::Air,
    /// The material of each of the air's smokes.
    pub smokes: [Option<MaterialId>; smoke::SMOKES],
    pub exits: Vec<Exit>,
    /// Ticks since there was smoke, heat or a push; `None` once the air is still, and sleeps.
    pub idle: Option<u32>,
    /// It has not run a tick since it last slept.
    pub has_slept: bool,
    pub solver: Scratch<smoke::Solver>,
}

/// A column of the grid's padding.
#[derive(Clone, Debug)]
pub struct Exit {
    pub column: [i32; 2],
    /// Of each smoke, in cells: what has left here and is not yet a whole cell.
    pub remainders: [f64; smoke::SMOKES],
}

/// Matter that has left a zone and is not yet a cell: it is less than one, or has found no room.
#[derive(Clone, Debug)]
pub struct PendingMatter {
    pub at: Pos,
    pub contents: Contents,
    /// In cells.
    pub share: f64,
    /// It has not yet tried to land.
    pub is_fresh: bool,
}

impl PendingMatter {
    pub fn new(at: Pos, contents: Contents, share: f64) -> Self {
        Self { at, contents, share, is_fresh: true }
    }
}

/// Buffers that hold no state, and so are not copied with what owns them.
#[derive(Default)]
pub struct Scratch<T>(T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> std::fmt::Debug for Scratch<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Scratch")
    }
}

impl<T> Deref for Scratch<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl Zone {
    pub fn corner(&self) -> Pos {
        Pos::new(self.area.left, self.area.top)
    }

    pub fn sph(&self) -> Option<&SphZone> {
        if let Fluid::Sph(sph_zone) = &self.fluid { Some(sph_zone) } else { None }
    }

    pub fn smoke(&self) -> Option<&SmokeZone> {
        if let Fluid::Smoke(smoke_zone) = &self.fluid { Some(smoke_zone) } else { None }
    }
}

impl Zones {
    pub fn get(&self, id: ZoneId) -> Option<&Zone> {
        self.list.iter().find(|zone| zone.id == id)
    }

    pub fn sph_zones(&self) -> impl Iterator<Item = (&Zone, &SphZone)> {
        self.list.iter().filter_map(|zone| Some((zone, zone.sph()?)))
    }

    pub fn smoke_zones(&self) -> impl Iterator<Item = (&Zone, &SmokeZone)> {
        self.list.iter().filter_map(|zone| Some((zone, zone.smoke()?)))
    }

    /// Every cell that is held outside the world's planes, and the material of every smoke.
    pub(super) fn matter_mut(&mut self) -> (Vec<&mut Contents>, Vec<&mut MaterialId>) {
        let (mut contents, mut smokes) =
            (Vec::from_iter(self.pending.iter_mut().map(|matter| &mut matter.contents)), Vec::new());
        for zone in &mut self.list {
            match &mut zone.fluid {
                Fluid::Sph(sph_zone) => contents.extend(&mut sph_zone.carried),
                Fluid::Smoke(smoke_zone) => smokes.extend(smoke_zone.smokes.iter_mut().flatten()),
            }
        }
        (contents, smokes)
    }
}

impl SmokeZone {
    /// Asleep, and closed until its obstacles have been set.
    pub fn new(size: [u32; 3], settings: smoke::Settings) -> Self {
        let air = smoke::Air::new(size, settings);
        let [wide, high, _] = air.lattice.counts.map(|count| count as i32);
        let ring = (0..wide).flat_map(|x| [[x, -1], [x, high]]).chain((0..high).flat_map(|y| [[-1, y], [wide, y]]));
        let exits = ring.map(|column| Exit { column, remainders: Default::default() }).collect();
        Self { air, exits, smokes: Default::default(), idle: None, has_slept: true, solver: Default::default() }
    }
}

impl SphZone {
    pub fn new(settings: sph::Settings) -> Self {
        let (particles, readings, proxies, carried, solver, heads) = Default::default();
        Self { settings, particles, readings, proxies, carried, solver, heads }
    }

    pub fn material_of(&self, particle: &sph::Particle, world: &World) -> MaterialId {
        match ContentsAt::of(particle) {
            ContentsAt::Proxy(index) => world.id(self.proxies[index].at),
            ContentsAt::Carried(index) => self.carried[index].cell.material,
        }
    }
}

impl World {
    /// Tells `add` of all that is in `area` and not a cell, as materials and amounts in cells.
    fn ledger(&self, area: Rect, is_wanted: impl Fn(MaterialId) -> bool, mut add: impl FnMut(MaterialId, f64)) {
        let mut add_at = |pos: Pos, material: MaterialId, amount: f64| {
            if area.contains(pos) && is_wanted(material) {
                add(material, amount);
            }
        };
        self.zones.pending.iter().for_each(|matter| add_at(matter.at, matter.contents.cell.material, matter.share));
        for (zone, sph_zone) in self.zones.sph_zones() {
            for particle in
                sph_zone.particles.iter().filter(|particle| matches!(ContentsAt::of(particle), ContentsAt::Carried(_)))
            {
                add_at(
                    Pos::under(particle.position),
                    sph_zone.material_of(particle, self),
                    f64::from(zone.depth).recip(),
                );
            }
        }
        for (zone, SmokeZone { air, smokes, exits, .. }) in self.zones.smoke_zones() {
            let (lattice, obstacles) = (&air.lattice, &air.obstacles);
            for (smoke, material) in
                smokes.iter().enumerate().filter_map(|(smoke, it)| Some((smoke, it.filter(|&it| is_wanted(it))?)))
            {
                for exit in exits.iter().filter(|exit| exit.remainders[smoke] != 0.0) {
                    add_at(zone.corner() + obstacles.exit_of(exit.column), material, exit.remainders[smoke]);
                }
                if area.within(zone.area) == zone.area {
                    add_at(zone.corner(), material, air.mass(smoke));
                    continue;
                }
                for (cell, &density) in air.smokes[smoke].iter().enumerate().filter(|(_, density)| **density != 0.0) {
                    add_at(
                        zone.corner() + obstacles.pixel_of(lattice, cell),
                        material,
                        f64::from(density) * air.cell_volume(),
                    );
                }
            }
        }
    }

    /// In cells, with what zones hold.
    pub fn amount(&self, set: &MaterialSet, area: Option<Rect>) -> f64 {
        let in_area = |area: Rect| area.cells().filter(|&pos| set.contains(self.id(pos))).count() as u64;
        let mut amount = area.map_or_else(|| self.count(set), in_area) as f64;
        self.ledger(area.unwrap_or(Rect::EVERYWHERE), |material| set.contains(material), |_, more| amount += more);
        tidy(amount)
    }

    /// As [`amount`](Self::amount), for each material by its number.
    pub fn amounts(&self) -> Vec<f64> {
        let mut amounts: Vec<f64> = self.census.iter().copied().map(f64::from).collect();
        self.ledger(Rect::EVERYWHERE, |_| true, |material, more| amounts[material.index()] += more);
        amounts.into_iter().map(tidy).collect()
    }
}

/// Takes off the rounding error of adding up thirds and the like.
fn tidy(amount: f64) -> f64 {
    if (amount - amount.round()).abs() < 1e-5 { amount.round() } else { amount }
}
