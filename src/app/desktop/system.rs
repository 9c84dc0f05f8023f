//! macOS, and the page in a browser, do all of this themselves.

use std::path::PathBuf;

use super::StrayPointer;

pub enum System {}

impl System {
    pub fn connect() -> Option<Self> {
        None
    }

    pub fn take_dropped(&mut self) -> Vec<PathBuf> {
        match *self {}
    }

    pub fn stray_pointer(&self) -> Option<StrayPointer> {
        match *self {}
    }

    pub fn screen_size(&self) -> [f32; 2] {
        match *self {}
    }
}
