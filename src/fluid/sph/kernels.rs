//! The smoothing kernels: that of Wendland (1995) for density and pressure, and that of Müller, Charypar and Gross
//! (2003) for viscosity.
//!
//! Here h is the support radius, and r the distance between two particles. The hot loops work out the shape of each
//! kernel themselves, and multiply their sums by its coefficient afterwards.
//!
//! The pressure force uses the exact gradient of the density kernel. It then gives back only the work that was done to
//! squeeze the liquid, so a pool can come to rest. With Wendland's kernel, particles do not clump in pairs under it.

use std::f32::consts::PI;

/// The rest density, as a fraction of what the kernel sums to over a full lattice. Particles that have lost their
/// lattice pack closer for the same sum, which this allows for.
const REST_PACKING: f32 = 0.993;

/// The coefficient of each kernel, scaled so that the density at rest is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kernels {
    /// The distance h beyond which particles do not interact, in pixels.
    pub support_radius: f32,
    is_3d: bool,
    /// The coefficient of (h − r)⁴(h + 4r), which gives density.
    pub density: f32,
    /// The coefficient of (h − r)³r in the slope of that, which gives the pressure force.
    pub gradient: f32,
    /// The coefficient of (h − r) in the Laplacian of the viscosity kernel.
    pub viscosity_laplacian: f32,
}

impl Kernels {
    /// Works out the coefficients for a support radius in pixels.
    pub fn new(support_radius: f32, is_3d: bool) -> Self {
        // Unlike `powi`, this rounds alike on every platform.
        let power = |exponent: usize| std::iter::repeat_n(support_radius, exponent).product::<f32>();
        let [density, viscosity_laplacian] = if is_3d {
            [21.0 / (2.0 * PI * power(8)), 45.0 / (PI * power(6))]
        } else {
            [7.0 / (PI * power(7)), 40.0 / (PI * power(5))]
        };
        let unscaled = Self { support_radius, is_3d, density, gradient: 20.0 * density, viscosity_laplacian };
        let lattice_density: f32 = unscaled.lattice_offsets().map(|offset| unscaled.density_at(offset)).sum();
        let rest_density = REST_PACKING * lattice_density;
        Self {
            density: density / rest_density,
            gradient: unscaled.gradient / rest_density,
            viscosity_laplacian: viscosity_laplacian / rest_density,
            ..unscaled
        }
    }

    /// Returns the density that a particle at rest has from the liquid beyond one face of its pixel.
    pub fn density_from_one_side(&self) -> f32 {
        self.lattice_offsets().filter(|offset| offset[0] > 0).map(|offset| self.density_at(offset)).sum()
    }

    /// Returns what the Laplacian of the viscosity kernel sums to over a particle's neighbours at rest.
    pub fn laplacian_at_rest(&self) -> f32 {
        let overlap = |offset| (self.support_radius - length(offset)).max(0.0);
        let neighbours = self.lattice_offsets().filter(|&offset| offset != [0; 3]);
        neighbours.map(|offset| self.viscosity_laplacian * overlap(offset)).sum()
    }

    /// Lists the whole-pixel offsets in a box that takes in all within the support radius, including zero.
    fn lattice_offsets(&self) -> impl Iterator<Item = [i32; 3]> + use<> {
        let side = self.support_radius.ceil() as i32 - 1;
        let depth = if self.is_3d { side } else { 0 };
        (-depth..=depth).flat_map(move |z| (-side..=side).flat_map(move |y| (-side..=side).map(move |x| [x, y, z])))
    }

    /// Returns the density that a particle adds at `offset` from itself.
    fn density_at(&self, offset: [i32; 3]) -> f32 {
        let distance = length(offset);
        let overlap = (self.support_radius - distance).max(0.0);
        self.density * (overlap * overlap) * (overlap * overlap) * (self.support_radius + 4.0 * distance)
    }
}

fn length(offset: [i32; 3]) -> f32 {
    (offset.iter().map(|component| component * component).sum::<i32>() as f32).sqrt()
}
