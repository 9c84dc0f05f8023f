//! Settles a survey from the chunks that have changed and those around them, without looking at the rest of the world.
//!
//! Most changes neither split a cavity nor join two. The *ring* is the chunks that share a side with one whose parts have
//! changed. If every two parts of the ring that were joined through these chunks still are, then no cavity has split,
//! however large it is. Each new part takes the cavity of the ring's parts that it is joined to, or is a pocket. In any
//! other case, `grouping` has to look at all the parts.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    grouping::{Sets, is_way_out},
    surveying::Resurvey,
};
use crate::world::{
    SIDES, World,
    pressure::{CavityId, Content, Owners, Pressure, SMALLEST_CAVITY, Survey},
};

/// The parts of some chunks, joined as they touch. Part 0 stands for the outside of the world.
struct Patch {
    sets: Sets,
    /// The number of each chunk's first part.
    firsts: Vec<usize>,
}

impl Patch {
    /// Joins the parts of `chunks`, which are in order, as `survey_of` gives them.
    fn new<'a>(world: &World, chunks: &[usize], survey_of: impl Fn(usize) -> &'a Survey) -> Self {
        let mut firsts = Vec::with_capacity(chunks.len());
        let mut count = 1;
        for &chunk in chunks {
            firsts.push(count);
            count += survey_of(chunk).parts.len();
        }
        let mut sets = Sets::new(vec![None; count]);
        for (&chunk, &first) in chunks.iter().zip(&firsts) {
            let survey = survey_of(chunk);
            for pair in &survey.contacts {
                sets.join(pair.map(|part| first + usize::from(part)));
            }
            for (side, step) in SIDES.into_iter().enumerate() {
                if is_way_out(world, chunk, side) {
                    for part in (0..survey.parts.len()).filter(|&part| survey.reaches(part, side)) {
                        sets.join([0, first + part]);
                    }
                } else if let Some(next) = world.chunks().beside(chunk, step).filter(|&next| next > chunk)
                    && let Ok(place) = chunks.binary_search(&next)
                {
                    for [own, other] in survey.links(survey_of(next), side) {
                        sets.join([first + own, firsts[place] + other]);
                    }
                }
            }
        }
        Self { sets, firsts }
    }
}

/// Gives the new parts their owners and the cavities their new contents, if that can be done from nearby. Returns whether
/// it could. If not, nothing has changed.
pub fn try_to_settle(world: &World, layer: &mut Pressure, resurveys: &mut [Resurvey]) -> bool {
    if resurveys.iter().any(|resurvey| resurvey.edits.is_some()) {
        return false;
    }
    let Some(new_owners) = find_owners(world, layer, resurveys) else { return false };
    let mut contents = FxHashMap::<CavityId, Content>::default();
    for resurvey in resurveys.iter() {
        let chunk = resurvey.chunk;
        let (old, old_owners) = (&layer.surveys[chunk], &layer.owners[chunk]);
        let owners = new_owners.get(&chunk).unwrap_or(old_owners);
        let is_in_both = |id: &Option<CavityId>| id.is_none() || (owners.contains(id) && old_owners.contains(id));
        if !owners.iter().chain(old_owners).all(is_in_both) {
            return false;
        }
        for (index, (part, owner)) in resurvey.survey.parts.iter().zip(owners).enumerate() {
            match *owner {
                Some(id) => *contents.entry(id).or_insert(layer[id].content) += part.content,
                // A pocket with the same cells has grown, as a grain in it has gone. It may be a cavity now.
                None if !resurvey.has_new_parts && part.content.volume > old.parts[index].content.volume => {
                    return false;
                }
                None => {}
            }
        }
        for (part, owner) in old.parts.iter().zip(old_owners) {
            if let Some(content) = owner.and_then(|id| contents.get_mut(&id)) {
                *content = content.without(part.content);
            }
        }
    }
    if contents.iter().any(|(&id, content)| id != CavityId::OPEN_AIR && content.volume < SMALLEST_CAVITY) {
        return false;
    }
    for (id, content) in contents {
        layer[id].resurvey(content);
    }
    for resurvey in resurveys {
        resurvey.parents = new_owners.get(&resurvey.chunk).unwrap_or(&layer.owners[resurvey.chunk]).clone();
    }
    true
}

/// The owners of the parts of each chunk that has new ones, if they follow from those of the ring.
fn find_owners(world: &World, layer: &Pressure, resurveys: &[Resurvey]) -> Option<FxHashMap<usize, Owners>> {
    let changed: Vec<&Resurvey> = resurveys.iter().filter(|resurvey| resurvey.has_new_parts).collect();
    let mut chunks: Vec<usize> = changed.iter().flat_map(|resurvey| world.chunks().around(resurvey.chunk)).collect();
    chunks.sort_unstable();
    chunks.dedup();
    if chunks.iter().any(|chunk| layer.fronts.binary_search(chunk).is_ok()) {
        return None;
    }
    let change_of = |chunk: usize| changed.binary_search_by_key(&chunk, |it| it.chunk).ok().map(|place| changed[place]);
    let old_survey = |chunk: usize| Arc::as_ref(&layer.surveys[chunk]);
    let mut before = Patch::new(world, &chunks, old_survey);
    let mut after = Patch::new(world, &chunks, |chunk| change_of(chunk).map_or(old_survey(chunk), |it| &it.survey));

    // The owner of each set that has a part of the ring, and the set that each old one has become.
    let mut owner_of_set = FxHashMap::from_iter([(0, Some(CavityId::OPEN_AIR))]);
    let mut new_set_of = FxHashMap::from_iter([(0, 0)]);
    for (place, &chunk) in chunks.iter().enumerate().filter(|&(_, &chunk)| change_of(chunk).is_none()) {
        for (part, &owner) in layer.owners[chunk].iter().enumerate() {
            let old_set = before.sets.root_of(before.firsts[place] + part);
            let set = after.sets.root_of(after.firsts[place] + part);
            if *owner_of_set.entry(set).or_insert(owner) != owner || *new_set_of.entry(old_set).or_insert(set) != set {
                return None;
            }
        }
    }

    let mut pocket_volumes = FxHashMap::<usize, u64>::default();
    let mut new_owners = FxHashMap::<usize, Owners>::default();
    for resurvey in changed {
        let first = after.firsts[chunks.binary_search(&resurvey.chunk).ok()?];
        let owners = new_owners.entry(resurvey.chunk).or_default();
        for (index, (part, &parent)) in resurvey.survey.parts.iter().zip(&resurvey.parents).enumerate() {
            let set = after.sets.root_of(first + index);
            let owner = owner_of_set.get(&set).copied();
            let volume = pocket_volumes.entry(set).or_default();
            *volume += part.content.volume;
            let is_sound = match owner {
                Some(Some(_)) => parent.is_none() || parent == owner.flatten(),
                // This pocket goes on into the ring, so there is no telling its size.
                Some(None) => false,
                None => *volume < SMALLEST_CAVITY,
            };
            if !is_sound {
                return None;
            }
            owners.push(owner.flatten());
        }
    }
    Some(new_owners)
}
