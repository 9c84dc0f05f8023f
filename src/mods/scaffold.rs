//! Makes a new mod that works from the start, with what an editor needs for completion.

use std::{
    io,
    path::{Component, Path, PathBuf},
};

use super::{listing::Mod, package::Package};
use crate::{diagnostic::Diagnostic, platform::files, registry::names::new_name, script::reference};

/// What stands for the mod's name in the paths and texts of the template.
const NAME_PLACEHOLDER: &str = "NAME";
/// The file in a new mod that describes the Lua API to an editor.
const STUBS_PATH: &str = "silt.d.luau";

/// One file of a new mod.
struct TemplateFile {
    /// Its path in the mod's folder.
    path: &'static str,
    text: &'static str,
}

const TEMPLATE: [TemplateFile; 7] = [
    TemplateFile { path: "mod.ron", text: include_str!("../../assets/template/mod.ron") },
    TemplateFile { path: "materials.ron", text: include_str!("../../assets/template/materials.ron") },
    TemplateFile { path: "init.lua", text: include_str!("../../assets/template/init.lua") },
    TemplateFile { path: "scenes/NAME.lua", text: include_str!("../../assets/template/scene.lua") },
    TemplateFile { path: "tests/NAME.lua", text: include_str!("../../assets/template/test.lua") },
    TemplateFile { path: ".luaurc", text: include_str!("../../assets/template/luaurc.json") },
    TemplateFile { path: ".vscode/settings.json", text: include_str!("../../assets/template/vscode.json") },
];

/// Makes a mod in `shelf`, and returns its folder. It never takes the place of a folder, or of an `existing` mod.
pub fn create(name: &str, shelf: &Path, existing: &[Mod]) -> Result<PathBuf, Diagnostic> {
    let name = new_name(name)?;
    let folder = shelf.join(&name);
    if let Some(other) = existing.iter().find(|other| *other.package.name == name) {
        return Err(name_is_taken(&name, &other.package.origin));
    }
    if files::exists(&folder) {
        return Err(name_is_taken(&name, &folder.display().to_string()));
    }

    for file in &TEMPLATE {
        let path = folder.join(file.path.replace(NAME_PLACEHOLDER, &name));
        write(&path, &file.text.replace(NAME_PLACEHOLDER, &name))?;
    }
    write(&folder.join(STUBS_PATH), &reference::stubs())?;
    Ok(folder)
}

/// Writes the files of a mod that cannot be edited where it is to a new folder in `shelf`.
pub fn copy(package: &Package, shelf: &Path) -> Result<(), Diagnostic> {
    let folder = shelf.join(&*package.name);
    if files::exists(&folder) {
        return Err(name_is_taken(&package.name, &folder.display().to_string()));
    }
    files::write_new_folder(&folder, |draft| {
        for (key, file) in &package.files {
            let path = draft.join(key);
            files::create_folder(path.parent().unwrap_or(draft))?;
            files::write_new(&path, &file.bytes).map_err(|error| io::Error::other(error.message()))?;
        }
        Ok(())
    })
}

/// Adds a file with nothing in it to a mod that is a folder, and returns its path. `name` is its path in the mod.
pub fn add_file(package: &Package, name: &str) -> Result<PathBuf, Diagnostic> {
    let folder = Path::new(&package.origin);
    if !files::is_folder(folder) {
        return Err(Diagnostic::error(format!("`{}` is one file, and not a folder", package.name)));
    }
    if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(Diagnostic::error(format!("`{name}` is not a path within the mod")));
    }
    let path = folder.join(name);
    make_folder_for(&path);
    files::write_new(&path, if files::has_extension(&path, &["ron"]) { b"(\n)\n" } else { b"--!strict\n" })?;
    Ok(path)
}

fn name_is_taken(name: &str, origin: &str) -> Diagnostic {
    Diagnostic::error(format!("there is a mod `{name}` already, in {origin}")).help("choose another name")
}

/// Writes a file, and makes the folders above it.
pub(super) fn write(path: &Path, text: &str) -> Result<(), Diagnostic> {
    make_folder_for(path);
    files::write_atomically(path, |file| file.write_all(text.as_bytes()))
}

/// Makes the folders above a file. If they cannot be made, writing the file will say why.
fn make_folder_for(path: &Path) {
    if let Some(folder) = path.parent() {
        _ = files::create_folder(folder);
    }
}
