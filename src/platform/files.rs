//! Files and folders.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

pub use super::host::files::*;
use crate::diagnostic::Diagnostic;

/// What a [`walk`] has found.
#[derive(Default)]
pub struct Walk {
    /// The files and folders, in the order of their names. A folder comes before what is in it.
    pub paths: Vec<PathBuf>,
    /// Why it was refused entry, for each place where it was.
    pub refusals: Vec<String>,
}

/// Whether a path ends in one of these extensions, in upper or lower case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(extension) = path.extension() else { return false };
    extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
}

pub fn exists(path: &Path) -> bool {
    modified(path).is_some()
}

pub fn read_text(path: &Path) -> io::Result<String> {
    io::read_to_string(&read(path)?[..])
}

/// Writes a file. Whatever happens, `path` is afterwards either as it was or all that `fill` wrote.
pub fn write_atomically(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
    let write = || {
        let mut draft = Draft::begin(path)?;
        fill(&mut draft)?;
        draft.replace()
    };
    write().map_err(|error| cannot_write(path, &error))
}

/// Fails if a file could not be written at `path` now. It leaves nothing behind.
pub fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    Draft::begin(path).map(drop).map_err(|error| cannot_write(path, &error))
}

/// Writes a whole file where there is none, or else fails.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || {
        let mut draft = Draft::begin(path)?;
        draft.write_all(bytes)?;
        draft.add()
    };
    write().map_err(|error| cannot_write(path, &error))
}

/// Makes a folder where there is none. `fill` is given a hidden one to write in, which takes the name once it is whole.
pub fn write_new_folder(path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<(), Diagnostic> {
    let write = || {
        let draft = draft_folder_in(path.parent().unwrap_or(path))?;
        fill(draft.path())?;
        rename(draft.path(), path)
    };
    write().map_err(|error| cannot_write(path, &error))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write {}: {error}", path.display()))
}
