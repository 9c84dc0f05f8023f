//! The player's own patch mod, which the material editor writes.
//!
//! Each file starts with a checksum of the rest. One whose checksum is wrong has been changed by a
//! person, and is never written again: further edits go into the next file.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use xxhash_rust::xxh3::xxh3_64;

use super::Mod;
use crate::{diagnostic::Diagnostic, platform::files::write_atomically};

const NAME: &str = "my_edits";

pub struct Edits {
    path: PathBuf,
    /// By material and field, each value as RON.
    values: BTreeMap<String, BTreeMap<String, String>>,
}

fn header(body: &str) -> String {
    format!(
        "// Written by the material editor ({:016x}). Change anything here, and it leaves this file alone.",
        xxh3_64(body.as_bytes())
    )
}

/// The rest of a file that the editor may write, which is nothing if there is no such file.
fn own_text(path: &Path) -> Option<String> {
    match crate::platform::files::read_text(path) {
        Ok(text) => {
            text.split_once('\n').filter(|(first, body)| *first == header(body)).map(|(_, body)| body.to_owned())
        }
        Err(_) => (!crate::platform::files::is_file(&path)).then(String::new),
    }
}

fn write(path: &Path, body: &str) -> Result<(), Diagnostic> {
    _ = path.parent().map(crate::platform::files::create_folder);
    write_atomically(path, |file| write!(file, "{}\n{body}", header(body)))
}

impl Edits {
    /// `shelf` is the player's folder of mods.
    pub fn read(shelf: &Path) -> Self {
        let mut paths = (1..).map(|number| shelf.join(NAME).join(format!("edits_{number:03}.ron")));
        let (path, body) = paths.find_map(|path| own_text(&path).map(|body| (path, body))).unwrap_or_default();
        let (mut edits, mut material) = (Self { path, values: BTreeMap::new() }, "");
        for (key, value) in body.lines().filter_map(|line| line.trim().split_once(": ")) {
            match value.strip_suffix(',') {
                Some(value) => edits.set(material, key, value.into()),
                None => material = key.trim_matches('"'),
            }
        }
        edits
    }

    pub fn set(&mut self, material: &str, field: &str, value: String) {
        self.values.entry(material.into()).or_default().insert(field.into(), value);
    }

    pub fn revert(&mut self, material: &str) {
        self.values.remove(material);
    }

    /// The manifest names every other mod as optional, so that it loads last and outlives any of them.
    pub fn write(&self, mods: &[Mod]) -> Result<(), Diagnostic> {
        let loaded = mods.iter().map(|it| &*it.package.name);
        let patched = self.values.keys().filter_map(|id| id.split(':').next());
        let others: std::collections::BTreeSet<&str> = loaded.chain(patched).filter(|&name| name != NAME).collect();
        let manifest = self.path.with_file_name("mod.ron");
        if own_text(&manifest).is_some() {
            write(
                &manifest,
                &format!(
                    "(\n    description: \"What you changed in the material editor.\",\n    optional: {:?},\n)\n",
                    Vec::from_iter(others)
                ),
            )?;
        }
        let patch = |(id, fields): (&String, &BTreeMap<String, String>)| {
            let fields: String =
                fields.iter().map(|(field, value)| format!("            {field}: {value},\n")).collect();
            format!("        \"{id}\": (\n{fields}        ),\n")
        };
        write(
            &self.path,
            &format!("(\n    patch: {{\n{}    }},\n)\n", self.values.iter().map(patch).collect::<String>()),
        )
    }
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
}
