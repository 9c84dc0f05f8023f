//! The projection: it finds the pressure that takes the divergence out of the velocity, by conjugate
//! gradients with a multigrid cycle as preconditioner.
//!
//! A sealed room needs no special case. Its divergence sums to zero, because all flow is through
//! faces, and the constant that its pressure is free to take moves no air.

use super::{
    Air,
    lattice::{At, Pass, RUN, Run, dot, run_of},
    multigrid::{self, Level, Operator, Split, split_field},
};
use crate::workers::Workers;

/// The share of the divergence that may be left.
const TOLERANCE: f64 = 0.007;
const MOST_ITERATIONS: usize = 60;
/// The first guess is dropped this often, in ticks, before a sealed room's constant can grow to cost precision.
const FRESH_START: u64 = 512;

#[derive(Default)]
pub struct Projection {
    levels: Vec<Level>,
    /// The revision of the obstacles that `levels` are for.
    revision: Option<u64>,
    direction: Split,
    image: Split,
}

/// The net flow into each cell.
#[inline(always)]
fn inflow(air: &Air, at: At) -> Run {
    let mut sum = [0.0; RUN];
    for ((field, open), stride) in air.velocity.iter().zip(&air.obstacles.faces).zip(air.lattice.strides) {
        let (before, after, open_before, open_after) =
            (at.read(field, 0), at.read(field, stride), at.read(open, 0), at.read(open, stride));
        sum = run_of(|i| sum[i] + (before[i] * open_before[i] - after[i] * open_after[i]));
    }
    let is_air = at.read(&air.obstacles.cells, 0);
    run_of(|i| sum[i] * is_air[i])
}

fn halves([red, black]: &mut Split) -> [&mut [f32]; 2] {
    [red, black]
}

fn product(a: &Split, b: &Split, pass: Pass) -> f64 {
    pass.sum(
        [],
        #[inline(always)]
        |at, []| dot(at.read(&a[0], 0), at.read(&b[0], 0)) + dot(at.read(&a[1], 0), at.read(&b[1], 0)),
    )
}

/// Makes `image` of `field`, and returns the product of the two.
fn apply(operator: &Operator, field: &Split, image: &mut Split, pass: Pass) -> f64 {
    pass.sum(
        halves(image),
        #[inline(always)]
        |at, [red, black]| {
            (*red, *black) = (operator.apply(at, 0, field), operator.apply(at, 1, field));
            dot(red, at.read(&field[0], 0)) + dot(black, at.read(&field[1], 0))
        },
    )
}

/// `field` = `keep` × `field` + `take` × `other`. Returns its new square.
fn blend(field: &mut Split, keep: f64, other: &Split, take: f64, pass: Pass) -> f64 {
    let (keep, take) = (keep as f32, take as f32);
    pass.sum(
        halves(field),
        #[inline(always)]
        |at, halves| {
            let mut square = 0.0;
            for (half, other) in halves.into_iter().zip(other) {
                let other = at.read(other, 0);
                *half = run_of(|i| half[i] * keep + other[i] * take);
                square += dot(half, half);
            }
            square
        },
    )
}

impl Projection {
    pub fn project(&mut self, air: &mut Air, spare: &mut [f32], tick: u64, workers: Workers) {
        if self.revision.replace(air.obstacles.revision) != Some(air.obstacles.revision) {
            self.levels = multigrid::levels(&air.lattice, &air.obstacles.faces, workers);
            (self.direction, self.image) = (split_field(&air.lattice), split_field(&air.lattice));
        }
        let pass = air.lattice.pass(workers);
        let before = pass.sum(
            [spare],
            #[inline(always)]
            |at, [out]| {
                *out = inflow(air, at);
                dot(out, out)
            },
        );
        if before < 1e-18 {
            air.divergence = 0.0;
            return;
        }
        multigrid::split(spare, &mut self.levels[0].source, pass);
        if tick.is_multiple_of(FRESH_START) {
            air.pressure.iter_mut().for_each(|half| half.fill(0.0));
        }
        self.solve(&mut air.pressure, before * TOLERANCE * TOLERANCE, pass.halved(), workers);

        pass.write(
            spare,
            #[inline(always)]
            |at, out| {
                let [red, black] = air.pressure.each_ref().map(|half| at.read_half(half));
                out.as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(red.iter().zip(black))
                    .for_each(|(pair, (&red, &black))| *pair = [red, black]);
            },
        );
        for ((field, open), stride) in air.velocity.iter_mut().zip(&air.obstacles.faces).zip(air.lattice.strides) {
            pass.write(
                field,
                #[inline(always)]
                |at, field| {
                    let (before, after, open) = (at.read(spare, -stride), at.read(spare, 0), at.read(open, 0));
                    *field = run_of(|i| {
                        let speed = field[i] - (after[i] - before[i]);
                        if open[i] > 0.0 { speed } else { 0.0 }
                    });
                },
            );
        }
        let after = pass.sum(
            [],
            #[inline(always)]
            |at, []| {
                let left = inflow(air, at);
                dot(&left, &left)
            },
        );
        air.divergence = (after / before).sqrt() as f32;
    }

    /// The finest level's `source` serves as the residual. It stops once the square of that is under `goal`.
    fn solve(&mut self, pressure: &mut Split, goal: f64, pass: Pass, workers: Workers) {
        let Self { levels, direction, image, .. } = self;
        // The last tick's pressure is scaled to fit best, so that it is never worse than no guess.
        let energy = apply(&levels[0].operator, pressure, image, pass);
        let scale =
            if energy > 0.0 { (product(&levels[0].source, pressure, pass) / energy).clamp(0.0, 2.0) } else { 0.0 };
        let mut left = blend(&mut levels[0].source, 1.0, image, -scale, pass);
        blend(pressure, scale, image, 0.0, pass);

        let mut last_fit = f64::INFINITY;
        for _ in 0..MOST_ITERATIONS {
            if left <= goal {
                break;
            }
            multigrid::cycle(levels, workers);
            let Level { operator, source: residual, solution: rough, .. } = &mut levels[0];
            let fit = product(residual, rough, pass);
            blend(direction, fit / std::mem::replace(&mut last_fit, fit), rough, 1.0, pass);
            let energy = apply(operator, direction, image, pass);
            if energy <= 0.0 || fit <= 0.0 {
                break;
            }
            blend(pressure, 1.0, direction, fit / energy, pass);
            left = blend(residual, 1.0, image, -fit / energy, pass);
        }
    }
}
