//! A *finding* is an error or a warning about the mod that is shown. They are listed under the text.

use egui::{Color32, Label, RichText, ScrollArea, Sense, Ui};
use serde::{Deserialize, Serialize};

use super::{Code, document::Document, sheet::Mark, testing::TestRun};
use crate::{
    app::{home::Home, theme},
    diagnostic::Diagnostic,
    game::Game,
    mods::Package,
};

/// The greatest height of the list, in points.
const FINDINGS_HEIGHT: f32 = 110.0;

/// Something that is wrong, as much of it as the tab shows.
#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    pub message: String,
    /// All of it, as a terminal would print it.
    pub details: String,
    /// The path of its file and the number of its line, if those are known.
    pub place: Option<(String, usize)>,
    pub is_error: bool,
}

impl Finding {
    pub fn of(diagnostic: &Diagnostic) -> Self {
        let advice = diagnostic.advice().map(|advice| format!("; {advice}")).unwrap_or_default();
        Self {
            message: format!("{}{advice}", diagnostic.message()).replace('\n', " "),
            details: diagnostic.to_string(),
            place: diagnostic.place().map(|place| (place.source.path.clone(), place.line_and_column().0)),
            is_error: diagnostic.is_error(),
        }
    }

    /// Its mark in a document, if it is about that file and the lines are still where they were.
    pub fn mark_in(&self, document: &Document) -> Option<Mark> {
        let (path, line) = self.place.as_ref()?;
        if *path != document.name || !document.has_its_saved_lines() {
            return None;
        }
        Some(Mark { line: *line, message: self.message.clone(), color: self.color() })
    }

    fn color(&self) -> Color32 {
        if self.is_error { theme::ERROR } else { theme::ACCENT }
    }
}

impl Code {
    /// What is wrong with the open file, with the mod, and in its tests.
    pub(super) fn findings(&self, game: &Game, package: &Package) -> Vec<Finding> {
        let problems = game.diagnostics();
        let own = problems.iter().filter(|problem| problem.owner() == Some(&package.name));
        let mut findings = Vec::from_iter(self.error.iter().chain(own).map(Finding::of));
        if let TestRun::Done(results) = &self.tests {
            findings.extend(results.findings.iter().cloned());
        }
        findings
    }

    /// Lists them. A click on one goes to its line.
    pub(super) fn show_findings(&mut self, ui: &mut Ui, findings: &[Finding], package: &Package, home: &Home) {
        ScrollArea::vertical().max_height(FINDINGS_HEIGHT).min_scrolled_height(FINDINGS_HEIGHT).show(ui, |ui| {
            for finding in findings {
                let place =
                    finding.place.as_ref().filter(|(path, _)| package.files.values().any(|it| it.path == *path));
                let start =
                    place.map(|(path, line)| format!("{}:{line}  ", path.rsplit(['/', '\\']).next().unwrap_or(path)));
                let text = RichText::new(start.unwrap_or_default() + &finding.message).size(theme::DETAIL_TEXT);
                let label = ui.add(Label::new(text.color(finding.color())).sense(Sense::CLICK));
                if label.on_hover_text(RichText::new(&finding.details).monospace()).clicked()
                    && let Some((path, line)) = place
                {
                    self.open(package, path, home);
                    self.wanted_line = Some(*line);
                }
            }
        });
    }
}
