//! Siltworks is a falling-sand sandbox in which every material is a mod.
//!
//! The library is the whole game. Its public face is small: [`main`] is the `siltworks` command, and
//! [`Game`] runs a world with no window, driven by Lua. `docs/architecture.md` maps the rest.

#![deny(unsafe_code)]
#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]
// Tests may use files, threads and the clock directly.
#![cfg_attr(test, allow(clippy::disallowed_methods, clippy::disallowed_types))]

#[cfg(test)]
mod allocations;
mod app;
mod bits;
mod bodies;
mod cli;
mod diagnostic;
mod fluid;
mod game;
mod geometry;
mod limits;
#[cfg(test)]
mod mangling;
mod mods;
mod picture;
mod platform;
mod pressure;
mod registry;
#[cfg(test)]
mod rounds;
mod runner;
mod save;
mod script;
mod sim;
mod simd;
mod sound;
mod storage;
mod workers;
mod world;
mod zones;

pub use self::{
    cli::main,
    diagnostic::Diagnostic,
    game::{Game, Options},
};
