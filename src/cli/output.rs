//! How subcommands print, and how they end. Results go to standard output, and diagnostics to standard error.

use std::fmt::Display;

use annotate_snippets::Renderer;
use serde_json::{Map, Value};

use crate::{diagnostic::Diagnostic, game::Timings, platform::terminal};

/// Whether a subcommand found all well, or else the one error that stopped it, which has not been printed yet.
pub type Outcome = Result<bool, Diagnostic>;

/// Prints diagnostics to standard error, in colour if that is a terminal.
pub fn print_diagnostics(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        terminal::print_aside(&format!("{}\n", diagnostic.render(&Renderer::styled())));
    }
}

/// Whether any of them is more than a warning.
pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}

/// Prints a line to standard output.
pub fn print_line(line: impl Display) {
    terminal::print(&line.to_string());
}

/// A number with its noun, such as "1 mod" or "2 mods".
pub fn counted(count: usize, noun: &str) -> String {
    let plural_ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural_ending}")
}

/// The mean milliseconds that each stage takes in a tick, as a JSON object.
pub fn stages_json(timings: &Timings) -> Map<String, Value> {
    timings.per_tick().map(|(stage, milliseconds)| (stage.into(), milliseconds.into())).collect()
}
