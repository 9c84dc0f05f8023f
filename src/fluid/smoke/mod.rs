//! Incompressible air on a staggered grid, after Stam's stable fluids (1999), with the vorticity
//! confinement of Fedkiw, Stam and Jensen (2001).
//!
//! Inside, lengths are in grid cells and times in ticks. The methods here take and give pixels,
//! counted from the grid's top left front corner.

mod advection;
mod diffusion;
mod forces;
mod lattice;
mod multigrid;
mod obstacles;
mod pressure;

use std::ops::RangeInclusive;

pub use self::{lattice::Lattice, obstacles::Obstacles};
use super::{Vector, length};
use crate::workers::Workers;

/// How many kinds of smoke a grid carries.
pub const SMOKES: usize = 4;
/// Grid cells a tick. It bounds the number of substeps.
const TOP_SPEED: f32 = 4.0;
/// The share of its heat that air loses in a tick.
const COOLING: f32 = 0.004;
/// The share of its speed that air loses in a tick once nothing has happened in it for a while.
const CALMING: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Pixels to the side of a grid cell.
    pub cell_size: u32,
    pub vorticity: f32,
    pub buoyancy: f32,
    /// Pixels²/tick.
    pub viscosity: f32,
    pub diffusion: f32,
}

impl Settings {
    pub const CELL_SIZE: RangeInclusive<f64> = 1.0..=8.0;
    pub const VORTICITY: RangeInclusive<f64> = 0.0..=10.0;
    pub const BUOYANCY: RangeInclusive<f64> = -10.0..=10.0;
    pub const SPREADING: RangeInclusive<f64> = 0.0..=10.0;
}

impl Default for Settings {
    fn default() -> Self {
        Self { cell_size: 2, vorticity: 1.0, buoyancy: 1.0, viscosity: 0.0, diffusion: 0.0 }
    }
}

/// What a step needs to know of the world around the grid.
#[derive(Default)]
pub struct Conditions {
    /// Pixels/tick², downward.
    pub gravity: f32,
    /// For each smoke: how much lighter than air it is, as a share; and the share of it that a tick takes away.
    pub lightness: [f32; SMOKES],
    pub decay: [f32; SMOKES],
    pub is_calming: bool,
    pub tick: u64,
}

#[derive(Clone, Debug)]
pub struct Air {
    pub settings: Settings,
    pub lattice: Lattice,
    pub obstacles: Obstacles,
    /// Along each axis, on the face before each cell.
    pub velocity: Vec<Vec<f32>>,
    /// °C above the air outside.
    pub heat: Vec<f32>,
    /// 1 is a pixel's worth in every pixel. Those not in use are empty. What has left lies in the padding.
    pub smokes: [Vec<f32>; SMOKES],
    /// The first guess of the next projection.
    pub pressure: multigrid::Split,
    /// After the latest projection, as a share of that before it.
    pub divergence: f32,
}

/// The buffers of a step. They hold no state.
#[derive(Default)]
pub struct Solver {
    vectors: Vec<Vec<f32>>,
    spare: Vec<f32>,
    projection: pressure::Projection,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub smokes: [f32; SMOKES],
    pub heat: f32,
    /// Pixels a tick.
    pub velocity: Vector,
}

impl Air {
    /// `size` is the width, height and depth in pixels. The grid is closed until its obstacles have been set and settled.
    pub fn new(size: [u32; 3], settings: Settings) -> Self {
        let lattice = Lattice::new(Self::counts(size, settings.cell_size), if size[2] > 1 { 3 } else { 2 });
        Self {
            obstacles: Obstacles::new(&lattice, size, settings.cell_size),
            velocity: lattice.fields(),
            heat: lattice.field(),
            smokes: Default::default(),
            pressure: multigrid::split_field(&lattice),
            divergence: 0.0,
            lattice,
            settings,
        }
    }

    pub fn counts(size: [u32; 3], cell_size: u32) -> [usize; 3] {
        size.map(|pixels| pixels.div_ceil(cell_size) as usize)
    }

    pub fn step(&mut self, solver: &mut Solver, conditions: &Conditions, workers: Workers) {
        if solver.spare.len() != self.heat.len() {
            *solver = Solver { vectors: self.lattice.fields(), spare: self.lattice.field(), ..Solver::default() };
        }
        let Solver { vectors, spare, projection } = solver;
        let pass = self.lattice.pass(workers);
        advection::carry_velocity(self, vectors, spare, pass);
        forces::apply(self, conditions, vectors, spare, pass);
        diffusion::spread_velocity(self, spare, pass);
        projection.project(self, spare, conditions.tick, workers);
        advection::carry_contents(self, conditions.tick, spare, pass);
        diffusion::spread_contents(self, spare, pass);
        diffusion::fade(self, conditions, pass);
    }

