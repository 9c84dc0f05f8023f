//! How much of the sky, and of the sun, each block can see. Both are shares from 0 to 1 in each channel.

use glam::{Vec3A, Vec4};

use super::{Lattice, optics::Optic};
use crate::{
    registry::Kind,
    world::{Pos, World},
};

/// Skylight finds its way round corners. This is the share of it that is left after each cell of such a way.
const KEPT_PER_CELL: f32 = 0.993;
/// The sky stays the backdrop behind a thin wall. This is the share of that which is left after each dense cell.
const OUTDOORS_KEPT_PER_CELL: f32 = 0.93;
/// Each round lets it turn two more corners.
const ROUNDS: usize = 2;

pub struct Daylight {
    /// Its fourth number is how far out of doors the block is, which falls to 0 under thick ground.
    pub sky: Vec<Vec4>,
    pub sun: Vec<Vec3A>,
}

/// Traces both. `slant` is the cells that sunlight goes to the right for each that it goes down.
pub fn trace(world: &World, lattice: &Lattice, optics: &[Optic], slant: f32) -> Daylight {
    let passing = Vec::from_iter(optics.iter().map(|optic| Vec3A::from(optic.passing) * Vec3A::from(optic.passing)));
    let overhead = find_open_columns(world, lattice);
    let mut sky = vec![Vec4::ZERO; lattice.count()];
    let mut falling = Vec::from_iter(overhead.iter().map(|light| light.extend(light.x)));
    let outdoors_kept = OUTDOORS_KEPT_PER_CELL.powi(lattice.block);
    let entering = |index: usize| passing[index].extend(if optics[index].is_dense { outdoors_kept } else { 1.0 });
    for start in (0..sky.len()).step_by(lattice.columns) {
        for (index, light) in (start..).zip(&mut falling) {
            *light = visible(*light * entering(index));
            sky[index] = *light;
        }
    }
    let kept = KEPT_PER_CELL.powi(lattice.block);
    for _ in 0..ROUNDS {
        spread(&mut sky, lattice.columns, |index| entering(index) * kept);
    }
    Daylight { sky, sun: shine_down(&passing, &overhead, slant) }
}

/// For each column of the lattice, full light if nothing solid or heaped lies over it in the world, and otherwise none.
fn find_open_columns(world: &World, lattice: &Lattice) -> Vec<Vec3A> {
    let movers = &world.registry().tables.movers;
    let is_open = |column: usize| {
        let x = lattice.area.left + column as i32 * lattice.block;
        let mut above = (0..lattice.area.top).rev().map(|y| movers[world.id(Pos::new(x, y)).index()].kind);
        above.all(|kind| matches!(kind, Kind::Gas | Kind::Liquid))
    };
    (0..lattice.columns).map(|column| Vec3A::splat(f32::from(is_open(column)))).collect()
}

/// Sends parallel light down from `overhead`. Each block takes it from the one above and the one beside that.
fn shine_down(passing: &[Vec3A], overhead: &[Vec3A], slant: f32) -> Vec<Vec3A> {
    let columns = overhead.len();
    let mut light = Vec::with_capacity(passing.len());
    light.extend(overhead.iter().zip(passing).map(|(light, passing)| *light * *passing));
    for start in (columns..passing.len()).step_by(columns) {
        for column in 0..columns {
            let toward_sun = if slant > 0.0 { column.saturating_sub(1) } else { (column + 1).min(columns - 1) };
            let (above, diagonal) = (start - columns + column, start - columns + toward_sun);
            // Light does not slip between two walls that touch at a corner.
            let is_corner_shut = passing[above] == Vec3A::ZERO && passing[start + toward_sun] == Vec3A::ZERO;
            let slanting = if is_corner_shut { Vec3A::ZERO } else { light[diagonal] };
            let arriving = light[above].lerp(slanting, slant.abs()) * passing[start + column];
            light.push(Vec3A::from_vec4(visible(arriving.extend(0.0))));
        }
    }
    light
}

/// Takes light that is too faint to see for none, before it becomes subnormal and slow.
#[inline]
fn visible(light: Vec4) -> Vec4 {
    Vec4::select(light.cmplt(Vec4::splat(1e-6)), Vec4::ZERO, light)
}

/// Raises each block to the share of its brightest side neighbour that is `kept` on entering it. One call carries light
/// down and to the right, and then up and to the left, as far as it goes.
#[inline]
pub fn spread(light: &mut [Vec4], columns: usize, kept: impl Fn(usize) -> Vec4) {
    for start in (0..light.len()).step_by(columns) {
        let mut beside = Vec4::ZERO;
        for index in start..start + columns {
            let above = index.checked_sub(columns).map_or(Vec4::ZERO, |above| light[above]);
            beside = light[index].max(visible(above.max(beside) * kept(index)));
            light[index] = beside;
        }
    }
    for start in (0..light.len()).step_by(columns).rev() {
        let mut beside = Vec4::ZERO;
        for index in (start..start + columns).rev() {
            let below = light.get(index + columns).copied().unwrap_or_default();
            beside = light[index].max(visible(below.max(beside) * kept(index)));
            light[index] = beside;
        }
    }
}
