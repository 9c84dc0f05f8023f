//! Turns a picture into a stamp.

use std::{io::Cursor, path::Path};

use image::{DynamicImage, ImageReader, imageops::FilterType};
use rustc_hash::FxHashMap;

use crate::{
    diagnostic::Diagnostic,
    limits,
    platform::files,
    registry::{EMPTY, Kind, Material, MaterialId, ROOM_TEMPERATURE, Registry},
    world::{Pos, World, WorldSettings},
};

/// A pixel with less alpha than this becomes air.
const LEAST_OPAQUE: u8 = 128;
/// A near miss should not give a bomb, a machine or a puff of gas, so their distances in colour count this many times.
const LIVELY_HANDICAP: u32 = 12;
/// A material that starts more than this many °C from room temperature counts as lively.
const MILD_TEMPERATURES: f32 = 100.0;

/// One colour of one material.
struct Swatch {
    color: [u8; 4],
    material: MaterialId,
    /// What its squared distance from a pixel's colour is multiplied by.
    handicap: u32,
}

/// Makes a stamp in which each pixel is the material nearest to it in colour, and each clear one is air. A picture
/// that is larger than `world` is shrunk to fit it.
pub fn stamp_of_picture(path: &Path, world: &World) -> Result<World, Diagnostic> {
    let settings = *world.settings();
    let (most_width, most_height) = (settings.width as u32, settings.height as u32);
    let mut picture = decode(path)?;
    if picture.width() > most_width || picture.height() > most_height {
        picture = picture.resize(most_width, most_height, FilterType::Nearest);
    }
    let picture = picture.into_rgba8();
    let settings = WorldSettings { width: picture.width() as i32, height: picture.height() as i32, ..settings };
    let mut stamp = World::new(settings, world.registry().clone());

    let swatches = swatches_of(world.registry());
    let mut known_colors = FxHashMap::<[u8; 3], MaterialId>::default();
    for (x, y, pixel) in picture.enumerate_pixels() {
        let [red, green, blue, alpha] = pixel.0;
        if alpha >= LEAST_OPAQUE {
            let material =
                known_colors.entry([red, green, blue]).or_insert_with_key(|&color| nearest(&swatches, color));
            stamp.set(Pos::new(x as i32, y as i32), *material);
        }
    }
    Ok(stamp)
}

/// Reads a picture's file.
pub fn decode(path: &Path) -> Result<DynamicImage, Diagnostic> {
    read(path).map_err(|reason| Diagnostic::error(format!("cannot import {}: {reason}", path.display())))
}

fn read(path: &Path) -> Result<DynamicImage, Box<dyn std::error::Error>> {
    let bytes = files::read(path)?;
    let reader = || ImageReader::new(Cursor::new(&bytes)).with_guessed_format();
    let (width, height) = reader()?.into_dimensions()?;
    if width.max(height) > limits::IMAGE_SIDE {
        return Err(format!("it is {width}×{height}, past the limit of {} a side", limits::IMAGE_SIDE).into());
    }
    Ok(reader()?.decode()?)
}

fn swatches_of(registry: &Registry) -> Vec<Swatch> {
    let mut swatches = Vec::new();
    for (index, material) in registry.materials.iter().enumerate().filter(|(_, material)| !material.label.hidden) {
        let handicap = if is_lively(material) { LIVELY_HANDICAP } else { 1 };
        for color in material.appearance.colors.iter() {
            swatches.push(Swatch { color: color.0, material: MaterialId::from_index(index), handicap });
        }
    }
    swatches
}

/// Whether a material would do something by itself as soon as it was pasted.
fn is_lively(material: &Material) -> bool {
    material.kind == Kind::Gas
        || material.lifetime.is_some()
        || material.emit.is_some()
        || !material.hooks.on_tick.is_empty()
        || !material.hooks.on_create.is_empty()
        || material.tags.iter().any(|tag| ["explosive", "machine"].contains(&&**tag))
        || (material.numbers.temperature - ROOM_TEMPERATURE).abs() > MILD_TEMPERATURES
}

fn nearest(swatches: &[Swatch], color: [u8; 3]) -> MaterialId {
    let distance_to = |swatch: &&Swatch| {
        let squared: u32 = color.iter().zip(swatch.color).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum();
        squared * swatch.handicap
    };
    swatches.iter().min_by_key(distance_to).map_or(EMPTY, |swatch| swatch.material)
}

#[cfg(test)]
mod fuzzing {
    use super::*;
    use crate::{Game, Options, mangling::mangled};

    #[test]
    fn no_mangled_picture_panics_the_import() {
        let (game, folder) = (Game::new(Options::default().threads(1)).unwrap(), tempfile::tempdir().unwrap());
        let picture = image::RgbaImage::from_fn(24, 16, |x, y| image::Rgba([x as u8 * 10, y as u8 * 16, 99, 255]));
        for name in ["picture.png", "picture.gif"] {
            let path = folder.path().join(name);
            picture.save(&path).unwrap();
            assert!(stamp_of_picture(&path, game.world()).is_ok());
            for file in mangled(&std::fs::read(&path).unwrap(), 100) {
                std::fs::write(&path, file).unwrap();
                if let Ok(stamp) = stamp_of_picture(&path, game.world()) {
                    stamp.validate().unwrap();
                }
            }
        }
    }
}
