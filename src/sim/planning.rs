//! The parallel half of a stage that first decides and then applies, as rules and chemistry do.
//!
//! A *plan* is a note of one change that a cell wants to make. Making plans only reads the world, so all chunks can do
//! it at once. The `chemistry` module explains the scheme in full.

use crate::{
    workers::Workers,
    world::{CHUNK, Mask, Pos, Purpose, Rows, Stage, World, columns},
};

/// How many rows ahead cells are fetched into the cache.
const PREFETCH_ROWS: i32 = 3;

/// The job of deciding for one chunk, and its results.
struct ChunkJob<Plan> {
    chunk: usize,
    /// The cells that the stage must visit again in the next tick.
    still_awake: Rows,
    plans: Vec<Plan>,
}

/// Asks `decide` about each word of `awake` cells, and returns the plans of each chunk that has any, all in the order in which to
/// apply them. The order does not depend on the threads.
///
/// `decide` is given the word's first cell, the word, and a list to add plans to. It returns the cells that could act,
/// whatever their random draws said, or that will in time. Those stay awake for `stage`.
#[inline(always)]
pub fn make_plans<Plan: Send>(
    world: &mut World,
    stage: Stage,
    awake: &Mask,
    workers: Workers,
    decide: impl Fn(&World, Pos, u64, &mut Vec<Plan>) -> u64 + Sync,
) -> Vec<Vec<Plan>> {
    // Where two plans want one cell the first wins, so no side may always be first.
    let is_reversed = world.rng(Purpose::Schedule).fork(stage as u64).chance(0.5);
    let new_job = |chunk: usize| ChunkJob { chunk, still_awake: [0; CHUNK], plans: Vec::new() };
    let mut jobs: Vec<ChunkJob<Plan>> = awake.live_chunks_by_column().into_iter().map(new_job).collect();
    workers.for_each(&mut jobs, |job| {
        for (start, word) in awake.words_in(job.chunk) {
            columns::prefetch_word(world.grid(), start + [0, PREFETCH_ROWS]);
            job.still_awake[start.y as usize % CHUNK] = decide(world, start, word, &mut job.plans);
        }
        if is_reversed {
            job.plans.reverse();
        }
    });

    let mut plans = Vec::with_capacity(jobs.len());
    for job in &mut jobs {
        world.activity.next(stage).add_rows(job.chunk, &job.still_awake);
        if !job.plans.is_empty() {
            plans.push(std::mem::take(&mut job.plans));
        }
    }
    if is_reversed {
        plans.reverse();
    }
    plans
}
