//! Puts natives and their guards together into one mod's `silt`, `world`, `cell` and `draw` tables.

use mlua::{Function, Table};

use super::{
    bodies, carrying, cell, drawing, figures,
    guards::{Effect, Guard, Native, at_any_time, in_cell_hook, in_play, refuse_writing, while_drawing, while_loading},
    joints, local, offering, player, pressure, reaching, settings, signs, silt, zones,
};
use crate::script::reference;
use crate::{
    diagnostic::Diagnostic,
    script::{
        access::Access,
        host::Shared,
        meter,
        vm::{Arg, Call, Reply, Vm},
    },
};

/// The steps that it costs to compare a misspelt key with one key of its table.
const KEY_COMPARISON_STEPS: i64 = 20;

/// Makes the tables of one mod.
pub struct Builder<'a> {
    pub vm: &'a Vm,
    pub host: &'a Shared,
    /// The number of the mod's scope, in which its natives look names up.
    pub scope: usize,
    /// The functions that the prelude makes for the engine to call.
    pub helpers: &'a Table,
}

impl Builder<'_> {
    /// Makes the `silt` table. It is left writable, because it also holds `silt.storage`.
    pub fn silt(&self) -> mlua::Result<Table> {
        let table = self.vm.lua().create_table()?;
        self.add_natives(&table, "silt", while_loading, silt::DEFINING)?;
        self.add_natives(&table, "silt", while_loading, offering::FUNCTIONS)?;
        self.add_natives(&table, "silt", at_any_time, silt::READING)?;
        self.catch_typos(&table, "silt")?;
        Ok(table)
    }

    /// Makes the `world` table. The `extra_functions`, such as a scene's `step`, are added with no guard.
    pub fn world(&self, extra_functions: Vec<(&str, Function)>) -> mlua::Result<Table> {
        let table = self.vm.lua().create_table_from(extra_functions)?;
        self.add_natives(&table, "world", in_play, local::FUNCTIONS)?;
        self.add_natives(&table, "world", in_play, drawing::FUNCTIONS)?;
        self.add_natives(&table, "world", in_play, carrying::FUNCTIONS)?;
        self.add_natives(&table, "world", in_play, reaching::FUNCTIONS)?;
        self.add_natives(&table, "world", in_play, player::FUNCTIONS)?;
        self.add_natives(&table, "world", in_play, signs::FUNCTIONS)?;
        self.add_natives(&table, "world", in_play, settings::FUNCTIONS)?;
        self.add_natives(&table, "world", in_play, pressure::LOCAL)?;
        self.add_natives(&table, "world", in_play, pressure::OF_WORLD)?;

        // The natives of zones deal in ids. The prelude wraps them in functions that deal in handles.
        let zone_natives = self.vm.lua().create_table()?;
        self.add_natives(&zone_natives, "world", in_play, zones::OF_WORLD)?;
        self.add_natives(&zone_natives, "zone", in_play, zones::OF_ZONE)?;
        self.helpers.get::<Function>("add_zones")?.call::<()>((&table, zone_natives))?;

        // So do those of bodies and joints.
        let body_natives = self.vm.lua().create_table()?;
        let joint_natives = self.vm.lua().create_table()?;
        self.add_natives(&body_natives, "world", in_play, bodies::OF_WORLD)?;
        self.add_natives(&body_natives, "body", in_play, bodies::OF_BODY)?;
        self.add_natives(&joint_natives, "world", in_play, joints::OF_WORLD)?;
        self.add_natives(&joint_natives, "joint", in_play, joints::OF_JOINT)?;
        self.helpers.get::<Function>("add_bodies")?.call::<()>((&table, body_natives, joint_natives))?;

        self.catch_typos(&table, "world")?;
        table.set_readonly(true);
        Ok(table)
    }

    /// Makes one of the mod's two `cell` tables. See [`in_cell_hook`] for `turn`.
    pub fn cell(&self, turn: bool) -> mlua::Result<Table> {
        let guard = in_cell_hook(turn);
        let table = self.table_with_metamethods("cell", guard, cell::METAMETHODS)?;
        let state = self.table_with_metamethods("cell.state", guard, cell::STATE_METAMETHODS)?;
        table.raw_set("state", state)?;
        self.add_natives(&table, "cell", guard, local::FUNCTIONS)?;
        self.add_natives(&table, "cell", guard, pressure::LOCAL)?;
        self.add_natives(&table, "cell", guard, cell::FUNCTIONS)?;
        table.set_readonly(true);
        Ok(table)
    }

    /// Makes the `draw` table.
    pub fn draw(&self) -> mlua::Result<Table> {
        let table = self.vm.lua().create_table()?;
        self.add_natives(&table, "draw", while_drawing, figures::FUNCTIONS)?;
        self.catch_typos(&table, "draw")?;
        table.set_readonly(true);
        Ok(table)
    }

    /// Adds `natives` to `table`, each behind `guard`. Errors call the table `table_name`.
    fn add_natives(&self, table: &Table, table_name: &str, guard: impl Guard, natives: &[Native]) -> mlua::Result<()> {
        for &(name, native, effect) in natives {
            let full_name = format!("{table_name}.{name}");
            let writes = effect == Effect::Writes;
            let function = Access::bind(self.vm, self.host, self.scope, full_name, move |access| {
                guard(access)?;
                if access.host.is_showing && writes {
                    return Err(refuse_writing(access));
                }
                native(access)
            })?;
            table.raw_set(name, function)?;
        }
        Ok(())
    }

    /// Makes an empty table whose metatable holds `metamethods`, and is hidden from scripts.
    fn table_with_metamethods(
        &self,
        table_name: &str,
        guard: impl Guard,
        metamethods: &[Native],
    ) -> mlua::Result<Table> {
        let table = self.vm.lua().create_table()?;
        let metatable = self.vm.lua().create_table()?;
        self.add_natives(&metatable, table_name, guard, metamethods)?;
        metatable.raw_set("__metatable", false)?;
        table.set_metatable(Some(metatable))?;
        Ok(table)
    }

    /// Makes it an error to read a key that `table` lacks.
    fn catch_typos(&self, table: &Table, table_name: &'static str) -> mlua::Result<()> {
        let index = self.vm.native(move |call| refuse_missing_key(call, table_name))?;
        let metatable = self.vm.lua().create_table_from([("__index", index)])?;
        table.set_metatable(Some(metatable))
    }
}

/// An `__index(table, key)` that always fails, and suggests the nearest key that the table does have.
fn refuse_missing_key(call: &Call, table_name: &str) -> Result<Reply, Diagnostic> {
    let wanted = if let Arg::Text(name) = call.arg(2) { name } else { "?" };
    let mut known = Vec::new();
    if let Arg::Table(table) = call.arg(1) {
        table.each(|key, _| {
            meter::charge(KEY_COMPARISON_STEPS)?;
            if let Arg::Text(key) = key {
                known.push(key.to_owned());
            }
            Ok(())
        })?;
    }
    let error = Diagnostic::error(format!("`{wanted}` is not part of `{table_name}` here"));
    if table_name == "world" && reference::is_only_in_scenes(wanted) {
        return Err(error.help(reference::ONLY_IN_SCENES));
    }
    Err(error.suggest(wanted, known.iter().map(String::as_str)))
}
