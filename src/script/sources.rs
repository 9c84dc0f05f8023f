//! The Lua files that have been compiled, so that a failure can be shown with its line.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::vm::{Failure, Frame};
use crate::{
    diagnostic::{Diagnostic, Place, Source},
    limits,
};

/// The chunk name of the engine's own Lua, whose lines mean nothing to a modder.
pub const PRELUDE: &str = "prelude";

#[derive(Default)]
pub struct Sources(FxHashMap<String, Arc<Source>>);

impl Sources {
    pub fn add(&mut self, source: &Arc<Source>) {
        self.0.insert(source.path.clone(), source.clone());
    }

    /// The innermost of these frames that is in a script.
    pub fn place<'a>(&self, trace: impl IntoIterator<Item = &'a Frame>) -> Option<Place> {
        trace.into_iter().find_map(|frame| Some(Place::line(self.0.get(&frame.path)?, frame.line)))
    }

    /// Splits off the `path:line: ` that Lua puts before a message.
    fn split_position<'a>(&self, message: &'a str) -> (Option<Frame>, &'a str) {
        let split = message.match_indices(": ").find_map(|(end, _)| {
            let (path, line) = message[..end].rsplit_once(':')?;
            let frame = Frame { path: path.to_owned(), line: line.parse().ok()? };
            (path == PRELUDE || self.0.contains_key(path)).then(|| (Some(frame), &message[end + 2..]))
        });
        split.unwrap_or((None, message))
    }

    /// `fallback` is blamed where the failure names no place.
    pub fn explain(&self, failure: &Failure, fallback: &Place) -> Diagnostic {
        const LONGEST_MESSAGE: usize = 2_000;
        let text = failure.message.as_deref().unwrap_or("the script raised an error that is not text");
        let (position, text) = self.split_position(&text[..text.floor_char_boundary(LONGEST_MESSAGE)]);
        let (message, help) =
            text.split_once(Failure::HELP).map_or((text, None), |(message, help)| (message, Some(help)));
        let mut place = self.place(position.iter().chain(&failure.trace)).unwrap_or_else(|| fallback.clone());
        if let Some(quoted) = message.split(['`', '\'']).nth(1).filter(|quoted| !quoted.is_empty()) {
            place = place.narrowed_to(quoted);
        }
        let error = match failure.out_of_memory {
            true => Diagnostic::error(format!("Lua ran out of memory: the limit is {} MiB", limits::LUA_MEMORY >> 20)),
            false => Diagnostic::error(message),
        };
        let is_uncalled =
            message.starts_with("attempt to") && message.contains("function") && !message.contains("call");
        let help = help
            .or(is_uncalled.then_some("a function was not called: it is `cell.temp(0, 0)`, say, and not `cell.temp`"));
        help.into_iter().fold(error.at(&place), Diagnostic::help)
    }

    /// `message` is as the compiler gave it.
    pub fn explain_syntax(&self, message: &str, source: &Arc<Source>) -> Diagnostic {
        let failure = Failure { message: Some(message.to_owned()), trace: Vec::new(), out_of_memory: false };
        let error = self.explain(&failure, &Place::line(source, 1));
        let number = self.split_position(message).0.map_or(1, |frame| frame.line);
        let line = &source.text[source.line(number)];
        let habits = [
            ("goto ", "Luau has no `goto`: use `continue`, `break` or a function"),
            ("<const>", "Luau has no `<const>`: leave it out"),
            ("<close>", "Luau has no `<close>`: leave it out"),
            ("<<", "Luau has no `<<`: use `bit32.lshift`"),
            (">>", "Luau has no `>>`: use `bit32.rshift`"),
            (" & ", "Luau has no `&`: use `bit32.band`"),
            (" | ", "Luau has no `|`: use `bit32.bor`"),
        ];
        let habit = habits.into_iter().find(|(written, _)| line.contains(written)).map(|(_, help)| help);
        crate::diagnostic::typography_advice(line).or(habit).into_iter().fold(error, Diagnostic::help)
    }
}
