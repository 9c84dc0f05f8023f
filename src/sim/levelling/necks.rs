//! A *neck* is a short stretch of a row or a column that has a solid at each end, such as a hole in a tank or the
//! cross-section of a pipe. In a world with `pressure`, liquid goes through one at the speed that its head gives it.

use std::ops::RangeInclusive;

use crate::world::{Pos, World};

/// A neck has no more than this many cells.
pub const WIDEST_NECK: i32 = 10;

/// The neck that `pos` is in, if it is in one, for liquid that goes toward `step`. It is given as the offsets of its
/// ends from `pos`, along [`across`].
#[inline]
pub fn neck_at(world: &World, pos: Pos, step: [i32; 2]) -> Option<RangeInclusive<i32>> {
    let [dx, dy] = across(step);
    let is_solid = |offset: i32| !world.matter_at(pos + [dx * offset, dy * offset]).is_loose();
    let after = (0..=WIDEST_NECK).find(|&offset| is_solid(offset)).filter(|&offset| offset > 0)?;
    let before = (after - WIDEST_NECK - 1..0).rfind(|&offset| is_solid(offset))?;
    Some(before + 1..=after - 1)
}

/// Whether liquid that has come through a neck toward `step` is in the corner of a bend at `pos`. It is, if there is a
/// solid close ahead and another close beside.
pub fn is_in_bend(world: &World, pos: Pos, step: [i32; 2]) -> bool {
    let has_solid_toward = |[dx, dy]: [i32; 2]| {
        (1..=WIDEST_NECK).any(|offset| !world.matter_at(pos + [dx * offset, dy * offset]).is_loose())
    };
    let [dx, dy] = across(step);
    has_solid_toward(step) && (has_solid_toward([dx, dy]) || has_solid_toward([-dx, -dy]))
}

/// The step along a neck, for liquid that goes toward `step`.
#[inline]
pub fn across([dx, dy]: [i32; 2]) -> [i32; 2] {
    [dy.abs(), dx.abs()]
}

pub fn width_of(neck: &RangeInclusive<i32>) -> i32 {
    neck.end() - neck.start() + 1
}
