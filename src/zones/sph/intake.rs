//! From cells to particles.

use super::{Shape, is_liquid, matter};
use crate::{
    bits,
    fluid::sph::{Particle, Reading},
    limits,
    registry::{EIGHTHS, EMPTY, MaterialId},
    world::{ContentsAt, Mask, Pos, ProxyCell, Purpose, SphZone, Stage, World, cells_of},
};

/// Cells a tick. A perfect lattice would stand like a stack of bricks, so each particle starts with up to this much.
const JITTER: f32 = 0.02;

/// Passes pushes on to the particles, and drops those whose cell has been used up, moved or changed to something else.
pub fn read_back(world: &mut World, sph_zone: &mut SphZone, depth: u32) {
    if sph_zone.carried.iter().any(|contents| !is_liquid(world, contents.cell.material)) {
        let registry = world.registry.clone();
        drop_particles(world, sph_zone, depth, |material, _| registry[material].kind != crate::registry::Kind::Liquid);
    }
    let (mut kept, mut is_changed) = (0, false);
    let mut outcomes = Vec::with_capacity(sph_zone.proxies.len());
    sph_zone.proxies.retain_mut(|proxy| {
        let cell = world.cell(proxy.at);
        let stays = cell.is_proxy() && is_liquid(world, cell.material);
        let before = std::mem::replace(&mut proxy.velocity, [cell.vx, cell.vy]);
        let push = [0, 1].map(|axis| (f32::from(proxy.velocity[axis]) - f32::from(before[axis])) / EIGHTHS as f32);
        outcomes.push(stays.then_some((ContentsAt::Proxy(kept).id(), push)));
        kept += usize::from(stays);
        is_changed |= !stays || before != proxy.velocity;
        if !stays {
            world.release_proxy(proxy.at);
        }
        stays
    });
    if is_changed {
        sph_zone.retain(|particle| match ContentsAt::of(particle) {
            ContentsAt::Carried(_) => true,
            ContentsAt::Proxy(index) => outcomes[index].is_some_and(|(id, [dx, dy])| {
                (particle.id, particle.velocity[0], particle.velocity[1]) =
                    (id, particle.velocity[0] + dx, particle.velocity[1] + dy);
                true
            }),
        });
    }
}

/// Makes strays of the unseated particles whose material and place are such that they `leave`.
pub fn drop_particles(world: &mut World, sph_zone: &mut SphZone, depth: u32, leave: impl Fn(MaterialId, Pos) -> bool) {
    let (old, mut carried) = (std::mem::take(&mut sph_zone.carried), Vec::new());
    sph_zone.retain(|particle| {
        let ContentsAt::Carried(index) = ContentsAt::of(particle) else { return true };
        let leaves = leave(old[index].cell.material, Pos::under(particle.position));
        if leaves {
            world.zones.pending.push(matter(particle, &old[index], depth));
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
    let elsewhere: usize = world.zones.sph_zones().map(|(_, other)| other.particles.len()).sum();
    let rng = world.rng(Purpose::Zones);
    let loose_liquid = |(start, word): (Pos, u64)| {
        let cells = world.planes.word(start);
        let loose = bits::filter(word, |x| !cells[x].is_proxy() & (cells[x].material != EMPTY));
        cells_of(start, bits::filter(loose, |x| is_liquid(world, cells[x].material)))
    };
    let arrivals: Vec<Pos> = awake.words_within(area).flat_map(loose_liquid).collect();
    let spare = limits::PARTICLES.saturating_sub(elsewhere + sph_zone.particles.len());
    let (admitted, waiting) = arrivals.split_at(arrivals.len().min(spare / depth as usize));
    waiting.iter().for_each(|&pos| world.activity.next(Stage::Zones).add(pos));
    reserve_snugly(&mut sph_zone.particles, admitted.len() * depth as usize);
    reserve_snugly(&mut sph_zone.readings, admitted.len() * depth as usize);
    reserve_snugly(&mut sph_zone.proxies, admitted.len());
    for &pos in admitted {
        let cell = world.cell(pos);
        let (mut rng, id) = (rng.at(pos), ContentsAt::Proxy(sph_zone.proxies.len()).id());
        let [vx, vy] = cell.particle_velocity();
        for layer in 0..depth {
            let [dx, dy, dz] = std::array::from_fn(|_| (rng.unit() - 0.5) * JITTER);
            let position = [pos.x as f32 + 0.5, pos.y as f32 + 0.5, layer as f32 + 0.5];
            sph_zone.particles.push(Particle::new(position, [vx + dx, vy + dy, if depth > 1 { dz } else { 0.0 }], id));
            sph_zone.readings.push(Reading { density: 1.0, ..Reading::default() });
        }
        sph_zone.proxies.push(ProxyCell { at: pos, velocity: [cell.vx, cell.vy] });
        world.make_proxy(pos);
    }
}

/// Grows by a sixteenth at least. Doubling would waste up to 80 bytes a particle.
fn reserve_snugly<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more.max(items.len() / 16));
    }
}

impl SphZone {
    /// Keeps `readings` in step.
    pub(in crate::zones) fn retain(&mut self, mut keep: impl FnMut(&mut Particle) -> bool) {
        let mut kept = 0;
        for index in 0..self.particles.len() {
            if keep(&mut self.particles[index]) {
                (self.particles[kept], self.readings[kept]) = (self.particles[index], self.readings[index]);
                kept += 1;
            }
        }
        self.particles.truncate(kept);
        self.readings.truncate(kept);
    }
}
