//! What a mod may write: every record and field, for RON and Lua alike.
//!
//! The doc comment of each field is also its text in `docs/reference.md` and `docs/silt.d.luau`, so it is written
//! for modders. The field's range, and the default of a material's plain numbers, are added to it there.
//!
//! # How to read a declaration
//!
//! `record!` makes a struct that can be read from a mod, and `choice!` makes an enum that is written as a word. In
//! `EmitDef, "..." needs material { chance: f32 [in FRACTION], ... }`, the text is what error messages call the
//! record, `needs` lists the fields that a mod must give, and `[in ...]` is the range that a number must lie in. Every
//! field of the struct is an `Option<At<_>>`, whatever type is written here.
//!
//! | type | what a mod writes |
//! |---|---|
//! | [`Name`] | any text, and not only a name |
//! | [`At`] | a value, whose place in its file is kept for error messages |
//! | [`Table`] | a map with keys of the modder's choosing |
//! | [`Node`] | anything, which is kept as a tree and read later |
//! | [`MatchDef`] | a *match*, which is a set of materials, such as `water`, `#metal`, `*` or `!glass` |
//! | [`ProductDef`] | a *product*, which is what a cell becomes: a material, a choice of several, or a `$field` |
//! | [`StateDef`] | the value of one of a cell's state fields: a number, a flag or a material |
//! | [`FunctionId`] | a Lua function |

use std::ops::RangeInclusive;

use super::{
    node::{FunctionId, Node},
    read::{At, Table, choice, record},
    sound::Sound,
    values::{Color, MatchDef, ProductDef, StateDef, Vector},
};
use crate::{diagnostic::Name, limits};

/// The upper end of a range that has no natural one. The reference page does not show such a range.
const UNBOUNDED: f64 = 1e9;
/// The range of a share or a chance.
const FRACTION: RangeInclusive<f64> = 0.0..=1.0;
/// The range of a speed, in cells a tick.
const SPEED: RangeInclusive<f64> = 0.0..=limits::SPEED as f64;
/// The range of a length of time, in ticks.
const TICKS: RangeInclusive<f64> = 1.0..=UNBOUNDED;
/// The range of a heat capacity. It leaves out 0, because heat is divided by the capacity.
const HEAT_CAPACITY: RangeInclusive<f64> = 1e-6..=UNBOUNDED;
/// The most gas that one reaction gives off, in cells of open air.
const GAS: f64 = 100_000.0;
/// The range of a temperature, in °C.
pub const TEMPERATURE: RangeInclusive<f64> = limits::COLDEST..=limits::HOTTEST;

choice! {
    /// How a material moves.
    Kind {
        /// It stays where it is, unless it is part of a body.
        Solid,
        /// It falls and piles up.
        Powder,
        /// It falls and flows sideways.
        Liquid,
        /// It rises or sinks, and wanders.
        Gas,
    }
}

choice! {
    /// Where a reaction looks for `b`, seen from `a`.
    Direction {
        /// It looks on all four sides.
        Any,
        /// It looks only at the cell above.
        Above,
        /// It looks only at the cell below.
        Below,
        /// It looks to the left and to the right.
        Side,
    }
}

choice! {
    /// Which turned or mirrored copies of a rule also apply.
    Symmetry {
        /// The rule applies only as it is drawn.
        None,
        /// It also applies with left and right swapped.
        MirrorX,
        /// It applies in all four quarter turns.
        Rotate,
    }
}

impl Kind {
    /// All kinds, in the order of their discriminants.
    pub const ALL: [Self; 4] = [Self::Solid, Self::Powder, Self::Liquid, Self::Gas];

    /// The kind's name in lower case, which is also the tag that every material of this kind carries, except for
    /// `empty` and `edge`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::Powder => "powder",
            Self::Liquid => "liquid",
            Self::Gas => "gas",
        }
    }
}

record! {
    /// The contents of `mod.ron`, which describes a mod.
    ManifestDef, "a manifest" {
        /// The mod's name. Defaults to the name of the folder.
        name: Name,
        /// The version that the mod list shows.
        version: Name,
        /// The version of the modding API that the mod was written for.
        api: i64 [in 1.0..=UNBOUNDED],
        /// One line for the player.
        description: Name,
        /// Who made it.
        authors: Vec<At<Name>>,
        /// The terms on which others may use it, such as `"MIT"`.
        license: Name,
        /// Where to find out more about it.
        url: Name,
        /// Mods that must be there, and load first. One may have a least version, as in `"lib >= 2.0"`.
        depends: Vec<At<Name>>,
        /// Mods that load first if they are there.
        optional: Vec<At<Name>>,
    }
}

