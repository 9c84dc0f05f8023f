//! `.silt` files, and the hash of a game. `docs/saves.md` describes the format.
//!
//! A save is a list of tagged sections, each with a version of its own. The hash is taken over the same sections, so
//! the two cannot leave out different things.

mod container;
mod format_1;
mod names;
mod sections;
mod snapshot;

use std::path::Path;

pub use self::{sections::hash, snapshot::Snapshot};
use crate::{diagnostic::Diagnostic, limits, platform::files};

/// What the name of a save or a stamp ends with.
pub const EXTENSION: &str = "silt";

/// Reads a save of any released format.
pub fn read(path: &Path) -> Result<Snapshot, Diagnostic> {
    let cannot_open = |reason: String| Diagnostic::error(format!("cannot open {}: {reason}", path.display()));
    let size = files::size(path).map_err(|error| cannot_open(error.to_string()))?;
    if size > limits::SAVE_BYTES {
        return Err(cannot_open(format!("it is past the limit of {} GiB", limits::SAVE_BYTES >> 30)));
    }
    let bytes = files::read(path).map_err(|error| cannot_open(error.to_string()))?;
    container::decode(&bytes).map_err(cannot_open)
}

/// Writes a save. If that fails, an earlier file of the same name is left whole.
pub fn write(path: &Path, snapshot: &Snapshot) -> Result<(), Diagnostic> {
    files::write_atomically(path, |file| container::encode(snapshot, file))
}
