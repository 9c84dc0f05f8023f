//! The natives with which a mod offers things to the player.
//!
//! A *setting* is a number or a flag that the player sets in the mod list. A *tool* is an entry in the palette that
//! runs a Lua function where the player clicks.

use crate::{
    diagnostic::{Diagnostic, Name},
    registry::{Field, FunctionId, Read, StateDef, names::new_name, read::record},
    script::{
        access::{Access, NativeFn},
        offers::{Setting, Tool},
        vm::Reply,
    },
};

record! {
    /// The table that `silt.setting` takes.
    SettingDef, "a setting" needs default {
        /// Its value until the player sets one: a number, or `true` or `false`.
        default: StateDef,
        /// The least number that the player can set. Defaults to 0, or to `default` if that is less.
        min: f64,
        /// The greatest number that the player can set. Defaults to twice `default`, and at least 1.
        max: f64,
        /// The gap between the numbers that the player can set. Without it, any number in between will do.
        step: f64 [in 0.0..=1e9],
    }
}

record! {
    /// The table that `silt.tool` takes.
    ToolDef, "a tool" needs on_use {
        /// The text that is shown when the pointer rests on the tool.
        description: Name,
        /// Runs `on_use` on a click only, and not along a drag.
        once: bool,
        /// Runs with the pointer's `x` and `y` and the brush's radius, on a click and along a drag.
        on_use: FunctionId,
    }
}

/// These functions of `silt` work only while mods load.
pub const FUNCTIONS: &[(&str, NativeFn)] = &[("setting", setting), ("tool", tool)];

/// `silt.setting(name, def)` adds a setting, and returns the value that the player has chosen, or else its default.
fn setting(access: &mut Access) -> Result<Reply, Diagnostic> {
    let name = new_name(access.text(1)?)?;
    let node = access.record(2)?;
    let def = SettingDef::read_or_fail(&node)?;
    let mut setting = Setting { owner: access.owner(), name: name.into(), value: 0.0, range: None };
    if access.host.settings.iter().any(|other| other.id() == setting.id()) {
        return Err(Diagnostic::error(format!("the setting `{}` is defined twice", setting.name)));
    }
    let chosen = access.host.chosen_values.get(&setting.id()).copied().filter(|value| value.is_finite());

    // A `StateDef` keeps a number in 32 bits, so the default is read again, in full.
    let default_number = node.get("default").and_then(|default| f64::read_or_fail(default).ok());
    let reply = if let Some(StateDef::Flag(default)) = def.default.value() {
        setting.value = chosen.unwrap_or(default.into());
        Reply::Flag(setting.value != 0.0)
    } else if let Some(default) = default_number {
        let (min, max) = def.bounds_around(default)?;
        setting.value = chosen.unwrap_or(default).clamp(min, max);
        setting.range = Some([min, max, def.step.or_else_use(0.0)]);
        Reply::Number(setting.value)
    } else {
        return Err(Diagnostic::error("a setting's `default` must be a number, `true` or `false`"));
    };
    access.host.settings.push(setting);
    Ok(reply)
}

impl SettingDef {
    /// The least and the greatest value of a numeric setting. It fails unless `default` lies between them.
    fn bounds_around(&self, default: f64) -> Result<(f64, f64), Diagnostic> {
        let min = self.min.or_else_use(default.min(0.0));
        let max = self.max.or_else_use((2.0 * default).max(1.0));
        if !(min..=max).contains(&default) {
            let message = format!("the `default`, {default}, must be from `min` to `max`: {min} to {max}");
            return Err(Diagnostic::error(message));
        }
        Ok((min, max))
    }
}

/// `silt.tool(name, def)` adds a tool to the palette.
fn tool(access: &mut Access) -> Result<Reply, Diagnostic> {
    let name = new_name(access.text(1)?)?;
    let id: Name = format!("{}:{name}", access.owner()).into();
    let def = ToolDef::read_or_fail(&access.record(2)?)?;
    if access.host.tools.iter().any(|tool| tool.id == id) {
        return Err(Diagnostic::error(format!("the tool `{id}` is defined twice")));
    }
    if let Some(function) = def.on_use.value() {
        let description = def.description.value().unwrap_or_default();
        access.host.tools.push(Tool { id, description, is_once: def.once.or_else_use(false), function });
    }
    Ok(Reply::Nothing)
}
