//! Joins egui to macroquad's window: input goes in, and triangles come out.

use egui_miniquad::EguiMq;
use macroquad::{
    input::utils::{register_input_subscriber, repeat_all_miniquad_input},
    miniquad::{self, KeyCode, KeyMods, MouseButton, RenderingBackend},
};

#[derive(Clone, Copy)]
pub enum Keystroke {
    Typed(char),
    Plain(KeyCode),
    /// With Ctrl, or on a Mac Cmd.
    Command {
        key: KeyCode,
        shift: bool,
    },
}

pub struct Gui {
    egui: EguiMq,
    subscriber: usize,
    /// Those that no text field took.
    keystrokes: Vec<Keystroke>,
}

/// Lends macroquad's renderer, once what macroquad has queued is drawn. `work` must not call macroquad.
///
/// # Panics
/// If `work` asks for the renderer again, which would make two mutable references to it.
#[allow(unsafe_code)]
pub fn with_renderer<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    static LOAN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _loan = LOAN.try_lock().expect("the renderer is lent already");
    // SAFETY: macroquad offers no safe way to its renderer, and checks that this is its own thread. The lock makes
    // this the only loan, and the reference cannot outlive `work`.
    let mut gl = unsafe { macroquad::window::get_internal_gl() };
    gl.flush();
    work(gl.quad_context)
}

impl Gui {
    pub fn new() -> Self {
        let egui = with_renderer(|renderer| EguiMq::new(renderer));
        super::theme::apply(egui.egui_ctx());
        Self { egui, keystrokes: Vec::new(), subscriber: register_input_subscriber() }
    }

    pub fn pixels_per_point(&self) -> f32 {
        self.egui.egui_ctx().pixels_per_point()
    }

    pub fn is_dragging(&self) -> bool {
        self.egui.egui_ctx().input(|input| input.pointer.any_down())
    }

    /// Takes in the events since the last frame, and returns the keystrokes that are for the game.
    pub fn read_input(&mut self) -> Vec<Keystroke> {
        repeat_all_miniquad_input(self, self.subscriber);
        std::mem::take(&mut self.keystrokes)
    }

    /// `lay_out` must not call macroquad.
    pub fn run(&mut self, scale: f32, mut lay_out: impl FnMut(&egui::Context)) {
        let wanted = miniquad::window::dpi_scale() * scale;
        if self.pixels_per_point() != wanted {
            self.egui.egui_ctx().set_pixels_per_point(wanted);
        }
        with_renderer(|renderer| self.egui.run(renderer, |_, context| lay_out(context)));
    }

    pub fn draw(&mut self) {
        with_renderer(|renderer| self.egui.draw(renderer));
    }
}

impl miniquad::EventHandler for Gui {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.egui.mouse_motion_event(x, y);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        // What one notch of the wheel is reported as.
        let notch = if cfg!(windows) {
            120.0
        } else if cfg!(target_os = "macos") {
            10.0
        } else {
            1.0
        };
        self.egui.mouse_wheel_event(x / notch, y / notch);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.egui.mouse_button_down_event(button, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.egui.mouse_button_up_event(button, x, y);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        // Ctrl with Alt is AltGr, which types.
        if (!modifiers.ctrl || modifiers.alt) && !modifiers.logo {
            self.keystrokes
                .extend((!self.egui.egui_ctx().wants_keyboard_input()).then_some(Keystroke::Typed(character)));
            self.egui.char_event(character);
        }
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _: bool) {
        let is_typing = self.egui.egui_ctx().wants_keyboard_input();
        let is_command = modifiers.ctrl && !modifiers.alt || modifiers.logo;
        let is_for_game =
            !is_typing || matches!(key, KeyCode::Escape | KeyCode::F1 | KeyCode::F2 | KeyCode::F3 | KeyCode::F4);
        if is_for_game {
            self.keystrokes.push(if is_command {
                Keystroke::Command { key, shift: modifiers.shift }
            } else {
                Keystroke::Plain(key)
            });
        }
        // Outside a text field, egui would move the focus on Tab, and type out the clipboard on Ctrl+V.
        if is_typing || key != KeyCode::Tab && !(is_command && key == KeyCode::V) {
            self.egui.key_down_event(key, with_key(modifiers, key, true));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.egui.key_up_event(key, with_key(modifiers, key, false));
    }
}

/// X11 tells the modifiers as they were before the key itself went down or up.
fn with_key(mut modifiers: KeyMods, key: KeyCode, is_down: bool) -> KeyMods {
    match key {
        KeyCode::LeftControl | KeyCode::RightControl => modifiers.ctrl = is_down,
        KeyCode::LeftShift | KeyCode::RightShift => modifiers.shift = is_down,
        _ => {}
    }
    modifiers
}
