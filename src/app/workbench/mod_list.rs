//! The mods in load order, each with its switch, its settings and what is wrong with it.

use egui::{RichText, Slider, TextEdit, Ui};

use crate::{
    app::{Action, theme},
    diagnostic::Diagnostic,
    game::Game,
    mods::{Choices, Mod, Status},
    registry::{Field, names::sentence_case},
};

#[derive(Default)]
pub struct ModList {
    new_name: String,
}

impl ModList {
    pub fn show(&mut self, ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            let field = ui.add(
                TextEdit::singleline(&mut self.new_name)
                    .hint_text("A name for a new mod")
                    .desired_width(ui.available_width() - 100.0),
            );
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if (ui.button("New mod").clicked() || is_entered) && !self.new_name.trim().is_empty() {
                actions.push(Action::NewMod(std::mem::take(&mut self.new_name)));
            }
        });
        let (mut choices, problems) = (game.options.choices.clone(), game.diagnostics());
        for it in &game.mods {
            ui.separator();
            entry(ui, game, it, &problems, &mut choices);
        }
        actions.extend((choices != game.options.choices).then_some(Action::ChooseMods(choices)));
    }
}

fn entry(
    ui: &mut Ui,
    game: &Game,
    Mod { package, status, replaces }: &Mod,
    problems: &[Diagnostic],
    choices: &mut Choices,
) {
    let name = package.name.to_string();
    ui.horizontal(|ui| {
        let mut is_on = !choices.off.contains(&name);
        if ui.add_enabled(name != "base", egui::Checkbox::new(&mut is_on, &name)).changed() {
            _ = if is_on { choices.off.remove(&name) } else { choices.off.insert(name.clone()) };
        }
        theme::note(ui, &package.manifest.version.value().unwrap_or_default());
        match status {
            Status::Loaded | Status::Off => {}
            Status::Stale => _ = ui.label(RichText::new("last good version").small().color(theme::ACCENT)),
            Status::Suspended => _ = ui.label(RichText::new("suspended").small().color(theme::ERROR)),
        }
    });
    package
        .manifest
        .description
        .iter()
        .for_each(|description| _ = ui.label(RichText::new(&*description.value).size(12.5)));
    theme::note(
        ui,
        &replaces.iter().fold(package.origin.clone(), |origin, earlier| format!("{origin}, in place of {earlier}")),
    );
    for setting in game.script.host.borrow().settings.iter().filter(|setting| setting.owner == package.name) {
        let (mut value, label) = (setting.value, sentence_case(&setting.name));
        let response = match setting.range {
            Some([min, max, step]) => ui.add(Slider::new(&mut value, min..=max).step_by(step).text(&*label)),
            None => {
                let mut is_on = value != 0.0;
                let response = ui.checkbox(&mut is_on, &*label);
                value = is_on.into();
                response
            }
        };
        if response.changed() && value != setting.value {
            choices.values.insert(setting.id(), value);
        }
    }
    for problem in problems.iter().filter(|problem| problem.owner() == Some(&package.name)) {
        let text = RichText::new(problem.message()).size(12.5).color(if problem.is_error() {
            theme::ERROR
        } else {
            theme::ACCENT
        });
        ui.label(text).on_hover_text(RichText::new(problem.to_string()).monospace());
    }
}
