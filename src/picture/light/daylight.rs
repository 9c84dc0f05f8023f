//! How much of the sky, and of the sun, each block can see. Both are shares from 0 to 1 in each channel.

use glam::{Vec3A, Vec4};

use super::{Lattice, tracer::Scene};
use crate::{
    picture::fixed::from_share,
    registry::Kind,
    world::{Pos, World},
};

/// Skylight finds its way round corners. This is the share of it that is left after each cell of such a way.
const KEPT_PER_CELL: f32 = 0.993;
/// The sky stays the backdrop behind a thin wall. This is the share of that which is left after each dense cell.
const OUTDOORS_KEPT_PER_CELL: f32 = 0.93;
/// Light that is fainter than this is taken for none, before it becomes subnormal and slow.
const FAINTEST: Vec4 = Vec4::splat(1e-6);

#[derive(Default)]
pub struct Daylight {
    /// Its fourth number is how far out of doors the block is, which falls to 0 under thick ground.
    pub sky: Vec<Vec4>,
    pub sun: Vec<Vec3A>,
    /// The share of each of the sky's numbers that is left after crossing each block.
    passing: Vec<Vec4>,
}

impl Daylight {
    pub fn trace(&mut self, scene: &Scene) {
        let Scene { lattice, optics, is_under_sky, weather } = scene;
        self.sky.clear();
        self.sun.clear();
        if !weather.has_daylight {
            self.sky.resize(lattice.count(), Vec4::ZERO);
            self.sun.resize(lattice.count(), Vec3A::ZERO);
            return;
        }
        let outdoors_kept = [1.0, OUTDOORS_KEPT_PER_CELL.powi(lattice.block)];
        self.passing.clear();
        self.passing.extend(optics.iter().map(|optic| {
            let half = Vec3A::from(optic.passing.map(from_share));
            (half * half).extend(outdoors_kept[usize::from(optic.is_dense)])
        }));
        let overhead = Vec::from_iter(is_under_sky.iter().map(|&is_open| Vec3A::splat(f32::from(is_open))));
        self.shine_down(&overhead, weather.slant);

        let mut falling = Vec::from_iter(overhead.iter().map(|light| light.extend(light.x)));
        for row in self.passing.chunks(lattice.columns) {
            for (light, passing) in falling.iter_mut().zip(row) {
                *light = visible(*light * *passing);
            }
            self.sky.extend(&falling);
        }
        let kept = KEPT_PER_CELL.powi(lattice.block);
        spread(&mut self.sky, &self.passing, lattice.columns, |&passing| passing * kept);
    }

    /// Sends parallel light down from `overhead`. Each block takes it from the one above and the one beside that. `slant`
    /// is the cells that it goes to the right for each that it goes down.
    fn shine_down(&mut self, overhead: &[Vec3A], slant: f32) {
        let columns = overhead.len();
        let passing = |index: usize| Vec3A::from_vec4(self.passing[index]);
        let light = &mut self.sun;
        light.extend(overhead.iter().enumerate().map(|(column, light)| *light * passing(column)));
        light.resize(self.passing.len(), Vec3A::ZERO);
        for start in (columns..light.len()).step_by(columns) {
            for column in 0..columns {
                let toward_sun = if slant > 0.0 { column.saturating_sub(1) } else { (column + 1).min(columns - 1) };
                let (above, diagonal) = (start - columns + column, start - columns + toward_sun);
                // Light does not slip between two walls that touch at a corner.
                let is_corner_open = (passing(above) + passing(start + toward_sun)).cmpgt(Vec3A::ZERO);
                let slanting = Vec3A::select(is_corner_open, light[diagonal], Vec3A::ZERO);
                let arriving = light[above].lerp(slanting, slant.abs()) * passing(start + column);
                light[start + column] = Vec3A::from_vec4(visible(arriving.extend(0.0)));
            }
        }
    }
}

/// For each column of the lattice, whether nothing solid or heaped lies over it in the world.
pub fn find_columns_under_sky(world: &World, lattice: &Lattice) -> Vec<bool> {
    let movers = &world.registry().tables.movers;
    let is_open = |column: usize| {
        let x = lattice.area.left + column as i32 * lattice.block;
        let mut above = (0..lattice.area.top).rev().map(|y| movers[world.id(Pos::new(x, y)).index()].kind);
        above.all(|kind| matches!(kind, Kind::Gas | Kind::Liquid))
    };
    (0..lattice.columns).map(is_open).collect()
}

#[inline]
fn visible(light: Vec4) -> Vec4 {
    Vec4::select(light.cmpgt(FAINTEST), light, Vec4::ZERO)
}

/// Raises the light of each of `blocks` to the share of its brightest side neighbour's that is `kept` on entering it. One
/// call carries light down and to both sides, and then up and to both sides, as far as it goes.
#[inline]
pub fn spread<T>(light: &mut [Vec4], blocks: &[T], columns: usize, kept: impl Fn(&T) -> Vec4) {
    // Each block waits for the one beside it, so as little as can be is done between the two.
    let raise = |beside: &mut Vec4, own: &mut Vec4, last_row: &mut Vec4, block: &T| {
        let kept = kept(block);
        *beside = own.max(FAINTEST).max(*last_row * kept).max(*beside * kept);
        *own = visible(*beside);
        *last_row = *own;
    };
    let mut last_row = vec![Vec4::ZERO; columns];
    let rows = light.len() / columns;
    for start in (0..rows).chain((0..rows).rev()).map(|row| row * columns) {
        let (row, blocks) = (&mut light[start..][..columns], &blocks[start..][..columns]);
        let mut beside = Vec4::ZERO;
        for ((own, last), block) in row.iter_mut().zip(&mut last_row).zip(blocks) {
            raise(&mut beside, own, last, block);
        }
        for ((own, last), block) in row.iter_mut().zip(&mut last_row).zip(blocks).rev() {
            raise(&mut beside, own, last, block);
        }
    }
}
