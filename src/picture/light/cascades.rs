//! Traces one channel of light from one quarter of the directions, by holographic radiance cascades (Freeman, Sannikov and Margel, 2025,
//! arXiv 2505.02041). The cost is fixed, however many things glow, and shadows are as sharp as their lights are small.
//!
//! The blocks lie in *lines* across an axis, and light is gathered from within 45° of that. At *level* n there is a
//! *probe* at each block of every 2ⁿth line. From it 2ⁿ + 1 *rays* fan out to the next such line, with 2ⁿ *cones*
//! between them:
//!
//! ```text
//! level 0      level 1        ray k ends 2k − 2ⁿ blocks to the side
//!    ╱            ╱
//!   ●            ╱
//!    ╲          ●────
//!                ╲
//!                 ╲
//! ```
//!
//! A ray has the *radiance* that it gathers, and the share of what is beyond it that *passes*. Going up the levels, each
//! ray is joined from two of the level below. Coming down, each cone's light is that of its rays, and what passes of two
//! cones of the level above. Every step does the same to a whole line of probes, so all of it is vectorised.

use crate::{
    picture::fixed::{Share, mean, times, to_share},
    simd::vectorised,
};

/// Where light is gathered from. With neither of these, that is below.
#[derive(Clone, Copy)]
pub struct Direction {
    /// Whether the lines are columns, so that light comes from the right.
    pub is_across: bool,
    /// Whether it comes from the opposite side.
    pub is_backward: bool,
}

/// Lines of shares, with zeros between them, so that a line can be read shifted to either side.
#[derive(Default)]
struct Lines {
    values: Vec<Share>,
    count: usize,
    length: usize,
    padding: usize,
}

impl Lines {
    /// Makes room for `count` lines that may be shifted by up to `reach`. What they held is not cleared.
    fn reshape(&mut self, count: usize, length: usize, reach: usize) {
        let padding = reach.min(length);
        if (self.count, self.length, self.padding) != (count, length, padding) {
            // One more line stays dark, and stands for all that are beyond the last.
            *self = Self { values: vec![0; (count + 1) * (length + padding) + padding], count, length, padding };
        }
    }

    #[inline(always)]
    fn start_of(&self, line: usize) -> usize {
        self.padding + line.min(self.count) * (self.length + self.padding)
    }

    /// The index of the first block of a `row` of the lattice, and the step to each next one.
    fn walk_of(&self, row: usize, direction: Direction) -> (usize, isize) {
        let line_step = (self.length + self.padding) as isize;
        match (direction.is_across, direction.is_backward) {
            (false, false) => (self.start_of(row), 1),
            (false, true) => (self.start_of(self.count - 1 - row), 1),
            (true, false) => (self.start_of(0) + row, line_step),
            (true, true) => (self.start_of(self.count - 1) + row, -line_step),
        }
    }

    #[inline(always)]
    fn shifted(&self, line: usize, shift: isize) -> &[Share] {
        let most = self.padding as isize;
        &self.values[self.start_of(line).wrapping_add_signed(shift.clamp(-most, most))..][..self.length]
    }

    #[inline(always)]
    fn line_mut(&mut self, line: usize) -> &mut [Share] {
        let start = self.start_of(line);
        &mut self.values[start..][..self.length]
    }
}

/// The rays and the cones of one level. Each list has those of the first line of probes, then of the next, and so on.
#[derive(Default)]
struct Level {
    radiance: Lines,
    passing: Lines,
    /// The mean radiance in each cone.
    cones: Lines,
    /// The share that each cone takes in of the one below that it is half of.
    shares: Vec<Share>,
    /// How many lines apart its probes are, which is also how many cones each has.
    spacing: usize,
    probe_lines: usize,
}

/// One ray of each probe in a line.
struct Rays<'a> {
    radiance: &'a [Share],
    passing: &'a [Share],
}

impl Level {
    fn reshape(&mut self, spacing: usize, lines: usize, length: usize) {
        self.probe_lines = lines.div_ceil(spacing);
        self.radiance.reshape(self.probe_lines * (spacing + 1), length, spacing);
        self.passing.reshape(self.probe_lines * (spacing + 1), length, spacing);
        self.cones.reshape(self.probe_lines * spacing, length, spacing);
        if self.spacing != spacing {
            self.spacing = spacing;
            let angle_of = |ray: usize| (self.end_of(ray) as f32 / spacing as f32).atan();
            let share_of = |cone: usize| {
                let first = cone / 2 * 2;
                to_share((angle_of(cone + 1) - angle_of(cone)) / (angle_of(first + 2) - angle_of(first)))
            };
            self.shares = (0..spacing).map(share_of).collect();
        }
    }

