//! Carries out what `pressing` has planned besides its moves.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{
    necks::WIDEST_NECK,
    pairing::Move,
    pressing::{Bubbles, DEEPEST_MOUTH, PressurePlans},
    region::is_joined,
};
use crate::{
    registry::EMPTY,
    world::{CellFlags, Mask, Pos, SIDES, World, bodies::Matter},
};

/// A search for air, for fumes that are in the way, gives up after this many cells.
const FARTHEST_SHOVE: usize = 300;

pub fn can_be_held(world: &World, pos: Pos) -> bool {
    world.matter_at(pos) == Matter::Liquid && !world.cell(pos).has(CellFlags::FLYING)
}

/// Parts the liquid that has fallen back on the mouth of a fountain from the liquid in it, for this round. If the two
/// were one region, the pool would be fed through its whole surface, and there would be a mound in place of a jet.
pub fn clear_mouths(world: &mut World) {
    for mouth in std::mem::take(&mut world.layers.pressure.mouths) {
        let material = world.id(mouth);
        let up = -i32::from(world.registry().tables.movers[material.index()].direction) * world.down();
        // The jet itself is a column of liquid, so the pool is sounded on each side of it.
        let is_deep = |dx: i32| (1..=DEEPEST_MOUTH).all(|height| world.id(mouth + [dx, up * (height + 1)]) == material);
        let is_drowned = is_deep(0) && (is_deep(-WIDEST_NECK) || is_deep(WIDEST_NECK));
        let over = mouth + [0, up];
        if !is_drowned && world.id(over) == material && can_be_held(world, over) {
            world.set_velocity(over, [0.0; 2]);
        }
    }
}

/// Moves the fumes that are in the way of `moves` on to the nearest air. `taken` is a buffer.
pub fn make_way(world: &mut World, plans: &mut PressurePlans, moves: &[Move], taken: &mut Mask) {
    if plans.in_the_way.is_empty() {
        return;
    }
    taken.clear();
    for planned in moves {
        taken.add(planned.to);
    }
    plans.in_the_way.sort_unstable_by_key(|pos| pos.reading_order());
    plans.in_the_way.dedup();
    for start in plans.in_the_way.drain(..) {
        let mut reached = IndexSet::<Pos, FxBuildHasher>::from_iter([start]);
        for next in 0..FARTHEST_SHOVE {
            let Some(&pos) = reached.get_index(next) else { break };
            if world.id(pos) == EMPTY && !taken.contains(pos) {
                world.swap(start, pos);
                break;
            }
            reached.extend(SIDES.map(|side| pos + side).into_iter().filter(|&it| world.matter_at(it) == Matter::Gas));
        }
    }
}

/// Holds the cells that have been planned, and lets go of the others in the regions that have been `traced`. Then lets
/// the bubbles rise. The plans are left empty.
pub fn carry_out(world: &mut World, plans: &mut PressurePlans, traced: &Mask) {
    plans.held.retain(|&pos| can_be_held(world, pos));
    plans.held.sort_unstable_by_key(|pos| pos.reading_order());
    let is_planned = |pos: Pos| plans.held.binary_search_by_key(&pos.reading_order(), |it| it.reading_order()).is_ok();
    // A region that has not been traced is asleep, and would have planned the same again.
    let stays = |pos: Pos| is_planned(pos) || (!traced.contains(pos) && is_joined(world, pos));
    let released: Vec<Pos> = world.layers.pressure.held.cells().filter(|&pos| !stays(pos)).collect();
    for pos in released {
        Arc::make_mut(&mut world.layers.pressure.held).remove(pos);
        world.activity.touch(pos);
    }
    for pos in plans.held.drain(..) {
        if !world.layers.pressure.held.contains(pos) {
            Arc::make_mut(&mut world.layers.pressure.held).add(pos);
        }
        world.stop(pos);
    }

    plans.mouths.sort_unstable_by_key(|pos| pos.reading_order());
    world.layers.pressure.mouths = std::mem::take(&mut plans.mouths);

    plans.bubbles.sort_unstable_by_key(|bubbles| (bubbles.at.reading_order(), bubbles.from, bubbles.to));
    for Bubbles { from, to, weight, cells, .. } in plans.bubbles.drain(..) {
        let layer = &mut world.layers.pressure;
        let amount = layer.amount_to_balance(from, to, weight).min(f64::from(cells) * layer[from].density());
        layer.transfer(from, to, amount as u64);
    }
}

/// Lets go of every cell, in a world in which nothing levels.
pub fn let_all_go(world: &mut World) {
    if !world.layers.pressure.held.is_empty() {
        world.activity.touched.add_all(&world.layers.pressure.held);
        Arc::make_mut(&mut world.layers.pressure.held).clear();
    }
}
