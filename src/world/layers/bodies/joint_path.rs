//! The cells that a joint passes over. It has no matter there, but that is where the player sees it, and can cut it.

use super::joint::{Joint, JointId, JointKind};
use crate::{
    geometry::Vec2,
    world::{World, pos::Pos, shapes},
};

/// How many straight pieces a rope is drawn as.
const ROPE_PIECES: usize = 12;
/// A spring has a corner for this many cells of its length at rest, and they stand this far from its axis.
const SPRING_PITCH: f32 = 3.0;
const SPRING_HALF_WIDTH: f32 = 2.0;
/// How far a track with no limits is drawn to each side, in cells.
const ENDLESS_TRACK: f32 = 10.0;

impl Joint {
    /// The cells of the line that shows it. A hinge and a weld have none.
    pub fn cells(&self, world: &World) -> Vec<Pos> {
        let corners: Vec<Pos> = path_of(world, self).into_iter().map(Pos::containing).collect();
        corners.windows(2).flat_map(|ends| shapes::line(ends[0], ends[1])).collect()
    }
}

impl World {
    /// Removes each rope and spring that passes over one of `cells`.
    pub fn cut_ropes(&mut self, cells: &[Pos]) {
        let joints = &self.layers.bodies.joints;
        if joints.is_empty() {
            return;
        }
        let mut blade = self.mask();
        for &pos in cells {
            blade.add(pos);
        }
        let is_cut =
            |joint: &&Joint| joint.kind.spans() && joint.cells(self).into_iter().any(|pos| blade.contains(pos));
        let cut: Vec<JointId> = joints.iter().filter(is_cut).map(|joint| joint.id).collect();
        for id in cut {
            self.layers.bodies.remove_joint(id);
        }
    }
}

/// The corners of the line that shows a joint. For a hinge or a weld it is one point.
fn path_of(world: &World, joint: &Joint) -> Vec<Vec2> {
    let bodies = &world.layers.bodies;
    let [first, second] = joint.ends.map(|end| bodies.point_of(&end));
    let length = joint.options.length.unwrap_or(0.0);
    match joint.kind {
        JointKind::Hinge | JointKind::Weld => vec![first],
        JointKind::Slider => {
            let [back, ahead] = joint.options.length.map_or([-ENDLESS_TRACK, ENDLESS_TRACK], |length| [0.0, length]);
            [back, ahead].map(|along| second + bodies.direction_of(&joint.ends[1]) * along).into()
        }
        JointKind::Rope => {
            // A parabola of this depth is about as long as the rope.
            let slack = (length * length - first.distance_squared(second)).max(0.0);
            let sag = Vec2::Y * world.down() as f32 * (3.0 * slack).sqrt() / 4.0;
            let shares = (0..=ROPE_PIECES).map(|piece| piece as f32 / ROPE_PIECES as f32);
            shares.map(|share| first.lerp(second, share) + sag * 4.0 * share * (1.0 - share)).collect()
        }
        JointKind::Spring => {
            let corners = (length / SPRING_PITCH).clamp(4.0, 64.0) as usize;
            let across = (second - first).normalize_or_zero().perp() * SPRING_HALF_WIDTH;
            let coil = (0..corners).map(|corner| {
                first.lerp(second, (corner as f32 + 0.5) / corners as f32)
                    + if corner % 2 == 0 { across } else { -across }
            });
            [first].into_iter().chain(coil).chain([second]).collect()
        }
    }
}
