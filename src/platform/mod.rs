//! All that the game asks of its host, besides a window: files, threads, the clock, a terminal and a speaker.
//!
//! Nothing outside this module uses them directly, which `clippy.toml` enforces. There are two hosts, whose modules
//! offer the same functions: `native` is an operating system, and `web` is a page in a browser.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod assistant;
pub mod clock;
pub mod files;
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
mod host;

pub use self::host::{file_events, session, speaker, terminal, threads};

/// Whether the game runs in a browser.
pub const IS_WEB: bool = cfg!(target_family = "wasm");
