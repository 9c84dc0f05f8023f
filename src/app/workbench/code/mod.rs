//! The tab in which a mod's files are edited. Saving one reloads the mods, as it would from any other editor.

mod buttons;
mod choosing;
mod document;
mod findings;
mod highlighting;
mod opening;
mod sheet;
mod testing;

use egui::{Key, Modifiers, TopBottomPanel, Ui};

use self::{document::Document, testing::TestRun};
use crate::{
    app::{action::Action, home::Home, theme},
    diagnostic::Diagnostic,
    game::Game,
    platform::clock::Instant,
};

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
        let marks = Vec::from_iter(findings.iter().filter_map(|finding| finding.mark_in(document)));
        if sheet::show(ui, document, &marks, self.wanted_line.take())
            && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S))
        {
            self.save();
        }
    }
}