    /// How many blocks to the side a ray ends.
    #[inline(always)]
    fn end_of(&self, ray: usize) -> isize {
        2 * ray as isize - self.spacing as isize
    }

    #[inline(always)]
    fn rays(&self, line: usize, ray: usize, shift: isize) -> Rays<'_> {
        let index = line * (self.spacing + 1) + ray;
        Rays { radiance: self.radiance.shifted(index, shift), passing: self.passing.shifted(index, shift) }
    }

    #[inline(always)]
    fn cone(&self, line: usize, cone: usize, shift: isize) -> &[Share] {
        self.cones.shifted(line * self.spacing + cone, shift)
    }

    /// Makes the rays of level 0. Each goes one block on and then one aside, so that it cannot slip past a corner.
    #[inline(always)]
    fn start_rays(&mut self, emission: &Lines, passing: &Lines) {
        for line in 0..self.probe_lines {
            let blocks =
                |shift| Rays { radiance: emission.shifted(line + 1, shift), passing: passing.shifted(line + 1, shift) };
            for (ray, side) in [(0, -1), (1, 1)] {
                self.set_ray(2 * line + ray, [blocks(0), blocks(side)]);
            }
        }
    }

    /// Makes a ray of two that follow each other.
    #[inline(always)]
    fn set_ray(&mut self, index: usize, [near, far]: [Rays; 2]) {
        let (radiance, passing) = (self.radiance.line_mut(index), self.passing.line_mut(index));
        let length = radiance.len();
        let [near_radiance, near_passing, far_radiance, far_passing] =
            [near.radiance, near.passing, far.radiance, far.passing].map(|line| &line[..length]);
        for (probe, passing) in passing[..length].iter_mut().enumerate() {
            radiance[probe] = through(near_radiance[probe], near_passing[probe], far_radiance[probe]);
            *passing = times(near_passing[probe], far_passing[probe]);
        }
    }

    /// Makes a ray the mean of what it is and of two that follow each other.
    #[inline(always)]
    fn blend_ray(&mut self, index: usize, [near, far]: [Rays; 2]) {
        let (radiance, passing) = (self.radiance.line_mut(index), self.passing.line_mut(index));
        let length = radiance.len();
        let [near_radiance, near_passing, far_radiance, far_passing] =
            [near.radiance, near.passing, far.radiance, far.passing].map(|line| &line[..length]);
        for (probe, passing) in passing[..length].iter_mut().enumerate() {
            radiance[probe] =
                mean(radiance[probe], through(near_radiance[probe], near_passing[probe], far_radiance[probe]));
            *passing = mean(*passing, times(near_passing[probe], far_passing[probe]));
        }
    }

    /// Joins its rays from those of the level `below`. One that lies between two of those is the mean of both bent ways.
    #[inline(always)]
    fn join_rays(&mut self, below: &Self) {
        for line in 0..self.probe_lines {
            for ray in 0..=self.spacing {
                let (index, lower, upper) = (line * (self.spacing + 1) + ray, ray / 2, ray.div_ceil(2));
                self.set_ray(index, below.way(2 * line, lower, upper));
                if lower != upper {
                    self.blend_ray(index, below.way(2 * line, upper, lower));
                }
            }
        }
    }

    /// The ray `first` from a line of probes, and the ray `second` from where that ends.
    #[inline(always)]
    fn way(&self, line: usize, first: usize, second: usize) -> [Rays<'_>; 2] {
        [self.rays(line, first, 0), self.rays(line + 1, second, self.end_of(first))]
    }

    /// Finds the light of the last level's cones, from the rays at their sides. It has one line of probes.
    #[inline(always)]
    fn start_cones(&mut self) {
        for cone in 0..self.spacing {
            let sides = self.radiance.shifted(cone, 0).iter().zip(self.radiance.shifted(cone + 1, 0));
            for (light, (first, second)) in self.cones.line_mut(cone).iter_mut().zip(sides) {
                *light = mean(*first, *second);
            }
        }
    }

    /// Finds the light of its cones from that of the level `above`, each half of a cone along the ray at its side.
    #[inline(always)]
    fn gather_cones(&mut self, above: &Self) {
        let mut cones = std::mem::take(&mut self.cones);
        for line in 0..self.probe_lines {
            for cone in 0..self.spacing {
                let light = cones.line_mut(line * self.spacing + cone);
                let halves = [2 * cone, 2 * cone + 1];
                let (shares, ends) =
                    ([above.shares[halves[0]], above.shares[halves[1]]], [self.end_of(cone), self.end_of(cone + 1)]);
                if line % 2 == 1 {
                    let rays = [self.rays(line, cone, 0), self.rays(line, cone + 1, 0)];
                    let beyond =
                        [above.cone(line / 2 + 1, halves[0], ends[0]), above.cone(line / 2 + 1, halves[1], ends[1])];
                    gather(light, shares, rays, beyond);
                    continue;
                }
                let rays = [above.rays(line / 2, 2 * cone, 0), above.rays(line / 2, 2 * cone + 2, 0)];
                let beyond = [
                    above.cone(line / 2 + 1, halves[0], 2 * ends[0]),
                    above.cone(line / 2 + 1, halves[1], 2 * ends[1]),
                ];
                gather(light, shares, rays, beyond);
                // The level above has a probe here too. Its light alone would not match that of the lines beside.
                let own = above.cone(line / 2, halves[0], 0).iter().zip(above.cone(line / 2, halves[1], 0));
                for (light, (&first, &second)) in light.iter_mut().zip(own) {
                    *light = mean(*light, weighted(shares, [first, second]));
                }
            }
        }
        self.cones = cones;
    }
}

