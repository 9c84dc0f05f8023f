//! The `silt`, `world` and `cell` tables. Each mod has its own, so that names mean what they do in that mod.

mod cell;
mod drawing;
mod local;
mod player;
mod signs;
mod silt;
mod world_def;
mod zones;

use mlua::{Function, Table};

pub use self::{
    player::{SettingDef, ToolDef},
    world_def::WorldDef,
    zones::{SmokeZoneDef, SphZoneDef},
};
use super::{
    access::{Access, NativeFn},
    host::Shared,
    vm::Arg,
    vm::Vm,
};
use crate::diagnostic::Diagnostic;

pub struct Builder<'a> {
    pub vm: &'a Vm,
    pub host: &'a Shared,
    pub scope: usize,
    /// Of `prelude.lua`.
    pub helpers: &'a Table,
}

/// Checks that a function may be called now, and sets the origin of its coordinates.
trait Guard: Fn(&mut Access) -> Result<(), Diagnostic> + Copy + 'static {}
impl<T: Fn(&mut Access) -> Result<(), Diagnostic> + Copy + 'static> Guard for T {}

fn while_loading(access: &mut Access) -> Result<(), Diagnostic> {
    let error = || {
        Diagnostic::error(format!("`{}` works only while mods load", access.name))
            .help("call it from a mod's `init.lua`")
    };
    if access.host.is_loading { Ok(()) } else { Err(error()) }
}

#[inline]
fn in_play(access: &mut Access) -> Result<(), Diagnostic> {
    let error = || {
        Diagnostic::error(format!("`{}` does not work while mods load", access.name))
            .help("call it from a hook or a scene")
    };
    if access.host.is_loading { Err(error()) } else { Ok(()) }
}

fn in_cell_hook(turn: bool) -> impl Guard {
    move |access: &mut Access| {
        let error = || {
            Diagnostic::error("a `cell` was used after its hook had ended").help("keep `cell.x` and `cell.y` instead")
        };
        access.origin = access.host.cursor.filter(|_| access.host.turn == turn).ok_or_else(error)?;
        Ok(())
    }
}

impl Builder<'_> {
    fn guarded(&self, name: String, guard: impl Guard, function: NativeFn) -> mlua::Result<Function> {
        Access::bind(self.vm, self.host, self.scope, name, move |access| guard(access).and_then(|()| function(access)))
    }

    fn add(&self, table: &Table, called: &str, guard: impl Guard, functions: &[(&str, NativeFn)]) -> mlua::Result<()> {
        functions.iter().try_for_each(|&(name, function)| {
            table.raw_set(name, self.guarded(format!("{called}.{name}"), guard, function)?)
        })
    }

    pub fn silt(&self) -> mlua::Result<Table> {
        let table = self.vm.lua().create_table()?;
        self.add(&table, "silt", while_loading, silt::DEFINING)?;
        self.add(&table, "silt", while_loading, player::FUNCTIONS)?;
        self.add(&table, "silt", |_: &mut Access| Ok(()), silt::READING)?;
        catch_typos(self.vm, table, "silt")
    }

    /// `more` are added as they are.
    pub fn world(&self, more: Vec<(&str, Function)>) -> mlua::Result<Table> {
        let table = self.vm.lua().create_table_from(more)?;
        self.add(&table, "world", in_play, local::FUNCTIONS)?;
        self.add(&table, "world", in_play, drawing::FUNCTIONS)?;
        self.add(&table, "world", in_play, signs::FUNCTIONS)?;
        let natives = self.vm.lua().create_table()?;
        self.add(&natives, "world", in_play, zones::OF_WORLD)?;
        self.add(&natives, "zone", in_play, zones::OF_ZONE)?;
        self.helpers.get::<Function>("add_zones")?.call::<()>((&table, natives))?;
        let table = catch_typos(self.vm, table, "world")?;
        table.set_readonly(true);
        Ok(table)
    }

    pub fn cell(&self, turn: bool) -> mlua::Result<Table> {
        let proxy = |called: &str, metamethods: &[(&str, NativeFn)]| {
            let (table, metatable) = (self.vm.lua().create_table()?, self.vm.lua().create_table()?);
            self.add(&metatable, called, in_cell_hook(turn), metamethods)?;
            metatable.raw_set("__metatable", false)?;
            table.set_metatable(Some(metatable)).map(|()| table)
        };
        let table = proxy("cell", &[("__index", cell::coordinate)])?;
        table.raw_set(
            "state",
            proxy("cell.state", &[("__index", cell::read_state), ("__newindex", cell::write_state)])?,
        )?;
        self.add(&table, "cell", in_cell_hook(turn), local::FUNCTIONS)?;
        self.add(&table, "cell", in_cell_hook(turn), cell::FUNCTIONS)?;
        table.set_readonly(true);
        Ok(table)
    }
}

/// Makes reading a key that `table` lacks an error that names the nearest one.
fn catch_typos(vm: &Vm, table: Table, called: &'static str) -> mlua::Result<Table> {
    let index = vm.native(move |call| {
        let (mut known, wanted) = (Vec::new(), if let Arg::Text(name) = call.arg(2) { name } else { "?" });
        if let Arg::Table(table) = call.arg(1) {
            table.each(|key, _| {
                super::meter::charge(20)
                    .map(|()| known.extend(if let Arg::Text(key) = key { Some(key.to_owned()) } else { None }))
            })?;
        }
        Err(Diagnostic::error(format!("`{wanted}` is not part of `{called}` here"))
            .suggest(wanted, known.iter().map(String::as_str)))
    })?;
    table.set_metatable(Some(vm.lua().create_table_from([("__index", index)])?)).map(|()| table)
}
