//! `.silt` files, and the hash of a game. `docs/saves.md` describes the format.
//!
//! A save is a list of tagged sections, each with a version of its own. The hash is taken over the same sections, so
//! the two cannot leave out different things.

mod container;
mod format_1;
mod in_picture;
mod names;
mod roster;
mod sections;
mod snapshot;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use image::RgbImage;

pub use self::{
    roster::{Roster, SavedMod, SavedSetting},
    sections::hash,
    snapshot::Snapshot,
};
use crate::{diagnostic::Diagnostic, limits, platform::files};

/// What the name of a save or a stamp ends with.
pub const EXTENSION: &str = "silt";

/// Reads a save of any released format, from a `.silt` file or from inside a PNG.
pub fn read(path: &Path) -> Result<Snapshot, Diagnostic> {
    read_if_any(path)?.ok_or_else(|| {
        cannot_open(path, "it is only a picture, with no world inside it")
            .help("many sites and chat programs take that part out: ask for it as a file. It can still be imported as a picture")
    })
}

/// As [`read`], but a PNG with no save in it is no error.
pub fn read_if_any(path: &Path) -> Result<Option<Snapshot>, Diagnostic> {
    let file = read_within(path, limits::SAVE_BYTES)?;
    let mut bytes = &file[..];
    if in_picture::is_png(&file) {
        let Some(save) = in_picture::find_save(&file).map_err(|reason| cannot_open(path, reason))? else {
            return Ok(None);
        };
        bytes = save;
    }
    let mut snapshot = container::decode(bytes).map_err(|reason| cannot_open(path, reason))?;
    if let Some(roster) = snapshot.roster.as_mut().filter(|roster| roster.has_pack_beside) {
        // Without its pack the world still opens, and its mods are named as missing.
        Arc::make_mut(roster).pack = read_within(&pack_beside(path), limits::PACK_BYTES as u64).unwrap_or_default();
    }
    Ok(Some(snapshot))
}

/// Whether a file is a whole PNG that has no save in it. Any save that it has is not decoded.
pub fn is_png_without_save(path: &Path) -> bool {
    read_within(path, limits::SAVE_BYTES).is_ok_and(|file| in_picture::find_save(&file) == Ok(None))
}

fn read_within(path: &Path, most_bytes: u64) -> Result<Vec<u8>, Diagnostic> {
    if files::size(path).map_err(|error| cannot_open(path, error))? > most_bytes {
        return Err(cannot_open(path, format!("it is past the limit of {} MiB", most_bytes >> 20)));
    }
    files::read(path).map_err(|error| cannot_open(path, error))
}

fn cannot_open(path: &Path, reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot open {}: {reason}", path.display()))
}

/// Where an autosave's mods are kept, so that they need not be written each time that it is.
pub fn pack_beside(save: &Path) -> PathBuf {
    save.with_extension("zip")
}

/// Writes a picture with a save inside it. If that fails, an earlier file of the same name is left whole.
pub fn write_in_picture(path: &Path, snapshot: &Snapshot, picture: &RgbImage) -> Result<(), Diagnostic> {
    files::write_atomically(path, |file| {
        let mut save = Vec::new();
        container::encode(snapshot, &mut save)?;
        in_picture::write(picture, &save, file)
    })
}

/// Writes a save. If that fails, an earlier file of the same name is left whole.
pub fn write(path: &Path, snapshot: &Snapshot) -> Result<(), Diagnostic> {
    files::write_atomically(path, |file| container::encode(snapshot, file))
}
