//! Finds the cells whose `on_tick` or `on_create` must run in this tick, so that Lua is entered for no other.

use crate::{
    registry::Traits,
    world::{CellFlags, Mask, Stage, World, cells_of},
};

pub fn step(world: &mut World, awake: &mut Mask) {
    world.activity.take(Stage::Hooks, awake);
    // Motion has moved them since they were listed, and they are all found again below.
    world.hook_queue.created.clear();
    if !world.has_any(Traits::HOOKED) {
        return;
    }
    let registry = world.registry().clone();
    for (start, word) in awake.words() {
        for pos in cells_of(start, world.having(Traits::HOOKED, start, word)) {
            let cell = world.cell(pos);
            if cell.has(CellFlags::NEW) {
                world.hook_queue.created.push(pos);
            }
            for hook in &registry[cell.material].hooks.on_tick {
                if hook.near.as_ref().is_none_or(|near| world.is_near(pos, near)) {
                    world.activity.next(Stage::Hooks).add(pos);
                    if hook.is_due(world.tick()) && world.set_flag(pos, CellFlags::DUE, true) {
                        world.hook_queue.due.push(pos);
                    }
                }
            }
        }
    }
}
