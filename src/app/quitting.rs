//! Quitting. The world is autosaved first, and if that cannot be done the player is asked what to do.

use std::path::PathBuf;

use egui::{RichText, TextEdit, vec2};

use super::{App, action::Action, home, theme};
use crate::{diagnostic::Diagnostic, platform::files};

/// How far quitting has got.
#[derive(Default)]
pub enum Quitting {
    #[default]
    No,
    /// The world could not be saved, and the window is asking what to do.
    Asking(Question),
    /// The window closes at the end of this frame.
    Yes,
}

pub struct Question {
    /// Why the world could not be saved.
    reason: String,
    /// Another place to save it, as the player has typed it.
    path: String,
}

/// One way to go on with quitting.
pub enum Quit {
    /// Saves the world as an autosave.
    Autosaving,
    /// Saves the world to this file.
    SavingTo(PathBuf),
    WithoutSaving,
}

impl App {
    /// Quits, or asks the player what to do if the world cannot be saved.
    pub(super) fn quit(&mut self, how: Quit) {
        let saved = match &how {
            Quit::Autosaving => self.autosave.finish(&mut self.game),
            Quit::SavingTo(path) if files::exists(path) => {
                Err(Diagnostic::error(format!("there is a file {} already", path.display())))
            }
            Quit::SavingTo(path) => {
                // Saving as a picture runs the mods' scripts, which a task does not allow.
                self.game.cancel_task();
                self.game.save(path).map(drop)
            }
            Quit::WithoutSaving => Ok(()),
        };
        match (saved, &mut self.quitting) {
            (Ok(()), _) => {
                self.autosave.release();
                self.quitting = Quitting::Yes;
            }
            (Err(error), Quitting::Asking(question)) => question.reason = error.message().into(),
            (Err(error), _) => {
                self.quitting = Quitting::Asking(Question { reason: error.message().into(), path: String::new() });
            }
        }
    }
}

impl Quitting {
    /// Stops asking, and says whether it was.
    pub fn cancel(&mut self) -> bool {
        let was_asking = matches!(self, Self::Asking(_));
        if was_asking {
            *self = Self::No;
        }
        was_asking
    }

    pub fn show(&mut self, context: &egui::Context, actions: &mut Vec<Action>) {
        let Self::Asking(Question { reason, path }) = self else { return };
        theme::window(context, "Your world has not been saved", vec2(480.0, 0.0)).show(context, |ui| {
            ui.label(RichText::new(&*reason).color(theme::ERROR));
            ui.label("Make room on the disk and try again, or save it somewhere else.");
            ui.horizontal(|ui| {
                ui.add(TextEdit::singleline(path).hint_text("The path of a file on another disk").desired_width(330.0));
                if ui.add_enabled(!path.trim().is_empty(), egui::Button::new("Save and quit")).clicked() {
                    actions.push(Action::Quit(Quit::SavingTo(home::with_save_extension(path.trim()))));
                }
            });
            ui.horizontal(|ui| {
                if ui.button(RichText::new("Try again").color(theme::ACCENT)).clicked() {
                    actions.push(Action::Quit(Quit::Autosaving));
                }
                if ui.button("Keep playing  (Esc)").clicked() {
                    actions.push(Action::Cancel);
                }
                if ui.button(RichText::new("Quit and lose it").color(theme::ERROR)).clicked() {
                    actions.push(Action::Quit(Quit::WithoutSaving));
                }
            });
        });
    }
}
