//! An SPH zone's tick: read back what happened to its seated cells, take in new liquid, lift all of
//! it out of the world, run the solver, and seat it again.

mod intake;
mod proxies;
mod walls;

use super::{Stirring, with_zone};
use crate::{
    fluid::{
        Vector, length,
        sph::{self, Liquid, Particle},
    },
    registry::Kind,
    workers::{ThreadPool, vectorised},
    world::{
        Contents, ContentsAt, Fluid, Mask, PendingMatter, Pos, SIDES, SphZone, Stage, World, ZoneId, shapes::Rect,
    },
};

/// With fewer particles than this, waking the threads costs more than it saves.
const PARTICLES_WORTH_SHARING: usize = 700;

/// A zone's area and depth.
pub type Shape = (Rect, u32);

pub fn make(
    world: &mut World,
    shape: Shape,
    settings: sph::Settings,
    old: Option<(Shape, Box<SphZone>)>,
) -> Box<SphZone> {
    let (area, depth) = shape;
    if old.as_ref().is_none_or(|(old_shape, _)| *old_shape != shape) {
        world.activity.next(Stage::Zones).add_rect(area);
    }
    let Some(((_, old_depth), mut sph_zone)) = old else {
        return Box::new(SphZone::new(settings));
    };
    release(world, &mut sph_zone, old_depth, |pos| depth != old_depth || !area.contains(pos));
    sph_zone.settings = settings;
    sph_zone
}

/// Gives back to the world the particles whose seat, or else whose own place, `leaves`.
pub fn release(world: &mut World, sph_zone: &mut SphZone, depth: u32, leaves: impl Fn(Pos) -> bool) {
    intake::read_back(world, sph_zone, depth);
    for pos in sph_zone.proxies.places().filter(|&pos| leaves(pos)) {
        world.release_proxy(pos);
    }
    intake::drop_particles(world, sph_zone, depth, |_, pos| leaves(pos));
    intake::read_back(world, sph_zone, depth);
}

/// Brings every SPH zone up to date with what has been drawn since the last tick.
pub fn refresh(world: &mut World) {
    if world.layers.zones.sph_zones().next().is_none() {
        return;
    }
    let awake = world.activity.peek(Stage::Zones).clone();
    for index in 0..world.layers.zones.list.len() {
        with_zone(world, index, |world, zone| {
            if let Fluid::Sph(sph_zone) = &mut zone.fluid {
                intake::read_back(world, sph_zone, zone.depth);
                intake::capture(world, sph_zone, (zone.area, zone.depth), &awake);
            }
        });
    }
}

/// A copy of a zone as [`refresh`] would leave it, for reading. The world is not changed.
pub fn up_to_date(world: &World, sph_zone: &SphZone, region: crate::world::Region) -> SphZone {
    let mut copy = sph_zone.clone();
    intake::follow_proxies(world, &mut copy);
    let mut whole_zone = world.mask();
    whole_zone.add_rect(region.area);
    let others = world.layers.zones.sph_zones().map(|(_, other)| other.particles.len()).sum::<usize>()
        - sph_zone.particles.len();
    let room = crate::limits::PARTICLES.saturating_sub(others + copy.particles.len()) / region.depth as usize;
    for pos in intake::loose_liquid(world, region.area, &whole_zone).into_iter().take(room) {
        intake::add_particles(world, &mut copy, pos, region.depth);
        copy.proxies.preview_claim(world, pos);
    }
    copy
}

pub fn step(world: &mut World, sph_zone: &mut SphZone, (area, depth): Shape, awake: &Mask, pool: &ThreadPool) {
    intake::read_back(world, sph_zone, depth);
    intake::capture(world, sph_zone, (area, depth), awake);
    if sph_zone.particles.is_empty() {
        return;
    }
    let bounds = sph::Bounds { corner: [area.left, area.top], size: [area.width(), area.height()], depth };
    let mut cargo = Vec::new();
    pool.run(sph_zone.particles.len() >= PARTICLES_WORTH_SHARING, |workers| {
        // Before the cells are lifted, as what rests on them floats.
        sph_zone.solver.update_walls(&sph_zone.particles, (bounds, &sph_zone.settings), workers, |corner, patch| {
            walls::read(world, (area, depth), corner, patch)
        });
        cargo = lift(world, sph_zone);
        let SphZone { particles, readings, solver, settings, .. } = sph_zone;
        let is_buried = |batch: &[Particle]| {
            vectorised(
                #[inline(always)]
                || batch.iter().fold(false, |any, it| any | solver.is_solid(it.position)),
            )
        };
        if workers.map(particles.chunks(4096), is_buried).contains(&true) {
            particles.retain_mut(|particle| {
                let is_free = !solver.is_solid(particle.position) || squeeze_out(particle, solver, area);
                if !is_free {
                    world.layers.zones.pending.push(matter(particle, &cargo[particle.id as usize], depth));
                }
                is_free
            });
        }
        solver.step(particles, readings, (bounds, settings), workers);
    });
    proxies::place(world, sph_zone, (area, depth), &cargo);
}

