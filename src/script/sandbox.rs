//! A VM with no files, processes, clock or native code, and the globals that all scripts share.

use std::{cell::RefCell, rc::Rc, sync::LazyLock};

use mlua::{Function, Lua, LuaOptions, StdLib, Table, chunk::ChunkMode};

use super::{
    access::Access,
    bytecode,
    host::{Host, Setup, Shared},
    log,
    loop_order::IN_ORDER,
    meter,
    sources::PRELUDE,
    storage::Storage,
    vm::{Arg, Call, Reply, Vm},
};
use crate::{
    diagnostic::Diagnostic,
    limits,
    storage::Stored,
    world::{Purpose, Rng},
};

/// Luau's globals that could load code, reach other scripts' globals or functions, or tell how much memory is in use.
const REMOVED_GLOBALS: [&str; 8] =
    ["debug", "require", "loadstring", "getfenv", "setfenv", "collectgarbage", "gcinfo", "newproxy"];

/// The *prelude* is the engine's own Lua, which runs once in each VM, before any mod. Each file is given the natives,
/// and a table to which it adds its *helpers*. `order.lua` comes first: it needs `table.sort` before that is metered,
/// and `printing.lua` uses one of its helpers.
const PRELUDE_FILES: [&str; 6] = [
    include_str!("prelude/order.lua"),
    include_str!("prelude/metering.lua"),
    include_str!("prelude/printing.lua"),
    include_str!("prelude/pausing.lua"),
    include_str!("prelude/require.lua"),
    include_str!("prelude/handles.lua"),
];

static PRELUDE_BYTECODE: LazyLock<[Vec<u8>; PRELUDE_FILES.len()]> = LazyLock::new(|| {
    PRELUDE_FILES.map(|file| bytecode::compiler().compile(file).expect("the prelude has no syntax error"))
});

/// A new VM, ready for mods.
pub struct Sandbox {
    pub vm: Vm,
    pub host: Shared,
    /// The functions that the prelude makes for the engine to call.
    pub helpers: Table,
}

pub fn create(stored: Stored, setup: Setup) -> mlua::Result<Sandbox> {
    let libraries = StdLib::COROUTINE
        | StdLib::TABLE
        | StdLib::STRING
        | StdLib::UTF8
        | StdLib::BIT
        | StdLib::BUFFER
        | StdLib::MATH
        | StdLib::VECTOR
        | StdLib::DEBUG;
    let vm = Vm::new(Lua::new_with(libraries, LuaOptions::new())?)?;
    let lua = vm.lua();
    lua.set_memory_limit(limits::LUA_MEMORY)?;
    lua.set_compiler(bytecode::compiler());
    let host = Rc::new(RefCell::new(Host::new(lua.weak(), Storage::new(lua, stored)?, setup)));

    let natives = lua.create_table()?;
    natives.set("ERROR_STEPS", meter::ERROR)?;
    natives.set("charge", vm.native(charge)?)?;
    natives.set("write", vm.native(write)?)?;
    natives.set("needs_sorting", Access::bind(&vm, &host, 0, "for", needs_sorting)?)?;
    natives.set("warn_of_order", Access::bind(&vm, &host, 0, "for", warn_of_order)?)?;
    let helpers = lua.create_table()?;
    for bytecode in &*PRELUDE_BYTECODE {
        lua.load(&bytecode[..])
            .set_mode(ChunkMode::Binary)
            .set_name(format!("={PRELUDE}"))
            .call::<()>((&natives, &helpers))?;
    }

    let globals = lua.globals();
    for name in ["print", "pcall", "xpcall", "tonumber"] {
        globals.set(name, helpers.get::<Function>(name)?)?;
    }
    globals.set(IN_ORDER, helpers.get::<Function>("in_order")?)?;
    for name in REMOVED_GLOBALS {
        globals.set(name, mlua::Nil)?;
    }
    let math: Table = globals.get("math")?;
    math.set("random", Access::bind(&vm, &host, 0, "math.random", random)?)?;
    math.set("randomseed", Access::bind(&vm, &host, 0, "math.randomseed", reseed)?)?;
    lua.sandbox(true)?;
    Ok(Sandbox { vm, host, helpers })
}

/// Takes a number of steps from the running budget.
fn charge(call: &Call) -> Result<Reply, Diagnostic> {
    if let Arg::Number(steps) = call.arg(1) {
        meter::charge((steps as i64).max(0))?;
    }
    Ok(Reply::Nothing)
}

/// Prints a line.
fn write(call: &Call) -> Result<Reply, Diagnostic> {
    meter::charge(meter::PRINT)?;
    log::print(if let Arg::Text(line) = call.arg(1) { line } else { "(text that is not UTF-8)" });
    Ok(Reply::Nothing)
}

/// Whether a loop over a table must sort its keys. A plain list is in order already. While mods load, Luau's own
/// order is kept, because it decides the order of definitions, and so the look of the palette.
fn needs_sorting(access: &mut Access) -> Result<Reply, Diagnostic> {
    let Arg::Table(table) = access.call.arg(1) else { return Ok(Reply::Flag(false)) };
    Ok(Reply::Flag(!access.host.is_loading && !table.is_sequence()?))
}

/// Warns of a loop over keys that cannot be sorted.
fn warn_of_order(access: &mut Access) -> Result<Reply, Diagnostic> {
    let warning = Diagnostic::warning("this loop is over keys that are tables or functions, which have no fixed order")
        .at(&access.place()?)
        .help("if the order matters, the same seed will not give the same world; use numbers or strings for keys");
    access.host.warn(warning);
    Ok(Reply::Nothing)
}

/// `math.random`, which draws from the world's own stream.
fn random(access: &mut Access) -> Result<Reply, Diagnostic> {
    let (low, high) = match access.call.arguments() {
        0 => return Ok(Reply::Number(access.host.world.script_rng.precise())),
        1 => (1.0, access.number(1)?.floor()),
        _ => (access.number(1)?.floor(), access.number(2)?.floor()),
    };
    if low > high {
        return Err(Diagnostic::error(format!("`math.random` was given nothing to choose from: {low} to {high}")));
    }
    Ok(Reply::Number(low + access.host.world.script_rng.below((high - low + 1.0) as u64) as f64))
}

/// `math.randomseed`.
fn reseed(access: &mut Access) -> Result<Reply, Diagnostic> {
    access.host.world.script_rng = Rng::new(access.number(1)?.to_bits(), 0, Purpose::Script);
    Ok(Reply::Nothing)
}
