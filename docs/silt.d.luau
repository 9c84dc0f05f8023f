-- The types of the Siltworks modding API, for luau-lsp. `siltworks new` wrote this, and the game does not load it.

--- "water", "#metal", "*", "!glass", or a list of those.
export type Match = string | { string }
--- A material, a list of equal odds, weights by material, or "$field".
export type Product = string | { string } | { [string]: number }
export type StateValue = number | boolean | string
export type Pen = { temperature: number?, state: { [string]: any }? }
export type Point = { x: number, y: number }
export type Sample = { density: number, temperature: number, vx: number, vy: number, vz: number }
export type Particle = { x: number, y: number, z: number, vx: number, vy: number, vz: number, fx: number, fy: number, fz: number, density: number, pressure: number, material: string }

export type Cell = {
    -- `world` and `cell`. `world` takes world coordinates, and `cell` offsets from itself. They are floored. A `Pen` is `{ temperature = …, state = { … } }`, for the new cells.

    --- Whether the cell there matches.
    is: (x: number, y: number, match: Match) -> boolean,
    --- Its material's full id, such as `base:water`.
    get: (x: number, y: number) -> string,
    --- Draws a fresh cell. Outside the world it does nothing.
    set: (x: number, y: number, material: string, options: Pen?) -> (),
    --- Exchanges two cells, with their heat and state.
    swap: (x1: number, y1: number, x2: number, y2: number) -> (),
    --- Copies the first cell over the second, with its heat and state.
    copy: (x1: number, y1: number, x2: number, y2: number) -> (),
    --- In cells a tick.
    velocity: (x: number, y: number) -> (number, number),
    --- Adds to the velocity of anything but a solid.
    push: (x: number, y: number, vx: number, vy: number) -> (),
    --- A smoke zone's wind there, or else 0, 0.
    air: (x: number, y: number) -> (number, number),
    --- In °C.
    temp: (x: number, y: number) -> number,
    --- Air stays at 20 °C.
    set_temp: (x: number, y: number, degrees: number) -> (),
    --- A state field, or nil if that cell has none of the name.
    field: (x: number, y: number, name: string) -> any,
    --- Sets a state field that the cell's material declares.
    set_field: (x: number, y: number, name: string, value: StateValue) -> (),
    --- Whether it is charged in this tick.
    charged: (x: number, y: number) -> boolean,
    --- Charges it, and every conductor joined to it, for the next tick.
    charge: (x: number, y: number) -> (),
    --- Whether it is on fire.
    burning: (x: number, y: number) -> boolean,
    --- Lights it, if it can burn.
    ignite: (x: number, y: number) -> (),
    --- Puts it out and cools it.
    extinguish: (x: number, y: number) -> (),
    --- Sets off a blast at once.
    explode: (x: number, y: number, radius: number) -> (),
    --- Gives one cell a colour of its own; with none, takes that away.
    tint: (x: number, y: number, color: string?) -> (),

    -- Only `cell`. A `cell` means something only while its hook runs.

    --- Where it is in the world.
    x: number,
    --- Where it is in the world.
    y: number,
    --- Its state fields, to read and write.
    state: { [string]: any },
    --- Moves through `empty` only, and says whether it did. `cell` follows.
    move: (dx: number, dy: number) -> boolean,
    --- The offset of a random one of its eight neighbours that matches, or nil.
    touching: (match: Match) -> (number?, number?),
}

export type Zone = {
    -- A zone. Its options, such as `zone.depth`, can be read from it too.

    --- The same for as long as the zone lasts, through saves too. Keep this in `silt.storage`, not the zone, and look for it in `world.zones()`.
    id: number,
    --- Which sort it is.
    kind: "sph" | "smoke",
    --- Changes any of its options, its place and depth too.
    set: (options: { [string]: any }) -> (),
    --- `particles`, `substeps` and `max_speed`; or for smoke `mass`, `max_speed` and `divergence`.
    stats: () -> { [string]: number },
    --- Turns what it holds back into cells.
    remove: () -> (),
    --- SPH only. Each has `x`, `y`, `z`, `vx`, `vy`, `vz`, `fx`, `fy`, `fz`, `density` (1 at rest), `pressure` and `material`.
    particles: () -> { Particle },
    --- SPH only. Draws the particles near a point toward a velocity, once.
    stir: (x: number, y: number, radius: number, vx: number, vy: number, z: number?, vz: number?) -> (),
    --- Smoke only. `density`, `temperature`, `vx`, `vy` and `vz`; halfway in, with no `z`.
    sample: (x: number, y: number, z: number?) -> Sample,
    --- Smoke only. Draws the air near a point toward a velocity, once.
    blow: (x: number, y: number, radius: number, vx: number, vy: number, z: number?, vz: number?) -> (),
    [string]: any,
}

