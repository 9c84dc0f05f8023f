//! The only code that touches Luau's C API. It offers native functions and calls into Lua that cost
//! a third of what mlua's own do, which matters for hooks that run for every cell.
//!
//! # Why this is sound
//! - A [`Call`] exists only inside a protected call on its own thread's stack, and cannot leave it.
//! - Luau raises errors as C++ exceptions, so Rust frames that they cross are unwound in order.
//! - Borrowed text is tied to a stack slot that outlives the borrow.
//! - Natives are boxed and owned by the [`Vm`], which closes Lua before it drops them.

#![allow(unsafe_code)]

use std::{
    cell::RefCell,
    ffi::{CStr, c_char, c_int, c_void},
    marker::PhantomData,
};

use mlua::{Function, Lua, ffi};

use super::{
    meter,
    values::{Arg, Failure, Frame, Reply},
};
use crate::diagnostic::Diagnostic;

type Native = Box<dyn Fn(&Call) -> Result<Reply, Diagnostic>>;

/// Keeps a Lua value alive for as long as the VM.
#[derive(Clone, Copy, Debug)]
pub struct Pinned(c_int);

pub struct Vm {
    pub lua: Lua,
    #[expect(clippy::vec_box, reason = "Lua holds the address of each")]
    natives: RefCell<Vec<Box<Native>>>,
}

thread_local! {
    /// Where the latest error was raised, innermost first.
    static TRACE: RefCell<Vec<Frame>> = const { RefCell::new(Vec::new()) };
}

/// The registry slot of [`record_trace`].
const TRACER: &CStr = c"siltworks.tracer";

impl Vm {
    pub fn new(lua: Lua) -> mlua::Result<Self> {
        // SAFETY: both callbacks only count, and the interrupt raises errors only where Luau allows it to.
        unsafe {
            lua.exec_raw::<()>((), |state| {
                let callbacks = ffi::lua_callbacks(state);
                (*callbacks).interrupt = Some(interrupt);
                (*callbacks).onallocate = Some(on_allocate);
                ffi::lua_pushcfunction(state, record_trace);
                ffi::lua_setfield(state, ffi::LUA_REGISTRYINDEX, TRACER.as_ptr());
            })?;
        }
        Ok(Self { lua, natives: RefCell::default() })
    }

    pub fn native(&self, function: impl Fn(&Call) -> Result<Reply, Diagnostic> + 'static) -> mlua::Result<Function> {
        let native: Box<Native> = Box::new(Box::new(function));
        let address = std::ptr::from_ref::<Native>(&native).cast_mut().cast::<c_void>();
        self.natives.borrow_mut().push(native);
        // SAFETY: the box stays at this address until Lua is closed.
        unsafe {
            self.lua.exec_raw((), |state| {
                ffi::lua_pushlightuserdata(state, address);
                ffi::lua_pushcclosure(state, call_native, 1);
            })
        }
    }

    pub fn pin(&self, value: impl mlua::IntoLua) -> mlua::Result<Pinned> {
        let mut pinned = Pinned(0);
        // SAFETY: the value is on top of the stack.
        unsafe { self.lua.exec_raw::<()>(value, |state| pinned = Pinned(ffi::lua_ref(state, -1)))? };
        Ok(pinned)
    }

    /// Runs `work` where it can call into Lua. Fails only if Lua has no memory left for that.
    pub fn enter<T>(&self, work: impl FnOnce(&Call) -> T) -> mlua::Result<T> {
        let mut result = None;
        // SAFETY: `exec_raw` is a protected call.
        unsafe { self.lua.exec_raw::<()>((), |state| result = Some(work(&Call::new(state))))? };
        Ok(result.expect("`exec_raw` ran the closure"))
    }
}

/// The stack of a running native function.
pub struct Call {
    state: *mut ffi::lua_State,
    arguments: c_int,
}

/// A table or function on the stack.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    state: *mut ffi::lua_State,
    index: c_int,
    stack: PhantomData<&'a Call>,
}

