//! The two fluid solvers, each written once for 2D and 3D. They are pure numerics, and know no materials.
//!
//! Both give the same result on any number of threads and with any vector units: they use fixed
//! lane counts, sum in a fixed order, and take no fused or approximate instructions.

mod lanes;
pub mod smoke;
pub mod sph;

/// How much of a pixel's depth is solid: voxel `z` is if `inset <= z < depth - inset`.
pub type Inset = u8;
pub const SOLID: Inset = 0;
pub const OPEN: Inset = Inset::MAX;

/// x, y and z. In 2D, z is 0.5 in a position and 0 in anything else.
pub type Vector = [f32; 3];

pub fn length(vector: Vector) -> f32 {
    vector.iter().map(|component| component * component).sum::<f32>().sqrt()
}
