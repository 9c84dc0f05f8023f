//! Makes pending matter of the particles that leave a zone.

use crate::{
    fluid::sph::{BATCH, Particle},
    registry::MaterialId,
    workers::Workers,
    world::{Contents, ContentsAt, PendingMatter, Pos, Region, SphZone, World},
};

/// Adds a particle to the pending matter, still at its speed. It is `1 / depth` of a cell. The caller must drop it.
pub fn add_to_pending(world: &mut World, particle: &Particle, contents: &Contents, depth: u32) {
    let mut contents = contents.clone();
    contents.cell.throw([particle.velocity[0], particle.velocity[1]]);
    let share = f64::from(depth).recip();
    world.layers.zones.pending.push(PendingMatter::new(Pos::under(particle.position), contents, share));
}

/// Makes pending matter of the particles that the solver has moved out of the zone.
/// Each particle's `id` must be an index into `lifted`.
pub fn release_particles_outside(
    world: &mut World,
    sph_zone: &mut SphZone,
    region: Region,
    lifted: &[Contents],
    workers: Workers,
) {
    let is_inside = |particle: &Particle| region.area.contains(Pos::under(particle.position));
    if !workers.map(sph_zone.particles.chunks(BATCH), |batch| batch.iter().all(is_inside)).contains(&false) {
        return;
    }
    for particle in &sph_zone.particles {
        if !is_inside(particle) {
            add_to_pending(world, particle, &lifted[particle.id as usize], region.depth);
        }
    }
    sph_zone.retain(|particle| is_inside(particle));
}

/// Makes pending matter of the carrying particles whose material and place are such that they `should_leave`.
pub fn release_carrying_particles(
    world: &mut World,
    sph_zone: &mut SphZone,
    depth: u32,
    should_leave: impl Fn(MaterialId, Pos) -> bool,
) {
    let old_carried = std::mem::take(&mut sph_zone.carried);
    let mut carried = Vec::new();
    // One pass both drops particles and renumbers the rest, as there may be millions.
    sph_zone.retain(|particle| {
        let ContentsAt::Carried(index) = ContentsAt::of(particle) else { return true };
        let contents = &old_carried[index];
        if should_leave(contents.cell.material, Pos::under(particle.position)) {
            add_to_pending(world, particle, contents, depth);
            return false;
        }
        particle.id = ContentsAt::Carried(carried.len()).id();
        carried.push(contents.clone());
        true
    });
    sph_zone.carried = carried;
}
