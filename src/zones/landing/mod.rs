//! Turns pending matter back into cells, in the nearest air that it can reach without crossing a wall.
//!
//! Pending matter comes in *pieces*, each with a place and a share of a cell. Only a *whole cell* can land. A
//! *fraction*, such as one particle of a deep zone or a trace of smoke, must first be gathered with others of its
//! material. A place is *open* if it holds air, another gas or a liquid, and a piece is *buried* if its place is not.
//!
//! A piece tries to land in the tick in which it is made, by starting a *flood*: a search outward from its place,
//! which [`flood`] explains. A whole cell that finds no air tries again every [`RETRY_INTERVAL`] ticks. So does a
//! fraction that has more of its material around it: buried fractions keep their own places, and together they may be
//! many cells. Any other fraction waits for the flood of another piece to collect it.

mod collected;
mod flood;

use rustc_hash::FxHashSet;

use self::{
    collected::has_whole_cell,
    flood::{PendingByPlace, flood},
};
use crate::{
    registry::{Kind, MaterialId},
    world::{PendingMatter, Pos, SIDES, World},
};

/// The usual *gathering distance*: how many steps a flood that holds only fractions goes in search of more.
/// It is short, so that matter is not seen to jump.
pub const GATHER_NEARBY: u32 = 6;
/// The gathering distance for when a zone gives up much at once, and as little as possible should stay pending.
pub const GATHER_ANYWHERE: u32 = u32::MAX;
/// The ticks between the tries of pieces that have found no air.
const RETRY_INTERVAL: u64 = 20;
/// A fraction tries again if its material is pending at this many of its sides. That is so throughout a patch that is
/// or was buried, and not for two leftovers that happen to lie side by side.
const SIDES_TO_RETRY: usize = 2;

/// Lands the pending matter that is due to try. What stays pending is left in reading order.
pub fn land(world: &mut World, gathering_distance: u32) {
    if world.settings().has_open_edges {
        let bounds = world.bounds();
        world.layers.zones.pending.retain(|piece| bounds.contains(piece.at));
    } else if world.settings().has_open_top {
        let registry = world.registry().clone();
        let has_left =
            |piece: &PendingMatter| piece.at.y < 0 && registry[piece.contents.cell.material].kind == Kind::Gas;
        world.layers.zones.pending.retain(|piece| !has_left(piece));
    }
    let starts = flood_starts(world);
    if starts.is_empty() {
        return;
    }

    let mut uncollected = PendingByPlace::default();
    for piece in std::mem::take(&mut world.layers.zones.pending) {
        uncollected.entry(piece.at).or_default().push(piece);
    }
    let mut visited = world.mask();
    let mut still_pending = Vec::new();
    for start in starts {
        // A piece that an earlier flood has collected has had its try, whether or not it landed.
        if !uncollected[&start].is_empty() {
            still_pending.extend(flood(world, start, gathering_distance, &mut uncollected, &mut visited));
        }
    }
    still_pending.extend(uncollected.into_values().flatten());
    // This stable sort also keeps the order of the hash map out of the world's state.
    still_pending.sort_by_key(|piece| (piece.at.y, piece.at.x));
    world.layers.zones.pending = still_pending;
}

/// Lists the places of the pieces that are due to try in this tick.
fn flood_starts(world: &World) -> Vec<Pos> {
    let pending = &world.layers.zones.pending;
    if !world.tick().is_multiple_of(RETRY_INTERVAL) {
        return pending.iter().filter(|piece| piece.is_fresh).map(|piece| piece.at).collect();
    }
    let materials_by_place: FxHashSet<(Pos, MaterialId)> =
        pending.iter().map(|piece| (piece.at, piece.contents.cell.material)).collect();
    let mut starts = Vec::new();
    for piece in pending {
        let material = piece.contents.cell.material;
        let like_sides = SIDES.into_iter().filter(|&side| materials_by_place.contains(&(piece.at + side, material)));
        if piece.is_fresh || has_whole_cell(piece) || like_sides.count() >= SIDES_TO_RETRY {
            starts.push(piece.at);
        }
    }
    starts
}
