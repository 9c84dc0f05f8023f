//! One mod's files, read into memory. A load never goes back to the disk, so it sees one version of each.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    reading::{BUILT_IN, is_zip},
    ron_tree, text,
};
use crate::{
    diagnostic::{Diagnostic, Name, Source},
    registry::{
        Node, Read, Report,
        names::{new_name, normalise},
        schema::ManifestDef,
    },
};

/// The version of the modding API that this game has.
const API_VERSION: i64 = 1;
/// The name of the file in which a mod describes itself.
pub const MANIFEST: &str = "mod.ron";

/// The contents of one file.
#[derive(Clone, Debug)]
pub struct File {
    /// Its path, as errors show it.
    pub path: String,
    pub bytes: Arc<[u8]>,
}

/// A mod's files by *key*, which is their path in the mod, in lower case and with `/` between the parts.
pub type Files = BTreeMap<String, File>;

/// Packages by their names.
pub type Packages = BTreeMap<Name, Arc<Package>>;

/// Where a mod's files are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// In the game's own executable.
    BuiltIn,
    /// In the folder, the file or the zip with this real path.
    Disk(PathBuf),
    /// In the save that the world came from.
    Save,
}

impl Provenance {
    pub fn path(&self) -> Option<&Path> {
        if let Self::Disk(path) = self { Some(path) } else { None }
    }
}

/// One version of one mod.
#[derive(Debug)]
pub struct Package {
    /// The name that its manifest gives it, or else one that is made from that of its folder or file.
    pub name: Name,
    /// Its folder or file, as shown to the user. It identifies the mod from one load to the next.
    pub origin: String,
    pub provenance: Provenance,
    /// Its manifest, which has no fields if the file is missing or cannot be read.
    pub manifest: ManifestDef,
    pub files: Files,
    /// What was wrong with it on disk, or with its manifest.
    pub report: Report,
    /// A hash of its files, its report and its origin, which tells one version from another.
    pub fingerprint: u64,
    /// Its definitions, once they have been asked for. The built-in mods are thus parsed once, however often they load.
    parsed: OnceLock<Vec<Parsed>>,
    /// Its digest, once that has been asked for. The mod list does so in every frame.
    digest: OnceLock<u64>,
}

/// A file of definitions.
#[derive(Debug)]
pub struct Parsed {
    /// It is `None` if the file is not text, or has a syntax error.
    pub tree: Option<Node>,
    pub report: Report,
}

impl Package {
    /// Makes a package, and reads its manifest. `stem` is the name of its folder, or of its file less the extension.
    pub fn new(stem: &str, origin: String, provenance: Provenance, files: Files, mut report: Report) -> Self {
        let plain_stem: Name = normalise(stem).into();
        let manifest = read_manifest(&files, &plain_stem, &mut report).unwrap_or_default();
        let name = choose_name(&manifest, plain_stem, &mut report);
        if manifest.name.is_none() {
            report.extend(check_download_name(stem, &name, &origin));
        }
        let report: Report = report.into_iter().map(|diagnostic| diagnostic.about(&name)).collect();
        let fingerprint = fingerprint_of(&files, &report, &origin);
        Self {
            name,
            origin,
            provenance,
            manifest,
            files,
            report,
            fingerprint,
            parsed: OnceLock::new(),
            digest: OnceLock::new(),
        }
    }

    /// Whether its files are on the disk as they are, and not in the game, a zip or a save.
    pub fn is_editable(&self) -> bool {
        self.provenance.path().is_some_and(|path| !is_zip(path))
    }

    /// The version in its manifest, which is empty if there is none.
    pub fn version(&self) -> Name {
        self.manifest.version.as_ref().map(|version| version.value.clone()).unwrap_or_default()
    }

    /// Its files as they are packed. One with no manifest gets one, so that it keeps its name however it is sent.
    pub fn portable_files(&self) -> BTreeMap<&str, Arc<[u8]>> {
        let mut files: BTreeMap<_, _> = self.files.iter().map(|(key, file)| (&**key, file.bytes.clone())).collect();
        files.entry(MANIFEST).or_insert_with(|| format!("(name: \"{}\")\n", self.name).as_bytes().into());
        files
    }

    /// A hash of its files alone, which packing does not change.
    pub fn digest(&self) -> u64 {
        *self
            .digest
            .get_or_init(|| self.portable_files().iter().fold(0, |hash, (key, bytes)| hash_file(key, bytes, hash)))
    }

    /// Whether it is a built-in mod, or an exact copy of one.
    pub fn is_as_built_in(&self) -> bool {
        self.provenance == Provenance::BuiltIn
            || BUILT_IN.get(&self.name).is_some_and(|original| original.digest() == self.digest())
    }

    /// The text of one of its files.
    pub fn source(&self, file: &File) -> Result<Arc<Source>, Diagnostic> {
        text::decode(&file.path, &file.bytes, &self.name)
    }

