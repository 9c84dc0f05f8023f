//! How the page has started the game, and how that hands files to the player.

use std::{ffi::OsString, path::Path};

use super::page::{self, Span};

/// The bytes in a page of WebAssembly's memory.
const PAGE_BYTES: usize = 1 << 16;

/// The command line, starting with the program's name.
pub fn arguments() -> Vec<OsString> {
    page::received_texts(page::command_line()).into_iter().map(OsString::from).collect()
}

/// A number that no other tab is likely to have.
pub fn id() -> u32 {
    page::session_id()
}

/// Whether the game is to go on from the world that the last one left, without asking. It does unless a link says otherwise.
pub fn resumes() -> bool {
    page::resumes()
}

/// The memory that the game holds, in bytes. It never shrinks.
pub fn memory_held() -> usize {
    std::arch::wasm32::memory_size::<0>() * PAGE_BYTES
}

/// Has the browser download a file.
pub fn hand_over(path: &Path) {
    page::hand_over(&Span::of_path(path));
}

/// Shows the page's list of the player's files.
pub fn show_files() {
    page::show_files();
}
