//! Shares that are kept as small whole numbers. A vector register holds two or four times as many of those as of floats,
//! and they take as much less room in the cache.

use crate::simd::{self, *};

/// A share from 0 to 1, in 65,535ths.
pub type Share = u16;

/// The weight of a [`blend`] that gives only its second values.
pub const FULL_WEIGHT: u16 = 256;

/// Floats of this size are whole numbers apart, so adding it to a small one leaves that, rounded, in the lowest bits. That
/// is several times quicker than a cast.
const WHOLE_STEPS: f32 = (1 << 23) as f32;

/// Rounds a number to the nearest share. One that is out of range is clamped.
#[inline(always)]
pub fn to_share(value: f32) -> Share {
    rounded(value * f32::from(Share::MAX), f32::from(Share::MAX)) as Share
}

#[inline(always)]
pub fn from_share(share: Share) -> f32 {
    f32::from(share) * f32::from(Share::MAX).recip()
}

/// Rounds a number to the nearest whole one from 0 to `most`, which must be under 2¹⁶.
#[inline(always)]
pub fn rounded(value: f32, most: f32) -> u32 {
    (fast_min(fast_max(value, 0.0), most) + WHOLE_STEPS).to_bits() & u32::from(u16::MAX)
}

/// The product of two shares, rounded down.
#[inline(always)]
pub fn times(a: Share, b: Share) -> Share {
    ((u32::from(a) * u32::from(b)) >> Share::BITS) as Share
}

/// The mean of two shares, rounded up.
#[inline(always)]
pub fn mean(a: Share, b: Share) -> Share {
    (u32::from(a) + u32::from(b)).div_ceil(2) as Share
}

/// Takes each of the eight bytes of `from` toward that of `to`, by a `weight` of up to [`FULL_WEIGHT`].
#[inline(always)]
pub fn blend(from: u64, to: u64, weight: u16) -> u64 {
    // Every other byte is blended at once, with the empty bytes between as room for the products.
    const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    const HALVES: u64 = 0x0080_0080_0080_0080;
    let [kept, taken] = [FULL_WEIGHT - weight, weight].map(u64::from);
    let even = |from: u64, to: u64| ((from & EVEN_BYTES) * kept + (to & EVEN_BYTES) * taken + HALVES) >> 8 & EVEN_BYTES;
    even(from, to) | even(from >> 8, to >> 8) << 8
}

/// The four bytes of a word as numbers, from the lowest.
#[inline(always)]
pub fn bytes_of(word: u32) -> [f32; 4] {
    // Signed numbers are the ones that vector units can turn into floats.
    let byte = |shift: u32| (word >> shift & 0xff) as i32 as f32;
    [byte(0), byte(8), byte(16), byte(24)]
}

/// Each byte of a word times `kept` 256ths, rounded down.
#[inline(always)]
pub fn dimmed(word: u32, kept: u32) -> u32 {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    ((word & EVEN_BYTES) * kept) >> 8 & EVEN_BYTES | ((word >> 8 & EVEN_BYTES) * kept) & !EVEN_BYTES
}

/// Takes each byte of `from` a quarter of the way to that of `to`. It is a [`blend`] with no product.
#[inline(always)]
pub fn quarter_way(from: u64, to: u64) -> u64 {
    let half_difference = |a: u64, b: u64| (a ^ b) >> 1 & 0x7f7f_7f7f_7f7f_7f7f;
    // One mean is rounded down and the other up, so that the result is not darkened.
    let halfway = (from & to) + half_difference(from, to);
    (from | halfway) - half_difference(from, halfway)
}

/// Rounds four numbers to the bytes of a word, from the lowest. One that is out of range is clamped.
#[inline(always)]
pub fn word_of(values: [f32; 4]) -> u32 {
    let rounded = (f32x4::load_array(simd::baseline(), values).max(0.0).min(255.0) + WHOLE_STEPS).to_bits() & 0xff;
    let halves = rounded.relaxed_narrow(rounded);
    halves.relaxed_narrow(halves).bitcast::<u32x4<_>>()[0]
}
