//! Making joints, changing them, and keeping them in step with their cells.

use crate::{
    diagnostic::Diagnostic,
    geometry::{Vec2, wrap_angle},
    limits,
    world::{
        Pos, World,
        bodies::{Bodies, Body, BodyId, Holder, Joint, JointEnd, JointId, JointKind, JointOptions, Matter},
    },
};

/// A motor that is given no force can speed up the mass of its bodies by this many cells/tick².
const DEFAULT_MOTOR_ACCELERATION: f32 = 0.12;
/// A spring that is given no stiffness swings its bodies at this many radians a tick, which is about once a second.
const DEFAULT_SPRING_FREQUENCY: f32 = 0.1;
/// The damping of a spring that is given none.
const DEFAULT_SPRING_DAMPING: f32 = 0.15;

/// A joint that is to be made.
#[derive(Clone, Copy, Debug)]
pub struct JointSpec {
    pub kind: JointKind,
    /// What each end is fastened to. For a body, it need not say which cell.
    pub holders: [Holder; 2],
    /// Where it is, in the world.
    pub point: Vec2,
    /// The second end of a rope or a spring, or a point that gives a slider its direction.
    pub far_point: Option<Vec2>,
}

impl JointSpec {
    /// The holder for an end that is on the body `id`.
    pub fn on_body(id: BodyId) -> Holder {
        Holder::Body(id, Pos::new(0, 0))
    }
}

/// Makes a joint, with the options that suit its kind and its bodies.
pub fn join(world: &mut World, spec: JointSpec) -> Result<JointId, Diagnostic> {
    let bodies = &mut world.layers.bodies;
    if bodies.joints.len() >= limits::JOINTS {
        return Err(Diagnostic::error(format!("another joint would be past the limit of {}", limits::JOINTS)));
    }
    let JointSpec { kind, holders, point, far_point } = spec;
    if kind.spans() && far_point.is_none() {
        return Err(Diagnostic::error(format!("a {} needs a second end", kind.name())).help("give it `x2` and `y2`"));
    }
    let direction = far_point.map_or(Vec2::X, |far| far - point);
    if kind == JointKind::Slider && direction == Vec2::ZERO {
        return Err(Diagnostic::error("a slider's second point must differ from its first, to give it a direction"));
    }
    let angle = if kind == JointKind::Slider { libm::atan2f(direction.y, direction.x) } else { 0.0 };
    let second_point = if kind.spans() { point + direction } else { point };
    let ends = [make_end(bodies, holders[0], point, angle)?, make_end(bodies, holders[1], second_point, angle)?];
    if ends[0].body().is_some() && ends[0].body() == ends[1].body() {
        return Err(Diagnostic::error("a joint cannot tie a body to itself"));
    }
    let mut options = JointOptions { length: kind.spans().then(|| direction.length()), ..JointOptions::default() };
    if kind == JointKind::Spring {
        options.stiffness = reduced_mass(bodies, &ends) * DEFAULT_SPRING_FREQUENCY * DEFAULT_SPRING_FREQUENCY;
        options.damping = DEFAULT_SPRING_DAMPING;
    }
    if !options.is_valid() {
        return Err(Diagnostic::error("the ends of the joint are too far apart"));
    }
    let id = bodies.new_joint_id();
    bodies.joints.push(Joint { id, kind, ends, options, load: 0.0 });
    bodies.wake_joint(id);
    Ok(id)
}

fn make_end(bodies: &Bodies, holder: Holder, point: Vec2, angle: f32) -> Result<JointEnd, Diagnostic> {
    let Holder::Body(id, _) = holder else { return Ok(JointEnd { holder, anchor: point, angle }) };
    let body = bodies.get(id).ok_or_else(|| Diagnostic::error("the body has gone"))?;
    let anchor = body.frame().point_to_local(point);
    let holder = Holder::Body(id, body.nearest_remaining_cell(anchor));
    Ok(JointEnd { holder, anchor, angle: wrap_angle(angle - body.state.pose.angle) })
}