record! {
    /// A RON file of definitions. They stay trees for now, because patches may still change them.
    FileDef, "a mod file" {
        /// New materials, each by its name.
        materials: Table<Node>,
        /// New reactions, each by its name.
        reactions: Table<Node>,
        /// New pattern rules, each by its name.
        rules: Table<Node>,
        /// Changes to definitions made elsewhere.
        patch: Table<Node>,
        /// Reactions, rules and named hooks to drop.
        remove: Vec<At<Name>>,
        /// Old names of materials, each with its new one.
        renamed: Table<At<Name>>,
    }
}

record! {
    /// What a patch takes besides the fields of the thing that it patches.
    PatchDef, "a patch" {
        /// Tags to add.
        add_tags: Vec<At<Name>>,
        /// Tags to take away.
        remove_tags: Vec<At<Name>>,
        /// Fields and hooks to take away.
        unset: Vec<At<Name>>,
    }
}

record! {
    /// A material, after `extends` and patches.
    MaterialDef, "a material" {
        /// How it moves. Required, unless the material extends another.
        kind: Kind,
        /// A material to copy fields, tags and hooks from.
        extends: Name,
        /// What the palette calls it.
        name: Name,
        /// One line for the player.
        description: Name,
        /// The palette section that it is in.
        category: Name,
        /// Whether the palette leaves it out.
        hidden: bool,
        /// One colour, or a list from which each cell takes one.
        color: Vec<Color>,
        /// A PNG in the mod, shown in the palette.
        icon: Name,
        /// A PNG in the mod, from which new cells take their colour. If it has over 256 colours, they are reduced.
        texture: Name,
        /// Colours each cell by its temperature or by some other quantity, in place of `color`.
        color_by: ColorByDef,
        /// The chance in each tick that it takes a side neighbour halfway to its own colour. Two that stain mix.
        stains: f32 [in FRACTION],
        /// Whether a cell keeps its tint when the engine turns it into another material.
        keeps_tint: bool,
        /// How much light it gives off. Defaults to 0.
        glow: f32 [in FRACTION],
        /// Words that matches can name with `#`.
        tags: Vec<At<Name>>,
        /// Its density in kg/m³. Heavier sinks through lighter liquid or gas; `empty` is 1.2.
        density: f32,
        /// Top speed in cells a tick, down or, if lighter than air, up.
        fall_speed: f32 [in SPEED],
        /// How many cells a liquid or a gas moves sideways in a tick.
        dispersion: f32 [in SPEED],
        /// It flows sideways on (1 − viscosity) of ticks.
        viscosity: f32 [in FRACTION],
        /// How steep a powder heaps: 17° at 0, 34° at 0.3, 45° at 0.65 and 63° at 1. For a solid, it is the
        /// coefficient of friction.
        friction: f32 [in FRACTION],
        /// The share of its speed that a body keeps when it strikes this, or strikes with it.
        bounce: f32 [in FRACTION],
        /// How fast its surface drags a body along, in cells a tick. A positive belt runs clockwise, so to the right on top.
        belt: f32 [in -limits::SPEED as f64..=limits::SPEED as f64],
        /// Whether a solid never moves, and holds up whatever is joined to it.
        anchored: bool,
        /// Whether a solid gets about by itself, as a creature does. It is never part of a body, it holds nothing up,
        /// and bodies push it aside.
        roams: bool,
        /// The temperature of a newly drawn cell, in °C.
        temperature: f32 [in TEMPERATURE],
        /// How readily heat passes through it. 0 is a perfect insulator.
        heat_conductivity: f32 [in FRACTION],
        /// The heat that warms a cell by one degree. Water's is 4.2.
        heat_capacity: f32 [in HEAT_CAPACITY],
        /// What it becomes above a temperature.
        hotter: ThresholdDef,
        /// What it becomes below a temperature.
        colder: ThresholdDef,
        /// How it catches fire.
        burn: BurnDef,
        /// If above 0, what burns can use it up in place of air, and burns this many times as fast beside it.
        feeds_fire: f32 [in 0.0..=100.0],
        /// How long it lasts.
        lifetime: LifetimeDef,
        /// What it gives off into empty neighbours.
        emit: EmitDef,
        /// Whether it carries charge.
        conducts: bool,
        /// Whether it charges itself every tick.
        powers: bool,
        /// A fan's wind, in cells a tick.
        blows: Vector [in -limits::SPEED as f64..=limits::SPEED as f64],
        /// The material that it becomes when a stamp is flipped left to right. It is not inherited.
        mirrors_into: Name,
        /// The material that it becomes when a stamp is turned a quarter clockwise. It is not inherited.
        turns_into: Name,
        /// How well it withstands a blast or an impact. At 1, nothing breaks it.
        hardness: f32 [in FRACTION],
        /// What a blast or a hard impact leaves of it.
        breaks_into: ProductDef,
        /// The difference in pressure that each cell of a wall of it bears, in atmospheres. Defaults to
        /// 0.5 + 3 × `hardness` ÷ (1 − `hardness`).
        strength: f32 [in 0.0..=UNBOUNDED],
        /// How many times as much a new cell of a gas holds as a cell of open air does.
        expands: f32 [in 0.0..=limits::PRESSURE],
        /// How far a smoke zone's air carries it.
        wind: f32 [in FRACTION],
        /// Whether gas under pressure, and a smoke zone's air, pass through it as through a mesh.
        porous: bool,
        /// The family that it sounds like when it pours or is struck. By default its other fields suggest one.
        sound: Sound,
        /// The share of a deep zone's depth that it fills.
        thickness: f32 [in FRACTION],
        /// Named fields of each cell, typed by their default.
        state: Table<At<StateDef>>,
        /// Runs once a tick for each cell.
        on_tick: FunctionId,
        /// Runs once for each new cell.
        on_create: FunctionId,
        /// Runs as charge arrives.
        on_charge: FunctionId,
        /// Runs after the engine turned a cell into something else.
        on_change: FunctionId,
        /// Runs when the player clicks a cell with the brush or the Spark tool.
        on_click: FunctionId,
        /// Runs when a body strikes the cell, or strikes something with it, with the speed in cells a tick.
        on_impact: FunctionId,
        /// Runs just before the player erases a cell. If it changes the cell's material or state, the cell stays.
        on_erase: FunctionId,
        /// Returns text to show while the pointer is over a cell. It may only read.
        describe: FunctionId,
        /// Runs `on_tick` only once in this many ticks.
        every: i64 [in TICKS],
        /// Runs `on_tick` only while one of the eight neighbours matches.
        near: MatchDef,
        /// Runs `on_tick` only while the cell is charged or, with `false`, only while it is not.
        charged: bool,
    }
}