/// Takes every particle's contents out of the world. Its `id` becomes an index into the result.
fn lift(world: &mut World, sph_zone: &mut SphZone) -> Vec<Contents> {
    let proxies = sph_zone.proxies.len();
    let mut cargo = Vec::with_capacity(proxies + sph_zone.carried.len());
    sph_zone.proxies.lift_all(world, &mut cargo);
    cargo.append(&mut sph_zone.carried);
    let mut last = None;
    for particle in &mut sph_zone.particles {
        let index = match ContentsAt::of(particle) {
            ContentsAt::Proxy(index) => index,
            ContentsAt::Carried(index) => proxies + index,
        };
        let material = cargo[index].cell.material;
        last.take_if(|(known, _)| *known != material);
        let (_, liquid) = last.get_or_insert_with(|| {
            let (numbers, mover) =
                (&world.registry()[material].numbers, &world.registry().tables.movers[material.index()]);
            (material, Liquid::new(numbers.density, mover.direction < 0, numbers.viscosity, &sph_zone.settings))
        });
        (particle.id, particle.liquid) = (index as u32, *liquid);
    }
    cargo
}

/// Moves a particle that a wall has appeared on to the open pixel beside it that is nearest.
fn squeeze_out(particle: &mut Particle, solver: &sph::Solver, area: Rect) -> bool {
    let (at, pixel) = (particle.position, Pos::under(particle.position));
    let beside = |side: [i32; 2]| {
        let within = |coordinate: f32, pixel: i32| coordinate.clamp(pixel as f32 + 0.25, pixel as f32 + 0.75);
        [within(at[0], pixel.x + side[0]), within(at[1], pixel.y + side[1]), at[2]]
    };
    let distance = |to: &Vector| (to[0] - at[0]).abs() + (to[1] - at[1]).abs();
    let open = SIDES.map(beside).into_iter().filter(|&to| !solver.is_solid(to) && area.contains(Pos::under(to)));
    open.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|to| particle.position = to).is_some()
}

/// A particle as it leaves, still at its speed.
fn matter(particle: &Particle, contents: &Contents, depth: u32) -> PendingMatter {
    let mut contents = contents.clone();
    contents.cell.throw([particle.velocity[0], particle.velocity[1]]);
    PendingMatter::new(Pos::under(particle.position), contents, f64::from(depth).recip())
}

/// Moves the particles of one zone, or of all.
pub fn stir(world: &mut World, only: Option<ZoneId>, Stirring { centre: [x, y], z, radius, velocity }: Stirring) {
    for zone in world.layers.zones.list.iter_mut().filter(|zone| only.is_none_or(|id| id == zone.id)) {
        let Fluid::Sph(sph_zone) = &mut zone.fluid else { continue };
        let top_speed = sph_zone.settings.top_speed();
        for Particle { position, velocity: own, .. } in &mut sph_zone.particles {
            let distance = length([position[0] - x, position[1] - y, z.map_or(0.0, |z| position[2] - z)]);
            let grip = (2.0 - 2.0 * distance / radius.max(0.5)).clamp(0.0, 1.0);
            for (own, wanted) in own.iter_mut().zip(velocity).take(if zone.depth > 1 { 3 } else { 2 }) {
                *own += (wanted.clamp(-top_speed, top_speed) - *own) * grip;
            }
        }
    }
}

fn is_liquid(world: &World, material: crate::registry::MaterialId) -> bool {
    world.registry().tables.movers[material.index()].kind == Kind::Liquid
}
