//! The density and repulsion of a flat wall with no end, as a table by distance.

use super::tile::APRON;
use crate::fluid::{
    lanes::{fast_max, fast_min, to_integer},
    sph::kernels::Kernels,
};

/// What a half-space of wall contributes at one distance from its surface.
#[derive(Clone, Copy, Default)]
pub struct HalfSpaceSample {
    /// Its density, which runs from 0 far outside it to about 1 deep inside.
    pub density: f32,
    /// Its repulsion along its outward normal.
    pub repulsion: f32,
}

/// The samples at the centres of a line of voxels that crosses the surface.
/// Sample `n` is `n - APRON - 0.5` pixels outside the wall.
#[derive(Default)]
pub struct HalfSpace([HalfSpaceSample; 2 * APRON + 2]);

impl HalfSpace {
    /// Sums the kernels over the wall's voxels, for each distance.
    pub fn new(kernels: &Kernels) -> Self {
        Self(std::array::from_fn(|index| {
            let to_nearest_voxel = index as i32 - APRON as i32;
            let mut sample = HalfSpaceSample::default();
            for offset in kernels.lattice_offsets().filter(|offset| offset[2] >= to_nearest_voxel) {
                sample.density += kernels.density(offset);
                sample.repulsion += kernels.repulsion(offset)[2];
            }
            sample
        }))
    }

    /// Interpolates the table at a distance from the surface, in pixels. The distance is negative inside the wall.
    #[inline(always)]
    pub fn sample(&self, distance: f32) -> HalfSpaceSample {
        let place = fast_min(fast_max(distance + APRON as f32 + 0.5, 0.0), 2.0 * APRON as f32);
        let index = to_integer(place.floor()) as usize;
        let fraction = place - place.floor();
        let low = self.0[index];
        let high = self.0[index + 1];
        HalfSpaceSample {
            density: low.density + (high.density - low.density) * fraction,
            repulsion: low.repulsion + (high.repulsion - low.repulsion) * fraction,
        }
    }
}
