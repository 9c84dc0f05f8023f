//! Burning. Fire spreads by heat alone: a burning cell stays hot and throws off hot flames.

use super::chemistry::Bench;
use crate::{
    bits,
    registry::{Burn, EMPTY, Kind, Material},
    world::{CellFlags, Pos, Rng, SIDES, World},
};

/// For each burning cell with room, in each tick.
const FLAME_CHANCE: f32 = 0.35;
const SMOKE_CHANCE: f32 = 0.012;

/// What becomes of a cell that burns, or is catching, in this tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Burning {
    Steady,
    /// It catches, or has been cooled and heats up again.
    Flares,
    /// Into one of [`SIDES`].
    Flames(u8),
    Smokes(u8),
    DousedFrom(u8),
    Smothered,
    Spent,
}

/// `None` if the cell neither burns nor catches.
#[inline(always)]
pub fn decide(world: &World, at: Pos, burn: &Burn, rng: Rng) -> Option<Burning> {
    let (grid, index) = (world.grid(), world.grid().index(at));
    let (cell, temperature) = (grid.cells()[index], grid.temperatures()[index]);
    let is_burning = cell.has(CellFlags::BURNING);
    if !is_burning && temperature < burn.at {
        return None;
    }
    let sides = [index - grid.stride(), index - 1, index + 1, index + grid.stride()];
    let (mut empty, mut liquid) = (0u64, 0);
    for (side, &index) in sides.iter().enumerate() {
        let (id, is_cool) = (grid.cells()[index].material, grid.temperatures()[index] < burn.at);
        empty |= u64::from(id == EMPTY) << side;
        liquid |= u64::from((world.registry().tables.movers[id.index()].kind == Kind::Liquid) & is_cool) << side;
    }
    if burn.needs_air {
        let id = |side: usize| grid.cells()[sides[side]].material;
        // What floats on a liquid is put out only from above.
        let above = if world.down() < 0 { 0b1000 } else { 0b0001 };
        let exposed = if world.registry().tables.movers[cell.material.index()].kind == Kind::Liquid {
            above
        } else {
            above | 0b0110
        };
        if let Some(side) = bits::ones(liquid & exposed).find(|&side| world.registry()[id(side)].burn.is_none()) {
            return is_burning.then_some(Burning::DousedFrom(side as u8));
        }
        // Its own flames do not smother it.
        if empty == 0 && !(0..4).any(|side| burn.flame.as_ref().is_some_and(|flame| flame.may_give(id(side)))) {
            return is_burning.then_some(Burning::Smothered);
        }
    }

    let mut rng = rng.at(at);
    let roll = rng.unit();
    Some(if is_burning && burn.span.ends(cell.clock, world.tick(), cell.shade) {
        Burning::Spent
    } else if (roll < SMOKE_CHANCE + FLAME_CHANCE) & (empty != 0) {
        let vent = bits::ones(empty).nth(rng.below(empty.count_ones().into()) as usize).unwrap_or(0) as u8;
        if roll < SMOKE_CHANCE { Burning::Smokes(vent) } else { Burning::Flames(vent) }
    } else if !is_burning || temperature < burn.temperature {
        Burning::Flares
    } else {
        Burning::Steady
    })
}

pub fn apply(bench: &mut Bench, at: Pos, material: &Material, next: Burning, rng: &mut Rng) {
    let Some(burn) = &material.burn else { return };
    let (world, beside) = (&mut *bench.world, |side: u8| at + SIDES[usize::from(side)]);
    let (product, vent) = match next {
        Burning::Smothered => return world.set_burning(at, false),
        Burning::DousedFrom(side) => {
            world.set_burning(at, false);
            return even_out(world, at, beside(side));
        }
        Burning::Spent => return bench.produce(at, &burn.into, at, rng),
        Burning::Steady | Burning::Flares => (&None, at),
        Burning::Flames(side) => (&burn.flame, beside(side)),
        Burning::Smokes(side) => (&burn.smoke, beside(side)),
    };
    if !world.cell(at).has(CellFlags::BURNING) || world.temperature(at) < burn.temperature {
        world.ignite(at);
    }
    if let Some(product) = product.as_ref().filter(|_| world.id(vent) == EMPTY) {
        bench.produce(vent, product, at, rng);
        if let Burning::Flames(_) = next {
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
