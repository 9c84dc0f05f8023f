//! The names of the keys that a control can have.

use crate::diagnostic::{Diagnostic, Name};

/// The keys other than letters and digits. The function keys, Escape, Tab and Ctrl are the game's own.
const OTHERS: [&str; 14] = [
    "Left",
    "Right",
    "Up",
    "Down",
    "Space",
    "Enter",
    "Shift",
    "Backspace",
    "Comma",
    "Period",
    "Minus",
    "Semicolon",
    "MouseLeft",
    "MouseRight",
];

/// The name of every key.
pub fn all() -> impl Iterator<Item = String> {
    ('A'..='Z').chain('0'..='9').map(String::from).chain(OTHERS.map(String::from))
}

/// The key that `written` means, in any case.
pub fn find(written: &str) -> Result<Name, Diagnostic> {
    match all().find(|name| name.eq_ignore_ascii_case(written)) {
        Some(name) => Ok(name.into()),
        None => Err(Diagnostic::error(format!("`{written}` is not a key that a control can have"))
            .help(format!("write a letter, a digit, or one of {}", OTHERS.join(", ")))),
    }
}
