//! The tables with which a mod offers things to the player.

use crate::{
    diagnostic::{Diagnostic, Name},
    registry::{
        At, Field, FunctionId, Node, Read, Report, Value,
        read::{self, Table, record},
    },
    script::{
        offers::{Offer, OptionValues, Setting, SettingKind, SettingValue},
        player::plain_text,
    },
};

record! {
    /// The table that `silt.setting` takes, and that describes an option.
    SettingDef, "a setting or an option" needs default {
        /// Gives the value that it has until the player sets one: a number, `true` or `false`, or text.
        default: SettingValue,
        /// Gives the text that is shown when the pointer rests on it.
        description: Name,
        /// Lists the only values that it may have, which are offered as a menu.
        choices: Vec<SettingValue>,
        /// Says how the player is asked for text: on a line to type in, from a list of materials, or with a colour
        /// picker. By default it is as a colour if `default` is one, and as a material if `default` names one.
        kind: SettingKind,
        /// Sets the least number that the player can pick. Defaults to 0, or to `default` if that is less.
        min: f64,
        /// Sets the greatest number that the player can pick. Defaults to twice `default`, and at least 1.
        max: f64,
        /// Sets the gap between the numbers that the player can pick. Without it, any number in between will do.
        step: f64 [in 0.0..=1e9],
    }
}

record! {
    /// The table that `silt.control` takes.
    ControlDef, "a control" needs key {
        /// Names the key that works it until the player picks another, or a list of keys. A key is a letter, a digit,
        /// `Left`, `Right`, `Up`, `Down`, `Space`, `Enter`, `Shift`, `Backspace`, `Comma`, `Period`, `Minus`,
        /// `Semicolon`, `MouseLeft` or `MouseRight`.
        key: Vec<At<Name>>,
        /// Sets what the list of keys calls it. By default it is made from its id.
        name: Name,
        /// Gives the text that is shown when the pointer rests on it.
        description: Name,
    }
}

record! {
    /// The table that `silt.tool` takes.
    ToolDef, "a tool" {
        /// Sets what the palette calls it. By default it is made from its id.
        name: Name,
        /// Gives the text that is shown when the pointer rests on it.
        description: Name,
        /// Gives the path of a PNG in the mod, which the palette shows for it.
        icon: Name,
        /// Names the tab of the palette that it is on. Defaults to the mod's name.
        category: Name,
        /// If true, `on_use` runs on a click only, and not along a drag.
        once: bool,
        /// If true, `on_use` also runs in every tick, for as long as the mouse button is held.
        repeats: bool,
        /// Declares values that the player sets in the bar over the world. Each key is a name, and its value is a
        /// `SettingDef` or just a default. The hooks find them in `use.options`.
        options: Table<OptionDef>,
        /// Runs on a click and along a drag. It is given the cell under the pointer, the brush's radius in cells, and a
        /// table with `material`, `shift`, `secondary`, `from_x`, `from_y` and `options`.
        on_use: FunctionId,
        /// Runs when the mouse button comes up, with the same arguments as `on_use`. A tool needs this or `on_use`.
        on_release: FunctionId,
    }
}

record! {
    /// The table that `silt.button` takes.
    ButtonDef, "a button" needs on_press {
        /// Sets what the Mods menu calls it. By default it is made from its id.
        name: Name,
        /// Gives the text that is shown when the pointer rests on it, and in its form.
        description: Name,
        /// Declares values that a form asks the player for first. Each key is a name, and its value is a `SettingDef`
        /// or just a default.
        options: Table<OptionDef>,
        /// Runs when the player presses the button, and is given the values of its options. What it does is one step to
        /// undo.
        on_press: FunctionId,
    }
}

record! {
    /// The table that `silt.view` takes.
    ViewDef, "a view" needs on_draw {
        /// Sets what the View menu calls it. By default it is made from its id.
        name: Name,
        /// Gives the text that is shown when the pointer rests on it.
        description: Name,
        /// Runs for every picture while the view is on, to draw over the world. It may read the world, but not change
        /// it.
        on_draw: FunctionId,
    }
}

record! {
    /// The table that `silt.generator` takes.
    GeneratorDef, "a generator" needs on_generate {
        /// Sets what New world calls it. By default it is made from its id.
        name: Name,
        /// Describes it for the player, in one line.
        description: Name,
        /// Declares values that the player sets in New world. Each key is a name, and its value is a `SettingDef` or
        /// just a default.
        options: Table<OptionDef>,
        /// Runs once to fill the new, empty world, and is given the values of its options. It may do as much work as a
        /// scene.
        on_generate: FunctionId,
    }
}

