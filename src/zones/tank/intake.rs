//! From cells to particles.

use super::{Shape, is_liquid, stray};
use crate::{
    bits,
    fluid::sph::{Particle, Reading},
    limits,
    registry::{EIGHTHS, EMPTY, MaterialId},
    world::{Holder, Mask, Pos, Purpose, Seat, Stage, Tank, World, cells_of},
};

/// Cells a tick. A perfect lattice would stand like a stack of bricks, so each particle starts with up to this much.
const JITTER: f32 = 0.02;

/// Passes pushes on to the particles, and drops those whose cell has been used up, moved or changed to something else.
pub fn read_back(world: &mut World, tank: &mut Tank, depth: u32) {
    if tank.carried.iter().any(|contents| !is_liquid(world, contents.cell.material)) {
        let registry = world.registry.clone();
        drop_particles(world, tank, depth, |material, _| registry[material].kind != crate::registry::Kind::Liquid);
    }
    let (mut kept, mut is_changed) = (0, false);
    let mut outcomes = Vec::with_capacity(tank.seats.len());
    tank.seats.retain_mut(|seat| {
        let cell = world.cell(seat.at);
        let stays = cell.is_seated() && is_liquid(world, cell.material);
        let before = std::mem::replace(&mut seat.velocity, [cell.vx, cell.vy]);
        let push = [0, 1].map(|axis| (f32::from(seat.velocity[axis]) - f32::from(before[axis])) / EIGHTHS as f32);
        outcomes.push(stays.then_some((Holder::Seat(kept).id(), push)));
        kept += usize::from(stays);
        is_changed |= !stays || before != seat.velocity;
        if !stays {
            world.unseat(seat.at);
        }
        stays
    });
    if is_changed {
        tank.retain(|particle| match Holder::of(particle) {
            Holder::Carried(_) => true,
            Holder::Seat(index) => outcomes[index].is_some_and(|(id, [dx, dy])| {
                (particle.id, particle.velocity[0], particle.velocity[1]) =
                    (id, particle.velocity[0] + dx, particle.velocity[1] + dy);
                true
            }),
        });
    }
}

/// Makes strays of the unseated particles whose material and place are such that they `leave`.
pub fn drop_particles(world: &mut World, tank: &mut Tank, depth: u32, leave: impl Fn(MaterialId, Pos) -> bool) {
    let (old, mut carried) = (std::mem::take(&mut tank.carried), Vec::new());
    tank.retain(|particle| {
        let Holder::Carried(index) = Holder::of(particle) else { return true };
        let leaves = leave(old[index].cell.material, Pos::under(particle.position));
        if leaves {
            world.zones.strays.push(stray(particle, &old[index], depth));
        } else {
            particle.id = Holder::Carried(carried.len()).id();
            carried.push(old[index].clone());
        }
        !leaves
    });
    tank.carried = carried;
}

/// Makes particles of the liquid cells that have come into the zone, for as long as there is room.
pub fn capture(world: &mut World, tank: &mut Tank, (area, depth): Shape, awake: &Mask) {
    let elsewhere: usize = world.zones.tanks().map(|(_, other)| other.particles.len()).sum();
    let dice = world.dice(Purpose::Zones);
    let loose_liquid = |(start, word): (Pos, u64)| {
        let cells = world.planes.word(start);
        let loose = bits::filter(word, |x| !cells[x].is_seated() & (cells[x].material != EMPTY));
        cells_of(start, bits::filter(loose, |x| is_liquid(world, cells[x].material)))
    };
    let arrivals: Vec<Pos> = awake.words_within(area).flat_map(loose_liquid).collect();
    let room = limits::PARTICLES.saturating_sub(elsewhere + tank.particles.len());
    let (admitted, waiting) = arrivals.split_at(arrivals.len().min(room / depth as usize));
    waiting.iter().for_each(|&pos| world.activity.next(Stage::Zones).add(pos));
    reserve_snugly(&mut tank.particles, admitted.len() * depth as usize);
    reserve_snugly(&mut tank.readings, admitted.len() * depth as usize);
    reserve_snugly(&mut tank.seats, admitted.len());
    for &pos in admitted {
        let cell = world.cell(pos);
        let (mut dice, id) = (dice.at(pos), Holder::Seat(tank.seats.len()).id());
        let [vx, vy] = cell.momentum();
        for layer in 0..depth {
            let [dx, dy, dz] = std::array::from_fn(|_| (dice.unit() - 0.5) * JITTER);
            let position = [pos.x as f32 + 0.5, pos.y as f32 + 0.5, layer as f32 + 0.5];
            tank.particles.push(Particle::new(position, [vx + dx, vy + dy, if depth > 1 { dz } else { 0.0 }], id));
            tank.readings.push(Reading { density: 1.0, ..Reading::default() });
        }
        tank.seats.push(Seat { at: pos, velocity: [cell.vx, cell.vy] });
        world.seat_in_place(pos);
    }
}

/// Grows by a sixteenth at least. Doubling would waste up to 80 bytes a particle.
fn reserve_snugly<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more.max(items.len() / 16));
    }
}

impl Tank {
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
