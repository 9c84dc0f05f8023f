//! The light in each block, by where it has come from.
//!
//! Glow is traced for one *quarter* of the directions at a time, so that a frame need not pay for them all.

use std::cell::RefCell;

use glam::Vec3A;

use super::{
    Lattice,
    cascades::{Cascades, Direction},
    daylight::Daylight,
    optics::{GREATEST_RADIANCE, Optic},
    tracer::Scene,
};
use crate::{
    picture::fixed::{Share, from_share},
    workers::Workers,
};

pub const QUARTERS: usize = 4;

thread_local! {
    /// Each thread's buffers, for the two axes.
    static CASCADES: RefCell<[Cascades; 2]> = RefCell::default();
}

#[derive(Default)]
pub struct Sources {
    /// For each quarter and each channel, the mean radiance from its directions. It is empty if nothing glows.
    glow: [[Vec<Share>; 3]; QUARTERS],
    pub daylight: Daylight,
}

/// One thread's piece of the tracing, with where its result goes.
enum Job<'a> {
    Daylight(&'a mut Daylight),
    Glow { channel: usize, light: &'a mut Vec<Share> },
}

impl Sources {
    /// Traces one quarter of the glow again, and with every other quarter the daylight.
    pub fn trace(&mut self, quarter: usize, scene: &Scene, workers: Workers) {
        let Scene { lattice, optics, .. } = scene;
        let has_glow = optics.iter().any(|optic| optic.emission != [0; 3]);
        let mut jobs = Vec::from_iter(quarter.is_multiple_of(2).then_some(Job::Daylight(&mut self.daylight)));
        jobs.extend(self.glow[quarter].iter_mut().enumerate().map(|(channel, light)| Job::Glow { channel, light }));
        workers.for_each(&mut jobs, |job| match job {
            Job::Daylight(daylight) => daylight.trace(scene),
            Job::Glow { channel, light } if has_glow => trace_glow(quarter, *channel, lattice, optics, light),
            Job::Glow { light, .. } => light.clear(),
        });
    }

    /// Fills `glow` with the mean radiance of what glows, for some whole rows of blocks from `first_row` on.
    ///
    /// Every ray steps from a square of a chequerboard to another of the same colour, so the two colours are lit a little
    /// differently. To hide that, each block is blended with those beside it that are not walls.
    pub fn add_up_glow(&self, lattice: &Lattice, optics: &[Optic], first_row: usize, glow: &mut [Vec3A]) {
        let columns = lattice.columns;
        let start = (first_row * columns).saturating_sub(columns);
        let end = (first_row * columns + glow.len() + columns).min(lattice.count());
        let mut channels = [(); 3].map(|()| vec![0; end - start]);
        for quarter in &self.glow {
            for (sums, light) in channels.iter_mut().zip(quarter).filter(|(_, light)| !light.is_empty()) {
                for (sum, light) in sums.iter_mut().zip(&light[start..end]) {
                    *sum += light / QUARTERS as Share;
                }
            }
        }
        // The fourth number of each is 1, and all four are 0 in a wall, so that the sum of several tells how many are open.
        let light_of = |index: usize| {
            Vec3A::new(from_share(channels[0][index]), from_share(channels[1][index]), from_share(channels[2][index]))
        };
        let open = Vec::from_iter(
            (0..end - start).map(|index| light_of(index).extend(1.0) * f32::from(!optics[start + index].is_wall)),
        );
        for (row, glow) in (first_row..).zip(glow.chunks_mut(columns)) {
            let own = row * columns - start;
            let [above, below] =
                [own.checked_sub(columns).unwrap_or(own), if own + columns < open.len() { own + columns } else { own }];
            for (column, glow) in glow.iter_mut().enumerate() {
                let (left, right) = (column.saturating_sub(1), (column + 1).min(columns - 1));
                let sides = open[own + left] + open[own + right] + open[above + column] + open[below + column];
                *glow =
                    (Vec3A::from_vec4(sides) + (8.0 - sides.w) * light_of(own + column)) * (GREATEST_RADIANCE / 8.0);
            }
        }
    }
}

/// Finds one channel of the light that comes to each block from below, from the right, from above or from the left.
fn trace_glow(quarter: usize, channel: usize, lattice: &Lattice, optics: &[Optic], light: &mut Vec<Share>) {
    let direction = Direction { is_across: quarter % 2 == 1, is_backward: quarter >= 2 };
    light.resize(lattice.count(), 0);
    CASCADES.with_borrow_mut(|cascades| {
        let block_of = |optic: &Optic| (optic.emission[channel], optic.passing[channel]);
        cascades[usize::from(direction.is_across)].trace(optics, lattice.columns, direction, block_of, light);
    });
}
