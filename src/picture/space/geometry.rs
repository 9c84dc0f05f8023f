//! Triangles and spheres, laid out as the shaders read them.

use glam::Vec3;

use crate::picture::color::Rgb;

/// Red, green, blue and how much it glows, each from 0 to 255.
pub type PackedColor = [u8; 4];

/// Packs a colour with a `glow` from 0 to 1.
pub fn packed(color: Rgb, glow: f32) -> PackedColor {
    let [red, green, blue] = color;
    [red, green, blue, glow * 255.0].map(|channel| channel as u8)
}

/// A corner of a triangle.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub color: PackedColor,
}

/// Triangles that may share their corners.
#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Each three of these are the indices of one triangle's vertices.
    pub indices: Vec<u32>,
}

/// A particle or a cell of gas.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sphere {
    pub centre: Vec3,
    /// Its radius in pixels. A negative one is drawn as a tongue of flame.
    pub radius: f32,
    pub color: PackedColor,
}