export type ThresholdDef = {
    --- The temperature past which it changes, in °C. From -273.15 to 100000. Required.
    than: number,
    --- What it becomes. Required.
    into: Product,
    --- Heat that the change takes or gives, in °C × `heat_capacity`.
    latent_heat: number?,
}

export type BurnDef = {
    --- The temperature at which it catches fire, in °C. Defaults to 300. From -273.15 to 100000.
    at: number?,
    --- How many ticks a cell burns for. Defaults to 120.
    ticks: number?,
    --- What is left. Defaults to `empty`.
    into: Product?,
    --- What it throws off into the air. There is none unless it is named.
    flame: Product?,
    --- As `flame`, but less often.
    smoke: Product?,
    --- The temperature of a burning cell and its flames, in °C. Defaults to 800, or to `at` if that is higher. From -273.15 to 100000.
    temperature: number?,
    --- Whether it needs an empty neighbour, and liquid puts it out. Defaults to true.
    needs_air: boolean?,
    --- The wind speed that puts it out. Defaults to 2.
    blown_out_at: number?,
}

export type LifetimeDef = {
    --- How many ticks a cell lasts. Required.
    ticks: number,
    --- Each cell lives up to this many ticks more or fewer.
    spread: number?,
    --- What it becomes. Defaults to `empty`.
    into: Product?,
}

export type EmitDef = {
    --- What it gives off. Required.
    material: Product,
    --- The chance for each empty side neighbour in each tick. Defaults to 0.2. From 0 to 1.
    chance: number?,
}

export type MaterialDef = {
    --- How it moves. Required, unless the material extends another.
    kind: ("solid" | "powder" | "liquid" | "gas")?,
    --- A material to copy fields, tags and hooks from.
    extends: string?,
    --- What the palette calls it.
    name: string?,
    --- One line for the player.
    description: string?,
    --- The palette section that it is in.
    category: string?,
    --- Whether the palette leaves it out.
    hidden: boolean?,
    --- One colour, or a list from which each cell takes one.
    color: (string | { string })?,
    --- A PNG in the mod, shown in the palette.
    icon: string?,
    --- A PNG in the mod, from which new cells take their colour.
    texture: string?,
    --- How much light it gives off. Defaults to 0. From 0 to 1.
    glow: number?,
    --- Words that matches can name with `#`.
    tags: { string }?,
    --- Its density in kg/m³. Heavier sinks through lighter liquid or gas; `empty` is 1.2. Defaults to 1600, 2500 for a solid, 1000 for a liquid, 0.6 for a gas.
    density: number?,
    --- Top speed in cells a tick, down or, if lighter than air, up. From 0 to 16. Defaults to 6, 1 for a gas.
    fall_speed: number?,
    --- How many cells a liquid or a gas moves sideways in a tick. From 0 to 16. Defaults to 5, 2 for a gas.
    dispersion: number?,
    --- It flows sideways on (1 − viscosity) of ticks. From 0 to 1. Defaults to 0.
    viscosity: number?,
    --- How steep a powder piles. From 0 to 1. Defaults to 0.3.
    friction: number?,
    --- The temperature of a newly drawn cell, in °C. From -273.15 to 100000. Defaults to 20.
    temperature: number?,
    --- How readily heat passes through it. 0 is a perfect insulator. From 0 to 1. Defaults to 0.2.
    heat_conductivity: number?,
    --- The heat that warms a cell by one degree. Water's is 4.2. Defaults to 1.
    heat_capacity: number?,
    --- What it becomes above a temperature.
    hotter: ThresholdDef?,
    --- What it becomes below a temperature.
    colder: ThresholdDef?,
    --- How it catches fire.
    burn: BurnDef?,
    --- How long it lasts.
    lifetime: LifetimeDef?,
    --- What it gives off into empty neighbours.
    emit: EmitDef?,
    --- Whether it carries charge.
    conducts: boolean?,
    --- Whether it charges itself every tick.
    powers: boolean?,
    --- A fan's wind, in cells a tick. From -16 to 16.
    blows: ({ number } | Point)?,
    --- How well it withstands a blast. 1 is blast-proof. From 0 to 1. Defaults to 0, 0.3 for a solid.
    hardness: number?,
    --- What a blast leaves of it.
    breaks_into: Product?,
    --- How far a smoke zone's air carries it. From 0 to 1. Defaults to 0, 1 for a gas.
    wind: number?,
    --- The share of a deep zone's depth that it fills. From 0 to 1. Defaults to 1.
    thickness: number?,
    --- Named fields of each cell, typed by their default.
    state: { [string]: any }?,
    --- Runs once a tick for each cell.
    on_tick: ((cell: Cell) -> ())?,
    --- Runs once for each new cell.
    on_create: ((cell: Cell) -> ())?,
    --- Runs as charge arrives.
    on_charge: ((cell: Cell) -> ())?,
    --- Runs after the engine turned a cell into something else.
    on_change: ((cell: Cell, old_id: string, old_state: { [string]: any }) -> ())?,
    --- Runs `on_tick` only once in this many ticks.
    every: number?,
    --- Runs `on_tick` only while one of the eight neighbours matches.
    near: Match?,
}

