//! What crosses between Lua and Rust: arguments, replies and failures.

use super::vm::{Pinned, Slot};
use crate::{
    diagnostic::{Diagnostic, Name},
    registry::{Registry, StateValue},
    world::Pos,
};

#[derive(Clone, Copy)]
pub enum Arg<'a> {
    Nil,
    Flag(bool),
    Number(f64),
    Text(&'a str),
    Table(Slot<'a>),
    Function(Slot<'a>),
    Other,
}

impl Arg<'_> {
    /// For "…, but is …".
    pub fn describe(&self) -> String {
        match self {
            Self::Nil => "nil".into(),
            Self::Flag(flag) => flag.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => format!("{:?}", &text[..text.floor_char_boundary(60)]),
            Self::Table(_) => "a table".into(),
            Self::Function(_) => "a function".into(),
            Self::Other => "a value of another type".into(),
        }
    }
}

pub enum Reply {
    Nothing,
    Nil,
    Flag(bool),
    Number(f64),
    Pair([f64; 2]),
    Text(Name),
    Pinned(Pinned),
    List(Vec<Reply>),
    Record(Vec<(Name, Reply)>),
    /// A list of `{x=, y=}`.
    Points(Vec<Pos>),
}

impl Reply {
    pub fn pair<T: Into<f64>>(pair: [T; 2]) -> Self {
        Self::Pair(pair.map(Into::into))
    }

    pub fn numbers<T: Into<f64>, const N: usize>(fields: [(&str, T); N]) -> Self {
        Self::Record(fields.into_iter().map(|(name, number)| (name.into(), Self::Number(number.into()))).collect())
    }

    pub fn state(value: StateValue, registry: &Registry) -> Self {
        match value {
            StateValue::Number(number) => Self::Number(number.into()),
            StateValue::Flag(flag) => Self::Flag(flag),
            StateValue::Material(id) => Self::Text(registry[id].id.clone()),
        }
    }
}

/// A line of a running function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub path: String,
    pub line: usize,
}

/// A call into Lua that raised an error.
#[derive(Debug)]
pub struct Failure {
    /// `None` if what was raised is not text.
    pub message: Option<String>,
    /// Innermost first.
    pub trace: Vec<Frame>,
    pub out_of_memory: bool,
}

impl Failure {
    /// Lua errors are plain text, so advice travels after this.
    pub const HELP: &str = "\nhelp: ";

    pub fn encode(error: &Diagnostic) -> String {
        let position = error.place().map(|place| format!("{}:{}: ", place.source.path, place.line_and_column().0));
        let message = position.unwrap_or_default() + error.message();
        error.advice().into_iter().fold(message, |message, help| message + Self::HELP + help)
    }
}
