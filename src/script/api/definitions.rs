//! Turns the tables that scripts write into the trees that the registry reads, and back.
//!
//! A [`Node`] is a value with its [`Place`], which is where it was written. RON files give the same trees, so one
//! schema checks both. Lua tells only the line of a call, so each key and string is given that line's place and told
//! to [seek](Place::seek) its own text from there. That lets an error point at the very field.

use crate::{
    diagnostic::{Diagnostic, Name, Place},
    limits,
    registry::{At, Entry, FunctionId, Node, Value},
    script::{
        access::Access,
        meter,
        vm::{Arg, Reply, Slot},
    },
};

/// The steps that it costs to read one value of a definition.
pub const VALUE_STEPS: i64 = 40;

impl Access<'_> {
    /// The line of the script that made this call.
    pub fn place(&self) -> Result<Place, Diagnostic> {
        let place = self.host.sources.place(&self.call.trace());
        place.ok_or_else(|| Diagnostic::error(format!("`{}` must be called from a script's own code", self.name)))
    }

    /// Reads a string argument, with the place where it is written.
    pub(super) fn placed_name(&self, argument: usize) -> Result<At<Name>, Diagnostic> {
        let value = Name::from(self.text(argument)?);
        let place = self.place()?.seek(&value);
        Ok(At { place, value })
    }

    /// Reads a function argument, and keeps it so that the engine can call it later.
    pub(super) fn function(&mut self, argument: usize) -> Result<FunctionId, Diagnostic> {
        let Arg::Function(function) = self.call.arg(argument) else {
            return Err(self.wrong_argument(argument, "a function"));
        };
        let id = self.keep_function(function, self.place()?)?;
        self.host.functions.get(id).1.role = self.name.into();
        Ok(id)
    }

    /// Keeps a function for as long as the VM, and gives it an id. If no script defines it, as with one of Luau's own,
    /// its errors are blamed on `handed_over_at`.
    fn keep_function(&mut self, function: Slot, handed_over_at: Place) -> Result<FunctionId, Diagnostic> {
        let definition = function.definition();
        let Some(defined_at) = self.host.sources.place(&definition) else {
            let pinned = self.call.pin(function)?;
            return Ok(self.host.functions.add(pinned, None, handed_over_at, self.scope));
        };
        // A function that came from another mod, through `silt.get`, still means that mod's names.
        let scope = self.host.scope_of(defined_at.owner());
        let pinned = self.call.pin(function)?;
        Ok(self.host.functions.add(pinned, definition, defined_at, scope))
    }

    /// Reads a table argument as a tree, which is placed at the line of the call.
    pub fn record(&mut self, argument: usize) -> Result<Node, Diagnostic> {
        self.record_at(argument, &self.place()?)
    }

    /// Reads a table argument as a tree, whose fields are sought from `place` on.
    pub(super) fn record_at(&mut self, argument: usize, place: &Place) -> Result<Node, Diagnostic> {
        match self.call.arg(argument) {
            table @ Arg::Table(_) => self.read_node(table, place.clone(), 0),
            _ => Err(self.wrong_argument(argument, "a table")),
        }
    }

    /// Reads any value as a tree. `depth` is how many tables it lies in, and the limit on that also stops a table that
    /// holds itself.
    pub(super) fn read_node(&mut self, arg: Arg, mut place: Place, depth: usize) -> Result<Node, Diagnostic> {
        meter::charge(VALUE_STEPS)?;
        let value = match arg {
            Arg::Nil => Value::Nothing,
            Arg::Flag(flag) => Value::Flag(flag),
            Arg::Number(number) => Value::Number(number),
            Arg::Text(text) => {
                let text = Name::from(text);
                place = place.seek(&text);
                Value::Text(text)
            }
            Arg::Function(function) => Value::Function(self.keep_function(function, place.clone())?),
            Arg::Table(table) if depth < limits::NESTING => self.read_table(table, &place, depth + 1)?,
            Arg::Table(_) => {
                return Err(Diagnostic::error(format!("tables nest deeper than the limit of {}", limits::NESTING)));
            }
            Arg::Other => {
                return Err(Diagnostic::error("a definition holds only numbers, flags, strings, tables and functions"));
            }
        };
        Ok(Node { value, place })
    }

    /// Reads a table as a list if its keys are numbers, or as a map if they are names. An empty table is a list.
    /// Both are sorted by key, so that Lua's own order of the table does not show in them.
    fn read_table(&mut self, table: Slot, place: &Place, depth: usize) -> Result<Value, Diagnostic> {
        let mut numbered_items = Vec::new();
        let mut entries = Vec::new();
        table.each(|key, value| {
            match key {
                Arg::Number(number) => numbered_items.push((number, self.read_node(value, place.clone(), depth)?)),
                Arg::Text(key) => {
                    let key = Name::from(key);
                    let place = place.seek(&key);
                    let node = self.read_node(value, place.clone(), depth)?;
                    if let Value::Function(id) = node.value {
                        self.host.functions.get(id).1.role = key.clone();
                    }
                    entries.push(Entry { key, place, node });
                }
                _ => return Err(Diagnostic::error(format!("a key must be a name, but is {}", key.describe()))),
            }
            Ok(())
        })?;
        numbered_items.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        entries.sort_by(|a, b| a.key.cmp(&b.key));

        let Some(first_entry) = entries.first() else {
            return Ok(Value::List(numbered_items.into_iter().map(|(_, node)| node).collect()));
        };
        if !numbered_items.is_empty() {
            let message = format!("the table with `{}` in it mixes named fields with a list", first_entry.key);
            return Err(Diagnostic::error(message));
        }
        Ok(Value::Map(entries))
    }

    /// Turns a tree back into a Lua value.
    pub(super) fn reply_of_node(&mut self, node: &Node) -> Reply {
        match &node.value {
            Value::Nothing => Reply::Nil,
            Value::Flag(flag) => Reply::Flag(*flag),
            Value::Number(number) => Reply::Number(*number),
            Value::Text(text) => Reply::Text(text.clone()),
            Value::List(items) => Reply::List(items.iter().map(|item| self.reply_of_node(item)).collect()),
            Value::Map(entries) => {
                let fields = entries.iter().map(|entry| (entry.key.clone(), self.reply_of_node(&entry.node)));
                Reply::Record(fields.collect())
            }
            Value::Function(id) => {
                let (pinned, _) = self.host.functions.get(*id);
                Reply::Pinned(pinned)
            }
        }
    }
}
