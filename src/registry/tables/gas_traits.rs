//! What the exchanges of gases need to know of a material. It is kept in tables of bytes, so that a row of cells can be
//! judged at once with vector instructions.

use bitflags::bitflags;

use super::{
    airborne::Airborne,
    mover::{EIGHTHS, Mover},
    table::PerMaterial,
};
use crate::registry::ids::MaterialId;

/// How a material takes part in the commonest moves.
#[derive(Clone, Copy, Debug, Default, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct AirFlags(u8);

bitflags! {
    impl AirFlags: u8 {
        /// It is a gas, or `empty`.
        const GAS = 1;
        /// It is `empty`.
        const AIR = 1 << 1;
        const POWDER = 1 << 2;
        const LIQUID = 1 << 3;
        /// It is a powder or a liquid that falls at least a cell a tick.
        const DROPS = 1 << 4;
        /// It is lighter than air.
        const RISES = 1 << 5;
        /// It is denser than air.
        const SINKS = 1 << 6;
        /// It needs the general rules in the rising pass: it is a powder or a liquid that rises, or a gas that is very
        /// dense or goes further in a tick than an exchange can take it.
        const UNUSUAL = 1 << 7;

        const LOOSE = Self::POWDER.bits() | Self::LIQUID.bits();
        const BUOYANT = Self::RISES.bits() | Self::SINKS.bits();
    }
}

/// A *rank* of density is this many times as dense as the one below it. Rank 0 is [`LEAST_DENSITY`].
const RANK_RATIO: f32 = 1.02;
/// In kg/m³.
const LEAST_DENSITY: f32 = 0.001;
/// It is beyond any density that a material may have.
const GREATEST_RANK: i16 = 4095;

/// What decides which of two gases goes under the other.
#[derive(Clone, Copy, Debug, Default)]
pub struct GasTraits {
    pub flags: AirFlags,
    rank: i16,
}

impl GasTraits {
    /// Two gases are alike if they are at most this many ranks apart, which is about 15%.
    pub const ALIKE_RANKS: i16 = 7;

    pub(super) fn new(flags: AirFlags, density: f32) -> Self {
        // A logarithm would be shorter, but is not the same on every platform.
        let mut rank = 0;
        let mut next_density = LEAST_DENSITY * RANK_RATIO;
        while flags.contains(AirFlags::GAS) && next_density <= density && rank < GREATEST_RANK {
            rank += 1;
            next_density *= RANK_RATIO;
        }
        Self { flags, rank }
    }

    /// Whether it has any of these flags.
    #[inline(always)]
    pub fn has(self, any_of: AirFlags) -> bool {
        self.flags.intersects(any_of)
    }

    /// Whether two gases are so near in density that they mix, and do not sort themselves. Air is like only what hangs
    /// in it, since a mod may rely on a gas that is a little lighter than air to rise.
    #[inline(always)]
    pub fn is_like(self, other: Self) -> bool {
        let either = self.flags | other.flags;
        let is_buoyant_in_air = either.contains(AirFlags::AIR) & either.intersects(AirFlags::BUOYANT);
        !is_buoyant_in_air & ((self.rank - other.rank).abs() <= Self::ALIKE_RANKS)
    }

    /// Whether it is the denser of two gases that are not alike.
    #[inline(always)]
    pub fn is_denser_than(self, other: Self) -> bool {
        // A gas that is barely lighter or denser than air has the same rank, and then its flags decide.
        let is_by_flags = self.has(AirFlags::SINKS) | other.has(AirFlags::RISES);
        (self.rank > other.rank) | ((self.rank == other.rank) & is_by_flags)
    }
}

/// The tables that exchanges read.
#[derive(Clone, Debug, Default)]
pub struct GasTables {
    pub flags: PerMaterial<AirFlags>,
    /// The chance, in 256ths, that a gas wanders to a neighbouring cell in a tick.
    pub wander_chances: PerMaterial<u8>,
    /// The speed, in eighths, at which exchanges take a gas up or down. It is 0 for one that is too fast for them.
    pub drift_speeds: PerMaterial<u8>,
    /// The low and the high byte of a gas's rank of density.
    pub ranks: [PerMaterial<u8>; 2],
}

impl GasTables {
    /// Sets the entries of the material `id`.
    pub(super) fn set(&mut self, id: MaterialId, mover: &Mover, airborne: &Airborne) {
        let GasTraits { flags, rank } = airborne.gas_traits;
        self.flags[id] = flags;
        if flags.contains(AirFlags::GAS) && !flags.contains(AirFlags::AIR) {
            self.wander_chances[id] = chance_of_wandering(mover);
        }
        if flags.contains(AirFlags::GAS) && i32::from(mover.top_speed) <= EIGHTHS {
            self.drift_speeds[id] = mover.top_speed;
        }
        [self.ranks[0][id], self.ranks[1][id]] = rank.to_le_bytes();
    }
}

/// The chance, in 256ths, that a gas wanders by a whole cell in one tick.
///
/// If it flows at all in that tick, it tries a distance from 0 up to its dispersion, each as likely as the next. A part
/// of a cell is that chance of a whole one. So the answer is the chance of flowing, times the mean over all those
/// distances of how much of the first cell they cover.
fn chance_of_wandering(mover: &Mover) -> u8 {
    let one_cell = EIGHTHS as u32;
    let covered: u32 = (0..=u32::from(mover.dispersion)).map(|distance| distance.min(one_cell)).sum();
    let fully_covered = one_cell * (u32::from(mover.dispersion) + 1);
    (covered * u32::from(mover.flow)).div_ceil(fully_covered) as u8
}
