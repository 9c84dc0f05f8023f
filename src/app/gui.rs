//! Joins egui to macroquad's window: input goes in, and triangles come out.

use egui_miniquad::EguiMq;
use macroquad::{
    input::utils::{register_input_subscriber, repeat_all_miniquad_input},
    miniquad::{self, KeyCode, KeyMods, MouseButton, RenderingBackend},
};

pub struct Gui {
    egui: EguiMq,
    subscriber: usize,
    /// Since this was last taken.
    pub was_tab_pressed: bool,
}

/// Lends macroquad's renderer, once what macroquad has queued is drawn.
#[allow(unsafe_code)]
pub fn with_renderer<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: macroquad offers no safe way to its renderer. This runs on the main thread, and no
    // caller's `work` calls macroquad, so the borrow is the only one.
    let mut gl = unsafe { macroquad::window::get_internal_gl() };
    gl.flush();
    work(gl.quad_context)
}

impl Gui {
    pub fn new() -> Self {
        let egui = with_renderer(|renderer| EguiMq::new(renderer));
        egui.egui_ctx().set_pixels_per_point(miniquad::window::dpi_scale());
        super::theme::apply(egui.egui_ctx());
        Self { egui, was_tab_pressed: false, subscriber: register_input_subscriber() }
    }

    pub fn pixels_per_point(&self) -> f32 {
        self.egui.egui_ctx().pixels_per_point()
    }

    /// `lay_out` must not call macroquad.
    pub fn run(&mut self, mut lay_out: impl FnMut(&egui::Context)) {
        repeat_all_miniquad_input(self, self.subscriber);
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
            self.egui.char_event(character);
        }
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _: bool) {
        // egui would move the focus with it, and the game steps into zones with it.
        if key == KeyCode::Tab && !self.egui.egui_ctx().wants_keyboard_input() {
            self.was_tab_pressed = true;
        } else {
            self.egui.key_down_event(key, modifiers);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.egui.key_up_event(key, modifiers);
    }
}
