//! The random choices of motion.
//!
//! A cell gets one hash of 64 bits in a tick, and each choice that it makes reads a few of those bits, which is
//! cheaper than a draw for each. A *chance* is in 256ths, to be compared with one byte.

use crate::{
    registry::{EIGHTHS, Mover},
    world::Cell,
};

/// A chance, in 256ths, that is a certainty.
pub const CERTAIN: i32 = 256;

/// The share of the full rate at which a cell passes through something that does not flow at all.
const LEAST_EASE: f32 = 0.1;
/// What is added to that share through something that flows freely.
const EASE_FROM_FLOW: f32 = 0.9;
/// The share of the full rate at which a cell passes through something of nearly its own density.
const LEAST_DRIVE: f32 = 0.25;
/// What is added to that share by the greatest difference in density.
const DRIVE_FROM_DENSITY: f32 = 0.75;

/// The 64 random bits of one cell in one tick. Choices that must be independent read different bits.
#[derive(Clone, Copy)]
pub struct RandomBits(pub u64);

impl RandomBits {
    /// One of the eight bytes, where 0 is the lowest.
    #[inline(always)]
    pub fn byte(self, index: u32) -> u8 {
        (self.0 >> (u8::BITS * index)) as u8
    }

    /// Whether something with this chance, in 256ths, happens. Byte number `byte` decides.
    #[inline(always)]
    pub fn happens(self, byte: u32, chance: u16) -> bool {
        u16::from(self.byte(byte)) < chance
    }

    /// True or false, by the lowest bit.
    #[inline(always)]
    pub fn coin(self) -> bool {
        self.0 & 1 == 1
    }

    /// −1 for left or 1 for right, by the lowest bit.
    #[inline(always)]
    pub fn side(self) -> i32 {
        (self.0 & 1) as i32 * 2 - 1
    }

    /// From 0 to 7 eighths, by the highest three bits. If this is added to a speed before it is rounded down to whole
    /// cells, a part of a cell becomes that chance of a whole one.
    #[inline(always)]
    pub fn rounding(self) -> i32 {
        self.rounding_at(u64::BITS - EIGHTHS.ilog2())
    }

    /// Another such [`rounding`](Self::rounding), by the three bits from `first_bit` up.
    #[inline(always)]
    pub fn rounding_at(self, first_bit: u32) -> i32 {
        ((self.0 >> first_bit) % EIGHTHS as u64) as i32
    }
}

/// The side, −1 or 1, toward which a cell is going. For one with no sideways speed it is chosen at random.
#[inline]
pub fn heading(cell: Cell, random: RandomBits) -> i32 {
    if cell.vx != 0 { i32::from(cell.vx.signum()) } else { random.side() }
}

/// The chance, in 256ths, that `mover` sinks or rises a cell through the liquid or powder `through` in one tick. It is
/// less the closer their densities, the thicker `through` and the slower `mover`, but it is never 0.
#[inline]
pub fn passing_chance(mover: &Mover, through: &Mover) -> u16 {
    let drive = LEAST_DRIVE + DRIVE_FROM_DENSITY * mover.drive_through(through);
    let ease = LEAST_EASE + EASE_FROM_FLOW * f32::from(through.flow) / CERTAIN as f32;
    let cells_a_tick = f32::from(mover.top_speed.min(EIGHTHS as u8)) / EIGHTHS as f32;
    (drive * ease * cells_a_tick * CERTAIN as f32) as u16 + 1
}
