//! `silt`: making and reading definitions.

use crate::{
    diagnostic::{Diagnostic, Name, Place},
    limits,
    registry::{At, DefinitionKind, Entry, FunctionId, Node, Value},
    script::{
        access::{Access, NativeFn},
        meter,
        vm::Slot,
        vm::{Arg, Reply},
    },
};

/// What reading one value of a definition costs, in steps.
const VALUE_STEPS: i64 = 40;

/// These work only while mods load.
pub const DEFINING: &[(&str, NativeFn)] = &[
    ("material", |access| define(access, DefinitionKind::Material)),
    ("reaction", |access| define(access, DefinitionKind::Reaction)),
    ("rule", |access| define(access, DefinitionKind::Rule)),
    ("patch", |access| {
        let target = access.name_at(1)?;
        let fields = access.table(2, &target.place)?;
        access.host.draft.patch(target, fields);
        Ok(Reply::Nothing)
    }),
    ("remove", |access| {
        let target = access.name_at(1)?;
        access.host.draft.remove(target);
        Ok(Reply::Nothing)
    }),
    ("renamed", |access| {
        let (old, new) = (access.name_at(1)?, access.name_at(2)?);
        access.host.draft.rename(old, new);
        Ok(Reply::Nothing)
    }),
    ("on", |access| {
        let place = access.place()?;
        access.terms(1)?;
        let (on, hooks) = (access.node(access.call.arg(1), place.clone(), 0)?, access.table(2, &place)?);
        access.host.draft.add_hooks(&on, &hooks).map(|()| Reply::Nothing)
    }),
    ("on_tick", |access| {
        let function = access.function(1)?;
        access.host.draft.world_hooks.push(function);
        Ok(Reply::Nothing)
    }),
    ("after_load", |access| {
        let function = access.function(1)?;
        access.host.after_load.push(function);
        Ok(Reply::Nothing)
    }),
];

pub const READING: &[(&str, NativeFn)] = &[
    ("materials", |access| {
        let terms = if access.is_given(1) { access.terms(1)? } else { "*".into() };
        let (owner, draft) = (access.owner(), &mut access.host.draft);
        meter::charge(draft.material_count() as i64 * 10 * VALUE_STEPS)?;
        let ids = draft.materials_matching(&terms.lines().collect::<Vec<_>>(), &owner)?;
        Ok(Reply::List(ids.into_iter().map(Reply::Text).collect()))
    }),
    ("get", |access| {
        meter::charge(50 * VALUE_STEPS)?;
        let (name, owner) = (access.text(1)?, access.owner());
        Ok(access.host.draft.describe(name, &owner)?.map_or(Reply::Nil, |node| access.reply(&node)))
    }),
];

/// Returns the definition's full id.
fn define(access: &mut Access, sort: DefinitionKind) -> Result<Reply, Diagnostic> {
    let name = access.name_at(1)?;
    let node = access.table(2, &name.place)?;
    access.host.draft.define(sort, &name, node)?;
    Ok(Reply::Text(format!("{}:{}", access.owner(), crate::registry::names::normalise(&name)).into()))
}

impl Access<'_> {
    /// The line that made this call.
    pub fn place(&self) -> Result<Place, Diagnostic> {
        let place = self.host.sources.place(&self.call.trace());
        place.ok_or_else(|| Diagnostic::error(format!("`{}` must be called from a script's own code", self.name)))
    }

    fn name_at(&self, number: usize) -> Result<At<Name>, Diagnostic> {
        let value = Name::from(self.text(number)?);
        Ok(At { place: self.place()?.seek(&value), value })
    }

    fn function(&mut self, number: usize) -> Result<FunctionId, Diagnostic> {
        let Arg::Function(function) = self.call.arg(number) else { return Err(self.wrong(number, "a function")) };
        self.keep(function, self.place()?)
    }

    fn keep(&mut self, function: Slot, handed_over_at: Place) -> Result<FunctionId, Diagnostic> {
        let definition = function.definition();
        let place = self.host.sources.place(&definition);
        // One that came from another mod, through `silt.get`, still means that mod's names.
        let scope = place.as_ref().map_or(self.scope, |place| self.host.scope_of(place.owner()));
        let pinned = self.call.pin(function)?;
        Ok(self.host.functions.add(
            pinned,
            definition.filter(|_| place.is_some()),
            place.unwrap_or(handed_over_at),
            scope,
        ))
    }

    /// A table argument as a tree, placed at the line of the call.
    pub fn record(&mut self, number: usize) -> Result<Node, Diagnostic> {
        self.table(number, &self.place()?)
    }

    fn table(&mut self, number: usize, place: &Place) -> Result<Node, Diagnostic> {
        match self.call.arg(number) {
            table @ Arg::Table(_) => self.node(table, place.clone(), 0),
            _ => Err(self.wrong(number, "a table")),
        }
    }

    fn node(&mut self, arg: Arg, mut place: Place, depth: usize) -> Result<Node, Diagnostic> {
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
            Arg::Function(function) => Value::Function(self.keep(function, place.clone())?),
            Arg::Table(table) if depth < limits::NESTING => self.table_value(table, &place, depth + 1)?,
            Arg::Table(_) => {
                return Err(Diagnostic::error(format!("tables nest deeper than the limit of {}", limits::NESTING)));
            }
            Arg::Other => {
                return Err(Diagnostic::error("a definition holds only numbers, flags, strings, tables and functions"));
            }
        };
        Ok(Node { value, place })
    }

    fn table_value(&mut self, table: Slot, place: &Place, depth: usize) -> Result<Value, Diagnostic> {
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        table.each(|key, value| {
            match key {
                Arg::Number(position) => items.push((position, self.node(value, place.clone(), depth)?)),
                Arg::Text(key) => {
                    let key = Name::from(key);
                    let place = place.seek(&key);
                    entries.push(Entry { node: self.node(value, place.clone(), depth)?, key, place });
                }
                _ => return Err(Diagnostic::error(format!("a key must be a name, but is {}", key.describe()))),
            }
            Ok(())
        })?;
        items.sort_by(|a, b| a.0.total_cmp(&b.0));
        entries.sort_by(|a, b| a.key.cmp(&b.key));
        match (items.is_empty(), entries.first()) {
            (false, Some(entry)) => {
                Err(Diagnostic::error(format!("the table with `{}` in it mixes named fields with a list", entry.key)))
            }
            (true, Some(_)) => Ok(Value::Map(entries)),
            (_, None) => Ok(Value::List(items.into_iter().map(|(_, node)| node).collect())),
        }
    }

    fn reply(&mut self, node: &Node) -> Reply {
        match &node.value {
            Value::Nothing => Reply::Nil,
            Value::Flag(flag) => Reply::Flag(*flag),
            Value::Number(number) => Reply::Number(*number),
            Value::Text(text) => Reply::Text(text.clone()),
            Value::List(items) => Reply::List(items.iter().map(|item| self.reply(item)).collect()),
            Value::Map(entries) => {
                Reply::Record(entries.iter().map(|entry| (entry.key.clone(), self.reply(&entry.node))).collect())
            }
            Value::Function(id) => Reply::Pinned(self.host.functions.get(*id).0),
        }
    }
}
