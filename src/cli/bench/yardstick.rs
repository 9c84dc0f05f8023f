//! A fixed workload that tells how fast this machine is right now, so that times taken on
//! different days compare. One step of it is one "yard".
//!
//! Changing it makes every recorded ratio meaningless.

use std::hint::black_box;

use crate::platform::clock::Instant;

const WIDTH: usize = 612;
const HEIGHT: usize = 384;
const STEPS: u32 = 200;

fn next(state: &mut u64) -> u64 {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    *state
}

/// The plainest falling sand: one thread, every cell, one cell a step.
fn milliseconds_per_step() -> f64 {
    let mut random = 1;
    let mut cells = vec![0u32; WIDTH * HEIGHT];
    for cell in &mut cells[..WIDTH * HEIGHT / 2] {
        *cell = (next(&mut random) >> 40) as u32 & 1;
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
                let side = below - 1 + 2 * ((next(&mut random) >> 40) as usize & 1);
                if let Some(free) = [below, side].into_iter().find(|&to| cells[to] == 0) {
                    cells.swap(here, free);
                }
            }
        }
        black_box(&mut cells);
    }
    start.elapsed().as_secs_f64() * 1e3 / f64::from(STEPS)
}

/// The length of a yard.
pub fn milliseconds() -> f64 {
    // Neighbours on a shared machine only ever add time, so the best run is the steadiest figure.
    let runs = (0..7).map(|_| milliseconds_per_step());
    runs.fold(f64::INFINITY, f64::min)
}
