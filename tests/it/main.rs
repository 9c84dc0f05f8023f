//! Every test that drives the game from outside. They share one binary, which links once.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod air;
mod blasts;
mod bodies;
mod chemistry;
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
mod parts;
mod powders;
mod pressure;
mod reloading;
mod sandbox;
mod saving;
mod signs;
mod smoke;
mod sph;
mod sph_rest;
mod storage;
mod support;
mod window;
mod workbench;
mod zones;
