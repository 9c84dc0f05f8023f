//! The natives that make, change and remove joints. Their handles work as those of [`bodies`](super::bodies) do.

use super::{
    body_defs::{JointDef, JointOptionsDef},
    guards::{
        Effect::{Reads, Writes},
        Native,
    },
};
use crate::{
    bodies::{self, JointSpec},
    diagnostic::Diagnostic,
    geometry::{Vec2, wrap_angle},
    registry::{Field, Node, Read, Value, read::unknown_field},
    script::{
        access::Access,
        vm::{Arg, Reply},
    },
    world::{
        Pos, World,
        bodies::{Holder, Joint, JointEnd, JointId, JointKind, Matter},
    },
};

/// The natives behind functions of `world`. They return ids, which the prelude turns into handles.
pub const OF_WORLD: &[Native] = &[("joint", create, Writes), ("joints", list, Reads)];

/// The natives behind a handle. The last two answer a read such as `joint.speed`.
pub const OF_JOINT: &[Native] = &[
    ("stats", stats, Reads),
    ("set", set, Writes),
    ("remove", remove, Writes),
    ("exists", exists, Reads),
    ("is_option", is_option, Reads),
    ("describe", describe, Reads),
];

/// Finds the joint whose id is the first argument.
fn read_joint(access: &Access) -> Result<Joint, Diagnostic> {
    access.host.world.layers.bodies.joint(JointId(access.number(1)? as u32)).copied().ok_or_else(|| {
        Diagnostic::error("the joint has been removed").help("it may have broken; `joint.exists()` tells")
    })
}

/// `world.joint(options)` makes a joint.
fn create(access: &mut Access) -> Result<Reply, Diagnostic> {
    let [def, options] = split_fields(access.record(1)?)?;
    let options = JointOptionsDef::read_or_fail(&options)?;
    let world = access.world();
    let Some(spec) = spec_of(world, &JointDef::read_or_fail(&def)?) else { return Ok(Reply::Nil) };
    bodies::check_motor(spec.kind, options.applied_to(Default::default(), spec.kind).speed)?;
    let id = bodies::join(world, spec)?;
    if let Some(joint) = world.layers.bodies.joint(id) {
        bodies::change_joint(world, id, options.applied_to(joint.options, spec.kind))?;
    }
    Ok(Reply::Number(id.0.into()))
}

/// Parts the table of `world.joint` into the fields of a [`JointDef`] and those of a [`JointOptionsDef`].
fn split_fields(table: Node) -> Result<[Node; 2], Diagnostic> {
    let entries = table.entries().unwrap_or_default();
    let all_fields = [JointDef::FIELDS, JointOptionsDef::FIELDS].concat();
    if let Some(unknown) = entries.iter().find(|entry| !all_fields.contains(&&*entry.key)) {
        return Err(unknown_field(unknown, "a joint", &all_fields));
    }
    Ok([JointDef::FIELDS, JointOptionsDef::FIELDS].map(|fields| {
        let own = entries.iter().filter(|entry| fields.contains(&&*entry.key)).cloned().collect();
        Node { value: Value::Map(own), place: table.place.clone() }
    }))
}

/// The joint that a table asks for. It is `None` only if a required field is missing, which reading has refused.
fn spec_of(world: &World, def: &JointDef) -> Option<JointSpec> {
    let kind = def.kind.value()?;
    let a = def.a.value()?;
    let mut point = Vec2::new(def.x.value()?, def.y.value()?);
    let has_far_point = def.x2.is_some() || def.y2.is_some();
    let mut far_point = has_far_point.then(|| Vec2::new(def.x2.or_else_use(point.x), def.y2.or_else_use(point.y)));
    let mut second = def.b.value().map_or(Holder::World, JointSpec::on_body);
    if let Some(far) = far_point.as_mut().filter(|_| kind.spans()) {
        // The two ends may be given either way round.
        let is_on_a = |point: Vec2| world.body_at(Pos::containing(point)).is_some_and(|body| body.id == a);
        if is_on_a(*far) && !is_on_a(point) {
            std::mem::swap(far, &mut point);
        }
        let cell = Pos::containing(*far);
        if second == Holder::World && world.bounds().contains(cell) && world.matter_at(cell) == Matter::Fixed {
            second = Holder::Fixed(cell);
        }
    }
    Some(JointSpec { kind, holders: [JointSpec::on_body(a), second], point, far_point })
}

