//! For tests: files that have been damaged at random, to show that no reader panics.

use crate::{
    rounds::rounds,
    world::{Purpose, Rng},
};

/// Bytes that are often at the edge of what a field may hold.
const EDGE_BYTES: [u8; 6] = [0, 1, 0x7f, 0x80, 0xfe, 0xff];
/// Most of the damage is done within so many bytes of the start, where the headers are.
const HEADER_BYTES: usize = 200;

/// Damaged copies of a `whole` file. See [`rounds`].
pub fn mangled(whole: &[u8], quick: usize) -> impl Iterator<Item = Vec<u8>> {
    (0..rounds(quick) as u64).map(|round| {
        let mut rng = Rng::new(round, 0, Purpose::Script);
        let mut bytes = whole.to_vec();
        for _ in 0..=rng.below(4) {
            let reach = if rng.chance(0.6) { bytes.len().min(HEADER_BYTES) } else { bytes.len() };
            let at = rng.below(reach as u64) as usize;
            bytes[at] = if rng.chance(0.5) { rng.pick(EDGE_BYTES.into_iter()).unwrap() } else { rng.bits() as u8 };
        }
        if rng.chance(0.1) {
            bytes.truncate(rng.below(bytes.len() as u64) as usize);
        }
        bytes
    })
}
