//! The library: scenes, saves and stamps, each with a picture.

mod thumbnails;

use std::path::{Path, PathBuf};

use egui::{Color32, ColorImage, RichText, Sense, TextEdit, TextureHandle, TextureOptions, Ui, vec2};
use image::RgbImage;

use self::thumbnails::{Key, Thumbnails};
use super::{Action, autosave, home::Home, theme};
use crate::{game::Game, picture::Picture, registry::names::sentence_case, save::EXTENSION, world::World};

const CARD: egui::Vec2 = vec2(160.0, 90.0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Scenes,
    Saves,
    Stamps,
}

struct Entry {
    key: Key,
    name: String,
    description: String,
}

#[derive(Default)]
pub struct Library {
    shelf: Option<Shelf>,
    /// `None` when they must be listed again.
    entries: Option<Vec<Entry>>,
    /// With the number of reloads when it was started.
    thumbnails: Option<(u64, Thumbnails)>,
    name: String,
    wants_focus: bool,
}

pub fn picture_of(world: &World, cues: &crate::world::RecentCues) -> RgbImage {
    let mut picture = Picture::default();
    picture.paint(world, cues);
    picture.to_image()
}

pub fn texture(context: &egui::Context, picture: &RgbImage) -> TextureHandle {
    let options = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
    context.load_texture(
        "picture",
        ColorImage::from_rgb([picture.width() as usize, picture.height() as usize], picture),
        options,
    )
}

fn file_entry(path: &Path, is_autosave: bool) -> Entry {
    let written = crate::platform::files::modified(&path);
    let minutes = written.and_then(|it| it.elapsed().ok()).unwrap_or_default().as_secs() / 60;
    let age = match minutes {
        0..120 => format!("{minutes} min ago"),
        120..2880 => format!("{} hours ago", minutes / 60),
        _ => format!("{} days ago", minutes / 1440),
    };
    let name = if is_autosave {
        format!("Autosave, {age}")
    } else {
        path.file_stem().unwrap_or_default().to_string_lossy().into()
    };
    Entry { key: (path.display().to_string(), written), name, description: format!("{}\n{age}", path.display()) }
}

fn list(shelf: Shelf, game: &Game, home: &Home) -> Vec<Entry> {
    let files = |folder: &'static str, extensions: &[&str]| {
        home.files(folder, extensions).into_iter().map(move |path| file_entry(&path, folder == autosave::FOLDER))
    };
    match shelf {
        Shelf::Scenes => {
            let scenes = game.scenes().into_iter().rev();
            scenes
                .map(|it| Entry {
                    name: sentence_case(it.name()).to_string(),
                    description: it.description(),
                    key: (it.id, None),
                })
                .collect()
        }
        Shelf::Saves => files("saves", &[EXTENSION]).chain(files(autosave::FOLDER, &[EXTENSION])).collect(),
        Shelf::Stamps => files("stamps", &[EXTENSION, "png"]).collect(),
    }
}

impl Library {
    pub fn open(&mut self, shelf: Shelf) {
        (self.shelf, self.entries, self.wants_focus) = (Some(shelf), None, true);
    }

    pub fn close(&mut self) -> bool {
        self.shelf.take().is_some()
    }

