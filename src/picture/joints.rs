//! Paints joints: a rope as a cord that sags, a spring as a zigzag, a slider as its track, and the rest as pins.

use super::{
    canvas::Canvas,
    coat::{Edge, Medium},
    color::Rgb,
    shading::Look,
};
use crate::world::{
    Pos, SIDES, World,
    bodies::{Joint, JointKind},
    shapes::Rect,
};

const ROPE_COLOR: Rgb = [201.0, 170.0, 116.0];
const STEEL_COLOR: Rgb = [206.0, 214.0, 226.0];
const MOTOR_COLOR: Rgb = [255.0, 176.0, 64.0];
/// The colour of a slider's track, and of the ring around a pin.
const DARK_COLOR: Rgb = [70.0, 75.0, 92.0];

/// An area that holds all that is painted for a joint.
pub fn area(world: &World, joint: &Joint) -> Rect {
    let pin = Pos::containing(world.layers.bodies.point_of(&joint.ends[0]));
    joint.cells(world).into_iter().fold(Rect::between(pin, pin), Rect::including).grown(1)
}

/// Paints a joint. A track lies behind solids, and all else in front of them.
pub fn paint(canvas: &mut Canvas, world: &World, joint: &Joint) {
    let mut plot = |pos: Pos, color: Rgb| canvas.lay(pos, Look::plain(color, 1.0), Medium::Air, Edge::Sharp);
    let color = match joint.kind {
        JointKind::Rope => ROPE_COLOR,
        JointKind::Slider => DARK_COLOR,
        JointKind::Spring | JointKind::Hinge | JointKind::Weld => STEEL_COLOR,
    };
    for pos in joint.cells(world) {
        if joint.kind != JointKind::Slider || world.matter_at(pos).is_loose() {
            plot(pos, color);
        }
    }
    if !joint.kind.spans() {
        let pin = Pos::containing(world.layers.bodies.point_of(&joint.ends[0]));
        let ring = if joint.kind == JointKind::Weld { [[-1, -1], [1, -1], [-1, 1], [1, 1]] } else { SIDES };
        for offset in ring {
            plot(pin + offset, DARK_COLOR);
        }
        plot(pin, if joint.options.speed.is_some() { MOTOR_COLOR } else { STEEL_COLOR });
    }
}
