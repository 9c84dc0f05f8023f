//! One mod's files, read into memory. A load never goes back to the disk, so it sees one version of each.

use std::{collections::BTreeMap, io::Cursor, path::PathBuf, sync::Arc};

use image::RgbaImage;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{ron_tree, text};
use crate::{
    diagnostic::{Diagnostic, Name, Source},
    limits,
    registry::{Field, Read, Report, names::new_name, schema::ManifestDef},
};

/// The version of the modding API that this game has.
const API: i64 = 1;
const MANIFEST: &str = "mod.ron";

#[derive(Clone, Debug)]
pub struct File {
    /// As errors show it.
    pub path: String,
    pub bytes: Arc<[u8]>,
}

/// By path in the mod, in lower case and with `/`.
pub type Files = BTreeMap<String, File>;

#[derive(Debug)]
pub struct Package {
    pub name: Name,
    /// Its folder or file, as shown to the user. It identifies the mod from one load to the next.
    pub origin: String,
    /// `None` for one that is built in.
    pub path: Option<PathBuf>,
    pub manifest: ManifestDef,
    pub files: Files,
    /// What was wrong with it on disk.
    pub report: Report,
    pub fingerprint: u64,
}

impl Package {
    /// `stem` is the folder's or file's name.
    pub fn new(stem: &str, origin: String, path: Option<PathBuf>, files: Files, mut report: Report) -> Self {
        let by_stem: Name = crate::registry::names::normalise(stem).into();
        let manifest =
            files.get(MANIFEST).and_then(|file| read_manifest(file, &by_stem, &mut report)).unwrap_or_default();
        let name = match &manifest.name {
            Some(name) => new_name(name).map_err(|error| error.at(&name.place)),
            // A folder may be called anything, such as `acid_rain (1)`.
            None => Ok(by_stem.replace(|c: char| !c.is_alphanumeric(), "_")),
        };
        let name: Name = name.map_err(|error| report.push(error)).map_or(by_stem, Name::from);
        let report: Report = report.into_iter().map(|diagnostic| diagnostic.about(&name)).collect();
        let contents = files.iter().flat_map(|(key, file)| [key.as_bytes(), &file.bytes]);
        let parts = contents.chain(report.iter().map(|it| it.message().as_bytes())).chain([origin.as_bytes()]);
        let fingerprint = parts.fold(0, |hash, part| xxh3_64_with_seed(part, hash));
        Self { name, origin, path, manifest, files, report, fingerprint }
    }

    pub fn source(&self, file: &File) -> Result<Arc<Source>, Diagnostic> {
        text::decode(&file.path, &file.bytes, &self.name)
    }

    /// In name order.
    pub fn definition_files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|(key, _)| key.ends_with(".ron") && *key != MANIFEST).map(|(_, file)| file)
    }

    /// The Lua files under `folder`, each with its path there less `.lua`.
    pub fn scripts_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a File)> {
        self.files.iter().filter_map(move |(key, file)| Some((key.strip_prefix(folder)?.strip_suffix(".lua")?, file)))
    }

    /// `init.lua`, and what it can `require`.
    pub fn modules(&self) -> impl Iterator<Item = (&str, &File)> {
        self.scripts_in("").filter(|(name, _)| !name.starts_with("scenes/") && !name.starts_with("tests/"))
    }

    pub fn image(&self, written: &str) -> Result<Arc<RgbaImage>, Diagnostic> {
        let key = written.to_lowercase().replace('\\', "/");
        let Some(file) = self.files.get(key.trim_start_matches("./")) else {
            let images = self.files.keys().map(String::as_str).filter(|key| key.ends_with(".png"));
            return Err(Diagnostic::error(format!("the mod has no PNG file `{written}`")).suggest(&key, images));
        };
        let reader = || image::ImageReader::with_format(Cursor::new(&file.bytes), image::ImageFormat::Png);
        let unreadable = |error| Diagnostic::error(format!("`{written}` is not a readable PNG: {error}"));
        let ((width, height), limit) = (reader().into_dimensions().map_err(unreadable)?, limits::IMAGE_SIDE);
        if width.max(height) > limit {
            return Err(Diagnostic::error(format!(
                "`{written}` is {width}×{height}, past the limit of {limit} a side"
            )));
        }
        Ok(Arc::new(reader().decode().map_err(unreadable)?.into_rgba8()))
    }
}

fn read_manifest(file: &File, owner: &Name, report: &mut Report) -> Option<ManifestDef> {
    let source = text::decode(&file.path, &file.bytes, owner).map_err(|error| report.push(error)).ok()?;
    let manifest = ManifestDef::read(&ron_tree::parse(&source, report)?, report)?;
    if let Some(api) = manifest.api.as_ref().filter(|_| manifest.api.or_else_use(API) > API) {
        let message = format!("the mod needs version {} of the modding API, and this game has {API}", api.value);
        report.push(Diagnostic::error(message).at(&api.place).help("update Siltworks"));
    }
    Some(manifest)
}
