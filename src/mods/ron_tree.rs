//! Parses RON into a tree in which every key and value knows its place.
//!
//! `ron` gives no positions for values, but it will lend the text of one, as a slice of the source. The address of that
//! slice then tells its position. So the whole file is first checked for syntax errors. Then each container is read as
//! a list of such texts, and each of those in turn:
//!
//! ```text
//! (color: ["#fff", "#eee"], density: 2)    gives the texts  ["#fff", "#eee"]  and  2
//!         ["#fff", "#eee"]                 gives the texts  "#fff"  and  "#eee"
//! ```

use std::sync::Arc;

use ron::{error::SpannedError, value::RawValue};
use rustc_hash::FxHashMap;

use super::ron_level::{Level, RawEntry, read_level};
use crate::{
    diagnostic::{Diagnostic, Name, Place, Source, typography_advice},
    limits,
    registry::{Entry, Node, Report, Value},
};

/// The limit on nesting in the units of `ron`, which counts each level twice.
const RECURSION_LIMIT: usize = 2 * limits::NESTING + 2;

/// Parses a file. A syntax error is reported, and gives `None`. A file with nothing in it has no fields.
pub fn parse(source: &Arc<Source>, report: &mut Report) -> Option<Node> {
    if skip_comments(&source.text).is_empty() {
        return Some(Node { value: Value::Map(Vec::new()), place: Place::new(source, 0..0) });
    }
    // `ron` refuses a line comment that no line break follows.
    if source.text.rsplit('\n').next().is_some_and(|last_line| last_line.contains("//")) {
        return parse(&Source::new(&source.path, source.text.clone() + "\n", source.owner.clone()), report);
    }
    let options = ron::Options::default().with_recursion_limit(RECURSION_LIMIT);
    match options.from_str::<&RawValue>(&source.text) {
        Ok(root) => Parser { source, report }.node(root.get_ron()),
        Err(error) => {
            report.push(explain(source, &error));
            None
        }
    }
}

/// Turns one of `ron`'s syntax errors into a diagnostic that points at one character.
fn explain(source: &Arc<Source>, error: &SpannedError) -> Diagnostic {
    // `ron` counts columns in characters and from 1, but a place is in bytes.
    let position = error.span.end;
    let line_span = source.line(position.line);
    let line = &source.text[line_span.clone()];
    let character = line.char_indices().nth(position.col.saturating_sub(1));
    let (column, length) = character.map_or((line.len(), 0), |(at, letter)| (at, letter.len_utf8()));
    let start = line_span.start + column;

    let message = if matches!(error.code, ron::Error::ExceededRecursionLimit) {
        format!("values nest deeper than the limit of {}", limits::NESTING)
    } else if skip_comments(&source.text[start..]).is_empty() && expects_more(&error.code) {
        "the file ends before all its brackets are closed".into()
    } else {
        uncapitalised(error.code.to_string())
    };
    let diagnostic = Diagnostic::error(message).at(&Place::new(source, start..start + length));
    match typography_advice(line).or_else(|| punctuation_advice(line, column)) {
        Some(advice) => diagnostic.help(advice),
        None => diagnostic,
    }
}

/// Whether an error is one that `ron` gives for a file which stops in the middle of a list, a map or some fields.
fn expects_more(error: &ron::Error) -> bool {
    use ron::Error::*;
    matches!(
        error,
        Eof | ExpectedComma
            | ExpectedIdentifier
            | ExpectedMapColon
            | ExpectedArrayEnd
            | ExpectedMapEnd
            | ExpectedOptionEnd
            | ExpectedStructLikeEnd
    )
}

fn uncapitalised(mut message: String) -> String {
    if let Some(first_letter) = message.get_mut(..1) {
        first_letter.make_ascii_lowercase();
    }
    message
}

/// Help for a syntax error at byte `column` of a line, if a habit from some other notation is the likely cause.
fn punctuation_advice(line: &str, column: usize) -> Option<&'static str> {
    let (before, after) = line.split_at(column);
    let is_digit = |letter: char| letter.is_ascii_digit();
    let before_comma = before.trim_end_matches(is_digit).strip_suffix(',');
    if before_comma.is_some_and(|text| text.ends_with(is_digit)) {
        Some("this looks like a decimal comma: write `0.5`, not `0,5`")
    } else if after.starts_with('=') {
        Some("RON puts `:` after a field's name, not `=`")
    } else {
        None
    }
}

