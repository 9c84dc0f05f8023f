//! Reading values from the Lua stack, and pushing them onto it.

use std::{
    cell::Cell,
    ffi::{CStr, c_char, c_int},
    marker::PhantomData,
    mem::ManuallyDrop,
};

use mlua::ffi;

use super::values::{Frame, Pinned, Reply, Trampolines};
use crate::{
    diagnostic::{Diagnostic, Name},
    script::meter,
};

/// How many calls back a trace goes.
const TRACE_DEPTH: c_int = 8;
/// How much of a string an error message quotes, in bytes.
const LONGEST_QUOTE: usize = 60;
/// Checking the order of this many keys costs a step, which a loop pays even if it ends early.
const KEYS_CHECKED_PER_STEP: i64 = 8;

/// One call of a native function: its arguments, and where it came from.
pub struct Call {
    pub(super) state: *mut ffi::lua_State,
    pub(super) trampolines: Trampolines,
    arguments: c_int,
    /// How many values the native has returned, if they are on the stack already.
    pub(super) pushed: Cell<Option<c_int>>,
    /// Otherwise, its answer. That could raise a Lua error, so it waits until the native's Rust code has ended. Whoever
    /// made the call takes it.
    pub(super) postponed: ManuallyDrop<Cell<Option<Result<Reply, Diagnostic>>>>,
}

/// A value that Lua has passed to a native function.
#[derive(Clone, Copy)]
pub enum Arg<'a> {
    Nil,
    Flag(bool),
    Number(f64),
    Text(&'a str),
    Table(Slot<'a>),
    Function(Slot<'a>),
    /// Anything else, such as a buffer or a string that is not UTF-8.
    Other,
}

/// A table or a function on the stack.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    state: *mut ffi::lua_State,
    index: c_int,
    stack: PhantomData<&'a Call>,
}

impl Arg<'_> {
    /// Words to end "…, but is …" with.
    pub fn describe(&self) -> String {
        match self {
            Self::Nil => "nil".into(),
            Self::Flag(flag) => flag.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => format!("{:?}", &text[..text.floor_char_boundary(LONGEST_QUOTE)]),
            Self::Table(_) => "a table".into(),
            Self::Function(_) => "a function".into(),
            Self::Other => "a value of another type".into(),
        }
    }
}

impl Call {
    /// # Safety
    /// `state` must be running a C function, and the result must not outlive that.
    #[inline(always)]
    pub(super) unsafe fn new(state: *mut ffi::lua_State, trampolines: Trampolines) -> Self {
        // SAFETY: the thread is running.
        let arguments = unsafe { ffi::lua_gettop(state) };
        Self { state, trampolines, arguments, pushed: Cell::new(None), postponed: ManuallyDrop::default() }
    }

    /// Gives the native's result, as the last thing that it does. The commonest are pushed from where they lie, since
    /// moving one would take longer than most natives do.
    #[inline(always)]
    pub fn answer(&self, result: Result<Reply, Diagnostic>) {
        let plain = match result {
            Ok(Reply::Nothing) => Reply::Nothing,
            Ok(Reply::Flag(flag)) => Reply::Flag(flag),
            Ok(Reply::Number(number)) => Reply::Number(number),
            _ => return self.postponed.set(Some(result)),
        };
        // Neither of the two owns anything.
        std::mem::forget(result);
        // SAFETY: a C function starts with room for 20 values, and these replies raise no error.
        self.pushed.set(Some(unsafe { push(self.state, &ManuallyDrop::new(plain)) }));
    }

    /// How many arguments there are.
    pub fn arguments(&self) -> usize {
        self.arguments as usize
    }

    /// An argument, counted from 1.
    #[inline]
    pub fn arg(&self, number: usize) -> Arg<'_> {
        if !(1..=self.arguments()).contains(&number) {
            return Arg::Nil;
        }
        // SAFETY: arguments stay on the stack until the native returns.
        unsafe { read(self.state, number as c_int) }
    }

    /// An argument that is a number, or text that reads as one, as Lua's own functions take. It is half the work of
    /// [`arg`](Self::arg).
    #[inline]
    pub fn number(&self, number: usize) -> Option<f64> {
        if !(1..=self.arguments()).contains(&number) {
            return None;
        }
        let mut is_number = 0;
        // SAFETY: arguments stay on the stack until the native returns.
        let value = unsafe { ffi::lua_tonumberx(self.state, number as c_int, &mut is_number) };
        (is_number != 0).then_some(value)
    }

    /// The lines that led to this call, innermost first.
    pub fn trace(&self) -> Vec<Frame> {
        // SAFETY: the thread is running. Level 0 is the native itself.
        unsafe { trace(self.state, 1) }
    }

    /// Keeps a value of this call alive for as long as the VM.
    pub fn pin(&self, slot: Slot) -> Result<Pinned, Diagnostic> {
        assert!(slot.state == self.state);
        make_room(self.state, 2)?;
        // SAFETY: there is room, and the protected call leaves one value, which is popped.
        unsafe {
            push_pinned(self.state, self.trampolines.pin_argument);
            ffi::lua_pushvalue(self.state, slot.index);
            let status = ffi::lua_pcall(self.state, 1, 1, 0);
            let reference = ffi::lua_tonumber(self.state, -1) as c_int;
            ffi::lua_pop(self.state, 1);
            if status == ffi::LUA_OK { Ok(Pinned(reference)) } else { Err(Diagnostic::error("Lua ran out of memory")) }
        }
    }
}

