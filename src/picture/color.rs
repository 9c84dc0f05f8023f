//! Colours while they are worked on ([`Rgb`]) and once they are stored ([`Pixel`]).

use super::fixed::rounded;

/// Red, green and blue from 0 to 255, unclamped.
pub type Rgb = [f32; 3];

/// Red, green, blue and alpha. Every pixel is opaque, so alpha is used to tell [`SHARP`] from [`SOFT`] instead.
pub type Pixel = [u8; 4];

/// The alpha of a pixel that should stay a crisp square when it is enlarged.
pub const SHARP: u8 = 255;
/// The alpha of a pixel that is part of something smooth, and should be blended into its neighbours when enlarged.
pub const SOFT: u8 = 0;

pub const WHITE: Rgb = [255.0; 3];

/// The colour that is `share` of the way from `from` to `to`, in every channel.
#[inline(always)]
pub fn mix<const CHANNELS: usize>(from: [f32; CHANNELS], to: [f32; CHANNELS], share: f32) -> [f32; CHANNELS] {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// A colour with every channel multiplied by `factor`.
#[inline(always)]
pub fn scaled(color: Rgb, factor: f32) -> Rgb {
    color.map(|channel| channel * factor)
}

/// Rounds a colour to a [`SHARP`] pixel. A channel that is out of range is clamped.
#[inline(always)]
pub fn to_pixel(color: Rgb) -> Pixel {
    let [red, green, blue] = color;
    [to_byte(red), to_byte(green), to_byte(blue), SHARP]
}

/// Rounds a number to the nearest from 0 to 255.
#[inline(always)]
pub fn to_byte(value: f32) -> u8 {
    rounded(value, 255.0) as u8
}

/// The colour of a pixel, without its alpha.
#[inline(always)]
pub fn to_rgb(pixel: Pixel) -> Rgb {
    let [red, green, blue, _] = pixel;
    [red, green, blue].map(f32::from)
}

/// A curve that rises from 0 and levels off toward 1. It is one half where `value` is `halfway`, which must have the
/// same sign. It fits a quantity that has no upper bound into a share.
#[inline(always)]
pub fn saturating(value: f32, halfway: f32) -> f32 {
    value / (value + halfway)
}

/// An S-shaped curve that is 0 up to `low` and 1 from `high`.
#[inline(always)]
pub fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
