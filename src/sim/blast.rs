//! Blasts: they break what is weak enough, heat what they reach, and throw what is loose.
//!
//! A blast's *strength* falls from 1 at its centre to nearly 0 at its rim. It *passes* a cell that is not solid or that
//! it breaks, unless that cell is unbreakable. It reaches a cell only from one that it has passed, and which is one
//! step nearer to the centre along either axis. So what it cannot break shelters what is behind.

use super::definitions::draw_product;
use crate::{
    registry::{EMPTY, Kind, Material, ROOM_TEMPERATURE},
    world::{AirBlast, Cue, Mask, Pos, Purpose, Rng, World, shapes},
};

/// A blast's radius is this many times that of its *core*, within which no other blast of the same tick goes off.
const RADII_OF_CORE: f64 = 3.0;
/// How far beyond the radius, in cells, the strength would reach 0. It leaves the outermost cells a little.
const FALLOFF_MARGIN: f32 = 0.5;

/// How many °C above room temperature a blast brings a cell of heat capacity 1 or less, at strength 0.
const HEAT_AT_RIM: f32 = 250.0;
/// The same, at strength 1.
const HEAT_AT_CENTRE: f32 = 800.0;

/// No blast breaks, heats or passes a material of this hardness.
const UNBREAKABLE: f32 = 1.0;
/// The least share of the strength that is set against a cell's hardness.
const LEAST_BREAKING_SHARE: f32 = 0.85;
/// Up to this much is added to that share at random, so that a crater has a ragged edge.
const RANDOM_BREAKING_SHARE: f32 = 0.15;

/// The least share of √(strength × radius) that a cell is thrown at, in cells a tick.
const LEAST_SPEED_SHARE: f32 = 0.4;
/// Up to this much is added to that share at random.
const RANDOM_SPEED_SHARE: f32 = 0.5;
/// The share of a downward throw that is turned upward.
const REBOUND: f32 = 0.6;
/// The share of its speed that every thrown cell is also given upward.
const LIFT: f32 = 0.3;
/// The width of the range, in shares of its speed, over which a cell is scattered sideways.
const SCATTER: f32 = 0.4;
/// The key that forks a cell's random stream for its throw, apart from the draws that break it.
const THROW_STREAM: u64 = 1;

/// A blast that a reaction has set off, and that waits for the end of chemistry.
pub struct Blast {
    pub centre: Pos,
    /// How far it reaches, in cells.
    pub radius: f32,
}

/// Sets off a tick's blasts, largest first. One in the core of another adds nothing to it, so a heap of explosive costs
/// time in step with its area. `cores` is a buffer, whose contents do not matter.
pub fn step(world: &mut World, mut blasts: Vec<Blast>, cores: &mut Mask) {
    cores.clear();
    blasts.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    for Blast { centre, radius } in blasts {
        if cores.contains(centre) {
            continue;
        }
        for pos in shapes::stroke(centre, centre, f64::from(radius) / RADII_OF_CORE, world.bounds()) {
            cores.add(pos);
        }
        explode(world, centre, radius);
    }
}

/// Sets off one blast at once. `radius` is in cells.
pub fn explode(world: &mut World, centre: Pos, radius: f32) {
    world.cue(Cue::Blast { at: centre, radius });
    if world.layers.zones.smoke_zones().next().is_some() {
        world.layers.zones.blasts.push(AirBlast { centre, radius });
    }

    let blast_rng = world.rng(Purpose::Blast).at(centre);
    let reach = radius as i32;
    let mut passed = PassedCells::new(reach);
    for dy in outward(reach) {
        for dx in outward(reach) {
            let distance = ((dx * dx + dy * dy) as f32).sqrt();
            let is_centre = distance == 0.0;
            let is_reached = is_centre || (distance <= radius && passed.leads_to(dx, dy));
            if !is_reached {
                continue;
            }
            let pos = centre + [dx, dy];
            let cell_rng = blast_rng.at(pos);
            let strength = 1.0 - (distance / (radius + FALLOFF_MARGIN)).powi(2);
            let passes = strike(world, pos, strength, cell_rng);
            if passes || is_centre {
                passed.add(dx, dy);
            }
            let direction = [dx, dy].map(|offset| offset as f32 / distance.max(1.0));
            throw(world, pos, direction, strength * radius, cell_rng.fork(THROW_STREAM));
        }
    }
}