export type ReactionDef = {
    --- The cell that reacts. Required.
    a: Match,
    --- One of its four side neighbours. Without it, `a` changes by itself.
    b: Match?,
    --- One more of its eight neighbours: a reagent or a catalyst.
    c: Match?,
    --- What `a` becomes. Left out, it stays.
    a_into: Product?,
    --- What `b` becomes. Left out, it stays.
    b_into: Product?,
    --- What `c` becomes. Left out, it stays.
    c_into: Product?,
    --- The chance that an `a` with a partner reacts in one tick. Defaults to 1. From 0 to 1.
    chance: number?,
    --- Where `b` is, seen from `a`. Defaults to any side.
    direction: ("any" | "above" | "below" | "side")?,
    --- The least temperature that the cell may have, in °C. From -273.15 to 100000.
    min_temp: number?,
    --- The greatest temperature that the cell may have, in °C. From -273.15 to 100000.
    max_temp: number?,
    --- Whether the cell must be charged, or must not be.
    charged: boolean?,
    --- Values that `a`'s state must have.
    when: { [string]: any }?,
    --- The temperature of `a` afterwards, in °C. From -273.15 to 100000.
    a_temp: number?,
    --- The temperature of `b` afterwards, in °C. From -273.15 to 100000.
    b_temp: number?,
    --- °C added to all products. From -100000 to 100000.
    heat: number?,
    --- The radius of a blast at `a`, in cells. From 0 to 256.
    explode: number?,
    --- Runs afterwards, with the offset of `b`.
    on_react: ((cell: Cell, dx: number, dy: number) -> ())?,
}

export type RuleDef = {
    --- The cells that `@` stands for. Required.
    of: Match,
    --- Rows of up to 5×5 symbols: `@` is the cell, `_` is empty and `.` is anything. Required.
    before: { string },
    --- Rows of the same size, in which `.` is unchanged. Required.
    after: { string },
    --- A match for each symbol in `before`; a product for each that is only in `after`.
    key: { [string]: any }?,
    --- Which mirrored or turned copies also apply. Defaults to none.
    symmetry: ("none" | "mirror_x" | "rotate")?,
    --- The chance that a cell that fits acts in one tick. Defaults to 1. From 0 to 1.
    chance: number?,
    --- The least temperature that the cell may have, in °C. From -273.15 to 100000.
    min_temp: number?,
    --- The greatest temperature that the cell may have, in °C. From -273.15 to 100000.
    max_temp: number?,
    --- Whether the cell must be charged, or must not be.
    charged: boolean?,
    --- Values that the cell's state must have.
    when: { [string]: any }?,
}

export type HooksDef = {
    --- Lets other mods remove these hooks.
    name: string?,
    --- Runs once a tick for each cell.
    on_tick: ((cell: Cell) -> ())?,
    --- Runs once for each new cell.
    on_create: ((cell: Cell) -> ())?,
    --- Runs as charge arrives.
    on_charge: ((cell: Cell) -> ())?,
    --- Runs after the engine turned a cell into something else.
    on_change: ((cell: Cell, old_id: string, old_state: { [string]: any }) -> ())?,
    --- Runs `on_tick` only once in this many ticks.
    every: number?,
    --- Runs `on_tick` only while one of the eight neighbours matches.
    near: Match?,
}

