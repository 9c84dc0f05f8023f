//! The world while plans are applied to it.

use crate::{
    registry::{EMPTY, Kind, MaterialId, Product, Sound},
    sim::{blast::Blast, definitions::draw_product},
    world::{Mask, Noise, Pos, Rng, World},
};

/// The world, and what the plans that have been applied so far leave for later.
pub struct Editor<'a> {
    pub world: &'a mut World,
    /// The cells that have reacted or been made in this tick, and so cannot react again.
    pub used: &'a mut Mask,
    /// The blasts that reactions have set off. They wait until every plan has been applied.
    pub blasts: Vec<Blast>,
}

impl Editor<'_> {
    /// Turns the cell at `at` into a product, and marks it as used. A `$field` is read from the cell at `maker`, and
    /// if that has no material there, nothing happens.
    #[inline]
    pub fn produce(&mut self, at: Pos, product: &Product, maker: Pos, rng: &mut Rng) {
        if let Some(material) = draw_product(self.world, product, rng, [maker]) {
            self.world.transform(at, material);
            self.used.add(at);
        }
    }
}

/// Makes a hiss if the cell at `at`, which was of the material `before`, has just boiled or fizzed into a gas.
#[inline]
pub fn hiss_if_vaporised(world: &mut World, at: Pos, before: MaterialId) {
    let is_gas = |material: MaterialId| world.registry().tables.movers[material.index()].kind == Kind::Gas;
    let after = world.id(at);
    if after != EMPTY && is_gas(after) && !is_gas(before) && world.registry()[before].sound != Sound::Silent {
        world.make_noise(Noise::new(at, Sound::Hiss, 1.0));
    }
}
