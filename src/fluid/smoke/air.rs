//! The state of the air in a zone, and the ways to read and change it between steps.

use super::{
    grid_loop::GridLoop,
    lattice::Lattice,
    moving_walls::Source,
    obstacles::Obstacles,
    red_black::{self, RedBlackField},
    settings::{MAX_SPEED, SMOKE_KINDS, Settings},
};
use crate::{
    fluid::{Vector, length},
    workers::Workers,
};

/// The least that a sample's sums are divided by, so that a point with no cells around it does not divide by zero.
const MIN_TOTAL_WEIGHT: f32 = 1e-9;

/// Everything that the smoke solver keeps from one tick to the next. Each field is indexed by [`Lattice::index`].
#[derive(Clone, Debug)]
pub struct Air {
    /// The zone's options. All but `cell_size` may be changed between steps.
    pub settings: Settings,
    /// How the fields lie in memory.
    pub lattice: Lattice,
    /// Which cells and faces are open.
    pub obstacles: Obstacles,
    /// For each axis, the velocity through the face before each cell, in cells a tick.
    pub velocity: Vec<Vec<f32>>,
    /// The temperature of each cell, in °C above the air outside.
    pub heat: Vec<f32>,
    /// The density of each smoke, where 1 is a pixel's worth in every pixel. The field of a smoke that is not in use
    /// is empty. Smoke that has left the grid gathers in the padding, for the caller to take.
    pub smokes: [Vec<f32>; SMOKE_KINDS],
    /// The pressure that the latest projection found, which is the first guess of the next.
    pub pressure: RedBlackField,
    /// The divergence that the latest projection left, as a fraction of what it started with.
    pub divergence: f32,
    /// What moving walls will do in the coming step. It is empty between ticks.
    pub(super) sources: Vec<Source>,
}

/// The air at one point.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    /// The density of each smoke, as in [`Air::smokes`].
    pub smokes: [f32; SMOKE_KINDS],
    /// The temperature, in °C above the air outside.
    pub heat: f32,
    /// The velocity, in pixels a tick.
    pub velocity: Vector,
}

impl Air {
    /// Makes still air of a width, height and depth in pixels.
    /// It is solid throughout until [`Obstacles::set`] and [`Air::apply_obstacle_changes`] open it.
    pub fn new(size: [u32; 3], settings: Settings) -> Self {
        let axes = if size[2] > 1 { 3 } else { 2 };
        let lattice = Lattice::new(Self::counts(size, settings.cell_size), axes);
        Self {
            obstacles: Obstacles::new(&lattice, size, settings.cell_size),
            velocity: lattice.vector_field(),
            heat: lattice.field(),
            smokes: Default::default(),
            pressure: red_black::zeros(&lattice),
            divergence: 0.0,
            sources: Vec::new(),
            lattice,
            settings,
        }
    }

    /// Returns how many cells along each axis it takes to cover a size in pixels.
    pub fn counts(size: [u32; 3], cell_size: u32) -> [usize; 3] {
        size.map(|pixels| pixels.div_ceil(cell_size) as usize)
    }

    /// Estimates the memory that this takes, in bytes.
    pub fn bytes(&self) -> usize {
        // The velocity and the openness of faces.
        const FIELDS_PER_AXIS: usize = 2;
        // Heat, pressure and the obstacles' two masks, and their 64-bit cores, which count twice.
        const OTHER_FIELDS: usize = 6;
        let smokes_in_use = self.smokes.iter().filter(|smoke| !smoke.is_empty()).count();
        let fields = FIELDS_PER_AXIS * self.lattice.axes + OTHER_FIELDS + smokes_in_use;
        fields * size_of_val(&self.heat[..]) + self.obstacles.insets().len()
    }

    /// Returns the side of a cell, in pixels.
    pub(super) fn cell_size(&self) -> f32 {
        self.settings.cell_size as f32
    }

    /// Returns how much smoke a density of 1 in one cell is, in pixels that reach through the whole depth.
    pub fn cell_volume(&self) -> f64 {
        f64::from(self.settings.cell_size.pow(2)) / self.lattice.counts[2] as f64
    }

