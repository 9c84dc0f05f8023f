//! The one parallel, vectorised loop that every stage runs over the grid.
//!
//! The loop hands its body one *chunk* of the output at a time, with a [`Cursor`] for reading the inputs at the same
//! place or at an offset. Chunks are arrays of a fixed length, so that arithmetic on them needs no bounds checks and
//! compiles to vector instructions. This takes the difference across each face along an axis:
//!
//! ```text
//! grid.write(gradient, #[inline(always)] |at, gradient| {
//!     let before = at.read(pressure, -stride);
//!     let after = at.read(pressure, 0);
//!     *gradient = chunk_from_fn(|i| after[i] - before[i]);
//! });
//! ```
//!
//! Walls and padding are visited like any other cell. A body masks them out, which is cheaper than branching.

use std::ops::Range;

use crate::{simd::*, workers::Workers};

/// How many values the body of a loop handles at a time.
pub const CHUNK: usize = 256;
/// Consecutive values of a field.
pub type Chunk = [f32; CHUNK];
/// How many chunks a thread takes at a time. Sums are rounded job by job, so it must not depend on the threads.
const CHUNKS_PER_JOB: usize = 16;

/// The index of the chunk that a loop has come to.
#[derive(Clone, Copy)]
pub struct Cursor(usize);

impl Cursor {
    /// Returns the chunk of `field` that starts `offset` places after this one.
    #[inline(always)]
    pub fn read(self, field: &[f32], offset: isize) -> &Chunk {
        field[self.0.wrapping_add_signed(offset)..].first_chunk().expect("the margin is wider than any stencil")
    }

    /// In a loop over one colour, returns the matching red and black pairs of a whole field.
    #[inline(always)]
    pub fn read_pairs(self, field: &[f32]) -> &[[f32; 2]; CHUNK] {
        field.as_chunks().0[self.0..].first_chunk().expect("a whole field is twice as long")
    }

    /// In a loop over a whole field, returns the matching half chunk of a field of one colour.
    #[inline(always)]
    pub fn read_half(self, one_colour: &[f32]) -> &[f32] {
        &one_colour[self.0 / 2..][..CHUNK / 2]
    }
}

/// A range of indices to loop over, and the threads to do it with.
#[derive(Clone, Copy)]
pub struct GridLoop<'a> {
    start: usize,
    length: usize,
    workers: Workers<'a>,
}

impl<'a> GridLoop<'a> {
    /// Makes a loop over `indices`, which must be a whole number of chunks.
    pub fn new(indices: Range<usize>, workers: Workers<'a>) -> Self {
        Self { start: indices.start, length: indices.len(), workers }
    }

    /// Returns the loop over fields that hold one colour of the chequerboard, and so are half as long.
    pub fn one_colour(self) -> Self {
        Self { start: self.start / 2, length: self.length / 2, ..self }
    }

    /// Calls `body` on each chunk of `outputs`, and folds what it returns with `combine`, in a fixed order.
    #[inline(always)]
    fn reduce<const N: usize>(
        self,
        outputs: [&mut [f32]; N],
        combine: fn(f64, f64) -> f64,
        body: impl Fn(Cursor, [&mut Chunk; N]) -> f32 + Sync,
    ) -> f64 {
        let chunk_count = self.length / CHUNK;
        let mut outputs_by_job = outputs.map(|field| {
            let (chunks, _) = field[self.start..][..self.length].as_chunks_mut::<CHUNK>();
            chunks.chunks_mut(CHUNKS_PER_JOB)
        });
        let jobs = (0..chunk_count).step_by(CHUNKS_PER_JOB).map(|first_chunk| {
            let job_outputs = outputs_by_job.each_mut().map(|output| output.next().unwrap_or_default());
            (first_chunk, job_outputs)
        });
        let results = self.workers.map(jobs, |(first_chunk, mut job_outputs)| {
            vectorised(
                #[inline(always)]
                || {
                    let mut result = 0.0;
                    for chunk in first_chunk..chunk_count.min(first_chunk + CHUNKS_PER_JOB) {
                        let at = Cursor(self.start + chunk * CHUNK);
                        let chunks = job_outputs.each_mut().map(|output| &mut output[chunk - first_chunk]);
                        result = combine(result, body(at, chunks).into());
                    }
                    result
                },
            )
        });
        results.into_iter().fold(0.0, combine)
    }

    /// Calls `body` on each chunk of `outputs`, of which there may be none, and adds up what it returns.
    #[inline(always)]
    pub fn sum<const N: usize>(
        self,
        outputs: [&mut [f32]; N],
        body: impl Fn(Cursor, [&mut Chunk; N]) -> f32 + Sync,
    ) -> f64 {
        self.reduce(outputs, |a, b| a + b, body)
    }

    /// Calls `body` on each chunk of several outputs at once.
    #[inline(always)]
    pub fn write_many<const N: usize>(self, outputs: [&mut [f32]; N], body: impl Fn(Cursor, [&mut Chunk; N]) + Sync) {
        self.sum(
            outputs,
            #[inline(always)]
            |at, chunks| {
                body(at, chunks);
                0.0
            },
        );
    }

    /// Calls `body` on each chunk of `output`.
    #[inline(always)]
    pub fn write(self, output: &mut [f32], body: impl Fn(Cursor, &mut Chunk) + Sync) {
        self.write_many(
            [output],
            #[inline(always)]
            |at, [chunk]| body(at, chunk),
        );
    }

    /// Returns the sum of a field.
    pub fn total(self, field: &[f32]) -> f64 {
        self.sum(
            [],
            #[inline(always)]
            |at, []| dot(at.read(field, 0), &[1.0; CHUNK]),
        )
    }

    /// Returns the greatest absolute value in a field.
    pub fn max_magnitude(self, field: &[f32]) -> f32 {
        let max = self.reduce(
            [],
            f64::max,
            #[inline(always)]
            |at, []| {
                // Magnitudes are in the order of their bits, and a maximum of integers vectorises.
                let max_bits = at.read(field, 0).iter().fold(0, |max, value| value.abs().to_bits().max(max));
                f32::from_bits(max_bits)
            },
        );
        fast_max(max as f32, 0.0)
    }
}

/// Makes a chunk from the value at each of its places.
#[inline(always)]
pub fn chunk_from_fn(value: impl Fn(usize) -> f32) -> Chunk {
    let mut chunk = [0.0; CHUNK];
    for (place, slot) in chunk.iter_mut().enumerate() {
        *slot = value(place);
    }
    chunk
}

/// Returns the dot product of two chunks.
#[inline(always)]
pub fn dot(a: &Chunk, b: &Chunk) -> f32 {
    with_simd!(simd => {
        let mut sums = f32x8::splat(simd, 0.0);
        for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
            sums += f32x8::load_array_ref(simd, a) * f32x8::load_array_ref(simd, b);
        }
        // A vector's own sum is taken in another order on each platform.
        sums.as_slice().iter().sum()
    })
}
