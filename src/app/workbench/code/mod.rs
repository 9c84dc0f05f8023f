//! The tab in which a mod's files are edited. Saving one reloads the mods, as it would from any other editor.

mod document;
mod highlighting;
mod sheet;
mod testing;

use std::time::Duration;

use egui::{Button, ComboBox, Key, Label, Modifiers, RichText, ScrollArea, Sense, TextEdit, TopBottomPanel, Ui};

use self::{
    document::Document,
    highlighting::Language,
    sheet::Mark,
    testing::{Finding, TestRun},
};
use crate::{
    app::{
        action::Action,
        home::{self, Home},
        input, theme,
    },
    diagnostic::Diagnostic,
    game::Game,
    mods::{Package, scaffold},
    platform::clock::Instant,
    registry::names::normalise,
};

/// How often the open file is looked at, and its draft written.
const UPKEEP_PERIOD: Duration = Duration::from_secs(1);
/// The name that is offered for a new mod, and the file of it that is shown first.
const FIRST_MOD: &str = "my_mod";
const FIRST_FILE: &str = "materials.ron";
/// The width of a field for a name, and the greatest height of the list of problems, in points.
const FIELD_WIDTH: f32 = 150.0;
const FINDINGS_HEIGHT: f32 = 110.0;

#[derive(Default)]
pub struct Code {
    /// The name of the mod that is shown. It may have yet to load.
    chosen: Option<String>,
    /// Whether that mod has just been made, so that the brush is to get its first material.
    is_new: bool,
    document: Option<Document>,
    wanted_line: Option<usize>,
    /// What has been typed in the field for a new mod or a new file.
    new_name: String,
    tests: TestRun,
    /// What has come of the last thing that was done to a file, if that needs saying.
    error: Option<Diagnostic>,
    last_upkeep: Option<Instant>,
}

