//! The order of work in a tick and in a substep, and how it is shared among threads.

use super::{
    blocks::Batch,
    columns::{self, LANES, Matter, Motion, MotionBatch, position_at, velocity_at},
    density,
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
    simd::{vectorised, with_simd},
    workers::Workers,
};

/// The lists of neighbours are kept until some particle may have gone this many pixels along an axis, and no sort is
/// made for one substep alone. A pair that is missed meanwhile is still near the edge of the kernel, where that is all but zero.
const TRAVEL_BETWEEN_SORTS: f32 = 0.6;

/// The buffers that a tick works in. Nothing in them outlasts a tick but as a cache, so they need not be saved.
#[derive(Default)]
pub struct Solver {
    /// How many particles the columns hold.
    count: usize,
    /// The particles at the start of the substep.
    motion: Motion,
    matter: Matter,
    /// A pass that changes `motion` or `matter` writes to these, which then take their places.
    next_motion: Motion,
    next_matter: Matter,
    /// See [`density::find_pressures`].
    pressure_terms: Vec<f32>,
    batches: Vec<Batch>,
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
        self.count = particles.len();
        self.grid.resize(bounds, parameters.kernels.support_radius, self.count);
        self.batches.resize_with(self.count.div_ceil(BATCH), Batch::default);
        columns::resize(&mut self.pressure_terms, self.count);
        readings.resize(self.count, Reading::default());
        if bounds.is_3d() {
            self.run_substeps::<3>(particles, readings, &parameters, workers);
        } else {
            self.run_substeps::<2>(particles, readings, &parameters, workers);
        }
    }

    /// Pushes particles out of the way of each moving wall that has ended the tick at one of `frames`, and not where
    /// the step left it.
    pub fn follow_moving_walls(&self, frames: &[Option<Frame>], particles: &mut [Particle]) {
        vectorised(
            #[inline(always)]
            || self.moving_walls.correct(frames, particles, &self.walls),
        );
    }

    /// Does a whole tick in `D` dimensions.
    fn run_substeps<const D: usize>(
        &mut self,
        particles: &mut [Particle],
        readings: &mut [Reading],
        parameters: &SubstepParameters,
        workers: Workers,
    ) {
        let is_mixed = self.load::<D>(particles, parameters, workers);
        let substeps = parameters.settings.substeps();
        let mut needs_sort = true;
        let mut travel = 0.0;
        for substep in 1..=substeps {
            if needs_sort {
                self.sort::<D>(parameters, workers);
                travel = 0.0;
            }
            self.find_pressures::<D>(needs_sort, parameters, workers);
            let readings = (substep == substeps).then_some(&mut *readings);
            travel += self.advance::<D>(is_mixed, readings, parameters, workers) * parameters.duration;
            needs_sort = !needs_sort && travel > TRAVEL_BETWEEN_SORTS && substep + 1 < substeps;
        }
        self.store::<D>(particles, readings, workers);
        // The caller has lists of its own to make before the next tick, and they can use this memory.
        self.next_motion = Motion::default();
        self.next_matter = Matter::default();
    }

    /// Copies particles into the columns, ready for the first substep. Returns whether they are of more than one liquid.
    fn load<const D: usize>(
        &mut self,
        particles: &[Particle],
        parameters: &SubstepParameters,
        workers: Workers,
    ) -> bool {
        let batches = self.motion.batches::<D>(self.count).zip(self.matter.batches(self.count));
        let mixed = workers.map(particles.chunks(BATCH).zip(batches), |(batch, (mut motion, mut matter))| {
            let mut is_mixed = false;
            for (index, particle) in batch.iter().enumerate() {
                motion.set(index, particle.position, particle.velocity);
                matter.set(index, particle);
                is_mixed |= particle.liquid != particles[0].liquid;
            }
            begin_substep(&mut motion, self.force_field.as_ref(), parameters);
            is_mixed
        });
        mixed.contains(&true)
    }

    /// Copies the columns back into the particles, and lets those relax for a tick.
    fn store<const D: usize>(&self, particles: &mut [Particle], readings: &[Reading], workers: Workers) {
        let positions = self.motion.positions.read::<D>(self.count);
        let velocities = self.motion.velocities.read::<D>(self.count);
        workers.map(particles.chunks_mut(BATCH).enumerate(), |(number, batch)| {
            for (index, particle) in (number * BATCH..).zip(batch) {
                *particle = Particle {
                    position: position_at(&positions, index),
                    velocity: velocity_at(&velocities, index),
                    relaxation: density::relaxed(self.matter.relaxations[index], readings[index].density),
                    liquid: self.matter.liquid_at(index),
                    id: self.matter.ids[index],
                };
            }
        });
    }

    /// Puts the particles in the grid's order.
    fn sort<const D: usize>(&mut self, parameters: &SubstepParameters, workers: Workers) {
        self.grid.sort(self.motion.predicted.read::<D>(self.count), workers);
        let batches = self.next_motion.batches::<D>(self.count).zip(self.next_matter.batches(self.count));
        workers.map(self.grid.order.chunks(BATCH).zip(batches), |(order, (mut motion, mut matter))| {
            motion.gather(&self.motion, order);
            matter.gather(&self.matter, order);
            begin_substep(&mut motion, None, parameters);
        });
        std::mem::swap(&mut self.motion, &mut self.next_motion);
        std::mem::swap(&mut self.matter, &mut self.next_matter);
    }

    /// The first pass of a substep. If the particles have just been sorted, it begins by finding their neighbours.
    fn find_pressures<const D: usize>(
        &mut self,
        is_just_sorted: bool,
        parameters: &SubstepParameters,
        workers: Workers,
    ) {
        self.moving_walls.predict(parameters.lookahead);
        let inputs = SubstepInputs::<D>::new(&self.motion, &self.matter, &self.grid, &self.walls, parameters);
        let jobs = self.batches.iter_mut().zip(columns::batches_of(&mut self.pressure_terms));
        let reactions = workers.map(jobs.enumerate(), |(number, (batch, pressure_terms))| {
            let first = number * BATCH;
            if is_just_sorted {
                with_simd!(simd => batch.find_blocks(simd, &inputs, first..first + pressure_terms.len()));
                self.moving_walls.find_near_particles(&inputs, first, batch);
            }
            with_simd!(simd => density::find_densities(simd, &inputs, first, batch));
            let contacts = vectorised(
                #[inline(always)]
                || self.moving_walls.press(&inputs, first, batch),
            );
            with_simd!(simd => density::find_pressures(simd, &inputs, first, batch, pressure_terms));
            self.moving_walls.reactions_to(&contacts, &inputs, first, pressure_terms)
        });
        self.moving_walls.advance(&reactions, parameters.duration);
    }

    /// The second pass of a substep. It takes `readings` in the last. Returns the greatest speed along any axis.
    fn advance<const D: usize>(
        &mut self,
        is_mixed: bool,
        readings: Option<&mut [Reading]>,
        parameters: &SubstepParameters,
        workers: Workers,
    ) -> f32 {
        let inputs = SubstepInputs::<D>::new(&self.motion, &self.matter, &self.grid, &self.walls, parameters);
        let pressure_terms = &self.pressure_terms[..self.count + LANES];
        let force_field = self.force_field.as_ref().filter(|_| readings.is_none());
        let mut readings = readings.unwrap_or_default().chunks_mut(BATCH);
        let outputs = self.next_motion.batches::<D>(self.count).map(|motion| (motion, readings.next()));
        let results = workers.map(self.batches.iter().zip(outputs).enumerate(), |(number, (batch, outputs))| {
            let first = number * BATCH;
            let (mut motion, readings) = outputs;
            let output = BatchOutput { motion: &mut motion, readings };
            if is_mixed {
                with_simd!(simd => forces::advance_batch::<_, D, true>(simd, &inputs, pressure_terms, first, batch, output));
            } else {
                with_simd!(simd => forces::advance_batch::<_, D, false>(simd, &inputs, pressure_terms, first, batch, output));
            }
            let reactions = vectorised(
                #[inline(always)]
                || self.moving_walls.collide(&inputs, first, batch, &mut motion),
            );
            (reactions, begin_substep(&mut motion, force_field, parameters))
        });
        let (reactions, speeds): (Vec<_>, Vec<f32>) = results.into_iter().unzip();
        self.moving_walls.recoil(&reactions);
        std::mem::swap(&mut self.motion, &mut self.next_motion);
        speeds.into_iter().fold(0.0, f32::max)
    }
}

