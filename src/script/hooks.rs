//! Runs a tick's hooks, one at a time and in a fixed order: the events that the native stages raised,
//! `on_create`, `on_tick`, and last `silt.on_tick`. Events that these raise wait for the next tick.

use std::{cell::RefCell, time::Instant};

use super::{
    account_of,
    host::Host,
    meter,
    values::{Failure, Reply},
    vm::{Call, Caller},
};
use crate::{
    diagnostic::Diagnostic,
    limits,
    registry::{FunctionId, MaterialId, Registry},
    sim,
    world::{CellFlags, Event, Pos},
};

/// What entering Lua costs a hook, in steps.
const ENTRY: i64 = 8;
/// How many hooks ahead cells are fetched.
const LOOKAHEAD: usize = 4;

struct Run<'a> {
    caller: Caller<'a>,
    host: &'a RefCell<Host>,
    registry: &'a Registry,
}

/// An event names a cell by its place, so those that scripts raise must be delivered before motion runs again.
pub fn deliver_events(call: &Call, host: &RefCell<Host>) {
    let events = std::mem::take(&mut host.borrow_mut().world.events);
    if !events.is_empty() {
        let registry = host.borrow().world.registry.clone();
        let run = Run { caller: call.caller(), host, registry: &registry };
        events.into_iter().for_each(|event| run.deliver(event));
    }
}

pub fn run_hooks(call: &Call, host: &RefCell<Host>) {
    let (registry, created, world_hooks) = {
        let Host { world, draft, .. } = &mut *host.borrow_mut();
        (world.registry.clone(), std::mem::take(&mut world.created), draft.world_hooks.clone())
    };
    deliver_events(call, host);
    let run = Run { caller: call.caller(), host, registry: &registry };
    for at in created {
        if let Some(material) = run.claim(at, CellFlags::NEW) {
            run.for_cell(at, material, &registry[material].hooks.on_create);
        }
    }
    // The list grows as hooks move cells that are still to come.
    let due = |index: usize| {
        let world = &host.borrow().world;
        world.due.get(index + LOOKAHEAD).into_iter().for_each(|&later| sim::prefetch_cell(world, later));
        world.due.get(index).copied()
    };
    (0..).map_while(due).for_each(|at| run.tick_cell(at));
    host.borrow_mut().world.due.clear();
    world_hooks.into_iter().for_each(|function| _ = run.invoke(function, None, []));
}

/// A tool is a hook like any other: if it fails, it is reported and switched off.
pub fn use_tool(call: &Call, host: &RefCell<Host>, id: &str, at: Pos, radius: f64) -> Result<(), Diagnostic> {
    let (registry, function) = {
        let Host { tools, world, functions, .. } = &mut *host.borrow_mut();
        let named = || tools.iter().filter(|tool| *tool.id == *id || tool.id.rsplit(':').next() == Some(id));
        let unknown = || {
            Diagnostic::error(format!("no one tool is called `{id}`")).suggest(id, tools.iter().map(|tool| &*tool.id))
        };
        functions.refill_budgets();
        (world.registry.clone(), named().next().filter(|_| named().count() == 1).ok_or_else(unknown)?.function)
    };
    let run = Run { caller: call.caller(), host, registry: &registry };
    run.invoke(function, None, [Reply::pair([at.x, at.y]), Reply::Number(radius)]);
    Ok(())
}

