//! The small value types of the schema that can be written in more than one way.

use super::{
    node::{Node, Value},
    read::{At, Read, Report, Table, expected},
};
use crate::diagnostic::{Diagnostic, Name};

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let digits = text.strip_prefix('#').and_then(|hex| {
            hex.chars().map(|digit| digit.to_digit(16).map(|value| value as u8)).collect::<Option<Vec<u8>>>()
        });
        let mut rgba = [255; 4];
        match digits {
            Some(digits) if matches!(digits.len(), 3 | 4 | 6 | 8) => {
                let per_channel = if digits.len() < 6 { 1 } else { 2 };
                for (channel, pair) in rgba.iter_mut().zip(digits.chunks(per_channel)) {
                    *channel = pair[0] * 16 + pair[per_channel - 1];
                }
                Ok(Self(rgba))
            }
            _ => Err(Diagnostic::error(format!("`{text}` is not a colour"))
                .help(r##"write "#rgb", "#rrggbb" or "#rrggbbaa""##)),
        }
    }

    pub fn hex(self) -> String {
        let shown = if self.0[3] == 255 { 3 } else { 4 };
        self.0[..shown].iter().fold("#".into(), |text, channel| format!("{text}{channel:02x}"))
    }
}

impl Read for Color {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        let Some(text) = node.text() else { return expected(r##"a colour, such as "#ff8800""##, node, report) };
        Self::parse(text).map_err(|error| report.push(error.at(&node.place))).ok()
    }
}

/// `(x, y)`, `[x, y]` or `(x: …, y: …)`.
#[derive(Clone, Copy, Debug)]
pub struct Vector(pub [f32; 2]);

impl Read for Vector {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match (node.items(), node.get("x"), node.get("y")) {
            ([x, y], ..) | (_, Some(x), Some(y)) => Some(Self([f32::read(x, report)?, f32::read(y, report)?])),
            _ => expected("two numbers, x and y", node, report),
        }
    }
}

/// Terms such as `water`, `#metal`, `*` and `!glass`.
pub type MatchDef = Vec<At<Name>>;

/// Materials or `$field`s, each with a weight.
#[derive(Clone, Debug)]
pub struct ProductDef(pub Vec<(At<Name>, f32)>);

impl ProductDef {
    pub fn reads_a_field(&self) -> bool {
        self.0.iter().any(|(name, _)| name.starts_with('$'))
    }
}

impl Read for ProductDef {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        let before = report.len();
        let choices: Vec<_> = match &node.value {
            Value::Map(_) => {
                // A Lua table has no order, and RON must roll the same.
                let mut weights = Table::<f32>::read(node, report)?.0;
                weights.sort_by(|(a, _), (b, _)| a.value.cmp(&b.value));
                weights
            }
            _ => Vec::<At<Name>>::read(node, report)?.into_iter().map(|name| (name, 1.0)).collect(),
        };
        for (name, weight) in choices.iter().filter(|(_, weight)| *weight < 0.0) {
            report.push(Diagnostic::error(format!("a weight cannot be negative, but is {weight}")).at(&name.place));
        }
        if report.len() == before && choices.iter().all(|(_, weight)| *weight == 0.0) {
            report.push(Diagnostic::error("a product needs a material with a weight above 0").at(&node.place));
        }
        (report.len() == before).then_some(Self(choices))
    }
}

/// The value of a state field, as written.
#[derive(Clone, Debug)]
pub enum StateDef {
    Number(f32),
    Flag(bool),
    Material(Name),
}

impl Read for StateDef {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match &node.value {
            Value::Number(_) => f32::read(node, report).map(Self::Number),
            Value::Flag(flag) => Some(Self::Flag(*flag)),
            Value::Text(name) => Some(Self::Material(name.clone())),
            _ => expected("a number, `true`, `false` or a material's name", node, report),
        }
    }
}
