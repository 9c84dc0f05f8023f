//! Loops over the set bits of a word.

use wide::u8x16;

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// The set bits at whose position `keep` holds. It does not branch on the answers, which are
/// too irregular to predict.
#[inline(always)]
pub fn filter(word: u64, mut keep: impl FnMut(usize) -> bool) -> u64 {
    let mut kept = 0;
    for bit in ones(word) {
        kept |= u64::from(keep(bit)) << bit;
    }
    kept
}

/// A bit for each of up to 64 bytes: whether it has any of `flags`.
#[inline(always)]
pub fn pack<const N: usize>(bytes: &[u8; N], flags: u8) -> u64 {
    let mut clear = 0;
    for (index, &sixteen) in bytes.as_chunks::<16>().0.iter().enumerate() {
        let is_clear = (u8x16::from_array(sixteen) & u8x16::splat(flags)).simd_eq(u8x16::splat(0));
        clear |= u64::from(is_clear.to_bitmask()) << (16 * index);
    }
    !clear & u64::MAX >> (64 - N)
}
