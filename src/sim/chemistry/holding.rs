//! Applies, in parallel, the plans of the cells that only hold at a threshold.
//!
//! Where much is boiling, melting or condensing, these are most of the plans. Each changes nothing but its own cell's
//! heat, so their order does not matter, and the thread that has just read a column of chunks can write to it.

use super::plan::{Action, Plan};
use crate::{
    workers::Workers,
    world::{CHUNK, Pos, Rows, World, columns::SlicePos},
};

/// Applies each [`Action::Hold`] among the `plans` of some chunks, and takes it out. They must be in order of column, from
/// either side.
pub fn apply_holds(world: &mut World, plans: &mut [Vec<Plan>], workers: Workers) {
    let left_of = |plans: &Vec<Plan>| plans[0].at.x - plans[0].at.x % CHUNK as i32;
    let mut by_column: Vec<&mut [Vec<Plan>]> = plans.chunk_by_mut(|a, b| left_of(a) == left_of(b)).collect();
    by_column.sort_by_key(|column| left_of(&column[0]));
    let lefts: Vec<i32> = by_column.iter().map(|column| left_of(&column[0])).collect();

    let touched = workers.map(world.lend_columns(&lefts).into_iter().zip(by_column), |(mut slice, column)| {
        let mut touched: Vec<(Pos, Rows)> = Vec::with_capacity(column.len());
        for plans in column {
            let (in_chunk, mut rows) = (plans[0].at, [0; CHUNK]);
            plans.retain(|&Plan { at, action, .. }| {
                let Action::Hold { temperature, stored_heat } = action else { return true };
                let column = at.x % CHUNK as i32;
                slice.set_heat(SlicePos { column, y: at.y }, temperature, stored_heat);
                rows[at.y as usize % CHUNK] |= 1 << column;
                false
            });
            touched.push((in_chunk, rows));
        }
        touched
    });
    for (in_chunk, rows) in touched.iter().flatten() {
        let chunk = world.chunks().chunk_of(*in_chunk);
        world.activity.touched.add_rows(chunk, rows);
    }
}
