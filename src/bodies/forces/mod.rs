//! The forces on a body, other than those of contacts and joints.
//!
//! They are summed over the faces of its true outline, so that they change smoothly as it moves. Only to learn what
//! lies against a face is the grid read, at the face's *probe*: the place that the raster gives the cell beyond it.

mod buoyancy;
mod drag;
pub mod gas;
mod grains;
mod level;
mod seepage;

use self::drag::Drag;
use super::{solving::SUBSTEPS, terrain::Terrain};
use crate::{
    geometry::{Inertia, Twist, Vec2},
    world::{
        Pos, World,
        bodies::{Body, Face, Matter},
    },
    zones::Thrust,
};

/// The slowing of a disc that rolls, as a share of gravity. Without it, one would never come to rest.
const ROLLING_RESISTANCE: f32 = 0.012;

/// What acts on a body in one tick.
#[derive(Default)]
pub struct Load {
    /// The force and the torque, with its weight.
    pub force: Twist,
    /// The inertia of the liquid and the cargo that have to move with it.
    pub added: Inertia,
    /// The most force with which the ground around it resists a push sideways.
    pub sideways_grip: f32,
    /// The most torque with which it resists a turn.
    pub turning_grip: f32,
}

/// One face of a body, as it lies in the world.
struct Probe {
    /// The place that is read for it, and what is there.
    pos: Pos,
    matter: Matter,
    /// The middle of the face, from the centre of mass.
    arm: Vec2,
    /// The unit vector that points out of the face.
    normal: Vec2,
}

/// Works out what acts on a body.
pub fn load_on(world: &World, body: &Body, terrain: &Terrain, thrusts: &[Thrust]) -> Load {
    let inertia = body.state.weight.inertia;
    let gravity = Twist { linear: body.gravity(world.settings()), angular: 0.0 };
    let mut load = Load { force: inertia.force_for(gravity), ..Load::default() };
    if body.shape.disc.is_some() && !body.contacts.is_empty() {
        let most_torque = ROLLING_RESISTANCE * gravity.linear.length() * inertia.mass * body.radius;
        load.force.angular -= (body.state.velocity.angular * inertia.moment).clamp(-most_torque, most_torque);
    }
    let mut drag = Drag::new(body.state.velocity);
    let mut lift_by_seepage = None;
    let is_in_zone = thrusts.iter().any(|thrust| thrust.body == body.id);
    for (number, outline) in body.shape.outlines.iter().enumerate().filter(|_| terrain.has_loose_matter) {
        let probes = probe_outline(world, body, outline);
        load.force += buoyancy::on_outline(world, body, &probes);
        for probe in probes.iter().filter(|probe| matches!(probe.matter, Matter::Liquid | Matter::Grain)) {
            drag.add_face(world, probe, &mut load);
            grains::add_face(world, terrain, probe, &mut load);
        }
        if is_in_zone && number == 0 {
            lift_by_seepage = seepage::lift_on(world, body, &probes);
        }
    }
    let cargo = load.added;
    let up = Vec2::Y * -world.down() as f32;
    let mut lift_by_particles = 0.0;
    for thrust in thrusts.iter().filter(|thrust| thrust.body == body.id) {
        let moved = inertia + thrust.added;
        load.added += thrust.added;
        load.force += moved.force_for(steady_part(thrust)) + thrust.added.force_for(gravity);
        // The rest of the thrust has been added to the velocity, as if the liquid had had no cargo to move.
        load.force += cargo.force_for(steady_part(thrust) - thrust.speeding);
        lift_by_particles += (moved.force_for(thrust.speeding) + thrust.added.force_for(gravity)).linear.dot(up);
    }
    if let Some(lift) = lift_by_seepage {
        load.force.linear += up * (lift - lift_by_particles).max(0.0);
    }
    load.force += drag.force(inertia + load.added);
    if world.layers.pressure.has_enclosed() {
        gas::press(world, body, &mut load);
    }
    load
}

fn probe_outline(world: &World, body: &Body, outline: &[Face]) -> Vec<Probe> {
    let frame = body.frame();
    let probe = |face: &Face| {
        let pos = body.layout.raster.to_world(face.outside());
        let arm = frame.direction_to_world(face.middle() - frame.centre);
        Probe { pos, matter: world.matter_at(pos), arm, normal: frame.direction_to_world(face.normal()) }
    };
    outline.iter().map(probe).collect()
}

/// Wakes each body that particles have touched, and gives it the part of their thrust that acts at once.
pub fn take_thrusts(world: &mut World, thrusts: &[Thrust]) {
    for thrust in thrusts {
        let Some(body) = world.layers.bodies.get_mut(thrust.body) else { continue };
        if body.is_asleep() {
            body.wake();
        }
        body.state.velocity = body.limited(body.state.velocity + thrust.speeding - steady_part(thrust));
    }
}

/// The part of a thrust that is spread evenly over the tick, as an acceleration. The rest acts at the start.
///
/// The liquid has already moved as if the body went by the thrust's path. With this split, a body that nothing else
/// touches ends the tick in the very place, and at the very speed, that the liquid expects.
fn steady_part(thrust: &Thrust) -> Twist {
    let substeps = SUBSTEPS as f32;
    (thrust.speeding - thrust.shift) * (2.0 * substeps / (substeps - 1.0))
}
