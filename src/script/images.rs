//! The images in mods' folders, each decoded once however often it is named.

use std::sync::Arc;

use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::meter;
use crate::diagnostic::{Diagnostic, Name};

/// The steps that it costs to look for an image in vain, which may have meant decoding most of one.
const FAILURE_STEPS: i64 = 1_000_000;

/// A function that decodes an image, given the mod that holds it and its path there.
type Decoder = Box<dyn Fn(&Name, &str) -> Result<Arc<RgbaImage>, Diagnostic>>;

/// Opens the images of the mods that are in one VM.
pub struct Images {
    decode: Decoder,
    /// The images so far, by their mod and their [`key_of`].
    opened: FxHashMap<(Name, String), Arc<RgbaImage>>,
}

impl Default for Images {
    fn default() -> Self {
        Self::new(Box::new(|_, path| Err(Diagnostic::error(format!("there is no mod to hold `{path}`")))))
    }
}

impl Images {
    pub fn new(decode: Decoder) -> Self {
        Self { decode, opened: FxHashMap::default() }
    }

    /// The image at `path` in the mod `owner`.
    pub fn open(&mut self, owner: &Name, path: &str) -> Result<Arc<RgbaImage>, Diagnostic> {
        let key = (owner.clone(), key_of(path));
        if let Some(image) = self.opened.get(&key) {
            return Ok(image.clone());
        }
        let image = (self.decode)(owner, path).inspect_err(|_| _ = meter::spend(FAILURE_STEPS))?;
        self.opened.insert(key, image.clone());
        Ok(image)
    }
}

/// The one spelling of a path in a mod, however it was `written`.
pub fn key_of(written: &str) -> String {
    written.to_lowercase().replace('\\', "/").trim_start_matches("./").to_owned()
}
