//! Randomness as a hash of seed, tick, purpose and position, so that it does not depend on which
//! cells were visited before, or on which thread.

use super::pos::Pos;

/// What random numbers are drawn for. It keeps the streams of different stages apart. Adding one anywhere but at the
/// end would change every hash.
#[derive(Clone, Copy)]
pub enum Purpose {
    Schedule,
    Motion,
    Levelling,
    Rules,
    Reaction,
    Change,
    Fire,
    Emit,
    Blast,
    Shade,
    Script,
    Brush,
    Zones,
    Shock,
    Convection,
    Bodies,
    Pressure,
    Stain,
    Drawing,
}

/// Folds a 128-bit product, the mixing step of the wyhash family.
#[inline]
fn mix(value: u64) -> u64 {
    let product = u128::from(value) * u128::from(value ^ 0xe703_7ed1_a0b4_28db);
    product as u64 ^ (product >> 64) as u64
}

/// 2⁶⁴ divided by the golden ratio. Its multiples are spread as evenly as any number's.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// A stream of random numbers.
#[derive(Clone, Copy, Debug)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64, tick: u64, purpose: Purpose) -> Self {
        Self(GOLDEN).fork(seed).fork(tick).fork(purpose as u64)
    }

    /// Goes on with a stream from the state that [`peek`](Self::peek) gave.
    pub fn resumed(state: u64) -> Self {
        Self(state)
    }

    /// An independent stream for each `key`.
    #[inline]
    pub fn fork(self, key: u64) -> Self {
        Self(mix(self.0.wrapping_add(key.wrapping_mul(GOLDEN))))
    }

    /// An independent stream for each cell.
    #[inline]
    pub fn at(self, pos: Pos) -> Self {
        self.fork(u64::from(pos.x as u32) | u64::from(pos.y as u32) << 32)
    }

    /// The stream's state, which is itself well mixed: one roll at no further cost.
    #[inline]
    pub fn peek(self) -> u64 {
        self.0
    }

    /// Draws 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        mix(self.0)
    }

    /// Draws a number from 0 up to 1, with all 53 bits of an `f64`.
    pub fn precise(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Draws a number from 0 up to 1, with all 24 bits of an `f32`.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// Draws `true` with a probability from 0 to 1.
    pub fn chance(&mut self, chance: f32) -> bool {
        self.precise() < f64::from(chance)
    }

    /// Draws a whole number that is less than `count`.
    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(count)) >> 64) as u64
    }

    /// Draws one of `items`, if there are any.
    pub fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count();
        items.nth(self.below(count as u64) as usize)
    }
}
