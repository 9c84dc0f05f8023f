//! A particle, and what the solver reports about it.

use super::liquid::Liquid;
use crate::fluid::Vector;

/// How many consecutive particles a thread takes at a time.
pub const BATCH: usize = 512;

/// One pixel's worth of liquid, or in 3D one voxel's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Particle {
    /// Where it is in the world, in pixels.
    pub position: Vector,
    /// Its velocity, in pixels a tick.
    pub velocity: Vector,
    /// How much of its excess density no longer makes pressure, from 0 to 1. It follows a share of that excess.
    pub relaxation: f32,
    /// What it is made of.
    pub liquid: Liquid,
    /// A number for the caller's own use. The solver reorders particles, and this goes with them.
    pub id: u32,
}

impl Particle {
    /// Makes a particle that has no mass. Its `liquid` must be set before a step.
    pub fn new(position: Vector, velocity: Vector, id: u32) -> Self {
        Self { position, velocity, id, ..Self::default() }
    }

    /// Returns the square of its speed, in (pixels/tick)².
    #[inline]
    pub fn squared_speed(&self) -> f32 {
        let [x, y, z] = self.velocity;
        x * x + y * y + z * z
    }
}

/// What the latest substep found for a particle. Masses are counted in particles of water.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// How closely particles and walls are packed around it, which is 1 at rest.
    pub density: f32,
    /// Its pressure, as the force on a face of one pixel, in mass × pixels/tick². It is measured from the forces that
    /// its neighbours and the walls put on it.
    pub pressure: f32,
    /// The sum of the forces on it, in mass × pixels/tick².
    pub force: Vector,
}
