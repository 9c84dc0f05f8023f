//! One multigrid cycle for the pressure equation, smoothed by red-black Gauss-Seidel.
//!
//! The red and the black cells of a field are stored apart, so that a sweep reads one array and
//! writes the other, in parallel and with no lane wasted. The cycle is symmetric, as conjugate
//! gradients need their preconditioner to be.

use super::lattice::{At, Lattice, Pass, RUN, Run, run_of};
use crate::workers::Workers;

/// A field as its even and its odd places.
pub type Split = [Vec<f32>; 2];
const RED: usize = 0;
const BLACK: usize = 1;
/// Coarsening stops at this many cells a side, where a few sweeps are as good as a solution.
const COARSEST: usize = 3;
const COARSEST_SWEEPS: usize = 4;

pub fn split_field(lattice: &Lattice) -> Split {
    [RED, BLACK].map(|_| vec![0.0; lattice.field().len() / 2])
}

pub fn split(field: &[f32], halves: &mut Split, pass: Pass) {
    pass.halved().sum(
        halves.each_mut().map(|half| &mut half[..]),
        #[inline(always)]
        |at, [red, black]| {
            let pairs = at.read_pairs(field);
            (*red, *black) = (run_of(|i| pairs[i][RED]), run_of(|i| pairs[i][BLACK]));
            0.0
        },
    );
}

/// For each cell, the sum over its faces of openness × (its pressure − its neighbour's).
pub struct Operator {
    pub lattice: Lattice,
    faces: Vec<Split>,
    /// 1 ÷ the sum of a cell's openness. It is 0 in walls and in the padding, whose pressure stays 0.
    inverse: Split,
}

impl Operator {
    fn new(lattice: Lattice, faces: &[Vec<f32>], workers: Workers) -> Self {
        let (pass, mut inverse) = (lattice.pass(workers), lattice.field());
        for row in lattice.rows().map(|row| lattice.index(row)) {
            inverse[row..][..lattice.counts[0]].fill(1.0);
        }
        pass.write(
            &mut inverse,
            #[inline(always)]
            |at, inverse| {
                let mut sum = [0.0; RUN];
                for (open, stride) in faces.iter().zip(lattice.strides) {
                    let (before, after) = (at.read(open, 0), at.read(open, stride));
                    sum = run_of(|i| sum[i] + before[i] + after[i]);
                }
                *inverse = run_of(|i| if sum[i] > 0.0 { inverse[i] / sum[i] } else { 0.0 });
            },
        );
        let halves = |field: &Vec<f32>| {
            let mut halves = split_field(&lattice);
            split(field, &mut halves, pass);
            halves
        };
        Self { faces: faces.iter().map(halves).collect(), inverse: halves(&inverse), lattice }
    }

    /// For cells of `colour`: the sum over their faces of openness × the value of the neighbour there.
    #[inline(always)]
    fn gather(&self, at: At, colour: usize, others: &[f32]) -> Run {
        let mut sum = [0.0; RUN];
        for (faces, stride) in self.faces.iter().zip(self.lattice.strides) {
            let (back, on) = ((colour as isize - stride) >> 1, (colour as isize + stride) >> 1);
            let (open_before, open_after) = (at.read(&faces[colour], 0), at.read(&faces[1 - colour], on));
            let (before, after) = (at.read(others, back), at.read(others, on));
            for i in 0..RUN {
                sum[i] += open_before[i] * before[i] + open_after[i] * after[i];
            }
        }
        sum
    }

    #[inline(always)]
    pub fn apply(&self, at: At, colour: usize, field: &Split) -> Run {
        let (around, own) = (self.gather(at, colour, &field[1 - colour]), at.read(&field[colour], 0));
        let inverse = at.read(&self.inverse[colour], 0);
        run_of(|i| if inverse[i] > 0.0 { own[i] / inverse[i] - around[i] } else { 0.0 })
    }

    fn sweep(&self, colour: usize, source: &Split, [red, black]: &mut Split, pass: Pass) {
        let (own, others) = if colour == RED { (red, black) } else { (black, red) };
        pass.write(
            own,
            #[inline(always)]
            |at, own| {
                let around = self.gather(at, colour, others);
                let (source, inverse) = (at.read(&source[colour], 0), at.read(&self.inverse[colour], 0));
                *own = run_of(|i| (source[i] + around[i]) * inverse[i]);
            },
        );
    }
}

pub struct Level {
    pub operator: Operator,
    pub source: Split,
    pub solution: Split,
    /// Of the red cells. After a black sweep the black ones have none.
    residual: Vec<f32>,
}

