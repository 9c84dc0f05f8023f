//! Hears of the files and folders that are dropped on the window.

#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::path::PathBuf;

/// The name under which X11 knows the game's windows.
pub const WINDOW_CLASS: &str = "siltworks";

pub struct Drops {
    #[cfg(all(unix, not(target_os = "macos")))]
    x11: Option<x11::DropTarget>,
}

impl Drops {
    /// Starts to listen. The window must be open.
    pub fn new() -> Self {
        Self {
            #[cfg(all(unix, not(target_os = "macos")))]
            x11: x11::DropTarget::start().ok(),
        }
    }

    /// What has been dropped since the last frame.
    pub fn take(&mut self) -> Vec<PathBuf> {
        let dropped = macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path);
        #[cfg(all(unix, not(target_os = "macos")))]
        let dropped = dropped.chain(self.x11.iter_mut().flat_map(|target| target.poll().unwrap_or_default()));
        dropped.collect()
    }
}