/// The offsets from `-reach` to `reach`, with each one after its neighbour toward 0: first 0, 1, 2 and so on, and then
/// −1, −2 and so on.
fn outward(reach: i32) -> impl Iterator<Item = i32> {
    (0..=reach).chain((-reach..0).rev())
}

/// The cells that one blast has passed, by their offset from its centre.
struct PassedCells {
    /// The greatest offset along either axis.
    reach: i32,
    /// The square around the centre, row by row.
    is_passed: Vec<bool>,
}

impl PassedCells {
    fn new(reach: i32) -> Self {
        let side = 2 * reach + 1;
        Self { reach, is_passed: vec![false; (side * side) as usize] }
    }

    fn index(&self, dx: i32, dy: i32) -> usize {
        let side = 2 * self.reach + 1;
        ((dy + self.reach) * side + dx + self.reach) as usize
    }

    fn add(&mut self, dx: i32, dy: i32) {
        let index = self.index(dx, dy);
        self.is_passed[index] = true;
    }

    /// Whether the blast has passed a cell that is one step nearer to the centre than this one.
    fn leads_to(&self, dx: i32, dy: i32) -> bool {
        self.is_passed[self.index(dx - dx.signum(), dy)] || self.is_passed[self.index(dx, dy - dy.signum())]
    }
}

/// Heats and perhaps breaks one cell. Returns whether the blast passes it.
fn strike(world: &mut World, pos: Pos, strength: f32, mut rng: Rng) -> bool {
    if world.id(pos) == EMPTY {
        return true;
    }
    let material = world.material(pos);
    let numbers = &material.numbers;
    if numbers.hardness >= UNBREAKABLE {
        return false;
    }
    let is_solid = material.kind == Kind::Solid;
    let breaks = numbers.hardness < strength * (LEAST_BREAKING_SHARE + RANDOM_BREAKING_SHARE * rng.unit());
    let remains = match &material.breaks_into {
        Some(product) => draw_product(world, product, &mut rng, [pos]),
        // An explosive is left whole, to go off in its turn.
        None if is_solid && !is_explosive(world, material) => Some(EMPTY),
        None => None,
    };

    let heat = (HEAT_AT_RIM + (HEAT_AT_CENTRE - HEAT_AT_RIM) * strength) / numbers.heat_capacity.max(1.0);
    world.set_temperature(pos, world.temperature(pos).max(ROOM_TEMPERATURE + heat));
    if breaks && let Some(remains) = remains {
        world.transform(pos, remains);
    }
    breaks || !is_solid
}

/// Whether any of a material's reactions sets off a blast.
fn is_explosive(world: &World, material: &Material) -> bool {
    material.reactions.iter().any(|&number| world.registry().reactions[number as usize].explode > 0.0)
}

/// Throws a cell that is not solid. `direction` is a unit vector away from the centre, or zero at the centre. The
/// speed grows as the square root of `energy`.
fn throw(world: &mut World, pos: Pos, direction: [f32; 2], energy: f32, mut rng: Rng) {
    let speed = energy.sqrt() * (LEAST_SPEED_SHARE + RANDOM_SPEED_SHARE * rng.unit());
    let down = world.down() as f32;
    let [mut dx, mut dy] = direction;
    // What is driven into the ground has nowhere to go but back up.
    if dy * down > 0.0 {
        dy = -dy * REBOUND;
    }
    dy -= down * LIFT;
    dx += (rng.unit() - 0.5) * SCATTER;
    world.push(pos, [dx * speed, dy * speed]);
}
