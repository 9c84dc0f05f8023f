//! Screenshots and films of the window's world. A *film* is a GIF, which a thread of its own encodes as it is recorded.

use std::{
    path::PathBuf,
    sync::mpsc::{self, SyncSender},
};

use image::{Rgb, RgbImage};
use macroquad::texture::get_screen_data;

use crate::{
    diagnostic::Diagnostic,
    picture::recording::{TICKS_PER_FRAME, write_gif},
    platform::threads::{self, Background},
};

/// How many frames may wait to be encoded. Past that some are skipped, and the next lasts longer.
const BACKLOG: usize = 120;

/// The path that a film was written to, or why it could not be.
type Written = Result<PathBuf, Diagnostic>;

/// Records films.
#[derive(Default)]
pub struct Recorder {
    recording: Option<Recording>,
    /// A thread for each film whose end has not been reported. It may go on long after its recording has stopped.
    writers: Vec<Background<Written>>,
}

/// The film that is being recorded.
struct Recording {
    /// Takes each frame to the writer, with the ticks that it lasts. Dropping it ends the film.
    frames: SyncSender<(RgbImage, u64)>,
    ticks_since_frame: u64,
}

impl Recorder {
    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Starts to record a film, whose first frame is due at once.
    pub fn start(&mut self, path: PathBuf) {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        let writer = threads::spawn(move || {
            write_gif(&path, receiver.into_iter())?;
            Ok(path)
        });
        self.writers.push(writer);
        self.recording = Some(Recording { frames: sender, ticks_since_frame: TICKS_PER_FRAME });
    }

    pub fn stop(&mut self) {
        self.recording = None;
    }

    /// Takes a frame if one is due, now that `ticks` more have passed.
    pub fn offer(&mut self, ticks: u64, take_picture: impl FnOnce() -> RgbImage) {
        let Some(recording) = &mut self.recording else { return };
        recording.ticks_since_frame += ticks;
        if recording.ticks_since_frame < TICKS_PER_FRAME {
            return;
        }
        let sent = recording.frames.try_send((take_picture(), recording.ticks_since_frame));
        if sent.is_ok() {
            recording.ticks_since_frame = 0;
        }
    }

    /// Reports one film that has been written to its end, if there is one.
    pub fn take_finished_film(&mut self) -> Option<Written> {
        let index = self.writers.iter().position(|writer| writer.is_finished())?;
        self.writers.remove(index).wait()
    }

    /// Waits for the oldest film to be written, if any is left. Recording must have been stopped.
    pub fn wait_for_film(&mut self) -> Option<Written> {
        if self.writers.is_empty() {
            return None;
        }
        self.writers.remove(0).wait()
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
