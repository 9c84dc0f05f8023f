//! What a mod offers the player: settings and tools.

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
    SettingDef, "a setting" needs default {
        /// A number, or `true` or `false`.
        default: StateDef,
        /// Defaults to 0, or to `default` if that is less.
        min: f64,
        /// Defaults to twice `default`, and at least 1.
        max: f64,
        /// Defaults to any number in between.
        step: f64 [in 0.0..=1e9],
    }
}

record! {
    ToolDef, "a tool" needs on_use {
        /// Shown when the pointer rests on it.
        description: Name,
        /// Runs `on_use` on a click only, and not along a drag.
        once: bool,
        /// Runs with the pointer's `x` and `y` and the brush's radius, on a click and along a drag.
        on_use: FunctionId,
    }
}

pub const FUNCTIONS: &[(&str, NativeFn)] = &[
    ("setting", setting),
    ("tool", |access| {
        let id: Name = format!("{}:{}", access.owner(), new_name(access.text(1)?)?).into();
        let def = ToolDef::read_or_fail(&access.record(2)?)?;
        if access.host.tools.iter().any(|tool| tool.id == id) {
            return Err(Diagnostic::error(format!("the tool `{id}` is defined twice")));
        }
        let description = def.description.value().unwrap_or_default();
        access.host.tools.extend(def.on_use.value().map(|function| Tool {
            id,
            description,
            is_once: def.once.or_else_use(false),
            function,
        }));
        Ok(Reply::Nothing)
    }),
];

fn setting(access: &mut Access) -> Result<Reply, Diagnostic> {
    let (name, node) = (new_name(access.text(1)?)?, access.record(2)?);
    let def = SettingDef::read_or_fail(&node)?;
    let mut setting = Setting { owner: access.owner(), name: name.into(), value: 0.0, range: None };
    if access.host.settings.iter().any(|other| other.id() == setting.id()) {
        return Err(Diagnostic::error(format!("the setting `{}` is defined twice", setting.name)));
    }
    let chosen = access.host.chosen_values.get(&setting.id()).copied().filter(|value| value.is_finite());
    let reply = match (def.default.value(), node.get("default").and_then(|it| f64::read_or_fail(it).ok())) {
        (Some(StateDef::Flag(default)), _) => {
            setting.value = chosen.unwrap_or(default.into());
            Reply::Flag(setting.value != 0.0)
        }
        (_, Some(default)) => {
            let (min, max) = (def.min.or_else_use(default.min(0.0)), def.max.or_else_use((2.0 * default).max(1.0)));
            if !(min..=max).contains(&default) {
                return Err(Diagnostic::error(format!(
                    "the `default`, {default}, must be from `min` to `max`: {min} to {max}"
                )));
            }
            (setting.value, setting.range) =
                (chosen.unwrap_or(default).clamp(min, max), Some([min, max, def.step.or_else_use(0.0)]));
            Reply::Number(setting.value)
        }
        _ => return Err(Diagnostic::error("a setting's `default` must be a number, `true` or `false`")),
    };
    access.host.settings.push(setting);
    Ok(reply)
}
