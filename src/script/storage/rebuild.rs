//! Turns a graph back into Lua tables.

use mlua::{Buffer, Lua, Table, Vector};

use super::reuse::Reuse;
use crate::{
    script::vm::object_key,
    storage::{Entry, Graph, Value},
};

/// Builds a graph in a VM, and returns its first table. `foreign` is the VM's list of functions and metatables, if the
/// graph came from this VM. Without it those are left out, and tables that are used again keep what they have.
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
            table.clear()?;
        }
        for &Entry { key, value } in self.graph.entries_of(index) {
            let key = self.to_lua(key)?;
            if !key.is_nil() {
                table.raw_set(key, self.to_lua(value)?)?;
            }
        }
        if let Some(foreign) = self.foreign {
            table.set_metatable(foreign.raw_get(saved.metatable.unwrap_or(0))?)?;
            is_frozen = saved.is_frozen;
        }
        table.set_readonly(is_frozen);
        Ok(())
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
