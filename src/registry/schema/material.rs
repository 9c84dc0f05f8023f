//! A material, and the records inside one.

use std::ops::RangeInclusive;

use super::{FRACTION, TEMPERATURE, TICKS, UNBOUNDED};
use crate::{
    diagnostic::Name,
    limits,
    registry::{
        node::FunctionId,
        read::{At, Table, choice, record},
        sound::Sound,
        values::{Color, MatchDef, ProductDef, StateDef, Vector},
    },
};

/// The range of a speed, in cells a tick.
const SPEED: RangeInclusive<f64> = 0.0..=limits::SPEED as f64;
/// The range of a heat capacity. It leaves out 0, because heat is divided by the capacity.
const HEAT_CAPACITY: RangeInclusive<f64> = 1e-6..=UNBOUNDED;

choice! {
    /// How a material moves.
    Kind listed in ALL {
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

impl Kind {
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
    /// A material, after `extends` and patches.
    MaterialDef, "a material" {
        /// Says how it moves: a solid stays put, a powder falls and heaps, a liquid falls and flows, and a gas drifts.
        /// Required, unless the material extends another.
        kind: Kind,
        /// Names a material whose fields, tags and hooks this one starts with. Fields that are given here override
        /// them.
        extends: Name,
        /// Sets what the palette calls it. By default it is made from its id, so `hot_slime` is "Hot slime".
        name: Name,
        /// Describes it for the player, in one line.
        description: Name,
        /// Names the tab of the palette that it is on. Defaults to the mod's name.
        category: Name,
        /// If true, the palette leaves it out. Reactions and scripts can still make it.
        hidden: bool,
        /// Sets its colour, as `"#rrggbb"` or, with an opacity, `"#rrggbbaa"`. From a list, each cell takes one. By
        /// default a colour is made from its id.
        color: Vec<Color>,
        /// Gives the path of a PNG in the mod, which the palette shows for it.
        icon: Name,
        /// Gives the path of a PNG in the mod, from which new cells take their colour in place of `color`. If it has
        /// over 256 colours, they are reduced.
        texture: Name,
        /// Colours each cell by its temperature or by some other quantity, in place of `color`.
        color_by: ColorByDef,
        /// Makes it dye what it touches. This is the chance in each tick that a cell takes a side neighbour halfway to
        /// its own colour. Two that stain mix.
        stains: f32 [in FRACTION],
        /// If true, a cell keeps its tint, which is a colour of its own, when the engine turns it into another
        /// material.
        keeps_tint: bool,
        /// Sets how much light it gives off, in its own colour. Defaults to 0.
        glow: f32 [in FRACTION],
        /// Lists the groups that it belongs to. With the tag `"metal"`, the match `"#metal"` includes it.
        tags: Vec<At<Name>>,
        /// Sets its density, in kg/m³. What is denser than `empty` (1.2) falls, what is lighter rises, and the heavier
        /// sinks through a lighter liquid or gas.
        density: f32,
        /// Sets the top speed at which it falls or, if it is lighter than air, rises, in cells a tick.
        fall_speed: f32 [in SPEED],
        /// Sets how many cells a liquid or a gas can move sideways in a tick.
        dispersion: f32 [in SPEED],
        /// Sets how thick a liquid is, as the share of ticks in which it does not flow sideways. At 0 it runs like
        /// water.
        viscosity: f32 [in FRACTION],
        /// Sets how steeply a powder heaps: 17° at 0, 34° at 0.3, 45° at 0.65 and 63° at 1. For a solid, it is the
        /// coefficient of friction against bodies.
        friction: f32 [in FRACTION],
        /// Sets the share of its speed that a body keeps when it strikes this material, or strikes with it.
        bounce: f32 [in FRACTION],
        /// Makes its surface drag bodies along as a conveyor does, at this many cells a tick. A positive belt runs
        /// clockwise, so to the right on top.
        belt: f32 [in -limits::SPEED as f64..=limits::SPEED as f64],
        /// If true, a solid never falls or becomes a body, and it holds up whatever is joined to it.
        anchored: bool,
        /// If true, a solid counts as a creature that its hooks move about. It is never part of a body, it holds
        /// nothing up, and bodies push it aside.
        roams: bool,
        /// Sets the temperature that a newly drawn cell starts at, in °C.
        temperature: f32 [in TEMPERATURE],
        /// Sets how readily heat passes between it and its neighbours. At 0 it is a perfect insulator.
        heat_conductivity: f32 [in FRACTION],
        /// Sets how much heat it takes to warm a cell by one degree. With more, it warms and cools more slowly. Water's
        /// is 4.2.
        heat_capacity: f32 [in HEAT_CAPACITY],
        /// Turns a cell into something else above a temperature, as in melting or boiling.
        hotter: ThresholdDef,
        /// Turns a cell into something else below a temperature, as in freezing or condensing.
        colder: ThresholdDef,
        /// Lets it catch fire, and says how it burns. Without this it never does.
        burn: BurnDef,
        /// Above 0, makes it act as oxygen does: what burns beside it uses it up in place of air, and burns this many
        /// times as fast.
        feeds_fire: f32 [in 0.0..=100.0],
        /// Makes each cell vanish, or turn into something else, after a number of ticks.
        lifetime: LifetimeDef,
        /// Makes each cell give off a material into the empty cells at its sides, as a spout does.
        emit: EmitDef,
        /// If true, it carries charge: a cell is charged whenever a charged cell touches one of its sides.
        conducts: bool,
        /// If true, each cell charges itself in every tick, as a battery does, and so the conductors that are joined to
        /// it.
        powers: bool,
        /// Makes it a fan, which pushes what is loose in a line ahead of it. The two numbers are its wind to the right
        /// and downward, in cells a tick.
        blows: Vector [in -limits::SPEED as f64..=limits::SPEED as f64],
        /// Names the material that a cell becomes when a stamp is flipped left to right. `extends` does not copy it.
        mirrors_into: Name,
        /// Names the material that a cell becomes when a stamp is turned a quarter clockwise. `extends` does not copy
        /// it.
        turns_into: Name,
        /// Sets how well it withstands a blast or an impact. At 1, nothing breaks it.
        hardness: f32 [in FRACTION],
        /// Says what a cell turns into when a blast or a hard impact breaks it. A solid with none is destroyed by a
        /// blast.
        breaks_into: ProductDef,
        /// Sets the difference in pressure that a wall of it bears for each cell of its thickness, in atmospheres.
        /// Defaults to 0.5 + 3 × `hardness` ÷ (1 − `hardness`).
        strength: f32 [in 0.0..=UNBOUNDED],
        /// Sets how much gas a new cell of a gas holds, counted in cells of open air. Above 1, making it in a sealed
        /// space raises the pressure there.
        expands: f32 [in 0.0..=limits::PRESSURE],
        /// Sets the share of a smoke zone's wind that carries it along. At 0 the wind does not move it.
        wind: f32 [in FRACTION],
        /// If true, gas under pressure and a smoke zone's air pass through it, as through a mesh.
        porous: bool,
        /// Picks the family of sounds that it makes when it pours or is struck. By default its other fields suggest
        /// one.
        sound: Sound,
        /// Sets the share of a 3D zone's depth that a cell fills, about the middle. Below 1, fluid can pass in front of
        /// it and behind it.
        thickness: f32 [in FRACTION],
        /// Declares the values that each cell carries, each as a name and a default, such as `food = 20`. The default
        /// sets the type: a number, a flag or a material.
        state: Table<At<StateDef>>,
        /// Runs once a tick for each cell of the material. `every`, `near` and `charged` make it run less often.
        on_tick: FunctionId,
        /// Runs once for each new cell of the material, whether it was drawn or something turned into it.
        on_create: FunctionId,
        /// Runs when a cell is charged that was not in the tick before.
        on_charge: FunctionId,
        /// Runs after the engine has turned a cell of this material into another. It is given the cell as it is now,
        /// and the id and the state that it had.
        on_change: FunctionId,
        /// Runs when the player clicks a cell with the brush or the Spark tool.
        on_click: FunctionId,
        /// Runs when a body strikes the cell, or strikes something with it. It is given the speed of the blow, in cells
        /// a tick.
        on_impact: FunctionId,
        /// Runs just before the player erases a cell. If it changes the cell's material or state, the cell stays.
        on_erase: FunctionId,
        /// Runs while the pointer is over a cell, and returns text to show the player, or nil. It may read the world,
        /// but not change it.
        describe: FunctionId,
        /// Runs `on_tick` only once in this many ticks.
        every: i64 [in TICKS],
        /// Runs `on_tick` only while one of the cell's eight neighbours is of a material that matches this.
        near: MatchDef,
        /// Runs `on_tick` only while the cell is charged or, with `false`, only while it is not.
        charged: bool,
    }
}

record! {
    /// The `color_by` of a material.
    ColorByDef, "`color_by`" needs field, colors {
        /// Names the quantity that the colour shows: `"temperature"`, `"charged"`, `"pressure"`, `"speed"`, or one of
        /// the material's state fields. A flag counts as 0 or 1.
        field: Name,
        /// Sets the value at which a cell has the first colour. Defaults to 0.
        from: f32,
        /// Sets the value at which a cell has the last colour. Defaults to 1.
        to: f32,
        /// Lists two colours or more, which are spaced evenly between `from` and `to`, and blend into each other.
        colors: Vec<Color>,
    }
}

record! {
    /// The `hotter` or the `colder` of a material: a change of phase.
    ThresholdDef, "a temperature threshold" needs than, into {
        /// Sets the temperature past which the cell changes, in °C: above it for `hotter`, and below it for `colder`.
        than: f32 [in TEMPERATURE],
        /// Says what the cell turns into.
        into: ProductDef,
        /// Sets the heat that a cell must take in or give up at the threshold before it changes, in °C ×
        /// `heat_capacity`. More makes the change slower. Defaults to 0.
        latent_heat: f32 [in 0.0..=UNBOUNDED],
        /// Makes the threshold follow pressure, in a world with `pressure`: `than` is higher by this many °C under 2
        /// atmospheres than under 1. Defaults to 0.
        per_doubling: f32 [in -limits::HOTTEST..=limits::HOTTEST],
    }
}

record! {
    /// The `burn` of a material.
    BurnDef, "`burn`" {
        /// Sets the temperature at which a cell catches fire, in °C. Defaults to 300.
        at: f32 [in TEMPERATURE],
        /// Sets how many ticks a cell burns for, give or take a fifth. Defaults to 120.
        ticks: i64 [in TICKS],
        /// Says what is left when a cell has burnt out. Defaults to `empty`.
        into: ProductDef,
        /// Says what a burning cell throws into the empty cells beside it, such as `"fire"`. Without it there are no
        /// flames.
        flame: ProductDef,
        /// Says what a burning cell gives off now and then into the empty cells beside it, such as `"smoke"`. Without
        /// it there is no smoke.
        smoke: ProductDef,
        /// Sets the temperature of a burning cell and its flames, in °C. Defaults to 800, or to `at` if that is higher.
        temperature: f32 [in TEMPERATURE],
        /// If true, a cell burns only beside one that is empty or `feeds_fire`, and liquid puts it out. If false, it
        /// burns even when buried or under water. Defaults to true.
        needs_air: bool,
        /// Sets the speed of wind, from a fan or in a smoke zone, that puts a cell out, in cells a tick. Defaults to 2.
        blown_out_at: f32 [in 0.0..=UNBOUNDED],
    }
}

record! {
    /// The `lifetime` of a material.
    LifetimeDef, "`lifetime`" needs ticks {
        /// Sets how many ticks a cell lasts before it turns into `into`.
        ticks: i64 [in TICKS],
        /// Lets each cell last up to this many ticks more or fewer, so that they do not all go at once. Defaults to 0.
        spread: i64 [in 0.0..=UNBOUNDED],
        /// Says what a cell turns into when its time is up. Defaults to `empty`.
        into: ProductDef,
    }
}

record! {
    /// The `emit` of a material.
    EmitDef, "`emit`" needs material {
        /// Says what a cell puts into the empty cells at its sides.
        material: ProductDef,
        /// Sets the chance that each empty side is filled in one tick. Defaults to 0.2.
        chance: f32 [in FRACTION],
    }
}
