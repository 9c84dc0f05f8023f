//! The host that is an operating system.

pub mod assistant;
mod c_math;
pub mod clock;
pub mod file_events;
pub mod files;
pub mod session;
#[cfg_attr(unix, path = "speaker_unix.rs")]
#[cfg_attr(windows, path = "speaker_windows.rs")]
pub mod speaker;
pub mod terminal;
pub mod threads;
