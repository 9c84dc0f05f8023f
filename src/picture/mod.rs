//! Turns the world into RGBA pixels, one for each cell, with no GPU.
//!
//! A cell's *look* is its colour, opacity and glow. A *lens* chooses between natural looks and false colours that show
//! a quantity, such as heat.
//!
//! ```text
//! cells ▸ gases ▸ smoke zones ▸ SPH zones ▸ bodies ▸ joints ▸ blasts ─▶ canvas ─┬──────────▶ finishing ─▶ pixels
//!                                                                              └─▶ light ─▶    ▲
//!                                                                                 backdrop ────┘
//! ```
//!
//! All of those are kept from one frame to the next. A chunk is shaded again only if it is in sight and has changed, and
//! finished again only if that or its light has.

mod air;
mod air_fields;
mod backdrop;
mod bodies;
mod canvas;
mod cloud;
mod coat;
mod color;
mod figures;
mod finishing;
mod fireball;
mod fixed;
mod flash;
mod haze;
pub mod import;
mod jet;
mod joints;
mod lenses;
mod light;
mod liquid;
mod noise;
mod painting;
mod particles;
pub mod postcard;
mod pressure;
pub mod recording;
mod shading;
mod shock_front;
pub mod space;
mod swatches;
mod tile;
mod veil;
mod walls;
mod weather;

pub use self::{
    lenses::{AirLens, CellLens, Lenses, LiquidLens},
    light::LightQuality,
    painting::Picture,
    particles::particle_looks,
};
