//! Finds the mods that there are: those built in, then those in each folder.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::platform::files;
use include_dir::{Dir, include_dir};

use super::package::{File, Files, Package};
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
    registry::Report,
};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/mods");

/// Somewhere to look for mods. It need not exist.
#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    /// A folder of mods.
    Shelf(PathBuf),
    /// One mod's folder or file.
    Mod(PathBuf),
}

impl Location {
    /// For a path that should be one mod, but may be a folder of them.
    pub fn of(path: PathBuf) -> Self {
        let holds_mods =
            || visible_files(&path, 1, &mut Report::new()).iter().filter(|entry| is_marked_as_mod(entry)).count() > 1;
        if !is_marked_as_mod(&path) && (path.ends_with("mods") || holds_mods()) {
            Self::Shelf(path)
        } else {
            Self::Mod(path)
        }
    }

    pub fn path(&self) -> &Path {
        let (Self::Shelf(path) | Self::Mod(path)) = self;
        path
    }
}

#[derive(Clone, Debug, Default)]
pub struct Library {
    pub packages: BTreeMap<Name, Arc<Package>>,
    /// For each mod that replaces an earlier one of its name, the origin of that one.
    pub replaced: BTreeMap<Name, String>,
    /// What is wrong with files that are in no mod.
    pub report: Report,
}

impl Library {
    pub fn scan(locations: &[Location]) -> Self {
        let mut library = Self::default();
        BUILT_IN.dirs().for_each(|folder| library.add(built_in(folder)));
        for location in locations {
            match location {
                Location::Shelf(folder) if !is_marked_as_mod(folder) => library.add_shelf(folder),
                _ => {
                    read_mod(location.path(), &mut library.report).into_iter().for_each(|package| library.add(package))
                }
            }
        }
        if library.packages.len() > limits::MODS {
            let message = format!(
                "{} mods are past the limit of {}: only the built-in ones are loaded",
                library.packages.len(),
                limits::MODS
            );
            library = Self { report: vec![Diagnostic::error(message)], ..Self::scan(&[]) };
        }
        library
    }

    /// Changes when any file does.
    pub fn fingerprint(&self) -> u64 {
        let messages = self.report.iter().map(|it| xxhash_rust::xxh3::xxh3_64(it.message().as_bytes()));
        self.packages.values().map(|package| package.fingerprint).chain(messages).fold(0, u64::wrapping_add)
    }

    fn add(&mut self, package: Package) {
        let same_place = |earlier: &Arc<Package>| package.path.is_some() && earlier.path == package.path;
        if let Some(earlier) = self.packages.get(&package.name).filter(|earlier| !same_place(earlier)) {
            self.replaced.insert(package.name.clone(), earlier.origin.clone());
        }
        self.packages.insert(package.name.clone(), Arc::new(package));
    }

    fn add_shelf(&mut self, folder: &Path) {
        let mut origins = BTreeMap::<Name, String>::new();
        for path in visible_files(folder, 1, &mut self.report) {
            let Some(package) = read_mod(&path, &mut self.report) else { continue };
            match origins.get(&package.name) {
                Some(first) => {
                    let message = format!("two mods are called `{}`: {first} and {}", package.name, package.origin);
                    self.report
                        .push(Diagnostic::error(message).help("rename or remove one; until then the first is loaded"));
                }
                None => {
                    origins.insert(package.name.clone(), package.origin.clone());
                    self.add(package);
                }
            }
        }
    }
}

/// Whether a folder has a file that only a mod's own folder would.
pub fn is_marked_as_mod(folder: &Path) -> bool {
    ["mod.ron", "init.lua"].iter().any(|name| files::is_file(&folder.join(name)))
}

fn built_in(folder: &Dir) -> Package {
    let (mut files, mut folders) = (Files::new(), vec![folder]);
    while let Some(next) = folders.pop() {
        folders.extend(next.dirs());
        for file in next.files() {
            let path = format!("built-in/{}", key_of(file.path(), Path::new("")));
            files.insert(key_of(file.path(), folder.path()), File { path, bytes: file.contents().into() });
        }
    }
    let name = folder.path().to_string_lossy();
    Package::new(&name, format!("built-in/{name}"), None, files, Report::new())
}

fn key_of(path: &Path, root: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/").to_lowercase()
}

