//! The Lua functions that mods have handed over as hooks, with their budgets and their off switches.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{values::Frame, vm::Pinned};
use crate::{diagnostic::Place, limits, registry::FunctionId};

#[derive(Default)]
pub struct Functions {
    /// Each with the index of its site.
    closures: Vec<(Pinned, usize)>,
    pub sites: Vec<Site>,
    site_at: FxHashMap<(Frame, usize), usize>,
}

/// A function as it is written. Closures made from it in a loop share a budget and fail as one.
pub struct Site {
    pub place: Place,
    pub scope: usize,
    pub is_on: bool,
    /// Flips at each call.
    pub turn: bool,
    /// While profiling.
    pub calls: u64,
    pub time: Duration,
    steps_left: i64,
    budget_tick: u64,
}

impl Site {
    /// What is left for it in `tick`.
    pub fn budget(&mut self, tick: u64) -> &mut i64 {
        if self.budget_tick != tick {
            (self.budget_tick, self.steps_left) = (tick, limits::HOOK_STEPS_PER_TICK);
        }
        &mut self.steps_left
    }
}

impl Functions {
    /// `definition` is where the function starts, if it is written in a script; `place` is what to blame.
    pub fn add(&mut self, function: Pinned, definition: Option<Frame>, place: Place, scope: usize) -> FunctionId {
        let next = self.sites.len();
        let site = definition.map_or(next, |frame| *self.site_at.entry((frame, scope)).or_insert(next));
        if site == next {
            self.sites.push(Site {
                place,
                scope,
                is_on: true,
                turn: false,
                calls: 0,
                time: Duration::ZERO,
                steps_left: 0,
                budget_tick: u64::MAX,
            });
        }
        self.closures.push((function, site));
        FunctionId(self.closures.len() as u32 - 1)
    }

    pub fn get(&mut self, id: FunctionId) -> (Pinned, &mut Site) {
        let (function, site) = self.closures[id.0 as usize];
        (function, &mut self.sites[site])
    }

    pub fn place_of(&self, id: FunctionId) -> &Place {
        &self.sites[self.closures[id.0 as usize].1].place
    }

    /// For when a tick may come round again.
    pub fn refill_budgets(&mut self) {
        self.sites.iter_mut().for_each(|site| site.budget_tick = u64::MAX);
    }

    pub fn switch_all_on(&mut self) {
        self.sites.iter_mut().for_each(|site| (site.is_on, site.budget_tick) = (true, u64::MAX));
    }
}