    /// Roughly, of memory.
    pub fn bytes(&self) -> usize {
        let fields = 2 * self.lattice.axes + 6 + self.smokes.iter().filter(|smoke| !smoke.is_empty()).count();
        fields * size_of_val(&self.heat[..]) + self.obstacles.insets().len()
    }

    fn cell_size(&self) -> f32 {
        self.settings.cell_size as f32
    }

    /// What a density of 1 in one grid cell comes to, in pixels that reach through the whole depth.
    pub fn cell_volume(&self) -> f64 {
        f64::from(self.settings.cell_size.pow(2)) / self.lattice.counts[2] as f64
    }

    /// Of one smoke, in pixels that reach through the whole depth.
    pub fn mass(&self, smoke: usize) -> f64 {
        let field = &self.smokes[smoke];
        if field.is_empty() { 0.0 } else { self.lattice.pass(Workers::ALONE).total(field) * self.cell_volume() }
    }

    /// The greatest speed along any one axis, in pixels a tick.
    pub fn peak_speed(&self, workers: Workers) -> f32 {
        self.velocity.iter().map(|field| self.lattice.pass(workers).peak(field)).fold(0.0, f32::max) * self.cell_size()
    }

    pub fn peak_heat(&self, workers: Workers) -> f32 {
        self.lattice.pass(workers).peak(&self.heat)
    }

    pub fn max_speed(&self) -> f32 {
        self.lattice.cells().map(|cell| length(self.velocity_in(self.lattice.index(cell)))).fold(0.0, f32::max)
    }

    /// At the centre of a cell, in pixels a tick.
    #[inline]
    pub fn velocity_in(&self, cell: usize) -> Vector {
        let along = |(field, &stride): (&Vec<f32>, &isize)| {
            (field[cell] + field[cell + stride as usize]) * 0.5 * self.cell_size()
        };
        let mut components = self.velocity.iter().zip(&self.lattice.strides).map(along);
        std::array::from_fn(|_| components.next().unwrap_or(0.0))
    }

    pub fn pressure_in(&self, cell: usize) -> f32 {
        self.pressure[cell % 2][cell / 2]
    }

    /// Blends the cells around a point that the air there is joined to. Inside a wall it is all zero.
    pub fn sample(&self, at: Vector) -> Sample {
        let (mut sample, mut total) = (Sample::default(), 0.0);
        for (cell, weight) in self.obstacles.cells_around(&self.lattice, at) {
            let velocity = self.velocity_in(cell);
            sample.velocity = std::array::from_fn(|axis| sample.velocity[axis] + velocity[axis] * weight);
            sample.smokes =
                std::array::from_fn(|it| sample.smokes[it] + self.smokes[it].get(cell).unwrap_or(&0.0) * weight);
            sample.heat += self.heat[cell] * weight;
            total += weight;
        }
        let scale = |value: f32| value / total.max(1e-9);
        Sample { smokes: sample.smokes.map(scale), heat: scale(sample.heat), velocity: sample.velocity.map(scale) }
    }

    /// Gives each open face of a cell the velocity that `change` makes of its axis and its present one, in pixels a tick.
    pub fn push(&mut self, cell: usize, change: impl Fn(usize, f32) -> f32) {
        let size = self.cell_size();
        for (axis, (field, open)) in self.velocity.iter_mut().zip(&self.obstacles.faces).enumerate() {
            for face in [cell, cell + self.lattice.strides[axis] as usize].into_iter().filter(|&face| open[face] > 0.0)
            {
                field[face] = (change(axis, field[face] * size) / size).clamp(-TOP_SPEED, TOP_SPEED);
            }
        }
    }

    /// Takes away the smoke at a pixel, through the whole depth.
    pub fn clear_at(&mut self, pixel: [i32; 2]) {
        for cell in
            (0..self.lattice.counts[2] as i32).filter_map(|layer| self.obstacles.cell_of(&self.lattice, pixel, layer))
        {
            self.smokes.iter_mut().filter_map(|smoke| smoke.get_mut(cell)).for_each(|density| *density = 0.0);
        }
    }

    /// Stops the air dead.
    pub fn still(&mut self) {
        self.velocity.iter_mut().chain([&mut self.heat]).chain(&mut self.pressure).for_each(|field| field.fill(0.0));
    }
}
