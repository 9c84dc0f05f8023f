//! What happens when a hook fails: it is switched off until the next reload, and the player is told why.

use super::{
    host::{Host, account_of},
    log::{self, Tone},
    vm::{Caller, Failure},
};
use crate::{
    diagnostic::Diagnostic,
    limits,
    registry::{FunctionId, MaterialId},
};

/// The help for a hook that shows things, and has tried to change one.
pub const ONLY_READING: &str =
    "`on_draw` and `describe` may only read the world and `silt.storage`: make the change in a hook of the tick";
const SWITCHED_OFF: &str = "the hook is switched off until the next reload";

/// How a hook came to run past its budget for a tick.
pub struct Overrun {
    /// How often it was called in that tick.
    pub calls: u64,
    /// What was left of the budget when the last call began.
    pub steps_before: i64,
    /// The material of the cell that it was last called for, if there is one.
    pub cell_material: Option<MaterialId>,
}

/// Switches off the hook that failed, or those of the mod that is really to blame.
#[cold]
pub fn switch_off(host: &mut Host, caller: Caller, id: FunctionId, failure: &Failure, overrun: Option<Overrun>) {
    let (_, site) = host.functions.get(id);
    let scope = site.scope;
    let place = site.place.clone();
    let in_hook = format!("in the hook `{}`, which starts at {place}", site.role);
    let mut error = host.sources.explain(failure, &place);

    // If earlier calls took most of the budget, there are too many cells, and no loop is to blame.
    if let Some(Overrun { calls, steps_before, cell_material }) = overrun
        && steps_before < limits::HOOK_STEPS_PER_TICK / 2
    {
        let millions = limits::HOOK_STEPS_PER_TICK / 1_000_000;
        let message = format!("the hook ran past its budget of {millions} million steps a tick, after {calls} calls");
        let mut help = "all its cells share the budget: have fewer, or call it less with `every` or `near`".to_owned();
        if let Some(material) = cell_material {
            let count = host.world.census()[material.index()];
            help = format!("there are {count} cells of `{}`\n{help}", host.world.registry()[material].id);
        }
        error = Diagnostic::error(message).at(&place).help(help);
    }
    if host.is_showing && (error.message().contains("readonly") || error.message().contains("`silt.storage`")) {
        error = error.help(ONLY_READING);
    }
    let error = error.note(in_hook);
    if failure.out_of_memory && switch_off_memory_hog(host, caller, scope, &error) {
        return;
    }

    host.functions.get(id).1.is_on = false;
    log::add(Tone::Fault, &error.to_string());
    let help = match error.advice() {
        Some(advice) => format!("{advice}\n{SWITCHED_OFF}"),
        None => SWITCHED_OFF.into(),
    };
    host.faults.push(error.help(help));
}

/// The hook that met the limit on memory need not be the one that took the memory. If another mod than that of
/// `scope` holds most of it and has hooks that are on, this switches those off, and returns true.
fn switch_off_memory_hog(host: &mut Host, caller: Caller, scope: usize, error: &Diagnostic) -> bool {
    let lua = host.lua.upgrade();
    _ = lua.gc_collect();
    let held = caller.memory_by_account();
    let held_by = |scope: usize| held[usize::from(account_of(scope))];

    // What a switched-off hook has hoarded may still be held, and must not starve the other mods.
    let with_headroom = held.iter().sum::<usize>() + limits::LUA_MEMORY / 8;
    _ = lua.set_memory_limit(with_headroom.clamp(limits::LUA_MEMORY, limits::LUA_MEMORY * 3 / 2));

    let hog = (0..host.scopes.len()).max_by_key(|&scope| held_by(scope)).unwrap_or(scope);
    if account_of(hog) == account_of(scope) || held_by(hog) <= limits::LUA_MEMORY / 2 {
        return false;
    }
    let mut had_hooks_on = false;
    for site in host.functions.sites.iter_mut().filter(|site| site.scope == hog) {
        had_hooks_on |= site.is_on;
        site.is_on = false;
    }
    if had_hooks_on {
        let owner = &host.scopes[hog].owner;
        let error = Diagnostic::error(format!("{}, and the mod `{owner}` holds most of it", error.message()));
        host.faults.push(error.about(owner).help("its hooks are switched off until the next reload"));
    }
    had_hooks_on
}
