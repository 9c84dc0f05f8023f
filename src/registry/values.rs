//! The small value types of the schema that can be written in more than one way.

use super::{
    node::{Node, Value},
    read::{At, Read, Report, Table, expected},
};
use crate::diagnostic::{Diagnostic, Name};

/// Red, green, blue and opacity, each from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// The opacity of a colour that is written without one.
    pub const OPAQUE: u8 = u8::MAX;

    /// Parses `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let digits = hex_digits(text).unwrap_or_default();
        let digits_per_channel = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => {
                let help = r##"write "#rgb", "#rrggbb" or "#rrggbbaa""##;
                return Err(Diagnostic::error(format!("`{text}` is not a colour")).help(help));
            }
        };
        let mut rgba = [0, 0, 0, Self::OPAQUE];
        for (channel, digits) in rgba.iter_mut().zip(digits.chunks(digits_per_channel)) {
            // A lone digit counts twice, so that `#f80` is `#ff8800`.
            *channel = digits[0] * 16 + digits[digits_per_channel - 1];
        }
        Ok(Self(rgba))
    }

    /// How much it hides of what is behind it, from 0 to 255.
    pub fn opacity(self) -> u8 {
        self.0[3]
    }

    /// Writes the colour as `#rrggbb`, or as `#rrggbbaa` if it is not opaque.
    pub fn hex(self) -> String {
        let [red, green, blue, opacity] = self.0;
        if opacity == Self::OPAQUE {
            format!("#{red:02x}{green:02x}{blue:02x}")
        } else {
            format!("#{red:02x}{green:02x}{blue:02x}{opacity:02x}")
        }
    }
}

/// The value of each digit, if `text` is a `#` followed by nothing but hexadecimal digits.
fn hex_digits(text: &str) -> Option<Vec<u8>> {
    let digits = text.strip_prefix('#')?.chars();
    digits.map(|digit| digit.to_digit(16).map(|value| value as u8)).collect()
}

impl Read for Color {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        let Some(text) = node.text() else { return expected(r##"a colour, such as "#ff8800""##, node, report) };
        match Self::parse(text) {
            Ok(color) => Some(color),
            Err(error) => {
                report.push(error.at(&node.place));
                None
            }
        }
    }
}

/// Two numbers, written as `(x, y)`, `[x, y]` or `(x: …, y: …)`.
#[derive(Clone, Copy, Debug)]
pub struct Vector(pub [f32; 2]);

impl Read for Vector {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        let [x, y] = if let [x, y] = node.items() {
            [x, y]
        } else if let (Some(x), Some(y)) = (node.get("x"), node.get("y")) {
            [x, y]
        } else {
            return expected("two numbers, x and y", node, report);
        };
        Some(Self([f32::read(x, report)?, f32::read(y, report)?]))
    }
}

/// A match as it was written: a list of terms such as `water`, `#metal`, `*` and `!glass`.
pub type MatchDef = Vec<At<Name>>;

/// A product as it was written: one name, a list of names with equal odds, or a map from names to weights.
#[derive(Clone, Debug)]
pub struct ProductDef(pub Vec<WeightedName>);

/// One of the choices of a [`ProductDef`].
#[derive(Clone, Debug)]
pub struct WeightedName {
    /// The name of a material, or `$` and the name of a state field that holds a material.
    pub name: At<Name>,
    /// The odds of this choice, relative to the others.
    pub weight: f32,
}

impl ProductDef {
    /// Whether any of its choices is a `$field`.
    pub fn reads_a_field(&self) -> bool {
        self.0.iter().any(|choice| choice.name.starts_with('$'))
    }
}

impl Read for ProductDef {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        let earlier_faults = report.len();
        let choices = read_choices(node, report)?;
        for choice in &choices {
            if choice.weight < 0.0 {
                let message = format!("a weight cannot be negative, but is {}", choice.weight);
                report.push(Diagnostic::error(message).at(&choice.name.place));
            }
        }
        if report.len() > earlier_faults {
            return None;
        }
        if choices.iter().all(|choice| choice.weight == 0.0) {
            report.push(Diagnostic::error("a product needs a material with a weight above 0").at(&node.place));
            return None;
        }
        Some(Self(choices))
    }
}

/// Reads the choices of a product, without checking their weights.
fn read_choices(node: &Node, report: &mut Report) -> Option<Vec<WeightedName>> {
    if !matches!(node.value, Value::Map(_)) {
        let names = Vec::<At<Name>>::read(node, report)?;
        return Some(names.into_iter().map(|name| WeightedName { name, weight: 1.0 }).collect());
    }
    let Table(rows) = Table::<f32>::read(node, report)?;
    let mut choices: Vec<_> = rows.into_iter().map(|(name, weight)| WeightedName { name, weight }).collect();
    // A Lua table has no order, and the same weights in RON must give the same material for the same random number.
    choices.sort_by(|a, b| a.name.value.cmp(&b.name.value));
    Some(choices)
}

/// The value of a state field as it was written, with a material still given by its name.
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
