//! The C functions that Luau calls.

use std::{
    any::Any,
    cell::Cell,
    ffi::{c_int, c_void},
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
};

use mlua::ffi;

use super::{
    stack::{self, Call},
    values::{Failure, Frame, Reply, Trampolines},
};
use crate::script::{meter, watchdog};

/// Blocks smaller than this many bytes are not charged for, as the collector makes some of its own at times that vary.
const SMALLEST_CHARGED_BLOCK: usize = 1024;

thread_local! {
    /// Where the latest error in a hook was raised, innermost first.
    pub(super) static TRACE: Cell<Vec<Frame>> = const { Cell::new(Vec::new()) };
    /// The panic of a native function, on its way out of Lua.
    static PANIC: Cell<Option<Box<dyn Any + Send>>> = const { Cell::new(None) };
    /// The Lua thread that may be paused when its slice of time is over. It is reset to null when it has been.
    pub(super) static PAUSABLE: Cell<*mut ffi::lua_State> = const { Cell::new(std::ptr::null_mut()) };
}

/// What a native function's userdata holds.
pub(super) struct Native<F> {
    pub function: F,
    pub trampolines: Trampolines,
}

/// Goes on with the panic of a native function, if that is why a call into Lua has failed.
pub(super) fn resume_panic() {
    if let Some(panic) = PANIC.take() {
        resume_unwind(panic);
    }
}

/// Raises a Lua error.
///
/// # Safety
/// `state` must be running, with no `catch_unwind` between here and Luau.
unsafe fn raise(state: *mut ffi::lua_State, message: &str) -> ! {
    // SAFETY: room is made first.
    unsafe {
        ffi::lua_rawcheckstack(state, 1);
        ffi::lua_pushlstring_(state, message.as_ptr().cast(), message.len());
        ffi::lua_error(state)
    }
}

/// Runs the [`Native`] in its first upvalue.
pub(super) unsafe extern "C-unwind" fn call_native<F: Fn(&Call)>(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `Vm::answering_native` made this closure, and a C function starts with room for 20 values.
    unsafe {
        let native = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<Native<F>>();
        let call = Call::new(state, native.trampolines);
        let outcome = catch_unwind(AssertUnwindSafe(|| match meter::charge(meter::NATIVE_CALL) {
            Ok(()) => (native.function)(&call),
            Err(error) => call.answer(Err(error)),
        }));
        match outcome {
            Ok(()) if let Some(count) = call.pushed.get() => count,
            Ok(()) => match call.postponed.take() {
                None => 0,
                Some(Ok(reply)) => stack::push(state, &reply),
                Some(Err(error)) => {
                    meter::spend(meter::ERROR);
                    raise(state, &Failure::encode(&error))
                }
            },
            Err(panic) => {
                PANIC.set(Some(panic));
                // With its budget gone, the script cannot catch the error and go on.
                meter::exhaust();
                raise(state, "the game has failed")
            }
        }
    }
}

/// The message handler of a hook. It notes where the error came from, while that is still on the stack.
pub(super) unsafe extern "C-unwind" fn record_trace(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: a message handler runs on the thread that failed. Level 0 is the handler itself.
    TRACE.set(unsafe { stack::trace(state, 1) });
    1
}

/// Pins its argument, and returns the reference.
pub(super) unsafe extern "C-unwind" fn pin_argument(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `Call::pin` passes one argument, in a protected call.
    unsafe { ffi::lua_pushnumber(state, ffi::lua_ref(state, 1).into()) };
    1
}

/// Takes a function, its first arguments and a pointer to a slice of replies, and calls the function with them all.
pub(super) unsafe extern "C-unwind" fn call_with_replies(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `Caller::call` passes those, in a protected call that the slice outlives.
    unsafe {
        let replies = *ffi::lua_tolightuserdata(state, -1).cast::<&[Reply]>();
        ffi::lua_pop(state, 1);
        for reply in replies {
            ffi::luaL_checkstack(state, 2, std::ptr::null());
            stack::push(state, reply);
        }
        ffi::lua_call(state, ffi::lua_gettop(state) - 1, 0);
    }
    0
}

/// Luau calls this at every call, return and turn of a loop, which is what makes a step.
pub(super) unsafe extern "C-unwind" fn interrupt(state: *mut ffi::lua_State, collector_phase: c_int) {
    // The collector calls this too, and cannot be interrupted.
    if collector_phase >= 0 {
        return;
    }
    // SAFETY: Luau allows an interrupt to yield where the thread can, and to raise an error.
    unsafe {
        if watchdog::is_time_to_look() && look_at_clock(state) {
            return;
        }
        if !meter::spend(1) {
            raise(state, meter::SPENT);
        }
    }
}

/// Pauses a job whose slice is over, or stops a script that has kept the window waiting. Returns whether it paused.
///
/// # Safety
/// It must be called from the interrupt, which must return at once if it paused.
#[cold]
unsafe fn look_at_clock(state: *mut ffi::lua_State) -> bool {
    // SAFETY: the thread is running, and is checked to be able to yield.
    unsafe {
        if state == PAUSABLE.get() && ffi::lua_isyieldable(state) != 0 && watchdog::is_slice_over() {
            PAUSABLE.set(std::ptr::null_mut());
            ffi::lua_yield(state, 0);
            return true;
        }
    }
    if watchdog::look_for_timeout() {
        meter::exhaust();
    }
    false
}

/// Charges for large blocks of memory, because one instruction can build a huge string or table.
pub(super) unsafe extern "C-unwind" fn on_allocate(
    _state: *mut ffi::lua_State,
    _block: *mut c_void,
    _old_size: usize,
    size: usize,
    _account: u8,
    _type: c_int,
    _tag: c_int,
) {
    if size >= SMALLEST_CHARGED_BLOCK {
        meter::spend((size / meter::BYTES_PER_STEP) as i64);
    }
}