/// Cuts the stack back to a height when it is dropped, and so after a panic too.
struct RestoreTop(*mut ffi::lua_State, c_int);

impl Drop for RestoreTop {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: only values that were pushed after it was made are popped.
        unsafe { ffi::lua_settop(self.0, self.1) }
    }
}

impl Slot<'_> {
    /// Visits a table's keys and values in Lua's own order, without metamethods. It stops at the first error.
    pub fn each(self, mut visit: impl FnMut(Arg, Arg) -> Result<(), Diagnostic>) -> Result<(), Diagnostic> {
        make_room(self.state, 2)?;
        // SAFETY: the slot is checked to hold a table, and each pair stays on the stack while it is visited.
        unsafe {
            assert!(ffi::lua_type(self.state, self.index) == ffi::LUA_TTABLE);
            let top = ffi::lua_gettop(self.state);
            let mut position = ffi::lua_rawiter(self.state, self.index, 0);
            while position >= 0 {
                let pair = RestoreTop(self.state, top);
                visit(read(self.state, top + 1), read(self.state, top + 2))?;
                drop(pair);
                position = ffi::lua_rawiter(self.state, self.index, position);
            }
        }
        Ok(())
    }

    /// Whether Lua's own order gives a table's keys as 1, 2, 3 and so on, and no others.
    pub fn is_sequence(self) -> Result<bool, Diagnostic> {
        make_room(self.state, 2)?;
        let mut expected = 1.0;
        let mut is_next = true;
        // SAFETY: the slot is checked to hold a table, and each pair that is pushed is popped.
        unsafe {
            assert!(ffi::lua_type(self.state, self.index) == ffi::LUA_TTABLE);
            let mut position = ffi::lua_rawiter(self.state, self.index, 0);
            while position >= 0 {
                is_next =
                    ffi::lua_type(self.state, -2) == ffi::LUA_TNUMBER && ffi::lua_tonumber(self.state, -2) == expected;
                ffi::lua_pop(self.state, 2);
                if !is_next {
                    break;
                }
                expected += 1.0;
                position = ffi::lua_rawiter(self.state, self.index, position);
            }
        }
        meter::charge(expected as i64 / KEYS_CHECKED_PER_STEP)?;
        Ok(is_next)
    }

    /// Where a function's definition starts.
    pub fn definition(self) -> Option<Frame> {
        // SAFETY: a negative level names a stack slot, and `lua_getinfo` checks that it holds a function.
        unsafe { frame(self.state, self.index - ffi::lua_gettop(self.state) - 1, |info| info.linedefined) }
    }
}

/// Makes room on the stack for `count` more values, without raising an error if there is none.
#[inline]
fn make_room(state: *mut ffi::lua_State, count: c_int) -> Result<(), Diagnostic> {
    // SAFETY: every caller in this file has a running thread.
    if unsafe { ffi::lua_checkstack(state, count) } == 0 { Err(Diagnostic::error("stack overflow")) } else { Ok(()) }
}

/// # Safety
/// The value must stay on the stack for `'a`, and `index` must be positive if its [`Slot`] is used.
#[inline(always)]
pub(super) unsafe fn read<'a>(state: *mut ffi::lua_State, index: c_int) -> Arg<'a> {
    let slot = Slot { state, index, stack: PhantomData };
    // SAFETY: each read matches the type that was just checked.
    unsafe {
        match ffi::lua_type(state, index) {
            ffi::LUA_TNIL | ffi::LUA_TNONE => Arg::Nil,
            ffi::LUA_TBOOLEAN => Arg::Flag(ffi::lua_toboolean(state, index) != 0),
            ffi::LUA_TNUMBER => Arg::Number(ffi::lua_tonumber(state, index)),
            ffi::LUA_TSTRING => {
                let bytes = string_at(state, index);
                meter::spend((bytes.len() / meter::BYTES_PER_STEP) as i64);
                // Most strings are short names, for which this check is quicker than the full one.
                if bytes.is_ascii() {
                    Arg::Text(str::from_utf8_unchecked(bytes))
                } else {
                    str::from_utf8(bytes).map_or(Arg::Other, Arg::Text)
                }
            }
            ffi::LUA_TTABLE => Arg::Table(slot),
            ffi::LUA_TFUNCTION => Arg::Function(slot),
            _ => Arg::Other,
        }
    }
}

