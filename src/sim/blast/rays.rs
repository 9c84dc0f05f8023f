//! Straight lines out from a centre, which between them cross every cell around it.
//!
//! A ray steps along one axis at a time, so it cannot slip between two cells that touch at a corner. What stops a ray
//! casts a shadow.

use super::effects::UNBREAKABLE;
use crate::{
    registry::{EMPTY, Kind},
    world::{Mask, Pos, Ray, World},
};

/// The length of an offset, in cells.
pub fn length(offset: [i32; 2]) -> f32 {
    ((offset[0] * offset[0] + offset[1] * offset[1]) as f32).sqrt()
}

/// New rays that cross every cell within `reach`: one toward each cell on the border of the square around that circle.
pub fn fan(reach: f32) -> Vec<Ray> {
    let half_side = reach.ceil() as i32;
    let mut rays = Vec::new();
    for along in -half_side..half_side {
        for aim in [[along, -half_side], [half_side, along], [-along, half_side], [-half_side, -along]] {
            rays.push(Ray { aim, offset: [0, 0], share: 1.0, depth: 0 });
        }
    }
    rays
}

/// The offset of the next cell of a ray. It is always farther from the centre.
#[inline]
pub fn next_offset(ray: &Ray) -> [i32; 2] {
    let [x, y] = ray.offset;
    let [aim_x, aim_y] = ray.aim;
    let crosses_x_next = (2 * x.abs() + 1) * aim_y.abs() < (2 * y.abs() + 1) * aim_x.abs();
    if crosses_x_next { [x + aim_x.signum(), y] } else { [x, y + aim_y.signum()] }
}

/// Whether the cell at `pos` stops a ray, as the edge of the world does.
#[inline(always)]
pub fn stops_rays(world: &World, pos: Pos) -> bool {
    let material = world.material(pos);
    material.kind == Kind::Solid || material.numbers.hardness >= UNBREAKABLE
}

/// Lists once each cell of matter that a ray from `centre` gets to within `reach`, before it is stopped or leaves the
/// offsets that are `inside`. `seen` is a buffer, whose contents do not matter.
pub fn loose_cells(
    world: &World,
    centre: Pos,
    reach: f32,
    inside: impl Fn([i32; 2]) -> bool,
    seen: &mut Mask,
) -> Vec<Pos> {
    seen.clear();
    let mut cells = Vec::new();
    for mut ray in fan(reach) {
        loop {
            ray.offset = next_offset(&ray);
            let pos = centre + ray.offset;
            if length(ray.offset) > reach || !inside(ray.offset) {
                break;
            }
            if world.id(pos) == EMPTY {
                continue;
            }
            if stops_rays(world, pos) {
                break;
            }
            if !seen.contains(pos) {
                seen.add(pos);
                cells.push(pos);
            }
        }
    }
    cells
}