/// Refuses a `speed` for a kind of joint that cannot have one.
pub fn check_motor(kind: JointKind, speed: Option<f32>) -> Result<(), Diagnostic> {
    if speed.is_some() && !kind.can_have_motor() {
        let error = Diagnostic::error(format!("a {} cannot have a motor", kind.name()));
        return Err(error.help("only a hinge and a slider take a `speed`"));
    }
    Ok(())
}

/// Gives a joint other options.
pub fn change_joint(world: &mut World, id: JointId, options: JointOptions) -> Result<(), Diagnostic> {
    let bodies = &mut world.layers.bodies;
    let Some(joint) = bodies.joints.iter_mut().find(|joint| joint.id == id) else {
        return Err(Diagnostic::error("the joint has been removed"));
    };
    check_motor(joint.kind, options.speed)?;
    if !options.is_valid() {
        return Err(Diagnostic::error("an option of the joint is out of its range"));
    }
    // A hook that sets the same in every tick must not keep the bodies awake.
    if joint.options != options {
        joint.options = options;
        bodies.wake_joint(id);
    }
    Ok(())
}

/// Removes the joints that have broken or whose fixed cell has gone, and wakes the bodies of those whose motor runs.
pub fn step(world: &mut World) {
    let mut broken = Vec::new();
    let mut running = Vec::new();
    for joint in &world.layers.bodies.joints {
        let has_lost_cell =
            |end: &JointEnd| matches!(end.holder, Holder::Fixed(pos) if world.matter_at(pos) != Matter::Fixed);
        if joint.ends.iter().any(has_lost_cell) || joint.options.breaks_at.is_some_and(|most| joint.load > most) {
            broken.push(joint.id);
        } else if motor_speed(world, joint).is_some_and(|speed| speed != 0.0) {
            running.push(joint.id);
        }
    }
    for id in broken {
        world.layers.bodies.remove_joint(id);
    }
    for id in running {
        world.layers.bodies.wake_joint(id);
    }
}

/// The speed of a joint's motor, if it has one that runs in this tick.
pub fn motor_speed(world: &World, joint: &Joint) -> Option<f32> {
    let bodies = &world.layers.bodies;
    let is_charged = |end: &JointEnd| {
        let cell = match end.holder {
            Holder::World => None,
            Holder::Fixed(pos) => Some(pos),
            Holder::Body(id, cell) => bodies.get(id).and_then(|body| body.position_of(cell)),
        };
        cell.into_iter().chain([Pos::containing(bodies.point_of(end))]).any(|pos| world.is_charged(pos))
    };
    joint.options.speed.filter(|_| !joint.options.needs_charge || joint.ends.iter().any(is_charged))
}

/// The most force that a joint's motor has, or for a hinge the most torque.
pub fn motor_force(bodies: &Bodies, joint: &Joint) -> f32 {
    joint.options.force.unwrap_or_else(|| {
        let mass: f32 = bodies_at(bodies, &joint.ends).map(|body| body.state.weight.inertia.mass).sum();
        // The smaller body is taken for the wheel.
        let wheel_radius = bodies_at(bodies, &joint.ends).map(|body| body.radius).reduce(f32::min).unwrap_or(1.0);
        mass * DEFAULT_MOTOR_ACCELERATION * if joint.kind == JointKind::Hinge { wheel_radius } else { 1.0 }
    })
}

/// The mass that a force between two ends works against. A fixed end counts as infinitely heavy.
pub fn reduced_mass(bodies: &Bodies, ends: &[JointEnd; 2]) -> f32 {
    let inverse: f32 = bodies_at(bodies, ends).map(|body| body.state.weight.inertia.mass.recip()).sum();
    if inverse > 0.0 { inverse.recip() } else { 1.0 }
}

fn bodies_at<'a>(bodies: &'a Bodies, ends: &[JointEnd; 2]) -> impl Iterator<Item = &'a Body> {
    ends.iter().filter_map(|end| bodies.get(end.body()?))
}
