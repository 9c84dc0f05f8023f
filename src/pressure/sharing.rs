//! Makes cavities of groups, and hands the gas of the old cavities on to them. No air is made or lost here, but for what
//! comes from the open air or goes to it, and what has been drawn over or uncovered.
//!
//! The *heirs* of a cavity are the groups whose parent it is, but for pockets. They share its gas, at one pressure.
//! A cavity with no heir is an *orphan*: it has been filled in, or has moved by more than its own size. A group with no
//! parent is *newborn*. It takes the gas of an orphan like it that was close by, or else some from the cavity over it.
//! If it is shut in, it is a vacuum.

use std::{ops::AddAssign, sync::Arc};

use rustc_hash::FxHashMap;

use super::grouping::{Group, Groups};
use crate::world::{
    Pos, World,
    bodies::Matter,
    pressure::{Cavity, CavityId, Content, ONE_CELL, Pressure, SMALLEST_CAVITY, share_of},
    shapes::Rect,
};

/// A newborn is taken for an orphan that has moved if it is no more than this many cells away along each axis, and the
/// smaller has at least this share of the larger one's volume.
const FARTHEST_MOVE: i32 = 20;
const LEAST_LIKENESS: f32 = 0.7;
/// The air of an orphan that has nothing over it goes to a cavity that is no more than this many cells away.
const FARTHEST_SEEPAGE: i32 = 12;

/// What has been drawn and erased since the last survey.
#[derive(Default)]
pub struct Edits {
    /// Some cavities, each with how many of its cells of air have been drawn over. One may be listed many times.
    pub covered: Vec<(CavityId, u64)>,
    /// For the chunks that have any, the edits in each part.
    pub by_chunk: FxHashMap<usize, Vec<PartEdits>>,
    /// One cell near the top of each enclosed cavity, as it was.
    pub old_anchors: Vec<(CavityId, Pos)>,
}

/// What has been drawn and erased in a part or a group.
#[derive(Clone, Copy, Default)]
pub struct PartEdits {
    /// How many of its cells of air were something else until they were erased.
    pub uncovered: u64,
    pub drawn_fumes: Content,
}

impl AddAssign for PartEdits {
    fn add_assign(&mut self, other: Self) {
        self.uncovered += other.uncovered;
        self.drawn_fumes += other.drawn_fumes;
    }
}

/// A group that has become an enclosed cavity, or has joined the open air.
struct Heir {
    id: CavityId,
    group: Group,
}

/// Replaces the cavities of a layer. Returns the chunks of those that have gone.
pub fn make_cavities(world: &World, layer: &mut Pressure, groups: Groups, edits: &Edits) -> Vec<usize> {
    let mut old = std::mem::replace(&mut layer.cavities, vec![Cavity::open_air(Content::default())]);
    let mut heirs = number_groups(layer, groups);
    let mut covered = vec![0; old.len()];
    for &(id, cells) in &edits.covered {
        covered[id.index()] += cells;
    }
    // Matter may have moved since the last survey, so the air that a cavity had when it was drawn in is counted afresh.
    let mut cells_of_air = covered.clone();
    for Heir { group, .. } in &heirs {
        if let Some(parent) = group.parent {
            cells_of_air[parent.index()] +=
                (group.content.volume - group.content.fumes).saturating_sub(group.edits.uncovered);
        }
    }
    for (index, cavity) in old.iter_mut().enumerate() {
        cavity.air -= share_of(cavity.air, covered[index], cells_of_air[index]);
    }

    let mut is_orphan = vec![true; old.len()];
    for parent in heirs.iter().filter_map(|heir| heir.group.parent) {
        is_orphan[parent.index()] = false;
    }
    let mut orphans = edits.old_anchors.clone();
    orphans.retain(|(id, _)| is_orphan[id.index()]);
    heirs.retain(|heir| heir.group.parent.is_some() || !heir.group.is_open);
    for heir in heirs.iter_mut().filter(|heir| heir.group.parent.is_none()) {
        if let Some(place) = orphans.iter().position(|&(id, at)| has_moved_to(&old[id.index()], at, &heir.group)) {
            heir.group.parent = Some(orphans.remove(place).0);
        }
    }

    let mut vacated = Vec::new();
    // Newborns come last, as they may need the air of the others.
    heirs.sort_by_key(|heir| (heir.group.parent.is_none(), heir.group.parent));
    for siblings in heirs.chunk_by(|a, b| a.group.parent == b.group.parent) {
        match siblings[0].group.parent {
            Some(CavityId::OPEN_AIR) => enclose_open_air(layer, siblings),
            Some(parent) => {
                if siblings.iter().any(|heir| heir.group.is_open) {
                    vacated.extend(old[parent.index()].chunks.iter());
                }
                share_out(layer, std::mem::take(&mut old[parent.index()]), siblings);
            }
            None => fill_newborns(world, layer, siblings),
        }
    }
    for (id, anchor) in orphans {
        vacated.extend(old[id.index()].chunks.iter());
        let heir = cavity_near(world, layer, anchor);
        layer[heir].give(old[id.index()].air, 0);
    }
    vacated
}

