//! Files and folders.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use crate::diagnostic::Diagnostic;

/// A file is written first to a *draft* beside it, whose name is this prefix and so many random letters.
const DRAFT_PREFIX: &str = ".siltworks";
const DRAFT_LETTERS: usize = 6;
/// An empty draft that is younger than this may be one whose writer is about to lock it.
const DRAFT_GRACE: Duration = Duration::from_secs(10);

/// The folder in which this system keeps a user's data for the game.
pub fn data_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "siltworks")?.data_dir().to_owned())
}

/// Makes an empty folder that is removed, with all in it, when the result is dropped.
pub fn scratch_folder() -> io::Result<tempfile::TempDir> {
    tempfile::tempdir()
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Whether a path ends in one of these extensions, in upper or lower case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(extension) = path.extension() else { return false };
    extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
}

/// The size of a file in bytes.
pub fn size(path: &Path) -> io::Result<u64> {
    Ok(path.metadata()?.len())
}

/// When a file was last written, if it exists.
pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// The absolute path with every link followed, if there is anything there.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// What is in a folder, in no particular order. A folder that cannot be read has nothing in it.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = folder.read_dir() else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).collect()
}

/// What a [`walk`] has found.
#[derive(Default)]
pub struct Walk {
    /// The files and folders, in the order of their names. A folder comes before what is in it.
    pub paths: Vec<PathBuf>,
    /// Why it was refused entry, for each place where it was.
    pub refusals: Vec<String>,
}

/// Lists what is under a folder, down to `depth` levels and through links. Whatever has a name for which `is_wanted`
/// is false is passed over, with all that is in it.
pub fn walk(folder: &Path, depth: usize, is_wanted: impl Fn(&str) -> bool) -> Walk {
    let entries = walkdir::WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).sort_by_file_name();
    let mut walk = Walk::default();
    for entry in entries.into_iter().filter_entry(|entry| is_wanted(&entry.file_name().to_string_lossy())) {
        match entry {
            Ok(entry) => walk.paths.push(entry.into_path()),
            Err(error) if error.io_error().is_some_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied) => {
                walk.refusals.push(error.to_string());
            }
            // A broken link, a loop of links, or a file that has just gone is no fault.
            Err(_) => {}
        }
    }
    walk
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    std::fs::read(path)
}

pub fn read_text(path: &Path) -> io::Result<String> {
    std::fs::read_to_string(path)
}

/// Makes a folder, and those above it, if they are not there.
pub fn create_folder(path: &Path) -> io::Result<()> {
    std::fs::create_dir_all(path)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::rename(from, to)
}

pub fn remove(path: &Path) -> io::Result<()> {
    std::fs::remove_file(path)
}

/// Writes a file. Whatever happens, `path` is afterwards either as it was or all that `fill` wrote.
pub fn write_atomically(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Diagnostic> {
    write_through_draft(path, fill).map_err(|error| cannot_write(path, &error))
}

fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write {}: {error}", path.display()))
}

/// Writes a whole file where there is none, or else fails.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || -> io::Result<()> {
        let draft = write_draft(path.parent().unwrap_or(path), |file| file.write_all(bytes))?;
        draft.persist_noclobber(path)?;
        Ok(())
    };
    write().map_err(|error| cannot_write(path, &error))
}

/// Makes a folder where there is none. `fill` is given a hidden one to write in, which takes the name once it is whole.
pub fn write_new_folder(path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<(), Diagnostic> {
    let write = || -> io::Result<()> {
        let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).tempdir_in(path.parent().unwrap_or(path))?;
        fill(draft.path())?;
        rename(draft.path(), path)
    };
    write().map_err(|error| cannot_write(path, &error))
}

/// Copies a file, and makes the folders above the copy.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    create_folder(to.parent().unwrap_or(to))?;
    std::fs::copy(from, to).map(drop)
}

fn write_through_draft(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // If the path is a link, what it points to is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    write_draft(path.parent().unwrap_or(&path), fill)?.persist(&path)?;
    Ok(())
}

/// Writes a draft in `folder`, all the way to the disk.
fn write_draft(
    folder: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<tempfile::NamedTempFile> {
    remove_abandoned_drafts(folder);
    let mut builder = tempfile::Builder::new();
    let draft =
        builder.prefix(DRAFT_PREFIX).rand_bytes(DRAFT_LETTERS).make_in(folder, |name| File::create_new(name))?;
    // The lock tells other games that the draft is in use. Where locks do not work, none can take it either.
    _ = draft.as_file().try_lock();

    let mut writer = BufWriter::new(draft.as_file());
    fill(&mut writer)?;
    writer.into_inner()?.sync_all()?;
    Ok(draft)
}

/// Removes from a folder the drafts of games that were killed while they wrote.
pub fn remove_abandoned_drafts(folder: &Path) {
    for path in list(folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(letters) = name.strip_prefix(DRAFT_PREFIX) else { continue };
        if letters.len() != DRAFT_LETTERS || !letters.bytes().all(|letter| letter.is_ascii_alphanumeric()) {
            continue;
        }
        let age = modified(&path).and_then(|time| time.elapsed().ok()).unwrap_or_default();
        let has_begun = age > DRAFT_GRACE || size(&path).is_ok_and(|size| size > 0);
        if has_begun && Lock::is_held(&path) == Some(false) {
            _ = remove(&path);
        }
    }
}

/// A file that says to other processes that this one is alive. The lock ends with the process, however that ends.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Makes the file and locks it, unless that cannot be done.
    pub fn take(path: &Path) -> Option<Self> {
        let file = File::create(path).ok()?;
        file.try_lock().ok()?;
        Some(Self { _file: file })
    }

    /// Whether anyone holds the lock on a file, or `None` if there is no such file.
    pub fn is_held(path: &Path) -> Option<bool> {
        Some(File::open(path).ok()?.try_lock().is_err())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_earlier_file_whole_and_no_litter() {
        let folder = scratch_folder().unwrap();
        let path = folder.path().join("world.silt");
        write_atomically(&path, |file| file.write_all(b"earlier")).unwrap();
        let failed =
            write_atomically(&path, |file| file.write_all(b"half").and(Err(io::ErrorKind::StorageFull.into())));
        assert!(failed.unwrap_err().to_string().contains("cannot write"));
        assert_eq!(read(&path).unwrap(), b"earlier");
        assert_eq!(list(folder.path()).len(), 1);
    }

    #[test]
    fn a_write_clears_the_draft_of_a_killed_game_but_not_one_in_use_or_a_file_of_the_users() {
        let folder = scratch_folder().unwrap();
        let [abandoned, other] = [".siltworksAb3dE9", ".siltworks-notes"].map(|name| folder.path().join(name));
        std::fs::write(&abandoned, "half a save").unwrap();
        std::fs::write(&other, "mine").unwrap();
        write_atomically(&folder.path().join("outer.silt"), |file| {
            file.write_all(b"begun")?;
            file.flush()?;
            write_atomically(&folder.path().join("inner.silt"), |file| file.write_all(b"whole")).unwrap();
            Ok(())
        })
        .unwrap();
        assert!(!abandoned.exists() && other.exists());
        assert_eq!(list(folder.path()).len(), 3);
    }
}
