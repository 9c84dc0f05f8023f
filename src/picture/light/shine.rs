//! A *shine* is what the light does to the picture at one place.

use super::super::{
    color::Rgb,
    fixed::{blend, bytes_of, quarter_way, word_of},
    weather::Weather,
};

/// The steps of a byte that make a brightness of 1. So no light makes matter brighter than 1¼ times its own colour.
const STEPS_PER_BRIGHTNESS: f32 = 204.0;

/// The parts of a shine.
pub struct ShineParts {
    /// What the colour of matter is multiplied by.
    pub brightness: Rgb,
    /// How far the backdrop is from its wall toward the sky, from 0 to 1.
    pub openness: f32,
    /// How far toward white the air takes each channel of what is behind it, from 0 to 1.
    pub haze: Rgb,
    /// What the colour of the sky behind is multiplied by.
    pub sky_brightness: f32,
}

/// Its parts as one byte each, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shine(u64);

impl Shine {
    #[inline(always)]
    pub fn packed(parts: ShineParts) -> Self {
        let half = |[red, green, blue]: Rgb, steps: f32, last: f32| {
            u64::from(word_of([red * steps, green * steps, blue * steps, last * 255.0]))
        };
        let low = half(parts.brightness, STEPS_PER_BRIGHTNESS, parts.openness);
        Self(low | half(parts.haze, 255.0, parts.sky_brightness) << 32)
    }

    #[inline(always)]
    pub fn unpacked(self) -> ShineParts {
        let (low, high) = (bytes_of(self.0 as u32), bytes_of((self.0 >> 32) as u32));
        let (per_step, per_byte) = (STEPS_PER_BRIGHTNESS.recip(), 255f32.recip());
        ShineParts {
            brightness: [low[0] * per_step, low[1] * per_step, low[2] * per_step],
            openness: low[3] * per_byte,
            haze: [high[0] * per_byte, high[1] * per_byte, high[2] * per_byte],
            sky_brightness: high[3] * per_byte,
        }
    }

    /// The shine everywhere while light is off.
    pub fn even(weather: &Weather) -> Self {
        let openness = f32::from(weather.has_daylight);
        Self::packed(ShineParts { brightness: [1.0; 3], openness, haze: [0.0; 3], sky_brightness: 1.0 })
    }

    /// The shine that is `weight` 256ths of the way to another.
    #[inline(always)]
    pub fn toward(self, other: Self, weight: u16) -> Self {
        Self(blend(self.0, other.0, weight))
    }

    #[inline(always)]
    pub fn quarter_toward(self, other: Self) -> Self {
        Self(quarter_way(self.0, other.0))
    }

    /// Whether any part is more than one step from that of another.
    #[inline(always)]
    pub fn differs_from(self, other: Self) -> bool {
        let (own, other) = (self.0.to_le_bytes(), other.0.to_le_bytes());
        u64::from_le_bytes(std::array::from_fn(|part| own[part].abs_diff(other[part]) >> 1)) != 0
    }
}
