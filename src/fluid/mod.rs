//! The two fluid solvers, each written once for 2D and 3D. They are pure numerics, and know no materials.
//!
//! [`sph`] moves liquids as particles, and [`smoke`] moves air on a grid. In both, a *pixel* is one cell of the world,
//! x runs right, y down and z from the front of a zone to its back. A zone one pixel deep is 2D.
//!
//! Both give the same result on any number of threads and with any vector units: they use fixed
//! lane counts, sum in a fixed order, and take no fused or approximate instructions.
//!
//! Hot loops run under [`vectorised`](crate::simd::vectorised), which compiles them for the processor's widest
//! vectors. That applies only to code that is inlined into it, hence `#[inline(always)]` on functions and closures.

pub mod smoke;
pub mod sph;

/// How many voxels a pixel's wall leaves open at the front of a zone, and again at its back.
/// Voxel `z` is solid if `inset <= z < depth - inset`.
pub type Inset = u8;
/// The inset of a wall that fills the whole depth.
pub const SOLID: Inset = 0;
/// The inset of a pixel that has no wall.
pub const OPEN: Inset = Inset::MAX;

/// The x, y and z of a point or a direction. In 2D, z is 0.5 in a position and 0 in anything else.
pub type Vector = [f32; 3];

/// Returns the Euclidean length of a vector.
pub fn length(vector: Vector) -> f32 {
    vector.iter().map(|component| component * component).sum::<f32>().sqrt()
}
