//! A *rig* is the whole interface with no window around it, for tests. It lays frames out, and draws nothing.

use egui::{Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use tempfile::TempDir;

use super::{App, action::Action, home::Home, theme};
use crate::{Game, Options};

/// The size of the screen, in points.
const SCREEN_SIZE: Vec2 = vec2(1280.0, 720.0);

pub(super) struct Rig {
    pub app: App,
    context: egui::Context,
    /// It holds the data folder, and any files that a test writes.
    pub folder: TempDir,
}

impl Rig {
    /// Starts in an empty world, with the built-in mods.
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let scene = folder.path().join("empty.lua");
        std::fs::write(&scene, "world.new { width = 160, height = 90 }").unwrap();
        let game = Game::new(Options::default().threads(1)).unwrap();
        let app = App::new(game, Home(folder.path().join("home")), scene.to_str()).unwrap();
        let context = egui::Context::default();
        theme::apply(&context);
        let mut rig = Self { app, context, folder };
        rig.finish_task();
        rig
    }

    pub fn act(&mut self, action: Action) {
        self.app.act(action).unwrap();
    }

    /// Runs the game's task to its end, if it has one.
    pub fn finish_task(&mut self) {
        self.app.advance_task().unwrap();
        while self.app.game.task().is_some() {
            self.app.advance_task().unwrap();
        }
    }

    /// Moves the pointer to `point`, and there presses or releases the left button.
    pub fn set_button(&mut self, point: Pos2, is_down: bool) {
        self.frame(Event::PointerMoved(point));
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.frame(Event::PointerButton { pos: point, button, pressed: is_down, modifiers });
    }

    /// Lays out a frame in which `event` happens, and does the actions that come of it.
    fn frame(&mut self, event: Event) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, SCREEN_SIZE));
        let input = RawInput { screen_rect, events: vec![event], ..RawInput::default() };
        let mut actions = Vec::new();
        _ = self.context.run(input, |context| self.app.lay_out(context, &mut actions));
        for action in actions {
            self.act(action);
        }
    }
}
