//! Writes pictures to PNG and GIF files.

use std::{
    io::{self, Cursor},
    path::{Path, PathBuf},
};

use gif::{Encoder, Frame, Repeat};
use image::{ImageFormat, RgbImage, imageops};

use crate::{
    diagnostic::Diagnostic,
    limits::TICKS_PER_SECOND,
    platform::files::{Draft, cannot_write, write_atomically},
};

/// How many ticks pass between two frames of a film. A GIF's delays are in hundredths of a second, and this makes
/// exactly five of them.
pub const TICKS_PER_FRAME: u64 = 3;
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

/// A GIF that is being written. It loops for ever, and there is no file until it is finished.
pub struct Film {
    path: PathBuf,
    encoder: Encoder<Draft>,
    size: (u32, u32),
    /// The ticks that its frames last in all.
    ticks: u64,
}

impl Film {
    /// Starts a film whose frames are all brought to this width and height.
    pub fn begin(path: &Path, size: (u32, u32)) -> Result<Self, Diagnostic> {
        let begin = || {
            let mut encoder =
                Encoder::new(Draft::begin(path)?, size.0 as u16, size.1 as u16, &[]).map_err(io::Error::other)?;
            encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
            Ok(Self { path: path.to_owned(), encoder, size, ticks: 0 })
        };
        begin().map_err(|error| cannot_write(path, &error))
    }

    /// Adds a frame that lasts so many `ticks`.
    pub fn add(&mut self, mut picture: RgbImage, ticks: u64) -> Result<(), Diagnostic> {
        let (width, height) = self.size;
        if picture.dimensions() != self.size {
            picture = imageops::resize(&picture, width, height, imageops::Nearest);
        }
        let mut frame = Frame::from_rgb_speed(width as u16, height as u16, &picture, QUANTISING_SPEED);
        // It is the frame's end that is rounded, and not its length, so that no error adds up.
        let hundredths_at = |ticks: u64| 100 * ticks / TICKS_PER_SECOND;
        frame.delay = (hundredths_at(self.ticks + ticks) - hundredths_at(self.ticks)).try_into().unwrap_or(u16::MAX);
        self.ticks += ticks;
        self.encoder.write_frame(&frame).map_err(|error| cannot_write(&self.path, &io::Error::other(error)))
    }

    /// Ends the film, and returns its path.
    pub fn finish(self) -> Result<PathBuf, Diagnostic> {
        let written = self.encoder.into_inner().map_err(io::Error::other).and_then(Draft::replace);
        written.map_err(|error| cannot_write(&self.path, &error))?;
        Ok(self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_film_lasts_as_long_as_its_ticks_however_they_fall_into_frames() {
        let folder = tempfile::tempdir().unwrap();
        let mut film = Film::begin(&folder.path().join("a.gif"), (4, 4)).unwrap();
        for _ in 0..30 {
            film.add(RgbImage::new(4, 4), 4).unwrap();
        }
        let file = std::fs::File::open(film.finish().unwrap()).unwrap();
        let frames = gif::DecodeOptions::new().read_info(file).unwrap().into_iter();
        assert_eq!(frames.map(|frame| frame.unwrap().delay).sum::<u16>(), 200);
    }
}
