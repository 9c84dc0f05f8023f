//! What a mod may write: every record and field, for RON and Lua alike.

use std::ops::RangeInclusive;

use super::{
    node::{FunctionId, Node},
    read::{self, At, Read, Report, Table, choice, record},
    values::{Color, MatchDef, ProductDef, StateDef, Vector},
};
use crate::{diagnostic::Name, limits};

const FRACTION: RangeInclusive<f64> = 0.0..=1.0;
const SPEED: RangeInclusive<f64> = 0.0..=limits::SPEED as f64;
const TICKS: RangeInclusive<f64> = 1.0..=1e9;
pub const TEMPERATURE: RangeInclusive<f64> = limits::COLDEST..=limits::HOTTEST;

choice! {
    /// How a material moves.
    Kind { Solid, Powder, Liquid, Gas }
}

choice! {
    /// Where a reaction looks for `b`, seen from `a`.
    Direction { Any, Above, Below, Side }
}

choice! {
    /// Which turned or mirrored copies of a rule also apply.
    Symmetry { None, MirrorX, Rotate }
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Solid, Self::Powder, Self::Liquid, Self::Gas];

    /// Also the tag that every material of this kind carries.
    pub fn name(self) -> &'static str {
        ["solid", "powder", "liquid", "gas"][self as usize]
    }
}

record! {
    /// `mod.ron`.
    ManifestDef, "a manifest" {
        /// Defaults to the name of the folder.
        name: Name,
        /// Shown in the mod list.
        version: Name,
        /// The version of the modding API that the mod was written for.
        api: i64 [in 1.0..=1e9],
        /// One line for the player.
        description: Name,
        /// Mods that must be there, and load first.
        depends: Vec<At<Name>>,
        /// Mods that load first if they are there.
        optional: Vec<At<Name>>,
    }
}

