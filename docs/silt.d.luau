-- The types of the Siltworks modding API, for luau-lsp. `siltworks new` wrote this, and the game does not load it.

--- "water", "#metal", "*", "!glass", or a list of those.
export type Match = string | { string }
--- A material, a list of equal odds, weights by material, or "$field".
export type Product = string | { string } | { [string]: number }
export type StateValue = number | boolean | string
export type Pen = { temperature: number?, state: { [string]: any }?, tint: (string | number)? }
export type WholeCell = { material: string, temperature: number?, state: { [string]: any }?, tint: (string | number)? }
--- "#rgb", "#rrggbb", "#rrggbbaa" or 0xRRGGBB.
export type Color = string | number
export type Style = { glow: number?, scale: number?, align: string?, flip: boolean?, color: Color? }
export type Figure = { shape: string, x: number, y: number, color: string, glow: number, [string]: any }
export type ToolUse = {
    material: string?, shift: boolean, secondary: boolean, from_x: number, from_y: number, options: { [string]: any }
}
export type Point = { x: number, y: number }
export type Sign = { x: number, y: number, text: string }
export type Sample = { density: number, temperature: number, vx: number, vy: number, vz: number }
export type BodyStats = {
    x: number, y: number, angle: number, vx: number, vy: number, spin: number,
    mass: number, inertia: number, cells: number, asleep: boolean, upright: boolean
}
export type Cavity = { x: number, y: number, open: boolean, pressure: number, volume: number, amount: number, temperature: number }
export type Particle = { x: number, y: number, z: number, vx: number, vy: number, vz: number, fx: number, fy: number, fz: number, density: number, pressure: number, material: string }

export type Cell = {
    -- `world` and `cell`. `world` takes world coordinates, and `cell` takes offsets from itself. Both are floored. A `Pen` is `{ temperature = …, state = { … }, tint = … }`, and says what new cells start with.

    --- Returns whether the material of a cell matches.
    is: (x: number, y: number, match: Match) -> boolean,
    --- Returns the full id of a cell's material, such as `base:water`. Outside the world it returns `edge`.
    get: (x: number, y: number) -> string,
    --- Draws a new cell. Outside the world it does nothing.
    set: (x: number, y: number, material: string, options: Pen?) -> (),
    --- Exchanges two cells, with their heat and state. It does nothing if either is outside the world. A hook's `cell` stays at its place, and does not follow as it does with `cell.move`.
    swap: (x1: number, y1: number, x2: number, y2: number) -> (),
    --- Copies the first cell over the second, with its heat and state. The copy's `on_create` hooks will run.
    copy: (x1: number, y1: number, x2: number, y2: number) -> (),
    --- Returns the velocity of a cell, in cells a tick.
    velocity: (x: number, y: number) -> (number, number),
    --- Adds to the velocity of a cell, in cells a tick. For a cell of a body, the whole body shares the impulse. It does nothing to a fixed solid.
    push: (x: number, y: number, vx: number, vy: number) -> (),
    --- Returns the wind at a cell, in cells a tick. Outside a smoke zone it returns 0, 0.
    air: (x: number, y: number) -> (number, number),
    --- Returns the temperature of a cell, in °C.
    temp: (x: number, y: number) -> number,
    --- Sets the temperature of a cell, in °C. It does nothing to `empty`, which stays at 20 °C.
    set_temp: (x: number, y: number, degrees: number) -> (),
    --- Returns a state field of a cell, or nil if the cell's material does not declare it. A name that no material declares is an error.
    field: (x: number, y: number, name: string) -> any,
    --- Sets a state field of a cell. The cell's material must declare the field, and the value must have the type of its default.
    set_field: (x: number, y: number, name: string, value: StateValue) -> (),
    --- Returns whether a cell is charged in this tick.
    charged: (x: number, y: number) -> boolean,
    --- Charges a cell, and every conductor joined to it, for the next tick. It does nothing to `empty`.
    charge: (x: number, y: number) -> (),
    --- Returns whether a cell is on fire.
    burning: (x: number, y: number) -> boolean,
    --- Lights a cell, and heats it to the temperature of its flame. It does nothing to a cell that cannot burn.
    ignite: (x: number, y: number) -> (),
    --- Puts out a burning cell, and cools it so that it does not catch again at once.
    extinguish: (x: number, y: number) -> (),
    --- Sets off a blast at once. Its radius may be up to 256. One over 12 also sends a shock farther.
    explode: (x: number, y: number, radius: number) -> (),
    --- Returns the red, green, blue and opacity of a cell, each from 0 to 255, before heat, fire and light change how it looks. All four are 0 for `empty`, and outside the world.
    color: (x: number, y: number) -> (number, number, number, number),
    --- Gives one cell a colour of its own, such as `"#ff8800"` or `0xFF8800`. With no colour, it takes that away. It does nothing to `empty`.
    tint: (x: number, y: number, color: (string | number)?) -> (),

    -- Only `cell`. A `cell` means something only while its hook runs.

    --- This is the cell's column in the world, counted from 0 at the left.
    x: number,
    --- This is the cell's row in the world, counted from 0 at the top.
    y: number,
    --- This holds the cell's state fields, to read and write. A field that its material does not declare is an error.
    state: { [string]: any },
    --- Moves the cell in a straight line, and returns whether it did. It moves only if the whole way is `empty`. Afterwards `cell` means the cell in its new place.
    move: (dx: number, dy: number) -> boolean,
    --- Returns the offset of a random one of the eight neighbours that matches, or nil if none does.
    touching: (match: Match) -> (number?, number?),

    -- Pressure in `world` and `cell`. [Pressure](pressure.md) explains it. In a liquid or a powder, the cavity that is meant is the one over it. An amount of gas is counted in cells of open air.

    --- Returns the pressure at a cell, in atmospheres. In a liquid or a powder it includes the weight above, and that of a solid is the greatest around it. In a world with no `pressure`, air has 1.
    pressure: (x: number, y: number) -> number,
    --- Pumps air into a cavity, or out of it, until its pressure has changed by so much or has come to 0 or to 1,000. It does nothing to the open air, or to a solid.
    add_pressure: (x: number, y: number, atmospheres: number) -> (),
    --- Returns the `pressure`, `volume`, `amount` and mean `temperature` of a cavity, and whether it is the `open` air. It returns nil for a solid, and in a world with no `pressure`.
    cavity: (x: number, y: number) -> Cavity?,
    --- Moves an amount of gas from the first cavity to the second, whatever their pressures, and returns how much there was to move. No cell moves.
    move_gas: (x1: number, y1: number, x2: number, y2: number, amount: number) -> number,
    --- Moves the first cell, if it is a liquid, to the second. If liquid is there already, it goes to the surface of that, as if it had pushed the rest along. It returns whether there was room.
    move_liquid: (x1: number, y1: number, x2: number, y2: number) -> boolean,
}

