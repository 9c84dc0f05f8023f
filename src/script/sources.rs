//! Turns Lua's errors into diagnostics that show the line at fault.
//!
//! Lua names a line by a [`Frame`], which is only a path and a number. [`Sources`] keeps the text of every file that
//! has been compiled, and so can turn a frame into a [`Place`].

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    vm::{Failure, Frame},
    withheld,
};
use crate::{
    diagnostic::{Diagnostic, Place, Source, typography_advice},
    limits,
};

/// The chunk name of the engine's own Lua, whose lines mean nothing to a modder.
pub const PRELUDE: &str = "prelude";

/// A script's error is cut to this many bytes, since a script may raise a string of any size.
const LONGEST_MESSAGE: usize = 2_000;

/// Syntax that Lua 5.4 has and Luau lacks, each with the help for a syntax error on a line that holds it.
const LUA_5_4_SYNTAX: [(&str, &str); 7] = [
    ("goto ", "Luau has no `goto`: use `continue`, `break` or a function"),
    ("<const>", "Luau has no `<const>`: leave it out"),
    ("<close>", "Luau has no `<close>`: leave it out"),
    ("<<", "Luau has no `<<`: use `bit32.lshift`"),
    (">>", "Luau has no `>>`: use `bit32.rshift`"),
    (" & ", "Luau has no `&`: use `bit32.band`"),
    (" | ", "Luau has no `|`: use `bit32.bor`"),
];

/// The Lua files that have been compiled, by their paths.
#[derive(Default)]
pub struct Sources(FxHashMap<String, Arc<Source>>);

impl Sources {
    /// Adds a file, in place of any that has the same path.
    pub fn add(&mut self, source: &Arc<Source>) {
        self.0.insert(source.path.clone(), source.clone());
    }

    /// The line of the innermost frame of `trace` that is in a script. Natives and the prelude are passed over.
    pub fn place<'a>(&self, trace: impl IntoIterator<Item = &'a Frame>) -> Option<Place> {
        trace.into_iter().find_map(|frame| {
            let source = self.0.get(&frame.path)?;
            Some(Place::line(source, frame.line))
        })
    }

    /// Describes an error that a script has raised. `fallback` is blamed if the failure names no place.
    ///
    /// The text of an error has up to three parts, as in `path:line: message`, and then `help: advice` on a new line.
    pub fn explain(&self, failure: &Failure, fallback: &Place) -> Diagnostic {
        let text = failure.message.as_deref().unwrap_or("the script raised an error that is not text");
        let text = &text[..text.floor_char_boundary(LONGEST_MESSAGE)];
        let (position, text) = self.split_position(text);
        let (message, help) = match text.split_once(Failure::HELP) {
            Some((message, help)) => (message, Some(help)),
            None => (text, uncalled_function_advice(text)),
        };

        let frames = position.iter().chain(&failure.trace);
        let mut place = self.place(frames).unwrap_or_else(|| fallback.clone());
        if let Some(quoted) = first_quoted(message) {
            place = place.narrowed_to(quoted);
        }

        let error = if failure.out_of_memory {
            Diagnostic::error(format!("Lua ran out of memory: the limit is {} MiB", limits::LUA_MEMORY >> 20))
        } else {
            Diagnostic::error(message)
        };
        let error = self.with_traceback(error.at(&place), &place, &failure.trace);
        let (line_number, _) = place.line_and_column();
        match help.or_else(|| withheld::advice_for_error(message, &place.source.text[place.source.line(line_number)])) {
            Some(help) => error.help(help),
            None => error,
        }
    }

    /// Adds a note for each of the calls that led to `place`. Of a function that calls itself, one call is shown.
    fn with_traceback(&self, mut error: Diagnostic, place: &Place, trace: &[Frame]) -> Diagnostic {
        let (line, _) = place.line_and_column();
        let mut calls: Vec<&Frame> = trace.iter().filter(|frame| self.0.contains_key(&frame.path)).collect();
        calls.dedup();
        let blamed = calls.iter().position(|frame| frame.path == place.source.path && frame.line == line);
        for frame in calls.iter().skip(blamed.map_or(0, |index| index + 1)) {
            error = error.note(format!("called from {}:{}", frame.path, frame.line));
        }
        error
    }

    /// Describes a syntax error in `source`, whose `message` is as the compiler gave it.
    pub fn explain_syntax(&self, message: &str, source: &Arc<Source>) -> Diagnostic {
        let failure = Failure { message: Some(message.to_owned()), trace: Vec::new(), out_of_memory: false };
        let error = self.explain(&failure, &Place::line(source, 1));

        let (position, _) = self.split_position(message);
        let line_number = position.map_or(1, |frame| frame.line);
        let line = &source.text[source.line(line_number)];
        match typography_advice(line).or_else(|| lua_5_4_advice(line)) {
            Some(help) => error.help(help),
            None => error,
        }
    }

    /// Splits off the `path:line: ` that Lua puts before a message, if there is one. A path may itself hold `: `, so
    /// each is tried, until what comes before it names a known file.
    fn split_position<'a>(&self, message: &'a str) -> (Option<Frame>, &'a str) {
        for (end, separator) in message.match_indices(": ") {
            let Some((path, line)) = message[..end].rsplit_once(':') else { continue };
            let Ok(line) = line.parse() else { continue };
            if path == PRELUDE || self.0.contains_key(path) {
                return (Some(Frame { path: path.to_owned(), line }), &message[end + separator.len()..]);
            }
        }
        (None, message)
    }
}

/// The first word that `message` quotes. The engine quotes with backticks, and Luau with single quotes.
fn first_quoted(message: &str) -> Option<&str> {
    message.split(['`', '\'']).nth(1).filter(|quoted| !quoted.is_empty())
}

/// Help for Luau's errors about a function that was used as a value, such as "attempt to compare function < number".
fn uncalled_function_advice(message: &str) -> Option<&'static str> {
    let is_uncalled = message.starts_with("attempt to") && message.contains("function") && !message.contains("call");
    is_uncalled.then_some("a function was not called: it is `cell.temp(0, 0)`, say, and not `cell.temp`")
}

/// Help for a line with a syntax error, if the line seems to have been written for Lua 5.4.
fn lua_5_4_advice(line: &str) -> Option<&'static str> {
    let (_, help) = LUA_5_4_SYNTAX.into_iter().find(|(written, _)| line.contains(written))?;
    Some(help)
}
