//! A *document* is one file of a mod, as it is being edited.
//!
//! It remembers the *base*, which is the file as it was last read or written, and writes only over that. Text that has not
//! been saved is kept as a *draft* in the data folder, so that it is still there after the game has closed.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    app::home::{self, Home},
    diagnostic::Diagnostic,
    mods,
    platform::files,
};

pub struct Document {
    /// Its path, as errors show it.
    pub name: String,
    pub text: String,
    /// The text of the base.
    saved_text: String,
    /// It is `None` for a file that cannot be written, such as one of a built-in mod.
    file: Option<File>,
}

struct File {
    path: PathBuf,
    /// A hash of the base's bytes.
    base: u64,
    has_windows_line_ends: bool,
    /// Whether the file has changed since then, while there was text to save.
    is_in_conflict: bool,
    draft_path: PathBuf,
    /// A hash of the text in the draft, if there is one.
    drafted: Option<u64>,
}

fn text_of(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    Ok(mods::decode(name, bytes, &"".into())?.text.clone())
}

/// A file's bytes. One that has gone has none.
fn bytes_at(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    if files::exists(path) { Ok(mods::read_file(path)?.bytes.to_vec()) } else { Ok(Vec::new()) }
}

impl Document {
    pub fn read_only(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = text_of(name, bytes)?;
        Ok(Self { name: name.into(), saved_text: text.clone(), text, file: None })
    }

    /// Opens the file whose path is `name`, with the text of its draft if it has one.
    pub fn open(name: &str, home: &Home) -> Result<Self, Diagnostic> {
        let path = files::real_path(Path::new(name)).unwrap_or(name.into());
        let digest = xxh3_64(path.as_os_str().as_encoded_bytes());
        let draft_name = format!("{}-{digest:016x}.txt", path.file_name().unwrap_or_default().display());
        let draft_path = home.0.join(home::DRAFTS).join(draft_name);
        let draft = files::read_text(&draft_path).unwrap_or_default();
        let file =
            File { path, base: 0, has_windows_line_ends: false, is_in_conflict: false, draft_path, drafted: None };
        let mut document = Self { name: name.into(), text: String::new(), saved_text: String::new(), file: Some(file) };
        document.read()?;

        // A draft's first line is the hash of the base that it was typed over.
        if let Some((base, text)) = draft.split_once('\n')
            && let Some(file) = &mut document.file
        {
            if text == document.text {
                // If it stayed, it would come back as a conflict once the file had changed.
                _ = files::remove(&file.draft_path);
            } else {
                file.base = base.parse().unwrap_or_default();
                file.drafted = Some(xxh3_64(text.as_bytes()));
                document.text = text.into();
            }
        }
        document.look_at_file()?;
        Ok(document)
    }

    pub fn is_writable(&self) -> bool {
        self.file.is_some()
    }

    pub fn has_changes(&self) -> bool {
        self.text != self.saved_text
    }

    /// Whether no line has been added or removed since it was saved, so that the lines of errors still hold.
    pub fn has_its_saved_lines(&self) -> bool {
        self.text.lines().count() == self.saved_text.lines().count()
    }

