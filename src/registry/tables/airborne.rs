//! What the motion stage's tight loops need to know of a material.
//!
//! The commonest moves are all through air or another gas: powders and liquids fall, and gases are exchanged with
//! their neighbours. Those take loops of their own, which read this smaller form of a [`Mover`].

use super::{
    gas_traits::{AirFlags, GasTraits},
    mover::{EIGHTHS, Mover},
};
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

/// A [`Mover`] cut down to the moves through a gas. It is aligned to its size, so it never straddles two cache lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub struct Airborne {
    /// What the weight of a cell that sinks must exceed to pass through this one. It is infinite unless this is a gas.
    pub resistance: f32,
    /// The density in kg/m³, negated for what rises.
    pub weight: f32,
    pub gas_traits: GasTraits,
    /// The most cells that it runs along the surface of its layer in a tick.
    pub longest_run: u8,
    /// Its top speed down or up, in eighths of a cell a tick.
    pub top_speed: u8,
}

impl Airborne {
    /// Cuts down `mover`, which is that of the material `id`.
    pub(super) fn of(id: MaterialId, mover: &Mover) -> Self {
        let is_gas = mover.kind == Kind::Gas;
        let is_loose = matches!(mover.kind, Kind::Powder | Kind::Liquid);
        let density = mover.density();
        let is_fast = mover.top_speed > ONE_CELL || mover.dispersion > FASTEST_EXCHANGED_DISPERSION;
        let mut flags = AirFlags::empty();
        flags.set(AirFlags::GAS, is_gas);
        flags.set(AirFlags::POWDER, mover.kind == Kind::Powder);
        flags.set(AirFlags::LIQUID, mover.kind == Kind::Liquid);
        flags.set(AirFlags::DROPS, is_loose && mover.direction > 0 && mover.top_speed >= ONE_CELL);
        flags.set(AirFlags::RISES, mover.direction < 0);
        flags.set(AirFlags::SINKS, mover.direction > 0);
        flags.set(AirFlags::AIR, id == EMPTY);
        let is_unusual_gas = is_gas && id != EMPTY && (is_fast || density > DENSE_GAS);
        flags.set(AirFlags::UNUSUAL, is_unusual_gas || (is_loose && mover.direction < 0));
        Self {
            resistance: if is_gas { mover.resistance_to_sinking() } else { f32::INFINITY },
            weight: mover.weight,
            gas_traits: GasTraits::new(flags, density),
            longest_run: (u32::from(mover.dispersion) * RUN_PER_DISPERSION / u32::from(ONE_CELL)).min(LONGEST_RUN)
                as u8,
            top_speed: mover.top_speed,
        }
    }
}
