//! Falling, rising, flowing and flying.
//!
//! The world is cut into full-height strips, so that a falling column is never torn. Even strips run
//! in parallel, then odd ones. A strip's cells reach at most [`REACH`] to each side, which is half
//! the width of the strips between. The cuts and the order change with every tick, so no seam shows.

mod crowd;
mod fall;
mod flight;
mod flow;
mod gas;
mod strip;

use self::strip::{Rows, Strip};
use crate::{
    limits,
    registry::{EIGHTHS, Tables},
    workers::{Workers, vectorised},
    world::{CHUNK, CellFlags, Mask, Purpose, Rng, Stage, World},
};

const REACH: i32 = limits::SPEED;
/// A strip and its reach on both sides fill one 64-bit word.
const WIDTH: i32 = CHUNK as i32 - 2 * REACH;

#[derive(Default)]
pub struct Scratch {
    rows: Vec<Rows>,
}

/// What is the same for every cell in a tick.
struct Tick<'a> {
    tables: &'a Tables,
    rng: Rng,
    /// See [`World::down`].
    down: i32,
    /// The bit of `CellFlags::MOVED` that means this tick.
    stamp: CellFlags,
    /// Speed gained in this tick, in eighths; it varies so as to average to the world's gravity.
    gain: i32,
    /// Added to a speed before it is rounded down to cells. All share it, so a falling block holds together.
    rounding: i32,
}

impl<'a> Tick<'a> {
    fn new(world: &World, tables: &'a Tables) -> Self {
        let gained_by =
            |tick: u64| (f64::from(world.settings().gravity.abs()) * f64::from(EIGHTHS) * tick as f64) as i64;
        Self {
            tables,
            rng: world.rng(Purpose::Motion),
            down: world.down(),
            stamp: CellFlags::moved_in(world.tick()),
            gain: (gained_by(world.tick() + 1) - gained_by(world.tick())) as i32,
            rounding: (world.tick() * 5 % 8) as i32,
        }
    }
}

pub fn step(world: &mut World, awake: &mut Mask, scratch: &mut Scratch, workers: Workers) {
    world.activity.take(Stage::Motion, awake);
    if awake.is_empty() {
        return;
    }
    let registry = world.registry().clone();
    let tick = Tick::new(world, &registry.tables);
    let mut rng = world.rng(Purpose::Schedule);
    let (first_cut, first_parity) = (-(rng.below(WIDTH as u64) as i32), rng.below(2) as i32);
    run_phase(world, awake, first_cut + first_parity * WIDTH, &tick, scratch, workers);
    // What moved in the first phase may have freed a sleeping cell of the second.
    awake.add_grown(&world.activity.touched);
    run_phase(world, awake, first_cut + (1 - first_parity) * WIDTH, &tick, scratch, workers);
}

/// Runs every second strip, from the one whose cells start at `first_x`.
fn run_phase(world: &mut World, awake: &Mask, first_x: i32, tick: &Tick, scratch: &mut Scratch, workers: Workers) {
    let (width, height) = (world.settings().width, world.settings().height);
    // For each column of chunks, the rows from its first awake chunk to its last.
    let mut spans = vec![height..0; (width as usize).div_ceil(CHUNK)];
    for origin in awake.live_chunks().map(|chunk| awake.origin(chunk)) {
        let span = &mut spans[origin.x as usize / CHUNK];
        *span = span.start.min(origin.y)..height.min(origin.y + CHUNK as i32);
    }
    let span_at = |x: i32| spans[x.clamp(0, width - 1) as usize / CHUNK].clone();
    let strips = (first_x..width).step_by(2 * WIDTH as usize).filter_map(|x| {
        let (left, right) = (span_at(x), span_at(x + WIDTH - 1));
        Some((x - REACH, left.start.min(right.start)..left.end.max(right.end))).filter(|(_, span)| !span.is_empty())
    });
    let (lefts, spans): (Vec<_>, Vec<_>) = strips.unzip();

    scratch.rows.resize_with(scratch.rows.len().max(lefts.len()), Rows::default);
    let parts = world.lend_columns(&lefts).into_iter().zip(&mut scratch.rows).zip(lefts.iter().zip(spans));
    let mut jobs: Vec<_> = parts.map(|((view, rows), (&left, span))| (Some(view), rows, left, span)).collect();
    workers.for_each(&mut jobs, |(view, rows, left, span)| {
        rows.load(awake, *left, span.clone());
        if let Some(view) = view.take() {
            Strip::run(view, rows, *left, tick);
        }
    });

    vectorised(
        #[inline(always)]
        || {
            for (rows, &left) in scratch.rows.iter().zip(&lefts) {
                world.activity.touched.add_column(left, rows.touched());
            }
        },
    );
}