/// Calls Lua functions, reporting where they fail. It holds a stack slot until it is dropped.
pub struct Caller<'a>(Slot<'a>);

impl Call {
    unsafe fn new(state: *mut ffi::lua_State) -> Self {
        // SAFETY: the caller passes a running thread.
        Self { state, arguments: unsafe { ffi::lua_gettop(state) } }
    }

    pub fn arguments(&self) -> usize {
        self.arguments as usize
    }

    /// Counted from 1.
    #[inline]
    pub fn arg(&self, number: usize) -> Arg<'_> {
        // SAFETY: arguments stay on the stack until the native returns.
        if number > self.arguments() { Arg::Nil } else { unsafe { read(self.state, number as c_int) } }
    }

    /// A number, or text that reads as one, as Lua's own functions take. It is half the work of [`arg`](Self::arg).
    #[inline]
    pub fn number(&self, number: usize) -> Option<f64> {
        let mut is_number = 0;
        // SAFETY: arguments stay on the stack until the native returns.
        let value = (number <= self.arguments())
            .then(|| unsafe { ffi::lua_tonumberx(self.state, number as c_int, &mut is_number) });
        value.filter(|_| is_number != 0)
    }

    /// The Lua functions that led here, innermost first.
    pub fn trace(&self) -> Vec<Frame> {
        // SAFETY: the thread is running.
        unsafe { trace(self.state) }
    }

    pub fn caller(&self) -> Caller<'_> {
        // SAFETY: room is made first.
        unsafe {
            ffi::luaL_checkstack(self.state, 8, std::ptr::null());
            ffi::lua_getfield(self.state, ffi::LUA_REGISTRYINDEX, TRACER.as_ptr());
            Caller(Slot { state: self.state, index: ffi::lua_gettop(self.state), stack: PhantomData })
        }
    }
}

impl Slot<'_> {
    /// Visits a table's keys and values, without metamethods.
    pub fn each(self, mut visit: impl FnMut(Arg, Arg) -> Result<(), Diagnostic>) -> Result<(), Diagnostic> {
        // SAFETY: only `Arg::Table` is iterated, and each pair stays on the stack while it is visited.
        unsafe {
            assert!(ffi::lua_type(self.state, self.index) == ffi::LUA_TTABLE);
            ffi::luaL_checkstack(self.state, 4, std::ptr::null());
            let mut position = 0;
            loop {
                position = ffi::lua_rawiter(self.state, self.index, position);
                if position < 0 {
                    return Ok(());
                }
                let top = ffi::lua_gettop(self.state);
                let result = visit(read(self.state, top - 1), read(self.state, top));
                ffi::lua_settop(self.state, top - 2);
                result?;
            }
        }
    }

    pub fn pin(self) -> Pinned {
        // SAFETY: the slot is on the stack.
        Pinned(unsafe { ffi::lua_ref(self.state, self.index) })
    }

    /// Where a function's definition starts.
    pub fn definition(self) -> Option<Frame> {
        // SAFETY: a negative level names a stack slot, and `lua_getinfo` checks that it is a function.
        unsafe { frame(self.state, self.index - ffi::lua_gettop(self.state) - 1, |info| info.linedefined) }
    }
}

