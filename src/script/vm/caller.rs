//! Calling hooks, which run to their end on the VM's main thread.

use std::{ffi::c_int, marker::PhantomData};

use mlua::ffi;

use super::{
    callbacks,
    stack::{self, Arg, Call},
    values::{Failure, Frame, Pinned, Reply, Trampolines},
};
use crate::script::{meter, watchdog};

/// The means to call hooks, for as long as the VM is known to be alive.
#[derive(Clone, Copy)]
pub struct Caller<'vm> {
    main_thread: *mut ffi::lua_State,
    trampolines: Trampolines,
    vm: PhantomData<&'vm ()>,
}

impl Call {
    /// The means to call hooks from within this native function.
    pub fn caller(&self) -> Caller<'_> {
        // SAFETY: the VM is running this call.
        unsafe { Caller::new(ffi::lua_mainthread(self.state), self.trampolines) }
    }
}

impl Caller<'_> {
    /// # Safety
    /// The thread must be the main one of a VM that outlives the result.
    pub(super) unsafe fn new(main_thread: *mut ffi::lua_State, trampolines: Trampolines) -> Self {
        Self { main_thread, trampolines, vm: PhantomData }
    }

    /// Calls `function` with `first`, if there is one, and then with `more`. It spends the running budget, and the
    /// memory that it allocates is booked to `account`. If there are `texts`, a string or a number that it returns is
    /// added to them.
    #[inline(always)]
    pub fn call(
        self,
        function: Pinned,
        first: Option<Pinned>,
        more: &[Reply],
        account: u8,
        texts: Option<&mut Vec<String>>,
    ) -> Result<(), Failure> {
        let state = self.main_thread;
        let needs_protection = more.iter().any(Reply::allocates);
        // SAFETY: room is made first, what could raise an error is pushed by `call_with_replies` inside the protected
        // call, and the stack is left as it was found.
        unsafe {
            if ffi::lua_checkstack(state, 5 + 2 * more.len() as c_int) == 0 {
                return Err(Failure { message: None, trace: Vec::new(), out_of_memory: true });
            }
            stack::push_pinned(state, self.trampolines.record_trace);
            let mut count = 0;
            if needs_protection {
                stack::push_pinned(state, self.trampolines.call_with_replies);
                count += 1;
            }
            stack::push_pinned(state, function);
            if let Some(first) = first {
                stack::push_pinned(state, first);
                count += 1;
            }
            if needs_protection {
                ffi::lua_pushlightuserdata(state, std::ptr::from_ref(&more).cast_mut().cast());
                count += 1;
            } else {
                for reply in more {
                    count += stack::push(state, reply);
                }
            }

            ffi::lua_setmemcat(state, account.into());
            // The message handler lies under the function and its arguments.
            let status = ffi::lua_pcall(state, count, c_int::from(texts.is_some()), -count - 2);
            ffi::lua_setmemcat(state, 0);
            if let Some(texts) = texts.filter(|_| status == ffi::LUA_OK) {
                match stack::read(state, -1) {
                    Arg::Text(text) => texts.push(text.to_owned()),
                    Arg::Number(number) => texts.push(number.to_string()),
                    _ => {}
                }
                ffi::lua_pop(state, 1);
            }
            if status == ffi::LUA_OK && !meter::is_exhausted() {
                ffi::lua_pop(state, 1);
                return Ok(());
            }
            let failure = failure_of(state, status, callbacks::TRACE.take());
            ffi::lua_pop(state, if status == ffi::LUA_OK { 1 } else { 2 });
            callbacks::resume_panic();
            Err(failure)
        }
    }

    /// How many bytes each account of memory holds, garbage included.
    pub fn memory_by_account(self) -> [usize; 256] {
        // SAFETY: the VM is alive, and Luau has 256 accounts.
        std::array::from_fn(|account| unsafe { ffi::lua_totalbytes(self.main_thread, account as c_int) })
    }
}

/// Describes a call that has raised an error or run out of budget.
///
/// # Safety
/// There must be a value on the stack of `state`, which is the error if one was raised.
#[cold]
pub(super) unsafe fn failure_of(state: *mut ffi::lua_State, status: c_int, trace: Vec<Frame>) -> Failure {
    let message = if watchdog::has_timed_out() {
        Some(watchdog::TIMED_OUT.to_owned())
    } else if meter::is_exhausted() {
        Some(meter::SPENT.to_owned())
    } else {
        // SAFETY: the text is copied while it is on the stack.
        if let Arg::Text(text) = unsafe { stack::read(state, -1) } { Some(text.to_owned()) } else { None }
    };
    Failure { message, trace, out_of_memory: status == ffi::LUA_ERRMEM }
}
