//! All that the game asks of the operating system, besides a window: files, threads, the clock and a speaker.
//!
//! Nothing outside this module uses them directly, which `clippy.toml` enforces. A platform that has other kinds of
//! them, such as a browser, needs another version of these few functions and no other change.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod clock;
pub mod file_events;
pub mod files;
pub mod speaker;
pub mod threads;
