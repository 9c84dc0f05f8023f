//! The row of buttons above the text. They save, copy and test a mod, or else settle a conflict over its file.

use egui::{Button, RichText, Ui};

use super::{Code, document::Document, testing::TestRun};
use crate::{
    app::{
        home::{self, Home},
        theme,
    },
    diagnostic::Diagnostic,
    game::Game,
    mods::{Package, scaffold},
};

impl Code {
    pub(super) fn show_buttons(&mut self, ui: &mut Ui, game: &Game, package: &Package, home: &Home) {
        if let Some(document) = self.document.as_mut().filter(|document| document.is_in_conflict()) {
            ui.label(
                RichText::new("Something else has changed this file, so it will not be saved over.")
                    .color(theme::ERROR),
            );
            if ui.button("Keep mine beside it, and load theirs").clicked() {
                match document.set_aside() {
                    Ok(path) => self.error = Some(Diagnostic::warning(format!("your text is in {}", path.display()))),
                    Err(error) => self.error = Some(error),
                }
            } else if ui.button("Drop mine").clicked() {
                self.error = document.read().err();
            }
            return;
        }
        if package.is_editable() {
            let has_changes = self.document.as_ref().is_some_and(Document::has_changes);
            if ui.add_enabled(has_changes, Button::new(theme::accented("Save  (Ctrl+S)"))).clicked() {
                self.save();
            }
        } else if ui.button("Edit a copy").on_hover_text("A copy among your mods takes this one's place").clicked() {
            self.error = scaffold::copy(package, &home.folder(home::MODS)).err();
        }
        if ui.add_enabled(!matches!(self.tests, TestRun::Running(_)), Button::new("Run its tests")).clicked() {
            self.save();
            self.tests = TestRun::start(game, &package.name);
        }
        match &self.tests {
            TestRun::None => {}
            TestRun::Running(_) => _ = ui.spinner(),
            TestRun::Done(results) => {
                let color = if results.failed == 0 { theme::GOOD } else { theme::ERROR };
                ui.label(RichText::new(format!("{} passed, {} failed", results.passed, results.failed)).color(color));
            }
        }
    }
}