record! {
    /// The `color_by` of a material.
    ColorByDef, "`color_by`" needs field, colors {
        /// What the colour shows: `"temperature"`, `"charged"`, `"pressure"`, `"speed"`, or one of the material's state
        /// fields. A flag counts as 0 or 1.
        field: Name,
        /// The value that has the first colour. Defaults to 0.
        from: f32,
        /// The value that has the last colour. Defaults to 1.
        to: f32,
        /// Two colours or more, which are spaced evenly and blend into each other.
        colors: Vec<Color>,
    }
}

record! {
    /// The `hotter` or the `colder` of a material: a change of phase.
    ThresholdDef, "a temperature threshold" needs than, into {
        /// The temperature past which it changes, in °C.
        than: f32 [in TEMPERATURE],
        /// What it becomes.
        into: ProductDef,
        /// Heat that the change takes or gives, in °C × `heat_capacity`.
        latent_heat: f32 [in 0.0..=UNBOUNDED],
        /// The °C by which `than` rises under 2 atmospheres, in a world with `pressure`. Defaults to 0.
        per_doubling: f32 [in -limits::HOTTEST..=limits::HOTTEST],
    }
}

record! {
    /// The `burn` of a material.
    BurnDef, "`burn`" {
        /// The temperature at which it catches fire, in °C. Defaults to 300.
        at: f32 [in TEMPERATURE],
        /// How many ticks a cell burns for. Defaults to 120.
        ticks: i64 [in TICKS],
        /// What is left. Defaults to `empty`.
        into: ProductDef,
        /// What it throws off into the air. There is none unless it is named.
        flame: ProductDef,
        /// As `flame`, but less often.
        smoke: ProductDef,
        /// The temperature of a burning cell and its flames, in °C. Defaults to 800, or to `at` if that is higher.
        temperature: f32 [in TEMPERATURE],
        /// Whether it needs a neighbour that is empty or `feeds_fire`, and liquid puts it out. Defaults to true.
        needs_air: bool,
        /// The wind speed that puts it out. Defaults to 2.
        blown_out_at: f32 [in 0.0..=UNBOUNDED],
    }
}

record! {
    /// The `lifetime` of a material.
    LifetimeDef, "`lifetime`" needs ticks {
        /// How many ticks a cell lasts.
        ticks: i64 [in TICKS],
        /// Each cell lives up to this many ticks more or fewer.
        spread: i64 [in 0.0..=UNBOUNDED],
        /// What it becomes. Defaults to `empty`.
        into: ProductDef,
    }
}

record! {
    /// The `emit` of a material.
    EmitDef, "`emit`" needs material {
        /// What it gives off.
        material: ProductDef,
        /// The chance for each empty side neighbour in each tick. Defaults to 0.2.
        chance: f32 [in FRACTION],
    }
}

