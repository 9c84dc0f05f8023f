//! How much daylight reaches each pixel of a space.
//!
//! Walls run through the whole depth, so the light is the same at every z. It comes as a few sets of parallel rays, from
//! overhead and from low on either side, and so makes shafts where it finds a window.

use glam::Vec3;

use crate::{
    picture::coat::Medium,
    registry::EMPTY,
    world::{Pos, World, shapes::Rect},
};

/// The pixels that each set of rays goes to the right for each that it goes down, and its share of the light.
const RAYS: [(i32, f32); 5] = [(-2, 0.3), (-1, 0.1), (0, 0.2), (1, 0.1), (2, 0.3)];
/// What lies within this many pixels of the space can shade it.
const SHADING_REACH: i32 = 48;
/// The share of the light that one pixel of glass or the like passes, and one of liquid.
const PASSED_BY_PANE: f32 = 0.35;
const PASSED_BY_LIQUID: f32 = 0.99;

pub struct Daylight {
    area: Rect,
    /// For each pixel of the area, in reading order, how bright its daylight looks, from 0 to 1.
    pub shares: Vec<f32>,
}

impl Daylight {
    pub fn over(world: &World, area: Rect) -> Self {
        let swept = Rect { bottom: area.bottom, ..area.grown(SHADING_REACH) }.within(world.bounds());
        let passing = Vec::from_iter(swept.cells().map(|pos| passing_at(world, pos)));
        let mut shares = vec![0.0; area.area() as usize];
        for (slant, weight) in RAYS {
            let mut row = vec![1.0; swept.width() as usize];
            for (y, passing) in (swept.top..).zip(passing.chunks(row.len())) {
                // Rays go down and then aside, a pixel at a time, so that they cannot slip between two corners.
                dim(&mut row, passing);
                for _ in 0..slant.abs() {
                    shift(&mut row, slant);
                    dim(&mut row, passing);
                }
                for x in (area.left..area.right).filter(|_| y >= area.top) {
                    shares[area.index_of(Pos::new(x, y))] += weight * row[(x - swept.left) as usize];
                }
            }
        }
        Self { area, shares: shares.into_iter().map(f32::sqrt).collect() }
    }

    /// Its share at a point in space.
    #[inline]
    pub fn at(&self, point: Vec3) -> f32 {
        self.shares[self.area.index_of(self.area.nearest_cell(Pos::under(point.into())))]
    }
}

fn dim(row: &mut [f32], passing: &[f32]) {
    for (light, passing) in row.iter_mut().zip(passing) {
        *light *= passing;
    }
}

/// Moves a row's light one pixel toward the side that `slant` is to. Full light comes in at the other end.
fn shift(row: &mut [f32], slant: i32) {
    if slant > 0 {
        row.rotate_right(1);
        row[0] = 1.0;
    } else {
        row[0] = 1.0;
        row.rotate_left(1);
    }
}

/// The share of the light that crosses a pixel. What fills only a part of the depth stops only that part of it.
fn passing_at(world: &World, pos: Pos) -> f32 {
    if world.id(pos) == EMPTY {
        return 1.0;
    }
    let material = world.material(pos);
    let passed = match Medium::of(material, f32::from(world.color(pos).opacity()) / 255.0) {
        Medium::Air | Medium::Haze => 1.0,
        Medium::Liquid => PASSED_BY_LIQUID,
        Medium::Pane => PASSED_BY_PANE,
        Medium::Grain | Medium::Wall => 0.0,
    };
    1.0 - (1.0 - passed) * material.numbers.thickness.powi(3)
}
