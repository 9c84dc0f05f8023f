//! The gas in enclosed spaces. [`world::pressure`](crate::world::pressure) keeps it, and defines *cavity*, *pocket*,
//! *fumes*, *part* and *front*. This module keeps that up to date, lets gas flow, and breaks what cannot hold it.
//!
//! ```text
//! survey    scan       reads a chunk's cells into masks
//!           labelling  cuts its open cells into parts, each of which keeps the cavity that it had
//!           nearby     gives them their cavities from the chunks around, if none has split or joined; or else
//!           grouping   joins all the parts across borders
//!           sharing    hands the gas of the old cavities on to the new ones
//!
//! act       releases   put the gas that reactions have made into cavities; `necks` finds a leaky chamber for it
//!           bubbles    let gas up through the liquid or the powder that falls into it
//!           fronts     are drawn back to where they are shortest; gas flows through them, in `jets`
//!           bursting   breaks walls, and pushes plugs
//! ```
//!
//! Liquids feel pressure in `sim/levelling/pressing` and `zones/sph/gas`, and bodies in `bodies/forces/gas`.
//!
//! A survey looks only at chunks whose version has changed, and groups all the parts afresh only if they join up in a new way.
//! What it does depends on how the cells differ from the last survey, and never on which are awake.

mod bubbles;
mod bursting;
mod fronts;
mod grouping;
mod jets;
mod labelling;
mod nearby;
mod necks;
mod releases;
mod scan;
mod sharing;
mod surveying;

use self::surveying::{Ceded, survey};
pub use self::surveying::{count_unsurveyed, preview};
use crate::{
    bodies,
    diagnostic::Diagnostic,
    registry::Traits,
    workers::ThreadPool,
    world::{
        Layer, Pos, Stage, World,
        pressure::{Cavity, CavityId},
    },
};

/// While no cavity matters, the world is surveyed only once in this many ticks. That is to find new ones.
const IDLE_INTERVAL: u64 = 8;
/// A cavity matters if it has this many cells, or its pressure is this many atmospheres from that of the open air.
/// One with no solid near it is only a bubble, and does not.
const NOTABLE_VOLUME: u64 = 96;
const NOTABLE_DIFFERENCE: f32 = 0.75;

/// Takes in what has been drawn and erased, before anything moves.
pub fn catch_up(world: &mut World, pool: &ThreadPool) {
    if !world.layers.pressure.edited.is_empty() {
        survey(world, &Ceded::default(), Some(pool));
    }
}

/// Surveys a world now, so that a tool or a script can change its cavities. It must have `pressure`.
pub fn refresh(world: &mut World) {
    survey(world, &Ceded::default(), None);
}

/// Pumps air into or out of the cavity at a cell or over it, for the player.
pub fn pump(world: &mut World, at: Pos, atmospheres: f32) -> Result<(), Diagnostic> {
    if !world.settings().has_pressure {
        return Err(Diagnostic::error("this world has no pressure: switch it on in the toolbar"));
    }
    refresh(world);
    let Some(id) = world.cavity_over(at).filter(|&id| id != CavityId::OPEN_AIR) else {
        return Err(Diagnostic::error("the pump works only inside something that is sealed"));
    };
    world.layers.pressure[id].add_pressure(atmospheres.into());
    Ok(())
}

/// Runs the stage for one tick.
pub fn step(world: &mut World, pool: &ThreadPool) {
    if !world.settings().has_pressure {
        forget(world);
        return;
    }
    if !is_due(world) {
        return;
    }
    survey(world, &Ceded::default(), Some(pool));
    releases::deposit(world);
    let layer = &world.layers.pressure;
    if layer.is_settled && layer.enclosed().all(|(_, cavity)| cavity.reading() == cavity.previous) {
        return;
    }
    world.layers.pressure.is_settled = true;
    if world.layers.pressure.has_enclosed() {
        bodies::leak_chinks(world);
        bubbles::rise(world);
        fronts::step(world);
        bursting::step(world);
        announce_changes(world);
    }
    world.layers.pressure.reshaped.clear();
}

/// Drops the cavities of a world that no longer has `pressure`. Changing its settings has woken it.
fn forget(world: &mut World) {
    if !world.layers.pressure.is_unused() {
        world.layers.pressure.clear();
    }
}

fn is_due(world: &World) -> bool {
    let layer = &world.layers.pressure;
    if !layer.is_surveyed() || !layer.releases.is_empty() || world.tick().is_multiple_of(IDLE_INTERVAL) {
        return true;
    }
    let is_notable = |cavity: &Cavity| {
        let is_large = cavity.content.volume >= NOTABLE_VOLUME;
        let has_solids = |&chunk: &usize| world.chunks().around(chunk).any(|near| layer.surveys[near].has_solids);
        (is_large || (cavity.pressure() - 1.0).abs() >= NOTABLE_DIFFERENCE) && cavity.chunks.iter().any(has_solids)
    };
    let has_moving_body = || world.layers.bodies.list.iter().any(|body| !body.is_asleep());
    layer.enclosed().any(|(_, cavity)| is_notable(cavity)) || (layer.has_enclosed() && has_moving_body())
}

/// Wakes the liquid around each cavity whose pressure or volume has changed in this tick.
fn announce_changes(world: &mut World) {
    for index in 1..world.layers.pressure.cavities.len() {
        let cavity = &mut world.layers.pressure.cavities[index];
        let reading = cavity.reading();
        if std::mem::replace(&mut cavity.previous, reading) != reading {
            let chunks = cavity.chunks.clone();
            world.layers.pressure.is_settled = false;
            wake_around(world, &chunks, Stage::Levelling);
        }
    }
}

/// Wakes some chunks, and the cells just around them, for a stage that deals with loose matter or with bodies. A chunk
/// that has neither in it or beside it is left alone.
fn wake_around(world: &mut World, chunks: &[usize], stage: Stage) {
    let layout = world.chunks();
    let has_nothing_to_wake = match stage {
        Stage::Bodies => world.layers.bodies.list.is_empty(),
        _ => !world.has_any(Traits::LEVELS),
    };
    if has_nothing_to_wake {
        return;
    }
    for &chunk in chunks {
        let area = layout.area_of(chunk).grown(1).within(world.bounds());
        let surveys = &world.layers.pressure.surveys;
        let has_any = match stage {
            Stage::Bodies => world.layers.bodies.occupied.has_any_in(area),
            _ => layout.around(chunk).any(|near| surveys[near].has_loose_matter),
        };
        if has_any {
            world.activity.next(stage).add_rect(area);
            // A pool of particles that sleeps looks at its surroundings again only if their version has changed.
            world.activity.note_change(world.bounds().nearest_cell(layout.origin(chunk)));
        }
    }
}
