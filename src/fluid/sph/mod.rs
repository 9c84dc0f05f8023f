//! Weakly compressible smoothed-particle hydrodynamics, after Müller, Charypar and Gross (2003).
//!
//! Lengths are in pixels and times in ticks. At rest there is one particle to a pixel, or in 3D to a voxel. A tick is
//! several substeps, during which the particles are kept in [`columns`]. Each substep
//!
//! 1. sorts the particles by place, in [`grid`], and lists their neighbours, in [`blocks`], if they have moved enough;
//! 2. finds each one's density and pressure, in [`density`];
//! 3. sums the forces on each and moves it, in [`forces`].
//!
//! Density counts particles rather than mass (Solenthaler and Pajarola 2008), which keeps a clean boundary between
//! two liquids. Pressure is clamped at zero. [`walls`] explains the boundaries, [`moving_walls`] those that the
//! liquid can move, and [`stiffening`] how a deep pool keeps its height.
//!
//! Two things damp sound and leave the flow alone. Short waves die because densities and forces are measured at
//! *predicted positions*, a little ahead of where the particles are. Long ones die by *relaxation*: a particle that
//! stays squeezed slowly lets go of a part of its pressure, so it gives back less work than it took.

mod blocks;
mod columns;
mod density;
mod force_field;
mod forces;
mod grid;
mod kernels;
mod liquid;
mod moving_walls;
mod particle;
mod settings;
mod solver;
mod stiffening;
mod substep;
mod walls;

pub use self::{
    force_field::ForceField,
    liquid::Liquid,
    moving_walls::{MovingWall, MovingWalls},
    particle::{BATCH, Particle, Reading},
    settings::{Bounds, Settings},
    solver::Solver,
    stiffening::Stiffening,
    walls::{APRON, PATCH, Patch, TILE},
};