    /// Returns how much there is of one smoke, in pixels that reach through the whole depth.
    pub fn mass(&self, smoke: usize) -> f64 {
        let field = &self.smokes[smoke];
        if field.is_empty() {
            return 0.0;
        }
        self.lattice.grid_loop(Workers::ALONE).total(field) * self.cell_volume()
    }

    /// Returns the greatest speed through any face, in pixels a tick. It is cheaper than [`Air::max_speed`].
    pub fn peak_speed(&self, workers: Workers) -> f32 {
        self.max_face_speed(self.lattice.grid_loop(workers)) * self.cell_size()
    }

    /// Returns the greatest speed through any face, in cells a tick.
    pub(super) fn max_face_speed(&self, grid: GridLoop) -> f32 {
        self.velocity.iter().map(|component| grid.max_magnitude(component)).fold(0.0, f32::max)
    }

    /// Returns the greatest difference in temperature from the air outside, hotter or colder, in °C.
    pub fn peak_heat(&self, workers: Workers) -> f32 {
        self.lattice.grid_loop(workers).max_magnitude(&self.heat)
    }

    /// Returns the greatest speed at the centre of any cell, in pixels a tick.
    pub fn max_speed(&self) -> f32 {
        let speed_in = |cell| length(self.velocity_in(self.lattice.index(cell)));
        self.lattice.cells().map(speed_in).fold(0.0, f32::max)
    }

    /// Returns the velocity at the centre of a cell, in pixels a tick.
    #[inline]
    pub fn velocity_in(&self, cell: usize) -> Vector {
        std::array::from_fn(|axis| {
            let Some(component) = self.velocity.get(axis) else { return 0.0 };
            let next_cell = cell + self.lattice.strides[axis] as usize;
            (component[cell] + component[next_cell]) * 0.5 * self.cell_size()
        })
    }

    /// Returns the pressure in a cell. It is scaled so that the difference across a face is the speed that the
    /// latest projection took from that face, in cells a tick.
    pub fn pressure_in(&self, cell: usize) -> f32 {
        self.pressure[cell % 2][cell / 2]
    }

    /// Interpolates the air at a point, without reaching through walls. Inside a wall it is all zero.
    pub fn sample(&self, point: Vector) -> Sample {
        let mut sum = Sample::default();
        let mut total_weight = 0.0;
        for (cell, weight) in self.obstacles.interpolation_weights(&self.lattice, point) {
            for (sum, component) in sum.velocity.iter_mut().zip(self.velocity_in(cell)) {
                *sum += component * weight;
            }
            for (sum, smoke) in sum.smokes.iter_mut().zip(&self.smokes) {
                *sum += smoke.get(cell).unwrap_or(&0.0) * weight;
            }
            sum.heat += self.heat[cell] * weight;
            total_weight += weight;
        }
        let mean = |sum: f32| sum / total_weight.max(MIN_TOTAL_WEIGHT);
        Sample { smokes: sum.smokes.map(mean), heat: mean(sum.heat), velocity: sum.velocity.map(mean) }
    }

    /// Sets the velocity of each open face of a cell to `change(axis, its present velocity)`, in pixels a tick.
    pub fn push(&mut self, cell: usize, change: impl Fn(usize, f32) -> f32) {
        let cell_size = self.cell_size();
        for (axis, component) in self.velocity.iter_mut().enumerate() {
            for face in [cell, cell + self.lattice.strides[axis] as usize] {
                if self.obstacles.faces[axis][face] > 0.0 {
                    let changed = change(axis, component[face] * cell_size) / cell_size;
                    component[face] = changed.clamp(-MAX_SPEED, MAX_SPEED);
                }
            }
        }
    }

    /// Removes the smoke from the cells that a pixel is in, through the whole depth.
    pub fn clear_at(&mut self, pixel: [i32; 2]) {
        for layer in 0..self.lattice.counts[2] as i32 {
            let Some(cell) = self.obstacles.cell_of(&self.lattice, pixel, layer) else { continue };
            for density in self.smokes.iter_mut().filter_map(|smoke| smoke.get_mut(cell)) {
                *density = 0.0;
            }
        }
    }

    /// Sets the velocity, heat and pressure to zero everywhere. Smoke stays.
    pub fn stop(&mut self) {
        for component in &mut self.velocity {
            component.fill(0.0);
        }
        self.heat.fill(0.0);
        red_black::clear(&mut self.pressure);
    }
}
