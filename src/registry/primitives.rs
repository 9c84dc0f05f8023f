//! How numbers, flags, text, functions and lists are read out of a [`Node`].

use super::{
    node::{FunctionId, Node, Value},
    read::{Read, Report, expected},
};
use crate::diagnostic::Name;

/// An `f32` nearer to 0 than this is read as 0. A much smaller one would pass for not being 0, and yet its square
/// would be 0 and its inverse infinite.
const SMALLEST_MAGNITUDE: f64 = 1e-18;

impl Read for f32 {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match node.value {
            Value::Number(number) if number.abs() < SMALLEST_MAGNITUDE => Some(0.0),
            Value::Number(number) if (number as f32).is_finite() => Some(number as f32),
            Value::Number(_) => expected("a finite number", node, report),
            _ => expected("a number", node, report),
        }
    }
}

/// An `f64` must be finite as an `f32` too, but it keeps its full precision.
impl Read for f64 {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        f32::read(node, report)?;
        match node.value {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl Read for i64 {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match node.value {
            Value::Number(number) if number.fract() == 0.0 => Some(number as i64),
            _ => expected("a whole number", node, report),
        }
    }
}

impl Read for bool {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match node.value {
            Value::Flag(flag) => Some(flag),
            _ => expected("`true` or `false`", node, report),
        }
    }
}

impl Read for Name {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match &node.value {
            Value::Text(text) => Some(text.clone()),
            _ => expected("text in double quotes", node, report),
        }
    }
}

impl Read for FunctionId {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        match node.value {
            Value::Function(function) => Some(function),
            _ => expected("a Lua function", node, report),
        }
    }
}

/// A field of this type is left as it is, to be read later.
impl Read for Node {
    fn read(node: &Node, _: &mut Report) -> Option<Self> {
        Some(node.clone())
    }
}

/// A single value stands for a list of one. One faulty item fails the whole list.
impl<T: Read> Read for Vec<T> {
    fn read(node: &Node, report: &mut Report) -> Option<Self> {
        // Every item is read before the list fails, so that all their faults are reported.
        let mut items = Vec::new();
        for item in node.items() {
            items.push(T::read(item, report));
        }
        items.into_iter().collect()
    }
}
