//! What an SPH zone asks about materials. It reads the compact table that motion uses, as it asks for every cell.

use crate::{
    fluid::sph::{Liquid, Settings},
    registry::{Kind, MaterialId, Mover},
    world::World,
};

/// Returns how a material moves.
#[inline]
pub fn mover(world: &World, material: MaterialId) -> &Mover {
    &world.registry().tables.movers[material.index()]
}

/// Returns whether particles can be made of a material.
#[inline]
pub fn is_liquid(world: &World, material: MaterialId) -> bool {
    mover(world, material).kind == Kind::Liquid
}

/// Returns what the solver needs to know of a material.
#[inline]
pub fn liquid_of(world: &World, material: MaterialId, settings: &Settings) -> Liquid {
    let numbers = &world.registry()[material].numbers;
    let rises = mover(world, material).direction < 0;
    Liquid::new(numbers.density, rises, numbers.viscosity, settings)
}
