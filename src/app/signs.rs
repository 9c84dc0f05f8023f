//! Drawing the world's signs, and the tool that writes them.

use egui::{Align2, Color32, FontId, Key, Pos2, Rect, Shape, Stroke, StrokeKind, TextEdit, vec2};

use super::{action::Action, input::Gesture, theme, view::View};
use crate::{
    game::Command,
    limits,
    world::{Pos, World},
};

/// The sizes of a sign's parts, in points. They do not change with the zoom, so that it can always be read.
const TEXT_SIZE: f32 = 13.0;
const WIDEST_TEXT: f32 = 240.0;
const PADDING: egui::Vec2 = vec2(6.0, 3.0);
const POST_HEIGHT: f32 = 9.0;
const POST_FOOT_RADIUS: f32 = 1.8;

/// The signs on the screen.
#[derive(Default)]
pub struct SignEditor {
    /// Each sign's cell and its board, as they were last drawn.
    boards: Vec<(Pos, Rect)>,
    draft: Option<Draft>,
    /// Whether the draft was begun in this frame, whose click must not also end it.
    is_draft_new: bool,
}

/// A sign that is being written.
struct Draft {
    at: Pos,
    text: String,
}

impl SignEditor {
    /// With the sign tool, a click writes a sign or changes the one under it, and the right button removes that one.
    pub fn follow(&mut self, gesture: Gesture, world: &World, view: &View, actions: &mut Vec<Action>) {
        let Gesture::Press { point, is_secondary } = gesture else { return };
        // A click beside the sign that is being written only ends that.
        if self.draft.is_some() {
            return;
        }
        let board = self.boards.iter().rev().find(|(_, board)| board.contains(point));
        let at = board.map_or(view.cell_at(point), |&(at, _)| at);
        let text = world.layers.signs.get(at);
        if is_secondary {
            if text.is_some() {
                actions.push(Action::Edit(Command::Sign { at, text: String::new() }));
            }
        } else if world.bounds().contains(at) {
            self.draft = Some(Draft { at, text: text.unwrap_or_default().into() });
            self.is_draft_new = true;
        }
    }

    /// Drops what is being written, and says whether anything was.
    pub fn cancel(&mut self) -> bool {
        self.draft.take().is_some()
    }

    pub fn show(&mut self, context: &egui::Context, world: &World, view: &View, actions: &mut Vec<Action>) {
        let painter = view.painter(context);
        self.boards.clear();
        for (at, text) in world.layers.signs.iter() {
            let is_being_written = self.draft.as_ref().is_some_and(|draft| draft.at == at);
            if !is_being_written && view.canvas.contains(view.centre_of(at)) {
                self.boards.push((at, paint_sign(&painter, view.centre_of(at), text, view.canvas)));
            }
        }
        self.show_draft(context, world, view, actions);
    }

    /// Enter, or a click elsewhere, puts the sign up.
    fn show_draft(&mut self, context: &egui::Context, world: &World, view: &View, actions: &mut Vec<Action>) {
        let Some(draft) = &mut self.draft else { return };
        let foot = view.centre_of(draft.at);
        view.painter(context).circle_filled(foot, POST_FOOT_RADIUS, theme::ACCENT);
        let area = egui::Area::new("sign".into()).pivot(Align2::CENTER_BOTTOM).fixed_pos(foot - vec2(0.0, POST_HEIGHT));
        let field = TextEdit::singleline(&mut draft.text)
            .char_limit(limits::SIGN_LENGTH)
            .hint_text("Type, then press Enter")
            .desired_width(WIDEST_TEXT);
        let response = area.constrain_to(view.canvas).fade_in(false).show(context, |ui| ui.add(field)).inner;

        let is_clicked_elsewhere =
            !self.is_draft_new && context.input(|input| input.pointer.any_pressed()) && !response.contains_pointer();
        self.is_draft_new = false;
        if !is_clicked_elsewhere && !context.input(|input| input.key_pressed(Key::Enter)) {
            response.request_focus();
            return;
        }
        response.surrender_focus();
        let text = draft.text.trim();
        if text != world.layers.signs.get(draft.at).unwrap_or_default() {
            actions.push(Action::Edit(Command::Sign { at: draft.at, text: text.into() }));
        }
        self.draft = None;
    }
}

/// Paints a board on a post that stands at `foot`, and returns the board. It is kept within `canvas`, and hangs
/// below its cell where there is no room above.
fn paint_sign(painter: &egui::Painter, foot: Pos2, text: &str, canvas: Rect) -> Rect {
    let text = painter.layout(text.into(), FontId::proportional(TEXT_SIZE), theme::TEXT, WIDEST_TEXT);
    let size = text.size() + 2.0 * PADDING;
    let has_room_above = foot.y - POST_HEIGHT - size.y >= canvas.top();
    let joint = foot + vec2(0.0, if has_room_above { -POST_HEIGHT } else { POST_HEIGHT });
    let left = (foot.x - size.x / 2.0).min(canvas.right() - size.x).max(canvas.left());
    let top = if has_room_above { joint.y - size.y } else { joint.y };
    let board = Rect::from_min_size(Pos2::new(left, top).round(), size);

    let outline = Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.7));
    painter.add(Shape::line_segment([foot, joint], outline));
    painter.circle_filled(foot, POST_FOOT_RADIUS, theme::ACCENT);
    painter.rect(board, 4.0, theme::PANEL.gamma_multiply(0.9), outline, StrokeKind::Inside);
    painter.galley(board.min + PADDING, text, Color32::PLACEHOLDER);
    board
}
