//! From a file's bytes to its text, however it was saved.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Name, Place, Source};

/// Takes UTF-8, or UTF-16 with a byte order mark, and any line ends.
pub fn decode(path: &str, bytes: &[u8], owner: &Name) -> Result<Arc<Source>, Diagnostic> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let (text, is_valid) = match bytes {
        [0xFF, 0xFE, rest @ ..] => (utf16(rest, u16::from_le_bytes), true),
        [0xFE, 0xFF, rest @ ..] => (utf16(rest, u16::from_be_bytes), true),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => {
            (String::from_utf8_lossy(rest).into_owned(), str::from_utf8(rest).is_ok())
        }
    };
    let source = Source::new(path, text.replace("\r\n", "\n").replace('\r', "\n"), owner.clone());
    let flaw = source
        .text
        .char_indices()
        .find(|&(_, letter)| letter == '\0' || !is_valid && letter == char::REPLACEMENT_CHARACTER);
    match flaw {
        None => Ok(source),
        Some((at, letter)) => Err(Diagnostic::error("the file is not UTF-8 text")
            .at(&Place::new(&source, at..at + letter.len_utf8()))
            .help("save it again with the encoding set to UTF-8")),
    }
}
