//! Vector instructions, in one binary that runs on any processor.
//!
//! The vectors are those of `fearless_simd`. Each is made with a *token*, which is proof that the processor has some set
//! of instructions. Code that is generic over the token is compiled once for each set, and one copy is picked at run time.
//! Only what is inlined into a copy gains by it, so every function and closure that handles a vector must be
//! `#[inline(always)]`.
//!
//! Vectors here have a fixed number of lanes, and no product is fused with a sum. So all copies give the same results.

pub use fearless_simd::{
    f32x4, f32x8, i8x32, i16x32, i32x8, mask8x32, mask32x8, prelude::*, u8x32, u16x32, u32x4, u32x8, u32x16, u64x4,
};

/// The token for the instructions that every processor of this kind has.
#[inline(always)]
pub fn baseline() -> impl Simd {
    let level = fearless_simd::Level::baseline();
    cfg_select! {
        target_arch = "x86_64" => level.as_sse2().expect("every x86-64 has SSE2"),
        target_arch = "aarch64" => level.as_neon().expect("every 64-bit ARM has Neon"),
        target_feature = "simd128" => level.as_wasm_simd128().expect("the build has asked for vectors"),
        _ => { _ = level; fearless_simd::Fallback::new() }
    }
}

/// The token for wider vectors than the [`baseline`], if this processor has them. That is AVX2, on x86-64 since 2013.
#[inline(always)]
pub fn widest() -> Option<impl Simd> {
    cfg_select! {
        target_arch = "x86_64" => fearless_simd::Level::new().as_avx2(),
        _ => Some(baseline()),
    }
}

/// `with_simd!(simd => work)` runs `work` with `simd` as the best token that this processor has.
///
/// `fearless_simd::dispatch!` would make four copies of everything on x86-64, and this makes two.
macro_rules! with_simd {
    ($simd:ident => $work:expr) => {
        match $crate::simd::widest() {
            Some($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            None => {
                let $simd = $crate::simd::baseline();
                $crate::simd::out_of_line(
                    #[inline(always)]
                    || $work,
                )
            }
        }
    };
}
pub(crate) use with_simd;

/// Keeps the copy for old processors from swelling the function that picks a copy.
#[inline(never)]
pub fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Runs plain loops, which the compiler turns into the best vector and bit instructions that this processor has.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    with_simd!(_simd => work())
}

/// The lesser of each pair of lanes, or that of `b` if either is NaN. A vector's own `min` treats NaN and −0 differently
/// on each platform.
#[inline(always)]
pub fn lesser<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    // That is just what x86's instruction does.
    if cfg!(target_arch = "x86_64") { a.min(b) } else { a.simd_lt(b).select(a, b) }
}

/// The greater of each pair of lanes, or that of `b` if either is NaN.
#[inline(always)]
pub fn greater<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    if cfg!(target_arch = "x86_64") { a.max(b) } else { a.simd_gt(b).select(a, b) }
}

/// A bit for each of `bytes` that has any of `flags`.
#[inline(always)]
pub fn having<S: Simd>(bytes: u8x32<S>, flags: u8) -> u64 {
    (bytes & flags).simd_eq(0).to_bitmask() ^ u64::from(u32::MAX)
}

/// Makes a number of 16 bits of each byte.
#[inline(always)]
pub fn widened<S: Simd>(bytes: u8x32<S>) -> i16x32<S> {
    let (first, second) = bytes.widen();
    first.combine(second).bitcast()
}

/// Makes a number of 16 bits of each pair of a low and a high byte.
#[inline(always)]
pub fn joined<S: Simd>(low: u8x32<S>, high: u8x32<S>) -> u16x32<S> {
    let (first, second) = low.interleave(high);
    first.combine(second).bitcast()
}

/// The low and the high byte of each number. It is the reverse of [`joined`].
#[inline(always)]
pub fn parted<S: Simd>(numbers: u16x32<S>) -> (u8x32<S>, u8x32<S>) {
    let (first, second) = numbers.to_bytes().split();
    first.deinterleave(second)
}

/// A bit for each lane in which `a` is less than `b`.
#[inline(always)]
pub fn where_less<S: Simd>(a: i16x32<S>, b: i16x32<S>) -> u64 {
    // One narrow mask gives up its bits sooner than two wide ones.
    let ((first_a, second_a), (first_b, second_b)) = (a.split(), b.split());
    first_a.simd_lt(first_b).narrow(second_a.simd_lt(second_b)).to_bitmask()
}

/// Divides by a power of two, and rounds toward zero as `/` does.
#[inline(always)]
pub fn divided<S: Simd>(numbers: i16x32<S>, divisor: i16) -> i16x32<S> {
    let where_negative = numbers >> (i16::BITS - 1);
    (numbers + (where_negative & (divisor - 1))) >> divisor.ilog2()
}

/// The lesser number, or `b` if either is NaN. Unlike `f32::min` it is one instruction, in a plain loop too.
#[inline(always)]
pub fn fast_min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The greater number, or `b` if either is NaN.
#[inline(always)]
pub fn fast_max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Converts a whole number of up to 22 bits. A cast would spend longer on the cases that cannot arise.
#[inline(always)]
pub fn to_integer(whole: f32) -> i32 {
    // Floats around 1.5 × 2²³ are exactly 1 apart, so adding that leaves the integer in the low bits.
    const SHIFT: f32 = (3 << 22) as f32;
    (whole + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}