export type Draw = {
    -- `draw`. It takes world coordinates, which are floored. A `Color` is `"#rrggbb"`, `"#rrggbbaa"` or `0xRRGGBB`. A `Style` is `{ glow = … }`, from 0 to 1. For text and images it may also have a whole `scale`, and an `align` of `"left"`, `"center"` or `"right"`.

    --- Colours one cell.
    dot: (x: number, y: number, color: Color, style: Style?) -> (),
    --- Draws a line one cell thick, with both its ends.
    line: (x1: number, y1: number, x2: number, y2: number, color: Color, style: Style?) -> (),
    --- Draws a filled rectangle whose top left cell is at `x`, `y`.
    rect: (x: number, y: number, w: number, h: number, color: Color, style: Style?) -> (),
    --- Draws a disc around `x`, `y`.
    circle: (x: number, y: number, radius: number, color: Color, style: Style?) -> (),
    --- Writes text, in white by default, with its top left at `x`, `y`. The colour may be left out before a style. `\n` starts a line, and a character is 5 cells wide and 8 high, and one that is not in Latin-1 shows as `?`.
    text: (x: number, y: number, text: string, color: Color?, style: Style?) -> (),
    --- Draws a PNG of this mod's, with its top left at `x`, `y`. With `flip = true` in its style it is mirrored, and a `color` there is multiplied into it.
    image: (x: number, y: number, file: string, style: Style?) -> (),
    --- Returns the `x`, `y`, `w` and `h` of the part of the world that can be seen. Use it to keep a score in a corner, and to skip what is out of sight.
    bounds: () -> (number, number, number, number),
    --- Returns the width and the height that a text has at a scale of 1, in cells.
    measure: (text: string) -> (number, number),
}

export type Zone = {
    -- A zone. A zone's options, such as `zone.depth`, can be read from it too.

    --- This number stays the same for as long as the zone lasts, through saves too. Keep it in `silt.storage` instead of the zone, and look for it in `world.zones()`.
    id: number,
    --- This says which solver the zone runs.
    kind: "sph" | "smoke",
    --- Changes the options that are given, which may include the zone's place and depth. The rest stay as they are.
    set: (options: { [string]: any }) -> (),
    --- Returns figures about the solver. An SPH zone gives `particles`, `substeps` and `max_speed`, and a smoke zone gives `mass`, `max_speed` and `divergence`.
    stats: () -> { [string]: number },
    --- Removes the zone, and turns what it holds back into cells. Removing it again does nothing.
    remove: () -> (),
    --- Returns every particle, each with `x`, `y`, `z`, `vx`, `vy`, `vz`, `fx`, `fy`, `fz`, `density` (1 at rest), `pressure` and `material`. Only an SPH zone has it.
    particles: () -> { Particle },
    --- Draws the particles near a point toward a velocity, once. With no `z`, it reaches through the whole depth. Only an SPH zone has it.
    stir: (x: number, y: number, radius: number, vx: number, vy: number, z: number?, vz: number?) -> (),
    --- Returns the air's `density` of smoke, `temperature`, `vx`, `vy` and `vz` at a point. With no `z`, the point is halfway into the depth. Only a smoke zone has it.
    sample: (x: number, y: number, z: number?) -> Sample,
    --- Draws the air near a point toward a velocity, once. With no `z`, it reaches through the whole depth. Only a smoke zone has it.
    blow: (x: number, y: number, radius: number, vx: number, vy: number, z: number?, vz: number?) -> (),
    [string]: any,
}

