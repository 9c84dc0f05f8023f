//! X11, through a connection of our own.

mod drops;

use std::path::PathBuf;

use macroquad::miniquad::window;
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask};

use self::drops::DropTarget;
use super::StrayPointer;

pub struct System(DropTarget);

impl System {
    pub fn connect() -> Option<Self> {
        DropTarget::start().ok().map(Self)
    }

    pub fn take_dropped(&mut self) -> Vec<PathBuf> {
        self.0.poll().unwrap_or_default()
    }

    /// X11 would send the window all of a drag, but macroquad gives that right up in every frame. So the server is asked.
    pub fn stray_pointer(&self) -> Option<StrayPointer> {
        let pointer = self.0.connection.query_pointer(self.0.game_window).ok()?.reply().ok()?;
        let (position, (width, height)) = ([pointer.win_x, pointer.win_y].map(f32::from), window::screen_size());
        let is_inside = (0.0..width).contains(&position[0]) && (0.0..height).contains(&position[1]);
        let buttons = KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3;
        (!is_inside).then_some(StrayPointer { position, is_any_button_down: pointer.mask.intersects(buttons) })
    }

    pub fn screen_size(&self) -> [f32; 2] {
        self.0.screen_size.map(f32::from)
    }
}
