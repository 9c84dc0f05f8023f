//! What the motion stage's tight loops need to know of a material.
//!
//! The commonest moves are all through air or another gas: powders and liquids fall, and gases are exchanged with
//! their neighbours. Those take loops of their own, which read this smaller form of a [`Mover`].

use bitflags::bitflags;

use super::mover::{EIGHTHS, Mover};
use crate::registry::{
    ids::{EMPTY, MaterialId},
    schema::Kind,
};

/// A speed of one cell a tick, in eighths.
const ONE_CELL: u8 = EIGHTHS as u8;
/// The greatest dispersion, in eighths, that exchanges between neighbours can do justice to.
pub const FASTEST_EXCHANGED_DISPERSION: u8 = 2 * ONE_CELL;
/// How far a gas runs along the surface of its layer, in cells for each cell of its dispersion; and the most.
const RUN_PER_DISPERSION: u32 = 6;
const LONGEST_RUN: u32 = 12;
/// A gas that is denser than this, in kg/m³, might sink through some liquid or powder.
const DENSE_GAS: f32 = 20.0;
/// Two gases are alike if the denser is less than this many times as dense as the other.
const ALIKE_DENSITY_RATIO: f32 = 1.15;

/// A [`Mover`] cut down to the moves through a gas. It is aligned to its size, so it never straddles two cache lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub struct Airborne {
    /// What the weight of a cell that sinks must exceed to pass through this one. It is infinite unless this is a gas.
    pub resistance: f32,
    /// The density in kg/m³, negated for what rises.
    pub weight: f32,
    density: f32,
    /// The chance, in 256ths, that it wanders to a neighbouring cell in a tick.
    pub wander_chance: u8,
    /// The most cells that it runs along the surface of its layer in a tick.
    pub longest_run: u8,
    /// Its top speed down or up, in eighths of a cell a tick.
    pub top_speed: u8,
    pub flags: AirFlags,
}

bitflags! {
    /// How a material takes part in the commonest moves.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct AirFlags: u8 {
        /// It is a gas, or `empty`.
        const GAS = 1;
        /// It is a powder or a liquid.
        const LOOSE = 1 << 1;
        /// It is a powder or a liquid that falls at least a cell a tick.
        const DROPS = 1 << 2;
        /// It is lighter than air.
        const RISES = 1 << 3;
        /// It is a gas that is lighter than air.
        const RISING_GAS = 1 << 4;
        /// It is a gas that is denser than air.
        const SINKING_GAS = 1 << 5;
        /// It is a gas that wanders.
        const WANDERS = 1 << 6;
        /// It is a gas that goes further in a tick than an exchange can take it, or that is very dense.
        const UNUSUAL_GAS = 1 << 7;
    }
}

impl Airborne {
    /// Cuts down `mover`, which is that of the material `id`.
    pub(super) fn of(id: MaterialId, mover: &Mover) -> Self {
        let is_gas = mover.kind == Kind::Gas;
        let is_loose = matches!(mover.kind, Kind::Powder | Kind::Liquid);
        let density = if mover.direction < 0 { -mover.weight } else { mover.weight };
        let wander_chance = if is_gas && id != EMPTY { chance_of_wandering(mover) } else { 0 };
        let is_fast = mover.top_speed > ONE_CELL || mover.dispersion > FASTEST_EXCHANGED_DISPERSION;
        let mut flags = AirFlags::empty();
        flags.set(AirFlags::GAS, is_gas);
        flags.set(AirFlags::LOOSE, is_loose);
        flags.set(AirFlags::DROPS, is_loose && mover.direction > 0 && mover.top_speed >= ONE_CELL);
        flags.set(AirFlags::RISES, mover.direction < 0);
        flags.set(AirFlags::RISING_GAS, is_gas && mover.direction < 0);
        flags.set(AirFlags::SINKING_GAS, is_gas && mover.direction > 0);
        flags.set(AirFlags::WANDERS, wander_chance > 0);
        flags.set(AirFlags::UNUSUAL_GAS, is_gas && (is_fast || density > DENSE_GAS));
        Self {
            resistance: if is_gas { mover.resistance_to_sinking() } else { f32::INFINITY },
            weight: mover.weight,
            density,
            wander_chance,
            longest_run: (u32::from(mover.dispersion) * RUN_PER_DISPERSION / u32::from(ONE_CELL)).min(LONGEST_RUN)
                as u8,
            top_speed: mover.top_speed,
            flags,
        }
    }

    /// The density in kg/m³.
    #[inline(always)]
    pub fn density(&self) -> f32 {
        self.density
    }

    /// Whether two gases are so near in density that they mix, and do not sort themselves.
    #[inline(always)]
    pub fn is_like(&self, other: &Self) -> bool {
        let (lighter, denser) = (self.density.min(other.density), self.density.max(other.density));
        (denser == lighter) | (denser < ALIKE_DENSITY_RATIO * lighter)
    }

    /// The speed, in eighths, at which exchanges move it the way of `direction`, which is
    /// [`AirFlags::RISING_GAS`] or [`AirFlags::SINKING_GAS`]. It is 0 for a gas that is too fast for them.
    #[inline(always)]
    pub fn drift_speed(&self, direction: AirFlags) -> i32 {
        i32::from(self.top_speed) * i32::from(self.flags.contains(direction) & (self.top_speed <= ONE_CELL))
    }
}

/// The chance, in 256ths, that a gas wanders by a whole cell in one tick.
///
/// If it flows at all in that tick, it tries a distance from 0 up to its dispersion, each as likely as the next. A part
/// of a cell is that chance of a whole one. So the answer is the chance of flowing, times the mean over all those
/// distances of how much of the first cell they cover.
fn chance_of_wandering(mover: &Mover) -> u8 {
    let covered: u32 = (0..=mover.dispersion).map(|distance| u32::from(distance.min(ONE_CELL))).sum();
    let fully_covered = u32::from(ONE_CELL) * (u32::from(mover.dispersion) + 1);
    (covered * u32::from(mover.flow)).div_ceil(fully_covered) as u8
}
