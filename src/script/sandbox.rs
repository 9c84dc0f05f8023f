//! A VM with no files, processes, clock or native code, and the globals that all scripts share.

use mlua::{Lua, LuaOptions, StdLib, Table, chunk::Compiler};

use super::{
    Shared,
    host::Access,
    meter,
    sources::PRELUDE,
    values::{Arg, Reply},
    vm::Vm,
};
use crate::{diagnostic::Diagnostic, limits, world::Rng};

/// Returns the VM, and the helpers of `prelude.lua`.
pub fn create(host: &Shared) -> mlua::Result<(Vm, Table)> {
    let libraries = StdLib::COROUTINE
        | StdLib::TABLE
        | StdLib::STRING
        | StdLib::UTF8
        | StdLib::BIT
        | StdLib::BUFFER
        | StdLib::MATH
        | StdLib::VECTOR;
    let vm = Vm::new(Lua::new_with(libraries, LuaOptions::new())?)?;
    let (lua, globals) = (&vm.lua, vm.lua.globals());
    lua.set_memory_limit(limits::LUA_MEMORY)?;
    // Luau reads `a.b.c` once, as a chunk loads, unless it is told that `a` changes. And it would
    // call its own `table.insert`, not the metered one.
    lua.set_compiler(Compiler::new().set_mutable_globals(["silt"]).add_disabled_builtin("table.insert"));

    let charge = vm.native(|call| match call.arg(1) {
        Arg::Number(steps) => meter::charge((steps as i64).max(0)).map(|()| Reply::Nothing),
        _ => Ok(Reply::Nothing),
    })?;
    let write = vm.native(|call| {
        meter::charge(meter::PRINT)?;
        let line = if let Arg::Text(line) = call.arg(1) { line } else { "(text that is not UTF-8)" };
        super::log::print(line);
        Ok(Reply::Nothing)
    })?;
    let helpers: Table = lua.load(include_str!("prelude.lua")).set_name(format!("={PRELUDE}")).call((charge, write))?;

    globals.set("print", helpers.get::<mlua::Function>("print")?)?;
    for name in ["require", "loadstring", "getfenv", "setfenv", "collectgarbage", "gcinfo", "newproxy"] {
        globals.set(name, mlua::Nil)?;
    }
    let math: Table = globals.get("math")?;
    math.set("random", Access::bind(&vm, host, 0, "math.random", random)?)?;
    math.set("randomseed", Access::bind(&vm, host, 0, "math.randomseed", reseed)?)?;
    lua.sandbox(true)?;
    Ok((vm, helpers))
}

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

fn reseed(access: &mut Access) -> Result<Reply, Diagnostic> {
    access.host.world.script_rng = Rng::new(access.number(1)?.to_bits(), 0, crate::world::Purpose::Script);
    Ok(Reply::Nothing)
}