/// Gives a batch the outside forces of the coming substep, if there are any, and predicts its positions. Returns its
/// greatest speed along any axis.
fn begin_substep<const D: usize>(
    motion: &mut MotionBatch<D>,
    force_field: Option<&ForceField>,
    parameters: &SubstepParameters,
) -> f32 {
    if let Some(field) = force_field {
        field.accelerate(motion, parameters.duration);
    }
    vectorised(
        #[inline(always)]
        || motion.predict(parameters.lookahead),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        fluid::{OPEN, sph::liquid::Liquid},
        world::{Purpose, Rng},
    };

    fn find_neighbours<const D: usize>(solver: &mut Solver, parameters: &SubstepParameters) -> Vec<Vector> {
        solver.sort::<D>(parameters, Workers::ALONE);
        solver.find_pressures::<D>(true, parameters, Workers::ALONE);
        (0..solver.count).map(|index| position_at(&solver.motion.predicted.read::<D>(solver.count), index)).collect()
    }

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
            let parameters = SubstepParameters::new(&settings, bounds.is_3d());
            let points: Vec<Vector> = match depth {
                1 => find_neighbours::<2>(&mut solver, &parameters),
                _ => find_neighbours::<3>(&mut solver, &parameters),
            };

            let is_near = |a: Vector, b: Vector| {
                (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>() < parameters.kernels.support_radius.powi(2)
            };
            let mut checked = 0;
            for (number, batch) in solver.batches.iter().enumerate() {
                for block in &batch.blocks {
                    let members = &points[number * BATCH + block.first..][..block.members];
                    let is_neighbour = |&other: &u32| members.iter().any(|&own| is_near(own, points[other as usize]));
                    assert_eq!(
                        batch.neighbours[block.list.clone()],
                        (0..count).filter(is_neighbour).collect::<Vec<_>>()
                    );
                    checked += members.len() as u32;
                }
            }
            assert_eq!(checked, count);
        }
    }
}
