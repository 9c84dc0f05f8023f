//! Reactions, pattern rules and sets of hooks.

use super::{FRACTION, TEMPERATURE, TICKS};
use crate::{
    diagnostic::Name,
    limits,
    registry::{
        node::{FunctionId, Node},
        read::{At, Table, choice, record},
        values::{MatchDef, ProductDef, StateDef},
    },
};

/// The most gas that one reaction gives off, in cells of open air.
const GAS: f64 = 100_000.0;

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

record! {
    /// A reaction of the cell `a`, by itself or with its neighbours `b` and `c`.
    ReactionDef, "a reaction" needs a {
        /// Matches the cell that reacts.
        a: MatchDef,
        /// Matches the cell that `a` reacts with, which must be at one of its four sides. Without it, `a` changes by
        /// itself.
        b: MatchDef,
        /// Matches a third cell that must be among the eight neighbours of `a`, as a reagent or a catalyst.
        c: MatchDef,
        /// Says what `a` turns into. Without it, `a` stays as it is.
        a_into: ProductDef,
        /// Says what `b` turns into. Without it, `b` stays as it is.
        b_into: ProductDef,
        /// Says what `c` turns into. Without it, `c` stays as it is.
        c_into: ProductDef,
        /// Sets the chance that an `a` which has its partners reacts in one tick. Defaults to 1.
        chance: f32 [in FRACTION],
        /// Says where `b` must be, seen from `a`. `"side"` is to the left or the right. Defaults to any of the four
        /// sides.
        direction: Direction,
        /// Lets it happen only if `a` is at least this hot, in °C.
        min_temp: f32 [in TEMPERATURE],
        /// Lets it happen only if `a` is at most this hot, in °C.
        max_temp: f32 [in TEMPERATURE],
        /// Lets it happen only if the pressure at `a` is at least this, in atmospheres.
        min_pressure: f32 [in 0.0..=limits::PRESSURE],
        /// Lets it happen only if the pressure at `a` is at most this, in atmospheres.
        max_pressure: f32 [in 0.0..=limits::PRESSURE],
        /// If true, it happens only while `a` is charged, and if false, only while it is not.
        charged: bool,
        /// If true, it happens only while `a` is part of a body, and if false, only while it is not.
        in_body: bool,
        /// Lets it happen only if the state fields of `a` have these values, such as `ripe = true`.
        when: Table<At<StateDef>>,
        /// Sets the temperature of `a` after the reaction, in °C. Without it, the cell keeps its own.
        a_temp: f32 [in TEMPERATURE],
        /// Sets the temperature of `b` after the reaction, in °C. Without it, the cell keeps its own.
        b_temp: f32 [in TEMPERATURE],
        /// Warms each product by this many °C or, if there are no products, each cell that takes part. Below 0 it
        /// cools.
        heat: f32 [in -limits::HOTTEST..=limits::HOTTEST],
        /// Sets off a blast of this radius at `a`, in cells. The blasts of a heap add up to a larger one.
        explode: f32 [in 0.0..=limits::BLAST_RADIUS],
        /// Raises the pressure at `a`, in a world with `pressure`, by giving off this much gas, in cells of open air.
        gas: f32 [in 0.0..=GAS],
        /// Runs after the reaction. It is given the cell where `a` was, and the offset of `b` from it, or 0, 0 if there
        /// is no `b`.
        on_react: FunctionId,
    }
}

record! {
    /// A pattern rule, which is two pictures of the cells around `@`.
    RuleDef, "a rule" needs of, before, after {
        /// Matches the cell that the rule is about, which is `@` in its pictures.
        of: MatchDef,
        /// Pictures the cells that the rule looks for, as rows of up to 5×5 symbols. `@` is the cell, `_` is empty, `.`
        /// is anything, and other symbols come from `key`.
        before: Vec<At<Name>>,
        /// Pictures what those cells become, in rows of the same size. `.` leaves a cell unchanged, and a symbol that
        /// stands once in `before` moves or copies that cell here.
        after: Vec<At<Name>>,
        /// Says what the other symbols mean. Each one in `before` has a match, and each that is only in `after` has a
        /// product.
        key: Table<Node>,
        /// Lets the rule also apply with left and right swapped (`"mirror_x"`), or in all four quarter turns
        /// (`"rotate"`). Defaults to none.
        symmetry: Symmetry,
        /// Sets the chance that the rule acts on a cell that fits it in one tick. Defaults to 1.
        chance: f32 [in FRACTION],
        /// Lets it act only if `@` is at least this hot, in °C.
        min_temp: f32 [in TEMPERATURE],
        /// Lets it act only if `@` is at most this hot, in °C.
        max_temp: f32 [in TEMPERATURE],
        /// Lets it act only if the pressure at `@` is at least this, in atmospheres.
        min_pressure: f32 [in 0.0..=limits::PRESSURE],
        /// Lets it act only if the pressure at `@` is at most this, in atmospheres.
        max_pressure: f32 [in 0.0..=limits::PRESSURE],
        /// If true, it acts only while `@` is charged, and if false, only while it is not.
        charged: bool,
        /// If true, it acts only while `@` is part of a body, and if false, only while it is not.
        in_body: bool,
        /// Lets it act only if the state fields of `@` have these values, such as `ripe = true`.
        when: Table<At<StateDef>>,
    }
}

record! {
    /// The second argument of `silt.on`.
    HooksDef, "a set of hooks" {
        /// Gives this set of hooks a name, so that other mods can drop it with `remove`.
        name: Name,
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