impl Caller<'_> {
    /// Takes `first` and up to two `more` arguments. Memory that the call allocates is booked to `account`.
    /// Returns the first result, if that is text and it `IS_WANTED`.
    #[inline(always)]
    pub fn call<const IS_WANTED: bool>(
        &self,
        function: Pinned,
        first: Option<Pinned>,
        more: &[Reply],
        account: u8,
    ) -> Result<Option<String>, Failure> {
        let Slot { state, index: tracer, .. } = self.0;
        // SAFETY: `caller` made room, and the stack is left as it was found.
        unsafe {
            ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, function.0);
            let mut count = first.map_or(0, |first| {
                ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, first.0);
                1
            });
            more.iter().take(2).for_each(|argument| count += push(state, argument));
            ffi::lua_setmemcat(state, account.into());
            let status = ffi::lua_pcall(state, count, IS_WANTED.into(), tracer);
            ffi::lua_setmemcat(state, 0);
            let mut text = None;
            if IS_WANTED || status != ffi::LUA_OK {
                if let Arg::Text(result) = read(state, -1) {
                    text = Some(result.to_owned());
                }
                ffi::lua_settop(state, -2);
            }
            match status {
                ffi::LUA_OK if meter::spend(0) => Ok(text),
                _ => Err(Failure {
                    message: if meter::spend(0) { text } else { Some(meter::SPENT.into()) },
                    trace: TRACE.take(),
                    out_of_memory: status == ffi::LUA_ERRMEM,
                }),
            }
        }
    }

    /// Collects garbage, then tells how many bytes each account holds.
    pub fn audit_memory(&self) -> [usize; 256] {
        // SAFETY: collecting is allowed in any native function.
        unsafe {
            ffi::lua_gc(self.0.state, ffi::LUA_GCCOLLECT, 0);
            std::array::from_fn(|account| ffi::lua_totalbytes(self.0.state, account as c_int))
        }
    }
}

impl Drop for Caller<'_> {
    fn drop(&mut self) {
        // SAFETY: only its own slot is popped. If that is not on top, Luau drops it when the native returns.
        unsafe {
            if ffi::lua_gettop(self.0.state) == self.0.index {
                ffi::lua_settop(self.0.state, self.0.index - 1);
            }
        }
    }
}

/// The value must stay on the stack for `'a`, and `index` must be positive if its [`Slot`] is used.
#[inline(always)]
unsafe fn read<'a>(state: *mut ffi::lua_State, index: c_int) -> Arg<'a> {
    let slot = Slot { state, index, stack: PhantomData };
    // SAFETY: each read matches the type that was just checked.
    unsafe {
        match ffi::lua_type(state, index) {
            ffi::LUA_TNIL | ffi::LUA_TNONE => Arg::Nil,
            ffi::LUA_TBOOLEAN => Arg::Flag(ffi::lua_toboolean(state, index) != 0),
            ffi::LUA_TNUMBER => Arg::Number(ffi::lua_tonumber(state, index)),
            ffi::LUA_TSTRING => {
                let mut length = 0;
                let start = ffi::lua_tolstring(state, index, &mut length);
                meter::spend((length / meter::BYTES_PER_STEP) as i64);
                match std::slice::from_raw_parts(start.cast::<u8>(), length) {
                    name if name.is_ascii() => Arg::Text(str::from_utf8_unchecked(name)),
                    bytes => str::from_utf8(bytes).map_or(Arg::Other, Arg::Text),
                }
            }
            ffi::LUA_TTABLE => Arg::Table(slot),
            ffi::LUA_TFUNCTION => Arg::Function(slot),
            _ => Arg::Other,
        }
    }
}

/// Returns how many values it pushed. There must be room for two.
#[inline(always)]
unsafe fn push(state: *mut ffi::lua_State, reply: &Reply) -> c_int {
    // SAFETY: see above; tables make more room as they go.
    unsafe {
        match reply {
            Reply::Nothing => return 0,
            Reply::Nil => ffi::lua_pushnil(state),
            Reply::Flag(flag) => ffi::lua_pushboolean(state, c_int::from(*flag)),
            Reply::Number(number) => ffi::lua_pushnumber(state, *number),
            Reply::Pair(pair) => {
                pair.iter().for_each(|&number| ffi::lua_pushnumber(state, number));
                return 2;
            }
            Reply::Text(text) => ffi::lua_pushlstring_(state, text.as_ptr().cast::<c_char>(), text.len()),
            Reply::Pinned(pinned) => _ = ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, pinned.0),
            Reply::List(items) => push_table(state, (1..).map(|key| Reply::Number(f64::from(key))).zip(items)),
            Reply::Record(fields) => {
                push_table(state, fields.iter().map(|(key, value)| (Reply::Text(key.clone()), value)))
            }
            Reply::Points(points) => {
                push_table(state, std::iter::empty());
                for (number, point) in (1..).zip(points) {
                    ffi::lua_createtable(state, 0, 2);
                    for (key, coordinate) in [(c"x", point.x), (c"y", point.y)] {
                        ffi::lua_pushnumber(state, coordinate.into());
                        ffi::lua_setfield(state, -2, key.as_ptr());
                    }
                    ffi::lua_rawseti_(state, -2, number);
                }
            }
        }
    }
    1
}

