//! Burning. Fire spreads by heat alone: a burning cell stays hot and throws off hot flames.

use super::chemistry::Bench;
use crate::{
    registry::{Burn, EMPTY, Kind, Material},
    world::{Dice, Pos, SIDES, World},
};

/// For each burning cell with room, in each tick.
const FLAME_CHANCE: f32 = 0.35;
const SMOKE_CHANCE: f32 = 0.012;

/// Whether a cell that is not burning is about to.
#[inline]
pub fn catches(world: &World, at: Pos, material: &Material) -> bool {
    let catches = |burn: &Burn| {
        world.temperature(at) >= burn.at && has_air(world, at, burn) && douser(world, at, material, burn).is_none()
    };
    material.burn.as_ref().is_some_and(catches)
}

/// Its own flames do not smother it.
fn has_air(world: &World, at: Pos, burn: &Burn) -> bool {
    let is_air = |id| id == EMPTY || burn.flame.as_ref().is_some_and(|flame| flame.may_give(id));
    !burn.needs_air || SIDES.iter().any(|&side| is_air(world.id(at + side)))
}

/// A neighbouring liquid that neither burns nor is hot enough to light the cell. What floats on one
/// is put out only from above.
fn douser(world: &World, at: Pos, material: &Material, burn: &Burn) -> Option<Pos> {
    let sides = if material.kind == Kind::Liquid { &SIDES[..1] } else { &SIDES[..3] };
    let douses = |&pos: &Pos| {
        let liquid = world.material(pos);
        liquid.kind == Kind::Liquid && liquid.burn.is_none() && world.temperature(pos) < burn.at
    };
    sides
        .iter()
        .map(|&[dx, dy]| at + [dx, dy * if world.down() < 0 { -1 } else { 1 }])
        .filter(|_| burn.needs_air)
        .find(douses)
}

pub fn burn(bench: &mut Bench, at: Pos, material: &Material, dice: &mut Dice) {
    let Some(burn) = &material.burn else { return };
    let world = &mut *bench.world;
    if let Some(liquid) = douser(world, at, material, burn) {
        world.set_burning(at, false);
        return even_out(world, at, liquid);
    }
    if !has_air(world, at, burn) {
        return world.set_burning(at, false);
    }
    world.set_burning(at, true);
    world.set_temperature(at, burn.temperature.max(world.temperature(at)));
    let cell = world.cell(at);
    if burn.span.ends(cell.clock, world.tick, cell.shade) {
        return bench.produce(at, &burn.into, at, dice);
    }
    let roll = dice.unit();
    let product = if roll < SMOKE_CHANCE { &burn.smoke } else { &burn.flame };
    if let Some(product) = product.as_ref().filter(|_| roll < SMOKE_CHANCE + FLAME_CHANCE)
        && let Some(vent) = dice.pick(SIDES.iter().map(|&side| at + side).filter(|&pos| world.id(pos) == EMPTY))
    {
        bench.produce(vent, product, at, dice);
        if roll >= SMOKE_CHANCE {
            bench.world.set_temperature(vent, burn.temperature);
        }
    }
}

/// Brings two cells to the temperature that they would end at together.
fn even_out(world: &mut World, a: Pos, b: Pos) {
    let [capacity_a, capacity_b] = [a, b].map(|pos| world.material(pos).numbers.heat_capacity);
    let even = (world.temperature(a) * capacity_a + world.temperature(b) * capacity_b) / (capacity_a + capacity_b);
    world.set_temperature(a, even);
    world.set_temperature(b, even);
}