export type SettingDef = {
    --- A number, or `true` or `false`. Required.
    default: number | boolean,
    --- Defaults to 0, or to `default` if that is less.
    min: number?,
    --- Defaults to twice `default`, and at least 1.
    max: number?,
    --- Defaults to any number in between.
    step: number?,
}

export type ToolDef = {
    --- Shown when the pointer rests on it.
    description: string?,
    --- Runs `on_use` on a click only, and not along a drag.
    once: boolean?,
    --- Runs with the pointer's `x` and `y` and the brush's radius, on a click and along a drag. Required.
    on_use: (x: number, y: number, radius: number) -> (),
}

export type WorldDef = {
    --- Defaults to 640. From 1 to 8192.
    width: number?,
    --- Defaults to 360. From 1 to 8192.
    height: number?,
    --- Defaults to `--seed`, which defaults to 1.
    seed: number?,
    --- Loose matter falls out of the world, instead of resting on its edges.
    open_edges: boolean?,
    --- Cells/tick², downward. Defaults to 0.06. From -16 to 16.
    gravity: number?,
}

export type SphZoneDef = {
    --- Its left side. Defaults to 0.
    x: number?,
    --- Its top. Defaults to 0.
    y: number?,
    --- Its width, cut to fit the world. Defaults to the world's.
    w: number?,
    --- Its height, cut to fit the world. Defaults to the world's.
    h: number?,
    --- Above 1, the solver runs in 3D. Defaults to 1. From 1 to 128.
    depth: number?,
    --- A multiplier. A stiffer liquid is squeezed less, and takes more substeps. From 0.1 to 10.
    stiffness: number?,
    --- A multiplier on each liquid's own. From 0 to 100.
    viscosity: number?,
    --- A multiplier on how far a particle reaches. From 0.5 to 2.
    radius: number?,
    --- The share of its speed that a particle keeps when it hits a wall. Defaults to 0.2. From 0 to 1.
    bounce: number?,
    --- Cells/tick², as `{x, y}`. It starts as the world's. From -1 to 1.
    gravity: ({ number } | Point)?,
}

export type SmokeZoneDef = {
    --- Its left side. Defaults to 0.
    x: number?,
    --- Its top. Defaults to 0.
    y: number?,
    --- Its width, cut to fit the world. Defaults to the world's.
    w: number?,
    --- Its height, cut to fit the world. Defaults to the world's.
    h: number?,
    --- Above 1, the solver runs in 3D. Defaults to 1. From 1 to 128.
    depth: number?,
    --- Pixels to the side of a grid cell. Defaults to 2. From 1 to 8.
    cell_size: number?,
    --- A multiplier on how strongly eddies are kept spinning. From 0 to 10.
    vorticity: number?,
    --- A multiplier on how strongly hot air rises. From -10 to 10.
    buoyancy: number?,
    --- Cells²/tick. Defaults to 0. From 0 to 10.
    viscosity: number?,
    --- Cells²/tick, of smoke and heat. Defaults to 0. From 0 to 10.
    diffusion: number?,
}

declare silt: {
    -- `silt`. All but `materials`, `get` and `storage` work only while mods load.

    --- Defines a material, and returns its id.
    material: (name: string, def: MaterialDef) -> string,
    --- Defines a reaction, and returns its id.
    reaction: (name: string, def: ReactionDef) -> string,
    --- Defines a pattern rule, and returns its id.
    rule: (name: string, def: RuleDef) -> string,
    --- Changes the named fields of any mod's material, reaction or rule.
    patch: (id: string, fields: { [string]: any }) -> (),
    --- Drops a reaction, a rule or a named set of hooks.
    remove: (id: string) -> (),
    --- Carries cells, saves and other mods' references over to a material's new name.
    renamed: (old: string, new: string) -> (),
    --- Adds hooks to any materials, and to the heirs of those that it names.
    on: (match: Match, hooks: HooksDef) -> (),
    --- Runs a function once a tick, after the cells' hooks.
    on_tick: (hook: () -> ()) -> (),
    --- Runs a function after every mod has loaded. It may still define and patch.
    after_load: (callback: () -> ()) -> (),
    --- Returns a value that the player sets in the mod list. Changing it reloads.
    setting: (name: string, def: SettingDef) -> any,
    --- Adds a tool to the palette.
    tool: (name: string, def: ToolDef) -> (),
    --- The sorted ids of the materials that have loaded so far.
    materials: (match: Match?) -> { string },
    --- Every field of a material, reaction or rule, with names written in full.
    get: (id: string) -> any,
    --- The mod's own table of plain values. It is saved with the world, and kept over reloads.
    storage: { [any]: any },
}

