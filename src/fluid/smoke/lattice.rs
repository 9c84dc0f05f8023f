//! How a grid lies in memory, and the one loop that every pass over it uses.
//!
//! A field is a flat array, so a neighbour along any axis is at a fixed offset and a pass needs no
//! rows. Around the cells lies a ring of padding, which stands for the air outside. A face is stored
//! with the cell after it.

use std::ops::Range;

use crate::{
    fluid::lanes::{LANES, Lanes, fast_max},
    workers::{Workers, vectorised},
};

/// How many values a pass handles at a time.
pub const RUN: usize = 256;
pub type Run = [f32; RUN];
/// Runs that a thread takes at a time. It is fixed, as sums are added up by it.
const JOB: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lattice {
    pub counts: [usize; 3],
    /// All are odd, so that the parity of an index is its colour on a chequerboard.
    pub strides: [isize; 3],
    /// 2 or 3.
    pub axes: usize,
    /// The cells and their padding. It starts even, and is a whole number of double runs long.
    pub active: Range<usize>,
}

impl Lattice {
    pub fn new(counts: [usize; 3], axes: usize) -> Self {
        let row = (counts[0] + 2) | 1;
        let plane = (row * (counts[1] + 2)) | 1;
        // Stencils reach two cells along any axis.
        let margin = 2 * (if axes == 3 { plane + row } else { row }) + 4;
        let length = (plane * counts[2] + 1).next_multiple_of(2 * RUN);
        Self { counts, strides: [1, row as isize, plane as isize], axes, active: margin..margin + length }
    }

    pub fn field(&self) -> Vec<f32> {
        vec![0.0; self.active.end + self.active.start]
    }

    /// One field for each axis.
    pub fn fields(&self) -> Vec<Vec<f32>> {
        (0..self.axes).map(|_| self.field()).collect()
    }

    /// x and y may be one outside the grid.
    #[inline]
    pub fn index(&self, [x, y, z]: [i32; 3]) -> usize {
        (self.active.start as isize
            + (x + 1) as isize
            + (y + 1) as isize * self.strides[1]
            + z as isize * self.strides[2]) as usize
    }

    pub fn coordinates(&self, index: usize) -> [i32; 3] {
        let (offset, [_, row, plane]) = ((index - self.active.start) as isize, self.strides);
        [offset % plane % row - 1, offset % plane / row - 1, offset / plane].map(|coordinate| coordinate as i32)
    }

    /// The first cell of each row.
    pub fn rows(&self) -> impl Iterator<Item = [i32; 3]> + use<> {
        let [_, high, deep] = self.counts.map(|count| count as i32);
        (0..deep).flat_map(move |z| (0..high).map(move |y| [0, y, z]))
    }

    pub fn cells(&self) -> impl Iterator<Item = [i32; 3]> + use<> {
        let wide = self.counts[0] as i32;
        self.rows().flat_map(move |[_, y, z]| (0..wide).map(move |x| [x, y, z]))
    }

    pub fn pass<'a>(&self, workers: Workers<'a>) -> Pass<'a> {
        Pass { start: self.active.start, length: self.active.len(), workers }
    }
}

/// Where a pass has got to.
#[derive(Clone, Copy)]
pub struct At(usize);

impl At {
    /// The run of `field` that lies `offset` further on.
    #[inline(always)]
    pub fn read(self, field: &[f32], offset: isize) -> &Run {
        field[self.0.wrapping_add_signed(offset)..].first_chunk().expect("the margin is wider than any stencil")
    }

    /// In a halved pass: the red and black pairs of a whole field.
    #[inline(always)]
    pub fn read_pairs(self, field: &[f32]) -> &[[f32; 2]; RUN] {
        field.as_chunks().0[self.0..].first_chunk().expect("a whole field is twice as long")
    }

    /// In a whole pass: the part of a field of one colour.
    #[inline(always)]
    pub fn read_half(self, half: &[f32]) -> &[f32] {
        &half[self.0 / 2..][..RUN / 2]
    }
}

#[derive(Clone, Copy)]
pub struct Pass<'a> {
    start: usize,
    length: usize,
    workers: Workers<'a>,
}

impl Pass<'_> {
    /// For fields that hold one colour of the chequerboard.
    pub fn halved(self) -> Self {
        Self { start: self.start / 2, length: self.length / 2, ..self }
    }

    /// Lends `work` each run of `outputs`, and folds what it returns with `combine`, in a fixed order.
    #[inline(always)]
    pub fn fold<const N: usize>(
        self,
        outputs: [&mut [f32]; N],
        combine: fn(f64, f64) -> f64,
        work: impl Fn(At, [&mut Run; N]) -> f32 + Sync,
    ) -> f64 {
        let mut parts =
            outputs.map(|field| field[self.start..][..self.length].as_chunks_mut::<RUN>().0.chunks_mut(JOB));
        let runs = self.length / RUN;
        let jobs =
            (0..runs).step_by(JOB).map(|first| (first, parts.each_mut().map(|part| part.next().unwrap_or_default())));
        let results = self.workers.map(jobs, |(first, mut parts)| {
            vectorised(
                #[inline(always)]
                || {
                    let mut result = 0.0;
                    for run in first..runs.min(first + JOB) {
                        let outputs = parts.each_mut().map(|part| &mut part[run - first]);
                        result = combine(result, work(At(self.start + run * RUN), outputs).into());
                    }
                    result
                },
            )
        });
        results.into_iter().fold(0.0, combine)
    }

    #[inline(always)]
    pub fn sum<const N: usize>(self, outputs: [&mut [f32]; N], work: impl Fn(At, [&mut Run; N]) -> f32 + Sync) -> f64 {
        self.fold(outputs, |a, b| a + b, work)
    }

    #[inline(always)]
    pub fn write(self, output: &mut [f32], work: impl Fn(At, &mut Run) + Sync) {
        self.sum(
            [output],
            #[inline(always)]
            |at, [run]| {
                work(at, run);
                0.0
            },
        );
    }

    pub fn total(self, field: &[f32]) -> f64 {
        self.sum(
            [],
            #[inline(always)]
            |at, []| dot(at.read(field, 0), &[1.0; RUN]),
        )
    }

    /// The greatest magnitude in a field.
    pub fn peak(self, field: &[f32]) -> f32 {
        let peak = self.fold(
            [],
            f64::max,
            #[inline(always)]
            |at, []| {
                // Magnitudes are in the order of their bits, and a maximum of integers vectorises.
                f32::from_bits(at.read(field, 0).iter().fold(0, |peak, value| value.abs().to_bits().max(peak)))
            },
        );
        fast_max(peak as f32, 0.0)
    }
}

/// A run from the value at each of its places.
#[inline(always)]
pub fn run_of(value: impl Fn(usize) -> f32) -> Run {
    let mut run = [0.0; RUN];
    for (place, slot) in run.iter_mut().enumerate() {
        *slot = value(place);
    }
    run
}

#[inline(always)]
pub fn dot(a: &Run, b: &Run) -> f32 {
    let mut sums = Lanes::default();
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        sums += Lanes(*a) * Lanes(*b);
    }
    std::hint::black_box(sums).0.iter().sum()
}
