//! Puts bodies that have come to rest to sleep, and wakes them when something around them changes.
//!
//! A body is *calm* while it stays close to where it was, however it trembles. An island sleeps as one, when all its
//! bodies have been calm for long enough. Each then keeps a *fingerprint*, which is a hash of what lies against it.

use xxhash_rust::xxh3::xxh3_64;

use super::{forces::gas, islands::Islands};
use crate::{
    geometry::Twist,
    world::{
        Mask, World,
        bodies::{Body, Matter, Sleep},
    },
    zones::Thrust,
};

/// How long every body of an island must be calm before it sleeps.
const CALM_TICKS_TO_SLEEP: u8 = 45;
/// A body is calm while no point of it goes farther than this, in cells.
const CALM_DISTANCE: f32 = 0.15;
/// No cell that a fingerprint reads is farther than this from the body's own, along either axis.
const FINGERPRINT_REACH: i32 = 4;

/// Wakes each body whose fingerprint has changed. That can only be where a cell is `awake`.
pub fn wake_disturbed(world: &mut World, awake: &Mask) {
    if let Some(hand) = world.layers.bodies.hand
        && let Some(body) = world.layers.bodies.get_mut(hand.body)
    {
        body.wake();
    }
    if awake.is_empty() {
        return;
    }
    for index in 0..world.layers.bodies.list.len() {
        let body = &world.layers.bodies.list[index];
        if let Sleep::Asleep { fingerprint } = body.state.sleep
            && awake.has_any_in(body.layout.area.grown(FINGERPRINT_REACH))
            && fingerprint != fingerprint_of(world, body)
        {
            world.layers.bodies.list[index].wake();
        }
    }
}

/// Counts another tick for the bodies that are calm, and puts to sleep each island that has been calm for long enough.
pub fn lull(world: &mut World, islands: &Islands, thrusts: &[Thrust]) {
    for island in &islands.list {
        let mut is_drowsy = true;
        for &index in island {
            let body = &mut world.layers.bodies.list[index];
            // Particles bear a body only while they move, so it must stay awake for as long as they do.
            let is_in_moving_liquid = thrusts.iter().any(|thrust| thrust.body == body.id && !thrust.is_last);
            is_drowsy &= count_calm_tick(body) >= CALM_TICKS_TO_SLEEP && !is_in_moving_liquid;
        }
        if !is_drowsy {
            continue;
        }
        for &index in island {
            let fingerprint = fingerprint_of(world, &world.layers.bodies.list[index]);
            let state = &mut world.layers.bodies.list[index].state;
            state.velocity = Twist::ZERO;
            state.sleep = Sleep::Asleep { fingerprint };
        }
    }
}

/// Returns for how many ticks a body has now been calm.
fn count_calm_tick(body: &mut Body) -> u8 {
    if let Sleep::Awake { near, calm_ticks } = &mut body.state.sleep
        && body.state.pose.since(*near).greatest_within(body.radius) <= CALM_DISTANCE
    {
        *calm_ticks = calm_ticks.saturating_add(1);
        return *calm_ticks;
    }
    body.wake();
    0
}

/// Hashes all that could move a resting body. It holds no material's number, as a save changes those.
fn fingerprint_of(world: &World, body: &Body) -> u64 {
    let mut bytes = Vec::from(world.settings().gravity.to_le_bytes());
    bytes.push(world.settings().has_open_edges.into());
    for face in body.shape.faces() {
        // The raster is up to a cell or so from the true pose, so what the body rests on may be under it, or two away.
        for cell in [face.cell, face.outside(), face.outside() + face.side()] {
            let pos = body.layout.raster.to_world(cell);
            let matter = world.matter_at(pos);
            bytes.push(matter as u8);
            if world.layers.pressure.has_enclosed() {
                bytes.extend(gas::fingerprint_at(world, pos).into_iter().flatten());
            }
            let numbers = &world.material(pos).numbers;
            if matter == Matter::Liquid {
                bytes.extend(numbers.density.to_le_bytes());
            } else if numbers.belt != 0.0 {
                bytes.extend(numbers.belt.to_le_bytes());
            }
        }
    }
    xxh3_64(&bytes)
}
