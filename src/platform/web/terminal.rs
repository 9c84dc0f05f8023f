//! What stands for a terminal: the browser's console.

use anstream::adapter::strip_str;

use super::page::{self, Span};

/// Prints a line of results.
pub fn print(line: &str) {
    print_verbatim(&strip_str(line).to_string());
}

/// Prints a line of results byte for byte, with any codes for colour that it has.
pub fn print_verbatim(line: &str) {
    page::print(&Span::of(line.as_bytes()), false);
}

/// Prints a line that is not a result, such as an error.
pub fn print_aside(line: &str) {
    page::print(&Span::of(strip_str(line).to_string().as_bytes()), true);
}

/// A console cannot redraw a line, so this shows nothing.
pub struct ProgressBar;

impl ProgressBar {
    pub fn new(_length: u64) -> Self {
        Self
    }

    pub fn inc(&self, _steps: u64) {}

    pub fn finish_and_clear(&self) {}
}
