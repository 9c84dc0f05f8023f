//! Puts mods into the player's folder of mods. Nothing that is there is ever written over.

use std::{
    path::{Path, PathBuf},
    slice,
    sync::Arc,
};

use super::{
    gathering::{FileKind, MARKERS, is_source},
    library::Library,
    package::{Package, Provenance},
    packing::pack,
    reading::{is_marked_as_mod, read_bytes, read_mods, visible_paths},
};
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
    platform::files,
    registry::Report,
};

/// A folder is looked into this deep for a sign that it has mods, before all of it is read.
const GLANCE_DEPTH: usize = 3;

/// Installs a mod that came with a save, as a zip of its own on `shelf`.
pub fn keep(package: &Arc<Package>, shelf: &Path, library: &Library) -> Result<(), Diagnostic> {
    check_is_new(package, library)?;
    let zip = pack(slice::from_ref(package))?;
    files::write_new(&free_place(shelf, &format!("{}.zip", package.name)), &zip)
}

/// Copies the zip, the mod's file or the folder at `path` to `shelf`, and returns the names of the mods in it. A file
/// that is part of a mod stands for that mod's folder.
pub fn install(path: &Path, shelf: &Path, library: &Library) -> Result<Vec<Name>, Diagnostic> {
    let is_part = files::is_file(path) && is_source(&path.to_string_lossy());
    let path = path.parent().filter(|folder| is_part && is_marked_as_mod(folder)).unwrap_or(path);
    let no_mod = || Diagnostic::error(format!("there is no mod in {}", path.display()));
    if files::is_folder(path) && !may_have_mods(path) {
        return Err(no_mod());
    }
    let mut report = Report::new();
    let packages = read_mods(path, &mut report);
    if packages.is_empty() {
        return Err(report.into_iter().find(Diagnostic::is_error).unwrap_or_else(no_mod));
    }
    for package in &packages {
        check_is_new(package, library)?;
    }

    // It keeps its name, which may be that of its mod.
    let target = shelf.join(path.file_name().ok_or_else(no_mod)?);
    if files::exists(&target) {
        return Err(Diagnostic::error(format!("there is a {} already", target.display())).help("move that away first"));
    }
    if files::is_folder(path) {
        copy_folder(path, &target)?;
    } else {
        files::write_new(&target, &read_bytes(path, limits::PACK_BYTES)?)?;
    }
    Ok(packages.into_iter().map(|package| package.name).collect())
}

/// Fails if the player has a mod of the same name.
fn check_is_new(package: &Package, library: &Library) -> Result<(), Diagnostic> {
    let Some(installed) = library.packages.get(&package.name).filter(|other| other.provenance != Provenance::BuiltIn)
    else {
        return Ok(());
    };
    let (name, origin) = (&package.name, &installed.origin);
    if installed.digest() == package.digest() {
        return Err(Diagnostic::warning(format!("`{name}` is installed already, in {origin}")));
    }
    let error = Diagnostic::error(format!("another version of `{name}` is installed, in {origin}"));
    Err(error.help("move that out of the mods folder first: the game never writes over a mod"))
}

/// A path on `shelf` for something called `name`. If that is taken, a number is put before it.
fn free_place(shelf: &Path, name: &str) -> PathBuf {
    let mut place = shelf.join(name);
    let mut number = 1;
    while files::exists(&place) {
        number += 1;
        place = shelf.join(format!("{number} {name}"));
    }
    place
}

/// Whether a folder has a source at its top, or a mod's marker a little way down.
fn may_have_mods(folder: &Path) -> bool {
    visible_paths(folder, GLANCE_DEPTH, &mut Report::new()).iter().any(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        MARKERS.contains(&&*name) || (is_source(&name) && path.parent() == Some(folder))
    })
}

/// Copies those files of a folder that mods use. They appear at `target` all at once, or not at all.
fn copy_folder(folder: &Path, target: &Path) -> Result<(), Diagnostic> {
    files::write_new_folder(target, |draft| {
        for path in visible_paths(folder, limits::NESTING, &mut Report::new()) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if files::is_file(&path) && (FileKind::of(&name).is_some() || files::has_extension(&path, &["zip"])) {
                files::copy(&path, &draft.join(path.strip_prefix(folder).unwrap_or(&path)))?;
            }
        }
        Ok(())
    })
}
