//! Brings the layer of pressure up to date with the cells.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    grouping,
    labelling::{Territory, label},
    nearby,
    scan::Scan,
    sharing::{self, Edits, PartEdits},
    wake_around,
};
use crate::{
    workers::{ThreadPool, Workers},
    world::{
        CHUNK, Layer, Mask, Pos, Rows, Stage, World,
        pressure::{Cavity, CavityId, Content, Owners, Pressure, Survey},
    },
};

/// With fewer chunks to look at than this, waking the threads costs more than it saves.
const CHUNKS_WORTH_SHARING: usize = 12;

/// The open cells that are to go to another cavity than they were in. Their gas stays behind.
pub type Ceded = FxHashMap<Pos, CavityId>;

/// The new survey of one chunk.
pub struct Resurvey {
    pub chunk: usize,
    pub survey: Survey,
    /// Whether it has been cut into parts afresh. If not, only their contents may differ.
    pub has_new_parts: bool,
    /// The cavity that each part's cells were in.
    pub parents: Owners,
    pub edits: Option<ChunkEdits>,
}

/// What has been drawn and erased in one chunk.
pub struct ChunkEdits {
    /// For each cavity that was there, how many of its cells of air have been drawn over.
    covered: Vec<(CavityId, u64)>,
    by_part: Vec<PartEdits>,
}

/// Surveys the chunks that have changed, and wakes the liquid around the cavities that have gone.
pub fn survey(world: &mut World, ceded: &Ceded, pool: Option<&ThreadPool>) {
    world.activity.spread();
    let chunks = chunks_to_scan(world, ceded);
    if chunks.is_empty() && !world.layers.pressure.is_stale {
        return;
    }
    let mut resurveys = Vec::new();
    match pool {
        Some(pool) => pool.run(chunks.len() >= CHUNKS_WORTH_SHARING, |workers| {
            resurveys = resurvey_all(world, &chunks, ceded, workers);
        }),
        None => resurveys = resurvey_all(world, &chunks, ceded, Workers::ALONE),
    }
    let mut layer = std::mem::take(&mut world.layers.pressure);
    let vacated = apply(world, &mut layer, resurveys);
    let seen = Arc::make_mut(&mut layer.seen_versions);
    seen.clear();
    seen.extend_from_slice(world.activity.spread_versions());
    world.layers.pressure = layer;
    wake_around(world, &vacated, Stage::Levelling);
    wake_around(world, &vacated, Stage::Bodies);
}

/// How many chunks a survey would look at.
pub fn count_unsurveyed(world: &World) -> usize {
    if world.settings().has_pressure { chunks_to_scan(world, &Ceded::default()).len() } else { 0 }
}

/// The layer as a survey would leave it, or `None` if a survey would change nothing. The world is left as it is.
pub fn preview(world: &World) -> Option<Pressure> {
    if !world.settings().has_pressure {
        return (!world.layers.pressure.is_unused()).then(|| Pressure::new(world.chunks()));
    }
    let ceded = Ceded::default();
    let resurveys = resurvey_all(world, &chunks_to_scan(world, &ceded), &ceded, Workers::ALONE);
    if resurveys.is_empty() && !world.layers.pressure.is_stale {
        return None;
    }
    let mut layer = world.layers.pressure.clone();
    apply(world, &mut layer, resurveys);
    Some(layer)
}

/// The chunks that may differ from their surveys.
fn chunks_to_scan(world: &World, ceded: &Ceded) -> Vec<usize> {
    let layer = &world.layers.pressure;
    let versions = world.activity.spread_versions();
    let mut chunks: Vec<usize> = if layer.seen_versions.len() == versions.len() && layer.is_surveyed() {
        (0..versions.len()).filter(|&chunk| versions[chunk] != layer.seen_versions[chunk]).collect()
    } else {
        (0..versions.len()).collect()
    };
    for mask in [&world.activity.touched, &layer.edited, &layer.swept] {
        chunks.extend(mask.live_chunks());
    }
    chunks.extend(ceded.keys().map(|&pos| world.chunks().chunk_of(pos)));
    chunks.sort_unstable();
    chunks.dedup();
    chunks
}

