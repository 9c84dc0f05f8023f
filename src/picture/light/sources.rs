//! The light in each block, by where it has come from.
//!
//! Glow is traced for one *quarter* of the directions at a time, so that a frame need not pay for them all.

use std::cell::RefCell;

use glam::Vec3A;

use super::{
    Lattice,
    cascades::Cascades,
    daylight::{self, Daylight},
    optics::Optic,
};
use crate::{
    picture::{color::BLACK, weather::Weather},
    workers::Workers,
    world::World,
};

pub const QUARTERS: usize = 4;

thread_local! {
    /// Each thread's buffers, for the two axes.
    static CASCADES: RefCell<[Cascades; 2]> = RefCell::default();
}

#[derive(Default)]
pub struct Sources {
    /// For each quarter and each channel, its part of the mean radiance over all directions. It is empty if nothing glows.
    glow: [[Vec<f32>; 3]; QUARTERS],
    /// It is `None` under no sky.
    pub daylight: Option<Daylight>,
}

/// One thread's piece of the tracing, with where its result goes.
enum Job<'a> {
    Daylight(&'a mut Option<Daylight>),
    Glow { channel: usize, light: &'a mut Vec<f32> },
}

impl Sources {
    /// Traces one quarter of the glow again, and with every other quarter the daylight.
    pub fn trace(
        &mut self,
        quarter: usize,
        world: &World,
        lattice: &Lattice,
        optics: &[Optic],
        weather: &Weather,
        workers: Workers,
    ) {
        let has_glow = optics.iter().any(|optic| optic.emission != BLACK);
        let mut jobs = Vec::from_iter(quarter.is_multiple_of(2).then_some(Job::Daylight(&mut self.daylight)));
        jobs.extend(self.glow[quarter].iter_mut().enumerate().map(|(channel, light)| Job::Glow { channel, light }));
        workers.for_each(&mut jobs, |job| match job {
            Job::Daylight(daylight) => {
                **daylight = weather.has_daylight.then(|| daylight::trace(world, lattice, optics, weather.slant));
            }
            Job::Glow { channel, light } if has_glow => trace_glow(quarter, *channel, lattice, optics, light),
            Job::Glow { light, .. } => light.clear(),
        });
    }

    /// The mean radiance of what glows, in each block.
    pub fn glow(&self, lattice: &Lattice, optics: &[Optic]) -> Vec<Vec3A> {
        let mut sums = vec![Vec3A::ZERO; lattice.count()];
        for [red, green, blue] in &self.glow {
            for (sum, ((red, green), blue)) in sums.iter_mut().zip(red.iter().zip(green).zip(blue)) {
                *sum += Vec3A::new(*red, *green, *blue);
            }
        }
        without_chequer(&sums, lattice.columns, optics)
    }
}

/// Blends each block with those beside it that are not walls. Every ray steps from a square of a chequerboard to another
/// of the same colour, so the two colours are lit a little differently.
fn without_chequer(light: &[Vec3A], columns: usize, optics: &[Optic]) -> Vec<Vec3A> {
    let mut blended = Vec::with_capacity(light.len());
    for start in (0..light.len()).step_by(columns) {
        for index in start..start + columns {
            let (left, right) = (index.saturating_sub(1).max(start), (index + 1).min(start + columns - 1));
            let mut sum = 4.0 * light[index];
            for side in [left, right, index.wrapping_sub(columns), index + columns] {
                let is_open = optics.get(side).is_some_and(|optic| !optic.is_wall);
                sum += light[if is_open { side } else { index }];
            }
            blended.push(sum / 8.0);
        }
    }
    blended
}

/// Finds one channel of the light that comes to each block from below, from the right, from above or from the left.
fn trace_glow(quarter: usize, channel: usize, lattice: &Lattice, optics: &[Optic], light: &mut Vec<f32>) {
    let Lattice { columns, rows, .. } = *lattice;
    let (axis, is_backward) = (quarter % 2, quarter >= 2);
    let [(lines, line_step), (length, place_step)] =
        if axis == 0 { [(rows, columns), (columns, 1)] } else { [(columns, 1), (rows, columns)] };
    let index_of =
        |line: usize, place: usize| if is_backward { lines - 1 - line } else { line } * line_step + place * place_step;
    light.resize(lattice.count(), 0.0);
    CASCADES.with_borrow_mut(|cascades| {
        let cascades = &mut cascades[axis];
        cascades.trace(lines, length, |line, place| {
            let optic = &optics[index_of(line, place)];
            (optic.emission[channel], optic.passing[channel])
        });
        for line in 0..lines {
            for (place, &own) in cascades.light_of(line).iter().enumerate() {
                light[index_of(line, place)] = own;
            }
        }
    });
}
