//! How this run of the game was started, and how it hands files to the player.

use std::{ffi::OsString, path::Path};

/// The command line, starting with the program's name.
pub fn arguments() -> Vec<OsString> {
    std::env::args_os().collect()
}

/// A number that no other game has which is running now.
pub fn id() -> u32 {
    std::process::id()
}

/// Whether the game is to go on from the world that the last one left, without asking.
pub fn resumes() -> bool {
    false
}

/// The memory that the game holds, in bytes.
pub fn memory_held() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// Puts a file that is meant to be sent on where the player can reach it. On a disk, it is there already.
pub fn hand_over(_path: &Path) {}

/// Shows the host's own list of the player's files. Only a browser needs one.
pub fn show_files() {}