    pub fn show(&mut self, context: &egui::Context, game: &Game, home: &Home, actions: &mut Vec<Action>) {
        let Some(shelf) = self.shelf else { return };
        let (mut is_open, asked) = (true, actions.len());
        theme::window(context, "Library", vec2(700.0, 440.0)).open(&mut is_open).show(context, |ui| {
            ui.horizontal(|ui| {
                for (other, name) in [(Shelf::Scenes, "Scenes"), (Shelf::Saves, "Saves"), (Shelf::Stamps, "Stamps")] {
                    if ui.selectable_label(shelf == other, name).clicked() {
                        self.name.clear();
                        self.open(other);
                    }
                }
                ui.add_space(16.0);
                self.show_name_field(ui, shelf, home, actions);
            });
            ui.separator();
            self.thumbnails.take_if(|(reloads, _)| *reloads != game.reloads).inspect(|_| self.entries = None);
            let (_, thumbnails) =
                self.thumbnails.get_or_insert_with(|| (game.reloads, Thumbnails::new(game.options.clone())));
            let entries = self.entries.get_or_insert_with(|| list(self.shelf.unwrap_or(shelf), game, home));
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if entries.is_empty() {
                    let hint = if shelf == Shelf::Stamps {
                        "Select part of the world and keep it as a stamp, or import a PNG."
                    } else {
                        "Nothing is saved yet."
                    };
                    ui.label(RichText::new(hint).color(theme::FAINT));
                }
                ui.horizontal_wrapped(|ui| {
                    let chosen =
                        entries.iter().filter(|entry| card(ui, entry, thumbnails)).map(|entry| entry.key.0.clone());
                    actions.extend(chosen.map(|name| {
                        if shelf == Shelf::Stamps { Action::TakeStamp(name.into()) } else { Action::Open(name) }
                    }));
                });
            });
        });
        self.shelf.take_if(|_| !is_open || actions.len() > asked);
    }

    fn show_name_field(&mut self, ui: &mut Ui, shelf: Shelf, home: &Home, actions: &mut Vec<Action>) {
        let hint = match shelf {
            Shelf::Scenes => return,
            Shelf::Saves => "A name, or a path",
            Shelf::Stamps => "The path of a PNG or a stamp",
        };
        let field =
            ui.add(TextEdit::singleline(&mut self.name).hint_text(hint).desired_width(260.0).margin(vec2(6.0, 4.0)));
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        let (name, is_entered) =
            (self.name.trim(), field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)));
        let mut button = |text: &str, is_enabled: bool| {
            ui.add_enabled(is_enabled && !name.is_empty(), egui::Button::new(text)).clicked()
        };
        if shelf == Shelf::Stamps {
            return actions.extend(
                (button("Import", true) || is_entered && !name.is_empty()).then(|| Action::TakeStamp(name.into())),
            );
        }
        let path: PathBuf = home.0.join("saves").join(if crate::runner::is_save(name) {
            name.into()
        } else {
            format!("{name}.{EXTENSION}")
        });
        let exists = crate::platform::files::exists(&path);
        // Enter never overwrites: that takes a click on a button that says so.
        if button(if exists { "Overwrite" } else { "Save" }, true) || is_entered && !exists && !name.is_empty() {
            home.folder("saves");
            actions.push(Action::Save(path));
        } else if button("Open", exists) {
            actions.push(Action::Open(path.display().to_string()));
        }
    }
}

/// Returns whether it was clicked.
fn card(ui: &mut Ui, entry: &Entry, thumbnails: &mut Thumbnails) -> bool {
    let (rect, response) = ui.allocate_exact_size(CARD + vec2(0.0, 24.0), Sense::CLICK);
    if ui.is_rect_visible(rect) {
        let frame = egui::Rect::from_min_size(rect.min, CARD);
        ui.painter().rect_filled(frame, 4.0, theme::SURROUND);
        if let Some(texture) = thumbnails.get(ui.ctx(), &entry.key) {
            let size = texture.size_vec2() * (CARD / texture.size_vec2()).min_elem();
            egui::Image::new((texture.id(), size))
                .corner_radius(4)
                .paint_at(ui, egui::Rect::from_center_size(frame.center(), size));
        }
        let color = if response.hovered() { theme::ACCENT } else { Color32::TRANSPARENT };
        ui.painter().rect_stroke(frame, 4.0, (1.5, color), egui::StrokeKind::Outside);
        let name = egui::WidgetText::from(RichText::new(&entry.name).size(13.0));
        let name = name.into_galley(ui, Some(egui::TextWrapMode::Truncate), CARD.x, egui::TextStyle::Body);
        ui.painter().galley(frame.left_bottom() + vec2(2.0, 3.0), name, theme::TEXT);
    }
    response.on_hover_text(&entry.description).clicked()
}
