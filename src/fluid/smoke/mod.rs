//! Incompressible air on a staggered grid, after Stam's stable fluids (1999), with the vorticity
//! confinement of Fedkiw, Stam and Jensen (2001).
//!
//! A *cell* here is a cell of that grid, which is [`Settings::cell_size`] pixels to a side. Smoke, heat and pressure
//! are kept at the centres of cells, and each component of the velocity on the faces that it crosses.
//!
//! Fields hold lengths in cells and times in ticks. The methods of [`Air`] take and give pixels,
//! counted from the grid's top left front corner. Start reading at [`Air::step`].

mod advection;
mod air;
mod conjugate_gradients;
mod diffusion;
mod energy;
mod extraction;
mod forces;
mod grid_loop;
mod laplacian;
mod lattice;
mod moving_walls;
mod multigrid;
mod obstacle_updates;
mod obstacles;
mod projection;
mod red_black;
mod settings;
mod solver;
mod vorticity;

pub use self::{
    air::Air,
    lattice::Lattice,
    settings::{Conditions, SMOKE_KINDS, Settings},
    solver::Solver,
};
