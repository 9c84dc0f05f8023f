//! The neighbour search, which sorts particles so that those near one another are in a few ranges of the array.
//!
//! Space is cut into *rows* along x, each one support radius high and deep, and each row into *bins*. A particle's
//! *key* is the number of its bin. Once they are sorted by key, any stretch of a row is one range of particles, and
//! all the neighbours of a particle are in 3 such ranges, or 9 in 3D.
//!
//! The sort is a stable counting sort, so its result does not depend on how it is shared out. Each thread takes a
//! *band* of consecutive bins, and lists the particles that belong there. They were in order a moment ago, so a
//! band draws on only a few batches of them.

use std::ops::Range;

use super::{columns::position_at, particle::BATCH, settings::Bounds};
use crate::{
    fluid::Vector,
    simd::{fast_max, fast_min, to_integer, vectorised},
    workers::Workers,
};

/// There are at most this many bins for each particle, so that a large, nearly empty zone is cheap.
const MAX_BINS_PER_PARTICLE: usize = 3;
/// There are at most this many bins to a pixel along x.
const MAX_BINS_PER_PIXEL: usize = 2;
/// The sort is shared out in about this many bands at most.
const MAX_BANDS: usize = 32;
/// A band is meant to have at least this many batches of particles.
const MIN_BAND_BATCHES: usize = 4;

/// The bins, and where each one's particles are in the sorted array.
#[derive(Default)]
pub struct Grid {
    layout: BinLayout,
    /// The index at which each bin's particles start, followed by the number of particles.
    bin_starts: Vec<u32>,
    /// The key of each particle, in their order before the sort.
    keys: Vec<u32>,
    /// For each place in the sorted order, the index that its particle had before the sort.
    pub order: Vec<u32>,
}

/// One row of bins.
pub struct Row {
    /// Its number among the rows.
    pub index: usize,
    /// The index in the sorted array at which its particles end.
    pub particles_end: usize,
}

/// Where the bins are in space.
#[derive(Clone, Copy, Default)]
struct BinLayout {
    /// The corner of the first bin in use, in pixels.
    origin: Vector,
    bins_per_pixel: Vector,
    /// The number of bins along each axis. Along y and z the first and the last stay empty, so that every row in use
    /// has rows on all sides.
    counts: [usize; 3],
    /// The last bin in use along each axis, counted from the first in use.
    last_bin: Vector,
}

impl BinLayout {
    /// Returns the bin of a coordinate. What lies outside goes to the nearest, and so is still beside its neighbours.
    #[inline(always)]
    fn bin(&self, axis: usize, coordinate: f32) -> usize {
        let empty_bins_before = usize::from(axis > 0);
        let unclamped = (coordinate - self.origin[axis]) * self.bins_per_pixel[axis];
        let bin = fast_min(fast_max(unclamped, 0.0), self.last_bin[axis]);
        to_integer(bin.floor()) as usize + empty_bins_before
    }

    /// Returns the number of the row that a point is in. Rows are numbered by y, and within that by z.
    #[inline(always)]
    fn row<const D: usize>(&self, point: Vector) -> usize {
        let y = self.bin(1, point[1]);
        if D == 2 { y } else { y * self.counts[2] + self.bin(2, point[2]) }
    }

    /// Returns the number of the bin that a point is in. Bins are numbered by row, and within that by x.
    #[inline(always)]
    fn key<const D: usize>(&self, point: Vector) -> u32 {
        (self.row::<D>(point) * self.counts[0] + self.bin(0, point[0])) as u32
    }
}

impl Grid {
    /// Lays the bins over `bounds`, for a number of particles and a support radius in pixels.
    pub fn resize(&mut self, bounds: Bounds, support_radius: f32, particle_count: usize) {
        let Bounds { corner, size, depth } = bounds;
        // The two extra rows are the empty ones at the ends.
        let rows_across = |pixels: f32| (pixels / support_radius).ceil() as usize + 2;
        let y_count = rows_across(size[1] as f32);
        let z_count = if bounds.is_3d() { rows_across(depth as f32) } else { 1 };
        let rows = y_count * z_count;
        let x_count = (particle_count * MAX_BINS_PER_PARTICLE / rows).clamp(1, MAX_BINS_PER_PIXEL * size[0] as usize);
        self.layout = BinLayout {
            origin: [corner[0] as f32, corner[1] as f32, 0.0],
            bins_per_pixel: [x_count as f32 / size[0] as f32, support_radius.recip(), support_radius.recip()],
            counts: [x_count, y_count, z_count],
            last_bin: [x_count as f32 - 1.0, y_count as f32 - 3.0, z_count as f32 - 3.0],
        };
        self.bin_starts.resize(x_count * rows + 1, 0);
        for list in [&mut self.keys, &mut self.order] {
            list.reserve_exact(particle_count.saturating_sub(list.len()));
            list.resize(particle_count, 0);
        }
    }

    /// Works out the [`order`](Self::order) of particles at some `points`, which are given as columns.
    pub fn sort<const D: usize>(&mut self, points: [&[f32]; D], workers: Workers) {
        let layout = self.layout;
        let batches = workers.map(self.keys.chunks_mut(BATCH).enumerate(), |(number, keys)| {
            let first = number * BATCH;
            let key_range = vectorised(
                #[inline(always)]
                || compute_keys(&layout, points.map(|column| &column[first..][..keys.len()]), keys),
            );
            KeyedBatch { first: first as u32, keys, key_range }
        });
        let bands = split_into_bands(&batches, &mut self.bin_starts[1..], &mut self.order);
        workers.map(bands.into_iter(), |band| band.fill(&batches));
    }

