//! Throws bodies and crumbs away from blasts.
//!
//! A blast presses on each face that is turned toward it, so a thin plank flies and a lump of iron hardly stirs.

use crate::{
    geometry::{Twist, Vec2},
    world::{
        Pos, World,
        bodies::{Body, BodyBlast, Matter},
        shapes::{self, Rect},
    },
};

/// A blast is felt out to this many times its radius.
const REACH: f32 = 2.0;
/// The impulse on a face at the centre of a blast, in mass × cells a tick, for each root of a cell of its radius.
const FACE_IMPULSE: f32 = 7.0;
/// The speed of a crumb there, in cells a tick, likewise.
const CRUMB_SPEED: f32 = 0.8;
/// The most speed that all of a tick's blasts add to a body, in cells a tick. Nothing outruns the gas that drives it.
const MOST_SPEED: f32 = 7.0;
/// How much a push is turned upward, as the ground throws back what is driven into it.
const LIFT: f32 = 0.35;

/// Lets the blasts of the last tick act.
pub fn throw(world: &mut World) {
    let blasts = std::mem::take(&mut world.layers.bodies.blasts);
    if blasts.is_empty() {
        return;
    }
    for index in 0..world.layers.bodies.list.len() {
        let body = &world.layers.bodies.list[index];
        let mut impulse = Twist::ZERO;
        for blast in blasts.iter().filter(|blast| area_of(blast).overlaps(body.layout.area)) {
            impulse += impulse_on(world, body, blast);
        }
        if impulse != Twist::ZERO {
            let change = body.state.weight.inertia.response_to(impulse);
            let velocity =
                body.state.velocity + change * (MOST_SPEED / change.greatest_within(body.radius / 2.0)).min(1.0);
            world.layers.bodies.list[index].set_velocity(velocity);
        }
    }
    for blast in &blasts {
        let crumbs: Vec<Pos> = world.layers.bodies.crumbs.cells_in(area_of(blast)).collect();
        for pos in crumbs {
            let push = push_at(world, blast, pos.middle(), pos) * CRUMB_SPEED;
            if push != Vec2::ZERO {
                let velocity = Vec2::from(world.cell(pos).velocity()) + push;
                world.set_velocity(pos, velocity.clamp_length_max(MOST_SPEED).into());
            }
        }
    }
}

fn area_of(blast: &BodyBlast) -> Rect {
    Rect::between(blast.centre, blast.centre).grown((blast.radius * REACH) as i32 + 1)
}

fn impulse_on(world: &World, body: &Body, blast: &BodyBlast) -> Twist {
    let frame = body.frame();
    let mut impulse = Twist::ZERO;
    for face in body.shape.faces() {
        let point = frame.point_to_world(face.middle());
        let facing = frame.direction_to_world(face.normal()).dot((blast.centre.middle() - point).normalize_or_zero());
        if facing > 0.0 {
            let push = push_at(world, blast, point, Pos::containing(frame.point_to_world(face.cell.middle())));
            impulse += Twist::acting_at(push * facing * FACE_IMPULSE, point - frame.position);
        }
    }
    impulse
}

/// The direction and the strength of a blast at a point of the cell `pos`. It is zero behind anything fixed.
fn push_at(world: &World, blast: &BodyBlast, point: Vec2, pos: Pos) -> Vec2 {
    let offset = point - blast.centre.middle();
    let nearness = 1.0 - offset.length() / (blast.radius * REACH).max(1.0);
    if nearness <= 0.0 || shapes::line(blast.centre, pos).skip(1).any(|on| world.matter_at(on) == Matter::Fixed) {
        return Vec2::ZERO;
    }
    (offset.normalize_or_zero() - Vec2::Y * world.down() as f32 * LIFT) * nearness * blast.radius.sqrt()
}