/// # Safety
/// The value must be a string, and must stay on the stack for `'a`.
#[inline(always)]
pub(super) unsafe fn string_at<'a>(state: *mut ffi::lua_State, index: c_int) -> &'a [u8] {
    let mut length = 0;
    // SAFETY: Lua gives the start and the length of the string's bytes.
    unsafe {
        let start = ffi::lua_tolstring(state, index, &mut length);
        std::slice::from_raw_parts(start.cast::<u8>(), length)
    }
}

/// # Safety
/// There must be room for a value.
#[inline(always)]
pub(super) unsafe fn push_pinned(state: *mut ffi::lua_State, pinned: Pinned) {
    // SAFETY: any number may be looked up in the registry.
    unsafe { ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, pinned.0) };
}

/// Pushes a reply, and returns how many values that was.
///
/// # Safety
/// There must be room for four values. If the reply [allocates](Reply::allocates) it may raise an error, so it must
/// then be inside a protected call, with no `catch_unwind` in between.
#[inline(always)]
pub(super) unsafe fn push(state: *mut ffi::lua_State, reply: &Reply) -> c_int {
    // SAFETY: the caller has made room, and tables make more as they go.
    unsafe {
        match reply {
            Reply::Nothing => return 0,
            Reply::Nil => ffi::lua_pushnil(state),
            Reply::Flag(flag) => ffi::lua_pushboolean(state, c_int::from(*flag)),
            Reply::Number(number) => ffi::lua_pushnumber(state, *number),
            Reply::Pair([first, second]) => {
                ffi::lua_pushnumber(state, *first);
                ffi::lua_pushnumber(state, *second);
                return 2;
            }
            Reply::Four(numbers) => {
                for &number in numbers {
                    ffi::lua_pushnumber(state, number.into());
                }
                return 4;
            }
            Reply::Text(text) => ffi::lua_pushlstring_(state, text.as_ptr().cast::<c_char>(), text.len()),
            Reply::Pinned(pinned) => push_pinned(state, *pinned),
            Reply::List(items) => push_list(state, items),
            Reply::Record(fields) => push_record(state, fields),
            Reply::Points(points) => {
                push_empty_table(state, points.len(), 0);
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

/// # Safety
/// As for [`push`].
#[inline(never)]
unsafe fn push_list(state: *mut ffi::lua_State, items: &[Reply]) {
    // SAFETY: room is made first, and the stack is cut back to one value for each item.
    unsafe {
        let table = push_empty_table(state, items.len(), 0);
        for (number, item) in (1..).zip(items) {
            push(state, item);
            ffi::lua_settop(state, table + 1);
            ffi::lua_rawseti_(state, table, number);
        }
    }
}

/// # Safety
/// As for [`push`].
#[inline(never)]
unsafe fn push_record(state: *mut ffi::lua_State, fields: &[(Name, Reply)]) {
    // SAFETY: room is made first, and the stack is cut back to one key and one value for each field.
    unsafe {
        let table = push_empty_table(state, 0, fields.len());
        for (key, value) in fields {
            ffi::lua_pushlstring_(state, key.as_ptr().cast::<c_char>(), key.len());
            push(state, value);
            ffi::lua_settop(state, table + 2);
            ffi::lua_rawset(state, table);
        }
    }
}

/// Pushes a table that need not grow to take so many `items` and named `fields`, and makes room above it for a key and a
/// reply. Returns its place on the stack.
///
/// # Safety
/// As for [`push`].
unsafe fn push_empty_table(state: *mut ffi::lua_State, items: usize, fields: usize) -> c_int {
    // SAFETY: room is made first.
    unsafe {
        ffi::luaL_checkstack(state, 6, std::ptr::null());
        ffi::lua_createtable(state, items as c_int, fields as c_int);
        ffi::lua_gettop(state)
    }
}

/// The file of the function at a level of the call stack, and the line that `line_of` picks from what Lua knows of it.
///
/// # Safety
/// `state` must be a live thread.
unsafe fn frame(state: *mut ffi::lua_State, level: c_int, line_of: fn(&ffi::lua_Debug) -> c_int) -> Option<Frame> {
    // SAFETY: all zeroes is a valid `lua_Debug`, and `source` is a C string once `s` has been asked for.
    unsafe {
        let mut info: ffi::lua_Debug = std::mem::zeroed();
        if ffi::lua_getinfo(state, level, c"sl".as_ptr(), &mut info) == 0 {
            return None;
        }
        let source = CStr::from_ptr(info.source).to_string_lossy();
        let path = source.strip_prefix('=').unwrap_or(&source).to_owned();
        Some(Frame { path, line: line_of(&info).max(1) as usize })
    }
}

/// The lines that a thread is running, from a level of its call stack outward.
///
/// # Safety
/// `state` must be a live thread.
pub(super) unsafe fn trace(state: *mut ffi::lua_State, first_level: c_int) -> Vec<Frame> {
    // SAFETY: the thread is live.
    (first_level..TRACE_DEPTH).map_while(|level| unsafe { frame(state, level, |info| info.currentline) }).collect()
}
