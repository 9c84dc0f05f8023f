//! The window that says what came with a save or a stamp, and the one for a picture that has lost its world.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use egui::{RichText, ScrollArea, Ui, vec2};

use super::{action::Action, theme};
use crate::{
    game::{Arrival, Game, SavedMods, name_and_version},
    mods::Package,
    registry::{Field, read::items},
    save::Roster,
    script::player::plain_text,
};

/// The width of these windows, and the height past which the list of mods scrolls, in points.
const WIDTH: f32 = 440.0;
const LIST_HEIGHT: f32 = 260.0;

/// Which of these windows is open.
#[derive(Default)]
pub struct Arrivals {
    open: Option<Question>,
    /// The roster that the player was last told of.
    announced: Option<Arc<Roster>>,
}

enum Question {
    /// `file` is the save, if it is known. It is kept here because the game forgets it in an undo.
    Save {
        arrival: Arrival,
        file: Option<PathBuf>,
    },
    /// `before` is the world's roster without the stamp's mods.
    Stamp {
        guests: Vec<Arc<Package>>,
        before: Option<Arc<Roster>>,
    },
    LostWorld(PathBuf),
}

impl Arrivals {
    /// Tells of the world that has just been opened. What is too slight for a window is returned, for a notice.
    pub fn announce(&mut self, game: &Game) -> Option<String> {
        self.open = None;
        if game.brought.is_of(&self.announced) {
            return None;
        }
        self.announced = game.brought.roster.clone();
        let arrival = game.arrival();
        if !arrival.guests.is_empty() || !arrival.differing.is_empty() || !arrival.missing.is_empty() {
            self.open = Some(Question::Save { arrival, file: game.brought.file.clone() });
            return None;
        }
        let is_as_usual = game.choices() == game.options.choices && arrival.extra.is_empty();
        let notes = Vec::from_iter(arrival.notes_on_choices().map(|note| as_sentence(&note)));
        (!is_as_usual && !notes.is_empty()).then(|| notes.join("\n"))
    }

    /// Tells of the `guests` that a stamp has added to a world whose roster was `before`.
    pub fn announce_stamp(&mut self, guests: Vec<Arc<Package>>, before: Option<Arc<Roster>>) {
        self.open = Some(Question::Stamp { guests, before });
    }

    /// Offers to import a picture that was to be opened as a world.
    pub fn offer_picture(&mut self, path: PathBuf) {
        self.open = Some(Question::LostWorld(path));
    }

    /// Whether a world is waiting to be played until the player has read what came with it.
    pub fn holds_world(&self) -> bool {
        matches!(self.open, Some(Question::Save { .. }))
    }

    /// Closes the window, and says whether one was open.
    pub fn cancel(&mut self) -> bool {
        self.open.take().is_some()
    }

    /// Shows the window, if one is open. Any answer closes it.
    pub fn show(&mut self, context: &egui::Context, game: &Game, actions: &mut Vec<Action>) {
        let Some(question) = &self.open else { return };
        let title = match question {
            Question::Save { arrival, .. } if arrival.guests.is_empty() => "This world was made with other mods",
            Question::Save { .. } => "This world came with mods",
            Question::Stamp { .. } => "This stamp came with mods",
            Question::LostWorld(_) => "There is no world in this picture",
        };
        let mut answers = Vec::new();
        theme::window(context, title, vec2(WIDTH, 0.0)).show(context, |ui| match question {
            Question::Save { arrival, file } => ask_of_save(ui, arrival, file.as_deref(), game, &mut answers),
            Question::Stamp { guests, before } => {
                show_guests(ui, guests);
                ui.horizontal_wrapped(|ui| {
                    answer(ui, theme::accented("Use them here  (Esc)"), None, &mut answers);
                    answer(ui, "Keep these mods", Some(keeping(guests)), &mut answers);
                    answer(ui, "Paste without them", Some(Action::Bring(before.clone())), &mut answers);
                });
            }
            Question::LostWorld(path) => {
                ui.label("A shared picture has its world inside it, but many sites and chat programs take that part out. Ask for it to be sent as a file.");
                ui.horizontal(|ui| {
                    answer(ui, theme::accented("Import it as a picture"), Some(Action::TakeStamp(path.clone())), &mut answers);
                    answer(ui, "Cancel  (Esc)", None, &mut answers);
                });
            }
        });
        if let Some(answer) = answers.pop() {
            self.open = None;
            actions.extend(answer);
        }
    }
}

fn ask_of_save(ui: &mut Ui, arrival: &Arrival, file: Option<&Path>, game: &Game, answers: &mut Vec<Option<Action>>) {
    show_guests(ui, &arrival.guests);
    for warning in arrival.warnings() {
        ui.label(theme::accented(as_sentence(warning.message())));
    }
    for note in arrival.notes_on_choices() {
        ui.label(RichText::new(as_sentence(&note)).size(theme::DETAIL_TEXT));
    }
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        answer(ui, theme::accented("Play  (Esc)"), None, answers);
        if !arrival.guests.is_empty() {
            answer(ui, "Keep these mods", Some(keeping(&arrival.guests)), answers);
        }
        let Some(file) = file else { return };
        let reopening = |saved_mods| Some(Action::Reopen(file.into(), saved_mods));
        if !arrival.guests.is_empty() {
            answer(ui, "Open without them", reopening(SavedMods::Never), answers);
        }
        if !arrival.differing.is_empty() && game.brought.roster.as_ref().is_some_and(|roster| !roster.is_preferred) {
            answer(ui, "Use the save's versions", reopening(SavedMods::Always), answers);
        }
    });
}

/// Lists mods with what they say of themselves, if there are any.
fn show_guests(ui: &mut Ui, guests: &[Arc<Package>]) {
    if guests.is_empty() {
        return;
    }
    ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
        for guest in guests {
            ui.horizontal_wrapped(|ui| {
                ui.strong(name_and_version(&guest.name, &guest.version()));
                let authors = Vec::from_iter(items(&guest.manifest.authors).iter().map(|author| &*author.value));
                if !authors.is_empty() {
                    theme::note(ui, &plain_text(&format!("by {}", authors.join(", "))));
                }
            });
            if let Some(description) = guest.manifest.description.value() {
                theme::note(ui, &plain_text(&description));
            }
        }
    });
    ui.separator();
    ui.label("They run in this world only, and like any mod they cannot reach your files. Keeping them installs them for every world.");
}

fn keeping(guests: &[Arc<Package>]) -> Action {
    Action::KeepMods(guests.iter().map(|guest| guest.name.clone()).collect())
}

/// Shows a button, and adds what it asks for to `answers` if it is clicked.
fn answer(ui: &mut Ui, label: impl Into<egui::WidgetText>, action: Option<Action>, answers: &mut Vec<Option<Action>>) {
    if ui.button(label).clicked() {
        answers.push(action);
    }
}

/// A note with a capital and a full stop.
fn as_sentence(note: &str) -> String {
    let mut letters = note.chars();
    let first = letters.next().unwrap_or_default();
    format!("{}{}.", first.to_uppercase(), letters.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::rig::Rig;

    #[test]
    fn the_question_still_knows_its_save_after_undo_and_redo() {
        let save = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/shared-v2.silt");
        let mut rig = Rig::new();
        rig.act(Action::Open(save.into()));
        rig.finish_task();
        rig.act(Action::Undo);
        rig.act(Action::Redo);
        let Some(Question::Save { file, .. }) = &rig.app.arrivals.open else { panic!("nothing is being asked") };
        assert_eq!(file.as_deref(), Some(Path::new(save)));
    }
}