declare world: {
    -- `world` and `cell`. `world` takes world coordinates, and `cell` offsets from itself. They are floored. A `Pen` is `{ temperature = …, state = { … } }`, for the new cells.

    --- Whether the cell there matches.
    is: (x: number, y: number, match: Match) -> boolean,
    --- Its material's full id, such as `base:water`.
    get: (x: number, y: number) -> string,
    --- Draws a fresh cell. Outside the world it does nothing.
    set: (x: number, y: number, material: string, options: Pen?) -> (),
    --- Exchanges two cells, with their heat and state.
    swap: (x1: number, y1: number, x2: number, y2: number) -> (),
    --- Copies the first cell over the second, with its heat and state.
    copy: (x1: number, y1: number, x2: number, y2: number) -> (),
    --- In cells a tick.
    velocity: (x: number, y: number) -> (number, number),
    --- Adds to the velocity of anything but a solid.
    push: (x: number, y: number, vx: number, vy: number) -> (),
    --- A smoke zone's wind there, or else 0, 0.
    air: (x: number, y: number) -> (number, number),
    --- In °C.
    temp: (x: number, y: number) -> number,
    --- Air stays at 20 °C.
    set_temp: (x: number, y: number, degrees: number) -> (),
    --- A state field, or nil if that cell has none of the name.
    field: (x: number, y: number, name: string) -> any,
    --- Sets a state field that the cell's material declares.
    set_field: (x: number, y: number, name: string, value: StateValue) -> (),
    --- Whether it is charged in this tick.
    charged: (x: number, y: number) -> boolean,
    --- Charges it, and every conductor joined to it, for the next tick.
    charge: (x: number, y: number) -> (),
    --- Whether it is on fire.
    burning: (x: number, y: number) -> boolean,
    --- Lights it, if it can burn.
    ignite: (x: number, y: number) -> (),
    --- Puts it out and cools it.
    extinguish: (x: number, y: number) -> (),
    --- Sets off a blast at once.
    explode: (x: number, y: number, radius: number) -> (),
    --- Gives one cell a colour of its own; with none, takes that away.
    tint: (x: number, y: number, color: string?) -> (),

    -- Only `world`.

    --- Its width and height.
    size: () -> (number, number),
    --- How many ticks have run.
    tick: () -> number,
    --- Draws a rectangle.
    fill: (x: number, y: number, w: number, h: number, material: string, options: Pen?) -> (),
    --- Draws a line one cell thick.
    line: (x1: number, y1: number, x2: number, y2: number, material: string, options: Pen?) -> (),
    --- Draws a disc.
    circle: (x: number, y: number, radius: number, material: string, options: Pen?) -> (),
    --- Draws rows of text. Space and `.` are skipped.
    draw: (x: number, y: number, rows: { string } | string, key: { [string]: string }) -> (),
    --- In cells, with what zones hold, so perhaps not whole.
    count: (match: Match, x: number?, y: number?, w: number?, h: number?) -> number,
    --- The cells that match, in reading order.
    find: (match: Match, x: number?, y: number?, w: number?, h: number?) -> { Point },
    --- Makes a zone in which liquids are particles.
    sph_zone: (options: SphZoneDef?) -> Zone,
    --- Makes a zone in which the air flows.
    smoke_zone: (options: SmokeZoneDef?) -> Zone,
    --- Every zone, oldest first.
    zones: () -> { Zone },

    -- `world` in scenes, tests and the console. A test file also has `test(name, function)`.

    --- Starts an empty world.
    new: (options: WorldDef?) -> (),
    --- Runs ticks: one, if no number is given.
    step: (ticks: number?) -> (),
    --- A fingerprint of the world and of the mods' storage.
    hash: () -> string,
    --- How many chunks have anything to do.
    awake: () -> number,
    --- Uses a mod's tool, as the player would.
    use_tool: (id: string, x: number, y: number, radius: number?) -> (),
}

declare function test(name: string, body: () -> ()): ()