    pub fn is_in_conflict(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.is_in_conflict)
    }

    /// Takes the file as it now is, in place of whatever has been typed.
    pub fn read(&mut self) -> Result<(), Diagnostic> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let bytes = bytes_at(&file.path)?;
        self.text = text_of(&self.name, &bytes)?;
        self.saved_text.clone_from(&self.text);
        file.base = xxh3_64(&bytes);
        file.has_windows_line_ends = bytes.contains(&b'\r');
        file.is_in_conflict = false;
        Ok(())
    }

    /// Follows a change that something else has made to the file, unless that would lose what has been typed.
    pub fn look_at_file(&mut self) -> Result<(), Diagnostic> {
        let has_changes = self.has_changes();
        let Some(file) = &mut self.file else { return Ok(()) };
        file.is_in_conflict = xxh3_64(&bytes_at(&file.path)?) != file.base;
        if file.is_in_conflict && !has_changes { self.read() } else { Ok(()) }
    }

    /// Writes the text to the file, unless that is no longer the base.
    pub fn save(&mut self) -> Result<(), Diagnostic> {
        self.look_at_file()?;
        let has_changes = self.has_changes();
        let Some(file) = self.file.as_mut().filter(|file| has_changes && !file.is_in_conflict) else { return Ok(()) };
        let text = if file.has_windows_line_ends { self.text.replace('\n', "\r\n") } else { self.text.clone() };
        files::write_atomically(&file.path, |writer| writer.write_all(text.as_bytes()))?;
        file.base = xxh3_64(text.as_bytes());
        self.saved_text.clone_from(&self.text);
        self.keep_draft()
    }

    /// Ends a conflict by writing what has been typed beside the file, and reading that. Returns the copy's path.
    pub fn set_aside(&mut self) -> Result<PathBuf, Diagnostic> {
        // The extension keeps the copy from being loaded as a part of the mod.
        let path = home::first_free_path(|number| format!("{}.mine-{number}.txt", self.name).into(), |_| false);
        _ = files::create_folder(path.parent().unwrap_or(&path));
        files::write_new(&path, self.text.as_bytes())?;
        self.read()?;
        Ok(path)
    }

    /// Brings the draft up to date, or removes it if there is nothing to save.
    pub fn keep_draft(&mut self) -> Result<(), Diagnostic> {
        let wanted = self.has_changes().then(|| xxh3_64(self.text.as_bytes()));
        let Some(file) = self.file.as_mut().filter(|file| file.drafted != wanted) else { return Ok(()) };
        if wanted.is_some() {
            _ = files::create_folder(file.draft_path.parent().unwrap_or(&file.draft_path));
            files::write_atomically(&file.draft_path, |writer| write!(writer, "{}\n{}", file.base, self.text))?;
        } else {
            _ = files::remove(&file.draft_path);
        }
        file.drafted = wanted;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn opened(contents: &str) -> (Document, PathBuf, Home, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let (path, home) = (folder.path().join("init.lua"), Home(folder.path().join("home")));
        fs::write(&path, contents).unwrap();
        (Document::open(path.to_str().unwrap(), &home).unwrap(), path, home, folder)
    }

    #[test]
    fn a_file_that_has_changed_underneath_is_never_written_over_and_neither_text_is_lost() {
        let (mut document, path, _, _folder) = opened("old");
        document.text = "mine".into();
        fs::write(&path, "theirs").unwrap();
        document.save().unwrap();
        assert!(document.is_in_conflict());
        assert_eq!(fs::read_to_string(document.set_aside().unwrap()).unwrap(), "mine");
        assert_eq!([fs::read_to_string(&path).unwrap(), document.text], ["theirs"; 2]);
    }

    #[test]
    fn it_follows_the_file_while_nothing_is_typed_and_keeps_its_line_ends() {
        let (mut document, path, _, _folder) = opened("a");
        fs::write(&path, "a\r\nb\r\n").unwrap();
        document.look_at_file().unwrap();
        document.text += "c\n";
        document.save().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "a\r\nb\r\nc\r\n");
    }

    #[test]
    fn unsaved_text_comes_back_and_still_knows_its_base() {
        let (mut document, path, home, _folder) = opened("old");
        document.text = "mine".into();
        document.keep_draft().unwrap();
        let reopened = || Document::open(path.to_str().unwrap(), &home).unwrap();
        assert!(reopened().text == "mine" && !reopened().is_in_conflict());
        fs::write(&path, "theirs").unwrap();
        assert!(reopened().text == "mine" && reopened().is_in_conflict());
        fs::write(&path, "old").unwrap();
        reopened().save().unwrap();
        assert_eq!(files::list(&home.0.join(home::DRAFTS)).len(), 0);
    }

    #[test]
    fn a_draft_that_the_file_has_caught_up_with_does_not_come_back() {
        let (mut document, path, home, _folder) = opened("old");
        document.text = "mine".into();
        document.keep_draft().unwrap();
        for text in ["mine", "theirs"] {
            fs::write(&path, text).unwrap();
            let reopened = Document::open(path.to_str().unwrap(), &home).unwrap();
            assert!(reopened.text == text && !reopened.is_in_conflict());
        }
    }
}
