//! The only code that touches Luau's C API. It offers native functions and calls into Lua that cost a third of what
//! mlua's own do, which matters for hooks that run for every cell.
//!
//! # Why this is sound
//! Luau raises an error as a C++ exception, and Rust panics by unwinding too. Neither may be caught by the other's
//! handler, and a panic must not pass through Luau, which would be left in disorder. So:
//!
//! - A native function's Rust code runs inside `catch_unwind`. A panic is kept, Lua is stopped with an ordinary
//!   error, and the panic goes on once the call into Lua has returned.
//! - Nothing that a native can call raises a Lua error. What must allocate does so in a protected call of its own.
//!   A reply that needs memory is pushed after `catch_unwind` has returned.
//! - A native's closure lives in a userdata that Lua owns, so it lasts exactly as long as anything can call it.
//! - A [`Call`] is only ever lent to a native, and borrowed text is tied to a stack slot that outlives the borrow.
//! - Every function here leaves the Lua stack as it found it, and keeps no index into it.

#![allow(unsafe_code)]

#[cfg(panic = "abort")]
compile_error!("Luau's errors unwind through Rust frames, which `panic = \"abort\"` would turn into a crash");

mod callbacks;
mod caller;
mod coroutine;
mod freezing;
mod scan;
mod stack;
mod values;

use std::ffi::c_int;

use mlua::{Function, IntoLua, Lua, ffi};

use self::callbacks::Native;
use self::values::Trampolines;
pub use self::{
    caller::Caller,
    coroutine::Coroutine,
    freezing::Frozen,
    scan::{Scan, object_key, scan},
    stack::{Arg, Call, Slot},
    values::{Failure, Frame, Pinned, Reply},
};
use crate::diagnostic::Diagnostic;

/// A Luau virtual machine whose scripts are metered.
pub struct Vm {
    lua: Lua,
    main_thread: *mut ffi::lua_State,
    trampolines: Trampolines,
}

impl Vm {
    pub fn new(lua: Lua) -> mlua::Result<Self> {
        let mut main_thread = std::ptr::null_mut();
        let mut references: [c_int; 3] = [0; 3];
        // SAFETY: `exec_raw` is a protected call, and each function that is pushed is popped again.
        unsafe {
            lua.exec_raw::<()>((), |state| {
                main_thread = ffi::lua_mainthread(state);
                let hooks = ffi::lua_callbacks(state);
                (*hooks).interrupt = Some(callbacks::interrupt);
                (*hooks).onallocate = Some(callbacks::on_allocate);
                let functions = [callbacks::record_trace, callbacks::pin_argument, callbacks::call_with_replies];
                for (reference, function) in references.iter_mut().zip(functions) {
                    ffi::lua_pushcfunction(state, function);
                    *reference = ffi::lua_ref(state, -1);
                    ffi::lua_pop(state, 1);
                }
            })?;
        }
        let [record_trace, pin_argument, call_with_replies] = references.map(Pinned);
        Ok(Self { lua, main_thread, trampolines: Trampolines { record_trace, pin_argument, call_with_replies } })
    }

    /// Says whether chunks are made machine code as they are loaded. A browser allows none.
    pub fn allow_machine_code(&self, _is_allowed: bool) {
        #[cfg(not(target_family = "wasm"))]
        self.lua.enable_jit(_is_allowed);
    }

    /// The VM's safe interface, which is slower.
    pub fn lua(&self) -> &Lua {
        &self.lua
    }

    /// Makes a Lua function of a Rust one.
    pub fn native(&self, function: impl Fn(&Call) -> Result<Reply, Diagnostic> + 'static) -> mlua::Result<Function> {
        self.answering_native(move |call| call.answer(function(call)))
    }

    /// The same, for a function that gives its result to [`Call::answer`] itself.
    pub fn answering_native<F: Fn(&Call) + 'static>(&self, function: F) -> mlua::Result<Function> {
        let native = Native { function, trampolines: self.trampolines };
        // SAFETY: the userdata takes the native by value, and drops it when Lua collects the function.
        unsafe {
            self.lua.exec_raw((), |state| {
                ffi::lua_newuserdata_t(state, native);
                ffi::lua_pushcclosure(state, callbacks::call_native::<F>, 1);
            })
        }
    }

    /// Keeps a value alive for as long as the VM.
    pub fn pin(&self, value: impl IntoLua) -> mlua::Result<Pinned> {
        let mut pinned = Pinned(0);
        // SAFETY: the value is on top of the stack.
        unsafe { self.lua.exec_raw::<()>(value, |state| pinned = Pinned(ffi::lua_ref(state, -1)))? };
        Ok(pinned)
    }

    /// The function that was pinned.
    pub fn function(&self, pinned: Pinned) -> mlua::Result<Function> {
        // SAFETY: any number may be looked up in the registry.
        unsafe { self.lua.exec_raw((), |state| stack::push_pinned(state, pinned)) }
    }

    /// The means to call hooks.
    pub fn caller(&self) -> Caller<'_> {
        // SAFETY: the main thread lives as long as `self.lua`.
        unsafe { Caller::new(self.main_thread, self.trampolines) }
    }
}

/// Compiles a chunk and all the functions in it to machine code, where the processor allows. If that fails they go on
/// being interpreted, with the same results.
#[cfg(not(target_family = "wasm"))]
pub fn make_machine_code(lua: &Lua, chunk: Function) {
    // SAFETY: `exec_raw` is a protected call, and has pushed the chunk, which is a Luau function.
    _ = unsafe {
        lua.exec_raw::<()>(chunk, |state| {
            if ffi::luau_codegen_supported() != 0 {
                ffi::luau_codegen_compile(state, -1);
            }
        })
    };
}

/// A browser allows no machine code.
#[cfg(target_family = "wasm")]
pub fn make_machine_code(_: &Lua, _: Function) {}
