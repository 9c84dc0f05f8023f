//! A *setting* is a value that the player chooses. An *option* of a tool, a button or a generator is one too.

use std::fmt;

use super::OptionValues;
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
    registry::{
        Color, Node, Read, Registry, Report, Value,
        read::{choice, expected},
    },
    script::vm::Reply,
};

choice! {
    /// What the text of a setting stands for, which decides how the player is asked for it.
    SettingKind {
        /// It is typed.
        Text,
        /// It is the name of a material, and is picked from a menu.
        Material,
        /// It is written as `#rrggbb`, and is picked from a colour picker.
        Color,
    }
}

/// The value of a setting.
#[derive(Clone, Debug, PartialEq)]
pub enum SettingValue {
    Number(f64),
    Flag(bool),
    Text(Name),
}

impl SettingValue {
    /// The value as Lua gets it.
    pub fn reply(&self) -> Reply {
        match self {
            Self::Number(number) => Reply::Number(*number),
            Self::Flag(flag) => Reply::Flag(*flag),
            Self::Text(text) => Reply::Text(text.clone()),
        }
    }
}

impl fmt::Display for SettingValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Flag(flag) => flag.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

impl Read for SettingValue {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match &node.value {
            Value::Number(_) => f64::read(node, report).map(Self::Number),
            Value::Flag(flag) => Some(Self::Flag(*flag)),
            Value::Text(text) => Some(Self::Text(text.clone())),
            _ => expected("a number, `true`, `false` or text", node, report),
        }
    }
}

/// A value that the player chooses, and what it may be.
#[derive(Clone)]
pub struct Setting {
    pub owner: Name,
    pub name: Name,
    pub description: Name,
    /// Its value until the player sets one. Any other has the same type.
    pub default: SettingValue,
    /// What `silt.setting` has returned. For an option it is the default.
    pub value: SettingValue,
    /// The least value, the most and the step, for a number that has no `choices`.
    pub range: Option<[f64; 3]>,
    /// The only values that it may have. If there are none, any will do.
    pub choices: Vec<SettingValue>,
    /// What its text stands for, if the mod has said.
    pub kind: Option<SettingKind>,
}

impl Setting {
    /// Its full id, as `mod:name`.
    pub fn id(&self) -> String {
        format!("{}:{}", self.owner, self.name)
    }

    /// What its text stands for. Unless the mod has said, the default shows that.
    pub fn kind_in(&self, registry: &Registry) -> SettingKind {
        match (&self.default, self.kind) {
            (_, Some(kind)) => kind,
            (SettingValue::Text(text), _) if Color::parse(text).is_ok() => SettingKind::Color,
            (SettingValue::Text(text), _) if matches!(registry.resolve(text, &self.owner), Ok(Some(_))) => {
                SettingKind::Material
            }
            _ => SettingKind::Text,
        }
    }

    /// The value that an option has among `values`, if that is one which it may have, and otherwise its default.
    pub fn value_in<'a>(&'a self, values: &'a OptionValues) -> &'a SettingValue {
        values.get(&self.name).filter(|value| self.check(value).is_ok()).unwrap_or(&self.default)
    }

    /// Reads a value as it is typed on the command line, and checks it.
    pub fn parse(&self, text: &str) -> Result<SettingValue, Diagnostic> {
        let typed = match self.default {
            SettingValue::Number(_) => text.parse().ok().map(SettingValue::Number),
            SettingValue::Flag(_) => text.parse().ok().map(SettingValue::Flag),
            SettingValue::Text(_) => None,
        };
        let value = typed.unwrap_or(SettingValue::Text(text.into()));
        self.check(&value)?;
        Ok(value)
    }

    /// Fails unless the setting may have this value.
    pub fn check(&self, value: &SettingValue) -> Result<(), Diagnostic> {
        let (fits, wanted) = match (&self.default, value, self.range) {
            _ if !self.choices.is_empty() => {
                let choices: Vec<String> = self.choices.iter().map(ToString::to_string).collect();
                (self.choices.contains(value), format!("one of {}", choices.join(", ")))
            }
            (_, _, Some([least, most, _])) => {
                let fits = matches!(value, SettingValue::Number(number) if (least..=most).contains(number));
                (fits, format!("a number from {least} to {most}"))
            }
            (SettingValue::Text(_), SettingValue::Text(text), _) if self.kind == Some(SettingKind::Color) => {
                (Color::parse(text).is_ok(), "a colour, such as \"#ff8800\"".into())
            }
            (SettingValue::Text(_), _, _) => {
                let fits = matches!(value, SettingValue::Text(text) if text.chars().count() <= limits::TEXT_LENGTH);
                (fits, format!("text of up to {} characters", limits::TEXT_LENGTH))
            }
            _ => (matches!(value, SettingValue::Flag(_)), "`true` or `false`".into()),
        };
        if fits {
            Ok(())
        } else {
            Err(Diagnostic::error(format!("`{}` must be {wanted}, but is `{value}`", self.name)))
        }
    }
}
