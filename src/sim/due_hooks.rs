//! Finds the cells whose `on_tick` or `on_create` hooks must run in this tick, so that Lua is entered for no other.

use crate::{
    registry::{Registry, Traits},
    world::{CellFlags, Mask, Pos, Stage, World, cells_of},
};

/// Fills the world's hook queue. `awake` is a buffer, whose contents do not matter.
pub fn step(world: &mut World, awake: &mut Mask) {
    world.activity.take(Stage::Hooks, awake);
    // Motion has moved the new cells since they were listed, and they are all found again below.
    world.hook_queue.created.clear();
    if !world.has_any(Traits::HOOKED) {
        return;
    }
    let registry = world.registry().clone();
    for (start, word) in awake.words() {
        for pos in cells_of(start, world.having(Traits::HOOKED, start, word)) {
            queue_cell(world, &registry, pos);
        }
    }
}

/// Queues one cell for the hooks that it must have in this tick, and keeps it awake if it will have one later.
#[inline(always)]
fn queue_cell(world: &mut World, registry: &Registry, pos: Pos) {
    let cell = world.cell(pos);
    if cell.has(CellFlags::NEW) {
        world.hook_queue.created.push(pos);
    }
    for hook in &registry[cell.material].hooks.on_tick {
        if !world.suits(hook, pos) {
            continue;
        }
        world.activity.next(Stage::Hooks).add(pos);
        if hook.is_due(world.tick()) {
            // The flag sees to it that a cell with several hooks is queued once.
            let is_newly_due = world.set_flag(pos, CellFlags::DUE, true);
            if is_newly_due {
                world.hook_queue.due.push(pos);
            }
        }
    }
}
