//! Charge. A *source* is a cell whose material `powers`, and a *spark* is a cell that a script or a tool has charged.
//! Each of them, and every conductor joined to it, is charged for one tick.
//!
//! Nothing is carried over from the tick before, so a wire cannot latch. A circuit in which nothing has changed would
//! come out the same, and sleeps.

use crate::{
    registry::Traits,
    world::{Event, Mask, Pos, SIDES, Stage, World, cells_of},
};

/// Works out which cells are charged in this tick. The two masks are buffers, whose contents do not matter.
pub fn step(world: &mut World, awake: &mut Mask, spare_mask: &mut Mask) {
    world.activity.take(Stage::Charge, awake);
    if !may_change(world, awake) {
        return;
    }
    find_sources(world, awake);
    flood(world, spare_mask);

    // Sparks last one tick, so the next must look again.
    if !world.layers.charge.sparks().is_empty() {
        world.activity.next(Stage::Charge).add_all(world.layers.charge.sparks());
        world.layers.charge.sparks_mut().clear();
    }

    std::mem::swap(spare_mask, world.layers.charge.charged_mut());
    let charged_before = &*spare_mask;
    announce_changes(world, charged_before, awake);
}

/// Whether the charge may differ from the last tick's: there is a spark, or an awake cell is charged or is a source.
fn may_change(world: &World, awake: &Mask) -> bool {
    let charge = &world.layers.charge;
    if !charge.sparks().is_empty() {
        return true;
    }
    let has_sources = world.has_any(Traits::POWERS);
    if !has_sources && charge.charged().is_empty() {
        return false;
    }
    for (start, word) in awake.words() {
        let is_any_charged = word & charge.charged().word(start) != 0;
        if is_any_charged || (has_sources && world.having(Traits::POWERS, start, word) != 0) {
            return true;
        }
    }
    false
}

/// Brings the world's set of sources up to date. Every source is either awake or known already, so the known ones are
/// added to `awake`, and no other cell is looked at.
fn find_sources(world: &mut World, awake: &mut Mask) {
    awake.add_all(world.layers.charge.sources());
    world.layers.charge.sources_mut().clear();
    for (start, word) in awake.words() {
        let sources = world.having(Traits::POWERS, start, word);
        world.layers.charge.sources_mut().add_word(start, sources);
    }
}

/// Fills `charged` with the sources, the sparks, and every conductor that is joined to one of them by its sides.
fn flood(world: &World, charged: &mut Mask) {
    charged.clear();
    charged.add_all(world.layers.charge.sources());
    charged.add_all(world.layers.charge.sparks());
    let traits = &world.registry().tables.traits;
    let mut frontier: Vec<Pos> = charged.cells().collect();
    while let Some(pos) = frontier.pop() {
        let in_grid = SIDES.map(|side| pos + side);
        let in_body = world.neighbours_in_tilted_body(pos);
        for &neighbour in in_body.as_deref().unwrap_or(&in_grid) {
            if traits[world.id(neighbour)].has(Traits::CONDUCTS) && !charged.contains(neighbour) {
                charged.add(neighbour);
                frontier.push(neighbour);
            }
        }
    }
}

/// Wakes each cell that has gained or lost its charge for the stages whose conditions can ask about it, and queues
/// `on_charge` for each that has gained it. `ever_charged` is a buffer, whose contents do not matter.
fn announce_changes(world: &mut World, charged_before: &Mask, ever_charged: &mut Mask) {
    ever_charged.clear();
    ever_charged.add_all(charged_before);
    ever_charged.add_all(world.layers.charge.charged());
    for (start, word) in ever_charged.words() {
        let gained = word & !charged_before.word(start);
        let lost = word & !world.layers.charge.charged().word(start);
        world.activity.next(Stage::Rules).add_word(start, gained | lost);
        world.activity.next(Stage::Chemistry).add_word(start, gained | lost);
        world.activity.next(Stage::Hooks).add_word(start, gained | lost);
        for at in cells_of(start, gained) {
            if !world.material(at).hooks.on_charge.is_empty() {
                world.layers.events.push(Event::Charged { at });
            }
        }
    }
}
