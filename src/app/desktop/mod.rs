//! What miniquad leaves undone on each desktop: dropped folders, a drag that leaves the window, and the screen's size.

#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::path::PathBuf;

use macroquad::miniquad::window;

use self::system::System;

/// The name under which X11 knows the game's windows.
pub const WINDOW_CLASS: &str = "siltworks";

/// The pointer, while it is outside the window.
#[derive(Clone, Copy)]
pub struct StrayPointer {
    /// It is in pixels from the window's top left corner.
    pub position: [f32; 2],
    pub is_any_button_down: bool,
}

/// The window's own line to the desktop, if that could be had.
pub struct Desktop(Option<System>);

impl Desktop {
    /// The window must be open.
    pub fn new() -> Self {
        Self(System::connect())
    }

    /// The files and folders that have been dropped since the last frame.
    pub fn take_dropped(&mut self) -> Vec<PathBuf> {
        let dropped = macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path);
        dropped.chain(self.0.iter_mut().flat_map(System::take_dropped)).collect()
    }

    /// The pointer, if it is outside the window and the window is not being told of it.
    pub fn stray_pointer(&self) -> Option<StrayPointer> {
        self.0.as_ref()?.stray_pointer()
    }

    /// Makes the window so many points wide and high, as far as the screen has room. miniquad has taken them for pixels.
    pub fn enlarge_window(&self, points: [i32; 2]) {
        let Some(room) = self.0.as_ref().map(System::screen_size) else { return };
        let scale = window::dpi_scale().min(room[0] / points[0] as f32).min(room[1] / points[1] as f32);
        if scale > 1.0 {
            window::set_window_size((points[0] as f32 * scale) as u32, (points[1] as f32 * scale) as u32);
        }
    }
}
