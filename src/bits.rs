//! Loops over the set bits of a word.

/// The positions of the set bits, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// The set bits at whose position `keep` holds. It does not branch on the answers, which are
/// too irregular to predict.
#[inline]
pub fn filter(word: u64, mut keep: impl FnMut(usize) -> bool) -> u64 {
    ones(word).fold(0, |kept, bit| kept | u64::from(keep(bit)) << bit)
}

/// The lowest bit of each of eight bytes, gathered in one.
#[inline(always)]
pub fn low_bits(bytes: u64) -> u8 {
    ((bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// A word from 64 bytes that are each 0 or 1.
#[inline(always)]
pub fn pack(flags: &[u8; 64]) -> u64 {
    let bytes = flags.as_chunks().0.iter().map(|&eight| low_bits(u64::from_le_bytes(eight)));
    bytes.rev().fold(0, |word, byte| word << 8 | u64::from(byte))
}
