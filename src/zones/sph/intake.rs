//! Makes particles of the liquid cells that come into a zone. Each cell stays where it is, as their proxy cell.

use super::materials::is_liquid;
use crate::{
    bits,
    fluid::sph::{Particle, Reading},
    limits,
    registry::EMPTY,
    world::{ContentsAt, Mask, Pos, Purpose, Region, Rng, SphZone, Stage, World, cells_of, shapes::Rect},
};

/// The width of the range of random velocity that a new particle gets along each axis, in cells a tick. Without it,
/// a perfect lattice would stand like a stack of bricks.
const JITTER: f32 = 0.02;
/// A full list of particles grows by at least its length over this. Doubling would waste up to 80 bytes a particle.
const GROWTH_DIVISOR: usize = 16;

/// Makes particles of the awake liquid cells in the zone, up to the limit on particles. The zone must be out of the
/// world's list. Cells past the limit stay awake, to try again.
pub fn take_in_liquid(world: &mut World, sph_zone: &mut SphZone, region: Region, awake: &Mask) {
    let new_liquid = find_new_liquid(world, region.area, awake);
    let capacity = cells_within_limit(count_particles(world) + sph_zone.particles.len(), region.depth);
    let (accepted, refused) = new_liquid.split_at(new_liquid.len().min(capacity));
    for &pos in refused {
        world.activity.next(Stage::Zones).add(pos);
    }

    if !accepted.is_empty() {
        *sph_zone.undisturbed = None;
    }
    let new_particles = accepted.len() * region.depth as usize;
    reserve_sparingly(&mut sph_zone.particles, new_particles);
    reserve_sparingly(&mut sph_zone.readings, new_particles);
    sph_zone.proxies.reserve_exact(accepted.len());
    for &pos in accepted {
        add_particles(world, sph_zone, pos, region.depth);
        sph_zone.proxies.claim(world, pos);
    }
}

/// Counts the particles of all the zones that are in the world's list.
pub fn count_particles(world: &World) -> usize {
    world.layers.zones.sph_zones().map(|(_, sph_zone)| sph_zone.particles.len()).sum()
}

/// Returns how many more cells a zone of this depth may take in, when all zones together have `particle_count`.
pub fn cells_within_limit(particle_count: usize, depth: u32) -> usize {
    limits::PARTICLES.saturating_sub(particle_count) / depth as usize
}

/// Lists the cells of `among` in `area` that are liquid and are not proxy cells.
pub fn find_new_liquid(world: &World, area: Rect, among: &Mask) -> Vec<Pos> {
    let mut found = Vec::new();
    for (start, word) in among.words_within(area) {
        let cells = world.grid().word(start);
        // Proxy cells and air are ruled out first, with no branch, so that only the rest are looked up in the table.
        let ordinary = bits::filter(word, |x| !cells[x].is_proxy() & (cells[x].material != EMPTY));
        let liquid = bits::filter(ordinary, |x| is_liquid(world, cells[x].material));
        found.extend(cells_of(start, liquid));
    }
    found
}

/// Adds a particle in each layer of the depth for the cell at `pos`, which must become the zone's next proxy cell.
pub fn add_particles(world: &World, sph_zone: &mut SphZone, pos: Pos, depth: u32) {
    let mut rng = world.rng(Purpose::Zones).at(pos);
    let id = ContentsAt::Proxy(sph_zone.proxies.len()).id();
    let [vx, vy] = world.cell(pos).particle_velocity();
    for layer in 0..depth {
        let position = [pos.x as f32 + 0.5, pos.y as f32 + 0.5, layer as f32 + 0.5];
        let mut velocity = [vx + jitter(&mut rng), vy + jitter(&mut rng), jitter(&mut rng)];
        if depth == 1 {
            velocity[2] = 0.0;
        }
        sph_zone.particles.push(Particle::new(position, velocity, id));
        sph_zone.readings.push(Reading { density: 1.0, ..Reading::default() });
    }
}

/// Draws a small random velocity along one axis, in cells a tick.
fn jitter(rng: &mut Rng) -> f32 {
    (rng.unit() - 0.5) * JITTER
}

/// Reserves space for `more` items. See [`GROWTH_DIVISOR`].
fn reserve_sparingly<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more.max(items.len() / GROWTH_DIVISOR));
    }
}