record! {
    /// A RON file of definitions.
    FileDef, "a mod file" {
        /// Each by its name.
        materials: Table<Node>,
        /// Each by its name.
        reactions: Table<Node>,
        /// Each by its name.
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
    MaterialDef, "a material" {
        /// Required, unless the material extends another.
        kind: Kind,
        /// A material to copy fields, tags and hooks from.
        extends: Name,
        /// What the palette calls it.
        name: Name,
        /// One line for the player.
        description: Name,
        /// The palette section that it is in.
        category: Name,
        /// Left out of the palette.
        hidden: bool,
        /// One colour, or a list from which each cell takes one.
        color: Vec<Color>,
        /// A PNG in the mod, shown in the palette.
        icon: Name,
        /// A PNG in the mod, from which new cells take their colour.
        texture: Name,
        /// Light given off. Defaults to 0.
        glow: f32 [in FRACTION],
        /// Words that matches can name with `#`.
        tags: Vec<At<Name>>,
        /// kg/m³. Heavier sinks through lighter liquid or gas; `empty` is 1.2.
        density: f32,
        /// Top speed in cells a tick, down or, if lighter than air, up.
        fall_speed: f32 [in SPEED],
        /// Cells sideways a tick, for liquids and gases.
        dispersion: f32 [in SPEED],
        /// It flows sideways on (1 − viscosity) of ticks.
        viscosity: f32 [in FRACTION],
        /// How steep a powder piles.
        friction: f32 [in FRACTION],
        /// °C of a newly drawn cell.
        temperature: f32 [in TEMPERATURE],
        /// 0 is a perfect insulator.
        heat_conductivity: f32 [in FRACTION],
        /// Water's is 4.2.
        heat_capacity: f32 [in 1e-6..=1e9],
        /// What it becomes above a temperature.
        hotter: ThresholdDef,
        /// What it becomes below a temperature.
        colder: ThresholdDef,
        /// How it catches fire.
        burn: BurnDef,
        /// How long it lasts.
        lifetime: LifetimeDef,
        /// What it gives off into empty neighbours.
        emit: EmitDef,
        /// Carries charge.
        conducts: bool,
        /// Charges itself every tick.
        powers: bool,
        /// A fan's wind, in cells a tick.
        blows: Vector [in -limits::SPEED as f64..=limits::SPEED as f64],
        /// 1 is blast-proof.
        hardness: f32 [in FRACTION],
        /// What a blast leaves of it.
        breaks_into: ProductDef,
        /// How far a smoke zone's air carries it.
        wind: f32 [in FRACTION],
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
        /// Runs `on_tick` only once in this many ticks.
        every: i64 [in TICKS],
        /// Runs `on_tick` only while one of the eight neighbours matches.
        near: MatchDef,
    }
}

record! {
    ThresholdDef, "a temperature threshold" needs than, into {
        /// °C.
        than: f32 [in TEMPERATURE],
        /// What it becomes.
        into: ProductDef,
        /// Heat that the change takes or gives, in °C × `heat_capacity`.
        latent_heat: f32 [in 0.0..=1e9],
    }
}

record! {
    BurnDef, "`burn`" {
        /// °C at which it catches fire. Defaults to 300.
        at: f32 [in TEMPERATURE],
        /// How long a cell burns. Defaults to 120.
        ticks: i64 [in TICKS],
        /// What is left. Defaults to `empty`.
        into: ProductDef,
        /// What it throws off into the air. There is none unless it is named.
        flame: ProductDef,
        /// As `flame`, but less often.
        smoke: ProductDef,
        /// °C of a burning cell and its flames. Defaults to 800.
        temperature: f32 [in TEMPERATURE],
        /// Whether it needs an empty neighbour, and liquid puts it out. Defaults to true.
        needs_air: bool,
        /// The wind speed that puts it out. Defaults to 2.
        blown_out_at: f32 [in 0.0..=1e9],
    }
}

record! {
    LifetimeDef, "`lifetime`" needs ticks {
        /// How long a cell lasts.
        ticks: i64 [in TICKS],
        /// Each cell lives up to this many ticks more or fewer.
        spread: i64 [in 0.0..=1e9],
        /// What it becomes. Defaults to `empty`.
        into: ProductDef,
    }
}

record! {
    EmitDef, "`emit`" needs material {
        /// What it gives off.
        material: ProductDef,
        /// For each empty side neighbour, each tick. Defaults to 0.2.
        chance: f32 [in FRACTION],
    }
}

record! {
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
        /// That an `a` with a partner reacts in one tick. Defaults to 1.
        chance: f32 [in FRACTION],
        /// Where `b` is, seen from `a`. Defaults to any side.
        direction: Direction,
        /// °C that the cell must have at least.
        min_temp: f32 [in TEMPERATURE],
        /// °C that the cell may have at most.
        max_temp: f32 [in TEMPERATURE],
        /// Whether the cell must be charged, or must not be.
        charged: bool,
        /// Values that `a`'s state must have.
        when: Table<At<StateDef>>,
        /// °C of `a` afterwards.
        a_temp: f32 [in TEMPERATURE],
        /// °C of `b` afterwards.
        b_temp: f32 [in TEMPERATURE],
        /// °C added to all products.
        heat: f32 [in -limits::HOTTEST..=limits::HOTTEST],
        /// The radius of a blast.
        explode: f32 [in 0.0..=limits::BLAST_RADIUS],
        /// Runs afterwards, with the offset of `b`.
        on_react: FunctionId,
    }
}

record! {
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
        /// That a cell that fits acts in one tick. Defaults to 1.
        chance: f32 [in FRACTION],
        /// °C that the cell must have at least.
        min_temp: f32 [in TEMPERATURE],
        /// °C that the cell may have at most.
        max_temp: f32 [in TEMPERATURE],
        /// Whether the cell must be charged, or must not be.
        charged: bool,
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
        /// Runs `on_tick` only once in this many ticks.
        every: i64 [in TICKS],
        /// Runs `on_tick` only while one of the eight neighbours matches.
        near: MatchDef,
    }
}
