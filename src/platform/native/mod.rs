//! The host that is an operating system.

pub mod assistant;
mod c_math;
pub mod clock;
pub mod file_events;
pub mod files;
pub mod session;
pub mod speaker;
pub mod terminal;
pub mod threads;