record! {
    /// A reaction of the cell `a`, by itself or with its neighbours `b` and `c`.
    ReactionDef, "a reaction" needs a {
        /// The cell that reacts.
        a: MatchDef,
        /// One of its four side neighbours. Without it, `a` changes by itself.
        b: MatchDef,
        /// One more of its eight neighbours: a reagent or a catalyst.
        c: MatchDef,
        /// What `a` becomes. Left out, it stays.
        a_into: ProductDef,
        /// What `b` becomes. Left out, it stays.
        b_into: ProductDef,
        /// What `c` becomes. Left out, it stays.
        c_into: ProductDef,
        /// The chance that an `a` with a partner reacts in one tick. Defaults to 1.
        chance: f32 [in FRACTION],
        /// Where `b` is, seen from `a`. Defaults to any side.
        direction: Direction,
        /// The least temperature that the cell may have, in °C.
        min_temp: f32 [in TEMPERATURE],
        /// The greatest temperature that the cell may have, in °C.
        max_temp: f32 [in TEMPERATURE],
        /// The least pressure that the cell may have, in atmospheres.
        min_pressure: f32 [in 0.0..=limits::PRESSURE],
        /// The greatest pressure that the cell may have, in atmospheres.
        max_pressure: f32 [in 0.0..=limits::PRESSURE],
        /// Whether the cell must be charged, or must not be.
        charged: bool,
        /// Whether the cell must be part of a body, or must not be.
        in_body: bool,
        /// Values that `a`'s state must have.
        when: Table<At<StateDef>>,
        /// The temperature of `a` afterwards, in °C.
        a_temp: f32 [in TEMPERATURE],
        /// The temperature of `b` afterwards, in °C.
        b_temp: f32 [in TEMPERATURE],
        /// °C added to all products.
        heat: f32 [in -limits::HOTTEST..=limits::HOTTEST],
        /// The radius of a blast at `a`, in cells. Those of a heap add up to a larger one.
        explode: f32 [in 0.0..=limits::BLAST_RADIUS],
        /// The gas that it gives off at `a` in a world with `pressure`, in cells of open air.
        gas: f32 [in 0.0..=GAS],
        /// Runs afterwards, with the offset of `b`.
        on_react: FunctionId,
    }
}

record! {
    /// A pattern rule, which is two pictures of the cells around `@`.
    RuleDef, "a rule" needs of, before, after {
        /// The cells that `@` stands for.
        of: MatchDef,
        /// Rows of up to 5×5 symbols: `@` is the cell, `_` is empty and `.` is anything.
        before: Vec<At<Name>>,
        /// Rows of the same size, in which `.` is unchanged.
        after: Vec<At<Name>>,
        /// A match for each symbol in `before`; a product for each that is only in `after`.
        key: Table<Node>,
        /// Which mirrored or turned copies also apply. Defaults to none.
        symmetry: Symmetry,
        /// The chance that a cell that fits acts in one tick. Defaults to 1.
        chance: f32 [in FRACTION],
        /// The least temperature that the cell may have, in °C.
        min_temp: f32 [in TEMPERATURE],
        /// The greatest temperature that the cell may have, in °C.
        max_temp: f32 [in TEMPERATURE],
        /// The least pressure that the cell may have, in atmospheres.
        min_pressure: f32 [in 0.0..=limits::PRESSURE],
        /// The greatest pressure that the cell may have, in atmospheres.
        max_pressure: f32 [in 0.0..=limits::PRESSURE],
        /// Whether the cell must be charged, or must not be.
        charged: bool,
        /// Whether the cell must be part of a body, or must not be.
        in_body: bool,
        /// Values that the cell's state must have.
        when: Table<At<StateDef>>,
    }
}

record! {
    /// The second argument of `silt.on`.
    HooksDef, "a set of hooks" {
        /// Lets other mods remove these hooks.
        name: Name,
        /// Runs once a tick for each cell.
        on_tick: FunctionId,
        /// Runs once for each new cell.
        on_create: FunctionId,
        /// Runs as charge arrives.
        on_charge: FunctionId,
        /// Runs after the engine turned a cell into something else.
        on_change: FunctionId,
        /// Runs when the player clicks a cell with the brush or the Spark tool.
        on_click: FunctionId,
        /// Runs when a body strikes the cell, or strikes something with it, with the speed in cells a tick.
        on_impact: FunctionId,
        /// Runs just before the player erases a cell. If it changes the cell's material or state, the cell stays.
        on_erase: FunctionId,
        /// Returns text to show while the pointer is over a cell. It may only read.
        describe: FunctionId,
        /// Runs `on_tick` only once in this many ticks.
        every: i64 [in TICKS],
        /// Runs `on_tick` only while one of the eight neighbours matches.
        near: MatchDef,
        /// Runs `on_tick` only while the cell is charged or, with `false`, only while it is not.
        charged: bool,
    }
}
