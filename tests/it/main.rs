//! Every test that drives the game from outside. They share one binary, which links once.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod air;
#[path = "../../src/allocations.rs"]
mod allocations;
mod blasts;
mod bodies;
mod chemistry;
mod coloring;
mod commands;
mod determinism;
mod docs;
mod ecology;
mod energy;
mod fuzzing;
mod gases;
mod golden;
mod heat;
mod libraries;
mod limits;
mod liquids;
mod loading;
mod mistakes;
mod motion;
mod packs;
mod parts;
mod player;
mod powders;
mod pressure;
mod reaching;
mod reloading;
#[path = "../../src/rounds.rs"]
mod rounds;
mod sandbox;
mod saving;
mod scripting;
mod sharing;
mod signs;
mod sky;
mod smoke;
mod sound;
mod sph;
mod sph_rest;
mod storage;
mod support;
#[cfg(target_os = "linux")]
mod window;
mod workbench;
mod zones;
