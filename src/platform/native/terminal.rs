//! Standard output and standard error. Colours are left out unless they go to a terminal.

use std::io::Write;

pub use indicatif::ProgressBar;

/// Prints a line of results. A reader that has left, as `head` does, is no error.
pub fn print(line: &str) {
    _ = writeln!(anstream::stdout(), "{line}");
}

/// Prints a line of results byte for byte, with any codes for colour that it has.
pub fn print_verbatim(line: &str) {
    _ = writeln!(std::io::stdout(), "{line}");
}

/// Prints a line that is not a result, such as an error.
pub fn print_aside(line: &str) {
    _ = writeln!(anstream::stderr(), "{line}");
}