/// Finds the light of a cone whose halves have these `shares` of it, each from a ray and from what is `beyond` that.
#[inline(always)]
fn gather(light: &mut [Share], shares: [Share; 2], rays: [Rays; 2], beyond: [&[Share]; 2]) {
    let length = light.len();
    let (radiance, passing) = (
        [&rays[0].radiance[..length], &rays[1].radiance[..length]],
        [&rays[0].passing[..length], &rays[1].passing[..length]],
    );
    let beyond = [&beyond[0][..length], &beyond[1][..length]];
    for (probe, light) in light.iter_mut().enumerate() {
        let along = |half: usize| through(radiance[half][probe], passing[half][probe], beyond[half][probe]);
        *light = weighted(shares, [along(0), along(1)]);
    }
}

/// The radiance of a ray, with what passes it of the radiance `beyond`.
#[inline(always)]
fn through(radiance: Share, passing: Share, beyond: Share) -> Share {
    radiance.saturating_add(times(passing, beyond))
}

/// The mean radiance of a cone, from those of its halves.
#[inline(always)]
fn weighted(shares: [Share; 2], halves: [Share; 2]) -> Share {
    times(shares[0], halves[0]).saturating_add(times(shares[1], halves[1]))
}

/// The buffers for tracing. They are kept only to save allocating them in every frame.
#[derive(Default)]
pub struct Cascades {
    emission: Lines,
    passing: Lines,
    levels: Vec<Level>,
}

impl Cascades {
    /// Fills `light` with the mean radiance that reaches each of `blocks` from one direction. Both are in reading order,
    /// with so many `columns`. `shares_of` gives a block's emission and its passing share.
    pub fn trace<T>(
        &mut self,
        blocks: &[T],
        columns: usize,
        direction: Direction,
        shares_of: impl Fn(&T) -> (Share, Share),
        light: &mut [Share],
    ) {
        let rows = blocks.len() / columns;
        let (lines, length) = if direction.is_across { (columns, rows) } else { (rows, columns) };
        self.emission.reshape(lines, length, 1);
        self.passing.reshape(lines, length, 1);
        for (row, blocks) in blocks.chunks(columns).enumerate() {
            let (mut index, step) = self.emission.walk_of(row, direction);
            let (emission, passing) = (&mut self.emission.values[..], &mut self.passing.values[..]);
            for block in blocks {
                (emission[index], passing[index]) = shares_of(block);
                index = index.wrapping_add_signed(step);
            }
        }
        self.trace_lines(lines, length);
        let cones = &self.levels[0].cones;
        for (row, light) in light.chunks_mut(columns).enumerate() {
            let (mut index, step) = cones.walk_of(row, direction);
            for light in light {
                *light = cones.values[index];
                index = index.wrapping_add_signed(step);
            }
        }
    }

    /// Finds the light that reaches each block from the lines after its own.
    fn trace_lines(&mut self, lines: usize, length: usize) {
        // The last level's rays reach past the end, so that nothing lies beyond its cones.
        let level_count = lines.next_power_of_two().ilog2() as usize + 1;
        self.levels.resize_with(level_count, Level::default);
        for (number, level) in self.levels.iter_mut().enumerate() {
            level.reshape(1 << number, lines, length);
        }
        vectorised(
            #[inline(always)]
            || {
                self.levels[0].start_rays(&self.emission, &self.passing);
                for number in 1..level_count {
                    let (lower, upper) = self.levels.split_at_mut(number);
                    upper[0].join_rays(&lower[number - 1]);
                }
                self.levels[level_count - 1].start_cones();
                for number in (1..level_count).rev() {
                    let (lower, upper) = self.levels.split_at_mut(number);
                    lower[number - 1].gather_cones(&upper[0]);
                }
            },
        );
    }
}
