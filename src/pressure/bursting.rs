//! Breaks the walls that cannot hold a cavity, and pushes its plugs.
//!
//! All of a cavity's barriers are tried when its pressure has changed, and otherwise only those near cells that have.
//! An even wall reaches its limit everywhere at once. It is *breached* only around its weakest place, and the gas that
//! leaves there usually saves the rest.

use std::collections::{BTreeMap, BTreeSet};

use super::wake_around;
use crate::{
    bodies,
    geometry::Vec2,
    sim::draw_product,
    world::{
        Purpose, Rng, Stage, World,
        pressure::{Barrier, BarrierKind, CavityId},
    },
};

/// All of a cavity's barriers are tried again when its pressure has changed by this share.
const NOTABLE_CHANGE: f32 = 0.005;
/// A breach takes with it the wall nearby that has at least this strain.
const TEARING_STRAIN: f32 = 0.7;
/// The radius of a breach is this many cells, and this many more for each root of a cell of the cavity's volume.
const LEAST_BREACH_RADIUS: f32 = 2.0;
const BREACH_RADIUS_PER_ROOT: f32 = 0.2;
/// A vessel is breached in one place for each time over that it is overloaded, up to this many in a tick.
const MOST_BREACHES: usize = 6;
/// A fragment flies as if the difference had pushed it for this many cells, up to this speed in cells a tick.
const FRAGMENT_RUN: f32 = 3.0;
const FRAGMENT_TOP_SPEED: f32 = 7.0;
/// Its direction is turned aside by a slope of up to this.
const FRAGMENT_SCATTER: f32 = 0.6;
/// A plug jams with this many times its weight under the default gravity, which is in cells/tick².
const JAMMING_ACCELERATION: f32 = 0.15;
/// The most speed that a plug gains in a tick, in cells a tick.
const MOST_PLUG_GAIN: f32 = 4.0;

/// Tries the barriers that may have come under more load.
pub fn step(world: &mut World) {
    let mut barriers = Vec::new();
    for (id, chunks) in chunks_to_try(world) {
        barriers.clear();
        for chunk in chunks {
            world.find_barriers(id, chunk, TEARING_STRAIN, &mut barriers);
        }
        for plug in barriers.iter().filter(|barrier| barrier.kind == BarrierKind::Plug) {
            push_plug(world, plug);
        }
        if breach(world, id, &barriers) {
            // The next tick tries all that is left.
            world.layers.pressure[id].tried_pressure = -1.0;
            world.layers.pressure.is_settled = false;
        }
    }
}

/// Lists the chunks of each cavity whose barriers must be tried, and wakes the bodies around those that have changed.
fn chunks_to_try(world: &mut World) -> BTreeMap<CavityId, BTreeSet<usize>> {
    let layout = world.chunks();
    let mut to_try = BTreeMap::<CavityId, BTreeSet<usize>>::new();
    for index in 1..world.layers.pressure.cavities.len() {
        let cavity = &mut world.layers.pressure.cavities[index];
        let (pressure, tried) = (cavity.pressure(), cavity.tried_pressure);
        if (pressure - tried).abs() <= NOTABLE_CHANGE * tried.max(1.0) {
            continue;
        }
        let is_harmless = cavity.is_harmless();
        cavity.tried_pressure = pressure;
        let chunks = cavity.chunks.clone();
        wake_around(world, &chunks, Stage::Bodies);
        if !is_harmless {
            let at_rim = chunks.iter().copied().filter(|&chunk| world.layers.pressure.is_at_rim(chunk));
            to_try.insert(CavityId::at(index), at_rim.collect());
        }
    }
    let layer = &world.layers.pressure;
    let near_changes: BTreeSet<usize> = layer.reshaped.iter().flat_map(|&chunk| layout.around(chunk)).collect();
    for chunk in near_changes {
        for &id in layer.owners[chunk].iter().flatten().filter(|&&id| !layer[id].is_harmless()) {
            to_try.entry(id).or_default().insert(chunk);
        }
    }
    to_try
}

fn direction_of(barrier: &Barrier) -> Vec2 {
    Vec2::from(barrier.step.map(|component| component as f32)) * barrier.difference.signum()
}

fn push_plug(world: &mut World, plug: &Barrier) {
    let direction = direction_of(plug);
    let weight_against = (-direction.y * world.settings().gravity).max(0.0);
    let gain = plug.acceleration().abs() - JAMMING_ACCELERATION;
    if gain > weight_against {
        for pos in plug.cells() {
            world.push(pos, (direction * gain.min(MOST_PLUG_GAIN)).into());
        }
    }
}

fn strain_of(barrier: &Barrier) -> f32 {
    if let BarrierKind::Wall { strain } = barrier.kind { strain } else { 0.0 }
}

/// Breaks a cavity's walls around their weakest places, if any is overloaded. Returns whether one was.
fn breach(world: &mut World, id: CavityId, barriers: &[Barrier]) -> bool {
    let tick_rng = world.rng(Purpose::Pressure);
    let mut walls: Vec<&Barrier> = barriers.iter().filter(|barrier| strain_of(barrier) > 0.0).collect();
    let greatest_strain = walls.iter().map(|wall| strain_of(wall)).fold(0.0, f32::max);
    if greatest_strain <= 1.0 {
        return false;
    }
    // The bits of a positive number sort as it does.
    walls.sort_by_key(|wall| (strain_of(wall).to_bits(), tick_rng.at(wall.first).peek()));
    let volume = world.layers.pressure[id].content.volume as f32;
    let radius = LEAST_BREACH_RADIUS + BREACH_RADIUS_PER_ROOT * volume.sqrt();
    for _ in 0..(greatest_strain as usize).min(MOST_BREACHES) {
        let Some(centre) = walls.last().filter(|wall| strain_of(wall) > 1.0).map(|wall| wall.first.middle()) else {
            break;
        };
        for wall in walls.extract_if(.., |wall| wall.first.middle().distance(centre) <= radius) {
            break_wall(world, wall, tick_rng);
        }
    }
    true
}

/// Makes fragments of a wall's cells, and throws them the way that the pressure pushes.
fn break_wall(world: &mut World, wall: &Barrier, tick_rng: Rng) {
    let direction = direction_of(wall);
    let speed = (2.0 * wall.acceleration().abs() * FRAGMENT_RUN).sqrt().min(FRAGMENT_TOP_SPEED);
    for pos in wall.cells() {
        if world.matter_at(pos).is_loose() {
            continue;
        }
        let mut rng = tick_rng.at(pos);
        let aside = direction.perp() * FRAGMENT_SCATTER * (2.0 * rng.unit() - 1.0);
        let velocity = Vec2::from(world.velocity(pos)) + (direction + aside) * speed * (0.5 + 0.5 * rng.unit());
        let product = world.material(pos).breaks_into.as_ref();
        let remains = product.and_then(|product| draw_product(world, product, &mut rng, [pos]));
        bodies::break_off(world, pos, remains, velocity.into());
    }
}
