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
use super::Vector;
use crate::workers::{Workers, vectorised};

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
    #[inline(always)]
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
        let is_mixed = particles.windows(2).any(|pair| pair[0].liquid != pair[1].liquid);
        let substep = match (bounds.depth > 1, is_mixed) {
            (false, false) => Self::substep::<2, false>,
            (false, true) => Self::substep::<2, true>,
            (true, false) => Self::substep::<3, false>,
            (true, true) => Self::substep::<3, true>,
        };
        (1..settings.substeps()).for_each(|_| substep(self, particles, &mut [], &step, workers));
        substep(self, particles, readings, &step, workers);
    }

    /// `readings` may be empty, and then none are taken.
    fn substep<const D: usize, const IS_MIXED: bool>(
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

        let readings = readings.chunks_mut(BATCH).map(Some).chain(std::iter::repeat_with(|| None));
        let batches = particles.chunks_mut(BATCH).zip(readings).zip(&self.neighbours);
        workers.map(batches.enumerate(), |(batch, ((moved, readings), neighbours))| {
            vectorised(
                #[inline(always)]
                || forces::advance::<D, IS_MIXED>(&scene, &self.loads, batch * BATCH, neighbours, moved, readings),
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
