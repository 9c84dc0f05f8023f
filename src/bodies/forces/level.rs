//! Finds the surface of the liquid that lies against a body.
//!
//! A *depth* here is a y coordinate that grows the way that things fall, whichever way that is.

use crate::{
    bodies::terrain::is_falling,
    world::{Pos, World, bodies::Matter},
};

/// The most cells that are climbed to find a surface.
const HIGHEST_CLIMB: i32 = 512;
/// A surface is followed for this many columns to each side, and their depths are averaged. A flat one is followed
/// farther.
const COLUMNS_FOLLOWED: usize = 12;
/// It is followed up or down steps of no more than this many cells.
const HIGHEST_STEP: i32 = 2;

/// The top of a liquid.
#[derive(Clone, Copy)]
pub struct Level {
    pub depth: f32,
    /// Whether gas lies on it. If not, it is only where the liquid meets something solid.
    pub is_free: bool,
    /// The first and the last x of the surface that was followed.
    pub columns: [i32; 2],
}

/// Whether the cell at `pos` is liquid that has a pressure. A falling stream has none, and a zone's is its own affair.
#[inline]
pub fn is_standing_liquid(world: &World, pos: Pos) -> bool {
    world.matter_at(pos) == Matter::Liquid && !is_falling(world, pos)
}

/// The level of the standing liquid at `start`, to a fraction of a cell. A flat surface is followed for `reach` columns.
pub fn level_over(world: &World, start: Pos, reach: usize) -> Level {
    let top = climb(world, start, HIGHEST_CLIMB);
    let is_free = |pos: Pos| world.matter_at(pos + [0, -world.down()]) <= Matter::Liquid;
    let mut tops = vec![top];
    for side in [-1, 1] {
        let beyond = std::iter::successors(Some(top), |&pos| top_beside(world, pos, side));
        let is_followed =
            |&(count, pos): &(usize, Pos)| count <= COLUMNS_FOLLOWED || (count <= reach && (pos.y - top.y).abs() <= 1);
        tops.extend(beyond.enumerate().skip(1).take_while(is_followed).map(|(_, pos)| pos));
    }
    let columns = tops.iter().fold([top.x; 2], |[left, right], pos| [left.min(pos.x), right.max(pos.x)]);
    tops.retain(|&pos| is_free(pos));
    if tops.is_empty() {
        return Level { depth: depth_of_top(world, top), is_free: false, columns };
    }
    let depth = tops.iter().map(|&pos| depth_of_top(world, pos)).sum::<f32>() / tops.len() as f32;
    Level { depth, is_free: true, columns }
}

/// The highest standing liquid in the unbroken column over `start`, no more than `most` cells up.
pub fn climb(world: &World, start: Pos, most: i32) -> Pos {
    let column = (1..=most).map(|height| start + [0, -height * world.down()]);
    column.take_while(|&pos| is_standing_liquid(world, pos)).last().unwrap_or(start)
}

/// The depth of the upper side of a cell.
pub fn depth_of_top(world: &World, pos: Pos) -> f32 {
    pos.middle().y * world.down() as f32 - 0.5
}

/// The top of the same liquid in the next column toward `side`, if it goes on that way.
fn top_beside(world: &World, top: Pos, side: i32) -> Option<Pos> {
    let beside = top + [side, 0];
    if is_standing_liquid(world, beside) {
        return Some(climb(world, beside, HIGHEST_STEP));
    }
    let column = (0..=HIGHEST_STEP).map(|depth| beside + [0, depth * world.down()]);
    column.take_while(|&pos| world.matter_at(pos) <= Matter::Liquid).find(|&pos| is_standing_liquid(world, pos))
}
