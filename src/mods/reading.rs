//! Reads one mod's files into a package, from the disk or from the game's own executable.
//!
//! A mod is a folder, or else one RON or Lua file. A file's *key* is its path within its mod, in lower case and with
//! `/` between the parts, so that a mod works alike on every system.

use std::{
    io,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};

use super::package::{File, Files, MANIFEST, Package, is_scene_or_test};
use crate::{diagnostic::Diagnostic, limits, platform::files, registry::Report};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/mods");

/// The Lua file that is run when a mod loads.
const INIT: &str = "init.lua";
/// The key of the file of a mod that is one RON file.
const LONE_RON_KEY: &str = "definitions.ron";

/// The kinds of file that mods are made of.
enum FileKind {
    Ron,
    Lua,
    Png,
}

/// The mods that are built into the game.
pub fn built_in_mods() -> impl Iterator<Item = Package> {
    BUILT_IN.dirs().map(read_built_in)
}

fn read_built_in(root: &Dir) -> Package {
    let mut contents = Files::new();
    let mut folders = vec![root];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path = format!("built-in/{}", key_of(file.path(), Path::new("")));
            contents.insert(key_in_mod(file.path(), root.path()), File { path, bytes: file.contents().into() });
        }
    }
    let name = root.path().to_string_lossy();
    Package::new(&name, format!("built-in/{name}"), None, contents, Report::new())
}

/// Reads the mod at `path`. If there is none, the result is `None`, and any complaint goes to `library_report`.
pub fn read_mod(path: &Path, library_report: &mut Report) -> Option<Package> {
    let real_path = files::real_path(path)?;
    // A path such as `.` has no name of its own.
    let named_path = if path.file_name().is_some() { path } else { &real_path };
    let mut contents = Files::new();
    let mut report = Report::new();

    let stem = if files::is_folder(path) {
        for file in visible_paths(path, limits::NESTING, &mut report) {
            if kind_of(&file, &mut report).is_some() {
                read_into(&mut contents, key_in_mod(&file, path), &file, &mut report);
            }
        }
        // A folder that has nothing but pictures is no mod, unless the rest could not be read.
        if contents.keys().all(|key| key.ends_with(".png")) && !report.iter().any(Diagnostic::is_error) {
            library_report.append(&mut report);
            return None;
        }
        report.extend(check_nesting(path, &contents).or_else(|| check_for_unused_lua(&contents)));
        named_path.file_name()?
    } else {
        let key = match kind_of(path, library_report)? {
            FileKind::Ron => LONE_RON_KEY,
            FileKind::Lua => INIT,
            FileKind::Png => return None,
        };
        read_into(&mut contents, key.into(), path, &mut report);
        named_path.file_stem()?
    };
    let origin = path.display().to_string();
    Some(Package::new(&stem.to_string_lossy(), origin, Some(real_path.clone()), contents, report))
}

/// Reads a file into `contents` under `key`, or reports why it cannot be read.
fn read_into(contents: &mut Files, key: String, path: &Path, report: &mut Report) {
    if let Some(other) = contents.get(&key).filter(|other| !other.path.eq_ignore_ascii_case(&path.to_string_lossy())) {
        let warning = Diagnostic::warning(format!("{} is not loaded, as there is also {}", path.display(), other.path));
        report.push(warning.help("keep one of the two"));
        return;
    }
    match read_file(path) {
        Ok(file) => {
            contents.insert(key, file);
        }
        Err(error) => report.push(error),
    }
}

/// Reads a file, unless it is larger than [`limits::SOURCE_BYTES`].
pub fn read_file(path: &Path) -> Result<File, Diagnostic> {
    let shown = path.display();
    let unreadable = |error: io::Error| Diagnostic::error(format!("cannot read {shown}: {error}"));
    let size = files::size(path).map_err(unreadable)?;
    if size > limits::SOURCE_BYTES as u64 {
        let mebibytes = limits::SOURCE_BYTES >> 20;
        return Err(Diagnostic::error(format!("{shown} is {size} bytes, past the limit of {mebibytes} MiB")));
    }
    let bytes = files::read(path).map_err(unreadable)?;
    Ok(File { path: shown.to_string(), bytes: bytes.into() })
}

