//! Triangles and spheres, laid out as the shaders of the 3D view read them. Positions are in pixels: x and y are the
//! world's, and z runs from the front of the zone to its back.

use glam::Vec3;

use crate::picture::color::Rgb;

/// Red, green, blue and how much it glows, each from 0 to 255.
pub type PackedColor = [u8; 4];

/// Packs a colour, whose channels run from 0 to 255, with a `glow` from 0 to 1. Values out of range are clamped.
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

/// How a particle of liquid or a cell of gas is drawn.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sphere {
    pub centre: Vec3,
    /// Its radius in pixels. The sign is a flag: a negative radius draws a tongue of flame of that size instead.
    pub radius: f32,
    pub color: PackedColor,
}