    /// Its RON files other than the manifest, in name order, each with what it parses to.
    pub fn definitions(&self) -> impl Iterator<Item = (&File, &Parsed)> {
        let files =
            self.files.iter().filter(|(key, _)| key.ends_with(".ron") && *key != MANIFEST).map(|(_, file)| file);
        files.clone().zip(self.parsed.get_or_init(|| files.map(|file| self.parse(file)).collect()))
    }

    fn parse(&self, file: &File) -> Parsed {
        let mut report = Report::new();
        match self.source(file) {
            Ok(source) => Parsed { tree: ron_tree::parse(&source, &mut report), report },
            Err(error) => Parsed { tree: None, report: vec![error] },
        }
    }

    /// The Lua files under `folder`, which is empty or ends in `/`. Each comes with its path there, less `.lua`.
    pub fn scripts_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a File)> {
        self.files.iter().filter_map(move |(key, file)| {
            let name = key.strip_prefix(folder)?.strip_suffix(".lua")?;
            Some((name, file))
        })
    }

    /// Its scenes, each with its id.
    pub fn scenes(&self) -> impl Iterator<Item = (Name, &File)> {
        self.scripts_in("scenes/").map(|(name, file)| (format!("{}:{}", self.name, normalise(name)).into(), file))
    }

    /// Its `init.lua` and what that can `require`, which is every Lua file but its scenes and tests.
    pub fn modules(&self) -> impl Iterator<Item = (&str, &File)> {
        self.scripts_in("").filter(|(name, _)| !is_scene_or_test(name))
    }
}

/// Whether a key is that of a file among a mod's scenes or tests.
pub fn is_scene_or_test(key: &str) -> bool {
    key.starts_with("scenes/") || key.starts_with("tests/")
}

/// Reads the manifest, if there is one that can be read. What is wrong with it is reported as the fault of `owner`.
fn read_manifest(files: &Files, owner: &Name, report: &mut Report) -> Option<ManifestDef> {
    let file = files.get(MANIFEST)?;
    let source = match text::decode(&file.path, &file.bytes, owner) {
        Ok(source) => source,
        Err(error) => {
            report.push(error);
            return None;
        }
    };
    let tree = ron_tree::parse(&source, report)?;
    let manifest = ManifestDef::read(&tree, report)?;
    if let Some(api) = &manifest.api
        && api.value > API_VERSION
    {
        let needed = api.value;
        let message = format!("the mod needs version {needed} of the modding API, and this game has {API_VERSION}");
        report.push(Diagnostic::error(message).at(&api.place).help("update Siltworks"));
    }
    Some(manifest)
}

/// The name in the manifest, or else one made from `stem`. A name in the manifest that cannot be used is reported.
fn choose_name(manifest: &ManifestDef, stem: Name, report: &mut Report) -> Name {
    let Some(written) = &manifest.name else {
        // A folder may be called anything, such as `acid_rain (1)`.
        return stem.replace(|letter: char| !letter.is_alphanumeric(), "_").into();
    };
    match new_name(written) {
        Ok(name) => name.into(),
        Err(error) => {
            report.push(error.at(&written.place));
            stem
        }
    }
}

/// A warning if a mod has its `name` from a `stem` that a browser or a source host has added to. Saves and other mods
/// would not know it by that.
fn check_download_name(stem: &str, name: &str, origin: &str) -> Option<Diagnostic> {
    let mut meant = stem;
    while let Some(shorter) = without_download_ending(meant) {
        meant = shorter;
    }
    if meant == stem || meant.is_empty() {
        return None;
    }
    let meant = normalise(meant);
    let warning = Diagnostic::warning(format!("the mod in {origin} is called `{name}`, after its download's name"));
    Some(warning.help(format!("rename its folder or file to `{meant}`, or give it a mod.ron with (name: \"{meant}\")")))
}

/// A name less the `-main`, `-1.2.0`, ` (1)` or ` copy` that it ends in, if it does.
fn without_download_ending(stem: &str) -> Option<&str> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if let Some((start, number)) = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('))
        && is_number(number)
    {
        return Some(start.trim_end());
    }
    if let Some((start, version)) = stem.rsplit_once('-')
        && version.contains('.')
        && version.trim_start_matches('v').split('.').all(is_number)
    {
        return Some(start);
    }
    ["-main", "-master", " - Copy", " copy"].into_iter().find_map(|ending| stem.strip_suffix(ending))
}

fn hash_file(key: &str, bytes: &[u8], seed: u64) -> u64 {
    xxh3_64_with_seed(bytes, xxh3_64_with_seed(key.as_bytes(), seed))
}

/// Hashes a package's parts in a chain, each with the hash so far as its seed.
fn fingerprint_of(files: &Files, report: &Report, origin: &str) -> u64 {
    let mut hash = 0;
    for (key, file) in files {
        hash = hash_file(key, &file.bytes, hash);
    }
    for diagnostic in report {
        hash = xxh3_64_with_seed(diagnostic.message().as_bytes(), hash);
    }
    xxh3_64_with_seed(origin.as_bytes(), hash)
}
