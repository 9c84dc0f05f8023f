//! Decodes the images and the sounds of a mod.

use std::{io::Cursor, sync::Arc};

use image::{ImageFormat, ImageReader, RgbaImage};

use super::{
    gathering::FileKind,
    package::{File, Package},
};
use crate::{diagnostic::Diagnostic, limits, script::assets::key_of, sound, world::Clip};

impl Package {
    /// Decodes one of its PNG files, given the path as a definition has `written` it.
    pub fn image(&self, written: &str) -> Result<Arc<RgbaImage>, Diagnostic> {
        let file = self.file_of(FileKind::Png, "PNG", written)?;
        if let Ok(format) = image::guess_format(&file.bytes)
            && format != ImageFormat::Png
        {
            let format = format!("{format:?}").to_uppercase();
            let error = Diagnostic::error(format!("`{written}` is named as a PNG, but is a {format} image"));
            return Err(error.help("open it in an image editor, and export it as a PNG"));
        }
        let reader = || ImageReader::with_format(Cursor::new(&file.bytes), ImageFormat::Png);
        let unreadable = |error| Diagnostic::error(format!("`{written}` is not a readable PNG: {error}"));

        // The size is checked first, since a small file may unpack to a huge image.
        let (width, height) = reader().into_dimensions().map_err(unreadable)?;
        if width.max(height) > limits::IMAGE_SIDE {
            let message = format!("`{written}` is {width}×{height}, past the limit of {} a side", limits::IMAGE_SIDE);
            return Err(Diagnostic::error(message));
        }
        let image = reader().decode().map_err(unreadable)?;
        Ok(Arc::new(image.into_rgba8()))
    }

    /// Decodes one of its WAV or Ogg files, given the path as a script has `written` it.
    pub fn sound(&self, written: &str) -> Result<Arc<Clip>, Diagnostic> {
        let file = self.file_of(FileKind::Sound, "WAV or Ogg", written)?;
        sound::decode(file.bytes.clone()).map(Arc::new).map_err(|error| {
            Diagnostic::error(format!("`{written}` cannot be played: {error}"))
                .help("export it from a sound editor as a WAV, or as Ogg Vorbis")
        })
    }

    /// The file at a path as it was `written`. The error suggests those of its `kind`, which it calls by `kind_name`.
    fn file_of(&self, kind: FileKind, kind_name: &str, written: &str) -> Result<&File, Diagnostic> {
        let key = key_of(written);
        self.files.get(&key).ok_or_else(|| {
            let others = self.files.keys().map(String::as_str).filter(|key| FileKind::of(key) == Some(kind));
            Diagnostic::error(format!("the mod has no {kind_name} file `{written}`")).suggest(&key, others)
        })
    }
}
