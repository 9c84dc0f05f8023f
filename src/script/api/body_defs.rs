//! The options that a script gives a body or a joint.

use std::ops::RangeInclusive;

use crate::{
    limits,
    registry::{
        At, Field, Node, Read, Report, Value,
        read::{expected, record},
    },
    world::bodies::{BodyId, JointKind, JointOptions},
};

/// The coordinates that a body or a joint may be given.
const COORDINATE: RangeInclusive<f64> = -limits::WORLD_SIDE as f64..=2.0 * limits::WORLD_SIDE as f64;

/// A number, or `false` for none.
#[derive(Clone, Copy, Debug)]
pub struct NumberOrOff(Option<f32>);

impl Read for NumberOrOff {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match node.value {
            Value::Flag(false) => Some(Self(None)),
            Value::Number(_) => Some(Self(Some(f32::read(node, report)?))),
            _ => expected("a number, or `false`", node, report),
        }
    }
}

/// The prelude has put each handle's id in its place.
impl Read for BodyId {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match node.value {
            Value::Number(id) => Some(Self(id as u32)),
            _ => expected("a body, or its id", node, report),
        }
    }
}

record! {
    /// The table that a body's `set` takes.
    BodyDef, "`body.set`" {
        /// Moves the body's centre of mass to this x, in cells. It goes there at once, and pushes aside what is loose.
        x: f32 [in COORDINATE],
        /// Moves the body's centre of mass to this y, in cells, in the same way as `x`.
        y: f32 [in COORDINATE],
        /// Turns the body to this angle from how it was drawn, in radians clockwise.
        angle: f32,
        /// Sets its speed to the right, in cells a tick. No body goes faster than 16.
        vx: f32,
        /// Sets its speed downward, in cells a tick.
        vy: f32,
        /// Sets how fast it turns clockwise, in radians a tick. No body turns faster than π/4.
        spin: f32,
        /// If true, the body keeps its angle, whatever pushes it.
        upright: bool,
    }
}

record! {
    /// The table that `world.joint` takes, besides the fields of a [`JointOptionsDef`].
    JointDef, "a new joint" needs kind, a, x, y {
        /// Says how its ends may move. A hinge turns about a point, a slider runs along a line, a spring pulls back to
        /// its length, a rope goes no longer than that, and a weld holds fast. A new joint also takes all the options
        /// of `joint.set`.
        kind: JointKind,
        /// Gives the body at its first end, or that body's id. This is the one that a motor drives.
        a: BodyId,
        /// Gives the body at its second end, or that body's id. With none, that end holds to the world.
        b: BodyId,
        /// Gives the x of the joint, or of the first end of a rope or a spring, in cells. The middle of the cell (3, 7)
        /// is at 3.5, 7.5.
        x: f32 [in COORDINATE],
        /// Gives the y of the same point as `x`, in cells.
        y: f32 [in COORDINATE],
        /// Gives the x of the second end of a rope or a spring, or of a point that a slider runs toward. Defaults to
        /// `x`. A slider with neither this nor `y2` runs to the right.
        x2: f32 [in COORDINATE],
        /// Gives the y of the same point as `x2`. Defaults to `y`.
        y2: f32 [in COORDINATE],
    }
}

record! {
    /// The table that a joint's `set` takes.
    JointOptionsDef, "`joint.set`" {
        /// Gives a hinge a motor of this many radians a tick clockwise, or a slider one of this many cells a tick. At 0
        /// it is a brake, and `false` takes it away.
        speed: NumberOrOff [in JointOptions::SPEED],
        /// Limits the motor's force, or for a hinge its torque. A force is in cells of water × cells/tick². By default
        /// the motor can speed its bodies up at twice gravity.
        force: NumberOrOff [in JointOptions::FORCE],
        /// If true, the motor runs only while the joint's cell is charged, and turns freely while it is not.
        charged: bool,
        /// Sets the force at which the joint breaks. For scale, a body's weight is its `mass` × the world's `gravity`.
        breaks_at: NumberOrOff [in JointOptions::FORCE],
        /// Sets the length of a rope, or of a spring at rest, in cells. It starts as the distance between the ends. For
        /// a slider it is how far it can go from where it began, toward `x2`, `y2`, and by default there is no limit.
        length: NumberOrOff [in JointOptions::LENGTH],
        /// Sets a spring's force for each cell of stretch. By default it swings about once a second.
        stiffness: f32 [in JointOptions::FORCE],
        /// Sets how soon a spring settles: at 0 it rings on, and at 1 it does not overshoot. Defaults to 0.15.
        damping: f32 [in JointOptions::DAMPING],
    }
}

impl JointOptionsDef {
    /// Returns the `old` options of a joint of this kind, with those changed that were given.
    pub fn applied_to(&self, old: JointOptions, kind: JointKind) -> JointOptions {
        let given_or = |given: &Option<At<NumberOrOff>>, old: Option<f32>| given.value().map_or(old, |number| number.0);
        let length = given_or(&self.length, old.length);
        JointOptions {
            speed: given_or(&self.speed, old.speed),
            force: given_or(&self.force, old.force),
            needs_charge: self.charged.or_else_use(old.needs_charge),
            breaks_at: given_or(&self.breaks_at, old.breaks_at),
            length: if kind.spans() { length.or(old.length) } else { length },
            stiffness: self.stiffness.or_else_use(old.stiffness),
            damping: self.damping.or_else_use(old.damping),
        }
    }
}
