//! From particles to cells: each `depth` particles of one material take a seat in the world.
//!
//! Particles do not lie one to a pixel, so some pixels have too many and some too few. Those that are
//! left over look for the gaps nearby, so that a pool has no holes for air to be in.

use super::{Shape, matter};
use crate::{
    fluid::sph::Particle,
    registry::{EMPTY, Kind, MaterialId, Mover},
    world::{Contents, ContentsAt, Pos, Proxies, Purpose, SphZone, World, shapes::Rect},
};

/// The pixels that a leftover particle tries, nearest first, each with the index of the one that it is reached through.
#[rustfmt::skip]
const SEARCH: [([i32; 2], usize); 25] = [
    ([0, 0], 0), ([0, 1], 0), ([-1, 0], 0), ([1, 0], 0), ([0, -1], 0),
    ([-1, 1], 1), ([1, 1], 1), ([-1, -1], 2), ([1, -1], 3), ([0, 2], 1), ([-2, 0], 2), ([2, 0], 3), ([0, -2], 4),
    ([-1, 2], 5), ([1, 2], 6), ([-2, 1], 10), ([2, 1], 11), ([-2, -1], 7), ([2, -1], 8), ([-1, -2], 12), ([1, -2], 12),
    ([0, 3], 9), ([-3, 0], 10), ([3, 0], 11), ([0, -3], 12),
];
/// How far lighter matter is lifted out of the way, and past how many seats.
const LIFT: i32 = 16;
const LIFT_PAST_SEATS: usize = 3;
const NONE: u32 = 0;

struct Seating<'a> {
    world: &'a mut World,
    particles: &'a mut [Particle],
    cargo: &'a [Contents],
    proxies: &'a mut Proxies,
    area: Rect,
    depth: usize,
    /// For each pixel, the list of its unseated particles. Links are indices plus one.
    heads: &'a mut [u32],
    links: Vec<u32>,
    party: Vec<(usize, usize)>,
}

/// The particles' ids are indices into `cargo`, and become [`ContentsAt`]s.
pub fn place(world: &mut World, sph_zone: &mut SphZone, (area, depth): Shape, cargo: &[Contents]) {
    if sph_zone.particles.iter().any(|particle| !area.contains(Pos::under(particle.position))) {
        sph_zone.retain(|particle| {
            let is_inside = area.contains(Pos::under(particle.position));
            world
                .layers
                .zones
                .pending
                .extend((!is_inside).then(|| matter(particle, &cargo[particle.id as usize], depth)));
            is_inside
        });
    }
    let SphZone { particles, proxies, carried, heads, .. } = sph_zone;
    if heads.len() != area.area() as usize {
        **heads = vec![NONE; area.area() as usize];
    }
    let (count, is_reversed) = (particles.len(), world.tick() % 2 == 1);
    let mut seating = Seating {
        world,
        cargo,
        proxies,
        area,
        heads,
        particles,
        depth: depth as usize,
        links: vec![NONE; count],
        party: Vec::new(),
    };

    // The order turns round every tick, so that none is always last in its pixel.
    let mut wet = Vec::with_capacity(count / depth as usize);
    for index in (0..count).map(|index| if is_reversed { count - 1 - index } else { index }) {
        let pos = Pos::under(seating.particles[index].position);
        let head = &mut seating.heads[area.index_of(pos)];
        seating.links[index] = std::mem::replace(head, index as u32 + 1);
        wet.extend((seating.links[index] == NONE).then_some(pos));
    }
    if is_reversed {
        wet.reverse();
    }
    wet.retain(|&pos| !seating.seat_own(pos) || seating.heads[area.index_of(pos)] != NONE);
    for &pos in &wet {
        while seating.seat_nearby(pos, if is_reversed { -1 } else { 1 }) {}
    }
    for pos in wet {
        while let Some(index) = seating.take(area.index_of(pos), None) {
            let particle = &mut seating.particles[index];
            carried.push(cargo[particle.id as usize].clone());
            particle.id = ContentsAt::Carried(carried.len() - 1).id();
        }
    }
    float_powders(world, proxies, area);
}

