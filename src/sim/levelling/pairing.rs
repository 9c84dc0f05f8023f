//! Chooses which of a region's cells go to which of its openings.
//!
//! The openings are served lowest first. Each takes its cells from the *sources*, highest first, which are at first
//! the tops. How many it takes depends on its head and on how runny the liquid is.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::region::{CoveredTop, Opening, Region, Surface};
use crate::{
    registry::{EIGHTHS, EMPTY, MaterialId},
    world::{Pos, Rng},
};

/// A round of levelling comes once in this many ticks.
pub const TICKS_PER_ROUND: u64 = 3;

/// The share of Torricelli's speed, √(2·g·head), at which liquid is pressed out sideways. At the whole of it, the top
/// of a collapsing column would sink faster than it could fall.
const OUTFLOW_SHARE: f32 = 0.4;
/// A stretch of covered surface with fewer tops than this is left alone. The tops of a stretch are at most a row
/// apart, so it takes three for an opening to be lower than a top.
const SHORTEST_STRETCH: usize = 3;

/// An exchange of a cell of liquid with what is in an opening.
pub struct Move {
    pub from: Pos,
    pub to: Pos,
    /// What is at `to`, unless another region gets there first.
    pub displaces: MaterialId,
    pub launch: Launch,
}

/// How a cell goes on once it has been moved. Speeds are in cells a tick.
#[derive(Clone, Copy)]
pub enum Launch {
    /// It flies on at this speed to the right, if it finds nothing under it and the speed is not 0.
    IfInAir(f32),
    /// It flies on with this velocity.
    Jet([f32; 2]),
}

/// A cell that could be moved to an opening. They are ordered by their fields: highest first, and then at random.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub depth: i32,
    tie_break: u64,
    x: i32,
    y: i32,
}

impl Source {
    #[inline]
    pub fn new(region: &Region, pos: Pos, rng: Rng) -> Self {
        Self { depth: region.depth(pos), tie_break: rng.at(pos).peek(), x: pos.x, y: pos.y }
    }

    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }
}

/// How fast a region presses into one opening.
pub struct Outflow {
    /// How many cells go in this round.
    pub cell_count: i32,
    /// See [`Launch::IfInAir`].
    pub jet_speed: f32,
}

impl Outflow {
    /// The outflow at an opening that is `head` cells below the highest top. An opening above the region takes a cell
    /// at most. One beside it takes as many as the liquid would travel until the next round.
    #[inline]
    pub fn at(region: &Region, opening: Opening, head: f32, rng: Rng) -> Self {
        let dispersion = f32::from(region.mover.dispersion) / EIGHTHS as f32;
        let fluidity = region.fluidity();
        let gravity = region.world.settings().gravity.abs();
        let speed = (OUTFLOW_SHARE * (2.0 * gravity * head).sqrt()).min(dispersion);
        let full_rate = if opening.side == 0 { 1.0 } else { (speed * TICKS_PER_ROUND as f32).max(1.0) };
        // A part of a cell becomes that chance of a whole one.
        let cell_count = (full_rate * fluidity + rng.at(opening.at).unit()) as i32;
        Self { cell_count, jet_speed: opening.side as f32 * speed * fluidity }
    }
}

/// Adds one region's moves into air to `moves`, in a world with no `pressure`. Returns whether the region is out of level,
/// whatever its random draws let it do about that.
pub fn plan_in_air(region: &Region, surface: &mut Surface, rng: Rng, moves: &mut Vec<Move>) -> bool {
    pair(region, &surface.tops, &mut surface.openings, EMPTY, rng, moves)
}

/// The same for its moves into a lighter liquid or gas, in any world. It leaves the `surface` spoilt.
pub fn plan_under_cover(region: &Region, surface: &mut Surface, rng: Rng, moves: &mut Vec<Move>) -> bool {
    let Surface { tops, covered_tops, openings, .. } = surface;
    let mut is_out_of_level = false;

    // Under oil or gas the two change places, so it levels only along one unbroken stretch of surface at a time.
    // Further off, what covers it might be on the other side of a wall.
    covered_tops.sort_unstable_by_key(|top| (top.cover, top.at.x, top.at.y));
    for stretch in covered_tops.chunk_by(continues_stretch) {
        if stretch.len() < SHORTEST_STRETCH {
            continue;
        }
        tops.clear();
        tops.extend(stretch.iter().map(|top| top.at));
        openings.clear();
        openings.extend(stretch.iter().map(|top| Opening { at: top.at + [0, -region.dy], side: 0 }));
        is_out_of_level |= pair(region, tops, openings, stretch[0].cover, rng, moves);
    }
    is_out_of_level
}

/// Whether `next` is under the same cover as `top`, in the next column, and at most a row higher or lower.
fn continues_stretch(top: &CoveredTop, next: &CoveredTop) -> bool {
    top.cover == next.cover && next.at.x - top.at.x == 1 && (next.at.y - top.at.y).abs() <= 1
}

/// Peels cells off the `tops` for the `openings`, which hold the material `displaces`, for as long as that is
/// downhill. Returns whether any opening is lower than a top.
fn pair(
    region: &Region,
    tops: &[Pos],
    openings: &mut Vec<Opening>,
    displaces: MaterialId,
    rng: Rng,
    moves: &mut Vec<Move>,
) -> bool {
    let Some(least_depth) = tops.iter().map(|&top| region.depth(top)).min() else { return false };
    openings.retain(|opening| region.depth(opening.at) > least_depth);
    if openings.is_empty() {
        return false;
    }
    sort_lowest_first(region, openings, rng);

    let greatest_depth = region.depth(openings[0].at);
    let high_tops = tops.iter().filter(|&&top| region.depth(top) < greatest_depth);
    let mut sources: BinaryHeap<Reverse<Source>> =
        high_tops.map(|&top| Reverse(Source::new(region, top, rng))).collect();

    for &opening in openings.iter() {
        let depth = region.depth(opening.at);
        let Outflow { cell_count, jet_speed } = Outflow::at(region, opening, (depth - least_depth) as f32, rng);
        for distance in 0..cell_count {
            let to = opening.at + [opening.side * distance, 0];
            if region.world.id(to) != displaces {
                break;
            }
            // Sources only get lower and openings higher, so once no source is above this opening, pairing is over.
            let Some(Reverse(source)) = sources.pop() else { return true };
            if source.depth >= depth {
                return true;
            }
            let from = source.pos();
            moves.push(Move { from, to, displaces, launch: Launch::IfInAir(jet_speed) });

            // In air, the cell that this one uncovers can go next.
            let uncovered = from + [0, region.dy];
            if displaces == EMPTY && region.includes(region.world.cell(uncovered)) {
                sources.push(Reverse(Source::new(region, uncovered, rng)));
            }
        }
    }
    true
}

/// Sorts openings by depth, and at random within a row. Of a cell that is listed more than once one entry is kept, and
/// one beside the region is preferred to one above it.
pub fn sort_lowest_first(region: &Region, openings: &mut Vec<Opening>, rng: Rng) {
    openings.sort_by_cached_key(|opening| {
        let height = -region.depth(opening.at);
        let tie_break = rng.at(opening.at).peek();
        let beside_first = -opening.side.abs();
        (height, tie_break, beside_first, opening.side)
    });
    openings.dedup_by_key(|opening| opening.at);
}
