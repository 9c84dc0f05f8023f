//! Chooses which of a body's cells go to which of its openings.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    PERIOD,
    body::{Body, Opening, Surface},
};
use crate::{
    registry::{EIGHTHS, EMPTY, MaterialId},
    world::{Pos, Rng},
};

/// Liquids with at least this `dispersion` level at the full rate.
const FULL_RATE_DISPERSION: f32 = 5.0;
/// The share of Torricelli's speed, √(2·g·head), at which liquid is pressed out sideways. At the
/// whole of it, the top of a collapsing column would sink faster than it could fall.
const OUTFLOW: f32 = 0.4;

pub struct Move {
    pub from: Pos,
    pub to: Pos,
    /// What is at `to`, unless another body gets there first.
    pub displaces: MaterialId,
    /// Cells a tick at which it flies on, if it finds nothing under it.
    pub jet: f32,
}

/// Returns whether the body is out of level, whatever the dice let it do about that.
pub fn plan(body: &Body, surface: &mut Surface, rng: Rng, moves: &mut Vec<Move>) -> bool {
    let Surface { tops, covered, openings, .. } = surface;
    let mut is_uneven = pair(body, tops, openings, EMPTY, rng, moves);
    // Under oil or gas the two change places, so only along one unbroken stretch of surface:
    // further off, what covers it might be on the other side of a wall.
    covered.sort_unstable_by_key(|&(cover, pos)| (cover, pos.x, pos.y));
    let joined = |(a_cover, a): &(MaterialId, Pos), (b_cover, b): &(MaterialId, Pos)| {
        a_cover == b_cover && b.x - a.x == 1 && (b.y - a.y).abs() <= 1
    };
    for stretch in covered.chunk_by(joined).filter(|stretch| stretch.len() > 2) {
        tops.clear();
        openings.clear();
        tops.extend(stretch.iter().map(|&(_, top)| top));
        openings.extend(stretch.iter().map(|&(_, top)| Opening { at: top + [0, -body.dy], side: 0 }));
        is_uneven |= pair(body, tops, openings, stretch[0].0, rng, moves);
    }
    is_uneven
}

/// Peels cells off the top of the body for its openings, lowest opening first, while that is downhill.
fn pair(
    body: &Body,
    tops: &[Pos],
    openings: &mut Vec<Opening>,
    displaces: MaterialId,
    rng: Rng,
    moves: &mut Vec<Move>,
) -> bool {
    let depth = |pos: Pos| pos.y * body.dy;
    let Some(highest) = tops.iter().map(|&top| depth(top)).min() else { return false };
    openings.retain(|opening| depth(opening.at) > highest);
    if openings.is_empty() {
        return false;
    }
    openings.sort_unstable_by_key(|opening| {
        (-depth(opening.at), rng.at(opening.at).peek(), -opening.side.abs(), opening.side)
    });
    openings.dedup_by_key(|opening| opening.at);
    let rank = |pos: Pos| Reverse((depth(pos), rng.at(pos).peek(), pos.x, pos.y));
    let mut sources: BinaryHeap<_> =
        tops.iter().filter(|&&top| depth(top) < depth(openings[0].at)).map(|&top| rank(top)).collect();

    let dispersion = f32::from(body.mover.dispersion) / EIGHTHS as f32;
    let fluidity = f32::from(body.mover.flow) / 256.0 * (dispersion / FULL_RATE_DISPERSION).min(1.0);
    for &Opening { at, side } in openings.iter() {
        let head = (depth(at) - highest) as f32;
        let speed = (OUTFLOW * (2.0 * body.world.settings().gravity.abs() * head).sqrt()).min(dispersion);
        let cells = if side == 0 { 1.0 } else { (speed * PERIOD as f32).max(1.0) };
        let count = (cells * fluidity + rng.at(at).unit()) as i32;
        for to in (0..count).map(|step| at + [side * step, 0]).take_while(|&to| body.world.id(to) == displaces) {
            let Some(Reverse((.., x, y))) = sources.pop().filter(|Reverse(source)| source.0 < depth(to)) else {
                return true;
            };
            let (from, under) = (Pos::new(x, y), Pos::new(x, y + body.dy));
            moves.push(Move { from, to, displaces, jet: side as f32 * speed * fluidity });
            if displaces == EMPTY && body.holds(body.world.cell(under)) {
                sources.push(rank(under));
            }
        }
    }
    true
}
