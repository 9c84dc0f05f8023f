//! Turns the world into RGBA pixels, one for each cell, with no GPU.
//!
//! A cell's *look* is its colour, opacity and glow. A *lens* chooses between natural looks and false colours that show
//! a quantity, such as heat. *Haze* is gas smeared over the air around it, and *bloom* is the halo of what glows.
//!
//! A picture is made in two stages:
//!
//! ```text
//! cells ▸ smoke zones ▸ SPH zones ▸ bodies ▸ joints ▸ figures ▸ blasts ─▶ canvas ─▶ haze ▸ bloom ─▶ pixels
//! ```
//!
//! Both the canvas and the pixels are kept from one frame to the next. Only chunks that have changed are shaded again.
//! Haze and bloom reach across the borders of chunks, so those chunks and their neighbours get theirs again.

mod air;
mod air_fields;
mod bloom;
mod bodies;
mod canvas;
mod color;
mod figures;
mod fireball;
mod flash;
mod haze;
pub mod import;
mod jet;
mod joints;
mod lenses;
mod liquid;
mod painting;
mod particles;
pub mod postcard;
mod pressure;
pub mod recording;
mod shading;
mod shock_front;
pub mod space;
mod veil;

pub use self::{
    lenses::{AirLens, CellLens, Lenses, LiquidLens},
    painting::Picture,
    particles::particle_looks,
};
