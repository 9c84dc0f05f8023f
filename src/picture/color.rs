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
#[inline]
pub fn mix<const CHANNELS: usize>(from: [f32; CHANNELS], to: [f32; CHANNELS], share: f32) -> [f32; CHANNELS] {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// A colour with every channel multiplied by `factor`.
#[inline]
pub fn scaled(color: Rgb, factor: f32) -> Rgb {
    color.map(|channel| channel * factor)
}

/// Rounds a colour to a [`SHARP`] pixel. A channel that is out of range is clamped.
#[inline]
pub fn to_pixel(color: Rgb) -> Pixel {
    let [red, green, blue] = color;
    [(red + 0.5) as u8, (green + 0.5) as u8, (blue + 0.5) as u8, SHARP]
}

/// Rounds a colour to a [`SOFT`] pixel.
#[inline]
pub fn to_soft_pixel(color: Rgb) -> Pixel {
    let [red, green, blue, _] = to_pixel(color);
    [red, green, blue, SOFT]
}

/// The colour of a pixel, without its alpha.
#[inline]
pub fn to_rgb(pixel: Pixel) -> Rgb {
    let [red, green, blue, _] = pixel;
    [red, green, blue].map(f32::from)
}

/// A curve that rises from 0 and levels off toward 1. It is one half where `value` is `halfway`, which must have the
/// same sign. It fits a quantity that has no upper bound into a share.
#[inline]
pub fn saturating(value: f32, halfway: f32) -> f32 {
    value / (value + halfway)
}
