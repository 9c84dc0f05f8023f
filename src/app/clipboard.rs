//! The clipboard, and the buttons for the selection and for pasting.
//!
//! The clipboard holds one *stamp*, which is a copied rectangle held as a small world of its own. While it is being
//! *pasted* it follows the pointer, until a click puts it down.

use std::sync::Arc;

use egui::{Align2, Color32, StrokeKind, TextureHandle, vec2};

use super::{
    action::Action,
    input::{self, Gesture},
    preview, theme,
    view::View,
};
use crate::{
    diagnostic::Diagnostic,
    game::Command,
    registry::Registry,
    world::{
        Pos, World,
        shapes::Rect,
        stamp::{self, Turn},
    },
};

/// The opacity, out of 255, of the stamp under the pointer.
const PREVIEW_OPACITY: u8 = 190;

/// The stamp that was last copied, and whether it is being pasted.
#[derive(Default)]
pub struct Clipboard {
    stamp: Option<Arc<World>>,
    /// Whether the stamp follows the pointer, so that a click puts it down.
    pub is_pasting: bool,
    /// The stamp's picture, which is made when it is first shown.
    preview: Option<TextureHandle>,
}

/// One of the buttons at the foot of the canvas.
struct ActionButton {
    name: &'static str,
    tooltip: &'static str,
    action: Action,
}

impl Clipboard {
    /// Puts a stamp in the clipboard, in place of any other.
    pub fn hold(&mut self, stamp: World) {
        self.stamp = Some(Arc::new(stamp));
        self.preview = None;
    }

    /// Starts to paste the stamp, if there is one.
    pub fn start_pasting(&mut self) {
        self.is_pasting = self.stamp.is_some();
    }

    /// Rotates or flips the stamp.
    pub fn turn(&mut self, turn: Turn, registry: &Arc<Registry>) -> Result<(), Diagnostic> {
        if let Some(stamp) = &self.stamp {
            self.hold(stamp::turned(stamp, turn, registry)?);
        }
        Ok(())
    }

    /// Follows the pointer while pasting. The left button puts the stamp down, and the right one gives up.
    pub fn follow(&mut self, gesture: Gesture, view: &View, actions: &mut Vec<Action>) {
        let Gesture::Press { point, is_secondary } = gesture else { return };
        let Some(stamp) = &self.stamp else { return };
        self.is_pasting = false;
        if !is_secondary {
            let corner = area_around(view.cell_at(point), stamp).corner();
            actions.push(Action::Edit(Command::Paste(stamp.clone(), corner)));
        }
    }

    /// Shows the stamp that is being pasted and its buttons, or else the buttons for the selection if there is one.
    pub fn show(&mut self, context: &egui::Context, view: &View, selection: Option<Rect>, actions: &mut Vec<Action>) {
        if self.is_pasting {
            self.show_preview(context, view);
            let buttons = [
                ActionButton { name: "Rotate", tooltip: "R", action: Action::Turn(Turn::Clockwise) },
                ActionButton { name: "Flip across", tooltip: "F", action: Action::Turn(Turn::FlipAcross) },
                ActionButton { name: "Flip down", tooltip: "D", action: Action::Turn(Turn::FlipDown) },
                ActionButton { name: "Cancel", tooltip: "Esc", action: Action::Cancel },
            ];
            show_buttons(context, view, "Click to place", buttons, actions);
        } else if selection.is_some() {
            let buttons = [
                ActionButton { name: "Copy", tooltip: "Ctrl+C", action: Action::Copy },
                ActionButton { name: "Cut", tooltip: "Ctrl+X", action: Action::Cut },
                ActionButton { name: "Delete", tooltip: "Delete", action: Action::Delete },
                ActionButton { name: "Keep as stamp", tooltip: "In the library", action: Action::AskStampName },
            ];
            show_buttons(context, view, "Selection", buttons, actions);
        }
    }

    /// Paints the stamp where a click would put it.
    fn show_preview(&mut self, context: &egui::Context, view: &View) {
        let Some(stamp) = &self.stamp else { return };
        let texture = self.preview.get_or_insert_with(|| preview::texture_of_stamp(context, stamp));
        let Some(point) = input::pointer_on_canvas(context) else { return };
        let rect = view.rect_of(area_around(view.cell_at(point), stamp));
        let whole_texture = egui::Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0);
        let painter = view.painter(context);
        painter.image(texture.id(), rect, whole_texture, Color32::from_white_alpha(PREVIEW_OPACITY));
        painter.rect_stroke(rect, 0.0, (1.0, theme::ACCENT), StrokeKind::Outside);
    }
}

/// The cells that a stamp covers when its middle is at `centre`.
fn area_around(centre: Pos, stamp: &World) -> Rect {
    let width = stamp.settings().width;
    let height = stamp.settings().height;
    Rect::new(centre.x - width / 2, centre.y - height / 2, width, height)
}

/// Shows a row of buttons on a card at the foot of the canvas.
fn show_buttons(
    context: &egui::Context,
    view: &View,
    title: &str,
    buttons: impl IntoIterator<Item = ActionButton>,
    actions: &mut Vec<Action>,
) {
    let position = view.canvas.center_bottom() - vec2(0.0, theme::CARD_MARGIN);
    theme::floating("clipboard", Align2::CENTER_BOTTOM, position).show(context, |ui| {
        theme::card().show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(theme::faint(title));
                for button in buttons {
                    if ui.button(button.name).on_hover_text(button.tooltip).clicked() {
                        actions.push(button.action);
                    }
                }
            });
        });
    });
}