fn resurvey_all(world: &World, chunks: &[usize], ceded: &Ceded, workers: Workers) -> Vec<Resurvey> {
    let layout = world.chunks();
    let mut gaps = FxHashMap::<usize, Rows>::default();
    for &pos in world.layers.bodies.list.iter().flat_map(|body| &body.layout.gaps) {
        if world.bounds().contains(pos) {
            add_cell(gaps.entry(layout.chunk_of(pos)).or_insert([0; CHUNK]), pos);
        }
    }
    let mut ceded_by_chunk = FxHashMap::<usize, Vec<(Pos, CavityId)>>::default();
    for (&pos, &owner) in ceded {
        ceded_by_chunk.entry(layout.chunk_of(pos)).or_default().push((pos, owner));
    }
    let resurveys = workers.map(chunks.iter().copied(), |chunk| {
        let scan = Scan::of(world, chunk, gaps.get(&chunk).unwrap_or(&[0; CHUNK]));
        resurvey(world, chunk, &scan, ceded_by_chunk.get(&chunk).map_or(&[], |cells| cells)).map(Box::new)
    });
    resurveys.into_iter().flatten().map(|resurvey| *resurvey).collect()
}

fn add_cell(rows: &mut Rows, pos: Pos) {
    rows[pos.y as usize % CHUNK] |= 1 << (pos.x as usize % CHUNK);
}

fn has_any(mask: &Mask, chunk: usize) -> bool {
    mask.rows(chunk).iter().any(|&word| word != 0)
}

/// Surveys one chunk, and returns `None` if it is as it was.
fn resurvey(world: &World, chunk: usize, scan: &Scan, ceded: &[(Pos, CavityId)]) -> Option<Resurvey> {
    let layer = &world.layers.pressure;
    let old = layer.surveys.get(chunk);
    let is_edited = old.is_none() || has_any(&layer.edited, chunk);
    let keeps_parts = |old: &&Arc<Survey>| old.open == scan.open && ceded.is_empty() && !has_any(&layer.swept, chunk);
    let has_new_parts = old.filter(keeps_parts).is_none();
    let (mut survey, parents) = match old.filter(keeps_parts) {
        Some(old) => (Survey::clone(old), layer.owners[chunk].clone()),
        None => label(&scan.open, &mut seeds_of(layer, chunk, scan, ceded), world.chunks().size_of(chunk)),
    };
    for index in 0..survey.parts.len() {
        survey.parts[index].content = scan.content_of(world, &survey, &survey.parts[index]);
    }
    survey.has_loose_matter = scan.has_loose_matter;
    survey.has_solids = scan.has_solids;
    survey.matter_hash = scan.matter_hash;
    if !is_edited && old.is_some_and(|old| **old == survey && layer.owners[chunk] == parents) {
        return None;
    }
    let edits = is_edited.then(|| find_edits(world, chunk, scan, &survey));
    Some(Resurvey { chunk, survey, has_new_parts, parents, edits })
}

/// The cells that are open, and were in a cavity at the last survey. Before the first, all is open air.
fn seeds_of(layer: &Pressure, chunk: usize, scan: &Scan, ceded: &[(Pos, CavityId)]) -> Vec<Territory> {
    if !layer.is_surveyed() {
        return vec![Territory { owner: CavityId::OPEN_AIR, rows: scan.open }];
    }
    let mut owners = layer.cavities_in(chunk);
    owners.extend(ceded.iter().map(|&(_, owner)| owner));
    owners.sort_unstable();
    owners.dedup();
    let mut unowned = *layer.swept.rows(chunk);
    for &(pos, _) in ceded {
        add_cell(&mut unowned, pos);
    }
    let mut seeds = Vec::with_capacity(owners.len());
    for owner in owners {
        let old_rows = layer.rows_of(owner, chunk);
        let mut rows: Rows = std::array::from_fn(|y| old_rows[y] & !unowned[y]);
        for &(pos, _) in ceded.iter().filter(|&&(_, new_owner)| new_owner == owner) {
            add_cell(&mut rows, pos);
        }
        seeds.push(Territory { owner, rows: std::array::from_fn(|y| rows[y] & scan.open[y]) });
    }
    seeds
}

