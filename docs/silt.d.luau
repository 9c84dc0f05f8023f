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
    -- `world` and `cell`. Both tables have these functions. `world` takes world coordinates, and `cell` takes offsets from itself, so `cell.get(0, 1)` reads the cell below. Both are rounded down. A `Pen` is `{ temperature = …, state = { … }, tint = … }`, and says what new cells start with.

    --- Returns whether the material of a cell fits a match, such as `"water"` or `"#liquid"`.
    is: (x: number, y: number, match: Match) -> boolean,
    --- Returns the full id of a cell's material, such as `base:water`. Outside the world it returns `edge`.
    get: (x: number, y: number) -> string,
    --- Replaces a cell with a new one of a material. `"empty"` erases it. Outside the world it does nothing.
    set: (x: number, y: number, material: string, options: Pen?) -> (),
    --- Exchanges two cells, with their heat and state. It does nothing if either is outside the world. A hook's `cell` stays at its place, and does not follow as it does with `cell.move`.
    swap: (x1: number, y1: number, x2: number, y2: number) -> (),
    --- Copies the first cell over the second, with its heat and state. The copy's `on_create` hooks will run.
    copy: (x1: number, y1: number, x2: number, y2: number) -> (),
    --- Returns a cell's speed to the right and its speed downward, in cells a tick.
    velocity: (x: number, y: number) -> (number, number),
    --- Adds `vx` to a cell's speed to the right, and `vy` to its speed downward, in cells a tick. For a cell of a body, the whole body shares the impulse. It does nothing to any other solid.
    push: (x: number, y: number, vx: number, vy: number) -> (),
    --- Returns the wind at a cell, to the right and downward, in cells a tick. Outside a smoke zone it returns 0, 0.
    air: (x: number, y: number) -> (number, number),
    --- Returns the temperature of a cell, in °C.
    temp: (x: number, y: number) -> number,
    --- Sets the temperature of a cell, in °C. It does nothing to `empty`, which stays at 20 °C.
    set_temp: (x: number, y: number, degrees: number) -> (),
    --- Returns the value of a cell's state field, or nil if the cell's material does not declare it. A name that no material declares is an error.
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
    --- Sets off a blast at a cell at once, which heats, throws and breaks what is within `radius` cells. The radius may be up to 256. One over 12 also sends a shock farther.
    explode: (x: number, y: number, radius: number) -> (),
    --- Returns the red, green, blue and opacity of a cell, each from 0 to 255, before heat, fire and light change how it looks. All four are 0 for `empty`, and outside the world.
    color: (x: number, y: number) -> (number, number, number, number),
    --- Gives one cell a colour of its own, such as `"#ff8800"` or `0xFF8800`. With no colour, it takes that away. It does nothing to `empty`.
    tint: (x: number, y: number, color: (string | number)?) -> (),

    -- Only `cell`. A `cell` is the first argument of a material's hook, and stands for the cell that the hook runs for. It means something only while that hook runs.

    --- This is the cell's column in the world, counted from 0 at the left.
    x: number,
    --- This is the cell's row in the world, counted from 0 at the top.
    y: number,
    --- This holds the cell's state fields, to read and write. A field that its material does not declare is an error.
    state: { [string]: any },
    --- Moves the cell in a straight line, by `dx` cells to the right and `dy` down, and returns whether it did. It moves only if the whole way is `empty`. Afterwards `cell` means the cell in its new place.
    move: (dx: number, dy: number) -> boolean,
    --- Looks among the cell's eight neighbours for those that match, and returns the offset `dx`, `dy` of a random one of them, or nil if there is none.
    touching: (match: Match) -> (number?, number?),

    -- Pressure in `world` and `cell`. A cavity is a joined space of air and gas, with one pressure throughout; [Pressure](pressure.md) explains it. In a liquid or a powder, the cavity that is meant is the one over it. An amount of gas is counted in cells of open air.

    --- Returns the pressure at a cell, in atmospheres. In a liquid or a powder it includes the weight above, and that of a solid is the greatest around it. In a world with no `pressure`, air has 1.
    pressure: (x: number, y: number) -> number,
    --- Pumps air into the cavity at a cell, or out of it if `atmospheres` is below 0, until its pressure has changed by so much or has come to 0 or to 1,000. It does nothing to the open air, or to a solid.
    add_pressure: (x: number, y: number, atmospheres: number) -> (),
    --- Returns a table that describes the cavity at a cell: its `pressure` in atmospheres, its `volume` in cells, its `amount` of gas, its mean `temperature` in °C, whether it is the `open` air, and the `x` and `y` of the cell that was asked about. It returns nil for a solid, and in a world with no `pressure`.
    cavity: (x: number, y: number) -> Cavity?,
    --- Moves an amount of gas from the cavity at the first cell to that at the second, whatever their pressures, and returns how much there was to move. No cell moves.
    move_gas: (x1: number, y1: number, x2: number, y2: number, amount: number) -> number,
    --- Moves the first cell, if it is a liquid, to the second. If liquid is there already, it goes to the surface of that, as if it had pushed the rest along. It returns whether there was room.
    move_liquid: (x1: number, y1: number, x2: number, y2: number) -> boolean,
}

