//! One tick of a smoke zone, and when its air sleeps.
//!
//! Air is *idle* while it has no smoke and next to no heat, and nothing pushes it. After some time idle it *calms*:
//! the solver damps it. Once it is all but still, it is stopped and sleeps. Whatever acts on the air wakes it, by
//! setting [`SmokeZone::idle`] to `Some(0)`.

use super::{
    bodies::stir_with_bodies,
    expiry::{expire_smoke, leaves_something},
    heat::exchange_heat,
    lift::lightness,
    outflow::let_smoke_out,
    sources::act_on_air,
    walls::read_walls,
    wind::act_on_cells,
};
use crate::{
    fluid::smoke::Conditions,
    workers::ThreadPool,
    world::{Mask, Region, SmokeZone, Stage, World},
};

/// With fewer grid cells than this, waking the threads costs more than it saves.
const CELLS_WORTH_SHARING: usize = 8_000;
/// Air starts to calm when it has been idle for this many ticks.
const TICKS_BEFORE_CALMING: u32 = 240;
/// Calming air sleeps once it is everywhere slower than this, in pixels a tick.
const STILL_SPEED: f32 = 0.004;
/// Air may differ from the air outside by this much, in °C, and still be idle.
const MAX_IDLE_HEAT: f32 = 2.0;

/// What is left in the air after a step of the solver.
#[derive(Default)]
struct AirActivity {
    /// Whether some of it is too hot or too cold to be idle.
    has_heat: bool,
    /// Whether it is calming, and slow enough to sleep.
    is_still: bool,
}

/// Advances a zone by a tick.
pub fn step(world: &mut World, smoke_zone: &mut SmokeZone, region: Region, awake: &Mask, pool: &ThreadPool) {
    let area = region.area;
    read_walls(world, smoke_zone, region, awake.cells_in(area.grown(1)));
    stir_with_bodies(world, smoke_zone, region);
    let wind_affected = act_on_air(world, smoke_zone, region, awake);
    let Some(idle_ticks) = smoke_zone.idle else { return };

    let conditions = conditions(world, smoke_zone, idle_ticks);
    let activity = move_air(smoke_zone, &conditions, pool);
    let_smoke_out(world, smoke_zone, area, &conditions);
    expire_smoke(world, smoke_zone, area);
    if activity.has_heat {
        exchange_heat(world, smoke_zone, region);
    }
    if smoke_zone.has_slept {
        // The cells that slept with the air are missing from `wind_affected`, so all wait for the next tick.
        smoke_zone.has_slept = false;
        world.activity.next(Stage::Zones).add_rect(area);
    } else {
        act_on_cells(world, smoke_zone, area, &wind_affected);
    }

    let has_smoke = smoke_zone.smokes.iter().any(Option::is_some);
    if has_smoke || activity.has_heat {
        smoke_zone.idle = Some(0);
    } else if activity.is_still {
        smoke_zone.idle = None;
        smoke_zone.has_slept = true;
        smoke_zone.air.stop();
    } else {
        smoke_zone.idle = Some(idle_ticks + 1);
    }
}

/// Returns what the solver needs to know of the world, and of the material in each slot.
fn conditions(world: &World, smoke_zone: &SmokeZone, idle_ticks: u32) -> Conditions {
    let mut conditions = Conditions {
        gravity: world.settings().gravity,
        is_calming: idle_ticks > TICKS_BEFORE_CALMING,
        tick: world.tick(),
        ..Conditions::default()
    };
    for (slot, material) in smoke_zone.smokes.into_iter().enumerate() {
        let Some(material) = material else { continue };
        let material = &world.registry()[material];
        if !material.missing {
            conditions.lightness[slot] = lightness(material);
        }
        if let Some(lifetime) = &material.lifetime
            && !leaves_something(lifetime)
        {
            conditions.decay[slot] = lifetime.span.mean_ticks().recip();
        }
    }
    conditions
}

/// Runs the solver for a tick, and measures the air while the threads are still awake.
fn move_air(smoke_zone: &mut SmokeZone, conditions: &Conditions, pool: &ThreadPool) -> AirActivity {
    let SmokeZone { air, solver, .. } = smoke_zone;
    let is_worth_sharing = air.lattice.active.len() >= CELLS_WORTH_SHARING;
    let mut activity = AirActivity::default();
    pool.run(is_worth_sharing, |workers| {
        air.step(solver, conditions, workers);
        activity.has_heat = air.peak_heat(workers) > MAX_IDLE_HEAT;
        activity.is_still = conditions.is_calming && air.peak_speed(workers) < STILL_SPEED;
    });
    activity
}
