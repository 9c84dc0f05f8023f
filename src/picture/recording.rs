//! Writing pictures to PNG and GIF files.

use std::{io::BufWriter, path::Path};

use image::{
    Delay, DynamicImage, Frame, RgbImage,
    codecs::gif::{GifEncoder, Repeat},
};

use crate::{diagnostic::Diagnostic, platform::files::write_atomically};

/// A GIF's delays are in hundredths of a second, and this makes five of them.
pub const TICKS_PER_FRAME: u64 = 3;
/// From 1 to 30: how coarsely a frame is sampled for its palette.
const QUANTISING_SPEED: i32 = 20;

pub fn write_png(path: &Path, picture: &RgbImage) -> Result<(), Diagnostic> {
    write_atomically(path, |file| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut bytes, image::ImageFormat::Png).map_err(std::io::Error::other)?;
        std::io::Write::write_all(file, bytes.get_ref())
    })
}

/// Each frame comes with the ticks that it lasts. All are brought to the size of the first.
pub fn write_gif(path: &Path, frames: impl Iterator<Item = (RgbImage, u64)>) -> Result<(), Diagnostic> {
    write_atomically(path, |file| {
        let (mut writer, mut size) = (BufWriter::new(file), None);
        let frames = frames.map(|(picture, ticks)| {
            let (width, height) = *size.get_or_insert(picture.dimensions());
            let picture = DynamicImage::from(picture).resize_exact(width, height, image::imageops::FilterType::Nearest);
            Frame::from_parts(picture.into_rgba8(), 0, 0, Delay::from_numer_denom_ms(ticks as u32 * 1000, 60))
        });
        let mut encoder = GifEncoder::new_with_speed(&mut writer, QUANTISING_SPEED);
        encoder
            .set_repeat(Repeat::Infinite)
            .and_then(|()| encoder.encode_frames(frames))
            .map_err(std::io::Error::other)?;
        drop(encoder);
        std::io::Write::flush(&mut writer)
    })
}
