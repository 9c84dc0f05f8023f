//! The player's own patch mod, which the material editor writes.
//!
//! Each file is a *header* line with a checksum of the rest, which is its *body*. One whose checksum is wrong has been
//! changed by a person, and is never written again: further edits go into the next file. So a body that is read back
//! always has the layout that was written, and needs no real parser:
//!
//! ```text
//! (
//!     patch: {
//!         "weather:snow": (
//!             density: 5,
//!         ),
//!     },
//! )
//! ```

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use xxhash_rust::xxh3::xxh3_64;

use super::{listing::Mod, package::MANIFEST, scaffold};
use crate::{diagnostic::Diagnostic, platform::files};

/// The name of the patch mod, and of its folder.
const MOD_NAME: &str = "my_edits";

/// The contents of the one file that the editor is writing to.
pub struct Edits {
    path: PathBuf,
    /// Each value as RON, by the id of its material and then by its field.
    values: BTreeMap<String, BTreeMap<String, String>>,
}

impl Edits {
    /// Reads the first file of edits that no person has changed, which may not exist yet. `shelf` is the player's
    /// folder of mods.
    pub fn read(shelf: &Path) -> Self {
        let mut number = 1;
        loop {
            let path = shelf.join(MOD_NAME).join(format!("edits_{number:03}.ron"));
            if let Some(body) = writable_body(&path) {
                return Self::parse(path, &body);
            }
            number += 1;
        }
    }

    fn parse(path: PathBuf, body: &str) -> Self {
        let mut edits = Self { path, values: BTreeMap::new() };
        let mut material = "";
        for line in body.lines() {
            let Some((key, rest)) = line.trim().split_once(": ") else { continue };
            // The line of a field ends in a comma, and the line that opens a material does not.
            match rest.strip_suffix(',') {
                Some(value) => edits.set(material, key, value.into()),
                None => material = key.trim_matches('"'),
            }
        }
        edits
    }

    /// Gives a field of a material a `value`, which is one line of RON.
    pub fn set(&mut self, material: &str, field: &str, value: String) {
        self.values.entry(material.into()).or_default().insert(field.into(), value);
    }

    /// Forgets all of this file's edits to a material.
    pub fn revert(&mut self, material: &str) {
        self.values.remove(material);
    }

    /// Writes the edits, and the manifest too unless a person has changed it. `mods` is the game's mod list.
    pub fn write(&self, mods: &[Mod]) -> Result<(), Diagnostic> {
        let manifest_path = self.path.with_file_name(MANIFEST);
        if let Some(old_body) = writable_body(&manifest_path) {
            write_with_header(&manifest_path, &self.manifest_body(mods, &old_body))?;
        }
        write_with_header(&self.path, &self.patch_body())
    }

    /// A manifest that names every other mod as optional, so that this one loads last and outlives any of them. It
    /// keeps those that `old_body` names, since an earlier file of edits may patch a mod that has been removed.
    fn manifest_body(&self, mods: &[Mod], old_body: &str) -> String {
        let (_, old_list) = old_body.split_once("optional:").unwrap_or_default();
        let named_before = old_list.split('"').skip(1).step_by(2);
        let listed = mods.iter().map(|entry| &*entry.package.name);
        let patched = self.values.keys().filter_map(|id| id.split(':').next());
        let others: BTreeSet<&str> =
            listed.chain(patched).chain(named_before).filter(|&name| name != MOD_NAME).collect();
        let optional = Vec::from_iter(others);
        format!("(\n    description: \"What you changed in the material editor.\",\n    optional: {optional:?},\n)\n")
    }

    fn patch_body(&self) -> String {
        let mut body = String::from("(\n    patch: {\n");
        for (id, fields) in &self.values {
            body += &format!("        \"{id}\": (\n");
            for (field, value) in fields {
                body += &format!("            {field}: {value},\n");
            }
            body += "        ),\n";
        }
        body + "    },\n)\n"
    }
}

fn header_for(body: &str) -> String {
    let checksum = xxh3_64(body.as_bytes());
    format!("// Written by the material editor ({checksum:016x}). Change anything here, and it leaves this file alone.")
}

/// The body of a file that the editor may write, which is empty if there is no such file. It is `None` if a person has
/// changed the file, or if it cannot be read.
fn writable_body(path: &Path) -> Option<String> {
    let Ok(text) = files::read_text(path) else {
        return if files::is_file(path) { None } else { Some(String::new()) };
    };
    let (header, body) = text.split_once('\n')?;
    if header == header_for(body) { Some(body.to_owned()) } else { None }
}

fn write_with_header(path: &Path, body: &str) -> Result<(), Diagnostic> {
    scaffold::write(path, &format!("{}\n{body}", header_for(body)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Options};

    #[test]
    fn edits_add_up_and_a_file_that_a_person_changed_is_left_alone() {
        let shelf = tempfile::tempdir().unwrap();
        let mut game = Game::new(Options::default().mods(shelf.path())).unwrap();
        let mut edit = |field: &str, value: &str| {
            let mut edits = Edits::read(shelf.path());
            edits.set("weather:snow", field, value.into());
            edits.write(&game.mods).unwrap();
            game.reload();
            assert!(game.diagnostics().is_empty(), "{}", game.diagnostics()[0]);
            game.eval("local snow = silt.get('weather:snow') return snow.density, snow.color[2], snow.glow").unwrap()
        };
        edit("color", r##"["#102030", "#405060"]"##);
        assert_eq!(edit("density", "5"), "5\t#405060\t0");

        let first = shelf.path().join("my_edits/edits_001.ron");
        let by_hand = std::fs::read_to_string(&first).unwrap().replace("density: 5", "density: 7");
        std::fs::write(&first, &by_hand).unwrap();
        assert_eq!(edit("glow", "1"), "7\t#405060\t1");
        assert_eq!(std::fs::read_to_string(&first).unwrap(), by_hand);
    }

    #[test]
    fn an_earlier_file_may_go_on_patching_a_mod_that_has_been_removed() {
        let shelf = tempfile::tempdir().unwrap();
        let (other_mod, first) = (shelf.path().join("t.ron"), shelf.path().join("my_edits/edits_001.ron"));
        std::fs::write(&other_mod, r#"(materials: {"a": (kind: Solid)})"#).unwrap();
        let mut game = Game::new(Options::default().threads(1).mods(shelf.path())).unwrap();
        let mut edit = |material: &str| {
            game.reload();
            let mut edits = Edits::read(shelf.path());
            edits.set(material, "density", "5".into());
            edits.write(&game.mods).unwrap();
            game.reload();
            assert!(game.diagnostics().is_empty(), "{}", game.diagnostics()[0]);
        };
        edit("t:a");
        std::fs::write(&first, std::fs::read_to_string(&first).unwrap() + "// Changed by hand.").unwrap();
        std::fs::remove_file(other_mod).unwrap();
        edit("base:wall");
    }
}
