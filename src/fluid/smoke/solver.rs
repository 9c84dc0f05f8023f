//! The stages of a step, in order.

use super::{
    advection,
    air::Air,
    diffusion, energy,
    forces::{self, Confinement},
    projection::Projection,
    settings::Conditions,
    vorticity,
};
use crate::workers::Workers;

/// The buffers that a step works in. No result depends on what they held before, so they need not be saved.
#[derive(Default)]
pub struct Solver {
    /// One field for each axis, which holds first the old velocity and then the forces.
    vector_scratch: Vec<Vec<f32>>,
    /// The downward force of buoyancy in each cell.
    buoyancy: Vec<f32>,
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
                buoyancy: self.lattice.field(),
                scratch: self.lattice.field(),
                projection: Projection::default(),
            };
        }
        let Solver { vector_scratch, buoyancy, scratch, projection } = solver;
        let grid = self.lattice.grid_loop(workers);

        advection::advect_velocity(self, vector_scratch, scratch, grid);
        forces::apply_buoyancy(self, conditions, buoyancy, grid);
        diffusion::diffuse_velocity(self, scratch, grid);
        projection.project(self, scratch, conditions.tick, workers);

        advection::advect_heat_and_smoke(self, conditions.tick, scratch, grid);
        diffusion::diffuse_heat_and_smoke(self, scratch, grid);
        diffusion::decay_heat_and_smoke(self, conditions, grid);

        // Confinement comes last, when all that the step has lost is known. The next step projects what it adds.
        let mut confinement_share = 0.0;
        if self.settings.vorticity > 0.0 && !conditions.is_calming {
            let energy_lost = energy::lost_since(self, vector_scratch, buoyancy, grid);
            vorticity::compute_confinement(self, vector_scratch, scratch, grid);
            confinement_share = vorticity::affordable_share(self, vector_scratch, energy_lost, grid);
        }
        let confinement = Confinement { forces: vector_scratch, share: confinement_share };
        forces::damp_and_confine(self, conditions, confinement, buoyancy, grid);
    }
}
