//! Loops over the set bits of a 64-bit *word*. The stages keep a row of 64 cells as a word, with a bit for each cell.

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
