//! Adds up the notes that are playing, and keeps their sum from clipping.
//!
//! It mixes a *block* of frames at a time, and stays one block ahead of what it gives out. So its *limiter* sees a peak
//! coming, and has turned the gain down smoothly by the time that the peak is heard.

use std::sync::Arc;

use super::FRAME_RATE;
use crate::{limits, world::Clip};

/// The frames in a block, which last a little over a millisecond.
const BLOCK: usize = 64;
/// No sample is further from 0 than this.
const CEILING: f32 = 0.9;
/// The share of the way back to a gain of 1 that the limiter goes in a block. It recovers in about a quarter of a second.
const RECOVERY: f32 = 0.005;

/// The left and the right sample of one moment.
pub type Frame = [f32; 2];

/// One playing of a clip.
pub struct Note {
    pub clip: Arc<Clip>,
    /// What its samples are multiplied by, on the left and on the right.
    pub levels: [f32; 2],
    /// What its speed, and so its frequencies, are multiplied by.
    pub pitch: f32,
    /// The frames until it starts.
    pub delay: usize,
}

/// A note that is playing.
struct Voice {
    note: Note,
    /// How many of the clip's samples it has played.
    position: f64,
}

impl Voice {
    /// Adds its next frames to a block, and returns whether it has any more.
    fn add_to(&mut self, block: &mut [Frame; BLOCK]) -> bool {
        let Note { clip, levels, pitch, delay } = &mut self.note;
        let waited = BLOCK.min(*delay);
        *delay -= waited;
        let step = f64::from(*pitch * clip.rate / FRAME_RATE as f32);
        for frame in &mut block[waited..] {
            let index = self.position as usize;
            let Some(&[before, after]) = clip.samples.get(index..index + 2) else { return false };
            let sample = before + (after - before) * (self.position - index as f64) as f32;
            frame[0] += sample * levels[0];
            frame[1] += sample * levels[1];
            self.position += step;
        }
        true
    }

    /// How much would be lost if it ended now: its level times the samples that it has left.
    fn worth(&self) -> f32 {
        (self.note.levels[0] + self.note.levels[1]) * (self.note.clip.samples.len() as f32 - self.position as f32)
    }
}

pub struct Mixer {
    voices: Vec<Voice>,
    /// The block that is being given out, and how many of its frames have been.
    ready: [Frame; BLOCK],
    given: usize,
    /// The block after it, which has not been through the limiter.
    ahead: [Frame; BLOCK],
    gain: f32,
}

impl Default for Mixer {
    fn default() -> Self {
        let silence = [[0.0; 2]; BLOCK];
        Self { voices: Vec::with_capacity(limits::VOICES), ready: silence, given: BLOCK, ahead: silence, gain: 1.0 }
    }
}

impl Mixer {
    /// Starts a note. If too many are playing, it takes the place of the one that will be missed least.
    pub fn play(&mut self, note: Note) {
        let voice = Voice { note, position: 0.0 };
        if self.voices.len() < limits::VOICES {
            self.voices.push(voice);
        } else if let Some(least) = self.voices.iter_mut().min_by(|a, b| a.worth().total_cmp(&b.worth())) {
            *least = voice;
        }
    }

    /// Ends every note.
    pub fn hush(&mut self) {
        self.voices.clear();
    }

    pub fn next_frame(&mut self) -> Frame {
        if self.given == BLOCK {
            self.mix_block();
        }
        self.given += 1;
        self.ready[self.given - 1]
    }

    fn mix_block(&mut self) {
        self.ready = std::mem::replace(&mut self.ahead, [[0.0; 2]; BLOCK]);
        self.given = 0;
        self.voices.retain_mut(|voice| voice.add_to(&mut self.ahead));

        // The gain at both ends of a block is low enough for that block, so it is all the way between.
        let samples = self.ready.as_flattened().iter().chain(self.ahead.as_flattened());
        let peak = samples.fold(CEILING, |peak, sample| peak.max(sample.abs()));
        let next_gain = (self.gain + RECOVERY * (1.0 - self.gain)).min(CEILING / peak);
        for (number, frame) in self.ready.iter_mut().enumerate() {
            let gain = self.gain + (next_gain - self.gain) * number as f32 / BLOCK as f32;
            *frame = frame.map(|sample| sample * gain);
        }
        self.gain = next_gain;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_the_limit_a_note_takes_the_place_of_the_faintest() {
        let clip = Arc::new(Clip { samples: vec![0.0; BLOCK], rate: FRAME_RATE as f32 });
        let mut mixer = Mixer::default();
        for level in 1..=129 {
            mixer.play(Note { clip: clip.clone(), levels: [level as f32; 2], pitch: 1.0, delay: 0 });
        }
        assert_eq!(mixer.voices.len(), 128);
        assert!(mixer.voices.iter().all(|voice| voice.note.levels[0] > 1.0));
    }
}
