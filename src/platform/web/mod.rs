//! The host that is a page in a browser. The other half of each module is in the `web` folder at the project's root.

#![allow(unsafe_code)]

pub mod assistant;
mod c_runtime;
pub mod clock;
pub mod file_events;
pub mod files;
mod page;
pub mod session;
pub mod speaker;
pub mod terminal;
pub mod threads;
