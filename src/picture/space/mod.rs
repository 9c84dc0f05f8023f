//! A deep zone as things for a GPU to draw: voxels, spheres, a liquid's surface, a volume of smoke and lights.
//!
//! *Space* has the world's x and y, and z runs from 0 at the front to the zone's depth at the back. All three are in
//! pixels. A *voxel* is a cube of one pixel a side.

mod building;
mod daylight;
mod geometry;
mod lights;
mod surface;
mod volume;
mod voxels;

pub use self::{
    building::Space,
    geometry::{Mesh, Vertex},
    lights::LIGHTS,
    volume::Volume,
};
