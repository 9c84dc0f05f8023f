//! Screenshots and films of the window's world. A *film* is a GIF, which is encoded in the background as it is recorded.

use std::{
    mem,
    path::{Path, PathBuf},
};

use image::{Rgb, RgbImage};
use macroquad::texture::get_screen_data;

use crate::{
    diagnostic::Diagnostic,
    picture::recording::{Film, TICKS_PER_FRAME},
    platform::threads::{self, Background},
};

/// The most bytes of a film's frames that wait to be encoded, and as many may be in the encoder's hands. Past that some
/// are skipped, and the next lasts longer.
const BACKLOG_BYTES: usize = 64 << 20;

/// Records films.
#[derive(Default)]
pub struct Recorder {
    /// The films that have not been reported. Encoding may go on after recording has stopped.
    takes: Vec<Take>,
}

/// One film, from its first frame until it has been written.
struct Take {
    path: PathBuf,
    is_recording: bool,
    /// The frames that wait, each with the ticks that it lasts.
    backlog: Vec<(RgbImage, u64)>,
    ticks_since_frame: u64,
    /// The encoding of the frames before those, which gives the film back. It is `None` until there have been any.
    encoding: Option<Background<Result<Film, Diagnostic>>>,
}

impl Take {
    /// Hands the backlog to the encoder, once that has ended its last batch.
    fn encode_backlog(&mut self) {
        let Some((first, _)) = self.backlog.first() else { return };
        let earlier = self.encoding.take().and_then(Background::wait);
        let film = earlier.unwrap_or_else(|| Film::begin(&self.path, first.dimensions()));
        let frames = mem::take(&mut self.backlog);
        self.encoding = Some(threads::spawn(move || {
            let mut film = film?;
            frames.into_iter().try_for_each(|(picture, ticks)| film.add(picture, ticks))?;
            Ok(film)
        }));
    }

    fn is_encoder_free(&self) -> bool {
        self.encoding.as_ref().is_none_or(Background::is_finished)
    }

    /// Waits for all its frames to be encoded, and writes the file. One with no frames has none.
    fn finish(mut self) -> Option<Result<PathBuf, Diagnostic>> {
        self.encode_backlog();
        Some(self.encoding?.wait()?.and_then(Film::finish))
    }
}

impl Recorder {
    pub fn is_recording(&self) -> bool {
        self.takes.last().is_some_and(|take| take.is_recording)
    }

    /// Whether a film that has no file yet is to have this path.
    pub fn will_write(&self, path: &Path) -> bool {
        self.takes.iter().any(|take| take.path == path)
    }

    /// Starts to record a film, whose first frame is due at once.
    pub fn start(&mut self, path: PathBuf) {
        let (backlog, ticks_since_frame) = (Vec::new(), TICKS_PER_FRAME);
        self.takes.push(Take { path, is_recording: true, backlog, ticks_since_frame, encoding: None });
    }

    pub fn stop(&mut self) {
        if let Some(take) = self.takes.last_mut() {
            take.is_recording = false;
        }
    }

    /// Takes a frame if one is due, now that `ticks` more have passed.
    pub fn offer(&mut self, ticks: u64, take_picture: impl FnOnce() -> RgbImage) {
        let Some(take) = self.takes.last_mut().filter(|take| take.is_recording) else { return };
        take.ticks_since_frame += ticks;
        let waiting_bytes: usize = take.backlog.iter().map(|(picture, _)| picture.len()).sum();
        if take.ticks_since_frame >= TICKS_PER_FRAME && waiting_bytes < BACKLOG_BYTES {
            take.backlog.push((take_picture(), mem::take(&mut take.ticks_since_frame)));
        }
    }

    /// Keeps the encoders at work, and reports one film that has been written to its end, if there is one.
    pub fn take_finished_film(&mut self) -> Option<Result<PathBuf, Diagnostic>> {
        for take in self.takes.iter_mut().filter(|take| take.is_encoder_free()) {
            take.encode_backlog();
        }
        let is_over = |take: &Take| !take.is_recording && take.backlog.is_empty() && take.is_encoder_free();
        let index = self.takes.iter().position(is_over)?;
        self.takes.remove(index).finish()
    }

    /// Waits until every film has been written.
    pub fn finish_all(&mut self) -> Result<(), Diagnostic> {
        self.takes.drain(..).filter_map(Take::finish).try_for_each(|written| written.map(drop))
    }
}

/// What has been drawn so far in `area`, which is in the screen's pixels.
pub fn read_screen(area: egui::Rect) -> RgbImage {
    let screen = get_screen_data();
    let screen_width = u32::from(screen.width);
    let screen_height = u32::from(screen.height);
    let width = (area.width() as u32).max(1);
    let height = (area.height() as u32).max(1);
    RgbImage::from_fn(width, height, |x, y| {
        let column = (area.left() as u32 + x).min(screen_width - 1);
        let row = (area.top() as u32 + y).min(screen_height - 1);
        // OpenGL gives the bottom row first.
        let row_from_bottom = screen_height - 1 - row;
        let [red, green, blue, _] = screen.get_image_data()[(row_from_bottom * screen_width + column) as usize];
        Rgb([red, green, blue])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_skipped_while_the_backlog_is_full_and_the_next_lasts_longer() {
        // Four of these fill the backlog. Their zeroed pixels are never touched, so they cost no time.
        let picture = || RgbImage::new((BACKLOG_BYTES / 4).div_ceil(3) as u32, 1);
        let mut recorder = Recorder::default();
        recorder.start("never written.gif".into());
        for _ in 0..6 {
            recorder.offer(TICKS_PER_FRAME, picture);
        }
        assert_eq!(mem::take(&mut recorder.takes[0].backlog).len(), 4);
        recorder.offer(TICKS_PER_FRAME, picture);
        assert_eq!(recorder.takes[0].backlog[0].1, 3 * TICKS_PER_FRAME);
    }
}
