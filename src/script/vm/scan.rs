//! Copies a mod's storage out of Lua. History does this twice a second, so it goes through the C API.

use std::ffi::c_int;

use mlua::{Lua, ffi};
use rustc_hash::FxHashMap;

use super::stack::string_at;
use crate::{
    limits,
    storage::{Buffer, Entry, Graph, Table, Value, VmId},
};

/// What a key and its value count for toward the limit on storage, besides the bytes of strings and buffers.
const ENTRY_BYTES: usize = 16;

/// Where things lie on the stack during a scan.
const ROOT: c_int = 1;
const FOREIGN: c_int = 2;
const OBJECTS: c_int = 3;
const CURRENT: c_int = 4;
const KEY: c_int = 5;
const VALUE: c_int = 6;

/// A copy of a mod's storage, and the live things that it was copied from.
pub struct Scan {
    pub graph: Graph,
    /// Each table and buffer of the graph, under its [`object_key`].
    pub objects: mlua::Table,
}

/// The key in [`Scan::objects`] of a table or a buffer. Other values have none.
pub fn object_key(value: Value) -> Option<i32> {
    match value {
        Value::Table(index) => Some(index as i32 + 1),
        Value::Buffer(index) => Some(-(index as i32) - 1),
        _ => None,
    }
}

/// Copies `root` and all that can be reached from it, breadth first, up to the limit on storage.
///
/// `foreign` is the VM's list of functions, coroutines and metatables that have been seen in storage. It also maps
/// each of them to its place in the list.
pub fn scan(lua: &Lua, vm: VmId, root: mlua::Value, foreign: &mlua::Table) -> mlua::Result<Scan> {
    let mut scanner = Scanner {
        graph: Graph { vm: Some(vm), ..Graph::default() },
        seen: FxHashMap::default(),
        bytes_left: limits::STORAGE_BYTES,
    };
    // SAFETY: `exec_raw` is a protected call, which starts with the two arguments on the stack and room for more.
    let objects = unsafe {
        lua.exec_raw((root, foreign), |state| {
            ffi::luaL_checkstack(state, 10, std::ptr::null());
            ffi::lua_createtable(state, 0, 0);
            if ffi::lua_type(state, ROOT) == ffi::LUA_TTABLE {
                scanner.value_at(state, ROOT);
            }
            // The list grows as tables are found.
            let mut next = 0;
            while next < scanner.graph.tables.len() {
                ffi::lua_rawgeti_(state, OBJECTS, next as c_int + 1);
                scanner.copy_current_table(state, next);
                ffi::lua_settop(state, OBJECTS);
                next += 1;
            }
            ffi::lua_replace(state, ROOT);
            ffi::lua_settop(state, ROOT);
        })?
    };
    scanner.graph.tables.shrink_to_fit();
    scanner.graph.entries.shrink_to_fit();
    Ok(Scan { graph: scanner.graph, objects })
}

/// A scan that is under way. Its unsafe methods need the stack to be laid out as the constants above say, with room
/// for three more values, inside a protected call.
struct Scanner {
    graph: Graph,
    /// The strings, buffers and tables that have been met, by their addresses.
    seen: FxHashMap<usize, Value>,
    /// How much more the limit allows.
    bytes_left: usize,
}

impl Scanner {
    unsafe fn copy_current_table(&mut self, state: *mut ffi::lua_State, index: usize) {
        let start = self.graph.entries.len() as u32;
        let mut is_cut = false;
        let mut metatable = None;
        // SAFETY: `CURRENT` holds a table, and all that is pushed above it is popped.
        let is_frozen = unsafe {
            if ffi::lua_getmetatable(state, CURRENT) != 0 {
                metatable = Some(keep_foreign(state, CURRENT + 1));
                ffi::lua_settop(state, CURRENT);
            }
            let mut position = ffi::lua_rawiter(state, CURRENT, 0);
            while position >= 0 {
                if ENTRY_BYTES + self.new_bytes_at(state, KEY) + self.new_bytes_at(state, VALUE) <= self.bytes_left {
                    self.bytes_left -= ENTRY_BYTES;
                    let entry = Entry { key: self.value_at(state, KEY), value: self.value_at(state, VALUE) };
                    self.graph.entries.push(entry);
                } else {
                    is_cut = true;
                }
                ffi::lua_settop(state, CURRENT);
                if is_cut && self.bytes_left < ENTRY_BYTES {
                    break;
                }
                position = ffi::lua_rawiter(state, CURRENT, position);
            }
            ffi::lua_getreadonly(state, CURRENT) != 0
        };
        let entries = start..self.graph.entries.len() as u32;
        let table = &mut self.graph.tables[index];
        *table = Table { entries, is_frozen, is_cut, metatable, address: table.address };
    }

