//! Joins egui to macroquad's window: input goes in, and triangles come out.

mod events;
mod keyboard;

use std::{mem, sync::Mutex};

use egui_miniquad::EguiMq;
use macroquad::{
    input::{
        is_mouse_button_down,
        utils::{register_input_subscriber, repeat_all_miniquad_input},
    },
    miniquad::{self, KeyCode, KeyMods, MouseButton, RenderingBackend},
    window::get_internal_gl,
};

pub use self::keyboard::Keystroke;
use self::{
    events::{Event, Events},
    keyboard::{is_command, modifiers_after},
};
use super::{desktop::Desktop, theme};
use crate::platform::IS_WEB;

/// What the system reports for one notch of the wheel. macOS and browsers count in pixels, as trackpads move.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    40.0
} else if IS_WEB {
    100.0
} else {
    1.0
};

/// The width and the height that the interface needs, in points, and the fewest pixels to a point that it shrinks to.
const FEWEST_POINTS: [f32; 2] = [820.0, 440.0];
const SMALLEST_SCALE: f32 = 0.5;

/// What the player has done since the last frame, besides what egui is told.
#[derive(Default)]
pub struct FrameInput {
    /// The keystrokes that no text field took, each with whether it only repeats a key that is held.
    pub keystrokes: Vec<(Keystroke, bool)>,
    pub has_lost_focus: bool,
    /// Whether there has been any event, or anything is held down.
    pub is_active: bool,
}

/// egui, with what feeds it macroquad's input.
pub struct Gui {
    egui: EguiMq,
    /// The number under which macroquad queues the window's events for us.
    subscriber: usize,
    input: FrameInput,
    /// What is down, as far as egui has been told, and where the pointer is in pixels.
    modifiers: KeyMods,
    keys: Vec<KeyCode>,
    buttons: Vec<MouseButton>,
    pointer: [f32; 2],
    /// Whether an input method may take the keys. It is `None` until the window has been told.
    allows_input_method: Option<bool>,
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
        Self {
            egui,
            subscriber: register_input_subscriber(),
            input: FrameInput::default(),
            modifiers: KeyMods::default(),
            keys: Vec::new(),
            buttons: Vec::new(),
            pointer: [0.0; 2],
            allows_input_method: None,
        }
    }

    pub fn pixels_per_point(&self) -> f32 {
        self.egui.egui_ctx().pixels_per_point()
    }

    /// Whether any button of the pointer is down.
    pub fn is_dragging(&self) -> bool {
        self.egui.egui_ctx().input(|input| input.pointer.any_down())
    }

    /// Takes in the events since the last frame.
    pub fn read_input(&mut self, desktop: &Desktop) -> FrameInput {
        let mut events = Events::default();
        repeat_all_miniquad_input(&mut events, self.subscriber);
        events.drop_false_releases(is_mouse_button_down);
        self.input.is_active = !(events.0.is_empty() && self.keys.is_empty() && self.buttons.is_empty());
        for event in events.0 {
            self.take(event);
        }
        if !self.buttons.is_empty()
            && let Some(pointer) = desktop.stray_pointer()
        {
            self.take(Event::Move(pointer.position));
            if !pointer.is_any_button_down {
                self.release_buttons();
            }
        }
        // An input method would swallow the keys of the tools, so it is on only for a text field.
        let is_typing = self.is_typing();
        if self.allows_input_method.replace(is_typing) != Some(is_typing) {
            miniquad::window::set_ime_enabled(is_typing);
        }
        mem::take(&mut self.input)
    }

    /// Lays the interface out, at `scale` times the display's own. `lay_out` must not call macroquad.
    pub fn run(&mut self, scale: f32, mut lay_out: impl FnMut(&egui::Context)) {
        // A phone has too few points for the panels, so there they are drawn smaller.
        let (width, height) = miniquad::window::screen_size();
        let fitting = if IS_WEB { (width / FEWEST_POINTS[0]).min(height / FEWEST_POINTS[1]) } else { f32::MAX };
        let wanted = (miniquad::window::dpi_scale() * scale).min(fitting.max(SMALLEST_SCALE));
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

    fn take(&mut self, event: Event) {
        match event {
            Event::Move([x, y]) => {
                self.pointer = [x, y];
                self.egui.mouse_motion_event(x, y);
            }
            Event::Wheel([x, y]) => self.egui.mouse_wheel_event(x / WHEEL_NOTCH, y / WHEEL_NOTCH),
            // This is how macroquad tells that the pointer has come into the window with no button down.
            Event::Button { button: MouseButton::Unknown, is_down: false, .. } => self.release_buttons(),
            Event::Button { button: MouseButton::Unknown, .. } => {}
            Event::Button { button, is_down: true, position: [x, y] } => {
                self.buttons.push(button);
                self.egui.mouse_button_down_event(button, x, y);
            }
            Event::Button { button, is_down: false, position: [x, y] } => {
                self.buttons.retain(|&held| held != button);
                self.egui.mouse_button_up_event(button, x, y);
            }
            Event::KeyDown { key, modifiers, is_repeat } => {
                self.modifiers = modifiers_after(modifiers, key, true);
                self.take_key(key, is_repeat);
            }
            Event::KeyUp { key, modifiers } => {
                self.modifiers = modifiers_after(modifiers, key, false);
                self.keys.retain(|&held| held != key);
                self.egui.key_up_event(key, self.modifiers);
            }
            Event::Character { character, is_repeat } => self.take_character(character, is_repeat),
            // Whatever is let go from now on, another window will hear of.
            Event::FocusLost => {
                self.input.has_lost_focus = true;
                self.modifiers = KeyMods::default();
                for key in self.keys.drain(..).chain([KeyCode::Unknown]) {
                    self.egui.key_up_event(key, self.modifiers);
                }
                self.release_buttons();
            }
        }
    }

    fn release_buttons(&mut self) {
        for button in self.buttons.drain(..) {
            self.egui.mouse_button_up_event(button, self.pointer[0], self.pointer[1]);
        }
    }

    fn take_key(&mut self, key: KeyCode, is_repeat: bool) {
        let (is_typing, is_command) = (self.is_typing(), is_command(self.modifiers));
        if is_command && keyboard::is_letter(key) {
            return;
        }
        if !is_command && (!is_typing || works_while_typing(key)) {
            self.input.keystrokes.push((Keystroke::Plain(key), is_repeat));
        }
        if !self.keys.contains(&key) {
            self.keys.push(key);
        }
        // Outside a text field, egui would move the focus on Tab.
        if is_typing || key != KeyCode::Tab {
            self.egui.key_down_event(key, self.modifiers);
        }
    }

    fn take_character(&mut self, character: char, is_repeat: bool) {
        if !is_command(self.modifiers) {
            if !self.is_typing() {
                self.input.keystrokes.push((Keystroke::Typed(keyboard::plain_form(character)), is_repeat));
            }
            self.egui.char_event(character);
        } else if let Some((letter, key)) = keyboard::command_letter(character) {
            if self.is_typing() {
                self.egui.key_down_event(key, self.modifiers);
                self.egui.key_up_event(key, self.modifiers);
            } else {
                self.input.keystrokes.push((Keystroke::Command { letter, shift: self.modifiers.shift }, is_repeat));
            }
        }
    }
}

/// Whether a key goes to the game even while a text field has the keyboard.
fn works_while_typing(key: KeyCode) -> bool {
    matches!(key, KeyCode::Escape | KeyCode::F1 | KeyCode::F2 | KeyCode::F3 | KeyCode::F4)
}
