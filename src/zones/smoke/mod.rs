//! Smoke zones, in which the air is a grid that the smoke solver moves.
//!
//! A *cell* or *pixel* is one of the world's, and a *grid cell* is one of the solver's, which may be several pixels
//! wide. A cell of smoke *dissolves*: it leaves the world, and becomes a density in the grid. Each material that is
//! dissolved has one of the zone's few *slots*, which is the index of its field. An *exit* is a place just outside
//! the grid, where smoke that has left adds up until it makes a whole cell.
//!
//! In each [`tick`], a zone
//!
//! 1. reads the [`walls`] that have changed;
//! 2. lets cells act on the air, in [`sources`];
//! 3. runs the solver;
//! 4. makes pending matter of the smoke that has left, in [`outflow`], and of what old smoke becomes, in [`expiry`];
//! 5. lets the air act on cells, in [`heat`] and [`wind`].
//!
//! Air that has come to rest with nothing in it *sleeps*, and then takes only the first two steps.

mod blow;
mod bodies;
mod expiry;
mod grid_cells;
mod heat;
mod lifecycle;
mod lift;
mod outflow;
mod release;
mod slots;
mod sources;
mod tick;
mod walls;
mod wind;

pub use self::{
    blow::blow,
    lifecycle::{change, make},
    release::release,
    tick::step,
    wind::air_at,
};
