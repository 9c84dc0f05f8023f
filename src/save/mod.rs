//! Snapshots of a game, in memory and on disk; and stamps, which are small worlds.

mod container;
mod snapshot;
pub mod stamp;
mod v1;

pub use self::{
    container::{EXTENSION, read, write, write_atomically},
    snapshot::Snapshot,
    v1::hash::hash,
};
