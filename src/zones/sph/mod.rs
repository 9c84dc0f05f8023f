//! SPH zones, in which a liquid cell becomes as many particles as the zone is deep.
//!
//! A particle knows only where it is and how it moves. Its *contents* are its material, temperature and state.
//! Between the solver's steps they are in a *proxy cell*, which stands in the grid for `depth` particles, so that the
//! other stages and the scripts act on particles without knowing of them. A particle that found no proxy cell is a
//! *carrying* particle: it keeps its contents in the zone, where nothing acts on them.
//!
//! In each tick, a zone
//!
//! 1. reads back what has happened to its proxy cells, in [`read_back`];
//! 2. makes particles of the liquid that has come in, in [`intake`];
//! 3. finds the [`walls`], lifts its proxy cells out of the grid and runs the solver, in [`tick`];
//! 4. makes pending matter of the particles that have left, in [`outflow`];
//! 5. places proxy cells where the rest now are, in [`proxies`].
//!
//! Liquid that has come to rest is left out of the last three, as [`sleep`] explains. [`bodies`] explains how liquid
//! and bodies move one another.

mod bodies;
mod floating;
mod gas;
mod holes;
mod intake;
mod lifecycle;
mod materials;
mod outflow;
mod pixel_lists;
mod placement;
mod proxies;
mod read_back;
mod sleep;
mod stir;
mod tick;
mod walls;

pub use self::{
    bodies::{Thrust, follow_bodies, lift_proxies},
    lifecycle::{change, make, refresh, release, up_to_date},
    stir::stir,
    tick::step,
};
