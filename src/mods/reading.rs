//! Reads mods into packages, from the disk or from the game's own executable.
//!
//! A mod is a folder, or else one RON or Lua file. A zip, or a folder that is a pack, may hold several.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use include_dir::{Dir, include_dir};

use super::{
    archive,
    gathering::{ASIDES, Gathering, MARKERS, is_litter, is_pack},
    package::{File, Package, Packages, Provenance},
};
use crate::{diagnostic::Diagnostic, limits, platform::files, registry::Report};

static BUILT_IN_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/mods");

/// The mods that are built into the game.
pub static BUILT_IN: LazyLock<Packages> = LazyLock::new(|| {
    let packages = BUILT_IN_FILES.dirs().filter_map(read_built_in);
    packages.map(|package| (package.name.clone(), Arc::new(package))).collect()
});

fn read_built_in(root: &Dir) -> Option<Package> {
    let name = root.path().to_string_lossy();
    let mut gathering = Gathering::default();
    let mut folders = vec![root];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path = path_under(root.path(), file.path());
            gathering.add(&path, format!("built-in/{name}/{path}"), || Ok(file.contents().into()));
        }
    }
    gathering.finish(&name, format!("built-in/{name}"), Provenance::BuiltIn, &mut Report::new())
}

/// Reads the mods at `path`, of which there may be none. A complaint that is about no mod goes to `library_report`.
pub fn read_mods(path: &Path, library_report: &mut Report) -> Vec<Package> {
    let Some(real_path) = files::real_path(path) else { return Vec::new() };
    // A path such as `.` has no name of its own.
    let named_path = if path.file_name().is_some() { path } else { &real_path };
    let (origin, provenance) = (path.display().to_string(), Provenance::Disk(real_path.clone()));
    let mut gathering = Gathering::default();

    let stem = if files::is_folder(path) {
        let mut found = visible_paths(path, limits::NESTING, &mut gathering.report);
        found.retain(|file| files::is_file(file));
        let inner_paths: Vec<String> = found.iter().map(|file| path_under(path, file)).collect();
        if is_pack(inner_paths.iter().map(String::as_str)) {
            return read_pack(path, &real_path, library_report);
        }
        for (file, inner_path) in found.iter().zip(&inner_paths) {
            gathering.add(inner_path, file.display().to_string(), || read_bytes(file, limits::SOURCE_BYTES));
        }
        named_path.file_name()
    } else if !files::is_file(path) {
        return Vec::new();
    } else if is_zip(path) {
        let stem = named_path.file_stem().unwrap_or_default().to_string_lossy();
        let unpacked = read_bytes(path, limits::PACK_BYTES)
            .and_then(|bytes| archive::read_mods(&bytes, &stem, &origin, &provenance, library_report));
        return unpacked.unwrap_or_else(|error| {
            library_report.push(error);
            Vec::new()
        });
    } else {
        gathering.add_lone(origin.clone(), || read_bytes(path, limits::SOURCE_BYTES));
        named_path.file_stem()
    };
    let stem = stem.unwrap_or_default().to_string_lossy();
    Vec::from_iter(gathering.finish(&stem, origin, provenance, library_report))
}

/// Reads each mod in a pack's folder.
fn read_pack(folder: &Path, real_folder: &Path, library_report: &mut Report) -> Vec<Package> {
    let mut packages = Vec::new();
    for path in visible_paths(folder, 1, library_report) {
        if ASIDES.iter().any(|name| path.ends_with(name)) {
            continue;
        }
        // A link back up to the pack would never end.
        if files::real_path(&path).is_some_and(|real_path| !real_folder.starts_with(real_path)) {
            packages.extend(read_mods(&path, library_report));
        }
    }
    packages
}

/// Whether a path is that of a zip, by its extension.
pub fn is_zip(path: &Path) -> bool {
    files::has_extension(path, &["zip"])
}

/// Reads a file, unless it is larger than [`limits::SOURCE_BYTES`].
pub fn read_file(path: &Path) -> Result<File, Diagnostic> {
    Ok(File { path: path.display().to_string(), bytes: read_bytes(path, limits::SOURCE_BYTES)? })
}

/// Reads a file, unless it has more than `most_bytes`.
pub fn read_bytes(path: &Path, most_bytes: usize) -> Result<Arc<[u8]>, Diagnostic> {
    let shown = path.display();
    let unreadable = |error: io::Error| Diagnostic::error(format!("cannot read {shown}: {error}"));
    let size = files::size(path).map_err(unreadable)?;
    if size > most_bytes as u64 {
        return Err(Diagnostic::error(format!("{shown} is {size} bytes, past the limit of {} MiB", most_bytes >> 20)));
    }
    Ok(files::read(path).map_err(unreadable)?.into())
}

/// Whether a folder has a file that only a mod's own folder would.
pub fn is_marked_as_mod(folder: &Path) -> bool {
    MARKERS.iter().any(|name| files::is_file(&folder.join(name)))
}

/// The files and folders down to `depth` levels under a folder, in name order. Litter is passed over, as are links that
/// loop or lead nowhere. A place that refuses entry is reported.
pub fn visible_paths(folder: &Path, depth: usize, report: &mut Report) -> Vec<PathBuf> {
    let walk = files::walk(folder, depth, |name| !is_litter(name));
    report.extend(walk.refusals.into_iter().map(Diagnostic::error));
    walk.paths
}

/// The path of `file` under `root`, with `/` between its parts.
fn path_under(root: &Path, file: &Path) -> String {
    file.strip_prefix(root).unwrap_or(file).to_string_lossy().replace('\\', "/")
}
