//! Places the proxy cells of a zone, after the solver has moved its particles.
//!
//! A proxy cell counts as one cell of matter, so it must stand for exactly `depth` particles of one material: a
//! *group*. Groups are made afresh in every tick. Particles do not lie evenly, so some pixels have more than a group
//! and some have less. If each pixel used only its own, a pool would have holes for air to be in, and many particles
//! would have no cell. So every particle is listed under its pixel as *unplaced*, and four passes follow.
//!
//! 1. **Own pixel.** Each pixel that has a full group of its own gets a proxy cell for it. A gas or a floating powder
//!    that is in the way is raised to the air above, if that is near. In a flat zone one particle is a full group, so
//!    most are placed straight away, and are never listed.
//! 2. **Nearby.** Each pixel that still has unplaced particles searches the pixels around it, for the rest of a group
//!    and for air to put the cell in. It does so again until it has no particles left, or a search fails.
//! 3. **Holes.** Air that is left in the midst of slow liquid is filled, as [`holes`](super::holes) explains.
//! 4. **Carrying.** Each particle that is still unplaced carries its own contents until the next tick.
//!
//! This is a row of five pixels in a zone of depth 2:
//!
//! ```text
//!                   unplaced particles     proxy cells
//! at first          2   3   1   0   1      .   .   .   .   .
//! after pass 1      0   1   1   0   1      P   P   .   .   .
//! after pass 2      0   0   0   0   1      P   P   P   .   .      The last particle carries its contents.
//! ```
//!
//! Pass 1 ends before pass 2 begins, so that no pixel is taken from the particles that fill it. Placing moves no
//! particle: a search may put a proxy cell three steps from its pixel, and a hole may draw it a little further.
//!
//! On odd ticks each pixel's list is in the opposite order, so that no particle is always the one left over. The search
//! is mirrored too, so that it favours neither left nor right.

use super::{bodies::PixelFinder, holes::close_holes, placement::Placement};
use crate::{
    fluid::Vector,
    workers::Workers,
    world::{Contents, Region, SphZone, World},
};

/// Gives every particle a proxy cell, or else contents to carry. They must all be inside the zone.
/// Their ids are indices into `lifted`, and become [`ContentsAt`](crate::world::ContentsAt)s.
pub fn place_proxies(world: &mut World, sph_zone: &mut SphZone, region: Region, lifted: &[Contents], workers: Workers) {
    let SphZone { settings, particles, proxies, carried, heads, proxy_indices, solver, .. } = sph_zone;
    let finder = PixelFinder::new(world, &solver.moving_walls, region);
    let mut placement = Placement::new(world, particles, lifted, proxies, region, heads);

    let mut unfinished_pixels = Vec::new();
    for pos in placement.list_particles(&finder, workers) {
        placement.place_in_own_pixel(pos);
        if placement.first_material(pos).is_some() {
            unfinished_pixels.push(pos);
        }
    }
    for &pos in &unfinished_pixels {
        placement.place_nearby(pos);
    }
    close_holes(&mut placement, step_against(settings.gravity), proxy_indices, workers);
    for &pos in &unfinished_pixels {
        placement.carry_contents(pos, carried);
    }
}

/// Returns the step to a side that goes most nearly against a gravity. With no gravity it is upward.
fn step_against(gravity: Vector) -> [i32; 2] {
    let [x, y, _] = gravity;
    let against = |component: f32| if component < 0.0 { 1 } else { -1 };
    if x.abs() > y.abs() { [against(x), 0] } else { [0, against(y)] }
}
