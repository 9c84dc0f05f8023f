//! Finds the *candidates* for each kind of change among a word of cells, with vector instructions.
//!
//! The tests here are coarse, so that they need only a byte or two for each material. They may let a cell through to which
//! nothing then happens, but they never miss one.

use super::possible_reactions::{PossibleReactions, Triggers};
use crate::{
    registry::{COARSE_STEP, COARSE_ZERO, Span},
    simd::{self, *},
    world::{CellFlags, CellRow, Pos, ROW, World},
};

/// The cells of a word that are worth a closer look, for each reason.
#[derive(Default)]
pub struct Candidates {
    /// Those with a reaction that needs a neighbour.
    pub seeking: u64,
    /// Those that emit, blow, stain or react by themselves.
    pub spontaneous: u64,
    /// Those that have any possible reaction.
    pub reactive: u64,
    /// Those that have a lifetime.
    pub aging: u64,
    /// Those of them that are at or near its end.
    pub old: u64,
    /// Those that are burning, or part of the way through a change of phase.
    pub busy: u64,
    /// Those that are outside their calm range of temperature, or near an end of it.
    pub restless: u64,
}

/// Screens the `awake` cells of the word that begins at `start`.
#[inline(always)]
pub fn screen<S: Simd>(simd: S, world: &World, possible: &PossibleReactions, start: Pos, awake: u64) -> Candidates {
    let grid = world.grid();
    let tables = &world.registry().tables;
    let [coldest, hottest] = &tables.calm(world.settings().has_pressure).coarse;
    let (halves, _) = grid.word(start).as_chunks();
    let (temperatures, _) = grid.temperatures_of_word(start).as_chunks();

    let mut found = Candidates::default();
    for half in 0..2 {
        let shift = half * ROW;
        if (awake >> shift) as u32 == 0 {
            continue;
        }
        let cells = CellRow::read(simd, &halves[half]);
        let [triggers, coldest, hottest] =
            cells.materials.look_up([possible.triggers.bytes(), coldest.bytes(), hottest.bytes()]);
        let coarse = coarse_temperatures(simd, &temperatures[half]);
        let is_surely_calm = coarse.simd_ge(coldest) & coarse.simd_le(hottest);
        let aging = (simd::having(triggers, Triggers::AGE.bits()) << shift) & awake;
        found.seeking |= simd::having(triggers, Triggers::PARTNER.bits()) << shift;
        found.spontaneous |= simd::having(triggers, Triggers::SPONTANEOUS.bits()) << shift;
        found.reactive |= simd::having(triggers, Triggers::REACTION.bits()) << shift;
        found.busy |= cells.flagged(CellFlags::BURNING | CellFlags::LATENT) << shift;
        found.restless |= (!is_surely_calm).to_bitmask() << shift;
        found.aging |= aging;
        if aging != 0 {
            found.old |= (find_old(world, &cells) << shift) & aging;
        }
    }
    found.seeking &= awake;
    found.spontaneous &= awake;
    found.busy &= awake;
    found.restless &= awake;
    found
}

/// Each temperature as a byte. See [`CalmRanges::coarse`](crate::registry::CalmRanges::coarse).
#[inline(always)]
fn coarse_temperatures<S: Simd>(simd: S, temperatures: &[f32; ROW]) -> u8x32<S> {
    let (eights, _) = temperatures.as_chunks();
    let mut steps = [i32x8::splat(simd, 0); 4];
    for (steps, eight) in steps.iter_mut().zip(eights) {
        *steps = ((f32x8::load_array_ref(simd, eight) - COARSE_ZERO) * COARSE_STEP.recip()).to_int();
    }
    // Narrowing saturates signed numbers, so the range of a byte is first moved to be theirs.
    let first = steps[0].saturating_narrow(steps[1]) + i16::from(i8::MIN);
    let second = steps[2].saturating_narrow(steps[3]) + i16::from(i8::MIN);
    (first.saturating_narrow(second) ^ i8::MIN).to_bytes()
}

/// The cells that would be at least near the end of their lifetime, if they had one. See [`Span::lower_bound`].
#[inline(always)]
fn find_old<S: Simd>(world: &World, cells: &CellRow<S>) -> u64 {
    let [low, high, per_shade] = &world.registry().tables.lifetime_bounds;
    let [low, high, per_shade] = cells.materials.look_up([low.bytes(), high.bytes(), per_shade.bytes()]);
    let shades: u16x32<S> = simd::widened(cells.shades * Span::SHADE_SCRAMBLER).bitcast();
    let least = simd::joined(low, high) + ((simd::widened(per_shade).bitcast::<u16x32<S>>() * shades) >> u8::BITS);
    let ages = u16x32::splat(cells.clocks.token(), (world.tick() + 1) as u16) - cells.clocks;
    ages.simd_ge(least).to_bitmask()
}
