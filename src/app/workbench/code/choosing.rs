//! The lists from which a mod and one of its files are chosen, and the field that names a new one of either.

use egui::{Button, ComboBox, ScrollArea, TextEdit, Ui};

use super::{Code, highlighting::Language};
use crate::{
    app::{action::Action, home::Home, input, theme},
    game::Game,
    mods::{Package, scaffold},
    registry::names::normalise,
};

/// The name that is offered for a new mod.
const FIRST_MOD: &str = "my_mod";
/// The width of the field for a name, in points.
const FIELD_WIDTH: f32 = 150.0;

impl Code {
    /// Shows the lists of mods and of files, each with a way to add one.
    pub(super) fn show_choices(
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

    pub(super) fn show_new_mod(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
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
}