/// Hidden files, and what editors and archivers leave behind.
fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.starts_with("~$") || name.ends_with('~') || name == "__MACOSX"
}

/// Files and folders down to `depth`, in name order. Links that loop or lead nowhere are passed over.
fn visible_files(folder: &Path, depth: usize, report: &mut Report) -> Vec<PathBuf> {
    let walk = files::walk(folder, depth, |name| !is_litter(name));
    report.extend(walk.refusals.into_iter().map(Diagnostic::error));
    walk.paths
}

/// The extension in lower case, if it is one that mods use. Warns of near misses.
fn kind_of(path: &Path, report: &mut Report) -> Option<&'static str> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let ignored = Diagnostic::warning(format!("{} is not loaded", path.display()));
    if ends_in(&[".ron.txt", ".lua.txt"]) {
        report.push(ignored.help("its name ends in `.txt`: take that off"));
    } else if ends_in(&[".zip", ".7z", ".rar", ".tar.gz"]) {
        report.push(ignored.help("it is an archive: unpack the zip or other archive into the mods folder"));
    }
    ["ron", "lua", "png"]
        .into_iter()
        .find(|kind| crate::platform::files::is_file(&path) && name.rsplit_once('.').is_some_and(|(_, it)| it == *kind))
}

pub fn read_file(path: &Path) -> Result<File, Diagnostic> {
    let unreadable = |error: std::io::Error| Diagnostic::error(format!("cannot read {}: {error}", path.display()));
    let (size, limit) = (files::size(path).map_err(unreadable)?, limits::SOURCE_BYTES);
    if size > limit as u64 {
        return Err(Diagnostic::error(format!(
            "{} is {size} bytes, past the limit of {} MiB",
            path.display(),
            limit >> 20
        )));
    }
    Ok(File { path: path.display().to_string(), bytes: files::read(path).map_err(unreadable)?.into() })
}

/// `None` if there is no mod at `path`; then any complaint goes to `strays`.
fn read_mod(path: &Path, strays: &mut Report) -> Option<Package> {
    let (mut files, mut report) = (Files::new(), Report::new());
    let real_path = crate::platform::files::real_path(&path)?;
    let named = if path.file_name().is_some() { path } else { &real_path };
    let stem = if crate::platform::files::is_folder(&path) {
        for file in visible_files(path, limits::NESTING, &mut report) {
            if kind_of(&file, &mut report).is_some() {
                files.extend(
                    read_file(&file).map_err(|error| report.push(error)).map(|read| (key_of(&file, path), read)),
                );
            }
        }
        if files.keys().all(|key| key.ends_with(".png")) && !report.iter().any(Diagnostic::is_error) {
            strays.append(&mut report);
            return None;
        }
        report.extend(check_layout(path, &files));
        named.file_name()?
    } else {
        let key = match kind_of(path, strays)? {
            "ron" => "definitions.ron",
            "lua" => "init.lua",
            _ => return None,
        };
        files.extend(read_file(path).map_err(|error| report.push(error)).map(|read| (key.into(), read)));
        named.file_stem()?
    };
    Some(Package::new(&stem.to_string_lossy(), path.display().to_string(), Some(real_path.clone()), files, report))
}

fn check_layout(folder: &Path, files: &Files) -> Option<Diagnostic> {
    let at_top = |key: &&String| !key.contains('/') && !key.ends_with(".png");
    let nested = files.iter().find(|(key, _)| key.ends_with("/mod.ron") || key.ends_with("/init.lua"));
    if let Some((_, file)) = nested.filter(|_| !files.keys().any(|key| at_top(&key))) {
        let inner = Path::new(&file.path).parent()?.display();
        let error = Diagnostic::error(format!("the mod in {inner} is nested too deep"));
        return Some(error.help(format!("move its files up into {}", folder.display())));
    }
    // Scenes and tests can `require` it too.
    if files.keys().any(|key| key.starts_with("scenes/") || key.starts_with("tests/")) {
        return None;
    }
    let unused = files.keys().filter(at_top).find(|key| key.ends_with(".lua") && !files.contains_key("init.lua"))?;
    let warning = Diagnostic::warning(format!("{} is not run, as the mod has no `init.lua`", files[unused].path));
    Some(warning.help("rename it `init.lua`, or `require` it from there"))
}
