//! The three smoothing kernels of Müller, Charypar and Gross (2003).
//!
//! Here h is the support radius, and r the distance between two particles. The hot loops work out the shape of each
//! kernel themselves, and multiply their sums by its coefficient afterwards.

use std::f32::consts::PI;

use crate::fluid::Vector;

/// The rest density, as a fraction of what poly6 sums to over a full lattice. Particles that have lost their lattice
/// pack a hundredth closer for the same sum, which this allows for.
const REST_PACKING: f32 = 0.99;

/// The coefficient of each kernel, scaled so that the density at rest is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kernels {
    /// The distance h beyond which particles do not interact, in pixels.
    pub support_radius: f32,
    is_3d: bool,
    /// The coefficient of (h² − r²)³ in the poly6 kernel, which gives density.
    pub poly6: f32,
    /// The coefficient of (h − r)² in the gradient of the spiky kernel, which gives the pressure force.
    pub spiky_gradient: f32,
    /// The coefficient of (h − r) in the Laplacian of the viscosity kernel.
    pub viscosity_laplacian: f32,
}

impl Kernels {
    /// Works out the coefficients for a support radius in pixels.
    pub fn new(support_radius: f32, is_3d: bool) -> Self {
        // Unlike `powi`, this rounds alike on every platform.
        let power = |exponent: usize| std::iter::repeat_n(support_radius, exponent).product::<f32>();
        let [poly6, spiky_gradient, viscosity_laplacian] = if is_3d {
            [315.0 / (64.0 * PI * power(9)), 45.0 / (PI * power(6)), 45.0 / (PI * power(6))]
        } else {
            [4.0 / (PI * power(8)), 30.0 / (PI * power(5)), 40.0 / (PI * power(5))]
        };
        let unscaled = Self { support_radius, is_3d, poly6, spiky_gradient, viscosity_laplacian };
        let lattice_density: f32 = unscaled.lattice_offsets().map(|offset| unscaled.density(offset)).sum();
        let rest_density = REST_PACKING * lattice_density;
        Self {
            poly6: poly6 / rest_density,
            spiky_gradient: spiky_gradient / rest_density,
            viscosity_laplacian: viscosity_laplacian / rest_density,
            ..unscaled
        }
    }

    /// Lists the whole-pixel offsets in a box that takes in all within the support radius, including zero.
    pub fn lattice_offsets(&self) -> impl Iterator<Item = [i32; 3]> + use<> {
        let side = self.support_radius.ceil() as i32 - 1;
        let depth = if self.is_3d { side } else { 0 };
        (-depth..=depth).flat_map(move |z| (-side..=side).flat_map(move |y| (-side..=side).map(move |x| [x, y, z])))
    }

    /// Returns the density that a particle adds at `offset` from itself.
    pub fn density(&self, offset: [i32; 3]) -> f32 {
        let overlap = (self.support_radius * self.support_radius - squared_length(offset)).max(0.0);
        self.poly6 * overlap * overlap * overlap
    }

    /// Returns the force on a particle at `offset` from another, for each unit of the sum of their pressure terms.
    pub fn repulsion(&self, offset: [i32; 3]) -> Vector {
        // Only the zero offset is shorter than 1, and its force comes out as zero.
        let distance = squared_length(offset).sqrt().max(1.0);
        let overlap = (self.support_radius - distance).max(0.0);
        offset.map(|component| self.spiky_gradient * overlap * overlap * component as f32 / distance)
    }

    /// Returns the force across a face of one pixel, for each unit of the particles' pressures. With so few
    /// neighbours it is about 0.88, where endlessly many would give 1.
    pub fn stress_at_rest(&self) -> f32 {
        self.lattice_offsets().map(|offset| self.repulsion(offset)[0] * offset[0] as f32).sum()
    }

    /// Returns what the Laplacian of the viscosity kernel sums to over a particle's neighbours at rest.
    pub fn laplacian_at_rest(&self) -> f32 {
        let overlap = |offset| (self.support_radius - squared_length(offset).sqrt()).max(0.0);
        let neighbours = self.lattice_offsets().filter(|&offset| offset != [0; 3]);
        neighbours.map(|offset| self.viscosity_laplacian * overlap(offset)).sum()
    }
}

fn squared_length(offset: [i32; 3]) -> f32 {
    offset.iter().map(|component| component * component).sum::<i32>() as f32
}
