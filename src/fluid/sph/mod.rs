//! Weakly compressible smoothed-particle hydrodynamics, after Müller, Charypar and Gross 2003.
//!
//! Lengths are in cells and times in ticks; at rest there is one particle to a cell. Density counts
//! particles rather than mass (Solenthaler and Pajarola 2008), which keeps a clean boundary between
//! two liquids. Pressure is clamped at zero, and forces are measured a little ahead of where the
//! particles are, which damps sound waves and leaves the flow alone.

mod density;
mod forces;
mod grid;
mod kernels;
mod settings;
mod walls;

use self::{density::Neighbours, grid::Grid, settings::Step, walls::Walls};
pub use self::{
    settings::{Liquid, Settings},
    walls::{PATCH, Patch},
};
use super::{Vector, lanes::vectorised};
use crate::workers::Workers;

/// How many particles a thread takes at a time.
const BATCH: usize = 512;

#[derive(Clone, Copy, Debug, Default)]
pub struct Particle {
    pub position: Vector,
    pub velocity: Vector,
    /// Where its forces are measured.
    probe: Vector,
    pub liquid: Liquid,
    /// The caller's own. The solver shuffles particles, and this goes with them.
    pub id: u32,
}

impl Particle {
    pub fn new(position: Vector, velocity: Vector, id: u32) -> Self {
        Self { position, velocity, id, ..Self::default() }
    }
}

/// What the latest substep found for a particle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// 1 at rest.
    pub density: f32,
    /// In particles of water × cells/tick², over a face of one cell.
    pub pressure: f32,
    pub force: Vector,
}

/// The buffers of a step. They hold no state, so a copy starts empty.
#[derive(Default)]
pub struct Solver {
    sorted: Vec<Particle>,
    loads: Vec<density::Load>,
    neighbours: Vec<Neighbours>,
    grid: Grid,
    walls: Walls,
}

/// Where the particles are: left, top, width and height, and the depth between the front and back walls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub corner: [i32; 2],
    pub size: [i32; 2],
    pub depth: u32,
}

impl Solver {
    /// Reads the walls around the particles. `read` fills in a patch, given its top left pixel.
    pub fn survey(
        &mut self,
        particles: &[Particle],
        (bounds, settings): (Bounds, &Settings),
        workers: Workers,
        read: impl Fn([i32; 2], &mut Patch) + Sync,
    ) {
        self.walls.survey(particles, bounds, &settings.kernels(bounds.depth > 1), workers, read);
    }

    /// As of the latest survey.
    pub fn is_solid(&self, position: Vector) -> bool {
        self.walls.is_solid(position)
    }

    /// Advances one tick. The particles must have been surveyed, and be clear of the walls.
    /// `readings` come out in the particles' new order.
    pub fn step(
        &mut self,
        particles: &mut [Particle],
        readings: &mut Vec<Reading>,
        (bounds, settings): (Bounds, &Settings),
        workers: Workers,
    ) {
        let step = Step::new(settings, bounds.depth > 1);
        let count = particles.len();
        self.grid.lay_out(bounds, step.kernels.reach, count);
        self.sorted.resize(count, Particle::default());
        self.loads.resize(count, density::Load::default());
        self.neighbours.resize_with(count.div_ceil(BATCH), Neighbours::default);
        readings.resize(count, Reading::default());
        for _ in 0..settings.substeps() {
            if bounds.depth > 1 {
                self.substep::<3>(particles, readings, &step, workers);
            } else {
                self.substep::<2>(particles, readings, &step, workers);
            }
        }
    }

    fn substep<const D: usize>(
        &mut self,
        particles: &mut [Particle],
        readings: &mut [Reading],
        step: &Step,
        workers: Workers,
    ) {
        self.grid.sort::<D>(particles, step.lookahead, &mut self.sorted, workers);
        let (sorted, grid, walls) = (&self.sorted, &self.grid, &self.walls);
        let scene = Scene { particles: sorted, grid, walls, step };

        workers.map(
            self.loads.chunks_mut(BATCH).zip(&mut self.neighbours).enumerate(),
            |(batch, (loads, neighbours))| {
                vectorised(
                    #[inline(always)]
                    || density::measure::<D>(&scene, batch * BATCH, loads, neighbours),
                );
            },
        );

        let batches = particles.chunks_mut(BATCH).zip(readings.chunks_mut(BATCH)).zip(&self.neighbours);
        workers.map(batches.enumerate(), |(batch, ((moved, readings), neighbours))| {
            vectorised(
                #[inline(always)]
                || forces::advance::<D>(&scene, &self.loads, batch * BATCH, neighbours, moved, readings),
            );
        });
    }
}

/// What every thread reads during a substep.
struct Scene<'a> {
    /// In the grid's order.
    particles: &'a [Particle],
    grid: &'a Grid,
    walls: &'a Walls,
    step: &'a Step,
}
