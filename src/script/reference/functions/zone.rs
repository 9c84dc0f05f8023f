//! Describes the handle through which a script works with a zone.

use super::group::{Group, Member};

/// The members of both kinds of zone.
pub const ZONE: Group = Group {
    title: "A zone",
    tables: &["zone"],
    introduction: "A zone's options, such as `zone.depth`, can be read from it too.",
    members: &[
        Member {
            name: "id",
            luau_type: "number",
            description: "This number stays the same for as long as the zone lasts, through saves too. Keep it in \
                `silt.storage` instead of the zone, and look for it in `world.zones()`.",
        },
        Member { name: "kind", luau_type: "\"sph\" | \"smoke\"", description: "This says which solver the zone runs." },
        Member {
            name: "set",
            luau_type: "(options: { [string]: any }) -> ()",
            description: "Changes the options that are given, which may include the zone's place and depth. The rest \
                stay as they are.",
        },
        Member {
            name: "stats",
            luau_type: "() -> { [string]: number }",
            description: "Returns figures about the solver. An SPH zone gives `particles`, `substeps` and \
                `max_speed`, and a smoke zone gives `mass`, `max_speed` and `divergence`.",
        },
        Member {
            name: "remove",
            luau_type: "() -> ()",
            description: "Removes the zone, and turns what it holds back into cells. Removing it again does nothing.",
        },
        Member {
            name: "particles",
            luau_type: "() -> { Particle }",
            description: "Returns every particle, each with `x`, `y`, `z`, `vx`, `vy`, `vz`, `fx`, `fy`, `fz`, \
                `density` (1 at rest), `pressure` and `material`. Only an SPH zone has it.",
        },
        Member {
            name: "stir",
            luau_type: "(x: number, y: number, radius: number, vx: number, vy: number, z: number?, vz: number?) -> ()",
            description: "Draws the particles near a point toward a velocity, once. With no `z`, it reaches through \
                the whole depth. Only an SPH zone has it.",
        },
        Member {
            name: "sample",
            luau_type: "(x: number, y: number, z: number?) -> Sample",
            description: "Returns the air's `density` of smoke, `temperature`, `vx`, `vy` and `vz` at a point. With \
                no `z`, the point is halfway into the depth. Only a smoke zone has it.",
        },
        Member {
            name: "blow",
            luau_type: "(x: number, y: number, radius: number, vx: number, vy: number, z: number?, vz: number?) -> ()",
            description: "Draws the air near a point toward a velocity, once. With no `z`, it reaches through the \
                whole depth. Only a smoke zone has it.",
        },
    ],
};
