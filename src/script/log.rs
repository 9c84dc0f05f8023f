//! The *log* is what the console shows: the latest lines that were printed, typed or reported as errors.
//!
//! Each thread has its own. It belongs to no VM, so it lasts through a reload.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
};

use crate::{diagnostic::Diagnostic, platform::terminal};

/// The log keeps this many lines, and drops the oldest to make room.
const MOST_LINES: usize = 400;
/// The log cuts a line to this many bytes. Standard output gets all of it.
const LONGEST_LINE: usize = 2_000;

/// Where a line came from, which decides how the console shows it.
#[derive(Clone, Copy)]
pub enum Tone {
    /// A script printed it or returned it.
    Printed,
    /// The player typed it into the console.
    Typed,
    /// It reports an error.
    Fault,
}

thread_local! {
    /// The lines, oldest first.
    static LINES: RefCell<VecDeque<(Tone, String)>> = const { RefCell::new(VecDeque::new()) };
    /// Whether printed lines are kept off standard output.
    static IS_MUTE: Cell<bool> = const { Cell::new(false) };
}

/// Keeps what scripts on this thread print off standard output, from now on.
pub fn mute() {
    IS_MUTE.set(true);
}

/// Adds a line that a script has printed, and writes it to standard output unless this thread is mute.
pub fn print(line: &str) {
    add(Tone::Printed, line);
    if !IS_MUTE.get() {
        terminal::print_verbatim(line);
    }
}

/// Adds a line to the log alone.
pub fn add(tone: Tone, line: &str) {
    let shortened = &line[..line.floor_char_boundary(LONGEST_LINE)];
    LINES.with_borrow_mut(|lines| {
        if lines.len() >= MOST_LINES {
            lines.pop_front();
        }
        lines.push_back((tone, shortened.to_owned()));
    });
}

/// Adds what a line in the console has returned, if anything, or why it failed.
pub fn add_outcome(outcome: Result<String, Diagnostic>) {
    match outcome {
        Ok(results) if results.is_empty() => {}
        Ok(results) => add(Tone::Printed, &results),
        Err(error) => add(Tone::Fault, &error.to_string()),
    }
}

/// Calls `visit` with each line, oldest first. It must not add to the log.
pub fn each(mut visit: impl FnMut(Tone, &str)) {
    LINES.with_borrow(|lines| {
        for (tone, line) in lines {
            visit(*tone, line);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_400_lines_are_kept_and_each_is_cut() {
        for number in 0..401 {
            add(Tone::Printed, &format!("{number:<3000}"));
        }
        let mut lines = Vec::new();
        each(|_, line| lines.push(line.to_owned()));
        assert_eq!((lines.len(), lines[0].trim()), (400, "1"));
        assert!(lines.iter().all(|line| line.len() == 2_000));
    }
}