/// `world.joints()` returns every joint, oldest first.
fn list(access: &mut Access) -> Result<Reply, Diagnostic> {
    let joints = &access.host.world.layers.bodies.joints;
    Ok(Reply::List(joints.iter().map(|joint| Reply::Number(joint.id.0.into())).collect()))
}

/// `joint.exists()` returns whether the joint is still there.
fn exists(access: &mut Access) -> Result<Reply, Diagnostic> {
    Ok(Reply::Flag(read_joint(access).is_ok()))
}

/// `joint.set(options)` changes the options that are given.
fn set(access: &mut Access) -> Result<Reply, Diagnostic> {
    let def = JointOptionsDef::read_or_fail(&access.record(2)?)?;
    let joint = read_joint(access)?;
    bodies::change_joint(access.world(), joint.id, def.applied_to(joint.options, joint.kind))?;
    Ok(Reply::Nothing)
}

/// `joint.remove()` removes the joint. Removing it twice is harmless.
fn remove(access: &mut Access) -> Result<Reply, Diagnostic> {
    let id = JointId(access.number(1)? as u32);
    access.world().layers.bodies.remove_joint(id);
    Ok(Reply::Nothing)
}

/// `joint.stats()` returns where the joint's ends are, how they move, and what it bears.
fn stats(access: &mut Access) -> Result<Reply, Diagnostic> {
    let joint = read_joint(access)?;
    let bodies = &access.host.world.layers.bodies;
    let [first, second] = joint.ends.map(|end| bodies.point_of(&end));
    let body_of = |end: &JointEnd| bodies.get(end.body()?);
    let [first_spin, second_spin] = joint.ends.map(|end| body_of(&end).map_or(0.0, |body| body.state.velocity.angular));
    let [first_velocity, second_velocity] =
        joint.ends.map(|end| body_of(&end).map_or(Vec2::ZERO, |body| body.velocity_at(bodies.point_of(&end))));
    let axis =
        if joint.kind.spans() { (first - second).normalize_or_zero() } else { bodies.direction_of(&joint.ends[1]) };
    let speed = if joint.kind == JointKind::Hinge {
        first_spin - second_spin
    } else {
        (first_velocity - second_velocity).dot(axis)
    };
    Ok(Reply::numbers([
        ("x", first.x),
        ("y", first.y),
        ("x2", second.x),
        ("y2", second.y),
        ("angle", wrap_angle(bodies.angle_of(&joint.ends[0]) - bodies.angle_of(&joint.ends[1]))),
        ("length", (first - second).dot(axis)),
        ("speed", speed),
        ("force", joint.load),
    ]))
}

/// Returns whether a key names something that can be read from a handle.
fn is_option(access: &mut Access) -> Result<Reply, Diagnostic> {
    let is_known = |key: &str| JointOptionsDef::FIELDS.contains(&key) || ["kind", "a", "b"].contains(&key);
    Ok(Reply::Flag(matches!(access.call.arg(1), Arg::Text(key) if is_known(key))))
}

/// Returns a joint's kind, the ids of its bodies, and its options. Those that it does not have are left out.
fn describe(access: &mut Access) -> Result<Reply, Diagnostic> {
    let joint = read_joint(access)?;
    let options = joint.options;
    let [a, b] = joint.ends.map(|end| end.body().map(|id| f64::from(id.0)));
    let numbers = [
        ("speed", options.speed),
        ("force", options.speed.map(|_| bodies::motor_force(&access.host.world.layers.bodies, &joint))),
        ("breaks_at", options.breaks_at),
        ("length", options.length),
        ("stiffness", Some(options.stiffness)),
        ("damping", Some(options.damping)),
    ];
    let mut fields = vec![
        ("kind".into(), Reply::Text(joint.kind.name().into())),
        ("charged".into(), Reply::Flag(options.needs_charge)),
    ];
    for (name, number) in
        numbers.map(|(name, number)| (name, number.map(f64::from))).into_iter().chain([("a", a), ("b", b)])
    {
        fields.extend(number.map(|number| (name.into(), Reply::Number(number))));
    }
    Ok(Reply::Record(fields))
}
