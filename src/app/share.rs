//! The window in which a world is given a title, and written as a picture to send.

use std::path::PathBuf;

use egui::{Image, TextureHandle, vec2};
use image::RgbImage;

use super::{action::Action, forms, preview, theme};
use crate::platform::{IS_WEB, session};

/// The most room that the picture takes, in points.
const PREVIEW_SIZE: egui::Vec2 = vec2(520.0, 320.0);
/// The title of a world that has been given none.
pub const UNTITLED: &str = "My world";

#[derive(Default)]
pub struct Share {
    stage: Stage,
    title: String,
}

#[derive(Default)]
enum Stage {
    #[default]
    Closed,
    /// It is asking for the title. The field takes the keyboard in its first frame.
    Asking { is_new: bool },
    /// The file has been written. Its picture is handed to egui when it is first shown.
    Written { path: PathBuf, picture: RgbImage, texture: Option<TextureHandle> },
}

impl Share {
    pub fn open(&mut self) {
        self.stage = Stage::Asking { is_new: true };
    }

    /// Shows the picture that has been written.
    pub fn finish(&mut self, path: PathBuf, picture: RgbImage) {
        self.stage = Stage::Written { path, picture, texture: None };
    }

    /// Closes the window, and says whether it was open.
    pub fn cancel(&mut self) -> bool {
        !matches!(std::mem::take(&mut self.stage), Stage::Closed)
    }

    pub fn show(&mut self, context: &egui::Context, actions: &mut Vec<Action>) {
        let mut is_open = !matches!(self.stage, Stage::Closed);
        let window = theme::window(context, "Share", vec2(PREVIEW_SIZE.x, 0.0)).open(&mut is_open);
        window.show(context, |ui| match &mut self.stage {
            Stage::Closed => {}
            Stage::Asking { is_new } => {
                ui.label("This makes one picture with the world inside it, and its mods and their settings too.");
                if forms::ask_name(ui, &mut self.title, "A title", "Make the picture", is_new) {
                    let title = self.title.trim();
                    actions.push(Action::Share(if title.is_empty() { UNTITLED } else { title }.into()));
                }
            }
            Stage::Written { path, picture, texture } => {
                let texture = texture.get_or_insert_with(|| preview::load_texture(context, picture));
                ui.vertical_centered(|ui| ui.add(Image::new(&*texture).fit_to_exact_size(PREVIEW_SIZE)));
                ui.label("Send it as a file: sites that shrink pictures take the world out.");
                ui.horizontal_wrapped(|ui| {
                    if IS_WEB {
                        if ui.button("Download it again").clicked() {
                            session::hand_over(path);
                        }
                    } else if ui.button("Copy its path").clicked() {
                        context.copy_text(path.display().to_string());
                    }
                    theme::note(ui, &path.display().to_string());
                });
            }
        });
        if !is_open {
            self.stage = Stage::Closed;
        }
    }
}
