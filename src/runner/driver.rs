//! The functions of `world` that scenes and tests have and hooks do not.

use mlua::Function;

use crate::{
    diagnostic::Diagnostic,
    game::{self, Game},
    registry::{Field, Read},
    script::{self, Access, Arg, Reply, WorldDef, meter},
    world::{Pos, WorldSettings},
};

/// What a tick costs the script that asks for it, in steps, so that stepping without end is stopped too.
const TICK_STEPS: i64 = 500;

pub fn functions(game: &Game) -> mlua::Result<Vec<(&'static str, Function)>> {
    let (vm, host, defaults) = (&game.script.vm, &game.script.host, game.options.world);
    let (engine, stepped) = (game.engine.clone(), host.clone());
    let step = vm.native(move |call| {
        let ticks = match call.arg(1) {
            Arg::Nil => 1,
            Arg::Number(ticks) if ticks >= 0.0 && ticks.is_finite() => ticks as i64,
            other => {
                return Err(Diagnostic::error(format!(
                    "`world.step` takes a number of ticks, not {}",
                    other.describe()
                )));
            }
        };
        if engine.timings.try_borrow_mut().is_err() {
            return Err(Diagnostic::error("`world.step` cannot be called from a hook"));
        }
        meter::charge(ticks.saturating_mul(TICK_STEPS))?;
        (0..ticks).for_each(|_| engine.tick(call, &stepped));
        Ok(Reply::Nothing)
    })?;
    let used = host.clone();
    let use_tool = vm.native(move |call| match [1, 2, 3, 4].map(|number| call.arg(number)) {
        [Arg::Text(id), Arg::Number(x), Arg::Number(y), radius @ (Arg::Number(_) | Arg::Nil)] => {
            let radius = if let Arg::Number(radius) = radius { radius } else { 0.5 };
            script::use_tool(call, &used, id, Pos::new(x.floor() as i32, y.floor() as i32), radius)
                .map(|()| Reply::Nothing)
        }
        _ => Err(Diagnostic::error("`world.use_tool` takes a tool's id, x, y and a radius")),
    })?;
    let hash = |access: &mut Access| {
        meter::charge(access.host.world.bounds().area())?;
        Ok(Reply::Text(format!("{:016x}", game::hash(access.host)).into()))
    };
    let awake = |access: &mut Access| Ok(Reply::Number(access.host.world.awake_chunks() as f64));
    Ok(vec![
        ("step", step),
        ("use_tool", use_tool),
        ("new", Access::bind(vm, host, 0, "world.new", move |access| new_world(access, defaults))?),
        ("hash", Access::bind(vm, host, 0, "world.hash", hash)?),
        ("awake", Access::bind(vm, host, 0, "world.awake", awake)?),
    ])
}

fn new_world(access: &mut Access, defaults: WorldSettings) -> Result<Reply, Diagnostic> {
    let def = if access.is_given(1) { WorldDef::read_or_fail(&access.record(1)?)? } else { WorldDef::default() };
    let settings = WorldSettings {
        width: def.width.or_else_use(defaults.width.into()) as i32,
        height: def.height.or_else_use(defaults.height.into()) as i32,
        seed: def.seed.value().map_or(defaults.seed, |seed| seed as u64),
        gravity: def.gravity.or_else_use(defaults.gravity),
        has_open_edges: def.open_edges.or_else_use(false),
        ..defaults
    };
    settings.check()?;
    meter::charge(i64::from(settings.width) * i64::from(settings.height))?;
    access.host.restart(settings).map(|()| Reply::Nothing)
}
