//! The window's events as values, so that each can be judged beside the others of its frame.

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

/// Positions are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Move([f32; 2]),
    /// It is in the system's own units.
    Wheel([f32; 2]),
    Button {
        button: MouseButton,
        is_down: bool,
        position: [f32; 2],
    },
    KeyDown {
        key: KeyCode,
        modifiers: KeyMods,
        is_repeat: bool,
    },
    KeyUp {
        key: KeyCode,
        modifiers: KeyMods,
    },
    /// On X11 it comes before its key, and elsewhere after.
    Character {
        character: char,
        is_repeat: bool,
    },
    FocusLost,
}

/// macroquad replays a frame's events into this.
#[derive(Default)]
pub struct Events(pub Vec<Event>);

impl Events {
    /// Drops the last release of each button that `is_still_down`, unless a press follows it. macroquad makes such a
    /// release up when a drag comes back into the window.
    pub fn drop_false_releases(&mut self, is_still_down: impl Fn(MouseButton) -> bool) {
        for wanted in [MouseButton::Left, MouseButton::Right, MouseButton::Middle] {
            let last =
                self.0.iter().rposition(|event| matches!(event, Event::Button { button, .. } if *button == wanted));
            if let Some(index) = last
                && matches!(self.0[index], Event::Button { is_down: false, .. })
                && is_still_down(wanted)
            {
                self.0.remove(index);
            }
        }
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.0.push(Event::Move([x, y]));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.0.push(Event::Wheel([x, y]));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.0.push(Event::Button { button, is_down: true, position: [x, y] });
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.0.push(Event::Button { button, is_down: false, position: [x, y] });
    }

    fn char_event(&mut self, character: char, _modifiers: KeyMods, is_repeat: bool) {
        self.0.push(Event::Character { character, is_repeat });
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, is_repeat: bool) {
        self.0.push(Event::KeyDown { key, modifiers, is_repeat });
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.0.push(Event::KeyUp { key, modifiers });
    }

    fn window_minimized_event(&mut self) {
        self.0.push(Event::FocusLost);
    }
}
