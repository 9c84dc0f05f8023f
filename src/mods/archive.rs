//! Reads the mods in a zip, into memory. Nothing is ever unpacked onto the disk.
//!
//! An *entry* is one file or folder of a zip. The whole list of entries is checked before any is inflated, and one
//! fault refuses the zip.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read},
    sync::Arc,
};

use zip::ZipArchive;

use super::{
    gathering::{ASIDES, FileKind, Gathering, is_litter, is_pack},
    package::{Package, Provenance},
};
use crate::{diagnostic::Diagnostic, limits, registry::Report, script::player::plain_text};

/// What each entry's record in the list at the end of a zip starts with.
const ENTRY_SIGNATURE: &[u8; 4] = b"PK\x01\x02";

/// The comment of a zip that the game has packed. Each folder at the top of one is a mod, even if it is called `docs`.
pub const PACKED_COMMENT: &str = "siltworks";

/// A file of a zip.
#[derive(Clone)]
struct Entry {
    /// Its path from the folder that is being looked at, with `/` between the parts.
    path: String,
    /// These are empty for a file of a kind that mods do not use.
    bytes: Arc<[u8]>,
}

/// Reads the mods in a zip. `stem` is its name less the extension, and `origin` is its path as errors show it.
pub fn read_mods(
    zip: &[u8],
    stem: &str,
    origin: &str,
    provenance: &Provenance,
    library_report: &mut Report,
) -> Result<Vec<Package>, Diagnostic> {
    let refusal = |reason: String| Diagnostic::error(format!("{origin} is refused: {reason}"));
    let mut archive = open(zip).map_err(refusal)?;
    // The zip in an older save has no comment, but it too was packed by the game.
    let is_packed_by_game = archive.comment() == PACKED_COMMENT.as_bytes() || *provenance == Provenance::Save;
    let entries = unpack(&mut archive).map_err(refusal)?;
    let mut finder = Finder { provenance, is_packed_by_game, packages: Vec::new(), report: library_report };
    finder.look_in(entries, stem, origin, true);
    if finder.packages.is_empty() {
        let warning = Diagnostic::warning(format!("{origin} has no mod in it"));
        finder.report.push(warning.help("a mod is made of .ron and .lua files"));
    }
    Ok(finder.packages)
}

