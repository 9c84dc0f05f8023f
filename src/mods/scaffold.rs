//! A new mod that works from the start, with what an editor needs for completion.

use std::path::{Path, PathBuf};

use super::Mod;
use crate::{diagnostic::Diagnostic, registry::names::new_name, script::reference};

macro_rules! template {
    ($($path:literal from $file:literal),*) => {
        [$(($path, include_str!(concat!("../../assets/template/", $file)))),*]
    };
}

/// `NAME` in a path or a text stands for the mod's name.
const TEMPLATE: [(&str, &str); 7] = template![
    "mod.ron" from "mod.ron",
    "materials.ron" from "materials.ron",
    "init.lua" from "init.lua",
    "scenes/NAME.lua" from "scene.lua",
    "tests/NAME.lua" from "test.lua",
    ".luaurc" from "luaurc.json",
    ".vscode/settings.json" from "vscode.json"
];

/// Makes it in `shelf`, and returns its folder. It never takes the place of another.
pub fn create(name: &str, shelf: &Path, existing: &[Mod]) -> Result<PathBuf, Diagnostic> {
    let name = new_name(name)?;
    let folder = shelf.join(&name);
    let taken = existing.iter().find(|it| *it.package.name == name).map(|it| it.package.origin.clone());
    if let Some(place) = taken.or(crate::platform::files::exists(&folder).then(|| folder.display().to_string())) {
        return Err(
            Diagnostic::error(format!("there is a mod `{name}` already, in {place}")).help("choose another name")
        );
    }
    let files = TEMPLATE.map(|(path, text)| (path.replace("NAME", &name), text.replace("NAME", &name)));
    for (path, text) in files.into_iter().chain([("silt.d.luau".into(), reference::stubs())]) {
        let path = folder.join(path);
        // If the folder cannot be made, writing to it will say why.
        _ = crate::platform::files::create_folder(path.parent().unwrap_or(&folder));
        crate::platform::files::write_atomically(&path, |file| file.write_all(text.as_bytes()))?;
    }
    Ok(folder)
}
