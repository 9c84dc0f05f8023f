//! Which Lua functions each material has. A *hook* is a function that the engine calls for a cell.

use super::{material_set::MaterialSet, node::FunctionId};

/// The hooks of one material. In each list its own comes first, then those that `silt.on` added, in load order.
#[derive(Clone, Debug, Default)]
pub struct Hooks {
    /// These run once a tick for each cell, or less often.
    pub on_tick: Vec<TickHook>,
    /// These run once for each new cell.
    pub on_create: Vec<FunctionId>,
    /// These run as charge arrives.
    pub on_charge: Vec<FunctionId>,
    /// These run after the engine has turned a cell into something else.
    pub on_change: Vec<FunctionId>,
    /// These run when the player clicks a cell.
    pub on_click: Vec<FunctionId>,
    /// These run when a body strikes a cell, or strikes something with it.
    pub on_impact: Vec<FunctionId>,
    /// These run just before the player erases a cell.
    pub on_erase: Vec<FunctionId>,
    /// These return text to show when the pointer is over a cell.
    pub describe: Vec<FunctionId>,
}

/// An `on_tick` function, with the tests that are made before Lua is entered.
#[derive(Clone, Debug)]
pub struct TickHook {
    pub function: FunctionId,
    /// It runs only once in this many ticks.
    pub every: u64,
    /// If this is given, it runs only while one of the cell's eight neighbours is in the set.
    pub near: Option<MaterialSet>,
    /// If this is given, it runs only while the cell is charged, or only while it is not.
    pub charged: Option<bool>,
}

impl TickHook {
    /// Whether it runs in `tick`. Most hooks run in every tick, and the first test spares them the division.
    #[inline]
    pub fn is_due(&self, tick: u64) -> bool {
        self.every == 1 || tick.is_multiple_of(self.every)
    }
}
