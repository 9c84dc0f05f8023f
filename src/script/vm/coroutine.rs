//! Running a function on a Lua thread of its own, so that it can be paused between any two steps.

use std::task::Poll;

use mlua::{Function, Lua, Thread, ffi};

use super::{
    callbacks::{self, PAUSABLE},
    caller::failure_of,
    stack::{self, Arg},
    values::Failure,
};
use crate::script::meter;

/// A function that has been started, and may be paused.
pub struct Coroutine {
    /// It is null once the function has ended.
    state: *mut ffi::lua_State,
    /// These two keep `state` alive.
    _thread: Thread,
    _lua: Lua,
}

impl Coroutine {
    /// Gets ready to run `function`. The memory that it allocates is booked to `account`.
    pub fn new(lua: &Lua, function: Function, account: u8) -> mlua::Result<Self> {
        let mut state = std::ptr::null_mut();
        // SAFETY: the function is moved to the new thread's stack, and the thread is left as the result.
        let thread = unsafe {
            lua.exec_raw(function, |parent| {
                state = ffi::lua_newthread(parent);
                ffi::lua_insert(parent, -2);
                ffi::lua_xmove(parent, state, 1);
                ffi::lua_setmemcat(state, account.into());
            })?
        };
        Ok(Self { state, _thread: thread, _lua: lua.clone() })
    }

    /// Runs it, on the running budget, until it ends or its slice of time is over. The result is the first value that
    /// it returns, if that is text. It must not be resumed after that.
    pub fn resume(&mut self) -> Poll<Result<Option<String>, Failure>> {
        let state = self.state;
        assert!(!state.is_null(), "a coroutine that has ended was resumed");
        let outer = PAUSABLE.replace(state);
        // SAFETY: the thread is alive, and `lua_resume` is a protected call that checks whether it can be resumed.
        let status = unsafe { ffi::lua_resume_(state, std::ptr::null_mut(), 0) };
        let was_paused = PAUSABLE.replace(outer).is_null();
        if status == ffi::LUA_YIELD && was_paused {
            return Poll::Pending;
        }
        self.state = std::ptr::null_mut();
        callbacks::resume_panic();
        // SAFETY: the thread is alive, and a thread that has failed keeps its call stack, with the error on top.
        let outcome = unsafe {
            if status == ffi::LUA_YIELD {
                let message = Some("attempt to yield from outside a coroutine".into());
                Err(Failure { message, trace: stack::trace(state, 0), out_of_memory: false })
            } else if status != ffi::LUA_OK || meter::is_exhausted() {
                Err(failure_of(state, status, stack::trace(state, 0)))
            } else if let Arg::Text(text) = stack::read(state, 1) {
                Ok(Some(text.to_owned()))
            } else {
                Ok(None)
            }
        };
        Poll::Ready(outcome)
    }
}
