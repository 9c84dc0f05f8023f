//! Charge: each source, and every conductor joined to it, is charged for one tick.
//!
//! Nothing is carried over from the tick before, so a wire cannot latch. A circuit in which nothing
//! has changed would come out the same, and sleeps.

use crate::{
    registry::Traits,
    world::{Event, Mask, Pos, SIDES, Stage, World, cells_of},
};

pub fn step(world: &mut World, awake: &mut Mask, charged: &mut Mask) {
    world.activity.take(Stage::Charge, awake);
    let has_power = world.has_any(Traits::POWERS);
    let charge = &world.layers.charge;
    if !has_power && charge.sparks().is_empty() && charge.charged().is_empty() {
        return;
    }
    let matters = |(start, word): (Pos, u64)| {
        word & charge.charged().word(start) != 0 || has_power && world.having(Traits::POWERS, start, word) != 0
    };
    if charge.sparks().is_empty() && !awake.words().any(matters) {
        return;
    }

    awake.add_all(charge.sources());
    world.layers.charge.sources_mut().clear();
    for (start, word) in awake.words() {
        let sources = world.having(Traits::POWERS, start, word);
        world.layers.charge.sources_mut().add_word(start, sources);
    }
    flood(world, charged);
    // Sparks last one tick, so the next must look again.
    if !world.layers.charge.sparks().is_empty() {
        world.activity.next(Stage::Charge).add_all(world.layers.charge.sparks());
        world.layers.charge.sparks_mut().clear();
    }

    std::mem::swap(charged, world.layers.charge.charged_mut());
    let before = &*charged;
    awake.clear();
    awake.add_all(before);
    awake.add_all(world.layers.charge.charged());
    for (start, word) in awake.words() {
        let arrived = word & !before.word(start);
        let changed = arrived | word & !world.layers.charge.charged().word(start);
        world.activity.next(Stage::Rules).add_word(start, changed);
        world.activity.next(Stage::Chemistry).add_word(start, changed);
        for at in cells_of(start, arrived) {
            if !world.material(at).hooks.on_charge.is_empty() {
                world.layers.events.push(Event::Charged { at });
            }
        }
    }
}

fn flood(world: &World, charged: &mut Mask) {
    charged.clear();
    charged.add_all(world.layers.charge.sources());
    charged.add_all(world.layers.charge.sparks());
    let mut frontier: Vec<Pos> = charged.cells().collect();
    let traits = &world.registry().tables.traits;
    while let Some(pos) = frontier.pop() {
        for next in SIDES.map(|side| pos + side) {
            if traits[world.id(next)].has(Traits::CONDUCTS) && !charged.contains(next) {
                charged.add(next);
                frontier.push(next);
            }
        }
    }
}
