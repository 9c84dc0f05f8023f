//! Makes the grains of each family from its *recipe* in `assets/sounds.ron`, which explains its fields.

use std::{
    f32::consts::TAU,
    sync::{Arc, LazyLock, OnceLock},
};

use biquad::{Biquad, Coefficients, DirectForm2Transposed, ToHertz, Type};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::FRAME_RATE;
use crate::{
    registry::Sound,
    world::{Clip, Purpose, Rng},
};

/// A layer ends after this many times its `decay`, by when it has fallen by 52 dB.
const DECAYS_HEARD: f32 = 6.0;

static RECIPES: LazyLock<FxHashMap<String, Recipe>> =
    LazyLock::new(|| ron::from_str(include_str!("../../assets/sounds.ron")).expect("a test reads this file"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub level: f32,
    pub loudest: f32,
    pub gap: u32,
    pub detune: f32,
    takes: u64,
    layers: Vec<Layer>,
    /// A grain for each take. They are made when the first is needed.
    #[serde(skip)]
    grains: OnceLock<Vec<Arc<Clip>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    wave: Wave,
    hertz: (f32, f32),
    level: f32,
    attack: f32,
    decay: f32,
    copies: u32,
    within: f32,
}

#[derive(Clone, Copy, Deserialize)]
enum Wave {
    /// A sine wave, whose frequency is multiplied by `glide` from its start to its end.
    Tone { glide: f32 },
    /// White noise through a band-pass filter. The greater its `q`, the narrower is the band.
    Noise { q: f32 },
}

impl Recipe {
    /// The recipe of a family. Only [`Sound::Silent`] has none.
    pub fn of(family: Sound) -> Option<&'static Self> {
        RECIPES.get(Sound::NAMES[family as usize])
    }

    /// One of its grains, by chance.
    pub fn grain(&self, rng: &mut Rng) -> Arc<Clip> {
        let grains = self.grains.get_or_init(|| (0..self.takes).map(|take| Arc::new(self.render(take))).collect());
        grains[rng.below(self.takes) as usize].clone()
    }

    /// Makes a grain whose highest peak is 1.
    fn render(&self, take: u64) -> Clip {
        let mut rng = Rng::new(take, 0, Purpose::Shock);
        let mut samples = Vec::new();
        for layer in &self.layers {
            for _ in 0..layer.copies {
                layer.add_copy(&mut samples, &mut rng);
            }
        }
        let peak = peak_of(&samples);
        Clip { samples: samples.iter().map(|sample| sample / peak).collect(), rate: FRAME_RATE as f32 }
    }
}

impl Layer {
    fn add_copy(&self, samples: &mut Vec<f32>, rng: &mut Rng) {
        let frames_in = |seconds: f32| (seconds * FRAME_RATE as f32) as usize;
        let (lowest, highest) = self.hertz;
        // The ear hears ratios, so the frequency is drawn evenly from the octaves between.
        let hertz = lowest * (highest / lowest).powf(rng.unit());
        let start = frames_in(self.within * rng.unit());
        let level = self.level * if self.copies > 1 { rng.unit().powi(2).mul_add(0.8, 0.2) } else { 1.0 };
        let (attack, length) = (frames_in(self.attack).max(1), frames_in(self.attack + DECAYS_HEARD * self.decay));

        let wave = self.wave.render(hertz, length, rng);
        samples.resize(samples.len().max(start + length), 0.0);
        let kept_per_frame = (-1.0 / (self.decay * FRAME_RATE as f32)).exp();
        let mut envelope = 0.0;
        for (frame, (sample, wave)) in samples[start..].iter_mut().zip(wave).enumerate() {
            envelope = if frame < attack { (frame + 1) as f32 / attack as f32 } else { envelope * kept_per_frame };
            *sample += level * envelope * wave;
        }
    }
}

impl Wave {
    /// So many frames of it, with a highest peak of 1.
    fn render(self, hertz: f32, length: usize, rng: &mut Rng) -> Vec<f32> {
        let mut samples = Vec::with_capacity(length);
        match self {
            Self::Tone { glide } => {
                let mut turns: f32 = 0.0;
                for frame in 0..length {
                    samples.push((TAU * turns).sin());
                    let glided = 1.0 + (glide - 1.0) * frame as f32 / length as f32;
                    turns = (turns + hertz * glided / FRAME_RATE as f32).fract();
                }
            }
            Self::Noise { q } => {
                let band = Coefficients::<f32>::from_params(Type::BandPass, (FRAME_RATE as f32).hz(), hertz.hz(), q);
                let mut filters = [DirectForm2Transposed::new(band.expect("a test renders every recipe")); 2];
                for _ in 0..length {
                    // One filter alone lets through so much of the treble that every band would hiss.
                    let once = filters[0].run(2.0 * rng.unit() - 1.0);
                    samples.push(filters[1].run(once));
                }
            }
        }
        let peak = peak_of(&samples);
        samples.iter().map(|sample| sample / peak).collect()
    }
}

fn peak_of(samples: &[f32]) -> f32 {
    samples.iter().fold(f32::MIN_POSITIVE, |peak, sample| peak.max(sample.abs()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_family_has_grains_that_start_and_end_with_no_click() {
        assert_eq!(RECIPES.len(), Sound::ALL.len() - 1);
        for family in Sound::ALL {
            assert_eq!(format!("{family:?}").to_lowercase(), Sound::NAMES[family as usize]);
            let Some(recipe) = Recipe::of(family) else { continue };
            for take in 0..recipe.takes {
                let samples = recipe.render(take).samples;
                assert_eq!(peak_of(&samples), 1.0, "{family:?}");
                assert!(samples[0].abs() < 0.05 && samples[samples.len() - 1].abs() < 0.01, "{family:?}");
            }
        }
    }
}
