//! Turns noises into notes.
//!
//! Noises are counted by their family, and by the *part* of the view, from left to right, that they come from. Energies
//! add up, so a count of n is played √n times as loud as one event. A count below 1 is the chance of one event.

use std::f32::consts::FRAC_PI_2;

use super::{FRAMES_PER_TICK, mixer::Note, murmur, synthesis::Recipe};
use crate::{
    limits,
    registry::Sound,
    world::{Noise, Noises, Playable, Pos, Purpose, Request, Rng, World, shapes::Rect},
};

const PARTS: usize = 8;
/// The most grains that one family starts at once. With two, a fire on each side is heard on each side.
const GRAINS_AT_ONCE: usize = 2;
/// How far toward one speaker the view's edge is. At 1 it would be silent in the other, which is tiring in headphones.
const STEREO_WIDTH: f32 = 0.8;
/// What is out of sight fades away over this share of the view's width.
const FADING_SHARE: f32 = 0.5;
/// The level of a mod's file at a volume of 1, and the most that calls for it in one tick add up to.
const FILE_LEVEL: f32 = 0.7;
const LOUDEST_REQUEST: f32 = limits::SOUND_VOLUME as f32;

/// The noises of one family in one part.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: f32,
    /// The sum of their pitches, each times its count.
    pitches: f32,
}

/// What one family has yet to play.
#[derive(Clone, Copy, Default)]
struct Backlog {
    parts: [Tally; PARTS],
    /// The ticks until it may start another grain.
    wait: u32,
}

/// Listens to a world from where the player looks.
pub struct Ear {
    backlogs: [Backlog; Sound::ALL.len()],
    /// Its own random numbers, so that listening takes none of the world's.
    rng: Rng,
}

impl Default for Ear {
    fn default() -> Self {
        Self { backlogs: Default::default(), rng: Rng::new(0, 0, Purpose::Shock) }
    }
}

impl Ear {
    /// Counts the murmur of the tick that has just ended. `view` is the cells that are in sight.
    pub fn hear_murmur(&mut self, world: &World, view: Rect) {
        let earshot = view.grown((FADING_SHARE * view.width() as f32) as i32);
        murmur::listen(world, earshot, |noise| self.count(noise, view));
    }

    /// Counts some noises, and returns the notes of the next sixtieth of a second.
    pub fn notes(&mut self, noises: Noises, view: Rect) -> Vec<Note> {
        for noise in noises.made {
            self.count(noise, view);
        }
        let mut notes = Vec::new();
        for family in Sound::ALL {
            self.play_backlog(family, &mut notes);
        }
        self.play_requests(noises.requested, view, &mut notes);
        notes
    }

    fn count(&mut self, noise: Noise, view: Rect) {
        let count = noise.count * nearness(noise.at, view).powi(2);
        let tally = &mut self.backlogs[noise.family as usize].parts[part_of(noise.at, view)];
        tally.count += count;
        tally.pitches += count * noise.pitch;
    }

    /// Plays what a family has saved up, unless its last grain is too recent.
    fn play_backlog(&mut self, family: Sound, notes: &mut Vec<Note>) {
        let backlog = &mut self.backlogs[family as usize];
        backlog.wait = backlog.wait.saturating_sub(1);
        if backlog.wait > 0 {
            return;
        }
        let parts = std::mem::take(&mut backlog.parts);
        let total: f32 = parts.iter().map(|tally| tally.count).sum();
        let Some(recipe) = Recipe::of(family).filter(|_| self.rng.unit() < total) else { return };
        backlog.wait = recipe.gap;

        let busy_parts = parts.iter().filter(|tally| tally.count > 0.0).count();
        let grains = (total as usize).clamp(1, GRAINS_AT_ONCE.min(busy_parts));
        let level = (recipe.level * total.max(1.0).sqrt()).min(recipe.loudest) / (grains as f32).sqrt();
        for grain in 0..grains {
            // Each grain comes from its own share of the count, so that they spread as the noises do.
            let part = part_holding(&parts, total * (grain as f32 + self.rng.unit()) / grains as f32);
            let detuning = (recipe.detune * (2.0 * self.rng.unit() - 1.0)).exp2();
            notes.push(Note {
                clip: recipe.grain(&mut self.rng),
                levels: panned(level, part),
                pitch: detuning * parts[part].pitches / parts[part].count,
                // Grains that all began with their ticks would buzz at 60 Hz.
                delay: self.rng.below(FRAMES_PER_TICK as u64) as usize,
            });
        }
    }

    /// Plays what scripts have asked for. Requests that are alike, and from one part, make one note.
    fn play_requests(&mut self, requests: Vec<Request>, view: Rect, notes: &mut Vec<Note>) {
        let mut merged: Vec<Request> = Vec::new();
        for mut request in requests {
            request.volume *= nearness(request.at, view);
            let is_alike = |other: &&mut Request| {
                (&other.sound, other.pitch, part_of(other.at, view))
                    == (&request.sound, request.pitch, part_of(request.at, view))
            };
            if let Some(other) = merged.iter_mut().find(is_alike) {
                other.volume = other.volume.hypot(request.volume).min(LOUDEST_REQUEST);
            } else if request.volume > 0.0 && merged.len() < limits::SOUNDS_PER_TICK {
                merged.push(request);
            }
        }
        for Request { at, sound, volume, pitch } in merged {
            let (clip, level) = match sound {
                Playable::File(clip) => (clip, FILE_LEVEL),
                Playable::Family(family) => {
                    let Some(recipe) = Recipe::of(family) else { continue };
                    (recipe.grain(&mut self.rng), recipe.loudest / 2.0)
                }
            };
            notes.push(Note { clip, levels: panned(level * volume, part_of(at, view)), pitch, delay: 0 });
        }
    }
}

/// The part in which the running sum of the counts passes `mark`. Its own count is above 0.
fn part_holding(parts: &[Tally; PARTS], mark: f32) -> usize {
    let (mut chosen, mut sum) = (0, 0.0);
    for (part, tally) in parts.iter().enumerate() {
        if tally.count > 0.0 && sum <= mark {
            chosen = part;
        }
        sum += tally.count;
    }
    chosen
}

fn part_of(at: Pos, view: Rect) -> usize {
    let across = (at.x as f32 - view.left as f32) / view.width().max(1) as f32;
    ((across * PARTS as f32) as usize).min(PARTS - 1)
}

/// How loud a place is, from 1 within the view to 0 well outside it.
fn nearness(at: Pos, view: Rect) -> f32 {
    let outside =
        [view.left - at.x, at.x - view.right, view.top - at.y, at.y - view.bottom].into_iter().fold(0, i32::max);
    (1.0 - outside as f32 / (FADING_SHARE * view.width().max(1) as f32)).max(0.0)
}

/// The levels on the left and on the right of a sound from a part. Their energy is the same for every part.
fn panned(level: f32, part: usize) -> [f32; 2] {
    let across = 0.5 + STEREO_WIDTH * ((part as f32 + 0.5) / PARTS as f32 - 0.5);
    let (right, left) = (across * FRAC_PI_2).sin_cos();
    [level * left, level * right]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_17_different_sounds_in_a_tick_16_are_played() {
        let mut noises = Noises::default();
        for number in 0..17 {
            let pitch = 1.0 + number as f32 / 17.0;
            noises.request(Request { at: Pos::new(4, 4), sound: Playable::Family(Sound::Beep), volume: 1.0, pitch });
        }
        assert_eq!(Ear::default().notes(noises, Rect::new(0, 0, 8, 8)).len(), 16);
    }
}
