//! Turns mods' files into a registry and a Lua VM, with diagnostics, and watches for when to do it again.
//!
//! ```text
//! locations ─ scan ─▶ Library of Packages ─ load ─▶ Registry, VM and report
//! ```
//!
//! A *package* is one mod's files, read into memory, and the *library* is all the packages that were found. A *shelf*
//! is a folder of mods. A mod's *manifest* is its `mod.ron`, and its *origin* is the folder or file that it came from.
//! A *report* is a list of diagnostics.
//!
//! A load always gives something to play with. A mod that fails is tried again from its last good source. Failing
//! that, it and its dependants are *suspended*, which is to say left out.

mod archive;
mod attempt;
mod blame;
pub mod edits;
mod gathering;
mod installing;
mod library;
mod listing;
mod loader;
mod media;
mod order;
mod package;
mod packing;
mod reading;
mod requirement;
mod ron_level;
mod ron_tree;
pub mod scaffold;
mod text;
mod watch;

pub use self::{
    archive::read_mods as read_zip,
    installing::{install, keep},
    library::{Library, Location},
    listing::{Choices, Mod, Status},
    loader::{Loaded, LoadedScripts, Loader},
    order::with_dependencies,
    package::{File, Package, Packages, Provenance},
    packing::pack,
    reading::{BUILT_IN, is_marked_as_mod, read_file},
    text::decode,
    watch::Watcher,
};
