//! The functions of `world` with which scenes, tests and the console make worlds and run them. Hooks do not have them.

use std::{cell::RefCell, rc::Rc};

use mlua::Table;

use super::playing;
use crate::{
    diagnostic::{Diagnostic, Source},
    game::{Game, Input, Pipeline},
    registry::{Field, Read},
    save::{self, Snapshot},
    script::{
        Access, Arg, Call, Loan, LuaHooks, NamedFunctions, Reply, Script, Shared, WorldDef, internal, meter, watchdog,
    },
    world::{RecentCues, World, WorldSettings, WorldSnapshot},
};

/// The steps that a tick costs the script that asks for it, so that stepping without end is stopped too.
const TICK_STEPS: i64 = 500;

/// What a script needs of a game to run ticks.
#[derive(Clone)]
pub struct Driver {
    pipeline: Rc<RefCell<Pipeline>>,
    cues: Rc<RefCell<RecentCues>>,
    /// The settings of a world that does not say otherwise.
    pub defaults: WorldSettings,
}

impl Driver {
    pub fn of(game: &Game) -> Self {
        Self { pipeline: game.pipeline.clone(), cues: game.cues.clone(), defaults: game.options.world }
    }

    /// Makes the globals for `source`, with `globals` added to the usual ones.
    pub fn environment(&self, script: &Script, source: &Source, globals: NamedFunctions) -> Result<Table, Diagnostic> {
        let mut functions = self.functions(script).map_err(internal)?;
        functions.extend(playing::functions(script, &source.owner).map_err(internal)?);
        script.environment(&source.owner, functions, globals).map_err(internal)
    }

    fn functions(&self, script: &Script) -> mlua::Result<NamedFunctions<'static>> {
        let Script { vm, host, .. } = script;
        let defaults = self.defaults;
        let tick = {
            let (driver, host) = (self.clone(), host.clone());
            vm.native(move |call| driver.tick(call, &host))?
        };
        Ok(vec![
            ("step", script.call_helper("make_step", (vm.native(count_ticks)?, tick))?),
            ("new", Access::bind(vm, host, 0, "world.new", move |access| new_world(access, defaults))?),
            ("hash", Access::bind(vm, host, 0, "world.hash", hash)?),
            ("awake", Access::bind(vm, host, 0, "world.awake", awake)?),
        ])
    }

    /// Runs one tick for `world.step`.
    fn tick(&self, call: &Call, host: &Shared) -> Result<Reply, Diagnostic> {
        with_world(call, host, "world.step", |world, hooks| {
            let cues = self.pipeline.borrow_mut().step(world, &Input::default(), hooks);
            self.cues.borrow_mut().add(cues, world);
            Ok(Reply::Nothing)
        })
    }
}

/// Fails if the function `name` has been called from a hook.
pub fn refuse_in_hook(is_in_hook: bool, name: &str) -> Result<(), Diagnostic> {
    if is_in_hook { Err(Diagnostic::error(format!("`{name}` cannot be called from a hook"))) } else { Ok(()) }
}

/// Takes the world back from the script that has called the function `name`, for `work` that runs hooks.
pub fn with_world(
    call: &Call,
    host: &Shared,
    name: &str,
    work: impl FnOnce(&mut World, &mut LuaHooks) -> Result<Reply, Diagnostic>,
) -> Result<Reply, Diagnostic> {
    refuse_in_hook(host.borrow().is_in_hook, name)?;
    let mut placeholder = host.borrow().placeholder();
    let loan = Loan::new(host, &mut placeholder);
    let reply = work(loan.exchanged, &mut LuaHooks { caller: call.caller(), host });
    watchdog::look_soon();
    reply
}

/// Checks the argument of `world.step`, charges for the ticks, and returns how many there are.
fn count_ticks(call: &Call) -> Result<Reply, Diagnostic> {
    let ticks = match call.arg(1) {
        Arg::Nil => 1,
        Arg::Number(ticks) if ticks >= 0.0 && ticks.is_finite() => ticks as i64,
        other => {
            return Err(Diagnostic::error(format!("`world.step` takes a number of ticks, not {}", other.describe())));
        }
    };
    meter::charge(ticks.saturating_mul(TICK_STEPS))?;
    Ok(Reply::Number(ticks as f64))
}

fn new_world(access: &mut Access, defaults: WorldSettings) -> Result<Reply, Diagnostic> {
    refuse_in_hook(access.host.is_in_hook, access.name)?;
    let def = if access.is_given(1) { WorldDef::read_or_fail(&access.record(1)?)? } else { WorldDef::default() };
    let settings = WorldSettings {
        width: def.width.or_else_use(defaults.width.into()) as i32,
        height: def.height.or_else_use(defaults.height.into()) as i32,
        seed: def.seed.value().map_or(defaults.seed, |seed| seed as u64),
        gravity: def.gravity.or_else_use(defaults.gravity),
        has_open_edges: def.open_edges.or_else_use(false),
        has_open_top: def.open_top.or_else_use(false),
        has_pressure: def.pressure.or_else_use(false),
        has_collapse: def.collapse.or_else_use(false),
        sky: def.sky.or_else_use(defaults.sky),
        ..defaults
    };
    settings.check()?;
    meter::charge(i64::from(settings.width) * i64::from(settings.height))?;
    let world = access.world();
    *world = World::new(settings, world.registry().clone());
    access.host.reset()?;
    Ok(Reply::Nothing)
}

fn hash(access: &mut Access) -> Result<Reply, Diagnostic> {
    meter::charge(access.world().bounds().area())?;
    let snapshot = Snapshot {
        world: WorldSnapshot::take(access.world(), None),
        stored: access.host.storage.snapshot(),
        roster: None,
    };
    Ok(Reply::Text(format!("{:016x}", save::hash(&snapshot)).into()))
}

fn awake(access: &mut Access) -> Result<Reply, Diagnostic> {
    let world = access.world();
    world.activity.spread();
    Ok(Reply::Number(world.awake_chunks() as f64))
}
