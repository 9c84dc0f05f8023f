//! Lengths of time that a cell can measure with 16 bits: its lifetime, and how long it burns.
//!
//! A cell does not count down, which would mean writing to it in every tick. It keeps the reading of a *clock* from
//! when its time began, and its age is the present reading less that one. The clock is the world's tick, shifted right
//! and cut to 16 bits, and one step of it is a *count*:
//!
//! ```text
//! tick    … 0 1 1 [0 1 0 0 1 1 0 1 0 1 1 1 0 0 1 0] 1 0 1
//!                  └───────── the clock ─────────┘  └───┘ `shift` bits: here a count is 8 ticks
//! ```
//!
//! The shift is the least at which the longest time fits in the clock. The subtraction wraps, so it does not matter
//! that the clock does.
//!
//! Cells of one material last for different times, and there is no room in a cell to store how long. Instead the
//! length follows from the cell's *shade*, the random byte that also picks its colour. The 256 shades are spread
//! evenly from `ticks − spread` to `ticks + spread`. Neighbouring shades can be less than a count apart, so lengths
//! are kept in *subcounts*, which are 256ths of a count.

/// How many subcounts make one count of the clock.
const SUBCOUNTS_PER_COUNT: i32 = 256;
/// The longest time of a span is fewer counts than this. The rest of the clock's 65536 readings are a margin, in
/// which a cell is still seen to be past its time before its age wraps round to 0.
const MAX_COUNTS: i64 = 0xF000;
/// The shade, once scrambled, of a cell that lasts for the mean time.
const MIDDLE_SHADE: i64 = 128;

/// A time that cells measure with their 16-bit clock, which runs slower the longer the time is.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The shortest time that a cell lasts, in subcounts.
    shortest: i32,
    /// What each step of scrambled shade adds to that, in subcounts.
    per_shade: i32,
    /// The clock counts once in 2^`shift` ticks.
    pub shift: u32,
}

impl Span {
    /// A shade is multiplied by this, so that how long a cell lasts does not follow its colour. The number is odd, so
    /// each of the 256 shades still gives a different result.
    pub const SHADE_SCRAMBLER: u8 = 167;
    /// A span that never ends, because it is longer than any age that the clock can show.
    pub const FOREVER: Self = Self { shortest: i32::MAX, per_shade: 0, shift: 0 };

    /// The span that lasts for `ticks`, give or take up to `spread` ticks.
    pub(super) fn new(ticks: i64, spread: i64) -> Self {
        let times_too_long = (ticks + spread) / MAX_COUNTS;
        let shift = times_too_long.checked_ilog2().map_or(0, |bits| bits + 1);
        // There are as many shades as subcounts in a count. So the whole range in counts is one shade's step in
        // subcounts.
        let per_shade = (spread * 2) >> shift;
        let mean = (ticks * i64::from(SUBCOUNTS_PER_COUNT)) >> shift;
        Self { shortest: (mean - per_shade * MIDDLE_SHADE) as i32, per_shade: per_shade as i32, shift }
    }

    /// What the clock reads at `tick`.
    #[inline]
    pub fn clock(self, tick: u64) -> u16 {
        (tick >> self.shift) as u16
    }

    /// The subcounts that have gone by at `tick` since the clock read `start`.
    #[inline]
    fn elapsed(self, start: u16, tick: u64) -> i32 {
        i32::from(self.clock(tick).wrapping_sub(start)) * SUBCOUNTS_PER_COUNT
    }

    /// The subcounts for which a cell of `shade` lasts.
    #[inline]
    fn length(self, shade: u8) -> i32 {
        self.shortest + self.per_shade * i32::from(shade.wrapping_mul(Self::SHADE_SCRAMBLER))
    }

    /// Whether the time is up by the end of `tick`, for a cell of `shade` whose clock read `start`.
    #[inline]
    pub fn ends(self, start: u16, tick: u64, shade: u8) -> bool {
        self.elapsed(start, tick + 1) >= self.length(shade)
    }

    /// Three bytes that give an age, in ticks, before which no cell's time is up. The first two are the low and the high
    /// byte of that age for a scrambled shade of 0, and the third is the 256ths of a tick that each step of shade adds.
    /// They are all 0 if the clock does not count single ticks.
    pub(super) fn lower_bound(self) -> [u8; 3] {
        if self.shift > 0 || self.shortest < 0 {
            return [0; 3];
        }
        let [low, high] = u16::try_from(self.shortest / SUBCOUNTS_PER_COUNT).unwrap_or(u16::MAX).to_le_bytes();
        [low, high, u8::try_from(self.per_shade).unwrap_or(u8::MAX)]
    }

    /// How many ticks a cell lasts on average.
    pub fn mean_ticks(self) -> f32 {
        let subcounts = self.shortest as f32 + MIDDLE_SHADE as f32 * self.per_shade as f32;
        let ticks_per_count = (1u32 << self.shift) as f32;
        subcounts / SUBCOUNTS_PER_COUNT as f32 * ticks_per_count
    }

    /// The share of its time, from 0 to 1, that a cell of `shade` whose clock read `start` has used at `tick`.
    pub fn share_used(self, start: u16, tick: u64, shade: u8) -> f32 {
        let length = self.length(shade).max(1);
        (self.elapsed(start, tick) as f32 / length as f32).min(1.0)
    }
}
