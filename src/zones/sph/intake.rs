//! From cells to particles.

use super::{Shape, is_liquid, matter};
use crate::{
    bits,
    fluid::sph::{Particle, Reading},
    limits,
    registry::{EMPTY, MaterialId},
    world::{ContentsAt, Mask, Pos, ProxyFate, Purpose, SphZone, Stage, World, cells_of, shapes::Rect},
};

/// Cells a tick. A perfect lattice would stand like a stack of bricks, so each particle starts with up to this much.
const JITTER: f32 = 0.02;

/// Passes pushes on to the particles, and drops those whose cell has been used up, moved or changed to something else.
pub fn read_back(world: &mut World, sph_zone: &mut SphZone, depth: u32) {
    if sph_zone.carried.iter().any(|contents| !is_liquid(world, contents.cell.material)) {
        let registry = world.registry().clone();
        drop_particles(world, sph_zone, depth, |material, _| registry[material].kind != crate::registry::Kind::Liquid);
    }
    for pos in follow_proxies(world, sph_zone) {
        world.release_proxy(pos);
    }
}

/// The part of [`read_back`] that changes only the zone. Returns the places of the proxy cells that it has lost.
pub fn follow_proxies(world: &World, sph_zone: &mut SphZone) -> Vec<Pos> {
    let Some(fates) = sph_zone.proxies.read_back(world, |cell| is_liquid(world, cell.material)) else {
        return Vec::new();
    };
    sph_zone.retain(|particle| {
        let ContentsAt::Proxy(old_index) = ContentsAt::of(particle) else { return true };
        let ProxyFate::Kept { index, push } = fates[old_index] else { return false };
        particle.id = ContentsAt::Proxy(index as usize).id();
        particle.velocity[0] += push[0];
        particle.velocity[1] += push[1];
        true
    });
    let mut lost = Vec::new();
    for fate in fates {
        if let ProxyFate::Lost { at } = fate {
            lost.push(at);
        }
    }
    lost
}

/// Makes strays of the unseated particles whose material and place are such that they `leave`.
pub fn drop_particles(world: &mut World, sph_zone: &mut SphZone, depth: u32, leave: impl Fn(MaterialId, Pos) -> bool) {
    let (old, mut carried) = (std::mem::take(&mut sph_zone.carried), Vec::new());
    sph_zone.retain(|particle| {
        let ContentsAt::Carried(index) = ContentsAt::of(particle) else { return true };
        let leaves = leave(old[index].cell.material, Pos::under(particle.position));
        if leaves {
            world.layers.zones.pending.push(matter(particle, &old[index], depth));
        } else {
            particle.id = ContentsAt::Carried(carried.len()).id();
            carried.push(old[index].clone());
        }
        !leaves
    });
    sph_zone.carried = carried;
}

/// Makes particles of the liquid cells that have come into the zone, for as long as there is room.
pub fn capture(world: &mut World, sph_zone: &mut SphZone, (area, depth): Shape, awake: &Mask) {
    let elsewhere: usize = world.layers.zones.sph_zones().map(|(_, other)| other.particles.len()).sum();
    let arrivals = loose_liquid(world, area, awake);
    let spare = limits::PARTICLES.saturating_sub(elsewhere + sph_zone.particles.len());
    let (admitted, waiting) = arrivals.split_at(arrivals.len().min(spare / depth as usize));
    waiting.iter().for_each(|&pos| world.activity.next(Stage::Zones).add(pos));
    reserve_snugly(&mut sph_zone.particles, admitted.len() * depth as usize);
    reserve_snugly(&mut sph_zone.readings, admitted.len() * depth as usize);
    sph_zone.proxies.reserve_exact(admitted.len());
    for &pos in admitted {
        add_particles(world, sph_zone, pos, depth);
        sph_zone.proxies.claim(world, pos);
    }
}

/// The cells of `among` in `area` that are liquid and not proxies.
pub fn loose_liquid(world: &World, area: Rect, among: &Mask) -> Vec<Pos> {
    let mut found = Vec::new();
    for (start, word) in among.words_within(area) {
        let cells = world.grid().word(start);
        let loose = bits::filter(word, |x| !cells[x].is_proxy() & (cells[x].material != EMPTY));
        found.extend(cells_of(start, bits::filter(loose, |x| is_liquid(world, cells[x].material))));
    }
    found
}

/// Adds a particle in each layer of the depth for the cell at `pos`, which must become the zone's next proxy.
pub fn add_particles(world: &World, sph_zone: &mut SphZone, pos: Pos, depth: u32) {
    let mut rng = world.rng(Purpose::Zones).at(pos);
    let id = ContentsAt::Proxy(sph_zone.proxies.len()).id();
    let [vx, vy] = world.cell(pos).particle_velocity();
    for layer in 0..depth {
        let [dx, dy, dz] = std::array::from_fn(|_| (rng.unit() - 0.5) * JITTER);
        let position = [pos.x as f32 + 0.5, pos.y as f32 + 0.5, layer as f32 + 0.5];
        sph_zone.particles.push(Particle::new(position, [vx + dx, vy + dy, if depth > 1 { dz } else { 0.0 }], id));
        sph_zone.readings.push(Reading { density: 1.0, ..Reading::default() });
    }
}

/// Grows by a sixteenth at least. Doubling would waste up to 80 bytes a particle.
fn reserve_snugly<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more.max(items.len() / 16));
    }
}