export type Body = {
    -- A body. Two handles of one body are equal.

    --- This number stays the same for as long as the body lasts, through saves too. When the body is cut, the largest piece keeps it. Keep it in `silt.storage` instead of the body, for `world.body_by_id`.
    id: number,
    --- Returns its centre of mass `x` and `y`, its `angle` from −π to π clockwise, its `vx`, `vy` and `spin` in a tick, its `mass` in cells of water, its moment of `inertia`, its number of `cells`, and whether it is `asleep` and `upright`.
    stats: () -> BodyStats,
    --- Changes what is given of where it is and how it moves.
    set: (options: BodyDef) -> (),
    --- Gives it the impulse that would add a velocity, at a point of the world or else at its centre of mass. A push off the centre also turns it.
    push: (vx: number, vy: number, x: number?, y: number?) -> (),
    --- Makes its cells fixed again, and pins them, so that they hold up what is joined to them.
    freeze: () -> (),
    --- Returns whether it is still there. Once it has burnt, crumbled or been frozen, `stats`, `set` and `push` are errors.
    exists: () -> boolean,
}

export type Joint = {
    -- A joint. Its `kind`, its options such as `joint.speed`, and the ids `a` and `b` can be read from it too.

    --- This number stays the same for as long as the joint lasts, through saves too.
    id: number,
    --- Returns its ends `x`, `y`, `x2` and `y2`, the `angle` that `a` has turned against `b`, the `length` between the ends, the `speed` at which it turns or lengthens, and the `force` that it bears.
    stats: () -> { [string]: number },
    --- Changes the options that are given. The rest stay as they are.
    set: (options: JointOptionsDef) -> (),
    --- Removes it. Removing it again does nothing.
    remove: () -> (),
    --- Returns whether it is still there. It ends when it breaks, or when a cell that holds it goes.
    exists: () -> boolean,
    [string]: any,
}

