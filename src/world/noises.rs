//! A *noise* is a cue for the ear: word of something that can be heard. Like any cue, it is never state.

use std::sync::Arc;

use super::{chunks::CHUNK, pos::Pos};
use crate::{limits, registry::Sound};

/// The most noises of the engine's own that are kept at once.
const MOST_NOISES: usize = 4_096;
/// Noises that follow each other count as one if they are alike, and no more cells apart than this.
const MERGING_DISTANCE: i32 = CHUNK as i32 / 4;
/// The pitches of the largest things and of the smallest.
const SIZED_PITCHES: [f32; 2] = [0.5, 2.0];

/// A sound in one channel.
#[derive(Debug)]
pub struct Clip {
    /// They are from −1 to 1.
    pub samples: Vec<f32>,
    /// The samples in a second.
    pub rate: f32,
}

/// So many events of one family at one place. They are added up with others before any is heard.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    pub at: Pos,
    pub family: Sound,
    /// Its energy, in ordinary events of its family. It need not be whole.
    pub count: f32,
    /// What its frequencies are multiplied by.
    pub pitch: f32,
}

impl Noise {
    /// A noise at its family's own pitch.
    #[inline]
    pub fn new(at: Pos, family: Sound, count: f32) -> Self {
        Self { at, family, count, pitch: 1.0 }
    }

    /// The noise of a thing that is `size` times as wide as an ordinary one. Larger things sound deeper.
    pub fn sized(at: Pos, family: Sound, count: f32, size: f32) -> Self {
        Self { at, family, count, pitch: size.cbrt().recip().clamp(SIZED_PITCHES[0], SIZED_PITCHES[1]) }
    }
}

/// What a script can play.
#[derive(Clone, Debug)]
pub enum Playable {
    Family(Sound),
    File(Arc<Clip>),
}

impl PartialEq for Playable {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Family(own), Self::Family(other)) => own == other,
            (Self::File(own), Self::File(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }
}

/// A sound that a script has asked for. It keeps its exact pitch, so that it can be part of a tune.
#[derive(Clone, Debug)]
pub struct Request {
    pub at: Pos,
    pub sound: Playable,
    pub volume: f32,
    pub pitch: f32,
}

/// All that is waiting to be heard.
#[derive(Clone, Debug, Default)]
pub struct Noises {
    pub made: Vec<Noise>,
    pub requested: Vec<Request>,
}

impl Noises {
    /// Adds a noise, unless there are too many already.
    #[inline]
    pub fn add(&mut self, noise: Noise) {
        if let Some(last) = self.made.last_mut()
            && (last.family, last.pitch) == (noise.family, noise.pitch)
            && (last.at - noise.at).iter().all(|cells| cells.abs() <= MERGING_DISTANCE)
        {
            last.count += noise.count;
        } else if self.made.len() < MOST_NOISES {
            self.made.push(noise);
        }
    }

    /// Adds a request, unless there are too many already.
    pub fn request(&mut self, request: Request) {
        if self.requested.len() < limits::SOUND_REQUESTS {
            self.requested.push(request);
        }
    }

    pub fn add_all(&mut self, other: Self) {
        for noise in other.made {
            self.add(noise);
        }
        for request in other.requested {
            self.request(request);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_past_the_limit_are_dropped() {
        let mut noises = Noises::default();
        for x in 0..1_025 {
            noises.request(Request {
                at: Pos::new(x, 0),
                sound: Playable::Family(Sound::Beep),
                volume: 1.0,
                pitch: 1.0,
            });
        }
        assert_eq!((noises.requested.len(), noises.requested[1_023].at.x), (1_024, 1_023));
    }
}
