//! A *rider* is a grain or a creature that stands on a body, and is carried along with it.
//!
//! Cells know no friction, so a deck that moves sideways would slide out from under one. A deck that sinks would leave
//! it to fall, and its blows would keep a raft bobbing for ever.

use crate::{
    bodies::{crumbs, moving::Move},
    world::{
        Pos, World,
        bodies::{BodyShape, Matter},
    },
};

/// No more than this many grains over one cell of the deck are carried.
const TALLEST_HEAP: i32 = 24;
/// A deck that goes farther than this in a tick, in cells, leaves its riders behind.
const FASTEST_DECK: i32 = 4;
/// A grain that a jolt has left this many cells above the deck is still carried, as it would keep its speed.
const HIGHEST_HOP: i32 = 4;

pub struct Rider {
    pos: Pos,
    /// How many cells it is to go to the right, and to sink. A deck that rises lifts it by sweeping it.
    way: [i32; 2],
}

/// Adds the riders of a body that is about to move.
pub fn find(world: &World, shape: &BodyShape, body_move: &Move, riders: &mut Vec<Rider>) {
    let up = -world.down();
    let from = body_move.from.raster;
    for face in shape.faces() {
        let deck = from.to_world(face.cell);
        let [dx, dy] = body_move.to.to_world(face.cell) - deck;
        let way = [dx, (dy * world.down()).max(0)];
        let is_deck = up != 0 && from.to_world(face.outside()).y == deck.y + up;
        if !is_deck || way == [0; 2] || dx.abs() > FASTEST_DECK || way[1] > FASTEST_DECK {
            continue;
        }
        let mut gap = 0;
        for pos in (1..=TALLEST_HEAP).map(|height| deck + [0, height * up]) {
            match world.matter_at(pos) {
                Matter::Grain => riders.push(Rider { pos, way }),
                Matter::Gas if gap < HIGHEST_HOP => gap += 1,
                _ => break,
            }
        }
    }
}

/// Moves each rider as far as gas lets it, first down and then along. Those in front go first, and make room.
pub fn carry(world: &mut World, mut riders: Vec<Rider>) {
    let down = world.down();
    riders.sort_unstable_by_key(|rider| ([-rider.pos.y * down, rider.pos.x], rider.way));
    riders.dedup_by_key(|rider| rider.pos);
    for rider in &mut riders {
        rider.pos = slide(world, rider.pos, [0, down], rider.way[1]);
    }
    riders.sort_by_key(|rider| -rider.pos.x * rider.way[0].signum());
    for Rider { pos, way: [dx, _] } in riders {
        slide(world, pos, [dx.signum(), 0], dx.abs());
    }
}

/// Moves the grain at `from` through gas by up to `count` steps, and returns where it then is.
fn slide(world: &mut World, from: Pos, step: [i32; 2], count: i32) -> Pos {
    let way = (1..=count).map(|steps| from + step.map(|along| along * steps));
    if world.matter_at(from) == Matter::Grain
        && let Some(to) = way.take_while(|&on| world.matter_at(on) == Matter::Gas).last()
    {
        crumbs::shift(world, from, to);
        return to;
    }
    from
}
