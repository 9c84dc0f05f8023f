//! Joins egui to macroquad's window: input goes in, and triangles come out.

use std::{mem, sync::Mutex};

use egui_miniquad::EguiMq;
use macroquad::{
    input::utils::{register_input_subscriber, repeat_all_miniquad_input},
    miniquad::{self, KeyCode, KeyMods, MouseButton, RenderingBackend},
    window::get_internal_gl,
};

use super::theme;

/// What the system reports for one notch of the wheel.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

/// A press of a key that is meant for the game. A letter's key gives both a `Plain` one and a `Typed` one.
#[derive(Clone, Copy)]
pub enum Keystroke {
    /// A character, as the keyboard's layout gives it.
    Typed(char),
    /// A key without Ctrl or Cmd.
    Plain(KeyCode),
    /// A key with Ctrl, or on a Mac with Cmd.
    Command { key: KeyCode, shift: bool },
}

/// egui, with what feeds it macroquad's input.
pub struct Gui {
    egui: EguiMq,
    /// The number under which macroquad queues the window's events for us.
    subscriber: usize,
    /// The keystrokes since the last frame that no text field took.
    keystrokes: Vec<Keystroke>,
}

/// Lends macroquad's renderer, once what macroquad has queued is drawn. `work` must not call macroquad.
///
/// # Panics
/// If `work` asks for the renderer again, which would make two mutable references to it.
#[allow(unsafe_code)]
pub fn with_renderer<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    static LOAN: Mutex<()> = Mutex::new(());
    let _loan = LOAN.try_lock().expect("the renderer is lent already");
    // SAFETY: macroquad offers no safe way to its renderer, and checks that this is its own thread. The lock makes
    // this the only loan, and the reference cannot outlive `work`.
    let mut gl = unsafe { get_internal_gl() };
    gl.flush();
    work(gl.quad_context)
}

impl Gui {
    /// Sets egui up. The window must be open.
    pub fn new() -> Self {
        let egui = with_renderer(|renderer| EguiMq::new(renderer));
        theme::apply(egui.egui_ctx());
        Self { egui, keystrokes: Vec::new(), subscriber: register_input_subscriber() }
    }

    pub fn pixels_per_point(&self) -> f32 {
        self.egui.egui_ctx().pixels_per_point()
    }

    /// Whether any button of the pointer is down.
    pub fn is_dragging(&self) -> bool {
        self.egui.egui_ctx().input(|input| input.pointer.any_down())
    }

    /// Takes in the events since the last frame, and returns the keystrokes that are for the game.
    pub fn read_input(&mut self) -> Vec<Keystroke> {
        repeat_all_miniquad_input(self, self.subscriber);
        mem::take(&mut self.keystrokes)
    }

    /// Lays the interface out, at `scale` times the display's own. `lay_out` must not call macroquad.
    pub fn run(&mut self, scale: f32, mut lay_out: impl FnMut(&egui::Context)) {
        let wanted = miniquad::window::dpi_scale() * scale;
        if self.pixels_per_point() != wanted {
            self.egui.egui_ctx().set_pixels_per_point(wanted);
        }
        with_renderer(|renderer| self.egui.run(renderer, |_, context| lay_out(context)));
    }

    /// Draws what [`Gui::run`] has laid out, over all that has been drawn so far.
    pub fn draw(&mut self) {
        with_renderer(|renderer| self.egui.draw(renderer));
    }

    /// Whether a text field has the keyboard.
    fn is_typing(&self) -> bool {
        self.egui.egui_ctx().wants_keyboard_input()
    }
}

/// [`Gui::read_input`] replays the window's events through these.
impl miniquad::EventHandler for Gui {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.egui.mouse_motion_event(x, y);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.egui.mouse_wheel_event(x / WHEEL_NOTCH, y / WHEEL_NOTCH);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.egui.mouse_button_down_event(button, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.egui.mouse_button_up_event(button, x, y);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _is_repeat: bool) {
        if is_command(modifiers) {
            return;
        }
        if !self.is_typing() {
            self.keystrokes.push(Keystroke::Typed(character));
        }
        self.egui.char_event(character);
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _is_repeat: bool) {
        let is_typing = self.is_typing();
        let is_command = is_command(modifiers);
        if !is_typing || works_while_typing(key) {
            let keystroke =
                if is_command { Keystroke::Command { key, shift: modifiers.shift } } else { Keystroke::Plain(key) };
            self.keystrokes.push(keystroke);
        }
        // Outside a text field, egui would move the focus on Tab, and type out the clipboard on Ctrl+V.
        let is_only_for_fields = key == KeyCode::Tab || (is_command && key == KeyCode::V);
        if is_typing || !is_only_for_fields {
            self.egui.key_down_event(key, modifiers_after(modifiers, key, true));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.egui.key_up_event(key, modifiers_after(modifiers, key, false));
    }
}

/// Whether Ctrl or Cmd is down. Ctrl with Alt does not count: that is AltGr, which types.
fn is_command(modifiers: KeyMods) -> bool {
    (modifiers.ctrl && !modifiers.alt) || modifiers.logo
}

/// Whether a key goes to the game even while a text field has the keyboard.
fn works_while_typing(key: KeyCode) -> bool {
    matches!(key, KeyCode::Escape | KeyCode::F1 | KeyCode::F2 | KeyCode::F3 | KeyCode::F4)
}

/// The modifiers once `key` has gone down or up. X11 tells them as they were before that.
fn modifiers_after(mut modifiers: KeyMods, key: KeyCode, is_down: bool) -> KeyMods {
    match key {
        KeyCode::LeftControl | KeyCode::RightControl => modifiers.ctrl = is_down,
        KeyCode::LeftShift | KeyCode::RightShift => modifiers.shift = is_down,
        _ => {}
    }
    modifiers
}
