//! What rapier solves as joints: the world's own, the player's hand, and the grip of the ground.

use rapier2d::prelude::*;

use super::{
    Member,
    engine::{Engine, SUBSTEPS},
    narrow_phase::to_parry,
};
use crate::{
    bodies::joints::{motor_force, motor_speed, reduced_mass},
    geometry::Vec2,
    world::{
        World,
        bodies::{Hand, Joint, JointEnd, JointKind},
    },
};

/// How sharply a motor makes up a difference in speed, for each tick. It is so high that only its force limits it.
const MOTOR_GAIN: f32 = 1e4;
/// The hand pulls as a spring of this stiffness and damping for each unit of mass, which just fails to overshoot.
const HAND_STIFFNESS: f32 = 0.25;
const HAND_DAMPING: f32 = 1.0;
/// The most that the hand can speed a body up, in cells/tick². It is far above gravity, but cannot crush a wall.
const HAND_ACCELERATION: f32 = 1.0;
/// The share of its spin that a body in the hand loses in a tick, so that it hangs and does not whirl.
const HAND_SPIN_DAMPING: f32 = 0.15;

/// Adds all the constraints on `members`. Returns the world's joints among them, each by its place in the list.
pub fn add_all(engine: &mut Engine, world: &World, members: &[Member]) -> Vec<(usize, ImpulseJointHandle)> {
    let bodies = &world.layers.bodies;
    let mut added = Vec::new();
    for (index, joint) in bodies.joints.iter().enumerate() {
        let handles = joint.ends.map(|end| match end.body() {
            Some(id) => engine.handles.get(&bodies.index_of(id)?).copied(),
            None => Some(engine.ground),
        });
        // rapier's motors drive the second body, and ours the first.
        if let [Some(driven), Some(base)] = handles
            && driven != base
        {
            added.push((index, engine.physics.impulse_joints.insert(base, driven, convert(world, joint), false)));
        }
    }
    for member in members {
        let handle = engine.handles[&member.index];
        let body = &bodies.list[member.index];
        if let Some(hand) = bodies.hand.filter(|hand| hand.body == body.id) {
            let mass = (body.state.weight.inertia + member.load.added).mass;
            let arm = body.frame().point_to_world(hand.anchor) - body.state.pose.position;
            engine.physics.impulse_joints.insert(engine.ground, handle, pull_of(hand, arm, mass), false);
        }
        if member.load.sideways_grip > 0.0 {
            engine.physics.impulse_joints.insert(
                engine.ground,
                handle,
                grip_on(member, body.state.pose.position),
                false,
            );
        }
    }
    added
}

fn convert(world: &World, joint: &Joint) -> GenericJoint {
    let bodies = &world.layers.bodies;
    let frame_of = |end: &JointEnd| {
        let origin = bodies.frame_of(end).position;
        let [cosine, sine] = bodies.direction_of(end).to_array();
        Pose::from_parts(to_parry(bodies.point_of(end) - origin), Rotation::from_cos_sin_unchecked(cosine, sine))
    };
    let options = joint.options;
    let length = options.length.unwrap_or(0.0);
    let mut converted: GenericJoint = match joint.kind {
        JointKind::Hinge => GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
        JointKind::Slider => GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
        JointKind::Weld => GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES),
        JointKind::Rope => RopeJoint::new(length).into(),
        JointKind::Spring => {
            let critical_damping = 2.0 * (options.stiffness * reduced_mass(bodies, &joint.ends)).sqrt();
            SpringJoint::new(length, options.stiffness, options.damping * critical_damping).into()
        }
    };
    converted.set_local_frame1(frame_of(&joint.ends[1])).set_local_frame2(frame_of(&joint.ends[0]));
    if joint.kind == JointKind::Slider && options.length.is_some() {
        converted.set_limits(JointAxis::LinX, [0.0, length]);
    }
    if let Some(speed) = motor_speed(world, joint) {
        let axis = if joint.kind == JointKind::Hinge { JointAxis::AngX } else { JointAxis::LinX };
        converted.set_motor_velocity(axis, speed, MOTOR_GAIN).set_motor_max_force(axis, motor_force(bodies, joint));
    }
    converted
}

/// The pull of the hand on the point at `arm` from the centre of a body with this mass.
fn pull_of(hand: Hand, arm: Vec2, mass: f32) -> GenericJoint {
    let mut pull = GenericJoint::new(JointAxesMask::empty());
    pull.set_local_anchor1(to_parry(hand.target)).set_local_anchor2(to_parry(arm));
    for axis in [JointAxis::LinX, JointAxis::LinY] {
        pull.set_motor_position(axis, 0.0, HAND_STIFFNESS, HAND_DAMPING);
        pull.set_motor_max_force(axis, HAND_ACCELERATION * mass);
    }
    *pull.set_motor_velocity(JointAxis::AngX, 0.0, HAND_SPIN_DAMPING)
}

/// Dry friction between a body at `position` and the ground around it: a brake of limited force.
fn grip_on(member: &Member, position: Vec2) -> GenericJoint {
    let mut grip = GenericJoint::new(JointAxesMask::empty());
    grip.set_local_anchor1(to_parry(position));
    for (axis, force) in [(JointAxis::LinX, member.load.sideways_grip), (JointAxis::AngX, member.load.turning_grip)] {
        grip.set_motor_velocity(axis, 0.0, MOTOR_GAIN).set_motor_max_force(axis, force);
    }
    grip
}

/// The force that a joint has borne at the end of the step, in mass × cells/tick².
pub fn load_of(engine: &Engine, joint: &Joint, handle: ImpulseJointHandle) -> f32 {
    let Some(solved) = engine.physics.impulse_joints.get(handle) else { return 0.0 };
    let mut impulse = Vec2::new(solved.impulses.x, solved.impulses.y);
    if joint.kind != JointKind::Hinge {
        impulse.x += solved.data.limits[0].impulse + solved.data.motors[0].impulse;
    }
    let load = impulse.length() * SUBSTEPS as f32;
    if load.is_finite() { load } else { 0.0 }
}
