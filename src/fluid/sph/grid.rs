//! Sorts particles so that those near one another are in a few runs.
//!
//! Space is cut into rows along x, one reach high and deep, and each row into bins. The sort is a
//! stable counting sort, so its result does not depend on how it is shared out.

use std::ops::Range;

use super::{BATCH, Bounds, Particle};
use crate::{
    fluid::{
        Vector,
        lanes::{fast_max, fast_min, to_integer},
    },
    workers::{Workers, vectorised},
};

/// At most this many bins for each particle, so that a large, nearly empty zone is cheap.
const BINS_PER_PARTICLE: usize = 3;
const MOST_BANDS: usize = 32;

#[derive(Default)]
pub struct Grid {
    shape: Shape,
    /// Where each bin's particles start, and after the last bin their count.
    starts: Vec<u32>,
    keys: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Shape {
    origin: Vector,
    bins_per_cell: Vector,
    /// Along y and z, the first and the last stay empty.
    counts: [usize; 3],
    /// The last bin in use, counted from the first.
    last: Vector,
}

impl Shape {
    /// What lies outside goes to the nearest bin, and so is still beside its neighbours.
    #[inline(always)]
    fn bin(&self, axis: usize, coordinate: f32) -> usize {
        let margin = usize::from(axis > 0);
        let bin = fast_min(fast_max((coordinate - self.origin[axis]) * self.bins_per_cell[axis], 0.0), self.last[axis]);
        to_integer(bin.floor()) as usize + margin
    }

    #[inline(always)]
    fn row<const D: usize>(&self, at: Vector) -> usize {
        if D == 2 { self.bin(1, at[1]) } else { self.bin(1, at[1]) * self.counts[2] + self.bin(2, at[2]) }
    }
}

impl Grid {
    pub fn lay_out(&mut self, Bounds { corner, size, depth }: Bounds, reach: f32, particles: usize) {
        let rows = |cells: f32| (cells / reach).ceil() as usize + 2;
        let (high, deep) = (rows(size[1] as f32), if depth > 1 { rows(depth as f32) } else { 1 });
        let wide = (particles * BINS_PER_PARTICLE / (high * deep)).clamp(1, 2 * size[0] as usize);
        self.shape = Shape {
            origin: [corner[0] as f32, corner[1] as f32, 0.0],
            bins_per_cell: [wide as f32 / size[0] as f32, reach.recip(), reach.recip()],
            counts: [wide, high, deep],
            last: [wide as f32 - 1.0, high as f32 - 3.0, deep as f32 - 3.0],
        };
        self.starts.resize(wide * high * deep + 1, 0);
        self.keys.resize(particles, 0);
    }

    /// Places each particle's probe `lookahead` ticks ahead of it, and copies them into `sorted` by that.
    pub fn sort<const D: usize>(
        &mut self,
        particles: &mut [Particle],
        lookahead: f32,
        sorted: &mut [Particle],
        workers: Workers,
    ) {
        let shape = self.shape;
        let spans = workers.map(particles.chunks_mut(BATCH).zip(self.keys.chunks_mut(BATCH)), |(particles, keys)| {
            vectorised(
                #[inline(always)]
                || {
                    for (particle, key) in particles.iter_mut().zip(&mut *keys) {
                        let ([x, y, z], [vx, vy, vz]) = (particle.position, particle.velocity);
                        let probe = [x + vx * lookahead, y + vy * lookahead, z + vz * lookahead];
                        particle.probe = probe;
                        *key = (shape.row::<D>(probe) * shape.counts[0] + shape.bin(0, probe[0])) as u32;
                    }
                    keys.iter().fold((u32::MAX, 0), |(low, high), &key| (low.min(key), high.max(key)))
                },
            )
        });

        // The particles were in order a substep ago, so a band of bins draws on only a few batches.
        let (keys, particles) = (&self.keys, &*particles);
        let batches = || keys.chunks(BATCH).zip(particles.chunks(BATCH)).zip(&spans);
        let count_below = |bound: u32| -> usize {
            let count = |((keys, _), &(low, high)): ((&[u32], _), _)| match (low < bound, high < bound) {
                (true, false) => keys.iter().filter(|&&key| key < bound).count(),
                (any, _) => keys.len() * usize::from(any),
            };
            batches().map(count).sum()
        };
        let band_length = (keys.len() / MOST_BANDS).max(4 * BATCH);
        let mut bounds: Vec<u32> = keys.iter().copied().step_by(band_length).skip(1).collect();
        bounds.sort_unstable();
        bounds.push(self.starts.len() as u32 - 1);

        let (mut ends, mut sorted, mut first) = (&mut self.starts[1..], sorted, (0, 0));
        let bands = bounds.into_iter().map(|bound| {
            let next = (bound, count_below(bound));
            let (bin, index) = std::mem::replace(&mut first, next);
            let parts = ends.split_off_mut(..(next.0 - bin) as usize).zip(sorted.split_off_mut(..next.1 - index));
            (bin..bound, index as u32, parts.expect("the bands add up to the whole"))
        });
        workers.map(bands, |(bins, first_index, (cursors, sorted))| {
            let sources =
                || batches().filter(|&(_, &(low, high))| low < bins.end && high >= bins.start).map(|(batch, _)| batch);
            cursors.fill(0);
            sources().flat_map(|(keys, _)| keys).for_each(|key| {
                if let Some(count) = cursors.get_mut(key.wrapping_sub(bins.start) as usize) {
                    *count += 1;
                }
            });
            cursors.iter_mut().fold(first_index, |start, cursor| start + std::mem::replace(cursor, start));
            // Each cursor ends where the next bin starts.
            for (keys, particles) in sources() {
                for (key, particle) in keys.iter().zip(particles) {
                    if let Some(cursor) = cursors.get_mut(key.wrapping_sub(bins.start) as usize) {
                        sorted[(*cursor - first_index) as usize] = *particle;
                        *cursor += 1;
                    }
                }
            }
        });
    }

    /// The row that a probe is in, and the index at which that row's particles end.
    #[inline(always)]
    pub fn row_of<const D: usize>(&self, probe: Vector) -> (usize, usize) {
        let row = self.shape.row::<D>(probe);
        (row, self.starts[(row + 1) * self.shape.counts[0]] as usize)
    }

    /// The particles from `left` to `right` in `row` and the rows around it, as 3 runs in 2D and 9 in 3D.
    #[inline(always)]
    pub fn runs<const D: usize>(&self, row: usize, left: f32, right: f32) -> impl Iterator<Item = Range<usize>> {
        let [wide, _, deep] = self.shape.counts;
        let (first, last) = (self.shape.bin(0, left), self.shape.bin(0, right));
        (0..if D == 2 { 3 } else { 9 }).map(move |run| {
            let row = if D == 2 { row + run - 1 } else { row + run / 3 * deep + run % 3 - deep - 1 };
            self.starts[row * wide + first] as usize..self.starts[row * wide + last + 1] as usize
        })
    }
}
