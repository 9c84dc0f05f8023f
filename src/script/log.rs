//! The latest lines that scripts have printed on this thread. It outlives their VM.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    io::Write,
};

const MOST_LINES: usize = 400;
const LONGEST_LINE: usize = 2_000;

#[derive(Clone, Copy)]
pub enum Tone {
    Printed,
    Typed,
    Fault,
}

thread_local! {
    static LINES: RefCell<VecDeque<(Tone, String)>> = const { RefCell::new(VecDeque::new()) };
    static IS_MUTE: Cell<bool> = const { Cell::new(false) };
}

/// Keeps what scripts on this thread print off standard output.
pub fn mute() {
    IS_MUTE.set(true);
}

pub fn print(line: &str) {
    add(Tone::Printed, line);
    if !IS_MUTE.get() {
        // A closed pipe is no fault of the script's.
        _ = writeln!(std::io::stdout(), "{line}");
    }
}

pub fn add(tone: Tone, line: &str) {
    LINES.with_borrow_mut(|lines| {
        lines.drain(..lines.len().saturating_sub(MOST_LINES - 1));
        lines.push_back((tone, line[..line.floor_char_boundary(LONGEST_LINE)].into()));
    });
}

/// Shows what a line in the console has returned, or why it failed.
pub fn add_outcome(outcome: Result<String, crate::diagnostic::Diagnostic>) {
    match outcome {
        Ok(results) if results.is_empty() => {}
        Ok(results) => add(Tone::Printed, &results),
        Err(error) => add(Tone::Fault, &error.to_string()),
    }
}

/// Shows `visit` each line, oldest first.
pub fn each(mut visit: impl FnMut(Tone, &str)) {
    LINES.with_borrow(|lines| lines.iter().for_each(|(tone, line)| visit(*tone, line)));
}
