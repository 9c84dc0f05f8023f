//! Files in the page's *store*, which maps whole paths to bytes. A folder is there for as long as a file is under it.
//!
//! The page holds all of the store in memory, so it answers at once. It copies what is in the [`data_folder`] to the
//! browser's database, and tells the player itself if that is full.

use std::{
    collections::BTreeSet,
    io::{self, ErrorKind, Write},
    path::{Component, Path, PathBuf},
    sync::atomic::{AtomicU32, Ordering},
    time::SystemTime,
};

use super::{
    clock::time_at,
    page::{self, Span},
};
use crate::platform::files::{Walk, exists};

/// The folder whose files outlast the page.
pub fn data_folder() -> Option<PathBuf> {
    Some("/siltworks".into())
}

/// The one spelling of a path. The current folder is the root.
fn key_of(path: &Path) -> PathBuf {
    let mut key = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => key.push(name),
            Component::ParentDir => _ = key.pop(),
            _ => {}
        }
    }
    key
}

/// The paths of all the files under a folder, from there on.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let prefix = key_of(folder).join("");
    let keys = page::received_texts(page::store_list(&Span::of_path(&prefix)));
    keys.iter().map(|key| key[prefix.as_os_str().len()..].into()).collect()
}

fn file_modified(path: &Path) -> Option<SystemTime> {
    Some(page::store_modified(&Span::of_path(&key_of(path)))).filter(|&time| time >= 0.0).map(time_at)
}

pub fn is_file(path: &Path) -> bool {
    file_modified(path).is_some()
}

pub fn is_folder(path: &Path) -> bool {
    !files_under(path).is_empty()
}

/// The size of a file in bytes.
pub fn size(path: &Path) -> io::Result<u64> {
    u64::try_from(page::store_read(&Span::of_path(&key_of(path)))).or(Err(ErrorKind::NotFound.into()))
}

/// When a file was last written, if it exists. A folder is as old as can be.
pub fn modified(path: &Path) -> Option<SystemTime> {
    file_modified(path).or_else(|| is_folder(path).then_some(SystemTime::UNIX_EPOCH))
}

/// The absolute path, if there is anything there.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| key_of(path))
}

/// What is in a folder.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    walk(folder, 1, |_| true).paths
}

/// Lists what is under a folder, down to `depth` levels. Whatever has a name for which `is_wanted` is false is passed
/// over, with all that is in it.
pub fn walk(folder: &Path, depth: usize, is_wanted: impl Fn(&str) -> bool) -> Walk {
    let mut paths = BTreeSet::new();
    for file in files_under(folder) {
        let mut path = folder.to_owned();
        for name in file.iter().take(depth).take_while(|name| is_wanted(&name.to_string_lossy())) {
            path.push(name);
            paths.insert(path.clone());
        }
    }
    Walk { paths: paths.into_iter().collect(), refusals: Vec::new() }
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    page::received(page::store_read(&Span::of_path(&key_of(path)))).ok_or(ErrorKind::NotFound.into())
}

fn write(path: &Path, bytes: &[u8]) {
    page::store_write(&Span::of_path(&key_of(path)), &Span::of(bytes));
}

/// A folder needs no making.
pub fn create_folder(_path: &Path) -> io::Result<()> {
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    if is_file(from) {
        copy(from, to)?;
        return remove(from);
    }
    files_under(from).iter().try_for_each(|file| rename(&from.join(file), &to.join(file)))
}

pub fn remove(path: &Path) -> io::Result<()> {
    page::store_remove(&Span::of_path(&key_of(path)));
    Ok(())
}

pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &read(from)?);
    Ok(())
}

/// A file that is being written, of which nothing is in the store until it is whole.
pub struct Draft {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Draft {
    pub fn begin(path: &Path) -> io::Result<Self> {
        Ok(Self { path: path.to_owned(), bytes: Vec::new() })
    }

    /// Makes it the file, in place of any that is there.
    pub fn replace(self) -> io::Result<()> {
        write(&self.path, &self.bytes);
        Ok(())
    }

    /// Makes it the file, unless there is one.
    pub fn add(self) -> io::Result<()> {
        if exists(&self.path) { Err(ErrorKind::AlreadyExists.into()) } else { self.replace() }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// No draft outlasts the page.
pub fn remove_abandoned_drafts(_folder: &Path) {}

/// A folder that is removed, with all in it, when this is dropped.
pub struct ScratchFolder(PathBuf);

impl ScratchFolder {
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        for file in files_under(&self.0) {
            _ = remove(&self.0.join(file));
        }
    }
}

pub fn scratch_folder() -> io::Result<ScratchFolder> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    Ok(ScratchFolder(format!("/scratch/{}", COUNT.fetch_add(1, Ordering::Relaxed)).into()))
}

/// A scratch folder that can be renamed into `_parent`, as any can.
pub fn draft_folder_in(_parent: &Path) -> io::Result<ScratchFolder> {
    scratch_folder()
}

/// A file that says to other tabs that this one is alive. The lock ends with the tab.
pub struct Lock(PathBuf);

impl Lock {
    /// Makes the file and locks it.
    pub fn take(path: &Path) -> Option<Self> {
        write(path, &[]);
        page::store_lock(&Span::of_path(&key_of(path)));
        Some(Self(key_of(path)))
    }

    /// Whether another tab held the lock on a file when this one started, or `None` if there is no such file.
    pub fn is_held(path: &Path) -> Option<bool> {
        is_file(path).then(|| page::store_is_locked(&Span::of_path(&key_of(path))))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        page::store_unlock(&Span::of_path(&self.0));
    }
}
