//! The window that asks for the name of a stamp that is to be kept.

use egui::vec2;

use super::{action::Action, forms, home, theme};

const UNNAMED: &str = "Stamp";

#[derive(Default)]
pub struct StampName {
    /// The name so far. It is `None` while the window is closed.
    typed: Option<String>,
    wants_focus: bool,
}

impl StampName {
    pub fn ask(&mut self) {
        *self = Self { typed: Some(String::new()), wants_focus: true };
    }

    /// Closes the window, and says whether it was open.
    pub fn cancel(&mut self) -> bool {
        self.typed.take().is_some()
    }

    pub fn show(&mut self, context: &egui::Context, actions: &mut Vec<Action>) {
        let Some(typed) = &mut self.typed else { return };
        let (mut is_open, mut is_named) = (true, false);
        theme::window(context, "Keep as stamp", vec2(360.0, 0.0)).open(&mut is_open).show(context, |ui| {
            is_named = forms::ask_name(ui, typed, "A name", "Keep", &mut self.wants_focus);
        });
        if is_named {
            actions.push(Action::KeepStamp(home::file_stem_of(typed, UNNAMED)));
        }
        if is_named || !is_open {
            self.typed = None;
        }
    }
}
