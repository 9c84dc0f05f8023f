//! How a material looks: its colours, texture and icon.

use std::sync::Arc;

use image::RgbaImage;
use indexmap::IndexSet;

use super::{
    read::{At, Field, Report},
    schema::MaterialDef,
    values::Color,
};
use crate::diagnostic::{Diagnostic, Name};

/// Opens an image by the mod that holds it and its path there.
pub type Images<'a> = dyn FnMut(&Name, &str) -> Result<Arc<RgbaImage>, Diagnostic> + 'a;

#[derive(Clone, Debug)]
pub struct Appearance {
    /// At most 256: a cell's shade picks one.
    pub colors: Vec<Color>,
    /// The shade of each texel, and the width.
    texture: Option<(Arc<[u8]>, usize)>,
    pub icon: Option<Arc<RgbaImage>>,
    pub glow: f32,
}

impl Appearance {
    pub(super) fn compile(id: &str, def: &MaterialDef, images: &mut Images, report: &mut Report) -> Self {
        let mut open = |path: &Option<At<Name>>| {
            let path = path.as_ref()?;
            images(path.place.owner(), path).map_err(|error| report.push(error.at(&path.place))).ok()
        };
        let (icon, texture) = (open(&def.icon), open(&def.texture));
        if let Some(colors) = def.color.as_ref().filter(|colors| !(1..=256).contains(&colors.len())) {
            let message = format!("`color` takes from 1 to 256 colours, but has {}", colors.len());
            report.push(Diagnostic::error(message).at(&colors.place));
        }
        let colors = def.color.value().filter(|colors| !colors.is_empty()).unwrap_or_else(|| vec![color_from(id)]);
        let plain = Self { colors, texture: None, icon, glow: def.glow.or_else_use(0.0) };
        match texture {
            Some(image) => {
                let (colors, shades) = index_colors(&image);
                Self { colors, texture: Some((shades.into(), image.width() as usize)), ..plain }
            }
            None => plain,
        }
    }

    /// The shade of a new cell at (x, y).
    pub fn shade_at(&self, x: usize, y: usize, random: u8) -> u8 {
        let Some((shades, width)) = &self.texture else { return random };
        shades[y % (shades.len() / width) * width + x % width]
    }

    pub fn color(&self, shade: u8) -> Color {
        self.colors[usize::from(shade) % self.colors.len()]
    }
}

/// A mid-bright colour that is always the same for an id.
pub(super) fn color_from(id: &str) -> Color {
    let [r, g, b, ..] = xxhash_rust::xxh3::xxh3_64(id.as_bytes()).to_le_bytes().map(|byte| 70 + byte % 160);
    Color([r, g, b, 255])
}

/// Drops low bits until the image has at most 256 colours.
fn index_colors(image: &RgbaImage) -> (Vec<Color>, Vec<u8>) {
    let with_bits_dropped = |dropped: u32| {
        let mut colors = IndexSet::new();
        let mut palette = Vec::new();
        let shades = image.pixels().map(|pixel| {
            let (index, is_new) = colors.insert_full(pixel.0.map(|channel| channel >> dropped));
            palette.extend(is_new.then_some(Color(pixel.0)));
            u8::try_from(index).ok()
        });
        let shades = shades.collect::<Option<_>>()?;
        Some((palette, shades))
    };
    (0..=6).find_map(with_bits_dropped).expect("two bits a channel give 256 colours")
}
