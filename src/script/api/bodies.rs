//! The natives that make, find and move bodies.
//!
//! As with zones, a script holds a *handle* that the prelude makes around an id. A handle's functions pass that id
//! first, so in their natives the script's own arguments start at the second.

use super::{
    body_defs::BodyDef,
    drawing::read_rect,
    guards::{
        Effect::{Reads, Writes},
        Native,
    },
};
use crate::{
    bodies,
    diagnostic::Diagnostic,
    geometry::{Pose, Twist, Vec2, wrap_angle},
    registry::{Field, Read},
    script::{
        access::{Access, LARGEST_COORDINATE},
        meter,
        vm::Reply,
    },
    world::bodies::{Body, BodyId},
};

/// The steps that it costs to loosen, freeze or move one cell.
const CELL_STEPS: i64 = 3 * meter::CELL_WRITE;
/// Looking through this many bodies costs one step.
const BODIES_PER_STEP: i64 = 8;

/// The natives behind functions of `world`. They return ids, which the prelude turns into handles.
pub const OF_WORLD: &[Native] =
    &[("loosen", loosen, Writes), ("body", body_at, Reads), ("body_by_id", body_by_id, Reads), ("bodies", list, Reads)];

/// The natives behind a handle.
pub const OF_BODY: &[Native] = &[
    ("stats", stats, Reads),
    ("set", set, Writes),
    ("push", push, Writes),
    ("freeze", freeze, Writes),
    ("exists", exists, Reads),
];

fn reply_of(id: BodyId) -> Reply {
    Reply::Number(id.0.into())
}

/// Finds the body whose id is the first argument.
fn read_body<'a>(access: &'a Access) -> Result<&'a Body, Diagnostic> {
    access.host.world.layers.bodies.get(BodyId(access.number(1)? as u32)).ok_or_else(|| {
        Diagnostic::error("the body has gone").help("it has been frozen or destroyed; `body.exists()` tells")
    })
}

/// `world.loosen(x, y, w, h, match)` makes a body of each joined piece of the solids there.
fn loosen(access: &mut Access) -> Result<Reply, Diagnostic> {
    let area = read_rect(access, 1)?;
    meter::charge(area.area() * CELL_STEPS)?;
    let only = if access.is_given(5) { Some(access.matching(5, |set, _| set.clone())?) } else { None };
    Ok(Reply::List(bodies::loosen(access.world(), area, only.as_ref()).into_iter().map(reply_of).collect()))
}

/// `world.body(x, y)` returns the body that has the cell there, or nil.
fn body_at(access: &mut Access) -> Result<Reply, Diagnostic> {
    let world = &access.host.world;
    meter::charge(world.layers.bodies.list.len() as i64 / BODIES_PER_STEP)?;
    Ok(world.body_at(access.pos(1)?).map_or(Reply::Nil, |body| reply_of(body.id)))
}

/// `world.body_by_id(id)` returns the body that has that id, or nil.
fn body_by_id(access: &mut Access) -> Result<Reply, Diagnostic> {
    access.number(1)?;
    Ok(read_body(access).map_or(Reply::Nil, |body| reply_of(body.id)))
}

/// `world.bodies()` returns every body, oldest first.
fn list(access: &mut Access) -> Result<Reply, Diagnostic> {
    Ok(Reply::List(access.host.world.layers.bodies.list.iter().map(|body| reply_of(body.id)).collect()))
}

/// `body.exists()` returns whether the body is still there.
fn exists(access: &mut Access) -> Result<Reply, Diagnostic> {
    Ok(Reply::Flag(read_body(access).is_ok()))
}

/// `body.stats()` returns where the body is, how it moves, and how large it is.
fn stats(access: &mut Access) -> Result<Reply, Diagnostic> {
    let body = read_body(access)?;
    let state = &body.state;
    let numbers = [
        ("x", state.pose.position.x),
        ("y", state.pose.position.y),
        ("angle", state.pose.angle),
        ("vx", state.velocity.linear.x),
        ("vy", state.velocity.linear.y),
        ("spin", state.velocity.angular),
        ("mass", state.weight.inertia.mass),
        ("inertia", state.weight.inertia.moment),
        ("cells", body.shape.cells.len() as f32),
    ];
    let numbers = numbers.map(|(name, number)| (name.into(), Reply::Number(number.into())));
    let flags = [("asleep", body.is_asleep()), ("upright", state.is_upright)];
    Ok(Reply::Record(numbers.into_iter().chain(flags.map(|(name, flag)| (name.into(), Reply::Flag(flag)))).collect()))
}

/// `body.set(options)` changes what is given of where the body is and how it moves.
fn set(access: &mut Access) -> Result<Reply, Diagnostic> {
    let def = BodyDef::read_or_fail(&access.record(2)?)?;
    let body = read_body(access)?;
    let (id, old) = (body.id, body.state);
    let position = Vec2::new(def.x.or_else_use(old.pose.position.x), def.y.or_else_use(old.pose.position.y));
    let pose = Pose { position, angle: wrap_angle(def.angle.or_else_use(old.pose.angle)) };
    if pose != old.pose {
        meter::charge(body.shape.area.grown(1).area() * CELL_STEPS)?;
        let world = access.world();
        let size = world.bounds().half_size() * 2.0;
        if !world.settings().has_open_edges && position.clamp(Vec2::ZERO, size) != position {
            return Err(Diagnostic::error(format!("{}, {} is outside the world", position.x, position.y)));
        }
        bodies::jump(world, id, pose);
    }
    let Some(body) = access.world().layers.bodies.get_mut(id) else { return Ok(Reply::Nothing) };
    let linear = Vec2::new(def.vx.or_else_use(old.velocity.linear.x), def.vy.or_else_use(old.velocity.linear.y));
    let velocity = Twist { linear, angular: def.spin.or_else_use(old.velocity.angular) };
    body.state.is_upright = def.upright.or_else_use(old.is_upright);
    // A hook that sets the same in every tick must not keep the body awake.
    if velocity != old.velocity || body.state.is_upright != old.is_upright {
        body.set_velocity(velocity);
    }
    Ok(Reply::Nothing)
}

/// `body.push(vx, vy, x, y)` gives the body the impulse that would add a velocity, at a point or else at its centre.
fn push(access: &mut Access) -> Result<Reply, Diagnostic> {
    let read_vector = |argument: usize| -> Result<Vec2, Diagnostic> {
        let read = |argument: usize| Ok(access.number(argument)?.clamp(-LARGEST_COORDINATE, LARGEST_COORDINATE) as f32);
        Ok(Vec2::new(read(argument)?, read(argument + 1)?))
    };
    let body = read_body(access)?;
    let id = body.id;
    let impulse = read_vector(2)? * body.state.weight.inertia.mass;
    let point = if access.is_given(4) { read_vector(4)? } else { body.state.pose.position };
    if let Some(body) = access.world().layers.bodies.get_mut(id) {
        body.push(impulse, point);
    }
    Ok(Reply::Nothing)
}

/// `body.freeze()` makes its cells fixed, and pins them. Freezing a body that has gone is harmless.
fn freeze(access: &mut Access) -> Result<Reply, Diagnostic> {
    let Ok(body) = read_body(access) else { return Ok(Reply::Nothing) };
    let id = body.id;
    meter::charge(body.shape.cells.len() as i64 * CELL_STEPS)?;
    bodies::freeze(access.world(), id);
    Ok(Reply::Nothing)
}
