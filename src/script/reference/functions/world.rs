//! Describes `world` and `cell`, with which a script reads and changes the world.

use super::group::{Group, Member};

/// The functions that both tables have.
pub const WORLD_AND_CELL: Group = Group {
    title: "`world` and `cell`",
    tables: &["world", "cell"],
    introduction: "Both tables have these functions. `world` takes world coordinates, and `cell` takes offsets from \
        itself, so `cell.get(0, 1)` reads the cell below. Both are rounded down. A `Pen` is `{ temperature = …, state \
        = { … }, tint = … }`, and says what new cells start with.",
    members: &[
        Member {
            name: "is",
            luau_type: "(x: number, y: number, match: Match) -> boolean",
            description: "Returns whether the material of a cell fits a match, such as `\"water\"` or `\"#liquid\"`.",
        },
        Member {
            name: "get",
            luau_type: "(x: number, y: number) -> string",
            description: "Returns the full id of a cell's material, such as `base:water`. Outside the world it \
                returns `edge`.",
        },
        Member {
            name: "set",
            luau_type: "(x: number, y: number, material: string, options: Pen?) -> ()",
            description: "Replaces a cell with a new one of a material. `\"empty\"` erases it. Outside the world it \
                does nothing.",
        },
        Member {
            name: "swap",
            luau_type: "(x1: number, y1: number, x2: number, y2: number) -> ()",
            description: "Exchanges two cells, with their heat and state. It does nothing if either is outside the \
                world. A hook's `cell` stays at its place, and does not follow as it does with `cell.move`.",
        },
        Member {
            name: "copy",
            luau_type: "(x1: number, y1: number, x2: number, y2: number) -> ()",
            description: "Copies the first cell over the second, with its heat and state. The copy's `on_create` \
                hooks will run.",
        },
        Member {
            name: "velocity",
            luau_type: "(x: number, y: number) -> (number, number)",
            description: "Returns a cell's speed to the right and its speed downward, in cells a tick.",
        },
        Member {
            name: "push",
            luau_type: "(x: number, y: number, vx: number, vy: number) -> ()",
            description: "Adds `vx` to a cell's speed to the right, and `vy` to its speed downward, in cells a tick. \
                For a cell of a body, the whole body shares the impulse. It does nothing to any other solid.",
        },
        Member {
            name: "air",
            luau_type: "(x: number, y: number) -> (number, number)",
            description: "Returns the wind at a cell, to the right and downward, in cells a tick. Outside a smoke zone \
                it returns 0, 0.",
        },
        Member {
            name: "temp",
            luau_type: "(x: number, y: number) -> number",
            description: "Returns the temperature of a cell, in °C.",
        },
        Member {
            name: "set_temp",
            luau_type: "(x: number, y: number, degrees: number) -> ()",
            description: "Sets the temperature of a cell, in °C. It does nothing to `empty`, which stays at 20 °C.",
        },
        Member {
            name: "field",
            luau_type: "(x: number, y: number, name: string) -> any",
            description: "Returns the value of a cell's state field, or nil if the cell's material does not declare \
                it. A name that no material declares is an error.",
        },
        Member {
            name: "set_field",
            luau_type: "(x: number, y: number, name: string, value: StateValue) -> ()",
            description: "Sets a state field of a cell. The cell's material must declare the field, and the value \
                must have the type of its default.",
        },
        Member {
            name: "charged",
            luau_type: "(x: number, y: number) -> boolean",
            description: "Returns whether a cell is charged in this tick.",
        },
        Member {
            name: "charge",
            luau_type: "(x: number, y: number) -> ()",
            description: "Charges a cell, and every conductor joined to it, for the next tick. It does nothing to \
                `empty`.",
        },
        Member {
            name: "burning",
            luau_type: "(x: number, y: number) -> boolean",
            description: "Returns whether a cell is on fire.",
        },
        Member {
            name: "ignite",
            luau_type: "(x: number, y: number) -> ()",
            description: "Lights a cell, and heats it to the temperature of its flame. It does nothing to a cell that \
                cannot burn.",
        },
        Member {
            name: "extinguish",
            luau_type: "(x: number, y: number) -> ()",
            description: "Puts out a burning cell, and cools it so that it does not catch again at once.",
        },
        Member {
            name: "explode",
            luau_type: "(x: number, y: number, radius: number) -> ()",
            description: "Sets off a blast at a cell at once, which heats, throws and breaks what is within `radius` \
                cells. The radius may be up to 256. One over 12 also sends a shock farther.",
        },
        Member {
            name: "color",
            luau_type: "(x: number, y: number) -> (number, number, number, number)",
            description: "Returns the red, green, blue and opacity of a cell, each from 0 to 255, before heat, fire \
                and light change how it looks. All four are 0 for `empty`, and outside the world.",
        },
        Member {
            name: "tint",
            luau_type: "(x: number, y: number, color: (string | number)?) -> ()",
            description: "Gives one cell a colour of its own, such as `\"#ff8800\"` or `0xFF8800`. With no colour, it \
                takes that away. It does nothing to `empty`.",
        },
    ],
};

