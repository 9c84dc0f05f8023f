//! Turns a graph back into Lua tables.

use mlua::{Buffer, Lua, Table, Vector};

use super::reuse::Reuse;
use crate::{
    script::vm::object_key,
    storage::{Entry, Graph, Value},
};

/// Builds a graph in a VM, and returns its first table. `foreign` is the VM's list of functions and metatables, if the
/// graph came from this VM. Without it those are left out, and tables that are used again keep the
/// functions and metatables that they have.
pub fn rebuild(lua: &Lua, graph: &Graph, reuse: &Reuse, foreign: Option<&Table>) -> mlua::Result<Table> {
    if graph.tables.is_empty() {
        return lua.create_table();
    }
    // Everything is made before anything is filled, because tables may hold each other.
    let builder = Builder { lua, graph, foreign, objects: lua.create_table()? };
    for (index, saved) in (0..).zip(&graph.buffers) {
        let value = Value::Buffer(index);
        let buffer = match reuse.find::<Buffer>(value)? {
            Some(buffer) => buffer,
            None => lua.create_buffer_with_capacity(saved.bytes.len())?,
        };
        buffer.write_bytes(0, &saved.bytes);
        builder.objects.raw_set(object_key(value), buffer)?;
    }
    for value in (0..graph.tables.len() as u32).map(Value::Table) {
        let table = match reuse.find::<Table>(value)? {
            Some(table) => table,
            None => lua.create_table()?,
        };
        builder.objects.raw_set(object_key(value), table)?;
    }
    for index in 0..graph.tables.len() {
        // A graph from elsewhere is given a frozen table only if that is as it should be already.
        if foreign.is_some() || !reuse.is_frozen(Value::Table(index as u32)) {
            builder.fill(index)?;
        }
    }
    builder.objects.raw_get(object_key(Value::Table(0)))
}

struct Builder<'a> {
    lua: &'a Lua,
    graph: &'a Graph,
    foreign: Option<&'a Table>,
    /// The live table or buffer for each of the graph's, under its [`object_key`].
    objects: Table,
}

impl Builder<'_> {
    fn fill(&self, index: usize) -> mlua::Result<()> {
        let saved = &self.graph.tables[index];
        let table: Table = self.objects.raw_get(object_key(Value::Table(index as u32)))?;
        let mut is_frozen = table.is_readonly();
        table.set_readonly(false);
        // The copy of a table that was past the limit lacks some entries, which clearing it would destroy.
        if !saved.is_cut {
            if self.has_all_functions(index) {
                table.clear()?;
            } else {
                self.clear_all_but_functions(&table)?;
            }
        }
        for &Entry { key, value } in self.graph.entries_of(index) {
            let (key, value) = (self.to_lua(key)?, self.to_lua(value)?);
            if !key.is_nil() && !value.is_nil() {
                table.raw_set(key, value)?;
            }
        }
        if let Some(foreign) = self.foreign {
            table.set_metatable(foreign.raw_get(saved.metatable.unwrap_or(0))?)?;
            is_frozen = saved.is_frozen;
        }
        table.set_readonly(is_frozen);
        Ok(())
    }

    /// Whether the functions of a table of the graph can all be put back.
    fn has_all_functions(&self, index: usize) -> bool {
        self.foreign.is_some() && self.graph.entries_of(index).iter().all(|entry| entry.value != Value::FORGOTTEN)
    }

    /// Takes out of `table` every entry that has no function or coroutine for its key or its value.
    fn clear_all_but_functions(&self, table: &Table) -> mlua::Result<()> {
        if table.is_empty() {
            return Ok(());
        }
        let is_code = |value: &mlua::Value| value.is_function() || value.is_thread();
        let kept = self.lua.create_table()?;
        table.for_each(
            |key: mlua::Value, value: mlua::Value| {
                if is_code(&key) || is_code(&value) { kept.raw_set(key, value) } else { Ok(()) }
            },
        )?;
        table.clear()?;
        kept.for_each(|key: mlua::Value, value: mlua::Value| table.raw_set(key, value))
    }

    fn to_lua(&self, value: Value) -> mlua::Result<mlua::Value> {
        Ok(match value {
            Value::Flag(flag) => mlua::Value::Boolean(flag),
            Value::Number(bits) => mlua::Value::Number(f64::from_bits(bits)),
            Value::Text(index) => mlua::Value::String(self.lua.create_string(&self.graph.texts[index as usize])?),
            Value::Vector(bits) => {
                let [x, y, z] = bits.map(f32::from_bits);
                mlua::Value::Vector(Vector::new(x, y, z))
            }
            Value::Table(_) | Value::Buffer(_) => self.objects.raw_get(object_key(value))?,
            Value::Foreign(place) => match self.foreign {
                Some(foreign) => foreign.raw_get(place)?,
                None => mlua::Value::Nil,
            },
        })
    }
}
