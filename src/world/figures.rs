//! A *figure* is a shape that a mod draws over the world. Like a cue, it is only ever shown, and is never state.

use std::sync::Arc;

use image::RgbaImage;

use super::{pos::Pos, shapes::Rect};
use crate::{diagnostic::Name, registry::Color};

/// The width and the height of one character of text, in cells, with the gaps around it.
pub const CHARACTER_SIZE: [i32; 2] = [5, 8];

/// One thing that a mod has drawn.
#[derive(Clone, Debug)]
pub struct Figure {
    pub shape: Shape,
    /// An image has colours of its own, which are multiplied by this one.
    pub color: Color,
    /// How much light it gives off, from 0 to 1.
    pub glow: f32,
}

/// Which cells a figure covers. A `scale` is the side of one pixel of text or of an image, in cells.
#[derive(Clone, Debug)]
pub enum Shape {
    Dot(Pos),
    Line(Pos, Pos),
    Rect(Rect),
    Circle { centre: Pos, radius: f64 },
    Text { corner: Pos, text: Name, scale: i32 },
    Image { corner: Pos, file: Name, image: Arc<RgbaImage>, scale: i32, is_flipped: bool },
}

impl Shape {
    /// A rectangle that holds all its cells.
    pub fn area(&self) -> Rect {
        match *self {
            Self::Dot(pos) => Rect::between(pos, pos),
            Self::Line(from, to) => Rect::between(from, to),
            Self::Rect(area) => area,
            Self::Circle { centre, radius } => Rect::between(centre, centre).grown(radius.ceil() as i32),
            Self::Text { corner, ref text, scale } => {
                // Its shadow lies one pixel to the right, and one below.
                let [width, height] = size_of_text(text).map(|pixels| (pixels + 1) * scale);
                Rect::new(corner.x, corner.y, width, height)
            }
            Self::Image { corner, ref image, scale, .. } => {
                Rect::new(corner.x, corner.y, image.width() as i32 * scale, image.height() as i32 * scale)
            }
        }
    }
}

/// The width and the height of some lines of text, in cells at a scale of 1.
pub fn size_of_text(text: &str) -> [i32; 2] {
    let lines = text.split('\n');
    let longest = lines.clone().map(|line| line.chars().count()).max().unwrap_or(0);
    [longest as i32 * CHARACTER_SIZE[0], lines.count() as i32 * CHARACTER_SIZE[1]]
}

/// All that the mods have drawn for one picture.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The part of the world that can be seen. Nothing is drawn outside it.
    pub bounds: Rect,
    /// The later lie over the earlier.
    pub figures: Vec<Figure>,
}

impl Default for Drawing {
    fn default() -> Self {
        Self { bounds: Rect::new(0, 0, 0, 0), figures: Vec::new() }
    }
}
