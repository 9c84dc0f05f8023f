//! Runs hooks, one at a time and in a fixed order.
//!
//! After the native stages of a tick come the events that they raised, then `on_create`, then `on_tick`, and last
//! `silt.on_tick`. Events that these hooks raise wait for the start of the next tick.

use std::cell::RefCell;

use super::{
    faults::{self, Overrun},
    host::{Host, Loan, account_of},
    meter,
    vm::{Caller, Reply},
    watchdog,
};
use crate::limits;
use crate::{
    platform::clock::Instant,
    registry::{EDGE, FunctionId, MaterialId, Registry, State},
    sim::Hooks,
    world::{CellFlags, Event, Pos, World, columns},
};

/// The steps that it costs to call a hook at all.
const ENTRY_STEPS: i64 = 8;
/// A hook that takes more steps than this in a tick is worth making machine code of.
const BUSY_STEPS: i64 = 5_000;
/// How many hooks ahead a cell is fetched into the cache.
const LOOKAHEAD: usize = 4;

/// The mods' hooks, as a tick sees them.
pub struct LuaHooks<'a> {
    pub caller: Caller<'a>,
    pub host: &'a RefCell<Host>,
}

impl Hooks for LuaHooks<'_> {
    fn deliver_events(&mut self, world: &mut World) {
        let events = world.layers.events.take();
        if !events.is_empty() {
            self.run_in(world, |round| round.deliver_all(events));
        }
    }

    fn announce_erasing(&mut self, world: &mut World, cells: &mut Vec<Pos>) {
        self.run_erase_hooks(world, cells);
    }

    fn run_hooks(&mut self, world: &mut World) {
        let events = world.layers.events.take();
        let created = std::mem::take(&mut world.hook_queue.created);
        let world_hooks = self.host.borrow().draft.world_hooks.clone();
        self.run_in(world, |round| {
            round.deliver_all(events);
            for at in created {
                if let Some(material) = round.claim(at, CellFlags::NEW) {
                    round.run_for_cell(at, material, &round.registry[material].hooks.on_create);
                }
            }
            round.tick_due_cells();
            for function in world_hooks {
                round.invoke(function, None, []);
            }
        });
    }
}

impl LuaHooks<'_> {
    /// Lends the world to the scripts for a round of hooks.
    pub(super) fn run_in(&self, world: &mut World, work: impl FnOnce(&Round)) {
        let registry = world.registry().clone();
        let _loan = Loan::new(self.host, world);
        self.host.borrow_mut().is_in_hook = true;
        watchdog::guard(|| work(&Round { caller: self.caller, host: self.host, registry: &registry }));
        self.host.borrow_mut().is_in_hook = false;
    }
}

/// A round of hooks, during which the host has the world.
pub(super) struct Round<'a> {
    pub caller: Caller<'a>,
    pub host: &'a RefCell<Host>,
    pub registry: &'a Registry,
}

