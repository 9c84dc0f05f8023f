//! Reading the pointer and held keys.

use egui::{Event, Key, PointerButton, Pos2};

/// Whether a point is on the canvas, with no panel or menu over it.
pub fn is_exposed(context: &egui::Context, point: Pos2) -> bool {
    context.available_rect().contains(point)
        && context.layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background)
}

/// How much more `positive` is held than `negative`.
pub fn axis(context: &egui::Context, negative: Key, positive: Key) -> f32 {
    let is_free = !context.wants_keyboard_input();
    context.input(|input| {
        let held = |key: Key| {
            f32::from(is_free && !input.modifiers.command && (input.key_down(key) || input.key_pressed(key)))
        };
        held(positive) - held(negative)
    })
}

/// Since the last frame.
pub fn seconds(context: &egui::Context) -> f32 {
    context.input(|input| input.unstable_dt.min(0.2))
}

#[derive(Clone, Copy)]
pub enum Gesture {
    Press { point: Pos2, is_secondary: bool },
    Move(Pos2),
    Release,
}

/// From every event rather than the pointer's last position, so that a fast drag keeps its curve,
/// and a click that is over within one frame still counts.
pub fn gestures(context: &egui::Context) -> Vec<Gesture> {
    let gesture = |event: Event| match event {
        Event::PointerButton { button: PointerButton::Middle, .. } => None,
        Event::PointerButton { pos, button, pressed: true, .. } => is_exposed(context, pos)
            .then_some(Gesture::Press { point: pos, is_secondary: button == PointerButton::Secondary }),
        Event::PointerButton { .. } => Some(Gesture::Release),
        Event::PointerMoved(point) => Some(Gesture::Move(point)),
        _ => None,
    };
    context.input(|input| input.events.clone()).into_iter().filter_map(gesture).collect()
}