/// Reads the list of a zip's entries. The error says why it is refused.
fn open(zip: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>, String> {
    // The library takes memory for each entry before it can be asked how many there are.
    if zip.array_windows().filter(|&window| window == ENTRY_SIGNATURE).count() > limits::PACK_ENTRIES {
        return Err(format!("it has more than {} files and folders", limits::PACK_ENTRIES));
    }
    ZipArchive::new(Cursor::new(zip))
        .map_err(|error| format!("it is not a whole zip archive, so its download may have been cut short ({error})"))
}

/// The files of a zip, less litter, in the order of their paths. The error says why it is refused.
fn unpack(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Entry>, String> {
    let mut entries = Vec::new();
    for (index, path) in check_entries(archive)? {
        let mut bytes = Vec::new();
        let name = path.rsplit('/').next().unwrap_or_default();
        if FileKind::of(name).is_some() {
            let unreadable = |error: &dyn std::fmt::Display| format!("`{}` cannot be read: {error}", plain_text(&path));
            let file = archive.by_index(index).map_err(|error| unreadable(&error))?;
            // The size that was checked is only the zip's word.
            let size = file.size();
            file.take(size + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
            if bytes.len() as u64 != size {
                return Err(unreadable(&"it does not unpack to its stated size"));
            }
        }
        entries.push(Entry { path, bytes: bytes.into() });
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}

/// Checks every entry, and returns the index and the path of each file that is not litter.
fn check_entries(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<(usize, String)>, String> {
    let mut files = Vec::new();
    let mut spellings = Spellings::default();
    let mut total_bytes = 0u64;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|error| format!("it is damaged: {error}"))?;
        let name = entry.name().map_err(|error| format!("it is damaged: {error}"))?;
        let refusal = |fault: &str| format!("`{}` {fault}", plain_text(&name));
        let parts = parts_of(&name).map_err(refusal)?;
        if entry.is_symlink() {
            return Err(refusal("is a link"));
        }
        total_bytes = total_bytes.saturating_add(entry.size());
        if total_bytes > limits::PACK_BYTES as u64 {
            return Err(refusal(&format!("takes it past the limit of {} MiB, unpacked", limits::PACK_BYTES >> 20)));
        }
        match FileKind::of(&name).filter(|_| entry.size() > limits::SOURCE_BYTES as u64) {
            // The mod may never play it, and is told that it is missing if it does.
            Some(FileKind::Sound) => continue,
            Some(_) => return Err(refusal(&format!("unpacks past the limit of {} MiB", limits::SOURCE_BYTES >> 20))),
            None => {}
        }
        spellings.add(&parts)?;
        if !name.ends_with(['/', '\\']) && !parts.is_empty() && !parts.iter().any(|part| is_litter(part)) {
            files.push((index, parts.join("/")));
        }
    }
    Ok(files)
}

/// The parts of an entry's path. Some Windows tools put `\` between them. The error says what is wrong with it.
pub fn parts_of(name: &str) -> Result<Vec<&str>, &'static str> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    let has_drive = name.as_bytes().get(1) == Some(&b':');
    if name.starts_with(['/', '\\']) || has_drive || parts.contains(&"..") {
        Err("leads outside it")
    } else if name.contains(char::is_control) {
        Err("has a control character in its name")
    } else if parts.len() > limits::NESTING || name.len() > limits::PACK_PATH_BYTES {
        Err("has too long a path")
    } else {
        Ok(parts)
    }
}

/// How each file and folder has been spelt, to find two that only some systems could tell apart.
#[derive(Default)]
struct Spellings {
    /// Each is under the number of its folder and its name in lower case, and has a number of its own.
    seen: BTreeMap<(usize, String), (usize, String)>,
}

impl Spellings {
    fn add(&mut self, parts: &[&str]) -> Result<(), String> {
        let mut folder = 0;
        for (depth, &part) in parts.iter().enumerate() {
            let next_number = self.seen.len() + 1;
            let (number, earlier) =
                self.seen.entry((folder, part.to_lowercase())).or_insert((next_number, part.into()));
            if earlier != part {
                return Err(format!("`{}` and `{earlier}` differ only by case", parts[..=depth].join("/")));
            }
            folder = *number;
        }
        Ok(())
    }
}

/// Finds the mods among a zip's files.
struct Finder<'a> {
    provenance: &'a Provenance,
    is_packed_by_game: bool,
    packages: Vec<Package>,
    report: &'a mut Report,
}

impl Finder<'_> {
    /// Looks in the folder called `name` that has `entries`. `is_top` is whether that is the zip itself.
    fn look_in(&mut self, entries: Vec<Entry>, name: &str, origin: &str, is_top: bool) {
        // Every folder in a wrapper is looked in, whatever it is called.
        let is_wrapper = is_top && (self.is_packed_by_game || is_one_folder(&entries));
        if !is_wrapper && !is_pack(entries.iter().map(|entry| &*entry.path)) {
            let mut gathering = Gathering::default();
            for Entry { path, bytes } in entries {
                gathering.add(&path, format!("{origin}/{path}"), || Ok(bytes));
            }
            self.packages.extend(gathering.finish(name, origin.into(), self.provenance.clone(), self.report));
            return;
        }

        let mut folders = BTreeMap::<String, Vec<Entry>>::new();
        for Entry { path, bytes } in entries {
            if let Some((folder, rest)) = path.split_once('/') {
                folders.entry(folder.into()).or_default().push(Entry { path: rest.into(), bytes });
            } else {
                let (mut gathering, origin) = (Gathering::default(), format!("{origin}/{path}"));
                gathering.add_lone(origin.clone(), || Ok(bytes));
                let stem = path.rsplit_once('.').map_or(&*path, |(stem, _)| stem);
                self.packages.extend(gathering.finish(stem, origin, self.provenance.clone(), self.report));
            }
        }
        folders.retain(|folder, _| is_wrapper || !ASIDES.contains(&folder.as_str()));
        for (folder, entries) in folders {
            self.look_in(entries, &folder, &format!("{origin}/{folder}"), false);
        }
    }
}

/// Whether all the RON, Lua and PNG files are in one folder, as they are when a mod's folder has been zipped, and not what is in it.
fn is_one_folder(entries: &[Entry]) -> bool {
    let is_used = |entry: &&Entry| {
        FileKind::of(&entry.path).is_some_and(|kind| !matches!(kind, FileKind::Notice | FileKind::Sound))
    };
    let mut folders = entries.iter().filter(is_used).map(|entry| entry.path.split_once('/').map(|(folder, _)| folder));
    let Some(Some(first)) = folders.next() else { return false };
    !["scenes", "tests"].contains(&first) && folders.all(|folder| folder == Some(first))
}