impl Round<'_> {
    /// Takes a flag off the cell at `at`, and returns the cell's material if it had the flag.
    #[inline(always)]
    fn claim(&self, at: Pos, flag: CellFlags) -> Option<MaterialId> {
        let world = &mut self.host.borrow_mut().world;
        if world.set_flag(at, flag, false) { Some(world.id(at)) } else { None }
    }

    fn material_at(&self, at: Pos) -> MaterialId {
        self.host.borrow().world.id(at)
    }

    fn deliver_all(&self, events: Vec<Event>) {
        for event in events {
            match event {
                Event::Charged { at } => {
                    let material = self.material_at(at);
                    self.run_for_cell(at, material, &self.registry[material].hooks.on_charge);
                }
                Event::Struck { at, material, speed } => {
                    for &function in &self.registry[material].hooks.on_impact {
                        if self.material_at(at) == material {
                            self.invoke(function, Some(at), [Reply::Number(speed.into())]);
                        }
                    }
                }
                Event::Reacted { at, partner, function } => {
                    self.invoke(function, Some(at), [Reply::pair(partner)]);
                }
                Event::Changed { at, from, state } => {
                    let old = &self.registry[from];
                    for &function in &old.hooks.on_change {
                        self.invoke(function, Some(at), [Reply::Text(old.id.clone()), self.record_of(&state)]);
                    }
                }
            }
        }
    }

    fn record_of(&self, state: &State) -> Reply {
        let registry = self.registry;
        let fields =
            state.0.iter().map(|&(field, value)| (registry.field_name(field).clone(), Reply::state(value, registry)));
        Reply::Record(fields.collect())
    }

    /// Runs several hooks for one cell, following it as it moves. It stops if a hook replaces the cell.
    pub fn run_for_cell(&self, mut at: Pos, material: MaterialId, functions: &[FunctionId]) {
        for &function in functions {
            if self.material_at(at) == material {
                at = self.invoke(function, Some(at), []).unwrap_or(at);
            }
        }
    }

    fn tick_due_cells(&self) {
        // The list grows as hooks move cells that are still to come.
        let mut index = 0;
        while let Some(at) = self.due_cell(index) {
            self.tick_cell(at);
            index += 1;
        }
        self.host.borrow_mut().world.hook_queue.due.clear();
    }

    #[inline]
    fn due_cell(&self, index: usize) -> Option<Pos> {
        let world = &self.host.borrow().world;
        if let Some(&later) = world.hook_queue.due.get(index + LOOKAHEAD) {
            columns::prefetch_cell(world, later);
        }
        world.hook_queue.due.get(index).copied()
    }

    fn tick_cell(&self, mut at: Pos) {
        let Some(material) = self.claim(at, CellFlags::DUE) else { return };
        for hook in &self.registry[material].hooks.on_tick {
            let applies = {
                let world = &self.host.borrow().world;
                world.id(at) == material && hook.is_due(world.tick()) && world.suits(hook, at)
            };
            if applies {
                at = self.invoke(hook.function, Some(at), []).unwrap_or(at);
            }
        }
    }

    /// Calls a hook, for `cell` if there is one. Returns where that cell is afterwards.
    #[inline(always)]
    pub fn invoke<const N: usize>(&self, id: FunctionId, cell: Option<Pos>, more: [Reply; N]) -> Option<Pos> {
        self.call(id, cell, &more, None)
    }

    /// Calls a hook for a cell, and adds what it returns to `lines` if that is text or a number.
    pub fn invoke_for_text(&self, id: FunctionId, cell: Pos, lines: &mut Vec<String>) {
        self.call(id, Some(cell), &[], Some(lines));
    }

    #[inline(always)]
    fn call(&self, id: FunctionId, cell: Option<Pos>, more: &[Reply], texts: Option<&mut Vec<String>>) -> Option<Pos> {
        let mut host = self.host.borrow_mut();
        let tick = host.world.tick();
        let (function, site) = host.functions.get(id);
        // Once one hook has kept the window waiting too long, the rest of the round is skipped.
        if !site.is_on || watchdog::has_timed_out() {
            return cell;
        }
        site.turn = !site.turn;
        let (scope, turn) = (site.scope, site.turn);
        let steps_before = site.budget(tick).steps_left;
        let cell_table = cell.and(host.scopes[scope].cells).map(|tables| tables[usize::from(turn)]);
        host.hook_cell = cell;
        host.turn = turn;
        let start = host.is_profiling.then(Instant::now);
        drop(host);

        let mut steps_left = steps_before - ENTRY_STEPS;
        let result = meter::with_budget(&mut steps_left, || {
            self.caller.call(function, cell_table, more, account_of(scope), texts)
        });

        let mut host = self.host.borrow_mut();
        let (_, site) = host.functions.get(id);
        let budget = site.budget(tick);
        budget.steps_left = steps_left;
        budget.calls += 1;
        let calls = budget.calls;
        if let Some(start) = start {
            site.timed_calls += 1;
            site.time += start.elapsed();
        }
        if steps_left < limits::HOOK_STEPS_PER_TICK - BUSY_STEPS && !host.scopes[scope].interpreted.is_empty() {
            host.speed_up(scope);
        }
        if let Err(failure) = result {
            let cell_material = host.hook_cell.map(|at| host.world.id(at)).filter(|&material| material > EDGE);
            let has_overrun = steps_left < 0 && !watchdog::has_timed_out();
            let overrun = has_overrun.then_some(Overrun { calls, steps_before, cell_material });
            faults::switch_off(&mut host, self.caller, id, &failure, overrun);
        }
        host.hook_cell.take()
    }
}
