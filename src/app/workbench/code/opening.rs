//! Opens, saves and closes the tab's document, so that nothing which has been typed is lost.

use std::time::Duration;

use super::{Code, document::Document, highlighting::Language, testing::TestRun};
use crate::{
    app::{action::Action, home::Home},
    game::Game,
    mods::Package,
    platform::clock::Instant,
};

/// How often the open file is looked at, and its draft written.
const UPKEEP_PERIOD: Duration = Duration::from_secs(1);
/// The file of a mod that is shown first, if it has one of this name.
const FIRST_FILE: &str = "materials.ron";

impl Code {
    /// Keeps what has been typed and not saved, so that it is there when its file is next opened.
    pub fn keep_draft(&mut self) {
        let kept = self.document.as_mut().map_or(Ok(()), Document::keep_draft);
        self.error = kept.err().or(self.error.take());
    }

    pub(super) fn keep_up(&mut self) {
        self.tests.poll();
        if self.last_upkeep.is_none_or(|last| last.elapsed() >= UPKEEP_PERIOD) {
            self.last_upkeep = Some(Instant::now());
            // A file that cannot be read now may be in the midst of being written. Saving will say so, if it still is.
            _ = self.document.as_mut().map(Document::look_at_file);
            self.keep_draft();
        }
    }

    pub(super) fn save(&mut self) {
        self.error = self.document.as_mut().and_then(|document| document.save().err());
        self.tests = TestRun::None;
    }

    /// Puts the open document away, unless what has been typed in it cannot be kept. Returns whether it has.
    fn close(&mut self) -> bool {
        self.error = None;
        self.keep_draft();
        self.document.take_if(|_| self.error.is_none());
        self.document.is_none()
    }

    pub(super) fn choose_mod(&mut self, name: String) {
        if self.close() {
            (self.chosen, self.tests) = (Some(name), TestRun::None);
        }
    }

    /// Opens the file of `package` that errors call `path`.
    pub(super) fn open(&mut self, package: &Package, path: &str, home: &Home) {
        if self.document.as_ref().is_some_and(|document| document.name == path) || !self.close() {
            return;
        }
        let opened = match package.files.values().find(|file| file.path == path) {
            Some(file) if !package.is_editable() => Document::read_only(path, &file.bytes),
            _ => Document::open(path, home),
        };
        self.document = opened.map_err(|error| self.error = Some(error)).ok();
    }

    pub(super) fn open_first_file(&mut self, game: &Game, package: &Package, home: &Home, actions: &mut Vec<Action>) {
        if self.document.as_ref().is_some_and(|document| document.is_writable() != package.is_editable()) {
            self.close();
        }
        if self.document.is_none() && self.error.is_none() {
            let any_file = || package.files.values().find(|file| Language::of(&file.path).is_some());
            if let Some(file) = package.files.get(FIRST_FILE).or_else(any_file) {
                self.open(package, &file.path, home);
            }
        }
        if std::mem::take(&mut self.is_new) {
            let mut ids = game.world().registry().materials.iter().map(|material| &material.id);
            let first = ids.find(|id| id.split(':').next() == Some(&*package.name));
            actions.extend(first.cloned().map(Action::ChooseMaterial));
        }
    }
}
