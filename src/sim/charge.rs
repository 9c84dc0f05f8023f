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
    if !has_power && world.sparks.is_empty() && world.charged.is_empty() {
        return;
    }
    let matters = |(start, word): (Pos, u64)| {
        word & world.charged.word(start) != 0 || has_power && world.having(Traits::POWERS, start, word) != 0
    };
    if world.sparks.is_empty() && !awake.words().any(matters) {
        return;
    }

    awake.add_all(&world.powered);
    world.powered.clear();
    for (start, word) in awake.words() {
        world.powered.add_word(start, world.having(Traits::POWERS, start, word));
    }
    flood(world, charged);
    // Sparks last one tick, so the next must look again.
    world.activity.next(Stage::Charge).add_all(&world.sparks);
    world.sparks.clear();

    std::mem::swap(charged, &mut world.charged);
    let before = &*charged;
    awake.clear();
    awake.add_all(before);
    awake.add_all(&world.charged);
    for (start, word) in awake.words() {
        let arrived = word & !before.word(start);
        let changed = arrived | word & !world.charged.word(start);
        world.activity.next(Stage::Rules).add_word(start, changed);
        world.activity.next(Stage::Chemistry).add_word(start, changed);
        for at in cells_of(start, arrived) {
            if !world.material(at).hooks.on_charge.is_empty() {
                world.events.push(Event::Charged { at });
            }
        }
    }
}

fn flood(world: &World, charged: &mut Mask) {
    charged.clear();
    charged.add_all(&world.powered);
    charged.add_all(&world.sparks);
    let mut frontier: Vec<Pos> = charged.cells().collect();
    let traits = &world.registry.tables.traits;
    while let Some(pos) = frontier.pop() {
        for next in SIDES.map(|side| pos + side) {
            if traits[world.id(next)].has(Traits::CONDUCTS) && !charged.contains(next) {
                charged.add(next);
                frontier.push(next);
            }
        }
    }
}
