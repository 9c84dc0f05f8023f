//! The *library* is the window of scenes, saves and stamps.
//!
//! Each of those three is a *shelf*, and each thing on a shelf is an *entry*, which is shown as a tile with a picture.

mod shelves;
mod thumbnails;
mod tile;

use std::mem;

use egui::{Button, ScrollArea, TextEdit, Ui};

pub use self::shelves::Shelf;
use self::{shelves::Entry, thumbnails::Thumbnails};
use super::{
    action::Action,
    home::{self, Home},
    input, theme,
};
use crate::{game::Game, platform::files};

/// The width of the field for a name or a path, in points.
const NAME_FIELD_WIDTH: f32 = 260.0;

/// The library's window.
#[derive(Default)]
pub struct Library {
    /// The shelf that is shown. It is `None` while the window is closed.
    shelf: Option<Shelf>,
    /// What is on that shelf. It is `None` when it must be listed again.
    entries: Option<Vec<Entry>>,
    thumbnails: Option<Thumbnails>,
    /// The name or the path that the player has typed.
    name: String,
    /// Whether the field for that is to take the keyboard when it is next shown.
    wants_focus: bool,
    /// Whether the window was opened in order to save. If so Enter saves, and otherwise it opens.
    is_saving: bool,
}

impl Library {
    pub fn is_open(&self) -> bool {
        self.shelf.is_some()
    }

    pub fn open(&mut self, shelf: Shelf) {
        self.shelf = Some(shelf);
        self.entries = None;
        self.name.clear();
        self.wants_focus = true;
        self.is_saving = false;
    }

    /// Opens the window at the saves, to ask what the world is to be saved as.
    pub fn ask_for_save_name(&mut self) {
        self.open(Shelf::Saves);
        self.is_saving = true;
    }

    pub fn close(&mut self) {
        self.shelf = None;
    }

    /// Shows the window, if it is open. It closes as soon as the player has asked for anything in it.
    pub fn show(&mut self, context: &egui::Context, game: &Game, home: &Home, actions: &mut Vec<Action>) {
        let Some(shelf) = self.shelf else { return };
        let mut is_open = true;
        let mut asked_for = Vec::new();
        theme::window(context, "Library", theme::BROWSER_SIZE).open(&mut is_open).show(context, |ui| {
            ui.horizontal(|ui| {
                self.show_tabs(ui, shelf);
                ui.add_space(16.0);
                self.show_name_field(ui, shelf, home, &mut asked_for);
            });
            ui.separator();
            self.show_entries(ui, game, home, &mut asked_for);
        });
        if !is_open || !asked_for.is_empty() {
            self.close();
        }
        actions.append(&mut asked_for);
    }

    fn show_tabs(&mut self, ui: &mut Ui, shown: Shelf) {
        for shelf in Shelf::ALL {
            if ui.selectable_label(shelf == shown, shelf.title()).clicked() {
                self.open(shelf);
            }
        }
    }

    /// Shows the field for a name or a path, and the buttons that act on that. The shelf of scenes has none.
    fn show_name_field(&mut self, ui: &mut Ui, shelf: Shelf, home: &Home, actions: &mut Vec<Action>) {
        let hint = match shelf {
            Shelf::Scenes => return,
            Shelf::Saves if self.is_saving => "A name or a path to save as",
            Shelf::Saves => "A name or a path to open",
            Shelf::Stamps => "The path of a PNG or a stamp",
        };
        let field = TextEdit::singleline(&mut self.name)
            .hint_text(hint)
            .desired_width(NAME_FIELD_WIDTH)
            .margin(theme::FIELD_MARGIN);
        let response = ui.add(field);
        if mem::take(&mut self.wants_focus) {
            response.request_focus();
        }

        let name = self.name.trim();
        let is_submitted = !name.is_empty() && input::is_submitted(ui, &response);
        if shelf == Shelf::Saves {
            self.show_save_buttons(ui, is_submitted, home, actions);
        } else if ui.add_enabled(!name.is_empty(), Button::new("Import")).clicked() || is_submitted {
            actions.push(Action::TakeStamp(name.into()));
        }
    }

    /// Shows the buttons that open and save to what has been typed, which is a path or else a name in the folder of saves.
    fn show_save_buttons(&self, ui: &mut Ui, is_submitted: bool, home: &Home, actions: &mut Vec<Action>) {
        let name = self.name.trim();
        let path = home.0.join(home::SAVES).join(home::with_save_extension(name));
        let exists = !name.is_empty() && files::exists(&path);

        if !self.is_saving && (ui.add_enabled(exists, Button::new("Open")).clicked() || is_submitted) {
            actions.push(Action::Open(path.display().to_string()));
            return;
        }
        let save_button = ui.add_enabled(!name.is_empty(), Button::new(if exists { "Overwrite" } else { "Save" }));
        // Enter never overwrites: that takes a click on a button that says so.
        if save_button.clicked() || (is_submitted && !exists) {
            home.folder(home::SAVES);
            actions.push(Action::Save(path));
        }
    }

    fn show_entries(&mut self, ui: &mut Ui, game: &Game, home: &Home, actions: &mut Vec<Action>) {
        let Some(shelf) = self.shelf else { return };
        // After a reload there may be other scenes, and anything may look different.
        if self.thumbnails.as_ref().is_some_and(|thumbnails| thumbnails.are_stale(game)) {
            self.thumbnails = None;
            self.entries = None;
        }
        let thumbnails = self.thumbnails.get_or_insert_with(|| Thumbnails::new(game));
        let entries = self.entries.get_or_insert_with(|| shelf.list(game, home));

        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if entries.is_empty() {
                ui.label(theme::faint(shelf.hint_when_empty()));
            }
            ui.horizontal_wrapped(|ui| {
                for entry in entries {
                    if tile::show(ui, entry, thumbnails).clicked() {
                        actions.push(action_of(entry, shelf));
                    }
                }
            });
        });
    }
}

/// What a click on an entry asks for.
fn action_of(entry: &Entry, shelf: Shelf) -> Action {
    let name = entry.source.name.clone();
    match shelf {
        Shelf::Scenes | Shelf::Saves => Action::Open(name),
        Shelf::Stamps => Action::TakeStamp(name.into()),
    }
}