    /// The length of a string or a buffer that has not been met before. It is 0 for anything else.
    unsafe fn new_bytes_at(&self, state: *mut ffi::lua_State, index: c_int) -> usize {
        // SAFETY: the slot is on the stack.
        unsafe {
            let has_bytes = matches!(ffi::lua_type(state, index), ffi::LUA_TSTRING | ffi::LUA_TBUFFER);
            if has_bytes && !self.seen.contains_key(&ffi::lua_topointer(state, index).addr()) {
                ffi::lua_objlen(state, index) as usize
            } else {
                0
            }
        }
    }

    unsafe fn value_at(&mut self, state: *mut ffi::lua_State, index: c_int) -> Value {
        // SAFETY: each read matches the type that was just checked. A vector has at least three components.
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TBOOLEAN => Value::Flag(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TNUMBER => Value::Number(ffi::lua_tonumber(state, index).to_bits()),
                ffi::LUA_TVECTOR => {
                    Value::Vector(ffi::lua_tovector(state, index).cast::<[f32; 3]>().read().map(f32::to_bits))
                }
                ffi::LUA_TSTRING | ffi::LUA_TBUFFER | ffi::LUA_TTABLE => {
                    let address = ffi::lua_topointer(state, index).addr();
                    if let Some(&value) = self.seen.get(&address) {
                        return value;
                    }
                    let value = self.add(state, index, address);
                    self.seen.insert(address, value);
                    if let Some(key) = object_key(value) {
                        ffi::lua_pushvalue(state, index);
                        ffi::lua_rawseti_(state, OBJECTS, key);
                    }
                    value
                }
                _ => Value::Foreign(keep_foreign(state, index)),
            }
        }
    }

    /// Adds a string, a buffer or a table to the graph. A table's entries are copied when its turn comes.
    unsafe fn add(&mut self, state: *mut ffi::lua_State, index: c_int, address: usize) -> Value {
        let graph = &mut self.graph;
        // SAFETY: each read matches the type that was just checked, and the bytes are copied at once.
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TSTRING => {
                    let bytes = string_at(state, index);
                    self.bytes_left = self.bytes_left.saturating_sub(bytes.len());
                    graph.texts.push(bytes.into());
                    Value::Text(graph.texts.len() as u32 - 1)
                }
                ffi::LUA_TBUFFER => {
                    let mut length = 0;
                    let start = ffi::lua_tobuffer(state, index, &mut length);
                    self.bytes_left = self.bytes_left.saturating_sub(length);
                    graph
                        .buffers
                        .push(Buffer { bytes: std::slice::from_raw_parts(start.cast::<u8>(), length).into(), address });
                    Value::Buffer(graph.buffers.len() as u32 - 1)
                }
                _ => {
                    graph.tables.push(Table { address, ..Table::default() });
                    Value::Table(graph.tables.len() as u32 - 1)
                }
            }
        }
    }
}

/// Returns the place of a value in the list of foreign values, to which it is added if need be. Once the list is
/// full the place is 0, where there is nothing.
///
/// # Safety
/// As for the methods of [`Scanner`].
unsafe fn keep_foreign(state: *mut ffi::lua_State, index: c_int) -> u32 {
    // SAFETY: `FOREIGN` holds a table, and all that is pushed is popped or stored.
    unsafe {
        ffi::lua_pushvalue(state, index);
        ffi::lua_rawget(state, FOREIGN);
        let known = ffi::lua_tonumber(state, -1) as u32;
        ffi::lua_pop(state, 1);
        let count = ffi::lua_objlen(state, FOREIGN) as usize;
        if known != 0 || count >= limits::STORED_FUNCTIONS {
            return known;
        }
        let place = count as c_int + 1;
        ffi::lua_pushvalue(state, index);
        ffi::lua_rawseti_(state, FOREIGN, place);
        ffi::lua_pushvalue(state, index);
        ffi::lua_pushnumber(state, place.into());
        ffi::lua_rawset(state, FOREIGN);
        place as u32
    }
}
