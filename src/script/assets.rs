//! The images and the sounds in mods' folders, each decoded once however often it is named.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::meter;
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
};

/// The steps that it costs to look for a file in vain, which may have meant decoding most of one.
const FAILURE_STEPS: i64 = 1_000_000;

/// A function that decodes a file, given the mod that holds it and its path there.
type Decoder<T> = Box<dyn Fn(&Name, &str) -> Result<Arc<T>, Diagnostic>>;

/// Opens the files of one kind, in the mods that are in one VM.
pub struct Assets<T> {
    decode: Decoder<T>,
    /// It gives the memory that a decoded file holds.
    bytes_of: fn(&T) -> usize,
    /// The files so far, by their mod and their [`key_of`].
    opened: FxHashMap<(Name, String), Arc<T>>,
    /// The memory that those hold.
    bytes: usize,
}

impl<T> Assets<T> {
    pub fn new(decode: Decoder<T>, bytes_of: fn(&T) -> usize) -> Self {
        Self { decode, bytes_of, opened: FxHashMap::default(), bytes: 0 }
    }

    /// The file at `path` in the mod `owner`.
    pub fn open(&mut self, owner: &Name, path: &str) -> Result<Arc<T>, Diagnostic> {
        let key = (owner.clone(), key_of(path));
        if let Some(asset) = self.opened.get(&key) {
            return Ok(asset.clone());
        }
        let decoded = self.make_room(path).and_then(|()| (self.decode)(owner, path));
        let asset = decoded.inspect_err(|_| _ = meter::spend(FAILURE_STEPS))?;
        let bytes = (self.bytes_of)(&asset);
        meter::spend((bytes / meter::BYTES_PER_STEP) as i64);
        self.bytes += bytes;
        self.opened.insert(key, asset.clone());
        Ok(asset)
    }

    /// If the files have reached their limit, this forgets those that nothing is using. It fails if that does not make
    /// room for the one at `path`.
    fn make_room(&mut self, path: &str) -> Result<(), Diagnostic> {
        if self.bytes >= limits::MEDIA_BYTES {
            self.opened.retain(|_, asset| Arc::strong_count(asset) > 1);
            self.bytes = self.opened.values().map(|asset| (self.bytes_of)(asset)).sum();
        }
        if self.bytes >= limits::MEDIA_BYTES {
            let mebibytes = limits::MEDIA_BYTES >> 20;
            let message = format!("`{path}` is past the limit of {mebibytes} MiB for the files of its kind in use");
            return Err(Diagnostic::error(message).help("they count at their decoded size: make them smaller"));
        }
        Ok(())
    }
}

/// The one spelling of a path in a mod, however it was `written`.
pub fn key_of(written: &str) -> String {
    written.to_lowercase().replace('\\', "/").trim_start_matches("./").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_cost_steps_and_only_those_in_use_count_toward_the_limit() {
        let mut assets = Assets::new(Box::new(|_, _| Ok(Arc::new(()))), |_| limits::MEDIA_BYTES / 2);
        let mut open = |path: &str| assets.open(&"t".into(), path);
        let mut budget = 0;
        let first = meter::with_budget(&mut budget, || open("a.png")).unwrap();
        assert_eq!(-budget as usize, limits::MEDIA_BYTES / 2 / meter::BYTES_PER_STEP);

        let second = open("b.png").unwrap();
        assert!(open("c.png").unwrap_err().message().contains("past the limit of 1024 MiB"));
        drop(second);
        assert!(open("c.png").is_ok());
        assert!(Arc::ptr_eq(&first, &open("./A.png").unwrap()));
    }
}
