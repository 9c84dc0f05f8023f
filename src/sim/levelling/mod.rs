//! Pressure in liquids, which no local rule can give: connected liquid finds its level, a wall of it
//! collapses from the foot, and a hole in a tank throws a jet.
//!
//! Every few ticks each body that has changed is traced, and its highest cells move to its lowest
//! openings, if those are strictly lower. Every move loses height, so it ends and sleeps.

mod body;
mod pairing;

use self::{
    body::{Body, Surface},
    pairing::Move,
};
use crate::{
    registry::{EMPTY, Traits},
    workers::{Workers, vectorised},
    world::{CellFlags, Mask, Purpose, Stage, World, cells_of},
};

/// Ticks between rounds.
const PERIOD: u64 = 3;

#[derive(Default)]
pub struct Scratch {
    surface: Surface,
    moves: Vec<Move>,
}

pub fn step(
    world: &mut World,
    awake: &mut Mask,
    marks: &mut Mask,
    Scratch { surface, moves }: &mut Scratch,
    workers: Workers,
) {
    // Not in a world's first tick, when what was drawn in mid-air has yet to start falling.
    if world.tick() % PERIOD != PERIOD - 1 {
        return;
    }
    world.activity.take(Stage::Levelling, awake);
    if !world.has_any(Traits::LEVELS) || world.down() == 0 {
        return;
    }
    marks.clear();
    let rng = world.rng(Purpose::Levelling);
    let find = |chunk: usize| {
        vectorised(
            #[inline(always)]
            || body::seeds(world, awake, chunk),
        )
    };
    for (start, word) in workers.map(awake.live_chunks_by_column().into_iter(), find).into_iter().flatten() {
        while let Some(pos) = cells_of(start, word & !marks.word(start)).next() {
            let body = Body::at(world, pos);
            vectorised(
                #[inline(always)]
                || body.trace(pos, marks, surface),
            );
            if pairing::plan(&body, surface, rng, moves) {
                world.activity.next(Stage::Levelling).add(pos);
            }
        }
    }

    // The order in which bodies were found depends on what was awake, so it must not matter.
    let down = world.down();
    moves.sort_unstable_by_key(|step| (-step.to.y * down, rng.at(step.from).peek(), step.to.x));
    marks.clear();
    for Move { from, to, displaces, jet } in moves.drain(..) {
        if world.id(to) != displaces || marks.contains(from) || marks.contains(to) {
            continue;
        }
        world.swap(from, to);
        marks.add(from);
        marks.add(to);
        let below = world.cell(to + [0, down]);
        if jet != 0.0 && (below.material == EMPTY || below.has(CellFlags::FLYING)) {
            world.set_velocity(to, [jet, 0.0]);
        }
    }
}
