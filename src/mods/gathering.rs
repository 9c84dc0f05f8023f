//! Decides which files make up a mod, wherever they are read from: a folder, a zip or the game's own executable.
//!
//! A file's *key* is its path within its mod, in lower case and with `/` between the parts, so that a mod works alike on
//! every system. A *pack* is a folder or a zip that holds mods, and is not one itself.

use std::sync::Arc;

use super::package::{File, Files, MANIFEST, Package, Provenance, is_scene_or_test};
use crate::{
    diagnostic::{Diagnostic, Topic},
    registry::Report,
};

/// The Lua file that is run when a mod loads.
const INIT: &str = "init.lua";
/// The key of the file of a mod that is one RON file.
const LONE_RON_KEY: &str = "definitions.ron";
/// The files that only a mod's own folder would have.
pub const MARKERS: [&str; 3] = [MANIFEST, INIT, "init.luau"];
/// Words in the names of the files that say who made a mod, and on what terms. They go wherever it does.
const NOTICES: [&str; 6] = ["readme", "license", "licence", "copying", "credits", "authors"];
/// The folders of a pack that only tell of its mods, whatever they hold.
pub const ASIDES: [&str; 4] = ["doc", "docs", "example", "examples"];

/// The kinds of file that mods are made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Ron,
    Lua,
    Png,
    Sound,
    Notice,
}

impl FileKind {
    /// The kind of the file at `path` in a mod, in any case, if it is one that mods use.
    pub fn of(path: &str) -> Option<Self> {
        let path = path.to_lowercase();
        match path.rsplit_once('.') {
            Some((_, "ron")) => Some(Self::Ron),
            // This only declares types, for an editor.
            Some((stem, "luau")) if stem.ends_with(".d") => None,
            Some((_, "lua" | "luau")) => Some(Self::Lua),
            Some((_, "png")) => Some(Self::Png),
            Some((_, "wav" | "ogg")) => Some(Self::Sound),
            Some((_, "zip" | "pdf" | "gif" | "jpg")) => None,
            _ if !path.contains('/') && NOTICES.iter().any(|word| path.contains(word)) => Some(Self::Notice),
            _ => None,
        }
    }
}

/// Whether a file is RON or Lua.
pub fn is_source(path: &str) -> bool {
    matches!(FileKind::of(path), Some(FileKind::Ron | FileKind::Lua))
}

fn is_top_level_source(path: &str) -> bool {
    !path.contains('/') && is_source(path)
}

/// Whether a name is that of a hidden file, or of something that editors and archivers leave behind.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.starts_with("~$") || name.ends_with('~') || name == "__MACOSX"
}

/// Whether the folder that has the files at `paths` is a pack. An `init.lua` further down may be a module of one mod,
/// so that tells only if the folder has no source of its own.
pub fn is_pack<'a>(paths: impl Iterator<Item = &'a str>) -> bool {
    let mut keys: Vec<String> = paths.map(key_of).collect();
    keys.retain(|key| key.split_once('/').is_none_or(|(folder, _)| !ASIDES.contains(&folder)));
    let has_below = |name: &str| keys.iter().any(|key| key.strip_suffix(name).is_some_and(|rest| rest.ends_with('/')));
    let is_marked = keys.iter().any(|key| MARKERS.contains(&key.as_str()));
    let has_own_source = keys.iter().any(|key| is_top_level_source(key));
    !is_marked && (has_below(MANIFEST) || (has_below(INIT) && !has_own_source))
}

/// The key of the file at `path` in a mod. A `.luau` file has the key that it would have as a `.lua`.
fn key_of(path: &str) -> String {
    let key = path.to_lowercase();
    key.strip_suffix(".luau").map_or_else(|| key.clone(), |stem| format!("{stem}.lua"))
}

/// A warning if the name of a file that is not loaded shows a common mistake.
pub fn near_miss(shown_path: &str) -> Option<Diagnostic> {
    let name = shown_path.to_lowercase();
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let advice = if ends_in(&[".ron.txt", ".lua.txt", ".luau.txt"]) {
        "its name ends in `.txt`: take that off"
    } else if ends_in(&[".7z", ".rar", ".tar.gz"]) {
        "it is an archive other than a zip: unpack it into the mods folder"
    } else if ends_in(&[".zip"]) {
        "it is an archive inside a mod or another zip: move it to the mods folder"
    } else {
        return None;
    };
    Some(Diagnostic::warning(format!("{shown_path} is not loaded")).help(advice))
}

