//! The plain values that cross from Rust to Lua and back.

use std::ffi::c_int;

use crate::{
    diagnostic::{Diagnostic, Name},
    registry::{Registry, StateValue},
    world::Pos,
};

/// A Lua value that is kept alive for as long as its VM.
#[derive(Clone, Copy, Debug)]
pub struct Pinned(pub(super) c_int);

/// The C functions of `callbacks` that are pinned when a VM is made, since making one later could raise an error.
#[derive(Clone, Copy)]
pub(super) struct Trampolines {
    pub record_trace: Pinned,
    pub pin_argument: Pinned,
    pub call_with_replies: Pinned,
}

/// What a native function returns to Lua, or what a hook is called with.
pub enum Reply {
    /// No value at all.
    Nothing,
    Nil,
    Flag(bool),
    Number(f64),
    /// Two numbers, as two values.
    Pair([f64; 2]),
    /// Four numbers, as four values.
    Four([f32; 4]),
    Text(Name),
    Pinned(Pinned),
    /// A table with the keys 1, 2, 3 and so on.
    List(Vec<Reply>),
    /// A table with named fields.
    Record(Vec<(Name, Reply)>),
    /// A list of tables with the fields `x` and `y`.
    Points(Vec<Pos>),
}

impl Reply {
    pub fn pair<T: Into<f64>>(pair: [T; 2]) -> Self {
        Self::Pair(pair.map(Into::into))
    }

    /// A record whose fields are all numbers.
    pub fn numbers<T: Into<f64>, const N: usize>(fields: [(&str, T); N]) -> Self {
        Self::Record(fields.into_iter().map(|(name, number)| (name.into(), Self::Number(number.into()))).collect())
    }

    /// The value of a state field. A material is given by its id.
    pub fn state(value: StateValue, registry: &Registry) -> Self {
        match value {
            StateValue::Number(number) => Self::Number(number.into()),
            StateValue::Flag(flag) => Self::Flag(flag),
            StateValue::Material(id) => Self::Text(registry[id].id.clone()),
        }
    }

    /// Whether Lua needs memory to take it, and so may fail to.
    #[inline(always)]
    pub(super) fn allocates(&self) -> bool {
        matches!(self, Self::Text(_) | Self::List(_) | Self::Record(_) | Self::Points(_))
    }
}

/// A line of a script.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub path: String,
    pub line: usize,
}

/// Why a call into Lua did not return.
#[derive(Debug)]
pub struct Failure {
    /// What was raised, or `None` if that is not text.
    pub message: Option<String>,
    /// The lines that led to it, innermost first.
    pub trace: Vec<Frame>,
    pub out_of_memory: bool,
}

impl Failure {
    /// Lua errors are plain text, so advice travels in the message, after this.
    pub const HELP: &str = "\nhelp: ";

    /// Writes an error as the text that Lua raises.
    pub fn encode(error: &Diagnostic) -> String {
        let mut text = String::new();
        if let Some(place) = error.place() {
            let (line, _) = place.line_and_column();
            text = format!("{}:{line}: ", place.source.path);
        }
        text += error.message();
        if let Some(advice) = error.advice() {
            text += Self::HELP;
            text += advice;
        }
        text
    }
}