impl Seating<'_> {
    #[inline]
    fn material(&self, index: usize) -> MaterialId {
        self.cargo[self.particles[index].id as usize].cell.material
    }

    /// Takes a particle off a pixel's list: the first, or the first of `material`.
    #[inline]
    fn take(&mut self, pixel: usize, material: Option<MaterialId>) -> Option<usize> {
        let (mut before, mut index) = (None, self.heads[pixel].checked_sub(1)? as usize);
        while material.is_some_and(|material| self.material(index) != material) {
            (before, index) = (Some(index), self.links[index].checked_sub(1)? as usize);
        }
        let next = self.links[index];
        *before.map_or(&mut self.heads[pixel], |before| &mut self.links[before]) = next;
        Some(index)
    }

    #[inline]
    fn invite(&mut self, pos: Pos, material: MaterialId) {
        let pixel = self.area.index_of(pos);
        while self.party.len() < self.depth
            && let Some(index) = self.take(pixel, Some(material))
        {
            self.party.push((pixel, index));
        }
    }

    #[inline]
    fn leading_material(&self, pos: Pos) -> Option<MaterialId> {
        Some(self.material(self.heads[self.area.index_of(pos)].checked_sub(1)? as usize))
    }

    #[inline]
    fn seat_own(&mut self, pos: Pos) -> bool {
        let Some(material) = self.leading_material(pos) else { return false };
        self.invite(pos, material);
        let has_room = self.world.id(pos) == EMPTY || make_room(self.world, pos, material);
        self.seat_party(has_room.then_some(pos))
    }

    /// `mirror` is 1 or -1.
    fn seat_nearby(&mut self, pos: Pos, mirror: i32) -> bool {
        let Some(material) = self.leading_material(pos) else { return false };
        let (mut reached, mut free) = ([true; SEARCH.len()], None);
        for (step, &([dx, dy], through)) in SEARCH.iter().enumerate() {
            let at = pos + [dx * mirror, dy];
            let id = self.world.id(at);
            let kind = self.world.registry().tables.movers[id.index()].kind;
            reached[step] =
                step == 0 || reached[through] && self.area.contains(at) && matches!(kind, Kind::Liquid | Kind::Gas);
            if reached[step] {
                free = free.or((id == EMPTY).then_some(at));
                self.invite(at, material);
                if free.is_some() && self.party.len() == self.depth {
                    break;
                }
            }
        }
        self.seat_party(free)
    }

    /// Seats the party if it is complete and has somewhere to sit; else sends it back.
    #[inline]
    fn seat_party(&mut self, free: Option<Pos>) -> bool {
        let Some(at) = free.filter(|_| self.party.len() == self.depth) else {
            while let Some((pixel, index)) = self.party.pop() {
                self.links[index] = std::mem::replace(&mut self.heads[pixel], index as u32 + 1);
            }
            return false;
        };
        let mut contents = self.cargo[self.particles[self.party[0].1].id as usize].clone();
        let (mut sums, id) = ([0.0; 3], ContentsAt::Proxy(self.proxies.len()).id());
        for (_, index) in self.party.drain(..) {
            let particle = &mut self.particles[index];
            let warmer = self.cargo[particle.id as usize].temperature - contents.temperature;
            sums = [sums[0] + particle.velocity[0], sums[1] + particle.velocity[1], sums[2] + warmer];
            particle.id = id;
        }
        let [vx, vy, warmer] = if self.depth == 1 { sums } else { sums.map(|sum| sum / self.depth as f32) };
        contents.cell.throw([vx, vy]);
        contents.temperature += warmer;
        self.proxies.place(self.world, at, contents);
        true
    }
}

fn mover(world: &World, material: MaterialId) -> &Mover {
    &world.registry().tables.movers[material.index()]
}

/// Lifts gas or a floating powder out of a pixel that `liquid` has risen into. A bubble deep down stays, and rises by itself.
#[cold]
fn make_room(world: &mut World, pos: Pos, liquid: MaterialId) -> bool {
    let is_lighter = |at: Pos| mover(world, liquid).displaces(mover(world, world.id(at)));
    let mut proxies = 0;
    let way = (0..=LIFT).map(|height| pos + [0, -height * world.down()]).take_while(|&at| {
        proxies += usize::from(world.cell(at).is_proxy());
        proxies <= LIFT_PAST_SEATS && (is_lighter(at) || at != pos && world.cell(at).is_proxy())
    });
    let air = way.into_iter().find(|&at| world.id(at) == EMPTY);
    air.map(|air| world.swap(pos, air)).is_some()
}

/// A liquid cell sinks through a lighter powder under it. Motion leaves seated cells alone, so that is done here.
fn float_powders(world: &mut World, proxies: &Proxies, area: Rect) {
    let (rng, down) = (world.rng(Purpose::Zones), world.down());
    for (proxy, below) in proxies.places().map(|at| (at, at + [0, down])) {
        let under = mover(world, world.id(below));
        if under.kind == Kind::Powder
            && area.contains(below)
            && mover(world, world.id(proxy)).displaces(under)
            && rng.at(below).chance(0.5)
        {
            world.swap(proxy, below);
        }
    }
}
