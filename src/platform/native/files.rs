//! Files and folders on a disk.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use tempfile::NamedTempFile;
pub use tempfile::TempDir as ScratchFolder;

use crate::platform::{clock::age_of, files::Walk};

/// A file is written first to a *draft* beside it, whose name is this prefix and so many random letters.
const DRAFT_PREFIX: &str = ".siltworks";
const DRAFT_LETTERS: usize = 6;
/// An empty draft that is younger than this may be one whose writer is about to lock it.
const DRAFT_GRACE: Duration = Duration::from_secs(10);
/// How often a rename is tried while it is refused, and the pause between tries.
const RENAME_TRIES: u32 = 20;
const RENAME_PAUSE: Duration = Duration::from_millis(25);

/// The folder in which this system keeps a user's data for the game.
pub fn data_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "siltworks")?.data_dir().to_owned())
}

/// Makes an empty folder that is removed, with all in it, when the result is dropped.
pub fn scratch_folder() -> io::Result<ScratchFolder> {
    tempfile::tempdir()
}

/// The same, hidden in `parent`, so that it can be renamed there.
pub fn draft_folder_in(parent: &Path) -> io::Result<ScratchFolder> {
    tempfile::Builder::new().prefix(DRAFT_PREFIX).tempdir_in(parent)
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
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

/// Copies a file, and makes the folders above the copy.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    create_folder(to.parent().unwrap_or(to))?;
    std::fs::copy(from, to).map(drop)
}

/// A file that is being written. It is removed if it is dropped.
pub struct Draft {
    /// The path that it is to have.
    path: PathBuf,
    writer: BufWriter<NamedTempFile>,
}

impl Draft {
    pub fn begin(path: &Path) -> io::Result<Self> {
        // If the path is a link, what it points to is replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let earlier = path.metadata().ok();
        // The rename would put a plain file in the place of a pipe or a device.
        if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let folder = path.parent().unwrap_or(&path);
        remove_abandoned_drafts(folder);
        let mut builder = tempfile::Builder::new();
        let file =
            builder.prefix(DRAFT_PREFIX).rand_bytes(DRAFT_LETTERS).make_in(folder, |name| File::create_new(name))?;
        // A private file stays private. On Windows the one permission is to write, and a draft must keep that.
        if cfg!(unix)
            && let Some(earlier) = earlier
        {
            _ = file.as_file().set_permissions(earlier.permissions());
        }
        // The lock tells other games that the draft is in use. Where locks do not work, none can take it either.
        _ = file.as_file().try_lock();
        Ok(Self { path, writer: BufWriter::new(file) })
    }

    /// Makes it the file, in place of any that is there.
    pub fn replace(self) -> io::Result<()> {
        let file = written_to_disk(self.writer)?;
        // Windows locks readers out, so the new file must not still be locked.
        if cfg!(windows) {
            _ = file.as_file().unlock();
        }
        // Windows may refuse while another thread or program has the old file open, which is seldom for long.
        for _ in 1..RENAME_TRIES {
            match std::fs::rename(file.path(), &self.path) {
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => std::thread::sleep(RENAME_PAUSE),
                outcome => return outcome,
            }
        }
        std::fs::rename(file.path(), &self.path)
    }

    /// Makes it the file, unless there is one.
    pub fn add(self) -> io::Result<()> {
        written_to_disk(self.writer)?.persist_noclobber(&self.path)?;
        Ok(())
    }
}

fn written_to_disk(writer: BufWriter<NamedTempFile>) -> io::Result<NamedTempFile> {
    let file = writer.into_inner().map_err(io::IntoInnerError::into_error)?;
    file.as_file().sync_all()?;
    Ok(file)
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Removes from a folder the drafts of games that were killed while they wrote.
pub fn remove_abandoned_drafts(folder: &Path) {
    for path in list(folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(letters) = name.strip_prefix(DRAFT_PREFIX) else { continue };
        if letters.len() != DRAFT_LETTERS || !letters.bytes().all(|letter| letter.is_ascii_alphanumeric()) {
            continue;
        }
        let age = modified(&path).map(age_of).unwrap_or_default();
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
    use crate::platform::files::write_atomically;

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

    #[test]
    #[cfg(unix)]
    fn a_write_keeps_a_files_permissions_and_replaces_nothing_but_a_regular_file() {
        use std::os::unix::{fs::PermissionsExt, net::UnixListener};

        let folder = scratch_folder().unwrap();
        let [private, socket] = ["private", "socket"].map(|name| folder.path().join(name));
        std::fs::write(&private, "earlier").unwrap();
        std::fs::set_permissions(&private, PermissionsExt::from_mode(0o600)).unwrap();
        write_atomically(&private, |file| file.write_all(b"later")).unwrap();
        assert_eq!(private.metadata().unwrap().permissions().mode() & 0o777, 0o600);

        let _listener = UnixListener::bind(&socket).unwrap();
        let refusal = write_atomically(&socket, |file| file.write_all(b"later")).unwrap_err();
        assert!(refusal.message().contains("not a regular file") && !is_file(&socket));
    }
}
