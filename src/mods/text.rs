//! Turns a file's bytes into its text, however it was saved.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Name, Place, Source};

/// The byte order marks, with which a file may start to tell its encoding.
const UTF8_MARK: &[u8] = &[0xEF, 0xBB, 0xBF];
const UTF16_LITTLE_ENDIAN_MARK: &[u8] = &[0xFF, 0xFE];
const UTF16_BIG_ENDIAN_MARK: &[u8] = &[0xFE, 0xFF];

/// Decodes UTF-8, or UTF-16 with a byte order mark, and makes every line end a `\n`. Errors will show the file as
/// `path`, and blame the mod `owner`.
pub fn decode(path: &str, bytes: &[u8], owner: &Name) -> Result<Arc<Source>, Diagnostic> {
    let mut has_bad_utf8 = false;
    let text = if let Some(rest) = bytes.strip_prefix(UTF16_LITTLE_ENDIAN_MARK) {
        decode_utf16(rest, u16::from_le_bytes)
    } else if let Some(rest) = bytes.strip_prefix(UTF16_BIG_ENDIAN_MARK) {
        decode_utf16(rest, u16::from_be_bytes)
    } else {
        let rest = bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes);
        has_bad_utf8 = str::from_utf8(rest).is_err();
        String::from_utf8_lossy(rest).into_owned()
    };
    // A bad file gets a source too, so that the error can show the line.
    let source = Source::new(path, text.replace("\r\n", "\n").replace('\r', "\n"), owner.clone());

    // Zeros are valid UTF-8, but they are a sign of a binary file, or of UTF-16 with no mark.
    let is_flaw = |letter: char| letter == '\0' || (has_bad_utf8 && letter == char::REPLACEMENT_CHARACTER);
    if let Some((start, flaw)) = source.text.match_indices(is_flaw).next() {
        let place = Place::new(&source, start..start + flaw.len());
        let error = Diagnostic::error("the file is not UTF-8 text").at(&place);
        return Err(error.help("save it again with the encoding set to UTF-8"));
    }
    Ok(source)
}

/// Decodes pairs of bytes, which `to_unit` puts in the right order. An odd byte at the end is dropped.
fn decode_utf16(bytes: &[u8], to_unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, _) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(to_unit).collect();
    String::from_utf16_lossy(&units)
}
