//! Reads the pointer and held keys from egui. Keys that act once are in `keys.rs`.

use egui::{Event, Key, PointerButton, Pos2, Response, Ui};

/// The most seconds that a frame counts as, so that a held key does not jump far after a stall.
const LONGEST_FRAME: f32 = 0.2;

/// Whether a point is on the canvas, with no panel or menu over it.
pub fn is_exposed(context: &egui::Context, point: Pos2) -> bool {
    context.available_rect().contains(point)
        && context.layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background)
}

/// Where the pointer is, if it is on the canvas with no panel or menu over it.
pub fn pointer_on_canvas(context: &egui::Context) -> Option<Pos2> {
    context.pointer_hover_pos().filter(|&point| is_exposed(context, point))
}

/// Whether either of the buttons that use a tool is down.
pub fn is_tool_button_down(context: &egui::Context) -> bool {
    context.input(|input| input.pointer.primary_down() || input.pointer.secondary_down())
}

/// A pair of held keys as one number: 1 for `positive`, -1 for `negative`, and 0 for both or neither. It is 0 too
/// while a text field has the keyboard, or Ctrl is down.
pub fn axis(context: &egui::Context, negative: Key, positive: Key) -> f32 {
    if context.wants_keyboard_input() {
        return 0.0;
    }
    context.input(|input| {
        if input.modifiers.command {
            return 0.0;
        }
        // A tap that is over within one frame counts for that frame.
        let is_held = |key: Key| input.key_down(key) || input.key_pressed(key);
        f32::from(is_held(positive)) - f32::from(is_held(negative))
    })
}

/// The seconds since the last frame, up to [`LONGEST_FRAME`].
pub fn frame_seconds(context: &egui::Context) -> f32 {
    context.input(|input| input.unstable_dt.min(LONGEST_FRAME))
}

/// Whether a key went down in this frame.
pub fn is_pressed(ui: &Ui, key: Key) -> bool {
    ui.input(|input| input.key_pressed(key))
}

/// Whether the player has just ended their typing in a text field with Enter.
pub fn is_submitted(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && is_pressed(ui, Key::Enter)
}

/// One thing that the pointer has done. The middle button is left out, as it only moves the view.
#[derive(Clone, Copy)]
pub enum Gesture {
    /// A button went down on the canvas. The secondary button is the right one.
    Press { point: Pos2, is_secondary: bool },
    /// The pointer moved to this point, whether or not a button is down.
    Move(Pos2),
    /// A button came up, anywhere in the window.
    Release,
}

/// The gestures of this frame, in order.
///
/// They come from every event rather than from the pointer's last position, so that a fast drag keeps its curve, and a
/// click that is over within one frame still counts.
pub fn gestures(context: &egui::Context) -> Vec<Gesture> {
    let events = context.input(|input| input.events.clone());
    events.iter().filter_map(|event| gesture_of(context, event)).collect()
}

fn gesture_of(context: &egui::Context, event: &Event) -> Option<Gesture> {
    match *event {
        Event::PointerButton { button: PointerButton::Middle, .. } => None,
        Event::PointerButton { pressed: false, .. } => Some(Gesture::Release),
        Event::PointerButton { pos, button, .. } if is_exposed(context, pos) => {
            Some(Gesture::Press { point: pos, is_secondary: button == PointerButton::Secondary })
        }
        Event::PointerMoved(point) => Some(Gesture::Move(point)),
        _ => None,
    }
}
