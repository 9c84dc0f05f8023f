//! Describes the functions of `world` for bodies and joints, and the handles that they return.

use super::group::{Group, Member};

/// The members of `world` that make and find bodies and joints.
pub const BODIES_IN_WORLD: Group = Group {
    title: "Bodies in `world`",
    tables: &["world"],
    introduction: "A body is a piece of solid that moves and turns as a whole, and a joint ties one to another. \
        [Bodies](bodies.md) explains them.",
    members: &[
        Member {
            name: "loosen",
            luau_type: "(x: number, y: number, w: number, h: number, only: Match?) -> { Body }",
            description: "Sets the solids in a rectangle free to move, by making a body of each joined piece. It \
                leaves out what is anchored and, if `only` is given, what does not match that. It returns a list of \
                the new bodies in reading order, and then any that were there already. A piece of under four cells \
                becomes loose crumbs instead; one that breaks off or falls by itself does so at up to five.",
        },
        Member {
            name: "body",
            luau_type: "(x: number, y: number) -> Body?",
            description: "Returns the body that the cell at `x`, `y` is part of, or nil if it is part of none.",
        },
        Member {
            name: "body_by_id",
            luau_type: "(id: number) -> Body?",
            description: "Returns the body that has this `id`, or nil if it has gone.",
        },
        Member {
            name: "bodies",
            luau_type: "() -> { Body }",
            description: "Returns a list of every body, oldest first.",
        },
        Member {
            name: "joint",
            luau_type: "(options: JointDef & JointOptionsDef) -> Joint",
            description: "Ties a body to another, or to the world, and returns the new joint. Bodies that are joined \
                do not collide.",
        },
        Member {
            name: "joints",
            luau_type: "() -> { Joint }",
            description: "Returns a list of every joint, oldest first.",
        },
    ],
};

/// The members of a body's handle.
pub const BODY: Group = Group {
    title: "A body",
    tables: &["body"],
    introduction: "`world.loosen` and `world.body` return a handle with these members. Two handles of one body are \
        equal.",
    members: &[
        Member {
            name: "id",
            luau_type: "number",
            description: "This number identifies the body for as long as it lasts, through saves too. When the body is \
                cut, the largest piece keeps it. Keep it in `silt.storage` instead of the body, for \
                `world.body_by_id`.",
        },
        Member {
            name: "stats",
            luau_type: "() -> BodyStats",
            description: "Returns a table that describes the body. It has its centre of mass `x` and `y`, its `angle` \
                in radians from −π to π clockwise, `vx` and `vy` in cells a tick, `spin` in radians a tick, its `mass` \
                in cells of water, its moment of `inertia`, its number of `cells`, and whether it is `asleep` and \
                `upright`.",
        },
        Member {
            name: "set",
            luau_type: "(options: BodyDef) -> ()",
            description: "Changes the body's place, angle or speed to the values that are given. The rest stay as they \
                are.",
        },
        Member {
            name: "push",
            luau_type: "(vx: number, vy: number, x: number?, y: number?) -> ()",
            description: "Pushes the body hard enough to add `vx`, `vy` to its velocity, in cells a tick. The push \
                acts at the world's point `x`, `y`, or else at the centre of mass. A push off the centre also turns \
                it.",
        },
        Member {
            name: "freeze",
            luau_type: "() -> ()",
            description: "Turns the body back into fixed cells where it is, and pins them, so that they hold up what \
                is joined to them.",
        },
        Member {
            name: "exists",
            luau_type: "() -> boolean",
            description: "Returns whether the body is still there. Once it has burnt, crumbled or been frozen, \
                `stats`, `set` and `push` are errors.",
        },
    ],
};

/// The members of a joint's handle.
pub const JOINT: Group = Group {
    title: "A joint",
    tables: &["joint"],
    introduction: "`world.joint` returns a handle with these members. Its `kind`, its options such as `joint.speed`, \
        and the ids of its bodies `a` and `b` can be read from it too.",
    members: &[
        Member {
            name: "id",
            luau_type: "number",
            description: "This number identifies the joint for as long as it lasts, through saves too.",
        },
        Member {
            name: "stats",
            luau_type: "() -> { [string]: number }",
            description: "Returns a table that describes the joint. It has its ends `x`, `y`, `x2` and `y2`, the \
                `angle` in radians that `a` has turned against `b`, the `length` between the ends in cells, and the \
                `force` that it bears. Its `speed` is in radians a tick for a hinge, and otherwise in cells a tick \
                along its length.",
        },
        Member {
            name: "set",
            luau_type: "(options: JointOptionsDef) -> ()",
            description: "Changes the joint's options that are given, such as its motor's `speed`. The rest stay as \
                they are.",
        },
        Member {
            name: "remove",
            luau_type: "() -> ()",
            description: "Removes the joint, so that it no longer holds its bodies. Removing it again does nothing.",
        },
        Member {
            name: "exists",
            luau_type: "() -> boolean",
            description: "Returns whether the joint is still there. It ends when it breaks, or when a cell that holds \
                it goes.",
        },
    ],
};
