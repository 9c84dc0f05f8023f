//! The Mods menu, which has the buttons that mods offer, and the form that one with options opens.

use std::collections::BTreeMap;

use egui::{Button, ScrollArea, Ui, vec2};

use super::{action::Action, forms, theme};
use crate::{
    diagnostic::Name,
    game::Game,
    registry::names::sentence_case,
    script::offers::{Offer, OptionValues},
};

/// The height in points past which the menu scrolls.
const MENU_HEIGHT: f32 = 480.0;

/// The form that is open, and what the player has entered in each.
#[derive(Default)]
pub struct ButtonForms {
    /// The id of the button whose form is open.
    pub open: Option<Name>,
    values: BTreeMap<Name, OptionValues>,
}

/// Fills the Mods menu.
pub fn fill(ui: &mut Ui, game: &Game, actions: &mut Vec<Action>) {
    ui.set_min_width(200.0);
    let asked_before = actions.len();
    ui.horizontal(|ui| {
        if ui.button("Keys…").clicked() {
            actions.push(Action::ListKeys);
        }
        if ui.button("Write a mod…").clicked() {
            actions.push(Action::WriteMod);
        }
    });
    ScrollArea::vertical().max_height(MENU_HEIGHT).show(ui, |ui| {
        for buttons in game.script.host.borrow().offers.buttons.chunk_by(|a, b| a.owner == b.owner) {
            theme::heading(ui, &sentence_case(&buttons[0].owner));
            for button in buttons {
                let id = button.id.clone();
                if button.options.is_empty() {
                    if show_entry(ui, button, Button::new(&*button.name)) {
                        actions.push(Action::Press(id, OptionValues::new()));
                    }
                } else if show_entry(ui, button, Button::new(format!("{}…", button.name))) {
                    actions.push(Action::OpenForm(id));
                }
            }
        }
    });
    if actions.len() > asked_before {
        ui.close_menu();
    }
}

/// Shows an offer's entry in a menu, with its description as a tooltip. Returns whether it was clicked.
pub fn show_entry<T>(ui: &mut Ui, offer: &Offer<T>, button: Button) -> bool {
    let response = ui.add(button.truncate());
    if offer.description.is_empty() { response } else { response.on_hover_text(&*offer.description) }.clicked()
}

impl ButtonForms {
    /// Shows the form that is open, if its button is still there.
    pub fn show(&mut self, context: &egui::Context, game: &Game, actions: &mut Vec<Action>) {
        let host = game.script.host.borrow();
        let Some(button) = host.offers.buttons.iter().find(|button| Some(&button.id) == self.open.as_ref()) else {
            return;
        };
        let values = self.values.entry(button.id.clone()).or_default();
        let (mut is_open, mut is_confirmed) = (true, false);
        let window = theme::window(context, &button.name, vec2(340.0, 0.0)).id(egui::Id::new(("form", &button.id)));
        window.open(&mut is_open).show(context, |ui| {
            if !button.description.is_empty() {
                ui.label(&*button.description);
            }
            forms::show_grid(ui, &button.options, values, game.world().registry());
            is_confirmed = ui.button(theme::accented("OK")).clicked();
        });
        if is_confirmed {
            actions.push(Action::Press(button.id.clone(), values.clone()));
        }
        if is_confirmed || !is_open {
            self.open = None;
        }
    }
}
