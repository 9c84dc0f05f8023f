//! Draws which pairs of a row are [exchanged](super::gas_exchange), for all of them at once.
//!
//! The sets here have a bit for each of the strip's own columns, from bit 0.

use super::{chance::CERTAIN, eddies::FULL_STRENGTH, gas_row::GasRow};
use crate::{
    registry::{AirFlags, EIGHTHS, GasTables, GasTraits},
    simd::{self, *},
    world::{MaterialRow, Rng},
};

/// The greatest chance, in 256ths, that a gas which rises or sinks is exchanged sideways before eddies are counted.
/// They can double it, and more would blur them.
const MOST_BILLOWING_CHANCE: u8 = (CERTAIN / 2) as u8;
/// An eddy at full strength changes the pace of a gas that rises or sinks by one part in this many.
const EDDY_PACE_PARTS: i16 = 2;

/// A random byte for each of a strip's own columns.
#[inline(always)]
pub fn random_bytes<S: Simd>(simd: S, mut rng: Rng) -> u8x32<S> {
    u64x4::load_array(simd, [rng.bits(), rng.bits(), rng.bits(), rng.bits()]).to_bytes()
}

/// The cells that are to be exchanged with the one on their right. The last has no such partner, and its bit means
/// nothing. `flow` is that of the eddies to the right, and is `None` where there is no gravity.
#[inline(always)]
pub fn draw_sideways<S: Simd>(row: &GasRow<S>, flow: Option<i16x32<S>>, random: u8x32<S>) -> u64 {
    let chances = row.wander_chances.max(row.wander_chances.shift_elements_left::<1>(0));
    let wandering = random.simd_lt(chances).to_bitmask();
    let Some(flow) = flow else { return wandering };

    // A gas that rises or sinks is likelier to be exchanged with the air that its eddy flows toward.
    let is_air = (row.flags & AirFlags::AIR.bits()).min(1);
    let toward_air = simd::widened(is_air.shift_elements_left::<1>(0) + 1 - is_air) - 1;
    let strengths = toward_air * flow + FULL_STRENGTH;
    let billowing_chances = (simd::widened(chances.min(MOST_BILLOWING_CHANCE)) * strengths) >> FULL_STRENGTH.ilog2();
    let billowing = simd::where_less(simd::widened(random), billowing_chances);

    let buoyant = simd::having(row.flags, AirFlags::BUOYANT.bits());
    let with_buoyant = buoyant | buoyant >> 1;
    (billowing & with_buoyant) | (wandering & !with_buoyant)
}

/// What decides how the gases of one row are exchanged with those of another.
pub struct Layer<S: Simd> {
    flags: u8x32<S>,
    wander_chances: u8x32<S>,
    drift_speeds: u8x32<S>,
    ranks: i16x32<S>,
}

impl<S: Simd> Layer<S> {
    #[inline(always)]
    pub fn of(materials: MaterialRow<S>, tables: &GasTables) -> Self {
        let [low_ranks, high_ranks] = &tables.ranks;
        let [flags, wander_chances, drift_speeds, low_ranks, high_ranks] = materials.look_up([
            tables.flags.bytes(),
            tables.wander_chances.bytes(),
            tables.drift_speeds.bytes(),
            low_ranks.bytes(),
            high_ranks.bytes(),
        ]);
        Self { flags, wander_chances, drift_speeds, ranks: simd::joined(low_ranks, high_ranks).bitcast() }
    }

    /// The speed, in eighths, at which each gas goes the way of `direction`, which is [`AirFlags::RISES`] or
    /// [`AirFlags::SINKS`].
    #[inline(always)]
    pub fn speeds(&self, direction: AirFlags) -> u8x32<S> {
        let zero = u8x32::splat(self.flags.token(), 0);
        (self.flags & direction.bits()).simd_eq(0).select(zero, self.drift_speeds)
    }
}

/// What the cells of a row would do with those above them, if both were free to move.
pub struct VerticalDraw {
    /// The pairs that have any chance of being exchanged.
    pub restless: u64,
    /// The pairs in which the denser gas is on top.
    pub upside_down: u64,
    /// Those of them that are drawn to be exchanged.
    pub sorting: u64,
    /// The pairs of alike gases that are drawn to be exchanged.
    pub mixing: u64,
}

/// Draws the exchanges between two rows. `flow` is that of the eddies upward, and is `None` where there is no gravity.
/// It judges each pair as [`GasTraits::is_like`] and [`GasTraits::is_denser_than`] do.
#[inline(always)]
pub fn draw_vertical<S: Simd>(
    above: &Layer<S>,
    below: &Layer<S>,
    flow: Option<i16x32<S>>,
    random: u8x32<S>,
) -> VerticalDraw {
    let simd = random.token();
    let wander_chances = above.wander_chances.max(below.wander_chances);
    let wandering = simd::having(wander_chances, u8::MAX);
    let mixing = random.simd_lt(wander_chances).to_bitmask();
    let Some(flow) = flow else { return VerticalDraw { restless: wandering, upside_down: 0, sorting: 0, mixing } };

    let either = above.flags | below.flags;
    let buoyant_in_air = simd::having(either, AirFlags::AIR.bits()) & simd::having(either, AirFlags::BUOYANT.bits());
    let near = simd::where_less((above.ranks - below.ranks).abs(), i16x32::splat(simd, GasTraits::ALIKE_RANKS + 1));
    let alike = near & !buoyant_in_air;
    let by_flags =
        simd::having((above.flags & AirFlags::SINKS.bits()) | (below.flags & AirFlags::RISES.bits()), u8::MAX);
    let denser = simd::where_less(below.ranks, above.ranks) | (by_flags & !simd::where_less(above.ranks, below.ranks));
    let upside_down = denser & !alike;

    // The pair goes at the pace of the faster gas, and an eddy that flows that one's way hastens it.
    let (sinking, rising) = (above.speeds(AirFlags::SINKS), below.speeds(AirFlags::RISES));
    let speeds = sinking.max(rising);
    let is_riser_faster = (rising + 1).saturating_sub(sinking).min(1);
    let helping_flow = flow * (simd::widened(is_riser_faster + is_riser_faster) - 1);
    let still_chances = simd::widened(speeds) * (CERTAIN / EIGHTHS) as i16;
    let chances = still_chances + simd::divided(still_chances * helping_flow, EDDY_PACE_PARTS * FULL_STRENGTH);
    VerticalDraw {
        restless: (upside_down & simd::having(speeds, u8::MAX)) | (alike & wandering),
        upside_down,
        sorting: upside_down & simd::where_less(simd::widened(random), chances),
        mixing: alike & mixing,
    }
}
