//! Colours while they are worked on ([`Rgb`]) and once they are stored ([`Pixel`]).

/// Red, green and blue from 0 to 255, unclamped.
pub type Rgb = [f32; 3];

/// Red, green, blue and alpha. Every pixel is opaque, so alpha is used to tell [`SHARP`] from [`SOFT`] instead.
pub type Pixel = [u8; 4];

/// The alpha of a pixel that should stay a crisp square when it is enlarged.
const SHARP: u8 = 255;
/// The alpha of a pixel that is part of something smooth, and should be blended into its neighbours when enlarged.
const SOFT: u8 = 0;

pub const BLACK: Rgb = [0.0; 3];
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
    /// Floats of this size are whole numbers apart, so adding it leaves the rounded number in the lowest bits. That is
    /// several times quicker than a cast.
    const WHOLE_STEPS: f32 = (1 << 23) as f32;
    let above_zero = if value > 0.0 { value } else { 0.0 };
    (if above_zero < 255.0 { above_zero } else { 255.0 } + WHOLE_STEPS).to_bits() as u8
}

/// Rounds a colour to a [`SOFT`] pixel.
#[inline(always)]
pub fn to_soft_pixel(color: Rgb) -> Pixel {
    let [red, green, blue, _] = to_pixel(color);
    [red, green, blue, SOFT]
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