/// An option as it was written: a [`SettingDef`], or its default alone.
#[derive(Clone, Debug)]
pub struct OptionDef(SettingDef);

impl Read for OptionDef {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        if matches!(node.value, Value::List(_)) {
            let error = Diagnostic::error("an option cannot be a list").at(&node.place);
            report.push(error.help("for a menu, write { default = \"a\", choices = { \"a\", \"b\" } }"));
            return None;
        }
        if node.entries().is_some() {
            return SettingDef::read(node, report).map(Self);
        }
        Some(Self(SettingDef { default: Some(At::read(node, report)?), ..SettingDef::default() }))
    }
}

impl SettingDef {
    /// Makes the setting `name` of the mod `owner`. It fails unless the default is a value that the setting may have.
    pub fn compile(&self, owner: &Name, name: &Name) -> Result<Setting, Diagnostic> {
        let default = self.default.as_ref().ok_or_else(|| Diagnostic::error("a setting needs `default`"))?;
        let choices = self.choices.value().unwrap_or_default();
        let range = match default.value {
            SettingValue::Number(number) if choices.is_empty() => Some(self.range_around(number)?),
            _ => None,
        };
        if choices.iter().any(|choice| std::mem::discriminant(choice) != std::mem::discriminant(&default.value)) {
            return Err(Diagnostic::error("all `choices` must be of the same type as `default`").at(&default.place));
        }
        let setting = Setting {
            owner: owner.clone(),
            name: name.clone(),
            description: text_of(&self.description),
            default: default.value.clone(),
            value: default.value.clone(),
            range,
            choices,
            kind: self.kind.value(),
        };
        setting.check(&setting.default).map_err(|error| error.at(&default.place))?;
        Ok(setting)
    }

    /// The least value of a numeric setting, the greatest and the step. It fails unless `default` lies between them.
    fn range_around(&self, default: f64) -> Result<[f64; 3], Diagnostic> {
        let min = self.min.or_else_use(default.min(0.0));
        let max = self.max.or_else_use((2.0 * default).max(1.0));
        if !(min..=max).contains(&default) {
            let message = format!("the `default`, {default}, must be from `min` to `max`: {min} to {max}");
            return Err(Diagnostic::error(message));
        }
        Ok([min, max, self.step.or_else_use(0.0)])
    }
}

/// The text of an optional field, as it is shown. It is empty if the field was left out.
pub fn text_of(field: &Option<At<Name>>) -> Name {
    field.as_ref().map(|text| plain_text(text)).unwrap_or_default()
}

/// Compiles an `options` field. They are put in the order in which they are written, which a Lua table has lost.
pub fn compile_options(options: &Option<At<Table<OptionDef>>>, owner: &Name) -> Result<Vec<Setting>, Diagnostic> {
    let mut rows: Vec<&(At<Name>, OptionDef)> = read::rows(options).iter().collect();
    rows.sort_by_cached_key(|(name, _)| name.place.line_and_column());
    rows.into_iter().map(|(name, OptionDef(def))| def.compile(owner, name)).collect()
}

/// Reads the values that a script gives for the options of `offer`. Any that the player could not set is an error.
pub fn read_option_values<T>(offer: &Offer<T>, node: &Node) -> Result<OptionValues, Diagnostic> {
    let mut values = OptionValues::new();
    for (name, value) in Table::<SettingValue>::read_or_fail(node)?.0 {
        let Some(option) = offer.options.iter().find(|option| option.name == name.value) else {
            let error = Diagnostic::error(format!("`{}` has no option `{}`", offer.id, name.value));
            return Err(error.suggest(&name, offer.options.iter().map(|option| &*option.name)));
        };
        option.check(&value)?;
        values.insert(name.value, value);
    }
    Ok(values)
}

record! {
    /// The last argument of `world.use_tool`.
    ToolUseDef, "`world.use_tool`" {
        /// Names the material that the tool is told is chosen in the palette.
        material: Name,
        /// If true, the tool is told that Shift is down.
        shift: bool,
        /// If true, the tool is told that it is used with the right mouse button.
        secondary: bool,
        /// Gives the column at which the drag began. Defaults to `x`.
        from_x: i64 [in -1e8..=1e8],
        /// Gives the row at which the drag began. Defaults to `y`.
        from_y: i64 [in -1e8..=1e8],
        /// Gives values to the tool's options, by name. The rest have their defaults.
        options: Node,
        /// If true, the mouse button stays down, so that `on_release` does not run.
        held: bool,
    }
}
