//! Describes the handle through which a script works with a zone.

use super::group::{Group, Member};

/// The members of both kinds of zone.
pub const ZONE: Group = Group {
    title: "A zone",
    tables: &["zone"],
    introduction: "`world.sph_zone` and `world.smoke_zone` return a handle with these members, and [Zones](zones.md) \
        explains the solvers. A zone's options, such as `zone.depth`, can be read from it too.",
    members: &[
        Member {
            name: "id",
            luau_type: "number",
            description: "This number identifies the zone for as long as it lasts, through saves too. Keep it in \
                `silt.storage` instead of the zone, and look for it in `world.zones()`.",
        },
        Member {
            name: "kind",
            luau_type: "\"sph\" | \"smoke\"",
            description: "This says which solver the zone runs: `\"sph\"` for liquids, or `\"smoke\"` for air.",
        },
        Member {
            name: "set",
            luau_type: "(options: { [string]: any }) -> ()",
            description: "Changes the options that are given, which are those that the zone was made with, and may \
                include its place and depth. The rest stay as they are.",
        },
        Member {
            name: "stats",
            luau_type: "() -> { [string]: number }",
            description: "Returns a table of figures about the solver, with its `max_speed` in cells a tick. An SPH \
                zone adds its number of `particles`, and the `substeps` that it takes in a tick. A smoke zone adds the \
                `mass` of its smoke, in cells × its depth, and `divergence`, the share of the air's squeezing that the \
                solver last failed to remove.",
        },
        Member {
            name: "remove",
            luau_type: "() -> ()",
            description: "Removes the zone, and turns what it holds back into cells. Removing it again does nothing.",
        },
        Member {
            name: "particles",
            luau_type: "() -> { Particle }",
            description: "Returns a list of every particle. Each has its place `x`, `y`, `z` in cells, its velocity \
                `vx`, `vy`, `vz` in cells a tick, the force `fx`, `fy`, `fz` on it, its `density` (1 at rest), its \
                `pressure` as the force on a face of one cell, and its `material`. Only an SPH zone has it.",
        },
        Member {
            name: "stir",
            luau_type: "(x: number, y: number, radius: number, vx: number, vy: number, z: number?, vz: number?) -> ()",
            description: "Gives the particles within `radius` cells of a point the velocity `vx`, `vy`, `vz`, in cells \
                a tick. It acts once, and fades toward the rim. With no `z`, it reaches through the whole depth. Only \
                an SPH zone has it.",
        },
        Member {
            name: "sample",
            luau_type: "(x: number, y: number, z: number?) -> Sample",
            description: "Returns a table that describes the air at a point: its `density` of smoke (1 is a cell's \
                worth in each cell), its `temperature` in °C, and `vx`, `vy` and `vz` in cells a tick. With no `z`, \
                the point is halfway into the depth. Only a smoke zone has it.",
        },
        Member {
            name: "blow",
            luau_type: "(x: number, y: number, radius: number, vx: number, vy: number, z: number?, vz: number?) -> ()",
            description: "Gives the air within `radius` cells of a point the velocity `vx`, `vy`, `vz`, in cells a \
                tick. It acts once, and fades toward the rim. With no `z`, it reaches through the whole depth. Only a \
                smoke zone has it.",
        },
    ],
};