/// The rest of `text` after any spaces and comments at its start. Block comments nest. The result is always a slice of
/// `text`, even when it is empty, so that its address tells its position.
fn skip_comments(mut text: &str) -> &str {
    let mut open_comments = 0;
    loop {
        text = text.trim_start();
        if let Some(rest) = text.strip_prefix("/*") {
            open_comments += 1;
            text = rest;
        } else if open_comments == 0 && text.starts_with("//") {
            let line_end = text.find('\n').unwrap_or(text.len());
            text = &text[line_end..];
        } else if open_comments == 0 || text.is_empty() {
            return text;
        } else if let Some(rest) = text.strip_prefix("*/") {
            open_comments -= 1;
            text = rest;
        } else {
            text = &text[text.ceil_char_boundary(1)..];
        }
    }
}

/// The word at the start of `text`, less the `r#` of a raw one. It ends at a space, a comment or a bracket.
fn leading_word(text: &str) -> &str {
    let text = text.strip_prefix("r#").unwrap_or(text);
    let end = text.find(|letter: char| letter.is_whitespace() || letter == '/' || letter == '(');
    &text[..end.unwrap_or(text.len())]
}

/// Builds the tree of a source that has no syntax error. A part that cannot be read is reported and left out.
struct Parser<'a> {
    source: &'a Arc<Source>,
    report: &'a mut Report,
}

impl Parser<'_> {
    /// The place of `text`, which should be a slice of the source, less any spaces at its end.
    fn place_of(&self, text: &str) -> Place {
        let start = text.as_ptr().addr().wrapping_sub(self.source.text.as_ptr().addr());
        if start > self.source.text.len() {
            // The keys that `ron` makes up for a range, such as `1..2`, are not in the source.
            return Place::new(self.source, 0..0);
        }
        Place::new(self.source, start..start + text.trim_end().len())
    }

    /// Reads the value in `text`, with all that is inside it.
    fn node(&mut self, text: &str) -> Option<Node> {
        let text = skip_comments(text);
        let place = self.place_of(text);
        let value = match read_level(text) {
            Ok(Level::Plain(value)) => value,
            Ok(Level::Unit) if text.starts_with('(') => Value::Map(Vec::new()),
            // A bare word, such as `Liquid`, means what it would in quotes.
            Ok(Level::Unit) => Value::Text(leading_word(text).into()),
            Ok(Level::Some(inner)) => return self.node(inner),
            Ok(Level::List(items)) => Value::List(self.items(&items)),
            Ok(Level::Map(entries)) => Value::Map(self.entries(&entries)),
            Err(error) => {
                self.report.push(Diagnostic::error(error.code.to_string()).at(&place));
                return None;
            }
        };
        Some(Node { value, place })
    }

    fn items(&mut self, texts: &[&str]) -> Vec<Node> {
        let mut items = Vec::new();
        for text in texts {
            items.extend(self.node(text));
        }
        items
    }

    /// Reads the entries of a map. Where a key is given twice, that is reported and the first entry is kept.
    fn entries(&mut self, raw_entries: &[RawEntry]) -> Vec<Entry> {
        let mut entries = Vec::new();
        let mut places_of_keys = FxHashMap::<Name, Place>::default();
        for raw in raw_entries {
            let key_text = skip_comments(raw.key).trim_end();
            let place = self.place_of(key_text);
            let Some(key) = self.key(key_text) else { continue };
            if let Some(other) = places_of_keys.insert(key.clone(), place.clone()) {
                let error = Diagnostic::error(format!("`{key}` is given twice")).at(&place);
                self.report.push(error.help(format!("the other is at {other}")));
                continue;
            }
            if let Some(node) = self.node(raw.value) {
                entries.push(Entry { key, place, node });
            }
        }
        entries
    }

    /// Reads a key. One in quotes is unescaped, and any other is taken as it is written.
    fn key(&mut self, text: &str) -> Option<Name> {
        let is_raw_string = text.strip_prefix('r').is_some_and(|rest| rest.trim_start_matches('#').starts_with('"'));
        if is_raw_string || text.starts_with(['"', '\'']) {
            return self.node(text)?.text().cloned();
        }
        Some(leading_word(text).into())
    }
}
