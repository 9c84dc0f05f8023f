//! The text of a file that diagnostics can point into.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

/// The name of a mod, a definition or a field. It is cheap to clone.
pub type Name = Arc<str>;

/// The decoded text of one file.
#[derive(Debug)]
pub struct Source {
    /// The path as diagnostics show it.
    pub path: String,
    pub text: String,
    /// The mod that the file belongs to, which decides what a bare name in it means.
    pub owner: Name,
    /// The byte offset at which each line starts. It is worked out when it is first needed.
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Wraps the text so that every place in it can share it.
    pub fn new(path: impl Into<String>, text: impl Into<String>, owner: Name) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text: text.into(), owner, line_starts: OnceLock::new() })
    }

    /// The byte offset at which each line starts. There is always at least one line.
    pub(super) fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let after_breaks = self.text.match_indices('\n').map(|(offset, _)| offset + 1);
            std::iter::once(0).chain(after_breaks).collect()
        })
    }

    /// The bytes of a line, without its line break. Lines count from 1, and a number out of range gives the
    /// nearest line.
    pub fn line(&self, number: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts[number.clamp(1, starts.len()) - 1];
        let length = self.text[start..].lines().next().map_or(0, str::len);
        start..start + length
    }
}
