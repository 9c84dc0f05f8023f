//! The Lua functions that mods have handed over as hooks, with their budgets and their off switches.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::vm::{Frame, Pinned};
use crate::{
    diagnostic::{Name, Place},
    limits,
    registry::FunctionId,
};

/// Every function that has a [`FunctionId`].
#[derive(Default)]
pub struct Functions {
    /// Each function by its id, with the index of its site.
    closures: Vec<(Pinned, usize)>,
    pub sites: Vec<Site>,
    /// The index of the site that starts on a line, in a scope.
    site_at: FxHashMap<(Frame, usize), usize>,
}

/// A function as it is written. Closures that are made from it in a loop share a budget, and fail as one.
pub struct Site {
    pub place: Place,
    pub scope: usize,
    /// The field or the function that it was last given to, such as `on_tick`.
    pub role: Name,
    /// It is switched off when it fails.
    pub is_on: bool,
    /// Whether it has been warned of drawing too much.
    pub has_flooded: bool,
    /// Which of its scope's two `cell` tables it was given last.
    pub turn: bool,
    /// How often it has been called while hooks were timed, and how long that took.
    pub timed_calls: u64,
    pub time: Duration,
    budget: Budget,
}

/// What a hook has done in one tick.
#[derive(Default)]
pub struct Budget {
    tick: Option<u64>,
    pub steps_left: i64,
    pub calls: u64,
}

impl Site {
    /// Takes its budget away, which leaves it a full one.
    pub fn take_budget(&mut self) -> Budget {
        std::mem::take(&mut self.budget)
    }

    pub fn put_back_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// Its budget for `tick`, which is full if it has not yet run in that tick.
    #[inline]
    pub fn budget(&mut self, tick: u64) -> &mut Budget {
        if self.budget.tick != Some(tick) {
            self.budget = Budget { tick: Some(tick), steps_left: limits::HOOK_STEPS_PER_TICK, calls: 0 };
        }
        &mut self.budget
    }
}

impl Functions {
    /// Adds a function. `definition` is where it starts, if it is written in a script, and `place` is what to blame.
    pub fn add(&mut self, function: Pinned, definition: Option<Frame>, place: Place, scope: usize) -> FunctionId {
        let new_site = self.sites.len();
        let site = match definition {
            Some(frame) => *self.site_at.entry((frame, scope)).or_insert(new_site),
            None => new_site,
        };
        if site == new_site {
            let budget = Budget::default();
            self.sites.push(Site {
                place,
                scope,
                role: Name::default(),
                is_on: true,
                has_flooded: false,
                turn: false,
                timed_calls: 0,
                time: Duration::ZERO,
                budget,
            });
        }
        self.closures.push((function, site));
        FunctionId(self.closures.len() as u32 - 1)
    }

    #[inline]
    pub fn get(&mut self, id: FunctionId) -> (Pinned, &mut Site) {
        let (function, site) = self.closures[id.0 as usize];
        (function, &mut self.sites[site])
    }

    pub fn place_of(&self, id: FunctionId) -> &Place {
        let (_, site) = self.closures[id.0 as usize];
        &self.sites[site].place
    }

    /// Forgets what has been spent, for when a tick may come round again.
    pub fn refill_budgets(&mut self) {
        for site in &mut self.sites {
            site.budget = Budget::default();
        }
    }

    pub fn switch_all_on(&mut self) {
        self.refill_budgets();
        for site in &mut self.sites {
            site.is_on = true;
        }
    }
}