#[inline(never)]
unsafe fn push_table<'a>(state: *mut ffi::lua_State, fields: impl Iterator<Item = (Reply, &'a Reply)>) {
    // SAFETY: room is made first, and the stack is cut back to the table after each field.
    unsafe {
        ffi::luaL_checkstack(state, 5, std::ptr::null());
        ffi::lua_createtable(state, 0, 0);
        let table = ffi::lua_gettop(state);
        for (key, value) in fields {
            push(state, &key);
            push(state, value);
            ffi::lua_settop(state, table + 2);
            ffi::lua_rawset(state, table);
        }
    }
}

unsafe fn frame(state: *mut ffi::lua_State, level: c_int, line: fn(&ffi::lua_Debug) -> c_int) -> Option<Frame> {
    // SAFETY: all zeroes is a valid `lua_Debug`, and `source` is a C string once `s` has been asked for.
    unsafe {
        let mut info: ffi::lua_Debug = std::mem::zeroed();
        (ffi::lua_getinfo(state, level, c"sl".as_ptr(), &mut info) != 0).then(|| {
            let source = CStr::from_ptr(info.source).to_string_lossy();
            Frame { path: source.strip_prefix('=').unwrap_or(&source).to_owned(), line: line(&info).max(1) as usize }
        })
    }
}

unsafe fn trace(state: *mut ffi::lua_State) -> Vec<Frame> {
    const DEPTH: c_int = 8;
    // SAFETY: the thread is running.
    (1..DEPTH).map_while(|level| unsafe { frame(state, level, |info| info.currentline) }).collect()
}

unsafe fn raise(state: *mut ffi::lua_State, message: &str) -> ! {
    // SAFETY: room is made first.
    unsafe {
        ffi::lua_rawcheckstack(state, 1);
        ffi::lua_pushlstring_(state, message.as_ptr().cast(), message.len());
        ffi::lua_error(state)
    }
}

unsafe extern "C-unwind" fn call_native(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `Vm::native` made this closure, and a C function starts with room for 20 values.
    unsafe {
        let native = &*ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1)).cast::<Native>();
        match meter::charge(meter::NATIVE_CALL).and_then(|()| native(&Call::new(state))) {
            // The commonest replies, which need nothing dropped.
            Ok(Reply::Nothing) => 0,
            Ok(Reply::Flag(flag)) => push(state, &std::mem::ManuallyDrop::new(Reply::Flag(flag))),
            Ok(Reply::Number(number)) => push(state, &std::mem::ManuallyDrop::new(Reply::Number(number))),
            Ok(reply) => push(state, &reply),
            Err(error) => raise(state, &Failure::encode(&error)),
        }
    }
}

unsafe extern "C-unwind" fn record_trace(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: a message handler runs on the thread that failed.
    TRACE.set(unsafe { trace(state) });
    1
}

unsafe extern "C-unwind" fn interrupt(state: *mut ffi::lua_State, collecting: c_int) {
    // The collector calls this too, and cannot be interrupted.
    if collecting < 0 && !meter::spend(1) {
        // SAFETY: Luau allows an interrupt to raise an error.
        unsafe { raise(state, meter::SPENT) }
    }
}

/// One instruction can build a huge string or table. Small blocks are not counted, as the collector
/// makes some of its own at times that vary.
unsafe extern "C-unwind" fn on_allocate(
    _: *mut ffi::lua_State,
    _: *mut c_void,
    _: usize,
    size: usize,
    _: u8,
    _: c_int,
    _: c_int,
) {
    if size >= 1024 {
        meter::spend((size / meter::BYTES_PER_STEP) as i64);
    }
}
