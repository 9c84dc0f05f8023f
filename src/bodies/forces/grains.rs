//! What resting grains do to a body, besides bearing it: they weigh on it, and they hold it from the sides.

use super::{Load, Probe};
use crate::{
    bodies::terrain::{Terrain, is_resting_grain},
    geometry::{Inertia, Twist, Vec2},
    world::{World, bodies::mass_of},
};

/// No more grains than this weigh on one face. In a deeper heap, the rest are borne by those beside them.
const DEEPEST_LOAD: i32 = 64;
/// Ground resists a push from the side with this many times the weight of what lies over it. It is Rankine's
/// coefficient of passive earth pressure for a sand.
const PASSIVE_PRESSURE: f32 = 3.0;

/// Adds what the grain against one face does, if there is one at rest.
pub fn add_face(world: &World, terrain: &Terrain, probe: &Probe, load: &mut Load) {
    let down = world.down();
    let column = (0..DEEPEST_LOAD).map(|height| probe.pos + [0, -height * down]);
    let mass: f32 =
        column.take_while(|&pos| is_resting_grain(world, pos)).map(|pos| mass_of(world.material(pos))).sum();
    let weight = mass * world.settings().gravity.abs();
    let upwardness = -probe.normal.y * down as f32;
    if terrain.ground.contains(probe.pos.x, probe.pos.y) {
        // Whichever way the body goes, only half its faces press on the ground.
        let grip = weight * PASSIVE_PRESSURE / 2.0;
        load.sideways_grip += grip * probe.normal.x.abs();
        load.turning_grip += grip * (probe.normal.x * probe.arm.y).abs();
    } else if upwardness > 0.0 {
        load.force += Twist::acting_at(Vec2::Y * down as f32 * weight * upwardness, probe.arm);
        load.added += Inertia::against_face(mass * upwardness, probe.arm, Vec2::Y);
    }
}