impl Run<'_> {
    /// Takes a flag off the cell at `at`, and gives its material if it had it.
    fn claim(&self, at: Pos, flag: CellFlags) -> Option<MaterialId> {
        let world = &mut self.host.borrow_mut().world;
        world.set_flag(at, flag, false).then(|| world.id(at))
    }

    fn is_still(&self, at: Pos, material: MaterialId) -> bool {
        self.host.borrow().world.id(at) == material
    }

    fn deliver(&self, event: Event) {
        match event {
            Event::Charged { at } => {
                let material = self.host.borrow().world.id(at);
                self.for_cell(at, material, &self.registry[material].hooks.on_charge);
            }
            Event::Reacted { at, partner, function } => _ = self.invoke(function, Some(at), [Reply::pair(partner)]),
            Event::Changed { at, from, state } => {
                let (registry, old) = (self.registry, &self.registry[from]);
                for &function in &old.hooks.on_change {
                    let fields = state
                        .0
                        .iter()
                        .map(|&(field, value)| (registry.field_name(field).clone(), Reply::state(value, registry)));
                    self.invoke(function, Some(at), [Reply::Text(old.id.clone()), Reply::Record(fields.collect())]);
                }
            }
        }
    }

    /// Stops early if a hook replaces the cell.
    fn for_cell(&self, mut at: Pos, material: MaterialId, functions: &[FunctionId]) {
        for &function in functions {
            if self.is_still(at, material) {
                at = self.invoke(function, Some(at), []).unwrap_or(at);
            }
        }
    }

    fn tick_cell(&self, mut at: Pos) {
        let Some(material) = self.claim(at, CellFlags::DUE) else { return };
        for hook in &self.registry[material].hooks.on_tick {
            let applies = {
                let world = &self.host.borrow().world;
                world.id(at) == material
                    && hook.is_due(world.tick)
                    && hook.near.as_ref().is_none_or(|near| world.is_near(at, near))
            };
            if applies {
                at = self.invoke(hook.function, Some(at), []).unwrap_or(at);
            }
        }
    }

    /// Calls a hook, for `cell` if there is one. Returns where that cell is afterwards.
    #[inline(always)]
    fn invoke<const N: usize>(&self, id: FunctionId, cell: Option<Pos>, more: [Reply; N]) -> Option<Pos> {
        let mut host = self.host.borrow_mut();
        let tick = host.world.tick;
        let (function, site) = host.functions.get(id);
        if !site.is_on {
            return cell;
        }
        site.turn = !site.turn;
        let (scope, turn, mut budget) = (site.scope, site.turn, *site.budget(tick) - ENTRY);
        let first = cell.and(host.scopes[scope].cells).map(|cells| cells[usize::from(turn)]);
        (host.cursor, host.turn) = (cell, turn);
        let start = host.is_profiling.then(Instant::now);
        drop(host);

        let result =
            meter::with_budget(&mut budget, || self.caller.call::<false>(function, first, &more, account_of(scope)));

        let mut host = self.host.borrow_mut();
        let site = host.functions.get(id).1;
        *site.budget(tick) = budget;
        if let Some(start) = start {
            (site.calls, site.time) = (site.calls + 1, site.time + start.elapsed());
        }
        if let Err(failure) = result {
            self.switch_off(&mut host, id, &failure);
        }
        host.cursor.take()
    }

    #[cold]
    fn switch_off(&self, host: &mut Host, id: FunctionId, failure: &Failure) {
        const SWITCHED_OFF: &str = "the hook is switched off until the next reload";
        let site = host.functions.get(id).1;
        let (scope, place) = (site.scope, site.place.clone());
        let mut error = host.sources.explain(failure, &place);
        if failure.out_of_memory {
            // The hook that met the limit need not be the one that took the memory.
            let held = self.caller.audit_memory();
            make_headroom(host, held.iter().sum());
            let hog = (0..host.scopes.len()).max_by_key(|&scope| held[usize::from(account_of(scope))]).unwrap_or(scope);
            if account_of(hog) != account_of(scope) && held[usize::from(account_of(hog))] > limits::LUA_MEMORY / 2 {
                let sites = host.functions.sites.iter_mut().filter(|site| site.scope == hog);
                if sites.fold(false, |any, site| std::mem::take(&mut site.is_on) | any) {
                    let owner = &host.scopes[hog].owner;
                    error = Diagnostic::error(format!("{}, and the mod `{owner}` holds most of it", error.message()));
                    return host
                        .faults
                        .push(error.about(owner).help("its hooks are switched off until the next reload"));
                }
            }
        }
        host.functions.get(id).1.is_on = false;
        let help = error.advice().map_or(SWITCHED_OFF.into(), |advice| format!("{advice}\n{SWITCHED_OFF}"));
        super::log::add(super::log::Tone::Fault, &error.to_string());
        host.faults.push(error.help(help));
    }
}

/// What a switched-off hook hoarded may still be held, and must not starve the other mods.
fn make_headroom(host: &Host, held: usize) {
    let limit = (held + limits::LUA_MEMORY / 8).clamp(limits::LUA_MEMORY, limits::LUA_MEMORY * 3 / 2);
    if let Some(lua) = host.lua.as_ref().and_then(mlua::WeakLua::try_upgrade) {
        _ = lua.set_memory_limit(limit);
    }
}
