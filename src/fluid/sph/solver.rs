//! The order of work in a tick and in a substep, and how it is shared among threads.

use super::{
    blocks::NeighbourLists,
    density::{self, DensityState},
    force_field::ForceField,
    forces::{self, BatchOutput},
    grid::Grid,
    moving_walls::MovingWalls,
    particle::{BATCH, Particle, Reading},
    settings::{Bounds, Settings},
    substep::{SubstepInputs, SubstepParameters},
    walls::{Patch, Walls},
};
use crate::{
    fluid::Vector,
    geometry::Frame,
    workers::{Workers, vectorised},
};

/// The buffers that a tick works in. Nothing in them outlasts a tick but as a cache, so they need not be saved.
#[derive(Default)]
pub struct Solver {
    /// The particles at the start of the substep, in the grid's order.
    sorted: Vec<Particle>,
    /// The density and pressure of each of `sorted`.
    densities: Vec<DensityState>,
    /// The neighbours of each batch of `sorted`.
    neighbours: Vec<NeighbourLists>,
    grid: Grid,
    walls: Walls,
    /// The walls that move. The caller sets them before each step, and reads what has become of them.
    pub moving_walls: MovingWalls,
    /// Any forces from outside but gravity. The caller sets them before each step.
    pub force_field: Option<ForceField>,
}

impl Solver {
    /// Reads the walls around the particles, as must be done before each step.
    /// `read` is given the top left pixel of a patch that is all open, and fills in its walls.
    pub fn update_walls(
        &mut self,
        particles: &[Particle],
        bounds: Bounds,
        settings: &Settings,
        workers: Workers,
        read: impl Fn([i32; 2], &mut Patch) + Sync,
    ) {
        self.walls.update(particles, bounds, &settings.kernels(bounds.is_3d()), workers, read);
    }

    /// Returns whether a point is in a wall, as of the latest survey. It knows only the walls near particles.
    #[inline(always)]
    pub fn is_solid(&self, position: Vector) -> bool {
        self.walls.is_solid(position)
    }

    /// Advances the particles by one tick, and reorders them. They must have been surveyed, and be clear of the walls.
    /// `readings` come out in the particles' new order.
    pub fn step(
        &mut self,
        particles: &mut [Particle],
        readings: &mut Vec<Reading>,
        bounds: Bounds,
        settings: &Settings,
        workers: Workers,
    ) {
        let parameters = SubstepParameters::new(settings, bounds.is_3d());
        let count = particles.len();
        self.grid.resize(bounds, parameters.kernels.support_radius, count);
        self.sorted.resize(count, Particle::default());
        self.densities.resize(count, DensityState::default());
        self.neighbours.resize_with(count.div_ceil(BATCH), NeighbourLists::default);
        readings.resize(count, Reading::default());

        let is_mixed = particles.windows(2).any(|pair| pair[0].liquid != pair[1].liquid);
        let substep = match (bounds.is_3d(), is_mixed) {
            (false, false) => Self::substep::<2, false>,
            (false, true) => Self::substep::<2, true>,
            (true, false) => Self::substep::<3, false>,
            (true, true) => Self::substep::<3, true>,
        };
        for _ in 1..settings.substeps() {
            substep(self, particles, &mut [], &parameters, workers);
        }
        substep(self, particles, readings, &parameters, workers);
        density::relax(particles, readings);
    }

    /// Pushes particles out of the way of each moving wall that has ended the tick at one of `frames`, and not where
    /// the step left it.
    pub fn follow_moving_walls(&self, frames: &[Option<Frame>], particles: &mut [Particle]) {
        self.moving_walls.correct(frames, particles, &self.walls);
    }