/// From the finest to the coarsest.
pub fn levels(lattice: &Lattice, faces: &[Vec<f32>], workers: Workers) -> Vec<Level> {
    let [source, solution, [residual, _]] = std::array::from_fn(|_| split_field(lattice));
    let mut all = vec![Level { operator: Operator::new(lattice.clone(), faces, workers), source, solution, residual }];
    if lattice.counts.iter().any(|&count| count > COARSEST) {
        let coarse = Lattice::new(lattice.counts.map(|count| count.div_ceil(2)), lattice.axes);
        let faces = workers.map(faces.iter().enumerate(), |(axis, fine)| coarsen(lattice, fine, &coarse, axis));
        all.append(&mut levels(&coarse, &faces, workers));
    }
    all
}

/// A coarse face is as open as its fine ones together, over twice the distance.
fn coarsen(lattice: &Lattice, fine: &[f32], coarse: &Lattice, axis: usize) -> Vec<f32> {
    let (mut faces, mut extent) = (coarse.field(), lattice.counts.map(|count| count as i32));
    // The front and the back are closed, so z has no last face.
    extent[axis] += i32::from(axis < 2);
    let keeps = |along: usize, at: i32| along != axis || at % 2 == 0 || at == lattice.counts[axis] as i32;
    let halve = |along: usize, at: i32| (at + i32::from(along == axis)) / 2;
    for (y, z) in
        (0..extent[2]).flat_map(|z| (0..extent[1]).map(move |y| (y, z))).filter(|&(y, z)| keeps(1, y) && keeps(2, z))
    {
        let (from, to) = (lattice.index([0, y, z]), coarse.index([0, halve(1, y), halve(2, z)]));
        for x in (0..extent[0]).filter(|&x| keeps(0, x)) {
            faces[to + halve(0, x) as usize] += 0.5 * fine[from + x as usize];
        }
    }
    faces
}

/// Makes the first level's `solution` a rough answer to its `source`.
pub fn cycle(levels: &mut [Level], workers: Workers) {
    let Some((Level { operator, source, solution, residual }, coarser)) = levels.split_first_mut() else { return };
    let pass = operator.lattice.pass(workers).halved();
    pass.write(
        &mut solution[RED],
        #[inline(always)]
        |at, red| {
            let (source, inverse) = (at.read(&source[RED], 0), at.read(&operator.inverse[RED], 0));
            *red = run_of(|i| source[i] * inverse[i]);
        },
    );
    if !coarser.is_empty() {
        operator.sweep(BLACK, source, solution, pass);
        pass.write(
            residual,
            #[inline(always)]
            |at, out| *out = operator.gather(at, RED, &solution[BLACK]),
        );
        let Level { operator: coarse, source, .. } = &mut coarser[0];
        source.iter_mut().for_each(|half| half.fill(0.0));
        for (reds, parents) in red_rows(&operator.lattice, &coarse.lattice) {
            let (pairs, last) = residual[reds].as_chunks::<2>();
            let [first, second] = in_order(source, parents);
            pairs
                .iter()
                .zip(first.iter_mut().zip(second))
                .for_each(|([a, b], (to_a, to_b))| (*to_a, *to_b) = (*to_a + a, *to_b + b));
            last.iter().for_each(|value| first[pairs.len()] += value);
        }
        cycle(coarser, workers);
        let Level { operator: coarse, solution: correction, .. } = &mut coarser[0];
        for (reds, parents) in red_rows(&operator.lattice, &coarse.lattice) {
            let (pairs, last) = solution[RED][reds].as_chunks_mut::<2>();
            let [first, second] = in_order(correction, parents);
            pairs
                .iter_mut()
                .zip(first.iter().zip(&*second))
                .for_each(|(pair, (a, b))| *pair = [pair[0] + a, pair[1] + b]);
            last.iter_mut().for_each(|value| *value += first[pairs.len()]);
        }
    }
    for _ in 0..if coarser.is_empty() { COARSEST_SWEEPS } else { 1 } {
        operator.sweep(BLACK, source, solution, pass);
        operator.sweep(RED, source, solution, pass);
    }
}

/// Each fine row's red cells, and the index of the first of their parents. Each has its own, in order.
fn red_rows<'a>(fine: &'a Lattice, coarse: &'a Lattice) -> impl Iterator<Item = (std::ops::Range<usize>, usize)> + 'a {
    fine.rows().map(|row| {
        let start = fine.index(row);
        (start.div_ceil(2)..(start + fine.counts[0]).div_ceil(2), coarse.index(row.map(|at| at / 2)))
    })
}

/// A field from `start` on, as every second value from there and every second value from the next.
fn in_order([red, black]: &mut Split, start: usize) -> [&mut [f32]; 2] {
    let (red, black) = (&mut red[start.div_ceil(2)..], &mut black[start / 2..]);
    if start % 2 == RED { [red, black] } else { [black, red] }
}