/// Gives each group that is no pocket a cavity, which has no gas yet, and sets the owners of the parts and the fronts.
fn number_groups(layer: &mut Pressure, groups: Groups) -> Vec<Heir> {
    let mut heirs = Vec::new();
    let mut ids = Vec::with_capacity(groups.list.len());
    for mut group in groups.list {
        let id = if group.is_open {
            layer[CavityId::OPEN_AIR].content += group.content;
            Some(CavityId::OPEN_AIR)
        } else if group.content.volume >= SMALLEST_CAVITY {
            let chunks = Arc::new(std::mem::take(&mut group.chunks));
            layer.cavities.push(Cavity { chunks, ..Cavity::new(group.content) });
            Some(CavityId::at(layer.cavities.len() - 1))
        } else {
            None
        };
        ids.push(id);
        heirs.extend(id.map(|id| Heir { id, group }));
    }
    let owners = Arc::make_mut(&mut layer.owners).iter_mut().flatten();
    for (owner, group) in owners.zip(groups.of_part) {
        *owner = ids[group];
    }
    let is_front = |[a, b]: [usize; 2]| ids[a].is_some() && ids[b].is_some() && ids[a] != ids[b];
    layer.fronts = groups.contacts.iter().filter(|(_, pair)| is_front(*pair)).map(|&(chunk, _)| chunk).collect();
    layer.fronts.dedup();
    heirs
}

/// Whether a newborn group is likely to be an orphan that has moved from `anchor`.
fn has_moved_to(orphan: &Cavity, anchor: Pos, newborn: &Group) -> bool {
    let [a, b] = [orphan.content.volume, newborn.content.volume];
    let [dx, dy] = newborn.anchor - anchor;
    dx.abs().max(dy.abs()) <= FARTHEST_MOVE && a.min(b) as f32 >= LEAST_LIKENESS * a.max(b) as f32
}

/// Fills the cavities that have been shut off from the open air. Fumes that were in the open have spread until they
/// are at one atmosphere, and only those that have just been drawn hold their nominal amount.
fn enclose_open_air(layer: &mut Pressure, heirs: &[Heir]) {
    for Heir { id, group } in heirs.iter().filter(|heir| !heir.group.is_open) {
        let drawn = group.edits.drawn_fumes;
        let spread = (group.content.fumes - drawn.fumes) * ONE_CELL;
        let gas = drawn.nominal() + (spread as f64 / group.content.warmth().max(f64::EPSILON)) as u64;
        layer[*id].give((group.content.volume - group.content.fumes) * ONE_CELL, gas);
    }
}

