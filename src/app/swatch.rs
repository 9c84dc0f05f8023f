//! A *swatch* is a material's picture in the palette: its icon, or else its colours in a shape that tells its kind.

use egui::{Color32, ColorImage, TextureHandle, TextureId, TextureOptions};
use image::{RgbaImage, imageops};
use rustc_hash::FxHashMap;

use crate::{
    diagnostic::Name,
    registry::{Kind, Material},
    world::{Pos, Purpose, Rng},
};

/// The side of a shape, in pixels.
const SIDE: usize = 10;
/// An icon is shrunk to at most this many pixels each way.
const LARGEST_ICON: u32 = 64;

// Thin gases and dark solids would be lost against the panel, so a swatch is never very transparent, and its top edge
// is lit.
/// The least opacity of a gas, out of 255.
const LEAST_GAS_OPACITY: u8 = 190;
/// The least opacity of any other kind, out of 255.
const LEAST_OPACITY: u8 = 150;
/// How far the top edge is blended towards white.
const TOP_EDGE_LIGHT: f32 = 0.2;

/// A shape's rows from the top down. Each has a bit for each pixel, and the highest is the leftmost.
struct Shape([u16; SIDE]);

const BLOCK: Shape = Shape([0x000, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x1FE, 0x000]);
const HEAP: Shape = Shape([0x000, 0x020, 0x000, 0x030, 0x078, 0x0FC, 0x1FC, 0x1FE, 0x3FF, 0x000]);
const DROP: Shape = Shape([0x000, 0x030, 0x030, 0x078, 0x0FC, 0x1FE, 0x1FE, 0x1FE, 0x0FC, 0x078]);
const CLOUD: Shape = Shape([0x000, 0x000, 0x060, 0x0F6, 0x1FF, 0x3FF, 0x3FF, 0x1FE, 0x000, 0x000]);

impl Shape {
    fn of(kind: Kind) -> Self {
        match kind {
            Kind::Solid => BLOCK,
            Kind::Powder => HEAP,
            Kind::Liquid => DROP,
            Kind::Gas => CLOUD,
        }
    }

    fn covers(&self, x: usize, y: usize) -> bool {
        (self.0[y] >> (SIDE - 1 - x)) & 1 == 1
    }
}

/// The swatches by the ids of their materials. Each is made when it is first shown.
#[derive(Default)]
pub struct Swatches(FxHashMap<Name, TextureHandle>);

impl Swatches {
    /// The swatch of a mod's tool that has an icon.
    pub fn of_tool(&mut self, context: &egui::Context, id: &str, icon: &RgbaImage) -> TextureId {
        // A tool may have the same id as a material.
        let texture = self.0.entry(format!("tool {id}").into());
        texture.or_insert_with(|| context.load_texture(id, picture_of_icon(icon), TextureOptions::NEAREST)).id()
    }

    pub fn get(&mut self, context: &egui::Context, material: &Material) -> TextureId {
        let texture = self.0.entry(material.id.clone()).or_insert_with(|| {
            let picture = match &material.appearance.icon {
                Some(icon) => picture_of_icon(icon),
                None => picture_of_shape(material),
            };
            context.load_texture(&*material.id, picture, TextureOptions::NEAREST)
        });
        texture.id()
    }
}

fn picture_of_icon(icon: &RgbaImage) -> ColorImage {
    let icon = imageops::thumbnail(icon, icon.width().min(LARGEST_ICON), icon.height().min(LARGEST_ICON));
    ColorImage::from_rgba_unmultiplied([icon.width() as usize, icon.height() as usize], &icon)
}

/// Paints the shape of a material's kind in that material's shades.
fn picture_of_shape(material: &Material) -> ColorImage {
    let shape = Shape::of(material.kind);
    let rng = Rng::new(material.id_hash, 0, Purpose::Shade);
    let least_opacity = if material.kind == Kind::Gas { LEAST_GAS_OPACITY } else { LEAST_OPACITY };
    let mut picture = ColorImage::new([SIDE, SIDE], Color32::TRANSPARENT);
    for y in 0..SIDE {
        for x in 0..SIDE {
            if !shape.covers(x, y) {
                continue;
            }
            let random = rng.at(Pos::new(x as i32, y as i32)).peek() as u8;
            let shade = material.appearance.shade_at(x, y, random);
            let color = match &material.color_by {
                // A scale is shown from the bottom of the swatch to its top.
                Some(scale) => scale.color_at(scale.to + (scale.from - scale.to) * y as f32 / (SIDE - 1) as f32),
                None => material.appearance.color(shade),
            };
            let [red, green, blue, opacity] = color.0;
            let color = Color32::from_rgba_unmultiplied(red, green, blue, opacity.max(least_opacity));
            let is_top_edge = !shape.covers(x, y.saturating_sub(1));
            picture[(x, y)] = if is_top_edge { color.lerp_to_gamma(Color32::WHITE, TOP_EDGE_LIGHT) } else { color };
        }
    }
    picture
}
