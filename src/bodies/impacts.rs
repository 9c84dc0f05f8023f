//! What a hard blow does: it calls `on_impact`, and it breaks what is too soft for its speed.
//!
//! A cell that *breaks* becomes its `breaks_into`, or with none a crumb, so nothing is lost. A share of the blow's energy
//! pays for each. In a body they are those around the blow, and those along a few cracks, which split it into shards.

use super::splitting::make_crumb;
use crate::{
    geometry::{Twist, Vec2},
    registry::Material,
    sim::draw_product,
    world::{
        Event, Noise, Pos, Purpose, Rng, SIDES, World,
        bodies::{BodyId, Matter},
        shapes::side_steps,
    },
};

/// The speed at which a material with no hardness breaks, in cells a tick.
const SOFTEST_BREAKING_SPEED: f32 = 2.0;
/// What each unit of hardness adds to that.
const BREAKING_SPEED_PER_HARDNESS: f32 = 20.0;
/// A fixed cell is backed by its neighbours, and takes this many times the speed.
const FIXED_TOUGHNESS: f32 = 2.0;
/// The cells that a blow breaks are this × its impulse × its speed ÷ the square of their breaking speed.
const CELLS_PER_ENERGY: f32 = 0.03;
/// The most cells that one blow breaks.
const MOST_BROKEN: usize = 400;
/// The share of those that are crushed around the blow. The rest go to cracks.
const CRUSHED_SHARE: f32 = 0.25;
/// The most cracks that one blow starts.
const MOST_CRACKS: usize = 5;
/// A crack runs straight for about this many cells, and then bends by up to this tangent.
const CRACK_STRETCH: f32 = 5.0;
const CRACK_BEND: f32 = 0.4;
/// The share of its speed that a body keeps when what it struck has given way.
const KEPT_THROUGH_BREAK: f32 = 0.7;

/// The blow that counts as one ordinary event to the ear: its body's radius in cells, and its speed in cells a tick.
const ORDINARY_RADIUS: f32 = 10.0;
const ORDINARY_SPEED: f32 = 1.0;

/// One side of an impact.
#[derive(Clone, Copy)]
pub enum Struck {
    /// One of a body's own cells, and the velocity that the body had before.
    Body {
        id: BodyId,
        cell: Pos,
        velocity: Twist,
    },
    Terrain(Pos),
}

/// A blow between a body and something else.
pub struct Impact {
    pub struck: [Struck; 2],
    /// How fast the two came together, in cells a tick.
    pub speed: f32,
    /// The impulse that stopped them, in mass × cells a tick.
    pub impulse: f32,
}

/// Lets each impact act. The bodies' cells must be in their new places.
pub fn apply(world: &mut World, impacts: &[Impact]) {
    for impact in impacts {
        for struck in impact.struck {
            let Some(at) = position_of(world, struck) else { continue };
            world.make_noise(noise_of(world, impact, at));
            if !world.material(at).hooks.on_impact.is_empty() {
                world.layers.events.push(Event::Struck { at, material: world.id(at), speed: impact.speed });
            }
            let mut breaking = Breaking::new(world, impact, struck, at);
            if breaking.budget == 0 {
                continue;
            }
            match struck {
                Struck::Body { cell, .. } => breaking.shatter(cell),
                Struck::Terrain(pos) => {
                    breaking.crush(pos, breaking.budget);
                    carry_on(world, impact.struck[0]);
                }
            }
        }
    }
}

/// The noise of the side of an impact that has the cell at `at`. The smaller of the two sides sets its loudness and pitch.
fn noise_of(world: &World, impact: &Impact, at: Pos) -> Noise {
    let radii = impact.struck.iter().filter_map(|struck| match struck {
        Struck::Body { id, .. } => world.layers.bodies.get(*id).map(|body| body.radius),
        Struck::Terrain(_) => None,
    });
    let size = radii.reduce(f32::min).unwrap_or(ORDINARY_RADIUS) / ORDINARY_RADIUS;
    Noise::sized(at, world.material(at).sound, size * (impact.speed / ORDINARY_SPEED).powi(2), size)
}

fn position_of(world: &World, struck: Struck) -> Option<Pos> {
    match struck {
        Struck::Body { id, cell, .. } => world.layers.bodies.get(id)?.position_of(cell),
        Struck::Terrain(pos) => Some(pos),
    }
}

/// Gives a body back most of the velocity that it had, because what stopped it has broken.
fn carry_on(world: &mut World, striker: Struck) {
    if let Struck::Body { id, velocity, .. } = striker
        && let Some(body) = world.layers.bodies.get_mut(id)
    {
        body.set_velocity(body.state.velocity * (1.0 - KEPT_THROUGH_BREAK) + velocity * KEPT_THROUGH_BREAK);
    }
}

