//! The selection's buttons, and a stamp on its way into the world.

use std::sync::Arc;

use egui::{Align2, Color32, RichText, TextureHandle, vec2};

use super::{
    Action,
    input::{Gesture, is_exposed},
    library, theme,
    view::View,
};
use crate::{
    game::Command,
    world::stamp::{self, Turn},
    world::{Pos, World, shapes::Rect},
};

#[derive(Default)]
pub struct Clipboard {
    stamp: Option<Arc<World>>,
    /// It follows the pointer, and a click puts it down.
    pub is_pasting: bool,
    preview: Option<TextureHandle>,
}

impl Clipboard {
    pub fn hold(&mut self, stamp: World) {
        (self.stamp, self.preview) = (Some(Arc::new(stamp)), None);
    }

    pub fn start_pasting(&mut self) {
        self.is_pasting = self.stamp.is_some();
    }

    pub fn turn(&mut self, turn: Turn) {
        if let Some(stamp) = self.stamp.take() {
            self.hold(stamp::turned(&stamp, turn));
        }
    }

    fn area_at(stamp: &World, centre: Pos) -> Rect {
        let (width, height) = (stamp.settings().width, stamp.settings().height);
        Rect::new(centre.x - width / 2, centre.y - height / 2, width, height)
    }

    pub fn follow(&mut self, gesture: Gesture, view: &View, actions: &mut Vec<Action>) {
        let (Gesture::Press { point, is_secondary }, Some(stamp)) = (gesture, &self.stamp) else { return };
        self.is_pasting = false;
        if !is_secondary {
            actions
                .push(Action::Edit(Command::Paste(stamp.clone(), Self::area_at(stamp, view.cell_at(point)).corner())));
        }
    }

    pub fn show(&mut self, context: &egui::Context, view: &View, selection: Option<Rect>, actions: &mut Vec<Action>) {
        let buttons = match self.stamp.as_ref().filter(|_| self.is_pasting) {
            Some(stamp) => {
                let preview = self
                    .preview
                    .get_or_insert_with(|| library::texture(context, &library::picture_of(stamp, &Default::default())));
                if let Some(point) = context.pointer_hover_pos().filter(|&point| is_exposed(context, point)) {
                    let (rect, whole) = (
                        view.rect_of(Self::area_at(stamp, view.cell_at(point))),
                        egui::Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0),
                    );
                    view.painter(context).image(preview.id(), rect, whole, Color32::from_white_alpha(190));
                    view.painter(context).rect_stroke(rect, 0.0, (1.0, theme::ACCENT), egui::StrokeKind::Outside);
                }
                let turns = [
                    ("Rotate", "R", Turn::Clockwise),
                    ("Flip across", "F", Turn::FlipAcross),
                    ("Flip down", "D", Turn::FlipDown),
                ];
                turns
                    .map(|(name, key, turn)| (name, key, Action::Turn(turn)))
                    .into_iter()
                    .chain([("Cancel", "Esc", Action::Cancel)])
                    .collect()
            }
            None if selection.is_some() => vec![
                ("Copy", "Ctrl+C", Action::Copy),
                ("Cut", "Ctrl+X", Action::Cut),
                ("Delete", "Delete", Action::Delete),
                ("Keep as stamp", "In the library", Action::KeepStamp),
            ],
            None => return,
        };
        egui::Area::new("clipboard".into())
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(view.canvas.center_bottom() - vec2(0.0, 10.0))
            .fade_in(false)
            .show(context, |ui| {
                theme::card().show(ui, |ui| {
                    ui.horizontal(|ui| {
                        ui.label(
                            RichText::new(if self.is_pasting { "Click to place" } else { "Selection" })
                                .color(theme::FAINT),
                        );
                        buttons.into_iter().for_each(|(name, key, action)| {
                            actions.extend(ui.button(name).on_hover_text(key).clicked().then_some(action))
                        });
                    });
                });
            });
    }
}