    /// Advances one substep in `D` dimensions. Unless `IS_MIXED`, all particles are of one liquid.
    /// `readings` may be empty, and then none are taken.
    fn substep<const D: usize, const IS_MIXED: bool>(
        &mut self,
        particles: &mut [Particle],
        readings: &mut [Reading],
        parameters: &SubstepParameters,
        workers: Workers,
    ) {
        if let Some(field) = &self.force_field {
            field.accelerate(particles, parameters.duration);
        }
        self.grid.sort::<D>(particles, parameters.lookahead, &mut self.sorted, workers);
        let inputs = SubstepInputs { particles: &self.sorted, grid: &self.grid, walls: &self.walls, parameters };

        let batches = self.densities.chunks_mut(BATCH).zip(&mut self.neighbours);
        workers.map(batches.enumerate(), |(batch, (densities, neighbours))| {
            vectorised(
                #[inline(always)]
                || density::compute_densities::<D>(&inputs, batch * BATCH, densities, neighbours),
            );
        });

        let has_moving_walls = !self.moving_walls.list.is_empty();
        if has_moving_walls {
            self.moving_walls.predict(parameters.lookahead);
            let batches = self.sorted.chunks(BATCH).zip(self.densities.chunks_mut(BATCH));
            let reactions =
                workers.map(batches, |(batch, states)| self.moving_walls.press(batch, states, &self.walls, parameters));
            self.moving_walls.advance(&reactions, parameters.duration);
        }

        let mut readings = readings.chunks_mut(BATCH);
        let outputs = particles.chunks_mut(BATCH).map(|particles| BatchOutput { particles, readings: readings.next() });
        workers.map(outputs.zip(&self.neighbours).enumerate(), |(batch, (output, neighbours))| {
            vectorised(
                #[inline(always)]
                || forces::advance_batch::<D, IS_MIXED>(&inputs, &self.densities, batch * BATCH, neighbours, output),
            );
        });

        if has_moving_walls {
            let batches = self.sorted.chunks(BATCH).zip(particles.chunks_mut(BATCH));
            let reactions = workers
                .map(batches, |(before, batch)| self.moving_walls.collide(before, batch, &self.walls, parameters));
            self.moving_walls.recoil(&reactions);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        fluid::{OPEN, sph::liquid::Liquid},
        world::{Purpose, Rng},
    };

    #[test]
    fn neighbours_equal_a_brute_force_search() {
        let cases = [(1, 1.0, 5000), (1, 2.0, 300), (9, 1.0, 5000), (20, 0.6, 3000)];
        for (seed, (depth, radius, count)) in (0..).zip(cases) {
            let mut rng = Rng::new(seed, 0, Purpose::Script);
            let bounds = Bounds { corner: [30, 30], size: [50, 40], depth };
            let settings = Settings { radius, ..Settings::under_gravity(0.06) };
            let scatter = |id| {
                // Some are outside the bounds.
                let z = if depth > 1 { rng.unit() * depth as f32 } else { 0.5 };
                let position = [25.0 + 60.0 * rng.unit(), 25.0 + 50.0 * rng.unit().powi(2), z];
                Particle { liquid: Liquid::new(1000.0, false, 0.0, &settings), ..Particle::new(position, [0.0; 3], id) }
            };
            let mut particles: Vec<Particle> = (0..count).map(scatter).collect();
            let mut solver = Solver::default();
            solver.update_walls(&particles, bounds, &settings, Workers::ALONE, |_, patch| patch.fill([OPEN; _]));
            solver.step(&mut particles, &mut Vec::new(), bounds, &settings, Workers::ALONE);

            let sorted = &solver.sorted;
            let support_radius = settings.kernels(bounds.is_3d()).support_radius;
            let is_near = |a: &Particle, b: &Particle| {
                let offsets = (0..3).map(|axis| a.predicted_position[axis] - b.predicted_position[axis]);
                offsets.map(|offset| offset.powi(2)).sum::<f32>() < support_radius.powi(2)
            };
            let mut checked = 0;
            for (batch, lists) in solver.neighbours.iter().enumerate() {
                for block in lists.blocks() {
                    let members = &sorted[batch * BATCH..][block.members];
                    let is_neighbour = |&other: &u32| members.iter().any(|own| is_near(own, &sorted[other as usize]));
                    assert_eq!(block.neighbours, (0..count).filter(is_neighbour).collect::<Vec<_>>());
                    checked += members.len() as u32;
                }
            }
            assert_eq!(checked, count);
        }
    }
}
