//! Makes storage read-only for a while. It is done for every picture, so it goes through the C API.

use std::ffi::c_int;

use mlua::{Lua, Table, ffi};
use rustc_hash::FxHashSet;

/// Where things lie on the stack.
const OBJECTS: c_int = 1;
const CURRENT: c_int = 2;
const KEY: c_int = 3;
const VALUE: c_int = 4;

/// Tables that have been frozen, and buffers that have been copied, since a buffer cannot be frozen.
pub struct Frozen {
    /// A list of every table and buffer, which keeps them alive.
    objects: Table,
    /// The places in that list of the tables that were not frozen before.
    to_thaw: Vec<c_int>,
    /// The place of each buffer, with the bytes that it had.
    buffers: Vec<(c_int, Vec<u8>)>,
}

impl Frozen {
    /// Freezes the tables in the list `roots`, and all that can be reached from them.
    pub fn new(lua: &Lua, roots: Table) -> mlua::Result<Self> {
        let mut count = roots.raw_len() as c_int;
        let (mut to_thaw, mut buffers) = (Vec::new(), Vec::new());
        let mut seen = FxHashSet::default();
        // SAFETY: `exec_raw` is a protected call, which starts with the list on the stack. Room is made, and the stack
        // is cut back after each object. Only tables and buffers are in the list, and each is used as its type allows.
        unsafe {
            lua.exec_raw::<()>(&roots, |state| {
                ffi::luaL_checkstack(state, 6, std::ptr::null());
                // The list grows as objects are found.
                let mut index = 0;
                while index < count {
                    index += 1;
                    if ffi::lua_rawgeti_(state, OBJECTS, index) == ffi::LUA_TBUFFER {
                        buffers.push((index, current_buffer(state).to_vec()));
                    } else if ffi::lua_type(state, CURRENT) == ffi::LUA_TTABLE {
                        if ffi::lua_getreadonly(state, CURRENT) == 0 {
                            to_thaw.push(index);
                        }
                        list_contents(state, &mut count, &mut seen);
                    }
                    ffi::lua_settop(state, OBJECTS);
                }
                // Nothing is frozen until nothing more can fail.
                set_readonly(state, &to_thaw, true);
            })?;
        }
        Ok(Self { objects: roots, to_thaw, buffers })
    }

    /// Makes the tables writable again, and puts back the bytes of the buffers. Returns whether any of those differed.
    pub fn thaw(self, lua: &Lua) -> mlua::Result<bool> {
        let mut has_changed = false;
        // SAFETY: as above. No script can reach the list, so it holds what it did, and a buffer's size is fixed.
        unsafe {
            lua.exec_raw::<()>(&self.objects, |state| {
                ffi::luaL_checkstack(state, 2, std::ptr::null());
                set_readonly(state, &self.to_thaw, false);
                for (index, before) in &self.buffers {
                    ffi::lua_rawgeti_(state, OBJECTS, *index);
                    let bytes = current_buffer(state);
                    if bytes != before.as_slice() {
                        bytes.copy_from_slice(before);
                        has_changed = true;
                    }
                    ffi::lua_settop(state, OBJECTS);
                }
            })?;
        }
        Ok(has_changed)
    }
}

/// Adds to the list, which has `count` entries, each table and buffer in the current table that has not been `seen`.
///
/// # Safety
/// The stack must end with a table at `CURRENT`, with room for three more values, inside a protected call.
unsafe fn list_contents(state: *mut ffi::lua_State, count: &mut c_int, seen: &mut FxHashSet<usize>) {
    // SAFETY: each pair is popped before the next is pushed.
    unsafe {
        let mut position = ffi::lua_rawiter(state, CURRENT, 0);
        while position >= 0 {
            for slot in [KEY, VALUE] {
                let is_object = matches!(ffi::lua_type(state, slot), ffi::LUA_TTABLE | ffi::LUA_TBUFFER);
                if is_object && seen.insert(ffi::lua_topointer(state, slot) as usize) {
                    *count += 1;
                    ffi::lua_pushvalue(state, slot);
                    ffi::lua_rawseti_(state, OBJECTS, *count);
                }
            }
            ffi::lua_settop(state, CURRENT);
            position = ffi::lua_rawiter(state, CURRENT, position);
        }
    }
}

/// # Safety
/// The stack must end with the list, with room for one more value, and the list must have tables at `indices`.
unsafe fn set_readonly(state: *mut ffi::lua_State, indices: &[c_int], is_readonly: bool) {
    for &index in indices {
        // SAFETY: the table that is pushed is popped again.
        unsafe {
            ffi::lua_rawgeti_(state, OBJECTS, index);
            ffi::lua_setreadonly(state, CURRENT, c_int::from(is_readonly));
            ffi::lua_settop(state, OBJECTS);
        }
    }
}

/// # Safety
/// There must be a buffer at `CURRENT`, which must stay there, with no script running, for as long as the result lives.
unsafe fn current_buffer<'a>(state: *mut ffi::lua_State) -> &'a mut [u8] {
    let mut length = 0;
    // SAFETY: Lua gives the start and the length of the buffer's bytes.
    unsafe {
        let start = ffi::lua_tobuffer(state, CURRENT, &mut length);
        std::slice::from_raw_parts_mut(start.cast::<u8>(), length)
    }
}
