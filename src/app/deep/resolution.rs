//! Lowers the resolution of the 3D view while frames are slow, and raises it again when they are quick.

use std::time::Duration;

/// The shares of the screen's resolution that the view may draw at, from the finest to the coarsest.
const SCALES: [f32; 6] = [1.0, 0.8, 0.64, 0.5, 0.38, 0.28];
/// A frame that takes longer than this is slow.
const SLOW: Duration = Duration::from_millis(70);
/// A frame that takes less than this is quick.
const QUICK: Duration = Duration::from_millis(28);
/// How many slow frames in a row make the view one step coarser.
const SLOW_FRAMES_TO_COARSEN: u32 = 3;
/// How many quick frames in a row make it one step finer. They are many, so that it does not flicker between two.
const QUICK_FRAMES_TO_REFINE: u32 = 30;

/// The resolution that the 3D view draws at.
#[derive(Default)]
pub struct AdaptiveResolution {
    /// An index into [`SCALES`].
    coarseness: usize,
    slow_frames_in_a_row: u32,
    quick_frames_in_a_row: u32,
    /// Whether the last frame was drawn in full on request, so that its time says nothing of the others.
    was_detailed: bool,
}

impl AdaptiveResolution {
    /// The share of the screen's width and height to draw at, after a frame that took so much `time`.
    pub fn scale_after(&mut self, time: Duration, wants_detail: bool) -> f32 {
        if !std::mem::replace(&mut self.was_detailed, wants_detail) {
            self.note_frame(time);
        }
        SCALES[if wants_detail { 0 } else { self.coarseness }]
    }

    /// Takes account of how long a frame took to draw.
    fn note_frame(&mut self, time: Duration) {
        self.slow_frames_in_a_row = if time > SLOW { self.slow_frames_in_a_row + 1 } else { 0 };
        self.quick_frames_in_a_row = if time < QUICK { self.quick_frames_in_a_row + 1 } else { 0 };
        if self.slow_frames_in_a_row >= SLOW_FRAMES_TO_COARSEN {
            self.coarseness = (self.coarseness + 1).min(SCALES.len() - 1);
            self.slow_frames_in_a_row = 0;
        }
        if self.quick_frames_in_a_row >= QUICK_FRAMES_TO_REFINE {
            self.coarseness = self.coarseness.saturating_sub(1);
            self.quick_frames_in_a_row = 0;
        }
    }
}