/// The members that only `cell` has.
pub const CELL: Group = Group {
    title: "Only `cell`",
    tables: &["cell"],
    introduction: "A `cell` is the first argument of a material's hook, and stands for the cell that the hook runs \
        for. It means something only while that hook runs.",
    members: &[
        Member {
            name: "x",
            luau_type: "number",
            description: "This is the cell's column in the world, counted from 0 at the left.",
        },
        Member {
            name: "y",
            luau_type: "number",
            description: "This is the cell's row in the world, counted from 0 at the top.",
        },
        Member {
            name: "state",
            luau_type: "{ [string]: any }",
            description: "This holds the cell's state fields, to read and write. A field that its material does not \
                declare is an error.",
        },
        Member {
            name: "move",
            luau_type: "(dx: number, dy: number) -> boolean",
            description: "Moves the cell in a straight line, by `dx` cells to the right and `dy` down, and returns \
                whether it did. It moves only if the whole way is `empty`. Afterwards `cell` means the cell in its new \
                place.",
        },
        Member {
            name: "touching",
            luau_type: "(match: Match) -> (number?, number?)",
            description: "Looks among the cell's eight neighbours for those that match, and returns the offset `dx`, \
                `dy` of a random one of them, or nil if there is none.",
        },
    ],
};

/// The functions that only `world` has, in every script.
pub const WORLD: Group = Group {
    title: "Only `world`",
    tables: &["world"],
    introduction: "These take world coordinates, in cells. Reading order is row by row from the top, and from left to \
        right in each.",
    members: &[
        Member {
            name: "size",
            luau_type: "() -> (number, number)",
            description: "Returns the world's width and height, in cells.",
        },
        Member {
            name: "tick",
            luau_type: "() -> number",
            description: "Returns how many ticks this world has run. There are 60 in a second.",
        },
        Member {
            name: "fill",
            luau_type: "(x: number, y: number, w: number, h: number, material: string, options: Pen?) -> ()",
            description: "Fills a rectangle with new cells of a material. It is `w` cells wide and `h` high, and its \
                top left cell is at `x`, `y`.",
        },
        Member {
            name: "line",
            luau_type: "(x1: number, y1: number, x2: number, y2: number, material: string, options: Pen?) -> ()",
            description: "Draws a line of a material, one cell thick, from `x1`, `y1` to `x2`, `y2`, including both \
                ends.",
        },
        Member {
            name: "circle",
            luau_type: "(x: number, y: number, radius: number, material: string, options: Pen?) -> ()",
            description: "Fills a disc of `radius` cells around `x`, `y` with new cells of a material.",
        },
        Member {
            name: "draw",
            luau_type: "(x: number, y: number, rows: { string } | string, key: { [string]: string }) -> ()",
            description: "Draws rows of text, with one cell for each character and the top left at `x`, `y`. The key \
                gives each character's material. Space and `.` are skipped, and any other character that the key \
                lacks is an error.",
        },
        Member {
            name: "count",
            luau_type: "(match: Match, x: number?, y: number?, w: number?, h: number?) -> number",
            description: "Returns how many cells match, in a rectangle or in the whole world. It includes what zones \
                hold, so it may not be a whole number.",
        },
        Member {
            name: "find",
            luau_type: "(match: Match, x: number?, y: number?, w: number?, h: number?) -> { Point }",
            description: "Returns a list of the cells that match, in a rectangle or in the whole world. Each is a \
                table with `x` and `y`, and they are in reading order.",
        },
        Member {
            name: "take",
            luau_type: "(x: number, y: number) -> WholeCell",
            description: "Empties a cell, and returns its `material`, `temperature`, `state` and `tint` as plain data, \
                which `silt.storage` can keep. Outside the world the material is `empty`.",
        },
        Member {
            name: "put",
            luau_type: "(x: number, y: number, cell: WholeCell) -> ()",
            description: "Puts down a cell such as `take` returns, in place of what is there. It is at rest and not \
                burning, its lifetime starts again, and its `on_create` hooks do not run.",
        },
        Member {
            name: "ray",
            luau_type: "(x: number, y: number, dx: number, dy: number, reach: number, match: Match) -> (number?, \
                number?, number?, number?)",
            description: "Looks along a line, from the middle of a cell in the direction `dx`, `dy`, for up to `reach` \
                cells. It returns the x and y of the first cell after the start that matches, and then the x and y of \
                the unit normal of the surface there. If it finds none, it returns nil. It never slips between two \
                cells that touch at a corner.",
        },
        Member {
            name: "pull",
            luau_type: "(x: number, y: number, radius: number, strength: number, match: Match?) -> ()",
            description: "Pushes each cell within `radius` that matches toward a point, as `push` does, by `strength` \
                cells a tick. A strength below 0 drives them away.",
        },
        Member {
            name: "settings",
            luau_type: "() -> WorldDef",
            description: "Returns a table of the world's size, seed, gravity, sky and switches, as `world.new` takes \
                them.",
        },
        Member {
            name: "configure",
            luau_type: "(options: ConfigureDef) -> ()",
            description: "Changes the world's settings that are given, such as `gravity` or `sky`, and keeps all that \
                is in the world.",
        },
        Member {
            name: "sign",
            luau_type: "(x: number, y: number, text: string?) -> ()",
            description: "Pins a label with this text to a cell, in place of any that is there. With no text, it \
                removes that one. Signs are saved, stamped and undone.",
        },
        Member {
            name: "signs",
            luau_type: "() -> { Sign }",
            description: "Returns a list of every sign, in reading order. Each has `x`, `y` and `text`.",
        },
        Member {
            name: "sph_zone",
            luau_type: "(options: SphZoneDef?) -> Zone",
            description: "Makes an SPH zone, which is a rectangle in which liquids move as particles, and returns it. \
                By default it covers the world. It may not overlap another SPH zone.",
        },
        Member {
            name: "smoke_zone",
            luau_type: "(options: SmokeZoneDef?) -> Zone",
            description: "Makes a smoke zone, which is a rectangle in which the air flows, and returns it. By default \
                it covers the world. It may not overlap another smoke zone.",
        },
        Member {
            name: "zones",
            luau_type: "() -> { Zone }",
            description: "Returns a list of every zone, oldest first.",
        },
    ],
};

/// The functions that `runner` adds to `world`, for the scripts that step a game.
pub const WORLD_IN_SCENES: Group = Group {
    title: "`world` in scenes, tests and the console",
    tables: &["world"],
    introduction: "Hooks cannot call these. A test file also has `test(name, function)`, which adds a test that fails \
        if the function raises an error.",
    members: &[
        Member {
            name: "new",
            luau_type: "(options: WorldDef?) -> ()",
            description: "Starts an empty world in place of this one. The mods' storage goes back to what loading \
                left in it.",
        },
        Member {
            name: "step",
            luau_type: "(ticks: number?) -> ()",
            description: "Advances the world by a number of ticks, or by one if no number is given.",
        },
        Member {
            name: "hash",
            luau_type: "() -> string",
            description: "Returns a fingerprint of the world and of the mods' storage, as 16 hexadecimal digits. \
                Compare two to tell whether two runs came out the same.",
        },
        Member {
            name: "awake",
            luau_type: "() -> number",
            description: "Returns how many chunks, which are squares of 64×64 cells, have anything to do. At 0 the \
                cells have come to rest.",
        },
    ],
};
