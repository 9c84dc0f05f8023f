//! Joins the parts of all the chunks into *groups*, by union-find.
//!
//! The *parent* of a part is the cavity that its cells were in. Parts that touch are joined unless their parents differ,
//! so a group has one parent at most.

use super::sharing::{Edits, PartEdits};
use crate::world::{
    Pos, SIDES, World,
    pressure::{CavityId, Content, Pressure},
};

/// The places in [`SIDES`] of the top side, and of the right and the lower one.
const TOP: usize = 0;
const RIGHT_AND_DOWN: [usize; 2] = [2, 3];

/// Some parts that are joined.
pub struct Group {
    pub parent: Option<CavityId>,
    pub content: Content,
    pub edits: PartEdits,
    /// Whether it reaches the top of the world, or an open edge.
    pub is_open: bool,
    /// The chunks that it has parts in, in order.
    pub chunks: Vec<usize>,
    /// One cell near its top.
    pub anchor: Pos,
}

/// All the groups of a world. A part is named by its *number* among those of all the chunks, in their order.
pub struct Groups {
    pub list: Vec<Group>,
    /// The place in the list of each part's group.
    pub of_part: Vec<usize>,
    /// Each pair of groups that touch, with the chunk in which they do, or at whose right or lower border.
    pub contacts: Vec<(usize, [usize; 2])>,
}

/// Sets of parts, each with its parent.
pub struct Sets {
    /// For each part, one with a number no greater that is in the same set.
    links: Vec<usize>,
    parents: Vec<Option<CavityId>>,
}

impl Sets {
    /// Makes a set of each part.
    pub fn new(parents: Vec<Option<CavityId>>) -> Self {
        Self { links: (0..parents.len()).collect(), parents }
    }

    /// The first part of the set that a part is in.
    pub fn root_of(&mut self, mut part: usize) -> usize {
        while self.links[part] != part {
            self.links[part] = self.links[self.links[part]];
            part = self.links[part];
        }
        part
    }

    /// Joins the sets of two parts, unless their parents differ. Returns whether they are now one.
    pub fn join(&mut self, parts: [usize; 2]) -> bool {
        let [a, b] = parts.map(|part| self.root_of(part));
        let parent = self.parents[a].or(self.parents[b]);
        if self.parents[b].is_some() && self.parents[b] != parent {
            return false;
        }
        self.links[a.max(b)] = a.min(b);
        self.parents[a.min(b)] = parent;
        true
    }
}

/// Groups the parts of a layer, whose `owners` are for now their parents.
pub fn group_parts(world: &World, layer: &Pressure, edits: &Edits) -> Groups {
    let layout = world.chunks();
    let mut firsts = Vec::with_capacity(layer.owners.len());
    let mut parents = Vec::new();
    for owners in layer.owners.iter() {
        firsts.push(parents.len());
        parents.extend_from_slice(owners);
    }
    let mut sets = Sets::new(parents);

    let mut contacts = Vec::new();
    for (chunk, survey) in layer.surveys.iter().enumerate() {
        let mut meet = |parts: [usize; 2]| {
            if !sets.join(parts) {
                contacts.push((chunk, parts));
            }
        };
        for pair in &survey.contacts {
            meet(pair.map(|part| firsts[chunk] + usize::from(part)));
        }
        for side in RIGHT_AND_DOWN {
            let Some(next) = layout.beside(chunk, SIDES[side]) else { continue };
            for [own, other] in survey.links(&layer.surveys[next], side) {
                meet([firsts[chunk] + own, firsts[next] + other]);
            }
        }
    }

    let mut groups = Groups { list: Vec::new(), of_part: Vec::with_capacity(sets.links.len()), contacts };
    for chunk in 0..layer.surveys.len() {
        add_parts_of_chunk(world, layer, chunk, edits, &mut sets, &mut groups);
    }
    for (_, pair) in &mut groups.contacts {
        *pair = pair.map(|part| groups.of_part[part]);
    }
    groups
}

/// Whether air that reaches the border of a chunk toward one of [`SIDES`] is open air.
pub fn is_way_out(world: &World, chunk: usize, side: usize) -> bool {
    (side == TOP || world.settings().has_open_edges) && world.chunks().beside(chunk, SIDES[side]).is_none()
}

fn add_parts_of_chunk(
    world: &World,
    layer: &Pressure,
    chunk: usize,
    edits: &Edits,
    sets: &mut Sets,
    groups: &mut Groups,
) {
    let layout = world.chunks();
    let survey = &layer.surveys[chunk];
    let chunk_edits = edits.by_chunk.get(&chunk);
    for (index, part) in survey.parts.iter().enumerate() {
        let number = groups.of_part.len();
        let root = sets.root_of(number);
        if root == number {
            let (y, word) = survey.rows_of(part).next().unwrap_or_default();
            groups.list.push(Group {
                parent: sets.parents[root],
                content: Content::default(),
                edits: PartEdits::default(),
                is_open: false,
                chunks: Vec::new(),
                anchor: layout.origin(chunk) + [word.trailing_zeros() as i32, y as i32],
            });
        }
        let place = if root == number { groups.list.len() - 1 } else { groups.of_part[root] };
        groups.of_part.push(place);
        let group = &mut groups.list[place];
        group.content += part.content;
        group.is_open |= (0..SIDES.len()).any(|side| survey.reaches(index, side) && is_way_out(world, chunk, side));
        if let Some(chunk_edits) = chunk_edits {
            group.edits += chunk_edits[index];
        }
        if group.chunks.last() != Some(&chunk) {
            group.chunks.push(chunk);
        }
    }
}
