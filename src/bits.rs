//! Loops over the set bits of a 64-bit *word*. The stages keep a row of 64 cells as a word, with a bit for each cell.

use wide::u8x16;

/// How many bytes [`pack`] tests with one vector instruction.
const LANES: usize = 16;

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let lowest = word.trailing_zeros() as usize;
        // This clears the lowest set bit.
        word &= word - 1;
        Some(lowest)
    })
}

/// The set bits at whose position `keep` holds. It does not branch on the answers, which are too irregular for the
/// processor to predict.
#[inline(always)]
pub fn filter(word: u64, mut keep: impl FnMut(usize) -> bool) -> u64 {
    let mut kept = 0;
    for bit in ones(word) {
        kept |= u64::from(keep(bit)) << bit;
    }
    kept
}

/// Makes a word in which bit `i` says whether `bytes[i]` has any of `flags`. `N` must be 16, 32, 48 or 64.
#[inline(always)]
pub fn pack<const N: usize>(bytes: &[u8; N], flags: u8) -> u64 {
    // The vector comparison finds the bytes that have none of the flags, so the word is inverted at the end.
    let mut without_flags = 0;
    let (groups, _) = bytes.as_chunks::<LANES>();
    for (index, &group) in groups.iter().enumerate() {
        let masked = u8x16::from_array(group) & u8x16::splat(flags);
        let is_zero = masked.simd_eq(u8x16::splat(0));
        without_flags |= u64::from(is_zero.to_bitmask()) << (LANES * index);
    }
    let first_n_bits = u64::MAX >> (u64::BITS as usize - N);
    !without_flags & first_n_bits
}