/// The speed of a blow that breaks a body's cell of this material, in cells a tick.
fn breaking_speed(material: &Material) -> f32 {
    let hardness = material.numbers.hardness;
    if hardness < 1.0 { SOFTEST_BREAKING_SPEED + BREAKING_SPEED_PER_HARDNESS * hardness } else { f32::INFINITY }
}

/// The breaking of one side of an impact. Its cells are named in that side's own coordinates.
struct Breaking<'a> {
    world: &'a mut World,
    /// The body that breaks. With none, it is the terrain.
    body: Option<BodyId>,
    speed: f32,
    /// The place of the cell that was struck, if it has a hook to run. It must keep its material for that.
    hooked: Option<Pos>,
    /// How many more cells may break.
    budget: usize,
    rng: Rng,
}

impl<'a> Breaking<'a> {
    /// Starts on the cell that was struck, which is at `at`. If that withstands the blow, there is no budget.
    fn new(world: &'a mut World, impact: &Impact, struck: Struck, at: Pos) -> Self {
        let (body, cell) = match struck {
            Struck::Body { id, cell, .. } => (Some(id), cell),
            Struck::Terrain(pos) => (None, pos),
        };
        let threshold = breaking_speed(world.material(at));
        let cells = CELLS_PER_ENERGY * impact.impulse * impact.speed / (threshold * threshold);
        let hooked = (!world.material(at).hooks.on_impact.is_empty()).then_some(at);
        let rng = world.rng(Purpose::Bodies).at(at);
        let mut breaking = Self { body, speed: impact.speed, hooked, budget: 0, rng, world };
        if breaking.breakable_at(cell).is_some() {
            breaking.budget = (cells as usize).min(MOST_BROKEN);
        }
        breaking
    }

    /// Where a cell is in the grid, if it is there and the blow can break it.
    fn breakable_at(&self, cell: Pos) -> Option<Pos> {
        let world = &*self.world;
        let Some(id) = self.body else {
            let material = world.material(cell);
            let is_brittle = world.matter_at(cell) == Matter::Fixed && material.breaks_into.is_some();
            return (is_brittle && self.speed > FIXED_TOUGHNESS * breaking_speed(material)).then_some(cell);
        };
        world.layers.bodies.get(id)?.position_of(cell).filter(|&pos| self.speed > breaking_speed(world.material(pos)))
    }

    /// Breaks a cell if it can, and returns whether it did.
    fn try_to_break(&mut self, cell: Pos) -> bool {
        let Some(pos) = self.breakable_at(cell).filter(|_| self.budget > 0) else { return false };
        self.budget -= 1;
        let velocity = self.world.velocity(pos);
        self.world.layers.bodies.release(pos);
        if self.hooked == Some(pos) {
            make_crumb(self.world, pos, velocity);
            return true;
        }
        let product = self.world.material(pos).breaks_into.as_ref();
        match product.and_then(|product| draw_product(self.world, product, &mut self.rng, [pos])) {
            Some(remains) => self.world.transform(pos, remains),
            None if self.body.is_some() => make_crumb(self.world, pos, velocity),
            None => {}
        }
        true
    }

    /// Breaks up to `most` cells, spreading out from `start`.
    fn crush(&mut self, start: Pos, most: usize) {
        let mut reached = vec![start];
        let mut broken = 0;
        let mut next = 0;
        while broken < most
            && let Some(&cell) = reached.get(next)
        {
            next += 1;
            if self.try_to_break(cell) {
                broken += 1;
                let beside: Vec<Pos> =
                    SIDES.iter().map(|&side| cell + side).filter(|it| !reached.contains(it)).collect();
                reached.extend(beside);
            }
        }
    }

    /// Runs cracks through a body from `start`, and crushes the cells there.
    fn shatter(&mut self, start: Pos) {
        let Some(body) = self.body.and_then(|id| self.world.layers.bodies.get(id)) else { return };
        let shape = body.shape.clone();
        let inward = (body.state.weight.centre - start.middle()).normalize_or(Vec2::Y);
        self.crush(start, (self.budget as f32 * CRUSHED_SHARE).ceil() as usize);
        for _ in 0..MOST_CRACKS {
            let mut direction = self.bent(inward, 1.0);
            let mut cell = start;
            // It goes by sides, since cells that still met at a corner would still be joined.
            'crack: loop {
                for step in side_steps((direction * CRACK_STRETCH).to_array().map(|along| along.round() as i32), true) {
                    cell = cell + step;
                    let is_already_broken =
                        self.body.and_then(|id| self.world.layers.bodies.get(id)?.position_of(cell)).is_none();
                    if !shape.contains(cell) || !(is_already_broken || self.try_to_break(cell)) {
                        break 'crack;
                    }
                }
                direction = self.bent(direction, CRACK_BEND);
            }
        }
    }

    /// A unit vector that leans from `direction` by a random angle, whose tangent is no more than `most`.
    fn bent(&mut self, direction: Vec2, most: f32) -> Vec2 {
        (direction + direction.perp() * most * (2.0 * self.rng.unit() - 1.0)).normalize()
    }
}
