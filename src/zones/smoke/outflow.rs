//! Makes pending matter of the smoke that has left a zone's grid, and frees the slots that are no longer needed.

use super::{
    release::{add_to_pending, release_slot},
    slots::free_slot,
};
use crate::{
    fluid::smoke::{Conditions, SMOKE_KINDS},
    registry::MaterialId,
    world::{SmokeZone, World, shapes::Rect},
    zones::landing,
};

/// With less than this of a smoke left, in cells, it is *spent*, and another material may have its slot.
const SPENT_AMOUNT: f64 = 0.01;
/// The ticks between tests of whether a smoke is spent, each of which sums its whole field.
const SPENT_TEST_INTERVAL: u64 = 16;

/// Moves the smoke that has crossed the border to the exits, and lets out a cell wherever there is enough for one.
/// It then frees the slot of each smoke that is spent, or whose material is no longer a smoke.
pub fn let_smoke_out(world: &mut World, smoke_zone: &mut SmokeZone, area: Rect, conditions: &Conditions) {
    for slot in 0..SMOKE_KINDS {
        let Some(material) = smoke_zone.smokes[slot] else { continue };
        let decay = conditions.decay[slot];
        let amount_at_exits = drain_to_exits(world, smoke_zone, area, slot, material, decay);

        // A spent smoke that fades is dropped, so what is at its exits must be spent too. Any other is conserved.
        let fades = decay > 0.0;
        let amount_dropped_at_exits = if fades { amount_at_exits } else { 0.0 };
        let is_spent = world.tick().is_multiple_of(SPENT_TEST_INTERVAL)
            && smoke_zone.air.mass(slot) + amount_dropped_at_exits < SPENT_AMOUNT;
        // A reload of the mods can change a material. One that is missing stays dissolved.
        let definition = &world.registry()[material];
        let is_no_longer_smoke = !definition.is_smoke() && !definition.missing;

        if is_no_longer_smoke || (is_spent && !fades) {
            release_slot(world, smoke_zone, area, slot, None);
            landing::land(world, landing::GATHER_ANYWHERE);
        }
        if is_no_longer_smoke || is_spent {
            free_slot(smoke_zone, slot);
        }
    }
}

/// Moves one smoke from the grid's padding, where the solver leaves it, to the exits, and makes pending matter of the
/// whole cells there. `decay` is the fraction that fades in a tick. Returns how much stays at the exits, in cells.
fn drain_to_exits(
    world: &mut World,
    smoke_zone: &mut SmokeZone,
    area: Rect,
    slot: usize,
    material: MaterialId,
    decay: f32,
) -> f64 {
    let SmokeZone { air, exits, .. } = smoke_zone;
    let cell_volume = air.cell_volume();
    let mut amount_at_exits = 0.0;
    for exit in exits {
        let [x, y] = exit.column;
        let mut arrived_density = 0.0;
        for layer in 0..air.lattice.counts[2] as i32 {
            let cell = air.lattice.index([x, y, layer]);
            arrived_density += std::mem::take(&mut air.smokes[slot][cell]);
        }
        let remainder = &mut exit.remainders[slot];
        *remainder = *remainder * f64::from(1.0 - decay) + f64::from(arrived_density) * cell_volume;
        if *remainder >= 1.0 {
            add_to_pending(world, area.corner() + air.obstacles.exit_of(exit.column), material, remainder.floor());
            *remainder = remainder.fract();
        }
        amount_at_exits += *remainder;
    }
    amount_at_exits
}
