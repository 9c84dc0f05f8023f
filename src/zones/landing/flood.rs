//! The search by which pending matter finds air.
//!
//! A flood is a breadth-first search over the sides of cells, so it meets the nearest places first and cannot slip
//! through a slanted wall. At each place it *collects* the pieces that are there, and if the place is air it puts down
//! one whole cell. It ends when it holds nothing, when it holds only fractions and is past the gathering distance, or
//! when it has nowhere left to go.
//!
//! # Where it may go
//!
//! Matter must get out of what buried it, and must never cross a wall. So places are ranked by [`Firmness`], and
//! there are two kinds of step.
//!
//! - A *flowing* step goes to a place that is no firmer. It enters a solid only where there was pending matter when
//!   landing began. So the pieces under a newly drawn wall are a way out for one another, and an older wall beside
//!   them holds.
//! - A *fetching* step goes to any buried piece that has yet to be collected, however firm its place. Only fetching
//!   steps may follow one, so the flood never comes out on the other side.
//!
//! ```text
//! . . . . . # . .      .  air        #  wall
//! ~ ~ ~ ~ ~ # . .      ~  water      S  wall over the piece that starts the flood
//! ~ S b ~ f # . .      b  wall over a piece, reached by flowing from S
//! ~ b b ~ f f . .      f  wall over a piece, reached by fetching from the water
//! ```
//!
//! All that the flood from S collects can land only above the water, and never in the air on the right.
//!
//! Fetching is for speed. Without it, each of the many pieces buried in a pool would search the whole pool for itself.
//! With it, one flood serves them all.
//!
//! # What does not land
//!
//! What a flood still holds at its end stays pending. It moves to the first open place that the flood met, as a
//! liquid that is pushed aside would. If the flood met none, each piece keeps its own place, so that erasing an area
//! removes exactly what is buried there. Those places are also the path by which the next flood will find an opening.
//! That flood collects the pieces again as it goes, so they do not each start one of their own.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::collected::Collected;
use crate::{
    registry::{EMPTY, Kind},
    world::{Mask, PendingMatter, Pos, SIDES, World},
};

/// The pieces that no flood has collected yet. A place stays listed once its pieces have gone, as a way out for others.
pub type PendingByPlace = FxHashMap<Pos, Vec<PendingMatter>>;

/// How strongly a cell holds pending matter back, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Firmness {
    /// Air, another gas or a liquid.
    Open,
    Powder,
    Solid,
}

impl Firmness {
    fn at(world: &World, pos: Pos) -> Self {
        match world.material(pos).kind {
            Kind::Liquid | Kind::Gas => Self::Open,
            Kind::Powder => Self::Powder,
            Kind::Solid => Self::Solid,
        }
    }
}

/// A place that the flood has reached.
#[derive(Clone, Copy)]
struct Visit {
    pos: Pos,
    /// How many steps it is from the start.
    distance: u32,
    /// Whether every one of those steps was a flowing one, so that the next may be too.
    is_flowing: bool,
}

/// Spreads out from `start`, collecting the pieces that it meets and putting whole cells down in the air that it meets.
/// Returns what it collected and could not land. `visited` is a buffer, which need not be empty.
pub fn flood(
    world: &mut World,
    start: Pos,
    gathering_distance: u32,
    uncollected: &mut PendingByPlace,
    visited: &mut Mask,
) -> Vec<PendingMatter> {
    let mut collected = Collected::default();
    let mut first_open_place = None;
    // Until an open place is met, this has all that has been collected a second time, each piece at its own place.
    let mut buried = Vec::new();
    let mut frontier = VecDeque::from([Visit { pos: start, distance: 0, is_flowing: true }]);
    visited.clear();
    visited.add(start);

    while let Some(visit) = frontier.pop_front() {
        let firmness = Firmness::at(world, visit.pos);
        if firmness == Firmness::Open && first_open_place.is_none() {
            first_open_place = Some(visit.pos);
        }
        if let Some(pieces) = uncollected.get_mut(&visit.pos) {
            if first_open_place.is_none() {
                buried.extend(merged_copies(pieces));
            }
            for piece in std::mem::take(pieces) {
                collected.add(piece);
            }
        }
        if world.id(visit.pos) == EMPTY
            && let Some(piece) = collected.whole_cells.pop_front()
        {
            world.put(visit.pos, piece.contents);
        }

        let is_gathering = !collected.fractions.is_empty() && visit.distance <= gathering_distance;
        if collected.whole_cells.is_empty() && !is_gathering {
            break;
        }
        for side in SIDES {
            let to = visit.pos + side;
            if world.bounds().contains(to)
                && !visited.contains(to)
                && let Some(next) = try_step(world, uncollected, visit, firmness, to)
            {
                visited.add(to);
                frontier.push_back(next);
            }
        }
    }

    match first_open_place {
        Some(at) => collected.into_pieces().map(|piece| PendingMatter { at, is_fresh: false, ..piece }).collect(),
        // Air is open, so nothing has landed.
        None => buried.into_iter().map(|piece| PendingMatter { is_fresh: false, ..piece }).collect(),
    }
}

/// Copies the pieces at one place, with the fractions of each material added up so that there are fewer to keep.
fn merged_copies(pieces: &[PendingMatter]) -> impl Iterator<Item = PendingMatter> + use<> {
    let mut merged = Collected::default();
    for piece in pieces {
        merged.add(piece.clone());
    }
    merged.into_pieces()
}

/// Takes a flowing step to the neighbour `to` if that is allowed, or else a fetching one if that is.
fn try_step(
    world: &World,
    uncollected: &PendingByPlace,
    from: Visit,
    from_firmness: Firmness,
    to: Pos,
) -> Option<Visit> {
    let firmness = Firmness::at(world, to);
    let pieces = uncollected.get(&to);
    let is_passable = firmness != Firmness::Solid || pieces.is_some();
    let is_flowing = from.is_flowing && firmness <= from_firmness && is_passable;
    let is_fetching = firmness != Firmness::Open && pieces.is_some_and(|pieces| !pieces.is_empty());
    (is_flowing || is_fetching).then_some(Visit { pos: to, distance: from.distance + 1, is_flowing })
}