export type ThresholdDef = {
    --- The temperature past which it changes, in °C. From -273.15 to 100000. Required.
    than: number,
    --- What it becomes. Required.
    into: Product,
    --- Heat that the change takes or gives, in °C × `heat_capacity`.
    latent_heat: number?,
    --- The °C by which `than` rises under 2 atmospheres, in a world with `pressure`. Defaults to 0. From -100000 to 100000.
    per_doubling: number?,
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
    --- Whether it needs a neighbour that is empty or `feeds_fire`, and liquid puts it out. Defaults to true.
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

export type ColorByDef = {
    --- What the colour shows: `"temperature"`, `"charged"`, `"pressure"`, `"speed"`, or one of the material's state fields. A flag counts as 0 or 1. Required.
    field: string,
    --- The value that has the first colour. Defaults to 0.
    from: number?,
    --- The value that has the last colour. Defaults to 1.
    to: number?,
    --- Two colours or more, which are spaced evenly and blend into each other. Required.
    colors: string | { string },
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
    --- A PNG in the mod, from which new cells take their colour. If it has over 256 colours, they are reduced.
    texture: string?,
    --- Colours each cell by its temperature or by some other quantity, in place of `color`.
    color_by: ColorByDef?,
    --- The chance in each tick that it takes a side neighbour halfway to its own colour. Two that stain mix. From 0 to 1.
    stains: number?,
    --- Whether a cell keeps its tint when the engine turns it into another material.
    keeps_tint: boolean?,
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
    --- How steep a powder heaps: 17° at 0, 34° at 0.3, 45° at 0.65 and 63° at 1. For a solid, it is the coefficient of friction. From 0 to 1. Defaults to 0.3.
    friction: number?,
    --- The share of its speed that a body keeps when it strikes this, or strikes with it. From 0 to 1. Defaults to 0.
    bounce: number?,
    --- How fast its surface drags a body along, in cells a tick. A positive belt runs clockwise, so to the right on top. From -16 to 16. Defaults to 0.
    belt: number?,
    --- Whether a solid never moves, and holds up whatever is joined to it.
    anchored: boolean?,
    --- Whether a solid gets about by itself, as a creature does. It is never part of a body, it holds nothing up, and bodies push it aside.
    roams: boolean?,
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
    --- If above 0, what burns can use it up in place of air, and burns this many times as fast beside it. From 0 to 100. Defaults to 0.
    feeds_fire: number?,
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
    --- The material that it becomes when a stamp is flipped left to right. It is not inherited.
    mirrors_into: string?,
    --- The material that it becomes when a stamp is turned a quarter clockwise. It is not inherited.
    turns_into: string?,
    --- How well it withstands a blast or an impact. At 1, nothing breaks it. From 0 to 1. Defaults to 0, 0.3 for a solid.
    hardness: number?,
    --- What a blast or a hard impact leaves of it.
    breaks_into: Product?,
    --- The difference in pressure that each cell of a wall of it bears, in atmospheres. Defaults to 0.5 + 3 × `hardness` ÷ (1 − `hardness`).
    strength: number?,
    --- How many times as much a new cell of a gas holds as a cell of open air does. From 0 to 1000. Defaults to 1.
    expands: number?,
    --- How far a smoke zone's air carries it. From 0 to 1. Defaults to 0, 1 for a gas.
    wind: number?,
    --- Whether gas under pressure, and a smoke zone's air, pass through it as through a mesh.
    porous: boolean?,
    --- The family that it sounds like when it pours or is struck. By default its other fields suggest one.
    sound: ("silent" | "sand" | "gravel" | "water" | "mud" | "fire" | "hiss" | "stone" | "wood" | "metal" | "glass" | "soft" | "spark" | "blast" | "click" | "beep" | "chime")?,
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
    --- Runs when the player clicks a cell with the brush or the Spark tool.
    on_click: ((cell: Cell) -> ())?,
    --- Runs when a body strikes the cell, or strikes something with it, with the speed in cells a tick.
    on_impact: ((cell: Cell, speed: number) -> ())?,
    --- Runs just before the player erases a cell. If it changes the cell's material or state, the cell stays.
    on_erase: ((cell: Cell) -> ())?,
    --- Returns text to show while the pointer is over a cell. It may only read.
    describe: ((cell: Cell) -> string?)?,
    --- Runs `on_tick` only once in this many ticks.
    every: number?,
    --- Runs `on_tick` only while one of the eight neighbours matches.
    near: Match?,
    --- Runs `on_tick` only while the cell is charged or, with `false`, only while it is not.
    charged: boolean?,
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
    --- The least pressure that the cell may have, in atmospheres. From 0 to 1000.
    min_pressure: number?,
    --- The greatest pressure that the cell may have, in atmospheres. From 0 to 1000.
    max_pressure: number?,
    --- Whether the cell must be charged, or must not be.
    charged: boolean?,
    --- Whether the cell must be part of a body, or must not be.
    in_body: boolean?,
    --- Values that `a`'s state must have.
    when: { [string]: any }?,
    --- The temperature of `a` afterwards, in °C. From -273.15 to 100000.
    a_temp: number?,
    --- The temperature of `b` afterwards, in °C. From -273.15 to 100000.
    b_temp: number?,
    --- °C added to all products. From -100000 to 100000.
    heat: number?,
    --- The radius of a blast at `a`, in cells. Those of a heap add up to a larger one. From 0 to 256.
    explode: number?,
    --- The gas that it gives off at `a` in a world with `pressure`, in cells of open air. From 0 to 100000.
    gas: number?,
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
    --- The least pressure that the cell may have, in atmospheres. From 0 to 1000.
    min_pressure: number?,
    --- The greatest pressure that the cell may have, in atmospheres. From 0 to 1000.
    max_pressure: number?,
    --- Whether the cell must be charged, or must not be.
    charged: boolean?,
    --- Whether the cell must be part of a body, or must not be.
    in_body: boolean?,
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
    --- Runs when the player clicks a cell with the brush or the Spark tool.
    on_click: ((cell: Cell) -> ())?,
    --- Runs when a body strikes the cell, or strikes something with it, with the speed in cells a tick.
    on_impact: ((cell: Cell, speed: number) -> ())?,
    --- Runs just before the player erases a cell. If it changes the cell's material or state, the cell stays.
    on_erase: ((cell: Cell) -> ())?,
    --- Returns text to show while the pointer is over a cell. It may only read.
    describe: ((cell: Cell) -> string?)?,
    --- Runs `on_tick` only once in this many ticks.
    every: number?,
    --- Runs `on_tick` only while one of the eight neighbours matches.
    near: Match?,
    --- Runs `on_tick` only while the cell is charged or, with `false`, only while it is not.
    charged: boolean?,
}

export type SettingDef = {
    --- Its value until the player sets one: a number, `true` or `false`, or text. Required.
    default: number | boolean | string,
    --- The text that is shown when the pointer rests on it.
    description: string?,
    --- The only values that it may have, which are offered as a menu.
    choices: ({ string } | { number })?,
    --- How the player is asked for text. By default it is as a colour if `default` is one, and as a material if `default` names one.
    kind: ("text" | "material" | "color")?,
    --- The least number that the player can set. Defaults to 0, or to `default` if that is less.
    min: number?,
    --- The greatest number that the player can set. Defaults to twice `default`, and at least 1.
    max: number?,
    --- The gap between the numbers that the player can set. Without it, any number in between will do.
    step: number?,
}

export type ControlDef = {
    --- The key that works it until the player picks another, or a list of keys. A key is a letter, a digit, `Left`, `Right`, `Up`, `Down`, `Space`, `Enter`, `Shift`, `Backspace`, `Comma`, `Period`, `Minus`, `Semicolon`, `MouseLeft` or `MouseRight`. Required.
    key: string | { string },
    --- What the list of keys calls it. By default it is made from its id.
    name: string?,
    --- The text that is shown when the pointer rests on it.
    description: string?,
}

export type ToolDef = {
    --- What the palette calls it. By default it is made from its id.
    name: string?,
    --- The text that is shown when the pointer rests on the tool.
    description: string?,
    --- A PNG in the mod, shown in the palette.
    icon: string?,
    --- The tab of the palette that it is on. Defaults to the mod's name.
    category: string?,
    --- Runs `on_use` on a click only, and not along a drag.
    once: boolean?,
    --- Runs `on_use` in every tick too, for as long as the button is held.
    repeats: boolean?,
    --- Values that the player sets in the bar over the world, each by its name.
    options: { [string]: any }?,
    --- Runs on a click and along a drag, with the pointer's `x` and `y`, the brush's radius, and more details.
    on_use: ((x: number, y: number, radius: number, use: ToolUse) -> ())?,
    --- Runs in the same way when the button comes up. A tool needs this or `on_use`.
    on_release: ((x: number, y: number, radius: number, use: ToolUse) -> ())?,
}

export type ButtonDef = {
    --- What the Mods menu calls it. By default it is made from its id.
    name: string?,
    --- The text that is shown when the pointer rests on it, and in its form.
    description: string?,
    --- Values that a form asks the player for first, each by its name.
    options: { [string]: any }?,
    --- Runs when it is pressed, as one step to undo. Required.
    on_press: (options: { [string]: any }) -> (),
}

export type ViewDef = {
    --- What the View menu calls it. By default it is made from its id.
    name: string?,
    --- The text that is shown when the pointer rests on it.
    description: string?,
    --- Draws over the world while the view is on. It may only read. Required.
    on_draw: (draw: Draw) -> (),
}

export type GeneratorDef = {
    --- What New world calls it. By default it is made from its id.
    name: string?,
    --- One line for the player.
    description: string?,
    --- Values that the player sets in New world, each by its name.
    options: { [string]: any }?,
    --- Fills an empty world, on a scene's budget. Required.
    on_generate: (options: { [string]: any }) -> (),
}

export type ToolUseDef = {
    --- The material that is chosen in the palette.
    material: string?,
    --- Whether Shift is down.
    shift: boolean?,
    --- Whether it is the right button.
    secondary: boolean?,
    --- Where the drag began. Defaults to `x`.
    from_x: number?,
    --- As for `from_x`.
    from_y: number?,
    --- Values for the tool's options. The rest have their defaults.
    options: { [string]: any }?,
    --- Keeps the button down, so that `on_release` does not run.
    held: boolean?,
}

export type WorldDef = {
    --- The width, in cells. Defaults to 640. From 1 to 8192.
    width: number?,
    --- The height, in cells. Defaults to 360. From 1 to 8192.
    height: number?,
    --- The seed of all randomness in the world. Defaults to `--seed`, which defaults to 1.
    seed: number?,
    --- Lets loose matter fall out of the world, instead of resting on its edges.
    open_edges: boolean?,
    --- Lets gas that reaches the top of the world leave.
    open_top: boolean?,
    --- Lets solids that nothing holds up fall, as bodies.
    collapse: boolean?,
    --- Gives enclosed air and gas a pressure.
    pressure: boolean?,
    --- What lies behind the world, and lights it. It changes only the picture. A new world's is `"night"`.
    sky: ("night" | "day" | "dusk" | "cycle" | "none" | "room" | "workshop" | "blueprint")?,
    --- The downward pull, in cells/tick². Defaults to 0.06. From -16 to 16.
    gravity: number?,
}

export type ConfigureDef = {
    --- It cannot change, but may be given as it is, so that the table from `world.settings` can be passed back.
    width: number?,
    --- As for `width`.
    height: number?,
    --- The seed of the world's randomness from now on. `math.random` goes on as it was.
    seed: number?,
    --- Lets loose matter fall out of the world, instead of resting on its edges.
    open_edges: boolean?,
    --- Lets gas that reaches the top of the world leave.
    open_top: boolean?,
    --- Lets solids that nothing holds up fall, as bodies.
    collapse: boolean?,
    --- Gives enclosed air and gas a pressure.
    pressure: boolean?,
    --- What lies behind the world, and lights it. It changes only the picture. A new world's is `"night"`.
    sky: ("night" | "day" | "dusk" | "cycle" | "none" | "room" | "workshop" | "blueprint")?,
    --- The downward pull, in cells/tick². An SPH zone keeps a gravity of its own. From -16 to 16.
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
    --- Its depth, in cells. Above 1, the solver runs in 3D. Defaults to 1. From 1 to 128.
    depth: number?,
    --- A multiplier on how stiff liquids are. A stiffer liquid is squeezed less, and takes more substeps. From 0.1 to 10.
    stiffness: number?,
    --- A multiplier on each liquid's own viscosity. From 0 to 100.
    viscosity: number?,
    --- A multiplier on how far a particle reaches. From 0.5 to 2.
    radius: number?,
    --- The share of its speed that a particle keeps when it hits a wall. Defaults to 0.2. From 0 to 1.
    bounce: number?,
    --- The pull on its particles, in cells/tick², as `{x, y}`. It starts as the world's. From -1 to 1.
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
    --- Its depth, in cells. Above 1, the solver runs in 3D. Defaults to 1. From 1 to 128.
    depth: number?,
    --- The side of one cell of the solver's grid, in pixels. Defaults to 2. From 1 to 8.
    cell_size: number?,
    --- A multiplier on how strongly eddies are kept spinning. From 0 to 10.
    vorticity: number?,
    --- A multiplier on how strongly hot air rises. From -10 to 10.
    buoyancy: number?,
    --- How fast velocity spreads through the air, in cells²/tick. Defaults to 0. From 0 to 10.
    viscosity: number?,
    --- How fast smoke and heat spread through the air, in cells²/tick. Defaults to 0. From 0 to 10.
    diffusion: number?,
}

export type BodyDef = {
    --- Where its centre of mass is put. It goes there at once, and pushes aside what is loose. From -8192 to 16384.
    x: number?,
    --- As for `x`. From -8192 to 16384.
    y: number?,
    --- How far it is turned from how it was drawn, in radians clockwise.
    angle: number?,
    --- Its speed to the right, in cells a tick. No body goes faster than 16.
    vx: number?,
    --- Its speed downward, in cells a tick.
    vy: number?,
    --- How fast it turns, in radians a tick. No body turns faster than π/4.
    spin: number?,
    --- Whether it keeps its angle, whatever pushes it.
    upright: boolean?,
}

export type JointDef = {
    --- What it lets its ends do. It also takes all the options of `joint.set`. Required.
    kind: "hinge" | "slider" | "spring" | "rope" | "weld",
    --- The body at its first end, which a motor drives. Required.
    a: Body | number,
    --- The body at its second end. With none, that end holds to the world.
    b: (Body | number)?,
    --- Where it is, or where the first end of a rope or a spring is. The middle of the cell (3, 7) is at 3.5, 7.5. From -8192 to 16384. Required.
    x: number,
    --- As for `x`. From -8192 to 16384. Required.
    y: number,
    --- The second end of a rope or a spring, or a point that a slider runs toward. Defaults to `x`. A slider with neither this nor `y2` runs to the right. From -8192 to 16384.
    x2: number?,
    --- As for `x2`. From -8192 to 16384.
    y2: number?,
}

export type JointOptionsDef = {
    --- Gives a hinge a motor of this many radians a tick clockwise, or a slider one of this many cells a tick. At 0 it is a brake, and `false` takes it away. From -16 to 16.
    speed: (number | false)?,
    --- The motor's greatest force, or for a hinge its torque. By default it can speed its bodies up at twice gravity.
    force: (number | false)?,
    --- Whether the motor runs only while the joint's cell is charged. Otherwise it turns freely.
    charged: boolean?,
    --- The force at which it breaks. A body's weight is its `mass` × the world's `gravity`.
    breaks_at: (number | false)?,
    --- The length of a rope or of a spring at rest, which starts as the distance between its ends. For a slider it is how far it can go from where it began, toward `x2`, `y2`, and by default there is no limit. From 0 to 16384.
    length: (number | false)?,
    --- A spring's force for each cell of stretch. By default it swings about once a second.
    stiffness: number?,
    --- How soon a spring settles: at 0 it rings on, and at 1 it does not overshoot. Defaults to 0.15. From 0 to 10.
    damping: number?,
}

declare silt: {
    -- `silt`. All but `materials`, `get`, `has_mod` and `storage` work only while mods load.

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
    --- Adds hooks to the materials that match. A material that extends one that the match names gets them too.
    on: (match: Match, hooks: HooksDef) -> (),
    --- Runs a function once a tick, after the cells' hooks.
    on_tick: (hook: () -> ()) -> (),
    --- Runs a function after every mod has loaded. The function may still define and patch.
    after_load: (callback: () -> ()) -> (),
    --- Returns the sorted ids of the materials that match, or of all if no match is given. While mods load, it sees only those that are defined so far.
    materials: (match: Match?) -> { string },
    --- Returns every field of a material, reaction or rule, with names written in full. It returns nil for one of an absent optional mod.
    get: (id: string) -> any,
    --- Returns the version of a mod that is on, whether or not it has loaded yet, or else nil. For one whose manifest gives no version it returns an empty string.
    has_mod: (name: string) -> string?,
    --- This is the mod's own table, which is saved with the world, rewound by undo and kept over reloads. It holds numbers, flags, strings, vectors, buffers and tables, and those tables may be shared and may hold each other. Functions and metatables in it last through undo, but not through a save or a reload.
    storage: { [any]: any },

    -- Offers in `silt`. [Reaching the player](player.md) explains them. They work only while mods load.

    --- Adds a setting to the mod list, and returns the value that the player has set, or else its default. Changing it reloads the mods.
    setting: (name: string, def: SettingDef) -> any,
    --- Adds a key that the player can rebind, and returns its id for `world.held`.
    control: (name: string, def: ControlDef) -> string,
    --- Adds a tool to the palette, and returns its id.
    tool: (name: string, def: ToolDef) -> string,
    --- Adds an entry to the Mods menu, and returns its id.
    button: (name: string, def: ButtonDef) -> string,
    --- Adds an entry to the View menu, and returns its id.
    view: (name: string, def: ViewDef) -> string,
    --- Adds a way to fill a new world, and returns its id.
    generator: (name: string, def: GeneratorDef) -> string,
    --- Runs a function for every picture, in the window and in files, to draw over the world. It may only read.
    on_draw: (hook: (draw: Draw) -> ()) -> (),
}

declare world: {
    -- `world` and `cell`. `world` takes world coordinates, and `cell` takes offsets from itself. Both are floored. A `Pen` is `{ temperature = …, state = { … }, tint = … }`, and says what new cells start with.

    --- Returns whether the material of a cell matches.
    is: (x: number, y: number, match: Match) -> boolean,
    --- Returns the full id of a cell's material, such as `base:water`. Outside the world it returns `edge`.
    get: (x: number, y: number) -> string,
    --- Draws a new cell. Outside the world it does nothing.
    set: (x: number, y: number, material: string, options: Pen?) -> (),
    --- Exchanges two cells, with their heat and state. It does nothing if either is outside the world. A hook's `cell` stays at its place, and does not follow as it does with `cell.move`.
    swap: (x1: number, y1: number, x2: number, y2: number) -> (),
    --- Copies the first cell over the second, with its heat and state. The copy's `on_create` hooks will run.
    copy: (x1: number, y1: number, x2: number, y2: number) -> (),
    --- Returns the velocity of a cell, in cells a tick.
    velocity: (x: number, y: number) -> (number, number),
    --- Adds to the velocity of a cell, in cells a tick. For a cell of a body, the whole body shares the impulse. It does nothing to a fixed solid.
    push: (x: number, y: number, vx: number, vy: number) -> (),
    --- Returns the wind at a cell, in cells a tick. Outside a smoke zone it returns 0, 0.
    air: (x: number, y: number) -> (number, number),
    --- Returns the temperature of a cell, in °C.
    temp: (x: number, y: number) -> number,
    --- Sets the temperature of a cell, in °C. It does nothing to `empty`, which stays at 20 °C.
    set_temp: (x: number, y: number, degrees: number) -> (),
    --- Returns a state field of a cell, or nil if the cell's material does not declare it. A name that no material declares is an error.
    field: (x: number, y: number, name: string) -> any,
    --- Sets a state field of a cell. The cell's material must declare the field, and the value must have the type of its default.
    set_field: (x: number, y: number, name: string, value: StateValue) -> (),
    --- Returns whether a cell is charged in this tick.
    charged: (x: number, y: number) -> boolean,
    --- Charges a cell, and every conductor joined to it, for the next tick. It does nothing to `empty`.
    charge: (x: number, y: number) -> (),
    --- Returns whether a cell is on fire.
    burning: (x: number, y: number) -> boolean,
    --- Lights a cell, and heats it to the temperature of its flame. It does nothing to a cell that cannot burn.
    ignite: (x: number, y: number) -> (),
    --- Puts out a burning cell, and cools it so that it does not catch again at once.
    extinguish: (x: number, y: number) -> (),
    --- Sets off a blast at once. Its radius may be up to 256. One over 12 also sends a shock farther.
    explode: (x: number, y: number, radius: number) -> (),
    --- Returns the red, green, blue and opacity of a cell, each from 0 to 255, before heat, fire and light change how it looks. All four are 0 for `empty`, and outside the world.
    color: (x: number, y: number) -> (number, number, number, number),
    --- Gives one cell a colour of its own, such as `"#ff8800"` or `0xFF8800`. With no colour, it takes that away. It does nothing to `empty`.
    tint: (x: number, y: number, color: (string | number)?) -> (),

    -- Only `world`.

    --- Returns the world's width and height, in cells.
    size: () -> (number, number),
    --- Returns how many ticks have run.
    tick: () -> number,
    --- Draws a filled rectangle whose top left cell is at `x`, `y`.
    fill: (x: number, y: number, w: number, h: number, material: string, options: Pen?) -> (),
    --- Draws a line one cell thick, with both its ends.
    line: (x1: number, y1: number, x2: number, y2: number, material: string, options: Pen?) -> (),
    --- Draws a disc around `x`, `y`.
    circle: (x: number, y: number, radius: number, material: string, options: Pen?) -> (),
    --- Draws rows of text, with one cell for each character and the top left at `x`, `y`. The key gives each character's material. Space and `.` are skipped, and any other character that the key lacks is an error.
    draw: (x: number, y: number, rows: { string } | string, key: { [string]: string }) -> (),
    --- Returns how many cells match, in a rectangle or in the whole world. It includes what zones hold, so it may not be a whole number.
    count: (match: Match, x: number?, y: number?, w: number?, h: number?) -> number,
    --- Returns the cells that match, in a rectangle or in the whole world. They are in reading order.
    find: (match: Match, x: number?, y: number?, w: number?, h: number?) -> { Point },
    --- Empties a cell, and returns its `material`, `temperature`, `state` and `tint` as plain data, which `silt.storage` can keep. Outside the world the material is `empty`.
    take: (x: number, y: number) -> WholeCell,
    --- Puts down a cell such as `take` returns, in place of what is there. It is at rest and not burning, its lifetime starts again, and its `on_create` hooks do not run.
    put: (x: number, y: number, cell: WholeCell) -> (),
    --- Goes from the middle of a cell toward `dx`, `dy`, for up to `reach` cells. It returns the first cell after the start that matches, and then the unit normal of the surface there, or else nil. It never slips between two cells that touch at a corner.
    ray: (x: number, y: number, dx: number, dy: number, reach: number, match: Match) -> (number?, number?, number?, number?),
    --- Pushes each cell within `radius` that matches toward a point, as `push` does, by `strength` cells a tick. A strength below 0 drives them away.
    pull: (x: number, y: number, radius: number, strength: number, match: Match?) -> (),
    --- Returns the world's size, seed, gravity and switches, as `world.new` takes them.
    settings: () -> WorldDef,
    --- Changes the settings that are named, and keeps all that is in the world.
    configure: (options: ConfigureDef) -> (),
    --- Pins a label to a cell, in place of any that is there. With no text, it removes that one. Signs are saved, stamped and undone.
    sign: (x: number, y: number, text: string?) -> (),
    --- Returns every sign, in reading order. Each has `x`, `y` and `text`.
    signs: () -> { Sign },
    --- Makes a zone in which liquids are particles, and returns it. It may not overlap another SPH zone.
    sph_zone: (options: SphZoneDef?) -> Zone,
    --- Makes a zone in which the air flows, and returns it. It may not overlap another smoke zone.
    smoke_zone: (options: SmokeZoneDef?) -> Zone,
    --- Returns every zone, oldest first.
    zones: () -> { Zone },

    -- Bodies in `world`. [Bodies](bodies.md) explains them.

    --- Makes a body of each joined piece of the solids in a rectangle that are not anchored, or of `only` some of them. It returns those in reading order, and then any bodies that were there already. A piece of under four cells becomes crumbs; one that breaks off or falls by itself does so at up to five.
    loosen: (x: number, y: number, w: number, h: number, only: Match?) -> { Body },
    --- Returns the body that a cell is part of, or nil.
    body: (x: number, y: number) -> Body?,
    --- Returns the body that has an `id`, or nil if it has gone.
    body_by_id: (id: number) -> Body?,
    --- Returns every body, oldest first.
    bodies: () -> { Body },
    --- Ties a body to another, or to the world. Bodies that are joined do not collide.
    joint: (options: JointDef & JointOptionsDef) -> Joint,
    --- Returns every joint, oldest first.
    joints: () -> { Joint },

    -- Pressure in `world` and `cell`. [Pressure](pressure.md) explains it. In a liquid or a powder, the cavity that is meant is the one over it. An amount of gas is counted in cells of open air.

    --- Returns the pressure at a cell, in atmospheres. In a liquid or a powder it includes the weight above, and that of a solid is the greatest around it. In a world with no `pressure`, air has 1.
    pressure: (x: number, y: number) -> number,
    --- Pumps air into a cavity, or out of it, until its pressure has changed by so much or has come to 0 or to 1,000. It does nothing to the open air, or to a solid.
    add_pressure: (x: number, y: number, atmospheres: number) -> (),
    --- Returns the `pressure`, `volume`, `amount` and mean `temperature` of a cavity, and whether it is the `open` air. It returns nil for a solid, and in a world with no `pressure`.
    cavity: (x: number, y: number) -> Cavity?,
    --- Moves an amount of gas from the first cavity to the second, whatever their pressures, and returns how much there was to move. No cell moves.
    move_gas: (x1: number, y1: number, x2: number, y2: number, amount: number) -> number,
    --- Moves the first cell, if it is a liquid, to the second. If liquid is there already, it goes to the surface of that, as if it had pushed the rest along. It returns whether there was room.
    move_liquid: (x1: number, y1: number, x2: number, y2: number) -> boolean,

    -- Pressure in `world`.

    --- Returns every enclosed cavity as `cavity` would, each with the `x` and `y` of one of its cells.
    cavities: () -> { Cavity },

    -- The player in `world`. None of these changes the world or its hash.

    --- Returns whether a control is down. It is the same all through a tick. A bare name is this mod's.
    held: (id: string) -> boolean,
    --- Returns the cell that the pointer is over, or nil if it is not over the world.
    pointer: () -> (number?, number?),
    --- Returns whether the window is in play mode, so that a game can wait for the player. With no window it is `true`.
    playing: () -> boolean,
    --- Shows the player a message for a few seconds, and prints it.
    say: (text: string) -> (),
    --- Plays a sound from a cell. `name` is a family, such as `"chime"`, or the path of a WAV or Ogg file in the mod. `volume` is from 0 to 2, and a `pitch` of 2 is an octave up. Both are 1 by default.
    sound: (name: string, x: number, y: number, volume: number?, pitch: number?) -> (),
    --- Has the camera follow a point, until it is given another. In play mode it shows so many `rows` of cells, if that is given. With no point, it lets the camera go.
    follow: (x: number?, y: number?, rows: number?) -> (),
    --- Has the window open a scene, as the library would. A bare name is this mod's. It works only in a button's `on_press`.
    open: (scene: string) -> (),

    -- `world` in scenes, tests and the console. A test file also has `test(name, function)`.

    --- Starts an empty world in place of this one. The mods' storage goes back to what loading left in it.
    new: (options: WorldDef?) -> (),
    --- Runs a number of ticks, or one if no number is given.
    step: (ticks: number?) -> (),
    --- Returns a fingerprint of the world and of the mods' storage.
    hash: () -> string,
    --- Returns how many chunks have anything to do.
    awake: () -> number,

    -- Standing in for the player. These too are only in the `world` of scenes, tests and the console.

    --- Puts a control down until it is let up again, as the player would.
    hold: (id: string, down: boolean) -> (),
    --- Puts the pointer over a cell. With no cell, it takes the pointer away.
    point: (x: number?, y: number?) -> (),
    --- Uses a mod's tool at a cell, as the player would: it runs `on_use`, and then `on_release`.
    use_tool: (id: string, x: number, y: number, radius: number?, use: ToolUseDef?) -> (),
    --- Presses a mod's button. If that calls `world.open`, this returns the scene's id and opens nothing.
    press: (id: string, options: { [string]: any }?) -> string?,
    --- Clicks a cell, as the player would, which runs its `on_click` hooks.
    click: (x: number, y: number) -> (),
    --- Erases a cell or a rectangle, as the player would, which runs `on_erase` hooks.
    erase: (x: number, y: number, w: number?, h: number?) -> (),
    --- Runs a generator in the world as it is, which is usually one that `world.new` has just made.
    generate: (id: string, options: { [string]: any }?) -> (),
    --- Returns the messages since it was last called, oldest first. At most 64 are kept.
    said: () -> { string },
    --- Runs every `silt.on_draw`, and a view's if one is named, and returns what they draw within the world. A figure has a `shape` such as `"line"`, `x`, `y`, `color` and `glow`, and by its shape `x2` and `y2`, `w` and `h`, `radius`, `text` or `file`, and `scale`. Each line of a text is a figure.
    drawn: (view: string?) -> { Figure },
    --- Returns what a cell's `describe` hooks say of it.
    describe: (x: number, y: number) -> string?,
    --- Returns the point that the camera follows, or nil.
    followed: () -> (number?, number?),
}

declare function test(name: string, body: () -> ()): ()
