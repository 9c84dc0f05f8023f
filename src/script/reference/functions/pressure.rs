//! Describes the functions that read and change pressure.

use super::group::{Group, Member};

/// The functions that both tables have.
pub const IN_WORLD_AND_CELL: Group = Group {
    title: "Pressure in `world` and `cell`",
    tables: &["world", "cell"],
    introduction: "A cavity is a joined space of air and gas, with one pressure throughout; [Pressure](pressure.md) \
        explains it. In a liquid or a powder, the cavity that is meant is the one over it. An amount of gas is counted \
        in cells of open air.",
    members: &[
        Member {
            name: "pressure",
            luau_type: "(x: number, y: number) -> number",
            description: "Returns the pressure at a cell, in atmospheres. In a liquid or a powder it includes the \
                weight above, and that of a solid is the greatest around it. In a world with no `pressure`, air has \
                1.",
        },
        Member {
            name: "add_pressure",
            luau_type: "(x: number, y: number, atmospheres: number) -> ()",
            description: "Pumps air into the cavity at a cell, or out of it if `atmospheres` is below 0, until its \
                pressure has changed by so much or has come to 0 or to 1,000. It does nothing to the open air, or to a \
                solid.",
        },
        Member {
            name: "cavity",
            luau_type: "(x: number, y: number) -> Cavity?",
            description: "Returns a table that describes the cavity at a cell: its `pressure` in atmospheres, its \
                `volume` in cells, its `amount` of gas, its mean `temperature` in °C, whether it is the `open` \
                air, and the `x` and `y` of the cell that was asked about. It returns nil for a solid, and in a \
                world with no `pressure`.",
        },
        Member {
            name: "move_gas",
            luau_type: "(x1: number, y1: number, x2: number, y2: number, amount: number) -> number",
            description: "Moves an amount of gas from the cavity at the first cell to that at the second, whatever \
                their pressures, and returns how much there was to move. No cell moves.",
        },
        Member {
            name: "move_liquid",
            luau_type: "(x1: number, y1: number, x2: number, y2: number) -> boolean",
            description: "Moves the first cell, if it is a liquid, to the second. If liquid is there already, it goes \
                to the surface of that, as if it had pushed the rest along. It returns whether there was room.",
        },
    ],
};

/// The functions of `world` alone.
pub const IN_WORLD: Group = Group {
    title: "Pressure in `world`",
    tables: &["world"],
    introduction: "",
    members: &[Member {
        name: "cavities",
        luau_type: "() -> { Cavity }",
        description: "Returns a list of every enclosed cavity, as `cavity` would describe it, each with the `x` and \
            `y` of one of its cells.",
    }],
};
