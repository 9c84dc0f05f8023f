//! One tick of an SPH zone.
//!
//! While the solver runs, the contents of all the particles are *lifted*: they are out of the grid and in one list,
//! and each particle's `id` is an index into that list and not a [`ContentsAt`].

use super::{
    bodies::{self, Thrust},
    floating::float_powders,
    gas,
    intake::take_in_liquid,
    materials::liquid_of,
    outflow::{add_to_pending, release_particles_outside},
    proxies::place_proxies,
    read_back::read_back,
    sleep,
    walls::read_walls,
};
use crate::{
    fluid::{
        Vector,
        sph::{BATCH, Bounds, Liquid, Particle, Solver, Stiffening},
    },
    registry::MaterialId,
    simd::vectorised,
    workers::{ThreadPool, Workers},
    world::{Contents, ContentsAt, Mask, Pos, Region, SIDES, SphZone, World, shapes::Rect},
};

/// With fewer particles than this, waking the threads costs more than it saves.
const PARTICLES_WORTH_SHARING: usize = 700;
/// A particle that is moved out of a wall is put at least this far inside its new pixel, in pixels.
const WALL_CLEARANCE: f32 = 0.25;

/// Advances a zone by a tick, and returns what it has done to bodies. The zone must be out of the world's list.
pub fn step(world: &mut World, sph_zone: &mut SphZone, region: Region, awake: &Mask, pool: &ThreadPool) -> Vec<Thrust> {
    sph_zone.wall_bodies.clear();
    let has_moving_body = bodies::bodies_near(world, region.area).any(|body| !body.is_asleep());
    if has_moving_body || !sleep::is_undisturbed(world, sph_zone) {
        *sph_zone.undisturbed = None;
        read_back(world, sph_zone, region.depth);
    }
    take_in_liquid(world, sph_zone, region, awake);
    if sph_zone.undisturbed.is_some() {
        return Vec::new();
    }
    if sph_zone.particles.is_empty() {
        sph_zone.wake();
        sph_zone.stiffening = Stiffening::NONE;
        return Vec::new();
    }

    sleep::wake_touched_bodies(world, sph_zone, region);
    if sleep::is_all_asleep(sph_zone, region.area) {
        let could_sink = float_powders(world, &sph_zone.proxies, region.area);
        if !could_sink {
            sleep::note_undisturbed(world, sph_zone);
        }
        return Vec::new();
    }
    let sleepers = sleep::split_off_sleepers(world, sph_zone, region.area);
    let mut thrusts = Vec::new();
    pool.run(sph_zone.particles.len() >= PARTICLES_WORTH_SHARING, |workers| {
        advance_particles(world, sph_zone, region, workers);
        thrusts = bodies::thrusts(world, sph_zone, region.area);
        if let Some(sleepers) = sleepers {
            sph_zone.rejoin(sleepers);
        }
        sph_zone.stiffening.follow_load(&sph_zone.particles, &sph_zone.readings, workers);
        sleep::lull_calm_bodies(world, sph_zone, region, workers);
    });
    for thrust in &mut thrusts {
        let body = world.layers.bodies.get(thrust.body);
        thrust.is_last = body.is_some_and(|body| sleep::is_asleep_around(sph_zone, region.area, body.layout.area));
    }
    float_powders(world, &sph_zone.proxies, region.area);
    thrusts
}

/// Moves all the particles that are in a zone by a tick, and their proxy cells with them.
fn advance_particles(world: &mut World, sph_zone: &mut SphZone, region: Region, workers: Workers) {
    sph_zone.solver.moving_walls = bodies::moving_walls(world, region.area);
    sph_zone.wall_bodies.extend(bodies::bodies_near(world, region.area).map(|body| body.id));
    sph_zone.solver.force_field = gas::forces_on(world, sph_zone, region.area);
    let lifted = move_particles(world, sph_zone, region, workers);
    release_particles_outside(world, sph_zone, region, &lifted, workers);
    bodies::release_buried_particles(world, sph_zone, region.depth, &lifted, workers);
    place_proxies(world, sph_zone, region, &lifted, workers);
}

