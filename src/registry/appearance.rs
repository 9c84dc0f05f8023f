//! How a material looks: its colours, texture and icon.
//!
//! A cell does not hold a colour but a *shade*, a byte that picks one of its material's colours. A new cell's shade
//! is random, unless the material has a texture. Then it is the shade of the texel that the cell is made on.

use std::sync::Arc;

use image::RgbaImage;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{
    read::{At, Field, Report},
    schema::MaterialDef,
    values::Color,
};
use crate::diagnostic::{Diagnostic, Name};

/// A shade is one byte, so it can pick among this many colours.
const MAX_COLORS: usize = 256;
/// With this many low bits dropped, each of the four channels has two left, which gives at most [`MAX_COLORS`].
const MAX_DROPPED_BITS: u32 = 6;

/// The grain is judged against no more than this many colours, since it is asked for often.
const GRAIN_SAMPLES: usize = 8;
/// The greatest share by which the grain makes a stain brighter or darker.
const STRONGEST_GRAIN: f32 = 0.25;

/// The least value of a channel of a [`default_color`], which keeps it from being nearly black.
const DEFAULT_CHANNEL_MIN: u8 = 70;
/// How many values a channel of a [`default_color`] can have, which keeps it from being nearly white.
const DEFAULT_CHANNEL_RANGE: u8 = 160;

/// A function that opens an image, given the mod that holds it and its path there.
pub type Images<'a> = dyn FnMut(&Name, &str) -> Result<Arc<RgbaImage>, Diagnostic> + 'a;

/// The images that materials name. Many materials may share one, through `extends`, so each is opened once, and made a
/// texture once.
pub(super) struct Gallery<'a, 'b> {
    open: &'a mut Images<'b>,
    /// What came of opening each image, by its mod and its path as written. Holding them keeps their addresses apart.
    opened: FxHashMap<(Name, Name), Result<Arc<RgbaImage>, Diagnostic>>,
    /// The colours and the texture that have been made of an image, by its address.
    textures: FxHashMap<*const RgbaImage, (Vec<Color>, Texture)>,
}

impl<'a, 'b> Gallery<'a, 'b> {
    pub fn new(open: &'a mut Images<'b>) -> Self {
        Self { open, opened: FxHashMap::default(), textures: FxHashMap::default() }
    }

    /// The image that an optional field names. The path is in the mod that wrote the field, which may be a patch.
    fn image(&mut self, path: &Option<At<Name>>, report: &mut Report) -> Option<Arc<RgbaImage>> {
        let path = path.as_ref()?;
        let owner = path.place.owner();
        let key = (owner.clone(), path.value.clone());
        match self.opened.entry(key).or_insert_with(|| (self.open)(owner, &path.value)) {
            Ok(image) => Some(image.clone()),
            Err(error) => {
                report.push(error.clone().at(&path.place));
                None
            }
        }
    }

    /// The colours and the texture of the image that an optional field names.
    fn texture(&mut self, path: &Option<At<Name>>, report: &mut Report) -> Option<(Vec<Color>, Texture)> {
        let image = self.image(path, report)?;
        Some(self.textures.entry(Arc::as_ptr(&image)).or_insert_with(|| quantise(&image)).clone())
    }
}

/// How the cells of a material look, and its picture in the palette.
#[derive(Clone, Debug)]
pub struct Appearance {
    /// From 1 to 256 colours, of which a cell's shade picks one. If there is a texture, they are the texture's.
    pub colors: Vec<Color>,
    texture: Option<Texture>,
    /// The image that the palette shows for the material.
    pub icon: Option<Arc<RgbaImage>>,
    /// How much light it gives off, from 0 to 1.
    pub glow: f32,
}

/// An image that is tiled over the world, and from which new cells take their shade.
#[derive(Clone, Debug)]
struct Texture {
    /// The shade of each texel, row by row.
    shades: Arc<[u8]>,
    /// The number of texels in a row.
    width: usize,
}

impl Appearance {
    /// Compiles the look of the material `id`. An image that cannot be opened is reported and left out.
    pub(super) fn compile(id: &str, def: &MaterialDef, gallery: &mut Gallery, report: &mut Report) -> Self {
        let icon = gallery.image(&def.icon, report);
        let texture = gallery.texture(&def.texture, report);
        if let Some(colors) = &def.color
            && !(1..=MAX_COLORS).contains(&colors.len())
        {
            let message = format!("`color` takes from 1 to {MAX_COLORS} colours, but has {}", colors.len());
            report.push(Diagnostic::error(message).at(&colors.place));
        }

        let glow = def.glow.or_else_use(0.0);
        if let Some((colors, texture)) = texture {
            return Self { colors, texture: Some(texture), icon, glow };
        }
        let colors = match def.color.value() {
            Some(colors) if !colors.is_empty() => colors,
            _ => vec![default_color(id)],
        };
        Self { colors, texture: None, icon, glow }
    }

    /// The shade of a new cell at (x, y): that of the texture there, or else `random`.
    pub fn shade_at(&self, x: usize, y: usize, random: u8) -> u8 {
        let Some(Texture { shades, width }) = &self.texture else { return random };
        let height = shades.len() / width;
        shades[(y % height) * width + x % width]
    }

    /// How many times as bright a cell of `shade` is as the mean of the material's first few colours.
    pub fn grain(&self, shade: u8) -> f32 {
        let brightness = |color: &Color| color.0[..3].iter().map(|&channel| f32::from(channel)).sum::<f32>() + 1.0;
        let sampled = &self.colors[..self.colors.len().min(GRAIN_SAMPLES)];
        let mean = sampled.iter().map(brightness).sum::<f32>() / sampled.len() as f32;
        (brightness(&self.color(shade)) / mean).clamp(1.0 - STRONGEST_GRAIN, 1.0 + STRONGEST_GRAIN)
    }

    /// The colour of a cell of `shade`.
    pub fn color(&self, shade: u8) -> Color {
        self.colors[usize::from(shade) % self.colors.len()]
    }
}

/// The colour of a material that gives none: a mid-bright one that is always the same for an id.
pub(super) fn default_color(id: &str) -> Color {
    let hash = xxhash_rust::xxh3::xxh3_64(id.as_bytes()).to_le_bytes();
    let [red, green, blue, ..] = hash.map(|byte| DEFAULT_CHANNEL_MIN + byte % DEFAULT_CHANNEL_RANGE);
    Color([red, green, blue, Color::OPAQUE])
}

/// Turns an image into at most [`MAX_COLORS`] colours and a texture of their shades. It drops as few low bits of each
/// channel as that takes.
fn quantise(image: &RgbaImage) -> (Vec<Color>, Texture) {
    (0..=MAX_DROPPED_BITS)
        .find_map(|dropped_bits| quantise_dropping(image, dropped_bits))
        .expect("two bits a channel give 256 colours")
}

/// Gives one shade to all pixels that differ only in their lowest `dropped_bits`. The first of them lends the shade
/// its exact colour. Returns `None` if that takes too many shades.
fn quantise_dropping(image: &RgbaImage, dropped_bits: u32) -> Option<(Vec<Color>, Texture)> {
    let mut coarse_colors = IndexSet::new();
    let mut colors = Vec::new();
    let mut shades = Vec::new();
    for pixel in image.pixels() {
        let coarse = pixel.0.map(|channel| channel >> dropped_bits);
        let (index, is_new) = coarse_colors.insert_full(coarse);
        if is_new {
            colors.push(Color(pixel.0));
        }
        shades.push(u8::try_from(index).ok()?);
    }
    Some((colors, Texture { shades: shades.into(), width: image.width() as usize }))
}
