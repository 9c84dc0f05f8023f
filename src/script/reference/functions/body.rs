//! Describes the functions of `world` for bodies and joints, and the handles that they return.

use super::group::{Group, Member};

/// The members of `world` that make and find bodies and joints.
pub const BODIES_IN_WORLD: Group = Group {
    title: "Bodies in `world`",
    tables: &["world"],
    introduction: "[Bodies](bodies.md) explains them.",
    members: &[
        Member {
            name: "loosen",
            luau_type: "(x: number, y: number, w: number, h: number, only: Match?) -> { Body }",
            description: "Makes a body of each joined piece of the solids in a rectangle that are not anchored, or of \
                `only` some of them. It \
                returns those in reading order, and then any bodies that were there already. A piece of under four \
                cells becomes crumbs; one that breaks off or falls by itself does so at up to five.",
        },
        Member {
            name: "body",
            luau_type: "(x: number, y: number) -> Body?",
            description: "Returns the body that a cell is part of, or nil.",
        },
        Member {
            name: "body_by_id",
            luau_type: "(id: number) -> Body?",
            description: "Returns the body that has an `id`, or nil if it has gone.",
        },
        Member { name: "bodies", luau_type: "() -> { Body }", description: "Returns every body, oldest first." },
        Member {
            name: "joint",
            luau_type: "(options: JointDef & JointOptionsDef) -> Joint",
            description: "Ties a body to another, or to the world. Bodies that are joined do not collide.",
        },
        Member { name: "joints", luau_type: "() -> { Joint }", description: "Returns every joint, oldest first." },
    ],
};

/// The members of a body's handle.
pub const BODY: Group = Group {
    title: "A body",
    tables: &["body"],
    introduction: "Two handles of one body are equal.",
    members: &[
        Member {
            name: "id",
            luau_type: "number",
            description: "This number stays the same for as long as the body lasts, through saves too. When the body \
                is cut, the largest piece keeps it. Keep it in `silt.storage` instead of the body, for `world.body_by_id`.",
        },
        Member {
            name: "stats",
            luau_type: "() -> BodyStats",
            description: "Returns its centre of mass `x` and `y`, its `angle` from −π to π clockwise, its `vx`, `vy` \
                and `spin` in a tick, its `mass` in cells of water, its moment of `inertia`, its number of `cells`, and \
                whether it is `asleep` and `upright`.",
        },
        Member {
            name: "set",
            luau_type: "(options: BodyDef) -> ()",
            description: "Changes what is given of where it is and how it moves.",
        },
        Member {
            name: "push",
            luau_type: "(vx: number, vy: number, x: number?, y: number?) -> ()",
            description: "Gives it the impulse that would add a velocity, at a point of the world or else at its \
                centre of mass. A push off the centre also turns it.",
        },
        Member {
            name: "freeze",
            luau_type: "() -> ()",
            description: "Makes its cells fixed again, and pins them, so that they hold up what is joined to them.",
        },
        Member {
            name: "exists",
            luau_type: "() -> boolean",
            description: "Returns whether it is still there. Once it has burnt, crumbled or been frozen, `stats`, \
                `set` and `push` are errors.",
        },
    ],
};

/// The members of a joint's handle.
pub const JOINT: Group = Group {
    title: "A joint",
    tables: &["joint"],
    introduction: "Its `kind`, its options such as `joint.speed`, and the ids `a` and `b` can be read from it too.",
    members: &[
        Member {
            name: "id",
            luau_type: "number",
            description: "This number stays the same for as long as the joint lasts, through saves too.",
        },
        Member {
            name: "stats",
            luau_type: "() -> { [string]: number }",
            description: "Returns its ends `x`, `y`, `x2` and `y2`, the `angle` that `a` has turned against `b`, the \
                `length` between the ends, the `speed` at which it turns or lengthens, and the `force` that it bears.",
        },
        Member {
            name: "set",
            luau_type: "(options: JointOptionsDef) -> ()",
            description: "Changes the options that are given. The rest stay as they are.",
        },
        Member { name: "remove", luau_type: "() -> ()", description: "Removes it. Removing it again does nothing." },
        Member {
            name: "exists",
            luau_type: "() -> boolean",
            description: "Returns whether it is still there. It ends when it breaks, or when a cell that holds it goes.",
        },
    ],
};