/// Shares the gas of one cavity among its heirs, so that all have the same pressure if they can.
fn share_out(layer: &mut Pressure, mut parent: Cavity, heirs: &[Heir]) {
    let mut content = Content::default();
    let mut uncovered = 0;
    for heir in heirs {
        content += heir.group.content;
        uncovered += heir.group.edits.uncovered;
    }
    parent.resurvey(content.without(Content::of_air(uncovered)));
    let pressure = if parent.content.volume == 0 { parent.previous.pressure } else { parent.pressure() };
    parent.give((f64::from(pressure) * (uncovered * ONE_CELL) as f64) as u64, 0);

    let gases = divide(parent.gas, heirs.iter().map(|heir| heir.group.content.nominal()).collect());
    let lacks = heirs.iter().zip(&gases).map(|(heir, &gas)| {
        let content = heir.group.content;
        // Every heir has a weight of at least 1, so that the weights cannot add up to nothing.
        1 + (f64::from(pressure) * (content.volume * ONE_CELL) as f64 - gas as f64 * content.warmth()) as u64
    });
    let airs = divide(parent.air, lacks.collect());
    for ((heir, air), gas) in heirs.iter().zip(airs).zip(gases) {
        let cavity = &mut layer[heir.id];
        cavity.give(air, gas);
        if !cavity.is_open {
            cavity.tried_pressure = parent.tried_pressure;
            cavity.previous = parent.previous;
            cavity.previous.volume = share_of(parent.previous.volume, heir.group.content.volume, content.volume);
        }
    }
}

/// Divides an amount in proportion to `weights`, and leaves nothing over unless they are all 0.
fn divide(mut amount: u64, mut weights: Vec<u64>) -> Vec<u64> {
    let mut weight_left: u64 = weights.iter().sum();
    for weight in &mut weights {
        let share = share_of(amount, *weight, weight_left);
        amount -= share;
        weight_left -= std::mem::replace(weight, share);
    }
    weights
}

/// Fills the cavities that have opened where there was none. One that has been erased is full of air.
fn fill_newborns(world: &World, layer: &mut Pressure, newborns: &[Heir]) {
    let is_newborn = |id: CavityId| newborns.binary_search_by_key(&id, |it| it.id).is_ok();
    for Heir { id, group } in newborns {
        layer[*id].give(0, group.content.nominal());
        if group.edits.uncovered > 0 {
            layer[*id].give((group.content.volume - group.content.fumes) * ONE_CELL, 0);
            continue;
        }
        let donor_at = |pos: Pos| cavity_of_gas(world, layer, pos).filter(|&donor| !is_newborn(donor));
        let surface = world.search_surface(group.anchor, donor_at);
        if let Some(donor) = surface.cavity.filter(|_| !surface.has_dipped) {
            layer.transfer(donor, *id, layer.amount_to_balance(donor, *id, 0.0) as u64);
        }
    }
}

/// As [`World::cavity_of_gas`], for a layer that is not in the world.
fn cavity_of_gas(world: &World, layer: &Pressure, pos: Pos) -> Option<CavityId> {
    if world.matter_at(pos) == Matter::Gas { layer.cavity_at(pos) } else { None }
}

/// The cavity that air which is squeezed out at `pos` goes to: the one over it, or one close by, or else the largest.
fn cavity_near(world: &World, layer: &Pressure, pos: Pos) -> CavityId {
    let close_by = || {
        let around = Rect::between(pos, pos).grown(FARTHEST_SEEPAGE).cells();
        let found = around.filter_map(|near| Some((near - pos, layer.cavity_at(near)?)));
        found.min_by_key(|([dx, dy], _)| dx.abs() + dy.abs()).map(|(_, id)| id)
    };
    let largest = || (0..layer.cavities.len()).max_by_key(|&index| layer.cavities[index].content.volume);
    let surface = world.search_surface(pos, |at| cavity_of_gas(world, layer, at));
    let over = surface.cavity.filter(|_| !surface.has_dipped);
    over.or_else(close_by).or(surface.cavity).or_else(|| largest().map(CavityId::at)).unwrap_or(CavityId::OPEN_AIR)
}
