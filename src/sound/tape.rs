//! A *tape* is the sound of some ticks, on its way to a WAV file.

use std::{io, path::Path};

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{FRAME_RATE, FRAMES_PER_TICK, Mixer, Note};
use crate::{diagnostic::Diagnostic, platform::files};

const FORMAT: WavSpec =
    WavSpec { channels: 2, sample_rate: FRAME_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };

#[derive(Default)]
pub struct Tape {
    mixer: Mixer,
    /// The left and the right sample of each frame in turn.
    samples: Vec<i16>,
}

impl Tape {
    /// Starts some notes, and records for the length of one tick.
    pub fn record(&mut self, notes: Vec<Note>) {
        for note in notes {
            self.mixer.play(note);
        }
        for _ in 0..FRAMES_PER_TICK {
            self.samples.extend(self.mixer.next_frame().map(|sample| (sample * f32::from(i16::MAX)).round() as i16));
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), Diagnostic> {
        files::write_atomically(path, |file| file.write_all(&self.encode().map_err(io::Error::other)?))
    }

    fn encode(&self) -> hound::Result<Vec<u8>> {
        let mut bytes = io::Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut bytes, FORMAT)?;
        for &sample in &self.samples {
            writer.write_sample(sample)?;
        }
        writer.finalize()?;
        Ok(bytes.into_inner())
    }
}
