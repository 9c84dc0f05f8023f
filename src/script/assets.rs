//! The images and the sounds in mods' folders, each decoded once however often it is named.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::meter;
use crate::diagnostic::{Diagnostic, Name};

/// The steps that it costs to look for a file in vain, which may have meant decoding most of one.
const FAILURE_STEPS: i64 = 1_000_000;

/// A function that decodes a file, given the mod that holds it and its path there.
type Decoder<T> = Box<dyn Fn(&Name, &str) -> Result<Arc<T>, Diagnostic>>;

/// Opens the files of one kind, in the mods that are in one VM.
pub struct Assets<T> {
    decode: Decoder<T>,
    /// The files so far, by their mod and their [`key_of`].
    opened: FxHashMap<(Name, String), Arc<T>>,
}

impl<T> Assets<T> {
    pub fn new(decode: Decoder<T>) -> Self {
        Self { decode, opened: FxHashMap::default() }
    }

    /// The file at `path` in the mod `owner`.
    pub fn open(&mut self, owner: &Name, path: &str) -> Result<Arc<T>, Diagnostic> {
        let key = (owner.clone(), key_of(path));
        if let Some(asset) = self.opened.get(&key) {
            return Ok(asset.clone());
        }
        let asset = (self.decode)(owner, path).inspect_err(|_| _ = meter::spend(FAILURE_STEPS))?;
        self.opened.insert(key, asset.clone());
        Ok(asset)
    }
}

/// The one spelling of a path in a mod, however it was `written`.
pub fn key_of(written: &str) -> String {
    written.to_lowercase().replace('\\', "/").trim_start_matches("./").to_owned()
}
