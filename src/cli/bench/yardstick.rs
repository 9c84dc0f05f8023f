//! A fixed workload that tells how fast this machine is right now, so that times taken on different days compare.
//! One step of it is one *yard*.
//!
//! Changing it makes every recorded ratio meaningless.

use std::hint::black_box;

use crate::platform::clock::Instant;

/// The width of the workload's grid, in cells.
const WIDTH: usize = 612;
/// Its height, in cells.
const HEIGHT: usize = 384;
/// The steps in one run of the workload.
const STEPS: u32 = 200;
/// How many runs are timed. Other programs only ever add time, so the best is the steadiest figure.
const RUNS: usize = 7;
/// Which bit of a random number is used as the toss of a coin.
const COIN_BIT: u32 = 40;

/// Advances a xorshift random stream, and returns its next number.
fn next(state: &mut u64) -> u64 {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    *state
}

/// Times one run of the plainest falling sand: one thread visits every cell, and moves a grain by one cell a step.
/// A cell is 1 for sand and 0 for air, and the top half of the grid starts about half full.
fn milliseconds_per_step() -> f64 {
    let mut random = 1;
    let mut cells = vec![0u32; WIDTH * HEIGHT];
    for cell in &mut cells[..WIDTH * HEIGHT / 2] {
        *cell = (next(&mut random) >> COIN_BIT) as u32 & 1;
    }
    let start = Instant::now();
    for _ in 0..STEPS {
        for y in (0..HEIGHT - 1).rev() {
            for x in 1..WIDTH - 1 {
                let here = y * WIDTH + x;
                if cells[here] == 0 {
                    continue;
                }
                let below = here + WIDTH;
                // This is the cell below and to the left, or below and to the right.
                let side = below - 1 + 2 * ((next(&mut random) >> COIN_BIT) as usize & 1);
                if let Some(free) = [below, side].into_iter().find(|&to| cells[to] == 0) {
                    cells.swap(here, free);
                }
            }
        }
        // Nothing reads the cells, so without this the compiler could drop the work.
        black_box(&mut cells);
    }
    start.elapsed().as_secs_f64() * 1e3 / f64::from(STEPS)
}

/// Measures the length of a yard, in milliseconds.
pub fn milliseconds() -> f64 {
    let runs = (0..RUNS).map(|_| milliseconds_per_step());
    runs.fold(f64::INFINITY, f64::min)
}
