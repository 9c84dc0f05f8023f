//! Cuts the world into strips, and runs them in two phases. The module's own page explains why that is sound.

use std::ops::Range;

use super::{
    passes::{self, StripMasks},
    strip::{REACH, STRIP_WIDTH},
    tick_constants::TickConstants,
};
use crate::{
    simd::vectorised,
    workers::Workers,
    world::{CHUNK, Mask, Purpose, Stage, World, columns::GridSlice},
};

/// Memory that motion keeps between ticks, only to save allocating it.
#[derive(Default)]
pub struct MotionBuffers {
    /// One for each strip of a phase that has anything awake.
    strip_masks: Vec<StripMasks>,
}

/// A strip that may have awake cells.
struct AwakeStrip {
    /// The x of the first column of its slice.
    left: i32,
    /// The rows outside which it has no awake cell.
    rows: Range<i32>,
}

/// All that a thread is given in order to run one strip.
struct StripJob<'a> {
    strip: &'a AwakeStrip,
    /// The thread that runs the job takes this.
    slice: Option<GridSlice<'a>>,
    masks: &'a mut StripMasks,
}

/// Moves every awake cell for one tick. `awake` is a buffer, whose contents do not matter.
pub fn step(world: &mut World, awake: &mut Mask, buffers: &mut MotionBuffers, workers: Workers) {
    world.activity.take(Stage::Motion, awake);
    if awake.is_empty() {
        return;
    }
    let registry = world.registry().clone();
    let tick = TickConstants::new(world, &registry.tables);

    let mut rng = world.rng(Purpose::Schedule);
    let even_x = -(rng.below(STRIP_WIDTH as u64) as i32);
    let odd_x = even_x + STRIP_WIDTH;
    let even_goes_first = rng.below(2) == 0;
    let [first_x, second_x] = if even_goes_first { [even_x, odd_x] } else { [odd_x, even_x] };

    run_phase(world, awake, first_x, &tick, buffers, workers);
    // What moved in the first phase may have freed a sleeping cell of the second.
    awake.add_grown(&world.activity.touched);
    run_phase(world, awake, second_x, &tick, buffers, workers);
}

/// Runs every second strip in parallel, from the one whose own columns start at `first_x`.
fn run_phase(
    world: &mut World,
    awake: &Mask,
    first_x: i32,
    tick: &TickConstants,
    buffers: &mut MotionBuffers,
    workers: Workers,
) {
    let strips = find_awake_strips(world, awake, first_x, tick.extra_wake as i32);
    let strip_masks = &mut buffers.strip_masks;
    if strip_masks.len() < strips.len() {
        strip_masks.resize_with(strips.len(), StripMasks::default);
    }

    let lefts: Vec<i32> = strips.iter().map(|strip| strip.left).collect();
    let mut jobs = Vec::with_capacity(strips.len());
    for ((strip, slice), masks) in strips.iter().zip(world.lend_columns(&lefts)).zip(strip_masks.iter_mut()) {
        jobs.push(StripJob { strip, slice: Some(slice), masks });
    }
    workers.for_each(&mut jobs, |job| {
        job.masks.reset(awake, job.strip.left, job.strip.rows.clone());
        if let Some(slice) = job.slice.take() {
            passes::run_strip(slice, job.strip.left, job.masks, tick);
        }
    });

    vectorised(
        #[inline(always)]
        || {
            for (masks, &left) in strip_masks.iter().zip(&lefts) {
                world.activity.touched.add_column(left, masks.touched_rows());
            }
        },
    );
}

/// The strips of one phase whose own columns come within `margin` of an awake chunk, from left to right.
fn find_awake_strips(world: &World, awake: &Mask, first_x: i32, margin: i32) -> Vec<AwakeStrip> {
    let width = world.settings().width;
    let awake_rows = awake_rows_by_chunk_column(world, awake);
    let awake_rows_at = |x: i32| &awake_rows[x.clamp(0, width - 1) as usize / CHUNK];

    let mut strips = Vec::new();
    for x in (first_x..width).step_by(2 * STRIP_WIDTH as usize) {
        // A strip is narrower than a chunk, so its two ends are in all the columns of chunks that it crosses.
        let left_rows = awake_rows_at(x - margin);
        let right_rows = awake_rows_at(x + STRIP_WIDTH - 1 + margin);
        let rows = left_rows.start.min(right_rows.start)..left_rows.end.max(right_rows.end);
        if !rows.is_empty() {
            strips.push(AwakeStrip { left: x - REACH, rows });
        }
    }
    strips
}

/// For each column of chunks, the rows from its first awake chunk to its last. With none, the range is empty.
fn awake_rows_by_chunk_column(world: &World, awake: &Mask) -> Vec<Range<i32>> {
    let height = world.settings().height;
    let column_count = (world.settings().width as usize).div_ceil(CHUNK);
    let mut awake_rows = vec![height..0; column_count];
    // Chunks come in reading order, so the last one of a column sets the end.
    for chunk in awake.live_chunks() {
        let origin = awake.origin(chunk);
        let rows = &mut awake_rows[origin.x as usize / CHUNK];
        rows.start = rows.start.min(origin.y);
        rows.end = height.min(origin.y + CHUNK as i32);
    }
    awake_rows
}