impl Code {
    pub fn show(&mut self, ui: &mut Ui, game: &Game, home: &Home, actions: &mut Vec<Action>) {
        self.keep_up();
        let packages = || game.mods.iter().map(|listed| &*listed.package);
        if self.chosen.is_none() {
            self.chosen = packages()
                .find(|package| package.is_editable() && !package.is_as_built_in())
                .map(|package| package.name.to_string());
        }
        let package = packages().find(|package| Some(&*package.name) == self.chosen.as_deref());
        ui.horizontal_wrapped(|ui| self.show_choices(ui, game, package, home, actions));
        let Some(package) = package else {
            ui.add_space(8.0);
            ui.label("A mod is a few short files that add materials, rules and tools. Make one, and it runs at once.");
            ui.horizontal(|ui| self.show_new_mod(ui, actions));
            return;
        };
        self.open_first_file(game, package, home, actions);
        ui.horizontal_wrapped(|ui| self.show_buttons(ui, game, package, home));

        let findings = self.findings(game, package);
        let panel = TopBottomPanel::bottom("findings").frame(theme::panel(0, 4)).show_separator_line(false);
        panel.show_inside(ui, |ui| self.show_findings(ui, &findings, package, home));
        let Some(document) = &mut self.document else { return };
        let marks = Vec::from_iter(findings.iter().filter_map(|finding| mark_of(finding, document)));
        if sheet::show(ui, document, &marks, self.wanted_line.take())
            && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S))
        {
            self.save();
        }
    }

    /// Keeps what has been typed and not saved, so that it is there when its file is next opened.
    pub fn keep_draft(&mut self) {
        let kept = self.document.as_mut().map_or(Ok(()), Document::keep_draft);
        self.error = kept.err().or(self.error.take());
    }

    fn keep_up(&mut self) {
        self.tests.poll();
        if self.last_upkeep.is_none_or(|last| last.elapsed() >= UPKEEP_PERIOD) {
            self.last_upkeep = Some(Instant::now());
            // A file that cannot be read now may be in the midst of being written. Saving will say so, if it still is.
            _ = self.document.as_mut().map(Document::look_at_file);
            self.keep_draft();
        }
    }

    fn save(&mut self) {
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

    fn choose_mod(&mut self, name: String) {
        if self.close() {
            (self.chosen, self.tests) = (Some(name), TestRun::None);
        }
    }

    /// Opens the file of `package` that errors call `path`.
    fn open(&mut self, package: &Package, path: &str, home: &Home) {
        if self.document.as_ref().is_some_and(|document| document.name == path) || !self.close() {
            return;
        }
        let opened = match package.files.values().find(|file| file.path == path) {
            Some(file) if !package.is_editable() => Document::read_only(path, &file.bytes),
            _ => Document::open(path, home),
        };
        self.document = opened.map_err(|error| self.error = Some(error)).ok();
    }

    fn open_first_file(&mut self, game: &Game, package: &Package, home: &Home, actions: &mut Vec<Action>) {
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

    /// Shows the lists of mods and of files, each with a way to add one.
    fn show_choices(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        package: Option<&Package>,
        home: &Home,
        actions: &mut Vec<Action>,
    ) {
        let title = package.map_or("Read a mod…", |package| &package.name);
        ComboBox::from_id_salt("mod").selected_text(title).height(f32::INFINITY).show_ui(ui, |ui| {
            let mut packages = Vec::from_iter(game.mods.iter().map(|listed| &listed.package));
            packages.sort_by_key(|package| (!package.is_editable(), package.name.clone()));
            ScrollArea::vertical().max_height(ui.ctx().screen_rect().height() / 2.0).show(ui, |ui| {
                for listed in packages {
                    if ui.selectable_label(*listed.name == *title, &*listed.name).clicked() {
                        self.choose_mod(listed.name.to_string());
                    }
                }
            });
        });
        let Some(package) = package else { return };
        let open_path = self.document.as_ref().map(|document| document.name.clone()).unwrap_or_default();
        let open_key = package.files.iter().find(|(_, file)| file.path == open_path).map(|(key, _)| key.as_str());
        ComboBox::from_id_salt("file").selected_text(open_key.unwrap_or(open_path.as_str())).show_ui(ui, |ui| {
            for (key, file) in package.files.iter().filter(|(key, _)| Language::of(key).is_some()) {
                if ui.selectable_label(file.path == open_path, key).clicked() {
                    self.open(package, &file.path, home);
                }
            }
        });
        ui.menu_button("New…", |ui| {
            ui.horizontal(|ui| {
                self.show_new_mod(ui, actions);
                let name = self.new_name.trim().to_owned();
                let button =
                    ui.add_enabled(package.is_editable() && Language::of(&name).is_some(), Button::new("New file"));
                if button.on_disabled_hover_text("In a mod of your own, give a path such as scenes/lake.lua").clicked()
                {
                    match scaffold::add_file(package, &name) {
                        Ok(path) => self.open(package, &path.to_string_lossy(), home),
                        Err(error) => self.error = Some(error),
                    }
                    self.new_name.clear();
                    ui.close_menu();
                }
            });
        });
    }

    fn show_new_mod(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let field = ui.add(TextEdit::singleline(&mut self.new_name).hint_text(FIRST_MOD).desired_width(FIELD_WIDTH));
        let is_submitted = input::is_submitted(ui, &field) && Language::of(&self.new_name).is_none();
        if ui.button(theme::accented("New mod")).clicked() || is_submitted {
            let typed = std::mem::take(&mut self.new_name);
            let name = if typed.trim().is_empty() { FIRST_MOD.into() } else { normalise(typed.trim()) };
            self.choose_mod(name.clone());
            self.is_new = true;
            actions.push(Action::NewMod(name));
            ui.close_menu();
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, game: &Game, package: &Package, home: &Home) {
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

    /// What is wrong with the open file, with the mod, and in its tests.
    fn findings(&self, game: &Game, package: &Package) -> Vec<Finding> {
        let problems = game.diagnostics();
        let own = problems.iter().filter(|problem| problem.owner() == Some(&package.name));
        let mut findings = Vec::from_iter(self.error.iter().chain(own).map(Finding::of));
        if let TestRun::Done(results) = &self.tests {
            findings.extend(results.findings.iter().cloned());
        }
        findings
    }

    /// Lists them. A click on one goes to its line.
    fn show_findings(&mut self, ui: &mut Ui, findings: &[Finding], package: &Package, home: &Home) {
        ScrollArea::vertical().max_height(FINDINGS_HEIGHT).min_scrolled_height(FINDINGS_HEIGHT).show(ui, |ui| {
            for finding in findings {
                let place =
                    finding.place.as_ref().filter(|(path, _)| package.files.values().any(|it| it.path == *path));
                let start =
                    place.map(|(path, line)| format!("{}:{line}  ", path.rsplit(['/', '\\']).next().unwrap_or(path)));
                let text = RichText::new(start.unwrap_or_default() + &finding.message).size(theme::DETAIL_TEXT);
                let label = ui.add(Label::new(text.color(color_of(finding))).sense(Sense::CLICK));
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

fn color_of(finding: &Finding) -> egui::Color32 {
    if finding.is_error { theme::ERROR } else { theme::ACCENT }
}

fn mark_of(finding: &Finding, document: &Document) -> Option<Mark> {
    let (_, line) =
        finding.place.as_ref().filter(|(path, _)| *path == document.name && document.has_its_saved_lines())?;
    Some(Mark { line: *line, message: finding.message.clone(), color: color_of(finding) })
}
