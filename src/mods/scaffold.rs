//! Makes a new mod that works from the start, with what an editor needs for completion.

use std::path::{Path, PathBuf};

use super::listing::Mod;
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

fn name_is_taken(name: &str, origin: &str) -> Diagnostic {
    Diagnostic::error(format!("there is a mod `{name}` already, in {origin}")).help("choose another name")
}

/// Writes a file, and makes the folders above it.
fn write(path: &Path, text: &str) -> Result<(), Diagnostic> {
    if let Some(folder) = path.parent() {
        // If the folder cannot be made, writing to it will say why.
        _ = files::create_folder(folder);
    }
    files::write_atomically(path, |file| file.write_all(text.as_bytes()))
}