export type Draw = {
    -- `draw`. An `on_draw` function is given this table. What it draws lies over the picture, and changes no cell. It takes world coordinates, which are rounded down. A `Color` is `"#rrggbb"`, `"#rrggbbaa"` or `0xRRGGBB`. A `Style` is `{ glow = … }`, from 0 to 1. For text and images it may also have a whole `scale`, and an `align` of `"left"`, `"center"` or `"right"`.

    --- Draws a dot the size of one cell at `x`, `y`.
    dot: (x: number, y: number, color: Color, style: Style?) -> (),
    --- Draws a line one cell thick from `x1`, `y1` to `x2`, `y2`, including both ends.
    line: (x1: number, y1: number, x2: number, y2: number, color: Color, style: Style?) -> (),
    --- Draws a filled rectangle, `w` cells wide and `h` high, whose top left cell is at `x`, `y`.
    rect: (x: number, y: number, w: number, h: number, color: Color, style: Style?) -> (),
    --- Draws a filled disc of `radius` cells around `x`, `y`.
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
    -- A zone. `world.sph_zone` and `world.smoke_zone` return a handle with these members, and [Zones](zones.md) explains the solvers. A zone's options, such as `zone.depth`, can be read from it too.

    --- This number identifies the zone for as long as it lasts, through saves too. Keep it in `silt.storage` instead of the zone, and look for it in `world.zones()`.
    id: number,
    --- This says which solver the zone runs: `"sph"` for liquids, or `"smoke"` for air.
    kind: "sph" | "smoke",
    --- Changes the options that are given, which are those that the zone was made with, and may include its place and depth. The rest stay as they are.
    set: (options: { [string]: any }) -> (),
    --- Returns a table of figures about the solver, with its `max_speed` in cells a tick. An SPH zone adds its number of `particles`, and the `substeps` that it takes in a tick. A smoke zone adds the `mass` of its smoke, in cells × its depth, and `divergence`, the share of the air's squeezing that the solver last failed to remove.
    stats: () -> { [string]: number },
    --- Removes the zone, and turns what it holds back into cells. Removing it again does nothing.
    remove: () -> (),
    --- Returns a list of every particle. Each has its place `x`, `y`, `z` in cells, its velocity `vx`, `vy`, `vz` in cells a tick, the force `fx`, `fy`, `fz` on it, its `density` (1 at rest), its `pressure` as the force on a face of one cell, and its `material`. Only an SPH zone has it.
    particles: () -> { Particle },
    --- Gives the particles within `radius` cells of a point the velocity `vx`, `vy`, `vz`, in cells a tick. It acts once, and fades toward the rim. With no `z`, it reaches through the whole depth. Only an SPH zone has it.
    stir: (x: number, y: number, radius: number, vx: number, vy: number, z: number?, vz: number?) -> (),
    --- Returns a table that describes the air at a point: its `density` of smoke (1 is a cell's worth in each cell), its `temperature` in °C, and `vx`, `vy` and `vz` in cells a tick. With no `z`, the point is halfway into the depth. Only a smoke zone has it.
    sample: (x: number, y: number, z: number?) -> Sample,
    --- Gives the air within `radius` cells of a point the velocity `vx`, `vy`, `vz`, in cells a tick. It acts once, and fades toward the rim. With no `z`, it reaches through the whole depth. Only a smoke zone has it.
    blow: (x: number, y: number, radius: number, vx: number, vy: number, z: number?, vz: number?) -> (),
    [string]: any,
}

export type Body = {
    -- A body. `world.loosen` and `world.body` return a handle with these members. Two handles of one body are equal.

    --- This number identifies the body for as long as it lasts, through saves too. When the body is cut, the largest piece keeps it. Keep it in `silt.storage` instead of the body, for `world.body_by_id`.
    id: number,
    --- Returns a table that describes the body. It has its centre of mass `x` and `y`, its `angle` in radians from −π to π clockwise, `vx` and `vy` in cells a tick, `spin` in radians a tick, its `mass` in cells of water, its moment of `inertia`, its number of `cells`, and whether it is `asleep` and `upright`.
    stats: () -> BodyStats,
    --- Changes the body's place, angle or speed to the values that are given. The rest stay as they are.
    set: (options: BodyDef) -> (),
    --- Pushes the body hard enough to add `vx`, `vy` to its velocity, in cells a tick. The push acts at the world's point `x`, `y`, or else at the centre of mass. A push off the centre also turns it.
    push: (vx: number, vy: number, x: number?, y: number?) -> (),
    --- Turns the body back into fixed cells where it is, and pins them, so that they hold up what is joined to them.
    freeze: () -> (),
    --- Returns whether the body is still there. Once it has burnt, crumbled or been frozen, `stats`, `set` and `push` are errors.
    exists: () -> boolean,
}

export type Joint = {
    -- A joint. `world.joint` returns a handle with these members. Its `kind`, its options such as `joint.speed`, and the ids of its bodies `a` and `b` can be read from it too.

    --- This number identifies the joint for as long as it lasts, through saves too.
    id: number,
    --- Returns a table that describes the joint. It has its ends `x`, `y`, `x2` and `y2`, the `angle` in radians that `a` has turned against `b`, the `length` between the ends in cells, and the `force` that it bears. Its `speed` is in radians a tick for a hinge, and otherwise in cells a tick along its length.
    stats: () -> { [string]: number },
    --- Changes the joint's options that are given, such as its motor's `speed`. The rest stay as they are.
    set: (options: JointOptionsDef) -> (),
    --- Removes the joint, so that it no longer holds its bodies. Removing it again does nothing.
    remove: () -> (),
    --- Returns whether the joint is still there. It ends when it breaks, or when a cell that holds it goes.
    exists: () -> boolean,
    [string]: any,
}

export type ThresholdDef = {
    --- Sets the temperature past which the cell changes, in °C: above it for `hotter`, and below it for `colder`. From -273.15 to 100000. Required.
    than: number,
    --- Says what the cell turns into. Required.
    into: Product,
    --- Sets the heat that a cell must take in or give up at the threshold before it changes, in °C × `heat_capacity`. More makes the change slower. Defaults to 0.
    latent_heat: number?,
    --- Makes the threshold follow pressure, in a world with `pressure`: `than` is higher by this many °C under 2 atmospheres than under 1. Defaults to 0. From -100000 to 100000.
    per_doubling: number?,
}

export type BurnDef = {
    --- Sets the temperature at which a cell catches fire, in °C. Defaults to 300. From -273.15 to 100000.
    at: number?,
    --- Sets how many ticks a cell burns for, give or take a fifth. Defaults to 120.
    ticks: number?,
    --- Says what is left when a cell has burnt out. Defaults to `empty`.
    into: Product?,
    --- Says what a burning cell throws into the empty cells beside it, such as `"fire"`. Without it there are no flames.
    flame: Product?,
    --- Says what a burning cell gives off now and then into the empty cells beside it, such as `"smoke"`. Without it there is no smoke.
    smoke: Product?,
    --- Sets the temperature of a burning cell and its flames, in °C. Defaults to 800, or to `at` if that is higher. From -273.15 to 100000.
    temperature: number?,
    --- If true, a cell burns only beside one that is empty or `feeds_fire`, and liquid puts it out. If false, it burns even when buried or under water. Defaults to true.
    needs_air: boolean?,
    --- Sets the speed of wind, from a fan or in a smoke zone, that puts a cell out, in cells a tick. Defaults to 2.
    blown_out_at: number?,
}

export type LifetimeDef = {
    --- Sets how many ticks a cell lasts before it turns into `into`. Required.
    ticks: number,
    --- Lets each cell last up to this many ticks more or fewer, so that they do not all go at once. Defaults to 0.
    spread: number?,
    --- Says what a cell turns into when its time is up. Defaults to `empty`.
    into: Product?,
}

export type EmitDef = {
    --- Says what a cell puts into the empty cells at its sides. Required.
    material: Product,
    --- Sets the chance that each empty side is filled in one tick. Defaults to 0.2. From 0 to 1.
    chance: number?,
}

export type ColorByDef = {
    --- Names the quantity that the colour shows: `"temperature"`, `"charged"`, `"pressure"`, `"speed"`, or one of the material's state fields. A flag counts as 0 or 1. Required.
    field: string,
    --- Sets the value at which a cell has the first colour. Defaults to 0.
    from: number?,
    --- Sets the value at which a cell has the last colour. Defaults to 1.
    to: number?,
    --- Lists two colours or more, which are spaced evenly between `from` and `to`, and blend into each other. Required.
    colors: string | { string },
}

export type MaterialDef = {
    --- Says how it moves: a solid stays put, a powder falls and heaps, a liquid falls and flows, and a gas drifts. Required, unless the material extends another.
    kind: ("solid" | "powder" | "liquid" | "gas")?,
    --- Names a material whose fields, tags and hooks this one starts with. Fields that are given here override them.
    extends: string?,
    --- Sets what the palette calls it. By default it is made from its id, so `hot_slime` is "Hot slime".
    name: string?,
    --- Describes it for the player, in one line.
    description: string?,
    --- Names the tab of the palette that it is on. Defaults to the mod's name.
    category: string?,
    --- If true, the palette leaves it out. Reactions and scripts can still make it.
    hidden: boolean?,
    --- Sets its colour, as `"#rrggbb"` or, with an opacity, `"#rrggbbaa"`. From a list, each cell takes one. By default a colour is made from its id.
    color: (string | { string })?,
    --- Gives the path of a PNG in the mod, which the palette shows for it.
    icon: string?,
    --- Gives the path of a PNG in the mod, from which new cells take their colour in place of `color`. If it has over 256 colours, they are reduced.
    texture: string?,
    --- Colours each cell by its temperature or by some other quantity, in place of `color`.
    color_by: ColorByDef?,
    --- Makes it dye what it touches. This is the chance in each tick that a cell takes a side neighbour halfway to its own colour. Two that stain mix. From 0 to 1.
    stains: number?,
    --- If true, a cell keeps its tint, which is a colour of its own, when the engine turns it into another material.
    keeps_tint: boolean?,
    --- Sets how much light it gives off, in its own colour. Defaults to 0. From 0 to 1.
    glow: number?,
    --- Lists the groups that it belongs to. With the tag `"metal"`, the match `"#metal"` includes it.
    tags: { string }?,
    --- Sets its density, in kg/m³. What is denser than `empty` (1.2) falls, what is lighter rises, and the heavier sinks through a lighter liquid or gas. Defaults to 1600, 2500 for a solid, 1000 for a liquid, 0.6 for a gas.
    density: number?,
    --- Sets the top speed at which it falls or, if it is lighter than air, rises, in cells a tick. From 0 to 16. Defaults to 6, 1 for a gas.
    fall_speed: number?,
    --- Sets how many cells a liquid or a gas can move sideways in a tick. From 0 to 16. Defaults to 5, 2 for a gas.
    dispersion: number?,
    --- Sets how thick a liquid is, as the share of ticks in which it does not flow sideways. At 0 it runs like water. From 0 to 1. Defaults to 0.
    viscosity: number?,
    --- Sets how steeply a powder heaps: 17° at 0, 34° at 0.3, 45° at 0.65 and 63° at 1. For a solid, it is the coefficient of friction against bodies. From 0 to 1. Defaults to 0.3.
    friction: number?,
    --- Sets the share of its speed that a body keeps when it strikes this material, or strikes with it. From 0 to 1. Defaults to 0.
    bounce: number?,
    --- Makes its surface drag bodies along as a conveyor does, at this many cells a tick. A positive belt runs clockwise, so to the right on top. From -16 to 16. Defaults to 0.
    belt: number?,
    --- If true, a solid never falls or becomes a body, and it holds up whatever is joined to it.
    anchored: boolean?,
    --- If true, a solid counts as a creature that its hooks move about. It is never part of a body, it holds nothing up, and bodies push it aside.
    roams: boolean?,
    --- Sets the temperature that a newly drawn cell starts at, in °C. From -273.15 to 100000. Defaults to 20.
    temperature: number?,
    --- Sets how readily heat passes between it and its neighbours. At 0 it is a perfect insulator. From 0 to 1. Defaults to 0.2.
    heat_conductivity: number?,
    --- Sets how much heat it takes to warm a cell by one degree. With more, it warms and cools more slowly. Water's is 4.2. Defaults to 1.
    heat_capacity: number?,
    --- Turns a cell into something else above a temperature, as in melting or boiling.
    hotter: ThresholdDef?,
    --- Turns a cell into something else below a temperature, as in freezing or condensing.
    colder: ThresholdDef?,
    --- Lets it catch fire, and says how it burns. Without this it never does.
    burn: BurnDef?,
    --- Above 0, makes it act as oxygen does: what burns beside it uses it up in place of air, and burns this many times as fast. From 0 to 100. Defaults to 0.
    feeds_fire: number?,
    --- Makes each cell vanish, or turn into something else, after a number of ticks.
    lifetime: LifetimeDef?,
    --- Makes each cell give off a material into the empty cells at its sides, as a spout does.
    emit: EmitDef?,
    --- If true, it carries charge: a cell is charged whenever a charged cell touches one of its sides.
    conducts: boolean?,
    --- If true, each cell charges itself in every tick, as a battery does, and so the conductors that are joined to it.
    powers: boolean?,
    --- Makes it a fan, which pushes what is loose in a line ahead of it. The two numbers are its wind to the right and downward, in cells a tick. From -16 to 16.
    blows: ({ number } | Point)?,
    --- Names the material that a cell becomes when a stamp is flipped left to right. `extends` does not copy it.
    mirrors_into: string?,
    --- Names the material that a cell becomes when a stamp is turned a quarter clockwise. `extends` does not copy it.
    turns_into: string?,
    --- Sets how well it withstands a blast or an impact. At 1, nothing breaks it. From 0 to 1. Defaults to 0, 0.3 for a solid.
    hardness: number?,
    --- Says what a cell turns into when a blast or a hard impact breaks it. A solid with none is destroyed by a blast.
    breaks_into: Product?,
    --- Sets the difference in pressure that a wall of it bears for each cell of its thickness, in atmospheres. Defaults to 0.5 + 3 × `hardness` ÷ (1 − `hardness`).
    strength: number?,
    --- Sets how much gas a new cell of a gas holds, counted in cells of open air. Above 1, making it in a sealed space raises the pressure there. From 0 to 1000. Defaults to 1.
    expands: number?,
    --- Sets the share of a smoke zone's wind that carries it along. At 0 the wind does not move it. From 0 to 1. Defaults to 0, 1 for a gas.
    wind: number?,
    --- If true, gas under pressure and a smoke zone's air pass through it, as through a mesh.
    porous: boolean?,
    --- Picks the family of sounds that it makes when it pours or is struck. By default its other fields suggest one.
    sound: ("silent" | "sand" | "gravel" | "water" | "mud" | "fire" | "hiss" | "stone" | "wood" | "metal" | "glass" | "soft" | "spark" | "blast" | "click" | "beep" | "chime")?,
    --- Sets the share of a 3D zone's depth that a cell fills, about the middle. Below 1, fluid can pass in front of it and behind it. From 0 to 1. Defaults to 1.
    thickness: number?,
    --- Declares the values that each cell carries, each as a name and a default, such as `food = 20`. The default sets the type: a number, a flag or a material.
    state: { [string]: any }?,
    --- Runs once a tick for each cell of the material. `every`, `near` and `charged` make it run less often.
    on_tick: ((cell: Cell) -> ())?,
    --- Runs once for each new cell of the material, whether it was drawn or something turned into it.
    on_create: ((cell: Cell) -> ())?,
    --- Runs when a cell is charged that was not in the tick before.
    on_charge: ((cell: Cell) -> ())?,
    --- Runs after the engine has turned a cell of this material into another. It is given the cell as it is now, and the id and the state that it had.
    on_change: ((cell: Cell, old_id: string, old_state: { [string]: any }) -> ())?,
    --- Runs when the player clicks a cell with the brush or the Spark tool.
    on_click: ((cell: Cell) -> ())?,
    --- Runs when a body strikes the cell, or strikes something with it. It is given the speed of the blow, in cells a tick.
    on_impact: ((cell: Cell, speed: number) -> ())?,
    --- Runs just before the player erases a cell. If it changes the cell's material or state, the cell stays.
    on_erase: ((cell: Cell) -> ())?,
    --- Runs while the pointer is over a cell, and returns text to show the player, or nil. It may read the world, but not change it.
    describe: ((cell: Cell) -> string?)?,
    --- Runs `on_tick` only once in this many ticks.
    every: number?,
    --- Runs `on_tick` only while one of the cell's eight neighbours is of a material that matches this.
    near: Match?,
    --- Runs `on_tick` only while the cell is charged or, with `false`, only while it is not.
    charged: boolean?,
}

export type ReactionDef = {
    --- Matches the cell that reacts. Required.
    a: Match,
    --- Matches the cell that `a` reacts with, which must be at one of its four sides. Without it, `a` changes by itself.
    b: Match?,
    --- Matches a third cell that must be among the eight neighbours of `a`, as a reagent or a catalyst.
    c: Match?,
    --- Says what `a` turns into. Without it, `a` stays as it is.
    a_into: Product?,
    --- Says what `b` turns into. Without it, `b` stays as it is.
    b_into: Product?,
    --- Says what `c` turns into. Without it, `c` stays as it is.
    c_into: Product?,
    --- Sets the chance that an `a` which has its partners reacts in one tick. Defaults to 1. From 0 to 1.
    chance: number?,
    --- Says where `b` must be, seen from `a`. `"side"` is to the left or the right. Defaults to any of the four sides.
    direction: ("any" | "above" | "below" | "side")?,
    --- Lets it happen only if `a` is at least this hot, in °C. From -273.15 to 100000.
    min_temp: number?,
    --- Lets it happen only if `a` is at most this hot, in °C. From -273.15 to 100000.
    max_temp: number?,
    --- Lets it happen only if the pressure at `a` is at least this, in atmospheres. From 0 to 1000.
    min_pressure: number?,
    --- Lets it happen only if the pressure at `a` is at most this, in atmospheres. From 0 to 1000.
    max_pressure: number?,
    --- If true, it happens only while `a` is charged, and if false, only while it is not.
    charged: boolean?,
    --- If true, it happens only while `a` is part of a body, and if false, only while it is not.
    in_body: boolean?,
    --- Lets it happen only if the state fields of `a` have these values, such as `ripe = true`.
    when: { [string]: any }?,
    --- Sets the temperature of `a` after the reaction, in °C. Without it, the cell keeps its own. From -273.15 to 100000.
    a_temp: number?,
    --- Sets the temperature of `b` after the reaction, in °C. Without it, the cell keeps its own. From -273.15 to 100000.
    b_temp: number?,
    --- Warms each product by this many °C or, if there are no products, each cell that takes part. Below 0 it cools. From -100000 to 100000.
    heat: number?,
    --- Sets off a blast of this radius at `a`, in cells. The blasts of a heap add up to a larger one. From 0 to 256.
    explode: number?,
    --- Raises the pressure at `a`, in a world with `pressure`, by giving off this much gas, in cells of open air. From 0 to 100000.
    gas: number?,
    --- Runs after the reaction. It is given the cell where `a` was, and the offset of `b` from it, or 0, 0 if there is no `b`.
    on_react: ((cell: Cell, dx: number, dy: number) -> ())?,
}

export type RuleDef = {
    --- Matches the cell that the rule is about, which is `@` in its pictures. Required.
    of: Match,
    --- Pictures the cells that the rule looks for, as rows of up to 5×5 symbols. `@` is the cell, `_` is empty, `.` is anything, and other symbols come from `key`. Required.
    before: { string },
    --- Pictures what those cells become, in rows of the same size. `.` leaves a cell unchanged, and a symbol that stands once in `before` moves or copies that cell here. Required.
    after: { string },
    --- Says what the other symbols mean. Each one in `before` has a match, and each that is only in `after` has a product.
    key: { [string]: any }?,
    --- Lets the rule also apply with left and right swapped (`"mirror_x"`), or in all four quarter turns (`"rotate"`). Defaults to none.
    symmetry: ("none" | "mirror_x" | "rotate")?,
    --- Sets the chance that the rule acts on a cell that fits it in one tick. Defaults to 1. From 0 to 1.
    chance: number?,
    --- Lets it act only if `@` is at least this hot, in °C. From -273.15 to 100000.
    min_temp: number?,
    --- Lets it act only if `@` is at most this hot, in °C. From -273.15 to 100000.
    max_temp: number?,
    --- Lets it act only if the pressure at `@` is at least this, in atmospheres. From 0 to 1000.
    min_pressure: number?,
    --- Lets it act only if the pressure at `@` is at most this, in atmospheres. From 0 to 1000.
    max_pressure: number?,
    --- If true, it acts only while `@` is charged, and if false, only while it is not.
    charged: boolean?,
    --- If true, it acts only while `@` is part of a body, and if false, only while it is not.
    in_body: boolean?,
    --- Lets it act only if the state fields of `@` have these values, such as `ripe = true`.
    when: { [string]: any }?,
}

export type HooksDef = {
    --- Gives this set of hooks a name, so that other mods can drop it with `remove`.
    name: string?,
    --- Runs once a tick for each cell of the material. `every`, `near` and `charged` make it run less often.
    on_tick: ((cell: Cell) -> ())?,
    --- Runs once for each new cell of the material, whether it was drawn or something turned into it.
    on_create: ((cell: Cell) -> ())?,
    --- Runs when a cell is charged that was not in the tick before.
    on_charge: ((cell: Cell) -> ())?,
    --- Runs after the engine has turned a cell of this material into another. It is given the cell as it is now, and the id and the state that it had.
    on_change: ((cell: Cell, old_id: string, old_state: { [string]: any }) -> ())?,
    --- Runs when the player clicks a cell with the brush or the Spark tool.
    on_click: ((cell: Cell) -> ())?,
    --- Runs when a body strikes the cell, or strikes something with it. It is given the speed of the blow, in cells a tick.
    on_impact: ((cell: Cell, speed: number) -> ())?,
    --- Runs just before the player erases a cell. If it changes the cell's material or state, the cell stays.
    on_erase: ((cell: Cell) -> ())?,
    --- Runs while the pointer is over a cell, and returns text to show the player, or nil. It may read the world, but not change it.
    describe: ((cell: Cell) -> string?)?,
    --- Runs `on_tick` only once in this many ticks.
    every: number?,
    --- Runs `on_tick` only while one of the cell's eight neighbours is of a material that matches this.
    near: Match?,
    --- Runs `on_tick` only while the cell is charged or, with `false`, only while it is not.
    charged: boolean?,
}

export type SettingDef = {
    --- Gives the value that it has until the player sets one: a number, `true` or `false`, or text. Required.
    default: number | boolean | string,
    --- Gives the text that is shown when the pointer rests on it.
    description: string?,
    --- Lists the only values that it may have, which are offered as a menu.
    choices: ({ string } | { number })?,
    --- Says how the player is asked for text: on a line to type in, from a list of materials, or with a colour picker. By default it is as a colour if `default` is one, and as a material if `default` names one.
    kind: ("text" | "material" | "color")?,
    --- Sets the least number that the player can pick. Defaults to 0, or to `default` if that is less.
    min: number?,
    --- Sets the greatest number that the player can pick. Defaults to twice `default`, and at least 1.
    max: number?,
    --- Sets the gap between the numbers that the player can pick. Without it, any number in between will do.
    step: number?,
}

export type ControlDef = {
    --- Names the key that works it until the player picks another, or a list of keys. A key is a letter, a digit, `Left`, `Right`, `Up`, `Down`, `Space`, `Enter`, `Shift`, `Backspace`, `Comma`, `Period`, `Minus`, `Semicolon`, `MouseLeft` or `MouseRight`. Required.
    key: string | { string },
    --- Sets what the list of keys calls it. By default it is made from its id.
    name: string?,
    --- Gives the text that is shown when the pointer rests on it.
    description: string?,
}

export type ToolDef = {
    --- Sets what the palette calls it. By default it is made from its id.
    name: string?,
    --- Gives the text that is shown when the pointer rests on it.
    description: string?,
    --- Gives the path of a PNG in the mod, which the palette shows for it.
    icon: string?,
    --- Names the tab of the palette that it is on. Defaults to the mod's name.
    category: string?,
    --- If true, `on_use` runs on a click only, and not along a drag.
    once: boolean?,
    --- If true, `on_use` also runs in every tick, for as long as the mouse button is held.
    repeats: boolean?,
    --- Declares values that the player sets in the bar over the world. Each key is a name, and its value is a `SettingDef` or just a default. The hooks find them in `use.options`.
    options: { [string]: any }?,
    --- Runs on a click and along a drag. It is given the cell under the pointer, the brush's radius in cells, and a table with `material`, `shift`, `secondary`, `from_x`, `from_y` and `options`.
    on_use: ((x: number, y: number, radius: number, use: ToolUse) -> ())?,
    --- Runs when the mouse button comes up, with the same arguments as `on_use`. A tool needs this or `on_use`.
    on_release: ((x: number, y: number, radius: number, use: ToolUse) -> ())?,
}

export type ButtonDef = {
    --- Sets what the Mods menu calls it. By default it is made from its id.
    name: string?,
    --- Gives the text that is shown when the pointer rests on it, and in its form.
    description: string?,
    --- Declares values that a form asks the player for first. Each key is a name, and its value is a `SettingDef` or just a default.
    options: { [string]: any }?,
    --- Runs when the player presses the button, and is given the values of its options. What it does is one step to undo. Required.
    on_press: (options: { [string]: any }) -> (),
}

export type ViewDef = {
    --- Sets what the View menu calls it. By default it is made from its id.
    name: string?,
    --- Gives the text that is shown when the pointer rests on it.
    description: string?,
    --- Runs for every picture while the view is on, to draw over the world. It may read the world, but not change it. Required.
    on_draw: (draw: Draw) -> (),
}

export type GeneratorDef = {
    --- Sets what New world calls it. By default it is made from its id.
    name: string?,
    --- Describes it for the player, in one line.
    description: string?,
    --- Declares values that the player sets in New world. Each key is a name, and its value is a `SettingDef` or just a default.
    options: { [string]: any }?,
    --- Runs once to fill the new, empty world, and is given the values of its options. It may do as much work as a scene. Required.
    on_generate: (options: { [string]: any }) -> (),
}

export type ToolUseDef = {
    --- Names the material that the tool is told is chosen in the palette.
    material: string?,
    --- If true, the tool is told that Shift is down.
    shift: boolean?,
    --- If true, the tool is told that it is used with the right mouse button.
    secondary: boolean?,
    --- Gives the column at which the drag began. Defaults to `x`.
    from_x: number?,
    --- Gives the row at which the drag began. Defaults to `y`.
    from_y: number?,
    --- Gives values to the tool's options, by name. The rest have their defaults.
    options: { [string]: any }?,
    --- If true, the mouse button stays down, so that `on_release` does not run.
    held: boolean?,
}

export type WorldDef = {
    --- Sets the world's width, in cells. Defaults to 640. From 1 to 8192.
    width: number?,
    --- Sets the world's height, in cells. Defaults to 360. From 1 to 8192.
    height: number?,
    --- Sets the number that all chance in the world comes from, so that the same seed gives the same run. Defaults to `--seed`, which defaults to 1.
    seed: number?,
    --- If true, powder, liquid and gas leave the world at its edges, instead of resting on them.
    open_edges: boolean?,
    --- If true, gas that reaches the top of the world leaves it.
    open_top: boolean?,
    --- If true, solids that nothing holds up fall, as bodies.
    collapse: boolean?,
    --- If true, air and gas that are shut in have a pressure, which can push things and burst walls.
    pressure: boolean?,
    --- Picks the backdrop that lies behind the world, and lights it. It changes only the picture. A new world's is `"night"`.
    sky: ("night" | "day" | "dusk" | "cycle" | "none" | "room" | "workshop" | "blueprint")?,
    --- Sets the downward pull, in cells/tick². Defaults to 0.06. From -16 to 16.
    gravity: number?,
}

export type ConfigureDef = {
    --- Must be the width that the world already has, in cells. It is accepted so that the table from `world.settings` can be passed back.
    width: number?,
    --- Must be the height that the world already has, in cells. It is accepted for the same reason as `width`.
    height: number?,
    --- Sets the number that the world's chance comes from, from now on. `math.random` goes on as it was.
    seed: number?,
    --- If true, powder, liquid and gas leave the world at its edges, instead of resting on them.
    open_edges: boolean?,
    --- If true, gas that reaches the top of the world leaves it.
    open_top: boolean?,
    --- If true, solids that nothing holds up fall, as bodies.
    collapse: boolean?,
    --- If true, air and gas that are shut in have a pressure, which can push things and burst walls.
    pressure: boolean?,
    --- Picks the backdrop that lies behind the world, and lights it. It changes only the picture. A new world's is `"night"`.
    sky: ("night" | "day" | "dusk" | "cycle" | "none" | "room" | "workshop" | "blueprint")?,
    --- Sets the downward pull, in cells/tick². An SPH zone keeps a gravity of its own. From -16 to 16.
    gravity: number?,
}

export type SphZoneDef = {
    --- Sets the column of the zone's left side. Defaults to 0.
    x: number?,
    --- Sets the row of the zone's top. Defaults to 0.
    y: number?,
    --- Sets the zone's width in cells, which is cut to fit the world. Defaults to the world's.
    w: number?,
    --- Sets the zone's height in cells, which is cut to fit the world. Defaults to the world's.
    h: number?,
    --- Sets how many cells the zone reaches into the screen. Above 1, the solver runs in 3D. Defaults to 1. From 1 to 128.
    depth: number?,
    --- Multiplies how stiff liquids are. A stiffer liquid is squeezed less, and takes more substeps of the solver in each tick. Defaults to 1. From 0.1 to 10.
    stiffness: number?,
    --- Multiplies each liquid's own viscosity, so that more makes them all thicker. Defaults to 1. From 0 to 100.
    viscosity: number?,
    --- Scales the distance at which particles act on each other. Defaults to 1. From 0.5 to 2.
    radius: number?,
    --- Sets the share of its speed that a particle keeps when it hits a wall. Defaults to 0.2. From 0 to 1.
    bounce: number?,
    --- Sets the pull on the zone's particles, in cells/tick², as `{x, y}`. It starts as the world's. From -1 to 1.
    gravity: ({ number } | Point)?,
}

export type SmokeZoneDef = {
    --- Sets the column of the zone's left side. Defaults to 0.
    x: number?,
    --- Sets the row of the zone's top. Defaults to 0.
    y: number?,
    --- Sets the zone's width in cells, which is cut to fit the world. Defaults to the world's.
    w: number?,
    --- Sets the zone's height in cells, which is cut to fit the world. Defaults to the world's.
    h: number?,
    --- Sets how many cells the zone reaches into the screen. Above 1, the solver runs in 3D. Defaults to 1. From 1 to 128.
    depth: number?,
    --- Sets the side of one square of the solver's grid, in cells of the world. A smaller one gives finer smoke, and takes longer. Defaults to 2. From 1 to 8.
    cell_size: number?,
    --- Multiplies how strongly eddies are kept spinning, so that more gives curlier smoke. Defaults to 1. From 0 to 10.
    vorticity: number?,
    --- Multiplies how strongly hot air and light smoke rise. Defaults to 1. From -10 to 10.
    buoyancy: number?,
    --- Sets how thick the air is, as the rate at which velocity spreads through it, in cells²/tick. Defaults to 0. From 0 to 10.
    viscosity: number?,
    --- Sets how fast smoke and heat spread through still air, in cells²/tick. Defaults to 0. From 0 to 10.
    diffusion: number?,
}

export type BodyDef = {
    --- Moves the body's centre of mass to this x, in cells. It goes there at once, and pushes aside what is loose. From -8192 to 16384.
    x: number?,
    --- Moves the body's centre of mass to this y, in cells, in the same way as `x`. From -8192 to 16384.
    y: number?,
    --- Turns the body to this angle from how it was drawn, in radians clockwise.
    angle: number?,
    --- Sets its speed to the right, in cells a tick. No body goes faster than 16.
    vx: number?,
    --- Sets its speed downward, in cells a tick.
    vy: number?,
    --- Sets how fast it turns clockwise, in radians a tick. No body turns faster than π/4.
    spin: number?,
    --- If true, the body keeps its angle, whatever pushes it.
    upright: boolean?,
}

export type JointDef = {
    --- Says how its ends may move. A hinge turns about a point, a slider runs along a line, a spring pulls back to its length, a rope goes no longer than that, and a weld holds fast. A new joint also takes all the options of `joint.set`. Required.
    kind: "hinge" | "slider" | "spring" | "rope" | "weld",
    --- Gives the body at its first end, or that body's id. This is the one that a motor drives. Required.
    a: Body | number,
    --- Gives the body at its second end, or that body's id. With none, that end holds to the world.
    b: (Body | number)?,
    --- Gives the x of the joint, or of the first end of a rope or a spring, in cells. The middle of the cell (3, 7) is at 3.5, 7.5. From -8192 to 16384. Required.
    x: number,
    --- Gives the y of the same point as `x`, in cells. From -8192 to 16384. Required.
    y: number,
    --- Gives the x of the second end of a rope or a spring, or of a point that a slider runs toward. Defaults to `x`. A slider with neither this nor `y2` runs to the right. From -8192 to 16384.
    x2: number?,
    --- Gives the y of the same point as `x2`. Defaults to `y`. From -8192 to 16384.
    y2: number?,
}

export type JointOptionsDef = {
    --- Gives a hinge a motor of this many radians a tick clockwise, or a slider one of this many cells a tick. At 0 it is a brake, and `false` takes it away. From -16 to 16.
    speed: (number | false)?,
    --- Limits the motor's force, or for a hinge its torque. A force is in cells of water × cells/tick². By default the motor can speed its bodies up at twice gravity.
    force: (number | false)?,
    --- If true, the motor runs only while the joint's cell is charged, and turns freely while it is not.
    charged: boolean?,
    --- Sets the force at which the joint breaks. For scale, a body's weight is its `mass` × the world's `gravity`.
    breaks_at: (number | false)?,
    --- Sets the length of a rope, or of a spring at rest, in cells. It starts as the distance between the ends. For a slider it is how far it can go from where it began, toward `x2`, `y2`, and by default there is no limit. From 0 to 16384.
    length: (number | false)?,
    --- Sets a spring's force for each cell of stretch. By default it swings about once a second.
    stiffness: number?,
    --- Sets how soon a spring settles: at 0 it rings on, and at 1 it does not overshoot. Defaults to 0.15. From 0 to 10.
    damping: number?,
}

declare silt: {
    -- `silt`. `silt` is the table with which a mod defines what it adds. All but `materials`, `get`, `has_mod` and `storage` work only while mods load.

    --- Defines a material from a table of its fields, and returns its full id, such as `swamp:slime`.
    material: (name: string, def: MaterialDef) -> string,
    --- Defines a reaction, which changes cells that touch, and returns its full id.
    reaction: (name: string, def: ReactionDef) -> string,
    --- Defines a pattern rule, which rearranges cells that look like a picture, and returns its full id.
    rule: (name: string, def: RuleDef) -> string,
    --- Changes the given fields of any mod's material, reaction or rule, and leaves the rest as they are. It also takes the fields of a `PatchDef`.
    patch: (id: string, fields: { [string]: any }) -> (),
    --- Takes any mod's reaction, rule or named set of hooks out of the game.
    remove: (id: string) -> (),
    --- Says that the material `old` is now called `new`, so that live cells, saves and other mods still find it.
    renamed: (old: string, new: string) -> (),
    --- Adds hooks to the materials that match. A material that extends one that the match names gets them too.
    on: (match: Match, hooks: HooksDef) -> (),
    --- Has the game call a function once in every tick, after the cells' hooks. Use it for work that belongs to no one cell.
    on_tick: (hook: () -> ()) -> (),
    --- Has the game call a function once every mod has loaded, so that it can see what they define. The function may still define and patch.
    after_load: (callback: () -> ()) -> (),
    --- Returns the sorted ids of the materials that match, or of all if no match is given. While mods load, it sees only those that are defined so far.
    materials: (match: Match?) -> { string },
    --- Returns a table of every field of a material, reaction or rule, with names written in full. It returns nil for one of an absent optional mod.
    get: (id: string) -> any,
    --- Returns the version of a mod that is on, whether or not it has loaded yet, or else nil. For one whose manifest gives no version it returns an empty string.
    has_mod: (name: string) -> string?,
    --- This is the mod's own table, which is saved with the world, rewound by undo and kept over reloads. It holds numbers, flags, strings, vectors, buffers and tables, and those tables may be shared and may hold each other. Functions and metatables in it last through undo, but not through a save or a reload.
    storage: { [any]: any },

    -- Offers in `silt`. These add things for the player to use, and [Reaching the player](player.md) explains them. They work only while mods load.

    --- Adds a setting to the mod list, and returns the value that the player has set, or else its default. Changing it reloads the mods.
    setting: (name: string, def: SettingDef) -> any,
    --- Declares an action with a key, which the player can change, and returns its id for `world.held`.
    control: (name: string, def: ControlDef) -> string,
    --- Adds a tool to the palette, which the player uses on the world with the mouse, and returns its id.
    tool: (name: string, def: ToolDef) -> string,
    --- Adds an entry to the Mods menu, which runs a function when it is chosen, and returns its id.
    button: (name: string, def: ButtonDef) -> string,
    --- Adds an entry to the View menu, which draws over the world while it is on, and returns its id.
    view: (name: string, def: ViewDef) -> string,
    --- Adds a choice to New world, which fills the empty world with a function, and returns its id.
    generator: (name: string, def: GeneratorDef) -> string,
    --- Has the game call a function for every picture, in the window and in files, to draw over the world. The function may read the world, but not change it.
    on_draw: (hook: (draw: Draw) -> ()) -> (),
}

declare world: {
    -- `world` and `cell`. Both tables have these functions. `world` takes world coordinates, and `cell` takes offsets from itself, so `cell.get(0, 1)` reads the cell below. Both are rounded down. A `Pen` is `{ temperature = …, state = { … }, tint = … }`, and says what new cells start with.

    --- Returns whether the material of a cell fits a match, such as `"water"` or `"#liquid"`.
    is: (x: number, y: number, match: Match) -> boolean,
    --- Returns the full id of a cell's material, such as `base:water`. Outside the world it returns `edge`.
    get: (x: number, y: number) -> string,
    --- Replaces a cell with a new one of a material. `"empty"` erases it. Outside the world it does nothing.
    set: (x: number, y: number, material: string, options: Pen?) -> (),
    --- Exchanges two cells, with their heat and state. It does nothing if either is outside the world. A hook's `cell` stays at its place, and does not follow as it does with `cell.move`.
    swap: (x1: number, y1: number, x2: number, y2: number) -> (),
    --- Copies the first cell over the second, with its heat and state. The copy's `on_create` hooks will run.
    copy: (x1: number, y1: number, x2: number, y2: number) -> (),
    --- Returns a cell's speed to the right and its speed downward, in cells a tick.
    velocity: (x: number, y: number) -> (number, number),
    --- Adds `vx` to a cell's speed to the right, and `vy` to its speed downward, in cells a tick. For a cell of a body, the whole body shares the impulse. It does nothing to any other solid.
    push: (x: number, y: number, vx: number, vy: number) -> (),
    --- Returns the wind at a cell, to the right and downward, in cells a tick. Outside a smoke zone it returns 0, 0.
    air: (x: number, y: number) -> (number, number),
    --- Returns the temperature of a cell, in °C.
    temp: (x: number, y: number) -> number,
    --- Sets the temperature of a cell, in °C. It does nothing to `empty`, which stays at 20 °C.
    set_temp: (x: number, y: number, degrees: number) -> (),
    --- Returns the value of a cell's state field, or nil if the cell's material does not declare it. A name that no material declares is an error.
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
    --- Sets off a blast at a cell at once, which heats, throws and breaks what is within `radius` cells. The radius may be up to 256. One over 12 also sends a shock farther.
    explode: (x: number, y: number, radius: number) -> (),
    --- Returns the red, green, blue and opacity of a cell, each from 0 to 255, before heat, fire and light change how it looks. All four are 0 for `empty`, and outside the world.
    color: (x: number, y: number) -> (number, number, number, number),
    --- Gives one cell a colour of its own, such as `"#ff8800"` or `0xFF8800`. With no colour, it takes that away. It does nothing to `empty`.
    tint: (x: number, y: number, color: (string | number)?) -> (),

    -- Only `world`. These take world coordinates, in cells. Reading order is row by row from the top, and from left to right in each.

    --- Returns the world's width and height, in cells.
    size: () -> (number, number),
    --- Returns how many ticks this world has run. There are 60 in a second.
    tick: () -> number,
    --- Fills a rectangle with new cells of a material. It is `w` cells wide and `h` high, and its top left cell is at `x`, `y`.
    fill: (x: number, y: number, w: number, h: number, material: string, options: Pen?) -> (),
    --- Draws a line of a material, one cell thick, from `x1`, `y1` to `x2`, `y2`, including both ends.
    line: (x1: number, y1: number, x2: number, y2: number, material: string, options: Pen?) -> (),
    --- Fills a disc of `radius` cells around `x`, `y` with new cells of a material.
    circle: (x: number, y: number, radius: number, material: string, options: Pen?) -> (),
    --- Draws rows of text, with one cell for each character and the top left at `x`, `y`. The key gives each character's material. Space and `.` are skipped, and any other character that the key lacks is an error.
    draw: (x: number, y: number, rows: { string } | string, key: { [string]: string }) -> (),
    --- Returns how many cells match, in a rectangle or in the whole world. It includes what zones hold, so it may not be a whole number.
    count: (match: Match, x: number?, y: number?, w: number?, h: number?) -> number,
    --- Returns a list of the cells that match, in a rectangle or in the whole world. Each is a table with `x` and `y`, and they are in reading order.
    find: (match: Match, x: number?, y: number?, w: number?, h: number?) -> { Point },
    --- Empties a cell, and returns its `material`, `temperature`, `state` and `tint` as plain data, which `silt.storage` can keep. Outside the world the material is `empty`.
    take: (x: number, y: number) -> WholeCell,
    --- Puts down a cell such as `take` returns, in place of what is there. It is at rest and not burning, its lifetime starts again, and its `on_create` hooks do not run.
    put: (x: number, y: number, cell: WholeCell) -> (),
    --- Looks along a line, from the middle of a cell in the direction `dx`, `dy`, for up to `reach` cells. It returns the x and y of the first cell after the start that matches, and then the x and y of the unit normal of the surface there. If it finds none, it returns nil. It never slips between two cells that touch at a corner.
    ray: (x: number, y: number, dx: number, dy: number, reach: number, match: Match) -> (number?, number?, number?, number?),
    --- Pushes each cell within `radius` that matches toward a point, as `push` does, by `strength` cells a tick. A strength below 0 drives them away.
    pull: (x: number, y: number, radius: number, strength: number, match: Match?) -> (),
    --- Returns a table of the world's size, seed, gravity, sky and switches, as `world.new` takes them.
    settings: () -> WorldDef,
    --- Changes the world's settings that are given, such as `gravity` or `sky`, and keeps all that is in the world.
    configure: (options: ConfigureDef) -> (),
    --- Pins a label with this text to a cell, in place of any that is there. With no text, it removes that one. Signs are saved, stamped and undone.
    sign: (x: number, y: number, text: string?) -> (),
    --- Returns a list of every sign, in reading order. Each has `x`, `y` and `text`.
    signs: () -> { Sign },
    --- Makes an SPH zone, which is a rectangle in which liquids move as particles, and returns it. By default it covers the world. It may not overlap another SPH zone.
    sph_zone: (options: SphZoneDef?) -> Zone,
    --- Makes a smoke zone, which is a rectangle in which the air flows, and returns it. By default it covers the world. It may not overlap another smoke zone.
    smoke_zone: (options: SmokeZoneDef?) -> Zone,
    --- Returns a list of every zone, oldest first.
    zones: () -> { Zone },

    -- Bodies in `world`. A body is a piece of solid that moves and turns as a whole, and a joint ties one to another. [Bodies](bodies.md) explains them.

    --- Sets the solids in a rectangle free to move, by making a body of each joined piece. It leaves out what is anchored and, if `only` is given, what does not match that. It returns a list of the new bodies in reading order, and then any that were there already. A piece of under four cells becomes loose crumbs instead; one that breaks off or falls by itself does so at up to five.
    loosen: (x: number, y: number, w: number, h: number, only: Match?) -> { Body },
    --- Returns the body that the cell at `x`, `y` is part of, or nil if it is part of none.
    body: (x: number, y: number) -> Body?,
    --- Returns the body that has this `id`, or nil if it has gone.
    body_by_id: (id: number) -> Body?,
    --- Returns a list of every body, oldest first.
    bodies: () -> { Body },
    --- Ties a body to another, or to the world, and returns the new joint. Bodies that are joined do not collide.
    joint: (options: JointDef & JointOptionsDef) -> Joint,
    --- Returns a list of every joint, oldest first.
    joints: () -> { Joint },

    -- Pressure in `world` and `cell`. A cavity is a joined space of air and gas, with one pressure throughout; [Pressure](pressure.md) explains it. In a liquid or a powder, the cavity that is meant is the one over it. An amount of gas is counted in cells of open air.

    --- Returns the pressure at a cell, in atmospheres. In a liquid or a powder it includes the weight above, and that of a solid is the greatest around it. In a world with no `pressure`, air has 1.
    pressure: (x: number, y: number) -> number,
    --- Pumps air into the cavity at a cell, or out of it if `atmospheres` is below 0, until its pressure has changed by so much or has come to 0 or to 1,000. It does nothing to the open air, or to a solid.
    add_pressure: (x: number, y: number, atmospheres: number) -> (),
    --- Returns a table that describes the cavity at a cell: its `pressure` in atmospheres, its `volume` in cells, its `amount` of gas, its mean `temperature` in °C, whether it is the `open` air, and the `x` and `y` of the cell that was asked about. It returns nil for a solid, and in a world with no `pressure`.
    cavity: (x: number, y: number) -> Cavity?,
    --- Moves an amount of gas from the cavity at the first cell to that at the second, whatever their pressures, and returns how much there was to move. No cell moves.
    move_gas: (x1: number, y1: number, x2: number, y2: number, amount: number) -> number,
    --- Moves the first cell, if it is a liquid, to the second. If liquid is there already, it goes to the surface of that, as if it had pushed the rest along. It returns whether there was room.
    move_liquid: (x1: number, y1: number, x2: number, y2: number) -> boolean,

    -- Pressure in `world`.

    --- Returns a list of every enclosed cavity, as `cavity` would describe it, each with the `x` and `y` of one of its cells.
    cavities: () -> { Cavity },

    -- The player in `world`. These read what the player does, and show them things. None of them changes the world or its hash.

    --- Returns whether the key of a control from `silt.control` is down. The answer is the same all through a tick. A bare name is this mod's.
    held: (id: string) -> boolean,
    --- Returns the x and y of the cell that the pointer is over, or nil if it is not over the world.
    pointer: () -> (number?, number?),
    --- Returns whether the window is in play mode (F5), in which the keys belong to the mods, so that a game can wait for the player. With no window it is `true`.
    playing: () -> boolean,
    --- Shows the player a message for a few seconds, and prints it.
    say: (text: string) -> (),
    --- Plays a sound from a cell. `name` is a family, such as `"chime"`, or the path of a WAV or Ogg file in the mod. `volume` is from 0 to 2, and a `pitch` of 2 is an octave up. Both are 1 by default.
    sound: (name: string, x: number, y: number, volume: number?, pitch: number?) -> (),
    --- Has the camera follow a point, until it is given another. If `rows` is given, play mode zooms to show that many rows of cells. With no point, it lets the camera go.
    follow: (x: number?, y: number?, rows: number?) -> (),
    --- Has the window open a scene in place of this world, as the library would. A bare name is this mod's. It works only in a button's `on_press`.
    open: (scene: string) -> (),

    -- `world` in scenes, tests and the console. Hooks cannot call these. A test file also has `test(name, function)`, which adds a test that fails if the function raises an error.

    --- Starts an empty world in place of this one. The mods' storage goes back to what loading left in it.
    new: (options: WorldDef?) -> (),
    --- Advances the world by a number of ticks, or by one if no number is given.
    step: (ticks: number?) -> (),
    --- Returns a fingerprint of the world and of the mods' storage, as 16 hexadecimal digits. Compare two to tell whether two runs came out the same.
    hash: () -> string,
    --- Returns how many chunks, which are squares of 64×64 cells, have anything to do. At 0 the cells have come to rest.
    awake: () -> number,

    -- Standing in for the player. These too are only in the `world` of scenes, tests and the console.

    --- Presses a control's key if `down` is true, and lets it up if it is false. `world.held` sees it so until the next call.
    hold: (id: string, down: boolean) -> (),
    --- Puts the pointer over a cell, for `world.pointer` to find. With no cell, it takes the pointer away.
    point: (x: number?, y: number?) -> (),
    --- Uses a mod's tool at a cell, as the player would: it runs `on_use`, and then `on_release`. The brush's `radius` is in cells, and defaults to 0.5.
    use_tool: (id: string, x: number, y: number, radius: number?, use: ToolUseDef?) -> (),
    --- Presses a mod's button, with these values for its options, which runs its `on_press`. If that calls `world.open`, this returns the scene's id and opens nothing.
    press: (id: string, options: { [string]: any }?) -> string?,
    --- Clicks a cell, as the player would, which runs its `on_click` hooks.
    click: (x: number, y: number) -> (),
    --- Erases a cell or a rectangle, as the player would, which runs `on_erase` hooks.
    erase: (x: number, y: number, w: number?, h: number?) -> (),
    --- Runs a mod's generator, with these values for its options. It fills the world as it is, which is usually one that `world.new` has just made.
    generate: (id: string, options: { [string]: any }?) -> (),
    --- Returns a list of the messages that `world.say` has shown since this was last called, oldest first. At most 64 are kept.
    said: () -> { string },
    --- Runs every `silt.on_draw`, and a view's if one is named, and returns what they draw within the world. A figure has a `shape` such as `"line"`, `x`, `y`, `color` and `glow`, and by its shape `x2` and `y2`, `w` and `h`, `radius`, `text` or `file`, and `scale`. Each line of a text is a figure.
    drawn: (view: string?) -> { Figure },
    --- Returns the text that the player would see with the pointer over a cell, from its `describe` hooks, or nil if they give none.
    describe: (x: number, y: number) -> string?,
    --- Returns the x and y of the point that `world.follow` has the camera follow, or nil if there is none.
    followed: () -> (number?, number?),
}

declare function test(name: string, body: () -> ()): ()
