//! What the motion stage's tight loops need to know of a material.
//!
//! The commonest moves are all through air or another gas: powders and liquids fall, and gases rise and wander
//! sideways. Those take loops of their own, which read this smaller form of a [`Mover`].

use bitflags::bitflags;

use super::mover::{EIGHTHS, Mover};
use crate::registry::schema::Kind;

/// A speed of one cell a tick, in eighths.
const ONE_CELL: u8 = EIGHTHS as u8;

/// A [`Mover`] cut down to the moves through a gas. It is aligned to its size, so it never straddles two cache lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub struct Airborne {
    /// What the weight of a cell that sinks, and of one that rises, must exceed to pass through this one. Both are
    /// infinite unless this is a gas.
    pub resistance: [f32; 2],
    /// The density in kg/m³, negated for what rises.
    pub weight: f32,
    /// The chances, in 256ths, that it wanders at least one cell sideways in a tick, and at least two.
    pub wander_chances: [u8; 2],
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
        /// It is a gas that rises at most a cell a tick, and wanders at most two sideways.
        const SLOW_RISING_GAS = 1 << 3;
    }
}

impl Airborne {
    /// Cuts `mover` down.
    pub(super) fn of(mover: &Mover) -> Self {
        let is_gas = mover.kind == Kind::Gas;
        let is_loose = matches!(mover.kind, Kind::Powder | Kind::Liquid);
        let is_slow = (1..=ONE_CELL).contains(&mover.top_speed) && mover.dispersion <= 2 * ONE_CELL;
        let mut flags = AirFlags::empty();
        flags.set(AirFlags::GAS, is_gas);
        flags.set(AirFlags::LOOSE, is_loose);
        flags.set(AirFlags::DROPS, is_loose && mover.direction > 0 && mover.top_speed >= ONE_CELL);
        flags.set(AirFlags::SLOW_RISING_GAS, is_gas && mover.direction < 0 && is_slow);
        Self {
            resistance: if is_gas { mover.resistance_by_direction() } else { [f32::INFINITY; 2] },
            weight: mover.weight,
            wander_chances: [chance_of_wandering_past(0, mover), chance_of_wandering_past(ONE_CELL, mover)],
            top_speed: mover.top_speed,
            flags,
        }
    }
}

/// The chance, in 256ths, that a gas wanders sideways by a whole cell more than `eighths` in one tick.
///
/// If it flows at all in that tick, it tries a distance from 0 up to its dispersion, each as likely as the next. A part
/// of a cell is that chance of a whole one. So the answer is the chance of flowing, times the mean over all those
/// distances of how much of the cell in question they cover.
fn chance_of_wandering_past(eighths: u8, mover: &Mover) -> u8 {
    let distances = 0..=mover.dispersion;
    let covered: u32 = distances.map(|distance| u32::from(distance.saturating_sub(eighths).min(ONE_CELL))).sum();
    let fully_covered = u32::from(ONE_CELL) * (u32::from(mover.dispersion) + 1);
    (covered * u32::from(mover.flow)).div_ceil(fully_covered) as u8
}
