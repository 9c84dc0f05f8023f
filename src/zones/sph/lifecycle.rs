//! What happens to an SPH zone between ticks: it is made, changed, emptied, or brought up to date.

use super::{
    intake,
    outflow::release_carrying_particles,
    read_back::{follow_proxies, read_back},
};
use crate::{
    fluid::sph::Settings,
    world::{Fluid, Pos, Region, SphZone, Stage, World},
    zones::list::with_zone,
};

/// Makes a zone with no particles, and wakes its cells so that it will take in the liquid among them.
pub fn make(world: &mut World, region: Region, settings: Settings) -> Box<SphZone> {
    world.activity.next(Stage::Zones).add_rect(region.area);
    Box::new(SphZone::new(settings))
}

/// Moves a zone to a new region and gives it new options. It keeps the particles that are in the new area, unless
/// the depth changes, and with it how much matter a particle is.
pub fn change(world: &mut World, sph_zone: &mut SphZone, old_region: Region, region: Region, settings: Settings) {
    if region != old_region {
        world.activity.next(Stage::Zones).add_rect(region.area);
    }
    if region != old_region || settings != sph_zone.settings {
        sph_zone.wake();
    }
    let has_new_depth = region.depth != old_region.depth;
    release(world, sph_zone, old_region.depth, |pos| has_new_depth || !region.area.contains(pos));
    sph_zone.settings = settings;
}

/// Gives particles back to the world. A proxy cell whose place `should_leave` becomes an ordinary cell, and a carrying
/// particle whose place does becomes pending matter.
pub fn release(world: &mut World, sph_zone: &mut SphZone, depth: u32, should_leave: impl Fn(Pos) -> bool) {
    read_back(world, sph_zone, depth);
    for pos in sph_zone.proxies.places() {
        if should_leave(pos) {
            world.release_proxy(pos);
        }
    }
    release_carrying_particles(world, sph_zone, depth, |_, pos| should_leave(pos));
    // This finds the released cells lost, and drops their particles.
    read_back(world, sph_zone, depth);
}

/// Brings every SPH zone up to date with what has been drawn since the last tick.
pub fn refresh(world: &mut World) {
    if world.layers.zones.sph_zones().next().is_none() {
        return;
    }
    let awake = world.activity.peek(Stage::Zones).clone();
    for index in 0..world.layers.zones.list.len() {
        with_zone(world, index, |world, zone| {
            let region = zone.region();
            if let Fluid::Sph(sph_zone) = &mut zone.fluid {
                read_back(world, sph_zone, region.depth);
                intake::take_in_liquid(world, sph_zone, region, &awake);
            }
        });
    }
}

/// Returns a copy of one of the world's zones as [`refresh`] would leave it, for reading. The world is not changed.
pub fn up_to_date(world: &World, sph_zone: &SphZone, region: Region) -> SphZone {
    let mut copy = sph_zone.clone();
    follow_proxies(world, &mut copy);

    let particle_count = intake::count_particles(world) - sph_zone.particles.len() + copy.particles.len();
    let capacity = intake::cells_within_limit(particle_count, region.depth);
    let mut whole_zone = world.mask();
    whole_zone.add_rect(region.area);
    for pos in intake::find_new_liquid(world, region.area, &whole_zone).into_iter().take(capacity) {
        intake::add_particles(world, &mut copy, pos, region.depth);
        copy.proxies.preview_claim(world, pos);
    }
    copy
}