/// Counts what has been drawn and erased in a chunk. Before the first survey, all fumes count as drawn.
fn find_edits(world: &World, chunk: usize, scan: &Scan, survey: &Survey) -> ChunkEdits {
    let layer = &world.layers.pressure;
    let (edited, edited_air) = (layer.edited.rows(chunk), layer.edited_air.rows(chunk));
    let drawn = if layer.is_surveyed() { edited } else { &scan.fumes };
    let covered: Rows = std::array::from_fn(|y| edited_air[y] & !scan.air[y]);
    let uncovered: Rows = std::array::from_fn(|y| edited[y] & !edited_air[y] & scan.air[y]);
    let mut edits = ChunkEdits { covered: Vec::new(), by_part: Vec::new() };
    if let Some(old) = layer.surveys.get(chunk) {
        for (part, owner) in old.parts.iter().zip(&layer.owners[chunk]) {
            edits.covered.extend(owner.map(|owner| (owner, old.count_in(part, &covered))));
        }
    }
    for part in &survey.parts {
        let uncovered = survey.count_in(part, &uncovered);
        edits.by_part.push(PartEdits { uncovered, drawn_fumes: scan.fumes_in(world, survey, part, drawn) });
    }
    edits
}

/// Puts new surveys into a layer, and works out its cavities. The layer need not be the world's own. Returns the chunks
/// of the cavities that have gone.
fn apply(world: &World, layer: &mut Pressure, mut resurveys: Vec<Resurvey>) -> Vec<usize> {
    if !layer.is_surveyed() {
        let count = world.chunks().count();
        let blank = Arc::new(Survey::of_open(&[0; CHUNK]));
        layer.surveys = Arc::new(vec![blank; count]);
        layer.owners = Arc::new(vec![Owners::new(); count]);
        layer.cavities = vec![Cavity::open_air(Content::default())];
        layer.is_stale = true;
    }
    layer.is_settled &= resurveys.is_empty() && !layer.is_stale;
    let needs_grouping = layer.is_stale || !nearby::try_to_settle(world, layer, &mut resurveys);
    let mut edits = Edits::default();
    if needs_grouping {
        edits.old_anchors = layer.enclosed().map(|(id, _)| (id, layer.anchor_of(id))).collect();
    }
    for Resurvey { chunk, survey, parents, edits: chunk_edits, .. } in resurveys {
        let old = &layer.surveys[chunk];
        if old.open != survey.open || old.matter_hash != survey.matter_hash {
            layer.reshaped.push(chunk);
        }
        if let Some(ChunkEdits { covered, by_part }) = chunk_edits {
            edits.covered.extend(covered);
            edits.by_chunk.insert(chunk, by_part);
        }
        Arc::make_mut(&mut layer.surveys)[chunk] = Arc::new(survey);
        if layer.owners[chunk] != parents {
            Arc::make_mut(&mut layer.owners)[chunk] = parents;
        }
    }
    layer.reshaped.sort_unstable();
    layer.reshaped.dedup();
    let mut vacated = Vec::new();
    if needs_grouping {
        let groups = grouping::group_parts(world, layer, &edits);
        vacated = sharing::make_cavities(world, layer, groups, &edits);
        layer.is_stale = false;
    }
    for mask in [&mut layer.edited, &mut layer.edited_air, &mut layer.swept] {
        if !mask.is_empty() {
            Arc::make_mut(mask).clear();
        }
    }
    vacated
}
