//! Turns strays back into cells, in the nearest air that can be reached without crossing a wall.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::{
    registry::{EMPTY, Kind},
    world::{Mask, PendingMatter, Pos, SIDES, World},
};

/// How many steps apart parts of a cell may be and still gather into one.
pub const NEARBY: u32 = 6;
pub const ANYWHERE: u32 = u32::MAX;
/// Ticks between the tries of those that found no room.
const RETRY: u64 = 20;
const WHOLE: f64 = 1.0 - 1e-9;

/// By row and column. A place stays listed once its strays have been picked up, as a way out for others.
type Waiting = FxHashMap<(i32, i32), Vec<PendingMatter>>;

pub fn land(world: &mut World, gathering: u32) {
    let bounds = world.bounds();
    if world.settings().has_open_edges {
        world.layers.zones.pending.retain(|matter| bounds.contains(matter.at));
    }
    let retries = world.tick().is_multiple_of(RETRY);
    let is_due = |matter: &&PendingMatter| matter.is_fresh || retries && matter.share >= WHOLE;
    let starts: Vec<Pos> = world.layers.zones.pending.iter().filter(is_due).map(|matter| matter.at).collect();
    if starts.is_empty() {
        return;
    }
    let mut waiting = Waiting::default();
    for matter in std::mem::take(&mut world.layers.zones.pending) {
        waiting.entry((matter.at.y, matter.at.x)).or_default().push(matter);
    }
    let (mut visited, mut left) = (world.mask(), Vec::new());
    for start in starts {
        if !waiting[&(start.y, start.x)].is_empty() {
            left.extend(flood(world, start, gathering, &mut waiting, &mut visited));
        }
    }
    left.extend(waiting.into_values().flatten());
    left.sort_by_key(|matter| (matter.at.y, matter.at.x));
    world.layers.zones.pending = left;
}

/// Spreads out from `start`, picking up the strays that it meets and putting whole cells down in
/// the air that it meets. Returns those that are left.
fn flood(
    world: &mut World,
    start: Pos,
    gathering: u32,
    waiting: &mut Waiting,
    visited: &mut Mask,
) -> impl Iterator<Item = PendingMatter> + use<> {
    let (mut wholes, mut parts) = (VecDeque::<PendingMatter>::new(), Vec::<PendingMatter>::new());
    let mut frontier = VecDeque::from([(start, 0, true)]);
    let mut open_place = None;
    visited.clear();
    visited.add(start);
    while let Some((pos, steps, may_leave)) = frontier.pop_front() {
        waiting
            .get_mut(&(pos.y, pos.x))
            .map(std::mem::take)
            .into_iter()
            .flatten()
            .for_each(|matter| pick_up(matter, &mut wholes, &mut parts));
        let here = firmness(world, pos);
        open_place = open_place.or((here == 0).then_some(pos));
        if world.id(pos) == EMPTY
            && let Some(matter) = wholes.pop_front()
        {
            world.put(pos, matter.contents);
        }
        if wholes.is_empty() && (parts.is_empty() || steps > gathering) {
            break;
        }
        // Matter may leave what buried it. It goes into what is firmer only to fetch others, so that one
        // flood serves all that are buried in a pool, and never comes out on the other side.
        for next in SIDES.map(|side| pos + side) {
            let (there, listed) = (firmness(world, next), waiting.get(&(next.y, next.x)));
            let passes = may_leave && there <= here && (there < 2 || listed.is_some());
            let fetches = there > 0 && listed.is_some_and(|pending| !pending.is_empty());
            if (passes || fetches) && !visited.contains(next) && world.bounds().contains(next) {
                visited.add(next);
                frontier.push_back((next, steps + 1, passes));
            }
        }
    }
    wholes.into_iter().chain(parts).map(move |matter| PendingMatter {
        at: open_place.unwrap_or(start),
        is_fresh: false,
        ..matter
    })
}

fn firmness(world: &World, pos: Pos) -> u8 {
    match world.material(pos).kind {
        Kind::Solid => 2,
        Kind::Powder => 1,
        Kind::Liquid | Kind::Gas => 0,
    }
}

/// `parts` has at most one of each material.
fn pick_up(mut matter: PendingMatter, wholes: &mut VecDeque<PendingMatter>, parts: &mut Vec<PendingMatter>) {
    let same = parts.iter().position(|part| part.contents.cell.material == matter.contents.cell.material);
    if let Some(part) = same.filter(|_| matter.share != 1.0).map(|index| parts.remove(index)) {
        let heat = |matter: &PendingMatter| f64::from(matter.contents.temperature) * matter.share;
        matter.contents.temperature = ((heat(&matter) + heat(&part)) / (matter.share + part.share)) as f32;
        matter.share += part.share;
    }
    while matter.share >= WHOLE {
        wholes.push_back(PendingMatter { share: 1.0, ..matter.clone() });
        matter.share -= 1.0;
    }
    if matter.share > 1.0 - WHOLE {
        parts.push(matter);
    }
}
