//! Writes pictures to PNG and GIF files.

use std::{
    io::{self, BufWriter, Cursor, Write},
    path::Path,
};

use image::{
    Delay, DynamicImage, Frame, ImageFormat, ImageResult, RgbImage,
    codecs::gif::{GifEncoder, Repeat},
    imageops::FilterType,
};

use crate::{diagnostic::Diagnostic, platform::files::write_atomically};

/// How many ticks pass between two frames of a film. A GIF's delays are in hundredths of a second, and this makes
/// exactly five of them.
pub const TICKS_PER_FRAME: u64 = 3;
/// The rate at which a film plays the ticks back.
const TICKS_PER_SECOND: u32 = 60;
/// How coarsely a frame is sampled for its palette, from 1 to 30.
const QUANTISING_SPEED: i32 = 20;

pub fn write_png(path: &Path, picture: &RgbImage) -> Result<(), Diagnostic> {
    write_atomically(path, |file| {
        // `write_to` needs a writer that can seek, which this file is not.
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, ImageFormat::Png).map_err(io::Error::other)?;
        file.write_all(bytes.get_ref())
    })
}

/// Writes a film that loops for ever. Each frame comes with the ticks that it lasts. All are brought to the size of
/// the first.
pub fn write_gif(path: &Path, frames: impl Iterator<Item = (RgbImage, u64)>) -> Result<(), Diagnostic> {
    write_atomically(path, |file| {
        let mut writer = BufWriter::new(file);
        encode_gif(&mut writer, frames).map_err(io::Error::other)?;
        writer.flush()
    })
}

fn encode_gif(writer: impl Write, frames: impl Iterator<Item = (RgbImage, u64)>) -> ImageResult<()> {
    let mut encoder = GifEncoder::new_with_speed(writer, QUANTISING_SPEED);
    encoder.set_repeat(Repeat::Infinite)?;
    let mut first_size = None;
    for (picture, ticks) in frames {
        let (width, height) = *first_size.get_or_insert(picture.dimensions());
        let resized = DynamicImage::from(picture).resize_exact(width, height, FilterType::Nearest);
        let delay = Delay::from_numer_denom_ms(ticks as u32 * 1000, TICKS_PER_SECOND);
        encoder.encode_frame(Frame::from_parts(resized.into_rgba8(), 0, 0, delay))?;
    }
    Ok(())
}
