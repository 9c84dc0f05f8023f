//! Positions in a source file.
//!
//! A RON value knows the exact bytes that it was parsed from. A Lua value carries no position: only the line of the
//! call that handed it over is known. Its place is that line and a *trail*, which is the keys and strings that lead
//! to the value. Each word of the trail is searched for from where the one before it was found:
//!
//! ```text
//! silt.material("slime", {       the line of the call, then the trail: slime
//!     burn = { into = "ash" },                                         burn, into, ash
//! })
//! ```
//!
//! The search is put off until a position is asked for, because most places are never shown.

use std::{fmt, ops::Range, sync::Arc};

use super::source::{Name, Source};

/// How many bytes past the end of its starting span a trail is followed. A word further away is not looked for.
const NEARBY_BYTES: usize = 4_000;

/// Where something was written.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    /// The bytes from which the trail starts. With no trail, they are the place itself.
    span: Range<usize>,
    /// The words that, looked up in turn from `span`, lead to a Lua value.
    trail: Vec<Name>,
}

impl Place {
    /// The place of the bytes `span` of `source`.
    pub fn new(source: &Arc<Source>, span: Range<usize>) -> Self {
        Self { source: source.clone(), span, trail: Vec::new() }
    }

    /// The place of a whole line, less its indentation. Lines count from 1.
    pub fn line(source: &Arc<Source>, number: usize) -> Self {
        let line = source.line(number);
        let unindented = source.text[line.clone()].trim_start();
        Self::new(source, line.end - unindented.len()..line.end)
    }

    /// The place of the next `word` from here on. If that is not written nearby, the place stays where it is.
    pub fn seek(&self, word: &Name) -> Self {
        let mut place = self.clone();
        place.trail.push(word.clone());
        place
    }

    /// Narrows the place of a line to `word`, if the word is on that very line.
    pub fn narrowed_to(mut self, word: &str) -> Self {
        if let Some(span) = find_word(&self.source.text[..self.span.end], self.span.start, word) {
            self.span = span;
        }
        self
    }

    /// The mod whose file the place is in.
    pub fn owner(&self) -> &Name {
        &self.source.owner
    }

    /// The bytes that the trail leads to. Words that cannot be found are passed over.
    pub(super) fn span(&self) -> Range<usize> {
        let text = &self.source.text;
        let nearby = &text[..text.floor_char_boundary(self.span.end + NEARBY_BYTES)];
        let mut span = self.span.clone();
        for word in &self.trail {
            if let Some(found) = find_word(nearby, span.start, word) {
                span = found;
            }
        }
        span
    }

    /// The line and the column at which the place starts. Both count from 1, and the column is in characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let start = self.span().start;
        let line_starts = self.source.line_starts();
        let line = line_starts.partition_point(|&line_start| line_start <= start);
        let column = self.source.text[line_starts[line - 1]..start].chars().count() + 1;
        (line, column)
    }
}

impl fmt::Display for Place {
    /// Writes `path:line:column`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(f, "{}:{line}:{column}", self.source.path)
    }
}

/// The bytes of the first `word` in `text`, from the byte `from` on, that is not part of a longer word.
fn find_word(text: &str, from: usize, word: &str) -> Option<Range<usize>> {
    for (offset, _) in text[from..].match_indices(word) {
        let start = from + offset;
        let end = start + word.len();
        if !text[..start].ends_with(is_word_character) && !text[end..].starts_with(is_word_character) {
            return Some(start..end);
        }
    }
    None
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
