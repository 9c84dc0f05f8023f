//! How the particles of an SPH zone look, in the flat picture and in the 3D view alike.

use super::{
    color::Rgb,
    lenses::CellLens,
    shading::{Look, shade, shade_contents},
};
use crate::{
    fluid::{
        length,
        sph::{Particle, Reading},
    },
    world::{ContentsAt, Pos, SphZone, World},
};

pub const FOAM_COLOR: Rgb = [236.0, 246.0, 255.0];
/// The speed above which a particle starts to foam, in pixels a tick.
const FOAMING_SPEED: f32 = 0.5;
/// The foam that each further pixel a tick gives.
const FOAM_PER_SPEED: f32 = 0.55;
/// How quickly liquid counts as torn as its density falls below 1. It is wholly torn at a density of three quarters.
const TEARING_RATE: f32 = 4.0;
/// Even liquid at its full density counts as this much torn, so that a fast current shows.
const LEAST_TORN: f32 = 0.06;

/// How each of a zone's particles looks, in their order.
pub fn particle_looks<'a>(world: &'a World, sph_zone: &'a SphZone, lens: CellLens) -> impl Iterator<Item = Look> + 'a {
    // Many particles may share one proxy cell, so each of those is shaded once.
    let proxy_looks: Vec<Look> =
        sph_zone.proxies.places().map(|pos| lens.look(shade(world, pos, world.cell(pos)), world, pos)).collect();
    sph_zone.particles.iter().map(move |particle| match ContentsAt::of(particle) {
        ContentsAt::Proxy(index) => proxy_looks[index],
        ContentsAt::Carried(index) => {
            let natural = shade_contents(world, &sph_zone.carried[index]);
            lens.look(natural, world, Pos::under(particle.position))
        }
    })
}

/// How much of a particle is foam, from 0 to 1. Foam is spray, and liquid that is fast and torn. The more a liquid
/// glows, the less it foams.
#[inline]
pub fn foaminess(particle: &Particle, reading: &Reading, look: &Look) -> f32 {
    let fast = ((length(particle.velocity) - FOAMING_SPEED) * FOAM_PER_SPEED).clamp(0.0, 1.0);
    let torn = ((1.0 - reading.density) * TEARING_RATE).clamp(LEAST_TORN, 1.0);
    fast * torn * (1.0 - look.glow)
}