    /// Returns the row that a predicted position is in.
    #[inline(always)]
    pub fn row_of<const D: usize>(&self, point: Vector) -> Row {
        let index = self.layout.row::<D>(point);
        Row { index, particles_end: self.bin_starts[(index + 1) * self.layout.counts[0]] as usize }
    }

    /// Lists the ranges of sorted particles that cover x from `left` to `right`, in a row and in those around it.
    #[inline(always)]
    pub fn ranges_around<const D: usize>(
        &self,
        row: usize,
        left: f32,
        right: f32,
    ) -> impl Iterator<Item = Range<usize>> {
        let [x_count, _, z_count] = self.layout.counts;
        let first_bin = self.layout.bin(0, left);
        let last_bin = self.layout.bin(0, right);
        let row_count = if D == 2 { 3 } else { 9 };
        (0..row_count).map(move |nth| {
            // y, and in 3D z, each run from one less than the row's to one more.
            let row = if D == 2 { row + nth - 1 } else { row + nth / 3 * z_count + nth % 3 - z_count - 1 };
            let start = self.bin_starts[row * x_count + first_bin];
            let end = self.bin_starts[row * x_count + last_bin + 1];
            start as usize..end as usize
        })
    }
}

/// The least and the greatest key in a batch.
struct KeyRange {
    min: u32,
    max: u32,
}

/// Sets the key of each of a batch of `points`, and returns the range of those keys.
#[inline(always)]
fn compute_keys<const D: usize>(layout: &BinLayout, points: [&[f32]; D], keys: &mut [u32]) -> KeyRange {
    for (index, key) in keys.iter_mut().enumerate() {
        *key = layout.key::<D>(position_at(&points, index));
    }
    let mut range = KeyRange { min: u32::MAX, max: 0 };
    for &key in &*keys {
        range.min = range.min.min(key);
        range.max = range.max.max(key);
    }
    range
}

/// A batch of unsorted particles, with their keys.
struct KeyedBatch<'a> {
    /// The index of its first particle.
    first: u32,
    keys: &'a [u32],
    key_range: KeyRange,
}

impl KeyedBatch<'_> {
    /// Counts the keys that are less than `limit`. It reads them only if they lie on both sides of it.
    fn count_keys_below(&self, limit: u32) -> usize {
        if self.key_range.max < limit {
            self.keys.len()
        } else if self.key_range.min < limit {
            self.keys.iter().filter(|&&key| key < limit).count()
        } else {
            0
        }
    }

    /// Returns whether any of its particles could belong in these bins.
    fn overlaps(&self, bins: &Range<u32>) -> bool {
        self.key_range.min < bins.end && self.key_range.max >= bins.start
    }
}

/// Consecutive bins, with the parts of the sort's output that belong to them alone.
struct Band<'a> {
    bins: Range<u32>,
    /// The index in the whole sorted array at which each bin's particles end.
    bin_ends: &'a mut [u32],
    /// The index in the whole sorted array at which `sorted` starts.
    first_index: u32,
    sorted: &'a mut [u32],
}

/// Cuts the output into bands with about as many particles each, by taking evenly spaced keys as their limits.
fn split_into_bands<'a>(
    batches: &[KeyedBatch],
    mut bin_ends: &'a mut [u32],
    mut sorted: &'a mut [u32],
) -> Vec<Band<'a>> {
    let batches_per_band = (batches.len() / MAX_BANDS).max(MIN_BAND_BATCHES);
    let mut limits: Vec<u32> = batches.iter().step_by(batches_per_band).skip(1).map(|batch| batch.keys[0]).collect();
    limits.sort_unstable();
    limits.push(bin_ends.len() as u32);

    let mut bands = Vec::with_capacity(limits.len());
    let mut first_bin = 0;
    let mut first_index = 0;
    for end_bin in limits {
        let end_index: usize = batches.iter().map(|batch| batch.count_keys_below(end_bin)).sum();
        bands.push(Band {
            bins: first_bin..end_bin,
            bin_ends: bin_ends.split_off_mut(..(end_bin - first_bin) as usize).expect("the bands add up to the whole"),
            first_index: first_index as u32,
            sorted: sorted.split_off_mut(..end_index - first_index).expect("the bands add up to the whole"),
        });
        first_bin = end_bin;
        first_index = end_index;
    }
    bands
}

impl Band<'_> {
    /// Does the counting sort for this band's bins.
    fn fill(self, batches: &[KeyedBatch]) {
        // Each bin's slot holds first its count, then its start, and then moves on as it fills, to finish at its end.
        let Self { bins, bin_ends: slots, first_index, sorted } = self;
        let sources = batches.iter().filter(|batch| batch.overlaps(&bins));
        // A key from another band falls outside the slots, as one from an earlier band wraps around.
        let slot_of = |key: u32| key.wrapping_sub(bins.start) as usize;

        slots.fill(0);
        for batch in sources.clone() {
            for &key in batch.keys {
                if let Some(count) = slots.get_mut(slot_of(key)) {
                    *count += 1;
                }
            }
        }
        let mut start = first_index;
        for slot in slots.iter_mut() {
            let count = *slot;
            *slot = start;
            start += count;
        }
        for batch in sources {
            for (particle, &key) in (batch.first..).zip(batch.keys) {
                if let Some(next_index) = slots.get_mut(slot_of(key)) {
                    sorted[(*next_index - first_index) as usize] = particle;
                    *next_index += 1;
                }
            }
        }
    }
}
