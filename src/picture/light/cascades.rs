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

use std::f32::consts::TAU;

use crate::workers::vectorised;

/// Lines of numbers, with zeros between them, so that a line can be read shifted to either side.
#[derive(Default)]
struct Lines {
    values: Vec<f32>,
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
            *self = Self { values: vec![0.0; (count + 1) * (length + padding) + padding], count, length, padding };
        }
    }

    #[inline(always)]
    fn start_of(&self, line: usize) -> usize {
        self.padding + line.min(self.count) * (self.length + self.padding)
    }

    #[inline(always)]
    fn shifted(&self, line: usize, shift: isize) -> &[f32] {
        let most = self.padding as isize;
        &self.values[self.start_of(line).wrapping_add_signed(shift.clamp(-most, most))..][..self.length]
    }

    #[inline(always)]
    fn line_mut(&mut self, line: usize) -> &mut [f32] {
        let start = self.start_of(line);
        &mut self.values[start..][..self.length]
    }
}

/// The rays and the cones of one level. Each list has those of the first line of probes, then of the next, and so on.
#[derive(Default)]
struct Level {
    radiance: Lines,
    passing: Lines,
    /// The light in each cone, as a share of the mean over all directions.
    cones: Lines,
    /// The share of a full turn that each cone takes in.
    widths: Vec<f32>,
    /// How many lines apart its probes are, which is also how many cones each has.
    spacing: usize,
    probe_lines: usize,
}

/// One ray of each probe in a line.
struct Rays<'a> {
    radiance: &'a [f32],
    passing: &'a [f32],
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
            self.widths = (0..spacing).map(|cone| (angle_of(cone + 1) - angle_of(cone)) / TAU).collect();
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
    fn cone(&self, line: usize, cone: usize, shift: isize) -> &[f32] {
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
            radiance[probe] = near_radiance[probe] + near_passing[probe] * far_radiance[probe];
            *passing = near_passing[probe] * far_passing[probe];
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
                0.5 * (radiance[probe] + near_radiance[probe] + near_passing[probe] * far_radiance[probe]);
            *passing = flushed(0.5 * (*passing + near_passing[probe] * far_passing[probe]));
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
                *light = 0.5 * self.widths[cone] * (first + second);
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
                light.fill(0.0);
                for (half, ray) in [(2 * cone, cone), (2 * cone + 1, cone + 1)] {
                    let (width, end) = (above.widths[half], self.end_of(ray));
                    if line % 2 == 1 {
                        add_light(light, 1.0, width, self.rays(line, ray, 0), above.cone(line / 2 + 1, half, end));
                    } else {
                        // The level above has a probe here too. Its light alone would not match that of the lines beside.
                        add_light(
                            light,
                            0.5,
                            width,
                            above.rays(line / 2, 2 * ray, 0),
                            above.cone(line / 2 + 1, half, 2 * end),
                        );
                        for (light, own) in light.iter_mut().zip(above.cone(line / 2, half, 0)) {
                            *light += 0.5 * own;
                        }
                    }
                }
            }
        }
        self.cones = cones;
    }
}

/// Adds a `weight` of what `rays` gather for a cone of `width`, and of what passes them from `beyond`.
#[inline(always)]
fn add_light(light: &mut [f32], weight: f32, width: f32, rays: Rays, beyond: &[f32]) {
    let [radiance, passing, beyond] = [rays.radiance, rays.passing, beyond].map(|line| &line[..light.len()]);
    for (probe, light) in light.iter_mut().enumerate() {
        *light += weight * (width * radiance[probe] + flushed(passing[probe]) * beyond[probe]);
    }
}

/// Takes a share that is too small to see for none. Products of such shares would be subnormal, and those are slow.
#[inline(always)]
fn flushed(share: f32) -> f32 {
    if share < 1e-6 { 0.0 } else { share }
}

/// The buffers for tracing. They are kept only to save allocating them in every frame.
#[derive(Default)]
pub struct Cascades {
    emission: Lines,
    passing: Lines,
    levels: Vec<Level>,
}

impl Cascades {
    /// Finds the light that reaches each block from the lines after its own. `block_at` gives the emission and the
    /// passing share of a block, by its line and its place in that.
    pub fn trace(&mut self, lines: usize, length: usize, block_at: impl Fn(usize, usize) -> (f32, f32)) {
        self.emission.reshape(lines, length, 1);
        self.passing.reshape(lines, length, 1);
        for line in 0..lines {
            for (place, (emission, passing)) in
                self.emission.line_mut(line).iter_mut().zip(self.passing.line_mut(line)).enumerate()
            {
                (*emission, *passing) = block_at(line, place);
            }
        }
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

    /// The light that the last trace has found for each block of a line.
    pub fn light_of(&self, line: usize) -> &[f32] {
        self.levels[0].cone(line, 0, 0)
    }
}
