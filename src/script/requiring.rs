//! Finds the file that `require` is asked for.
//!
//! A *module* is a Lua file of a mod, other than a scene or a test. Its *name* is its path in the mod, in lower case and
//! without its extension. Its *key* is `mod:name`.

use std::collections::BTreeMap;

use super::{access::Access, vm::Reply};
use crate::{
    diagnostic::{Diagnostic, Name},
    registry::names::normalise,
};

/// The modules of each mod, by their names.
pub type Requirable = BTreeMap<Name, BTreeMap<String, Module>>;

/// One file that can be required.
pub struct Module {
    /// Its path, as errors show it.
    pub path: String,
    /// Its syntax error, as Lua is to raise it, if it has one.
    pub syntax_error: Option<String>,
}

/// The key of the module `name` of the mod `owner`.
pub fn key_of(owner: &str, name: &str) -> String {
    format!("{owner}:{name}")
}

/// Returns the key of the module that the first argument means.
pub fn find(access: &mut Access) -> Result<Reply, Diagnostic> {
    let written = access.text(1)?;
    let (owner, path) = match written.split_once(':') {
        Some((other, path)) => (check_dependency(access, &normalise(other))?, path),
        None => (access.owner(), written),
    };
    let no_modules = BTreeMap::new();
    let modules = access.host.modules.get(&owner).unwrap_or(&no_modules);
    let path = plain_path(path);

    // A name may be written as a path or with dots. One that is relative is tried from the top of the mod first.
    let name = path.trim_start_matches("./");
    let spellings = [name.to_owned(), name.replace('.', "/"), format!("{name}/init")];
    let found = spellings.iter().find_map(|name| modules.get_key_value(name)).or_else(|| {
        let target = resolve_relative(&plain_path(&access.place().ok()?.source.path), &path)?;
        modules.iter().find(|(_, module)| {
            let path = plain_path(&module.path);
            path == target || path.strip_suffix("/init") == Some(&target)
        })
    });
    let Some((name, module)) = found else {
        let whose = if owner == access.owner() { "this mod".into() } else { format!("the mod `{owner}`") };
        let error = Diagnostic::error(format!("`{written}` is not a Lua file of {whose}"));
        let first_part = name.split(['.', '/']).next().unwrap_or(name);
        if let Some(files) = access.host.modules.get(first_part).filter(|_| first_part != &*owner) {
            let names: Vec<String> = files.keys().map(|file| format!("\"{first_part}:{file}\"")).collect();
            return Err(error.help(format!("the files of the mod `{first_part}` are {}", names.join(", "))));
        }
        return Err(error
            .help("`require` loads a mod's files, other than its scenes and tests; \"lib:util\" is one of a dependency")
            .suggest(name, modules.keys().map(String::as_str)));
    };
    match &module.syntax_error {
        Some(error) => Err(Diagnostic::error(error)),
        None => Ok(Reply::Text(key_of(&owner, name).into())),
    }
}

/// Returns the name of the mod `other`, if the mod that is calling may require its files.
fn check_dependency(access: &Access, other: &str) -> Result<Name, Diagnostic> {
    let other = Name::from(other);
    let owner = access.owner();
    // A script outside any mod has no manifest, and may use them all.
    let Some(declared) = access.host.draft.declared_by(&owner) else { return Ok(other) };
    if other == owner || declared.dependencies.contains(&other) {
        Ok(other)
    } else if declared.absent.contains(&other) {
        let error = Diagnostic::error(format!("the optional mod `{other}` is not loaded"));
        Err(error.help(format!("ask first, with `silt.has_mod(\"{other}\")`")))
    } else {
        let error = Diagnostic::error(format!("`{owner}` does not depend on the mod `{other}`"));
        Err(error.help(format!("list \"{other}\" in `mod.ron`, under `depends` or `optional`")))
    }
}

/// A path in lower case, with `/` between its parts, and without the extension of a Lua file.
fn plain_path(path: &str) -> String {
    let path = path.to_lowercase().replace('\\', "/");
    path.strip_suffix(".luau").or(path.strip_suffix(".lua")).unwrap_or(&path).to_owned()
}

/// Where `path` leads from the file `caller`, if it starts with `./`, `../` or `@self/`. As in Luau, an `init` file
/// stands for its folder: `./x` is beside that folder, and `@self/x` is in it.
fn resolve_relative(caller: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = caller.strip_suffix("/init").unwrap_or(caller).split('/').collect();
    let rest = match path.strip_prefix("@self/") {
        Some(rest) => rest,
        None if path.starts_with("./") || path.starts_with("../") => {
            parts.pop()?;
            path
        }
        None => return None,
    };
    for part in rest.split('/').filter(|&part| part != ".") {
        if part == ".." {
            parts.pop()?;
        } else {
            parts.push(part);
        }
    }
    Some(parts.join("/"))
}
