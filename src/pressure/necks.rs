//! Finds a *chamber*: a small part of the open air that only a narrow *neck* joins to the rest. A rocket's is one, and so
//! is the breech of a cannon whose shot fits loosely. Gas that is made in one cannot get out at once.
//!
//! The neck is a minimum cut, by the method of Ford and Fulkerson. Paths that share no face are sought from the place of
//! the gas to far away. If there are only a few, what the last search reaches is the chamber.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::world::{Pos, SIDES, World, pressure::CavityId};

/// A neck has no more than this many faces.
const WIDEST_NECK: usize = 5;
/// A chamber has at least this many cells, and fewer than the second.
const SMALLEST_CHAMBER: usize = 14;
const LARGEST_CHAMBER: usize = 1_000;

/// The cells that a search has reached, in order, each with the one that it came from.
type Reached = IndexMap<Pos, Option<Pos>, FxBuildHasher>;

/// The cells of the chamber that `start` is in, if it is in one.
pub fn find_chamber(world: &World, start: Pos) -> Option<Vec<Pos>> {
    // These are the steps that the paths take, from one cell to the next.
    let mut steps = FxHashSet::<[Pos; 2]>::default();
    let core: Vec<Pos> = search(world, &[start], &steps, SMALLEST_CHAMBER).into_keys().collect();
    for _ in 0..=WIDEST_NECK {
        let reached = search(world, &core, &steps, LARGEST_CHAMBER);
        if reached.len() < LARGEST_CHAMBER {
            return (reached.len() >= SMALLEST_CHAMBER).then(|| reached.into_keys().collect());
        }
        let mut pos = *reached.last()?.0;
        while let Some(before) = reached[&pos] {
            // A step against an earlier path cancels it.
            if !steps.remove(&[pos, before]) {
                steps.insert([before, pos]);
            }
            pos = before;
        }
    }
    None
}

/// Floods the open air from `starts`, without taking any of the `steps` again, until it has reached `most` cells.
fn search(world: &World, starts: &[Pos], steps: &FxHashSet<[Pos; 2]>, most: usize) -> Reached {
    let mut reached: Reached = starts.iter().map(|&pos| (pos, None)).collect();
    let mut next = 0;
    while reached.len() < most
        && let Some((&pos, _)) = reached.get_index(next)
    {
        next += 1;
        for beside in SIDES.map(|side| pos + side) {
            let is_open_air = world.layers.pressure.cavity_at(beside) == Some(CavityId::OPEN_AIR);
            if is_open_air && !steps.contains(&[pos, beside]) {
                reached.entry(beside).or_insert(Some(pos));
            }
        }
    }
    reached
}
