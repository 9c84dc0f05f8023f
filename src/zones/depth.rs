//! How far a cell reaches through the depth of a zone.

use crate::{
    fluid::{Inset, OPEN, SOLID},
    registry::Material,
};

/// Returns the part of a zone's depth that a material fills, which is the middle share that its `thickness` says.
/// A thickness of 0 fills nothing, and any other fills at least one voxel. In 2D, every material fills it all.
pub fn inset(material: &Material, depth: u32) -> Inset {
    let thickness = material.numbers.thickness;
    if depth == 1 {
        return SOLID;
    }
    if thickness == 0.0 {
        return OPEN;
    }
    let open_voxels_each_side = ((1.0 - thickness) * depth as f32 / 2.0).round() as u32;
    open_voxels_each_side.min(thinnest_inset(depth)) as Inset
}

/// Returns the inset that leaves only the middle voxel of a depth, or the middle two of an even one.
pub fn thinnest_inset(depth: u32) -> u32 {
    (depth - 1) / 2
}
