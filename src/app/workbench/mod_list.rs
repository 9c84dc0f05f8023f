//! The player's mods and then the built-in ones, in load order, each with its switch, its settings and what is wrong with it.

use std::mem;

use egui::{Checkbox, RichText, TextEdit, Ui};

use crate::{
    app::{action::Action, forms, input, theme},
    diagnostic::Diagnostic,
    game::Game,
    mods::{Choices, Mod, Provenance, Status},
    registry::{Field, read::items},
};

/// The one mod that cannot be switched off.
const BASE_MOD: &str = "base";
/// The points that the field for a new mod's name leaves for the button beside it.
const NEW_MOD_BUTTON_ROOM: f32 = 100.0;

/// The tab of mods.
#[derive(Default)]
pub struct ModList {
    /// The name for a new mod, as far as it has been typed.
    new_name: String,
}

impl ModList {
    pub fn show(&mut self, ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| self.show_new_mod(ui, actions));

        // The switches and sliders change a copy of the choices. If that comes to differ, the game reloads with it.
        let before = game.choices();
        let mut choices = before.clone();
        let problems = game.diagnostics();
        // The player's own mods come first, as the built-in ones would push them out of sight.
        let (built_in, others): (Vec<&Mod>, Vec<&Mod>) =
            game.mods.iter().partition(|listed| listed.package.is_as_built_in());
        for listed in others.into_iter().chain(built_in) {
            ui.separator();
            ui.horizontal(|ui| {
                show_header(ui, listed, &mut choices);
                show_buttons(ui, listed, actions);
            });
            show_description(ui, listed);
            show_settings(ui, game, listed, &mut choices);
            show_problems(ui, listed, &problems);
        }
        if choices != before {
            actions.push(Action::ChooseMods(choices));
        }
    }

    fn show_new_mod(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let width = ui.available_width() - NEW_MOD_BUTTON_ROOM;
        let field = TextEdit::singleline(&mut self.new_name).hint_text("A name for a new mod").desired_width(width);
        let response = ui.add(field);
        let is_submitted = input::is_submitted(ui, &response);
        let is_clicked = ui.button("New mod").clicked();
        if (is_clicked || is_submitted) && !self.new_name.trim().is_empty() {
            actions.push(Action::NewMod(mem::take(&mut self.new_name)));
        }
    }
}

/// Shows a mod's switch, its version, and its status if that is not the usual one.
fn show_header(ui: &mut Ui, listed: &Mod, choices: &mut Choices) {
    let name = listed.package.name.to_string();
    let mut is_on = !choices.off.contains(&name);
    if ui.add_enabled(name != BASE_MOD, Checkbox::new(&mut is_on, &name)).changed() {
        if is_on {
            choices.off.remove(&name);
        } else {
            choices.off.insert(name);
        }
    }
    theme::note(ui, &listed.package.manifest.version.value().unwrap_or_default());
    let status = match listed.status {
        Status::Loaded | Status::Off => return,
        Status::Stale => theme::accented("last good version"),
        Status::Suspended => RichText::new("suspended").color(theme::ERROR),
    };
    ui.label(status.small());
}

/// Shows the button that packs a mod of the player's, or that keeps one which came with the world.
fn show_buttons(ui: &mut Ui, listed: &Mod, actions: &mut Vec<Action>) {
    let package = &listed.package;
    if listed.status != Status::Loaded || package.is_as_built_in() {
        return;
    }
    if package.provenance == Provenance::Save {
        let help = "It came with this world, and runs only here. This installs it.";
        if ui.small_button("Keep").on_hover_text(help).clicked() {
            actions.push(Action::KeepMods(vec![package.name.clone()]));
        }
    } else if ui.small_button("Pack").on_hover_text("Write a zip of it to send, with the mods that it needs").clicked()
    {
        actions.push(Action::PackMod(package.name.clone()));
    }
}

/// Shows what a mod says of itself, and where it was found.
fn show_description(ui: &mut Ui, listed: &Mod) {
    let package = &listed.package;
    if let Some(description) = &package.manifest.description {
        ui.label(RichText::new(&*description.value).size(theme::DETAIL_TEXT));
    }
    let manifest = &package.manifest;
    let credits = items(&manifest.authors).iter().chain(&manifest.license).chain(&manifest.url);
    let credits: Vec<&str> = credits.map(|credit| &*credit.value).collect();
    if !credits.is_empty() {
        theme::note(ui, &credits.join(" · "));
    }
    match &listed.replaces {
        Some(earlier) => theme::note(ui, &format!("{}, in place of {earlier}", package.origin)),
        None => theme::note(ui, &package.origin),
    }
}

/// Shows each setting that a mod offers.
fn show_settings(ui: &mut Ui, game: &Game, listed: &Mod, choices: &mut Choices) {
    let host = game.script.host.borrow();
    for setting in host.offers.settings.iter().filter(|setting| setting.owner == listed.package.name) {
        let row = ui.horizontal_wrapped(|ui| forms::show_setting(ui, setting, &setting.value, game.world().registry()));
        if let Some(value) = row.inner {
            choices.set(setting.id(), &value);
        }
    }
}

/// Shows the message of each problem that is this mod's, with the whole of it as a tooltip.
fn show_problems(ui: &mut Ui, listed: &Mod, problems: &[Diagnostic]) {
    for problem in problems.iter().filter(|problem| problem.owner() == Some(&listed.package.name)) {
        let message = RichText::new(problem.message()).size(theme::DETAIL_TEXT).color(theme::severity_color(problem));
        ui.label(message).on_hover_text(RichText::new(problem.to_string()).monospace());
    }
}
