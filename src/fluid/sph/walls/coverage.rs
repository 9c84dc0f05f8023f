//! How much wall there is around a point.
//!
//! The *coverage* at a point is the share of the 3 × 3 × 3 voxels around it that are solid, each weighted by a
//! quadratic B-spline. It is smooth, and the same all along a flat wall, so liquid slides freely there. It is ½ at the
//! wall's surface, ⅛ at the centre of the pixel beside it, and 0 from one pixel away.

use crate::fluid::{Inset, OPEN, Vector};

/// The coverage at the centre of a pixel that is beside a flat wall.
pub const COVERAGE_BESIDE_WALL: f32 = 0.125;

/// The coverage at a point, and its gradient in 1/pixels.
#[derive(Clone, Copy, Default)]
pub struct Coverage {
    pub value: f32,
    pub gradient: Vector,
}

/// The weight of a voxel along one axis, or a sum of such weights, and how fast it changes as the point moves.
#[derive(Clone, Copy, Default)]
struct Weight {
    value: f32,
    slope: f32,
}

/// Returns the weights of the voxel before the one that a coordinate is in, of that one, and of the one after.
#[inline(always)]
fn weights(coordinate: f32) -> [Weight; 3] {
    let past = coordinate - coordinate.floor();
    let short = 1.0 - past;
    [
        Weight { value: 0.5 * short * short, slope: -short },
        Weight { value: 0.5 + past * short, slope: short - past },
        Weight { value: 0.5 * past * past, slope: past },
    ]
}

/// Sums the weights of those of three voxels in a line, numbered from 0, that are solid.
#[inline(always)]
fn sum_solid(weights: &[Weight; 3], is_solid: impl Fn(usize) -> bool) -> Weight {
    let mut sum = Weight::default();
    for (voxel, weight) in weights.iter().enumerate() {
        if is_solid(voxel) {
            sum.value += weight.value;
            sum.slope += weight.slope;
        }
    }
    sum
}

impl Coverage {
    /// Measures the walls of the 3 × 3 pixels around a point, whose `insets` are indexed by y and then x.
    /// It leaves out the front and the back of a zone that is `depth` pixels deep.
    #[inline(always)]
    pub fn of_pixels<const D: usize>(insets: [[Inset; 3]; 3], point: Vector, depth: f32) -> Self {
        let [across, down, inward] = [weights(point[0]), weights(point[1]), weights(point[2])];
        let first_z = point[2].floor() - 1.0;
        let mut sum = Self::default();
        for (row, y) in insets.into_iter().zip(down) {
            for (inset, x) in row.into_iter().zip(across) {
                if inset == OPEN {
                    continue;
                }
                let span = f32::from(inset)..depth - f32::from(inset);
                let z = if D == 2 {
                    Weight { value: 1.0, slope: 0.0 }
                } else {
                    sum_solid(&inward, |voxel| span.contains(&(first_z + voxel as f32)))
                };
                sum.value += x.value * y.value * z.value;
                sum.gradient[0] += x.slope * y.value * z.value;
                sum.gradient[1] += x.value * y.slope * z.value;
                sum.gradient[2] += x.value * y.value * z.slope;
            }
        }
        sum
    }

    /// Adds the front and the back of a zone that is `depth` pixels deep, for a point at `z`.
    #[inline(always)]
    pub fn add_ends(&mut self, z: f32, depth: f32) {
        let first_z = z.floor() - 1.0;
        let ends = sum_solid(&weights(z), |voxel| !(0.0..depth).contains(&(first_z + voxel as f32)));
        self.value += ends.value;
        self.gradient[2] += ends.slope;
    }
}
