//! What the exchanges of gases need to know of a material, in two words of 16 bits, so that a row of cells can be judged at once
//! with vector instructions.

use bitflags::bitflags;

use super::mover::{EIGHTHS, Mover};

bitflags! {
    /// How a material takes part in the commonest moves.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct AirFlags: u8 {
        /// It is a gas, or `empty`.
        const GAS = 1;
        /// It is `empty`.
        const AIR = 1 << 1;
        /// It is a powder or a liquid.
        const LOOSE = 1 << 2;
        /// It is a powder or a liquid that falls at least a cell a tick.
        const DROPS = 1 << 3;
        /// It is lighter than air.
        const RISES = 1 << 4;
        /// It is denser than air.
        const SINKS = 1 << 5;
        /// It is a gas that wanders.
        const WANDERS = 1 << 6;
        /// It needs the general rules in the rising pass: it is a powder or a liquid that rises, or a gas that is very
        /// dense or goes further in a tick than an exchange can take it.
        const UNUSUAL = 1 << 7;
    }
}

/// A *rank* of density is this many times as dense as the one below it. Rank 0 is [`LEAST_DENSITY`].
const RANK_RATIO: f32 = 1.02;
/// In kg/m³.
const LEAST_DENSITY: f32 = 0.001;
/// Two gases are alike if they are at most this many ranks apart, which is about 15%.
const ALIKE_RANKS: i16 = 7;

/// The chance of wandering lies above the flags, and the rank above the speed.
const WANDER_SHIFT: u32 = 8;
const RANK_SHIFT: u32 = 4;
const GREATEST_RANK: u16 = u16::MAX >> RANK_SHIFT;

/// A material's [`AirFlags`] and, for a gas, how it wanders and drifts, and its rank of density.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub struct GasTraits {
    pub flags_and_wander: u16,
    pub speed_and_rank: u16,
}

impl GasTraits {
    /// The traits of a solid.
    pub const NONE: Self = Self { flags_and_wander: 0, speed_and_rank: 0 };
    /// Packs the traits of a material. `wander_chance` is in 256ths.
    pub(super) fn new(flags: AirFlags, wander_chance: u8, mover: &Mover) -> Self {
        if !flags.contains(AirFlags::GAS) {
            return Self { flags_and_wander: flags.bits().into(), ..Self::NONE };
        }
        let density = if mover.direction < 0 { -mover.weight } else { mover.weight };
        // A logarithm would be shorter, but is not the same on every platform.
        let mut rank = 0;
        let mut next_density = LEAST_DENSITY * RANK_RATIO;
        while next_density <= density && rank < GREATEST_RANK {
            rank += 1;
            next_density *= RANK_RATIO;
        }
        let speed = if i32::from(mover.top_speed) <= EIGHTHS { u16::from(mover.top_speed) } else { 0 };
        Self {
            flags_and_wander: u16::from(flags.bits()) | u16::from(wander_chance) << WANDER_SHIFT,
            speed_and_rank: speed | rank << RANK_SHIFT,
        }
    }

    #[inline(always)]
    pub fn flags(self) -> AirFlags {
        AirFlags::from_bits_retain(self.flags_and_wander as u8)
    }

    /// Whether it has any of these flags.
    #[inline(always)]
    pub fn has(self, any_of: AirFlags) -> bool {
        self.flags_and_wander & u16::from(any_of.bits()) != 0
    }

    /// The chance, in 256ths, that it wanders to a neighbouring cell in a tick.
    #[inline(always)]
    pub fn wander_chance(self) -> i16 {
        (self.flags_and_wander >> WANDER_SHIFT) as i16
    }

    /// The speed, in eighths, at which exchanges move it the way of `direction`, which is [`AirFlags::RISES`] or
    /// [`AirFlags::SINKS`]. It is 0 for a gas that is too fast for them.
    #[inline(always)]
    pub fn drift_speed(self, direction: AirFlags) -> i16 {
        (self.speed_and_rank % (1 << RANK_SHIFT)) as i16 * i16::from(self.has(direction))
    }

    #[inline(always)]
    fn rank(self) -> i16 {
        (self.speed_and_rank >> RANK_SHIFT) as i16
    }

    /// Whether two gases are so near in density that they mix, and do not sort themselves. Air is like only what hangs
    /// in it, since a mod may rely on a gas that is a little lighter than air to rise.
    #[inline(always)]
    pub fn is_like(self, other: Self) -> bool {
        let either = Self { flags_and_wander: self.flags_and_wander | other.flags_and_wander, ..Self::NONE };
        let is_buoyant_in_air = either.has(AirFlags::AIR) & either.has(AirFlags::RISES | AirFlags::SINKS);
        !is_buoyant_in_air & ((self.rank() - other.rank()).abs() <= ALIKE_RANKS)
    }

    /// Whether it is the denser of two gases that are not alike.
    #[inline(always)]
    pub fn is_denser_than(self, other: Self) -> bool {
        // A gas that is barely lighter or denser than air has the same rank, and then its flags decide.
        let is_by_flags = self.has(AirFlags::SINKS) | other.has(AirFlags::RISES);
        (self.rank() > other.rank()) | ((self.rank() == other.rank()) & is_by_flags)
    }
}
