//! Screenshots and films of the window's world.

use std::{
    path::PathBuf,
    sync::mpsc::{self, SyncSender},
};

use image::RgbImage;

use crate::{
    diagnostic::Diagnostic,
    picture::recording::{TICKS_PER_FRAME, write_gif},
    platform::threads::{self, Background},
};

/// Frames that may wait to be encoded. Past that some are skipped, and the next lasts longer.
const BACKLOG: usize = 120;

#[derive(Default)]
pub struct Recorder {
    /// While it records: where frames go, and the ticks since the last.
    film: Option<(SyncSender<(RgbImage, u64)>, u64)>,
    writers: Vec<Background<Result<PathBuf, Diagnostic>>>,
}

impl Recorder {
    pub fn is_recording(&self) -> bool {
        self.film.is_some()
    }

    pub fn start(&mut self, path: PathBuf) {
        let (sender, frames) = mpsc::sync_channel(BACKLOG);
        self.writers.push(threads::spawn(move || write_gif(&path, frames.into_iter()).map(|()| path)));
        self.film = Some((sender, TICKS_PER_FRAME));
    }

    pub fn stop(&mut self) {
        self.film = None;
    }

    /// Takes a frame if one is due, now that `ticks` more have passed.
    pub fn offer(&mut self, ticks: u64, frame: impl FnOnce() -> RgbImage) {
        let Some((sender, waited)) = &mut self.film else { return };
        *waited += ticks;
        if *waited >= TICKS_PER_FRAME && sender.try_send((frame(), *waited)).is_ok() {
            *waited = 0;
        }
    }

    /// A film that has been written to its end. With `waits`, any that is still being written.
    pub fn finished(&mut self, waits: bool) -> Option<Result<PathBuf, Diagnostic>> {
        let done = self.writers.iter().position(|writer| waits || writer.is_finished())?;
        self.writers.remove(done).wait()
    }
}

/// What has been drawn so far in `area`, which is in the screen's pixels.
pub fn screen(area: egui::Rect) -> RgbImage {
    let shot = macroquad::texture::get_screen_data();
    let (width, height) = (u32::from(shot.width), u32::from(shot.height));
    RgbImage::from_fn((area.width() as u32).max(1), (area.height() as u32).max(1), |x, y| {
        let (x, y) = ((area.left() as u32 + x).min(width - 1), (area.top() as u32 + y).min(height - 1));
        let [red, green, blue, _] = shot.get_image_data()[((height - 1 - y) * width + x) as usize];
        image::Rgb([red, green, blue])
    })
}
