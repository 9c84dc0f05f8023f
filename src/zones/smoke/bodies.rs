//! Lets bodies that move push the air. Their cells are walls to it already, as any solid's are.

use super::grid_cells::column_filled_by;
use crate::world::{Region, SmokeZone, World};

/// A body that is slower than this at every point, in pixels a tick, does not stir the air.
const SLOWEST_STIRRING: f32 = 0.02;
/// A faster face pushes the air no harder than one of this speed, in pixels a tick.
const FASTEST_STIRRING: f32 = 4.0;

/// Tells the air how fast each face of each body is moving into it.
pub fn stir_with_bodies(world: &World, smoke_zone: &mut SmokeZone, region: Region) {
    for body in &world.layers.bodies.list {
        if body.state.velocity.greatest_within(body.radius) < SLOWEST_STIRRING
            || !body.layout.area.overlaps(region.area)
        {
            continue;
        }
        let raster = body.layout.raster;
        let frame = body.frame();
        for face in body.shape.faces() {
            let velocity = body.velocity_at(frame.point_to_world(face.middle())).clamp_length_max(FASTEST_STIRRING);
            let speed = velocity.dot(frame.direction_to_world(face.normal()));
            let material = world.material(raster.to_world(face.cell));
            for cell in column_filled_by(smoke_zone, region, raster.to_world(face.outside()), material) {
                smoke_zone.air.add_wall_flow(cell, speed);
                smoke_zone.idle = Some(0);
            }
        }
    }
}