/// The warning of a file that has the same key as the one that is `loaded`.
fn passed_over(shown_path: &str, loaded: &str) -> Diagnostic {
    Diagnostic::warning(format!("{shown_path} is not loaded, as there is also {loaded}")).help("keep one of the two")
}

/// The files of one mod so far, and what was wrong with them.
#[derive(Default)]
pub struct Gathering {
    files: Files,
    pub report: Report,
}

impl Gathering {
    /// Adds the file at `path` in the mod, if it is of a kind that mods use. Only then is `read` called.
    pub fn add(&mut self, path: &str, shown_path: String, read: impl FnOnce() -> Result<Arc<[u8]>, Diagnostic>) {
        if FileKind::of(path).is_none() {
            self.report.extend(near_miss(&shown_path));
            return;
        }
        let key = key_of(path);
        if let Some(earlier) = self.files.get(&key) {
            // Mods rely on which of the two loads: the later if they differ only by case, and otherwise the earlier.
            if !earlier.path.eq_ignore_ascii_case(&shown_path) {
                self.report.push(passed_over(&shown_path, &earlier.path));
                return;
            }
            self.report.push(passed_over(&earlier.path, &shown_path));
        }
        match read() {
            Ok(bytes) => _ = self.files.insert(key, File { path: shown_path, bytes }),
            // The mod may never play it.
            Err(error) if FileKind::of(path) == Some(FileKind::Sound) => {
                self.report.push(Diagnostic::warning(error.message()));
            }
            Err(error) => self.report.push(error),
        }
    }

    /// Adds a file that is a mod by itself, if it is RON or Lua.
    pub fn add_lone(&mut self, shown_path: String, read: impl FnOnce() -> Result<Arc<[u8]>, Diagnostic>) {
        match FileKind::of(&shown_path) {
            Some(FileKind::Ron) => self.add(LONE_RON_KEY, shown_path, read),
            Some(FileKind::Lua) => self.add(INIT, shown_path, read),
            _ => self.report.extend(near_miss(&shown_path)),
        }
    }

    /// Makes the package. With no RON or Lua it is no mod, unless that could not be read, and then any complaint goes to
    /// `library_report`. `stem` is the name of its folder, or of its file less the extension.
    pub fn finish(
        mut self,
        stem: &str,
        origin: String,
        provenance: Provenance,
        library_report: &mut Report,
    ) -> Option<Package> {
        if !self.files.keys().any(|key| is_source(key)) && !self.report.iter().any(Diagnostic::is_error) {
            library_report.append(&mut self.report);
            return None;
        }
        // A whole mod among the examples is no part of this one.
        for folder in ASIDES.map(|folder| format!("{folder}/")) {
            if self.files.keys().any(|key| key.starts_with(&folder) && key.ends_with("/mod.ron")) {
                self.files.retain(|key, _| !key.starts_with(&folder));
            }
        }
        self.report.extend(check_for_unused_lua(&self.files));
        Some(Package::new(stem, origin, provenance, self.files, self.report))
    }
}

/// A warning if a mod has a Lua file at its top that nothing can `require`: no `init.lua`, no scene and no test.
/// One that another mod depends on is a library, and the loader drops its warning.
fn check_for_unused_lua(files: &Files) -> Option<Diagnostic> {
    if files.contains_key(INIT) || files.keys().any(|key| is_scene_or_test(key)) {
        return None;
    }
    let (_, unused) = files.iter().find(|(key, _)| is_top_level_source(key) && key.ends_with(".lua"))?;
    let warning = Diagnostic::warning(format!("{} is not run, as the mod has no `init.lua`", unused.path))
        .with_topic(Topic::NotRun);
    Some(warning.help("rename it `init.lua`, or `require` it from there, or from a mod that depends on this one"))
}