/// Lifts the particles' contents and runs the solver. Returns the lifted contents.
fn move_particles(world: &mut World, sph_zone: &mut SphZone, region: Region, workers: Workers) -> Vec<Contents> {
    let Region { area, depth } = region;
    let bounds = Bounds { corner: [area.left, area.top], size: [area.width(), area.height()], depth };
    // The walls are read before the proxy cells are lifted, so that a powder which rests on those is seen to float.
    sph_zone.solver.update_walls(&sph_zone.particles, bounds, &sph_zone.settings, workers, |corner, patch| {
        read_walls(world, region, corner, patch);
    });
    let lifted = lift_contents(world, sph_zone, workers);
    if is_any_in_wall(&sph_zone.particles, &sph_zone.solver, workers) {
        clear_walls(world, sph_zone, region, &lifted);
    }
    let settings = sph_zone.solver_settings();
    sph_zone.solver.step(&mut sph_zone.particles, &mut sph_zone.readings, bounds, &settings, workers);
    lifted
}

/// Takes every particle's contents out of the grid or the zone, and makes its `id` an index into the result.
/// It also sets each particle's liquid, as its material may have changed since the last tick.
fn lift_contents(world: &mut World, sph_zone: &mut SphZone, workers: Workers) -> Vec<Contents> {
    let proxy_count = sph_zone.proxies.len();
    let mut lifted = Vec::with_capacity(proxy_count + sph_zone.carried.len());
    sph_zone.proxies.lift_all(world, &mut lifted);
    lifted.append(&mut sph_zone.carried);

    workers.map(sph_zone.particles.chunks_mut(BATCH), |batch| {
        // Particles come in long runs of one material, so the liquid is worked out only where the material changes.
        let mut latest: Option<(MaterialId, Liquid)> = None;
        for particle in batch {
            let index = match ContentsAt::of(particle) {
                ContentsAt::Proxy(index) => index,
                ContentsAt::Carried(index) => proxy_count + index,
            };
            let material = lifted[index].cell.material;
            let liquid = match latest {
                Some((latest_material, liquid)) if latest_material == material => liquid,
                _ => liquid_of(world, material, &sph_zone.settings),
            };
            latest = Some((material, liquid));
            particle.id = index as u32;
            particle.liquid = liquid;
        }
    });
    lifted
}

/// Returns whether a wall has appeared on any particle. That is rare, so a batch is tested with no early exit, which
/// lets the loop be vectorised.
fn is_any_in_wall(particles: &[Particle], solver: &Solver, workers: Workers) -> bool {
    let results = workers.map(particles.chunks(BATCH), |batch| {
        vectorised(
            #[inline(always)]
            || batch.iter().fold(false, |any, particle| any | solver.is_solid(particle.position)),
        )
    });
    results.contains(&true)
}

/// Moves each particle that is in a wall to an open pixel beside it, or makes pending matter of it if there is none.
/// The readings are left as they are, as the solver is about to replace them.
fn clear_walls(world: &mut World, sph_zone: &mut SphZone, region: Region, lifted: &[Contents]) {
    let SphZone { particles, solver, .. } = sph_zone;
    let mut kept = 0;
    for index in 0..particles.len() {
        let mut particle = particles[index];
        if solver.is_solid(particle.position) {
            let Some(position) = nearest_open_point(particle.position, solver, region.area) else {
                add_to_pending(world, &particle, &lifted[particle.id as usize], region.depth);
                continue;
            };
            particle.position = position;
        }
        particles[kept] = particle;
        kept += 1;
    }
    particles.truncate(kept);
}

/// Returns the nearest point to `from`, at the same z, in an open pixel of the zone that is beside its own.
fn nearest_open_point(from: Vector, solver: &Solver, area: Rect) -> Option<Vector> {
    let distance = |to: &Vector| (to[0] - from[0]).abs() + (to[1] - from[1]).abs();
    let candidates = SIDES.map(|side| clamp_into_pixel(from, Pos::under(from) + side));
    let open = candidates.into_iter().filter(|&to| !solver.is_solid(to) && area.contains(Pos::under(to)));
    open.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Returns the nearest point to `point` that is at least [`WALL_CLEARANCE`] inside a pixel.
fn clamp_into_pixel(point: Vector, pixel: Pos) -> Vector {
    let clamp = |coordinate: f32, edge: i32| {
        coordinate.clamp(edge as f32 + WALL_CLEARANCE, edge as f32 + (1.0 - WALL_CLEARANCE))
    };
    [clamp(point[0], pixel.x), clamp(point[1], pixel.y), point[2]]
}
