//! What a blast or a shock does to one cell: it heats it, breaks it, or throws it.

use crate::{
    registry::{EMPTY, Kind, Material, ROOM_TEMPERATURE},
    sim::definitions::draw_product,
    world::{Pos, Rng, World},
};

/// How far beyond the radius, in cells, the strength would reach 0. It leaves the outermost cells a little.
const FALLOFF_MARGIN: f32 = 0.5;

/// How many °C above room temperature a blast brings a cell of heat capacity 1 or less, at strength 0.
const HEAT_AT_RIM: f32 = 250.0;
/// The same, at strength 1.
const HEAT_AT_CENTRE: f32 = 800.0;

/// No blast breaks, heats or passes a material of this hardness.
pub const UNBREAKABLE: f32 = 1.0;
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
pub const THROW_STREAM: u64 = 1;

/// The strength of a blast at a distance from its centre. It is 1 at the centre, and nearly 0 at the radius.
pub fn blast_strength(distance: f32, radius: f32) -> f32 {
    1.0 - (distance / (radius + FALLOFF_MARGIN)).powi(2)
}

/// Heats a cell, unless it is hotter already.
pub fn heat(world: &mut World, pos: Pos, strength: f32) {
    let capacity = world.material(pos).numbers.heat_capacity;
    let rise = (HEAT_AT_RIM + (HEAT_AT_CENTRE - HEAT_AT_RIM) * strength) / capacity.max(1.0);
    world.set_temperature(pos, world.temperature(pos).max(ROOM_TEMPERATURE + rise));
}

/// Whether no blast could heat or break the cell at `pos`, because it is air, or a gas that is hot already.
#[inline]
pub fn is_spent(world: &World, pos: Pos) -> bool {
    let material = world.material(pos);
    let is_hot = world.temperature(pos) >= ROOM_TEMPERATURE + HEAT_AT_CENTRE;
    world.id(pos) == EMPTY || (is_hot && material.kind == Kind::Gas && material.breaks_into.is_none())
}

/// Breaks a cell if it is soft enough, and returns whether it was.
pub fn try_to_break(world: &mut World, pos: Pos, strength: f32, mut rng: Rng) -> bool {
    let material = world.material(pos);
    if material.numbers.hardness >= strength * (LEAST_BREAKING_SHARE + RANDOM_BREAKING_SHARE * rng.unit()) {
        return false;
    }
    let remains = match &material.breaks_into {
        Some(product) => draw_product(world, product, &mut rng, [pos]),
        // An explosive is left whole, to go off in its turn.
        None if material.kind == Kind::Solid && !is_explosive(world, material) => Some(EMPTY),
        None => None,
    };
    if let Some(remains) = remains {
        world.transform(pos, remains);
    }
    true
}

/// Whether any of a material's reactions sets off a blast.
fn is_explosive(world: &World, material: &Material) -> bool {
    material.reactions.iter().any(|&number| world.registry().reactions[number as usize].explode > 0.0)
}

/// Throws a cell that is not solid. `direction` is a unit vector away from the centre, or zero at the centre. The
/// speed grows as the square root of `energy`.
pub fn throw(world: &mut World, pos: Pos, direction: [f32; 2], energy: f32, mut rng: Rng) {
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