/// Whether a folder has a file that only a mod's own folder would.
pub fn is_marked_as_mod(folder: &Path) -> bool {
    [MANIFEST, INIT, "init.luau"].iter().any(|name| files::is_file(&folder.join(name)))
}

/// The files and folders down to `depth` levels under a folder, in name order. Litter is passed over, as are links that
/// loop or lead nowhere. A place that refuses entry is reported.
pub fn visible_paths(folder: &Path, depth: usize, report: &mut Report) -> Vec<PathBuf> {
    let walk = files::walk(folder, depth, |name| !is_litter(name));
    report.extend(walk.refusals.into_iter().map(Diagnostic::error));
    walk.paths
}

/// Whether a name is that of a hidden file, or of something that editors and archivers leave behind.
fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.starts_with("~$") || name.ends_with('~') || name == "__MACOSX"
}

/// The key of a file in the mod whose folder is `root`. A `.luau` file has the key that it would have as a `.lua`.
fn key_in_mod(path: &Path, root: &Path) -> String {
    let key = key_of(path, root);
    key.strip_suffix(".luau").map_or_else(|| key.clone(), |stem| format!("{stem}.lua"))
}

/// The path of a file under `root`, in the form of a key.
fn key_of(path: &Path, root: &Path) -> String {
    let relative = path.strip_prefix(root).unwrap_or(path);
    relative.to_string_lossy().replace('\\', "/").to_lowercase()
}

/// The kind of the file at `path`, by its extension in any case, if it is one that mods use. It warns of names that
/// were probably meant to be loaded.
fn kind_of(path: &Path, report: &mut Report) -> Option<FileKind> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    if let Some(advice) = near_miss_advice(&name) {
        report.push(Diagnostic::warning(format!("{} is not loaded", path.display())).help(advice));
    }
    if !files::is_file(path) {
        return None;
    }
    match name.rsplit_once('.')? {
        (_, "ron") => Some(FileKind::Ron),
        // This only declares types, for an editor.
        (stem, "luau") if stem.ends_with(".d") => None,
        (_, "lua" | "luau") => Some(FileKind::Lua),
        (_, "png") => Some(FileKind::Png),
        _ => None,
    }
}

/// What to do about a file whose `name`, in lower case, shows a common mistake.
fn near_miss_advice(name: &str) -> Option<&'static str> {
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    if ends_in(&[".ron.txt", ".lua.txt", ".luau.txt"]) {
        Some("its name ends in `.txt`: take that off")
    } else if ends_in(&[".zip", ".7z", ".rar", ".tar.gz"]) {
        Some("it is an archive: unpack the zip or other archive into the mods folder")
    } else {
        None
    }
}

/// Whether a key is that of a RON or Lua file that is directly in its mod's folder.
fn is_top_level_source(key: &str) -> bool {
    !key.contains('/') && !key.ends_with(".png")
}

/// An error if `folder` has no source of its own but has a mod further down, as unpacking an archive often leaves it.
fn check_nesting(folder: &Path, contents: &Files) -> Option<Diagnostic> {
    if contents.keys().any(|key| is_top_level_source(key)) {
        return None;
    }
    let (_, marker) = contents.iter().find(|(key, _)| key.ends_with("/mod.ron") || key.ends_with("/init.lua"))?;
    let inner_folder = Path::new(&marker.path).parent()?;
    let error = Diagnostic::error(format!("the mod in {} is nested too deep", inner_folder.display()));
    Some(error.help(format!("move its files up into {}", folder.display())))
}

/// How the warning of [`check_for_unused_lua`] ends.
pub const NOT_RUN: &str = "is not run, as the mod has no `init.lua`";

/// A warning if a mod has a Lua file at its top that nothing can `require`: no `init.lua`, no scene and no test.
/// One that another mod depends on is a library, and the loader drops its warning.
fn check_for_unused_lua(contents: &Files) -> Option<Diagnostic> {
    if contents.contains_key(INIT) || contents.keys().any(|key| is_scene_or_test(key)) {
        return None;
    }
    let (_, unused) = contents.iter().find(|(key, _)| is_top_level_source(key) && key.ends_with(".lua"))?;
    let warning = Diagnostic::warning(format!("{} {NOT_RUN}", unused.path));
    Some(warning.help("rename it `init.lua`, or `require` it from there, or from a mod that depends on this one"))
}
