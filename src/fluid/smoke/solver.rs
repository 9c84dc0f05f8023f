//! The stages of a step, in order.

use super::{advection, air::Air, diffusion, energy, forces, projection::Projection, settings::Conditions};
use crate::workers::Workers;

/// The buffers that a step works in. No result depends on what they held before, so they need not be saved.
#[derive(Default)]
pub struct Solver {
    /// One field for each axis, which holds first the old velocity and then the forces.
    vector_scratch: Vec<Vec<f32>>,
    /// One field, which each stage uses in its own way.
    scratch: Vec<f32>,
    projection: Projection,
}

impl Air {
    /// Advances the air by one tick.
    pub fn step(&mut self, solver: &mut Solver, conditions: &Conditions, workers: Workers) {
        if solver.scratch.len() != self.heat.len() {
            *solver = Solver {
                vector_scratch: self.lattice.vector_field(),
                scratch: self.lattice.field(),
                projection: Projection::default(),
            };
        }
        let Solver { vector_scratch, scratch, projection } = solver;
        let grid = self.lattice.grid_loop(workers);

        advection::advect_velocity(self, vector_scratch, scratch, grid);
        let energy_lost = energy::lost_since(self, vector_scratch, grid);
        forces::apply_forces(self, conditions, energy_lost, vector_scratch, scratch, grid);
        diffusion::diffuse_velocity(self, scratch, grid);
        projection.project(self, scratch, conditions.tick, workers);

        advection::advect_heat_and_smoke(self, conditions.tick, scratch, grid);
        diffusion::diffuse_heat_and_smoke(self, scratch, grid);
        diffusion::decay_heat_and_smoke(self, conditions, grid);
    }
}
