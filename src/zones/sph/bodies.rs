//! Bodies in an SPH zone. To the solver they are moving walls, and their cells in the grid are no walls at all.
//!
//! The solver moves each body as if nothing but gravity and the liquid acted on it. The difference from a free fall is
//! the body's *thrust*, which the bodies' own solver then adds to their contacts and joints.

use super::outflow::add_to_pending;
use crate::{
    fluid::sph::{MovingWall, MovingWalls},
    geometry::{Inertia, Twist},
    workers::Workers,
    world::{
        Contents, ContentsAt, Fluid, Lifting, Mask, Pos, Region, SphZone, World,
        bodies::{Body, BodyId, Raster},
        shapes::Rect,
    },
    zones::list::with_zone,
};

/// A body's range in a tick allows for the liquid to speed it up by this many cells a tick.
const RANGE_SLACK: f32 = 3.0;
/// Particles are pushed aside by a body that ends the tick more than this many cells from where they expected it.
const SMALLEST_CORRECTION: f32 = 0.05;

/// What the liquid of one zone has done to a body in this tick.
pub struct Thrust {
    pub body: BodyId,
    /// How much farther it has gone than in a free fall.
    pub shift: Twist,
    /// How much more velocity it has gained.
    pub speeding: Twist,
    /// The inertia of the liquid that moves with it.
    pub added: Inertia,
    /// Whether the liquid around it has just fallen asleep, and will bear it no more.
    pub is_last: bool,
}

/// The cells that a body could come into during this tick.
pub fn range_of(body: &Body) -> Rect {
    body.layout.area.grown((body.state.velocity.greatest_within(body.radius) + RANGE_SLACK).ceil() as i32)
}

/// The bodies that could touch the liquid of a zone in this tick.
pub fn bodies_near(world: &World, area: Rect) -> impl Iterator<Item = &Body> {
    world.layers.bodies.list.iter().filter(move |body| range_of(body).overlaps(area))
}

/// Makes a moving wall of each body near a zone, in the order of [`bodies_near`].
pub fn moving_walls(world: &World, area: Rect) -> MovingWalls {
    let wall_of = |body: &Body| {
        let range = range_of(body).within(area);
        let mut inertia = body.state.weight.inertia;
        if body.state.is_upright {
            inertia.moment = f32::MAX;
        }
        MovingWall {
            solid: body.shape.solid.clone(),
            near: body.shape.near.clone(),
            centre: body.state.weight.centre,
            range: [range.middle() - range.half_size(), range.middle() + range.half_size()],
            inertia,
            gravity: body.gravity(world.settings()),
            pose: body.state.pose,
            velocity: body.state.velocity,
            added: Inertia::default(),
        }
    };
    MovingWalls::new(bodies_near(world, area).map(wall_of).collect())
}

/// Lists the thrusts on the bodies that the zone's latest step has wetted.
pub fn thrusts(world: &World, sph_zone: &SphZone, area: Rect) -> Vec<Thrust> {
    let substeps = sph_zone.solver_settings().substeps() as f32;
    let mut thrusts = Vec::new();
    for (body, wall) in bodies_near(world, area).zip(&sph_zone.solver.moving_walls.list) {
        let gravity = Twist { linear: wall.gravity, angular: 0.0 };
        let free_step = body.state.velocity + gravity * ((substeps + 1.0) / (2.0 * substeps));
        let shift = wall.pose.since(body.state.pose) - free_step;
        let speeding = wall.velocity - body.state.velocity - gravity;
        if wall.added.mass > 0.0 && shift.is_finite() && speeding.is_finite() {
            thrusts.push(Thrust { body: body.id, shift, speeding, added: wall.added, is_last: false });
        }
    }
    thrusts
}

/// Makes pending matter of the particles that are deep inside a body, as when one has been put down on them.
/// Each particle's `id` must be an index into `lifted`.
pub fn release_buried_particles(
    world: &mut World,
    sph_zone: &mut SphZone,
    depth: u32,
    lifted: &[Contents],
    workers: Workers,
) {
    let walls = std::mem::take(&mut sph_zone.solver.moving_walls);
    if walls.is_any_buried(&sph_zone.particles, workers) {
        sph_zone.retain(|particle| {
            let is_buried = walls.is_buried(particle.position);
            if is_buried {
                add_to_pending(world, particle, &lifted[particle.id as usize], depth);
            }
            !is_buried
        });
    }
    sph_zone.solver.moving_walls = walls;
}

/// Tells which pixel each particle's proxy cell belongs in.
pub struct PixelFinder<'a> {
    walls: &'a MovingWalls,
    /// The raster of each wall's body.
    rasters: Vec<Raster>,
    area: Rect,
}

impl<'a> PixelFinder<'a> {
    pub fn new(world: &World, walls: &'a MovingWalls, region: Region) -> Self {
        let rasters = bodies_near(world, region.area).map(|body| body.layout.raster).collect();
        Self { walls, rasters, area: region.area }
    }

    /// Near a body it goes by the body's raster, or a particle outside a thin hull could have its cell inside.
    #[inline]
    pub fn pixel_of(&self, position: [f32; 3]) -> Pos {
        if !self.rasters.is_empty()
            && let Some((index, local)) = self.walls.find_near(position)
        {
            return self.area.nearest_cell(self.rasters[index].to_world(Pos::containing(local)));
        }
        Pos::under(position)
    }
}

/// Pushes particles out of the way of the bodies that have not gone quite where their zones expected.
pub fn follow_bodies(world: &mut World) {
    for index in 0..world.layers.zones.list.len() {
        with_zone(world, index, |world, zone| {
            let Fluid::Sph(sph_zone) = &mut zone.fluid else { return };
            let mut frames = Vec::new();
            for (wall, &id) in sph_zone.solver.moving_walls.list.iter().zip(sph_zone.wall_bodies.iter()) {
                let has_strayed =
                    |body: &&Body| body.state.pose.since(wall.pose).greatest_within(body.radius) > SMALLEST_CORRECTION;
                frames.push(
                    world.layers.bodies.get(id).filter(has_strayed).filter(|body| !body.is_asleep()).map(Body::frame),
                );
            }
            if frames.iter().any(Option::is_some) {
                let SphZone { solver, particles, .. } = &mut **sph_zone;
                solver.follow_moving_walls(&frames, particles);
            }
        });
    }
}

/// Takes the proxy cells at `places` out of the grid. Their particles carry their contents until the next tick.
pub fn lift_proxies(world: &mut World, places: &Mask) {
    for index in 0..world.layers.zones.list.len() {
        with_zone(world, index, |world, zone| {
            let Fluid::Sph(sph_zone) = &mut zone.fluid else { return };
            if !places.has_any_in(zone.area) {
                return;
            }
            let fates = sph_zone.proxies.lift_some(world, places);
            let SphZone { particles, carried, undisturbed, .. } = &mut **sph_zone;
            **undisturbed = None;
            for particle in particles {
                let ContentsAt::Proxy(proxy) = ContentsAt::of(particle) else { continue };
                particle.id = match &fates[proxy] {
                    Lifting::Stays { index } => ContentsAt::Proxy(*index).id(),
                    Lifting::Lifted(contents) => {
                        carried.push(contents.clone());
                        ContentsAt::Carried(carried.len() - 1).id()
                    }
                };
            }
        });
    }
}
