//! The window. It turns input into commands for the [`Game`], and draws what comes of them.

mod brush;
mod gui;
mod pace;
mod palette;
mod problems;
mod status;
mod swatch;
mod theme;
mod toolbar;
mod view;
mod window;

use std::time::Instant;

pub use self::window::play;
use self::{brush::Brush, gui::Gui, pace::Pace, palette::Palette, problems::Problems, toolbar::Action, view::View};
use crate::game::{Command, Game};

/// What is shown when no scene is asked for.
const OPENING_SCENE: &str = "showcase:welcome";

struct App {
    game: Game,
    pace: Pace,
    brush: Brush,
    palette: Palette,
    problems: Problems,
    view: View,
    last_reload: Option<Instant>,
}

impl App {
    fn new(game: Game, show_opening_scene: bool) -> Self {
        let (pace, brush, palette, problems) = Default::default();
        let mut app = Self { game, pace, brush, palette, problems, view: View::new(), last_reload: None };
        if show_opening_scene && app.game.find_scene(OPENING_SCENE).is_ok() {
            app.act(Action::OpenScene(OPENING_SCENE.into()));
        }
        app
    }

    fn frame(&mut self, gui: &mut Gui) {
        if self.game.reload_if_changed() {
            self.last_reload = Some(Instant::now());
            self.problems.forget();
        }
        gui.run(|context| self.lay_out(context));
        self.pace.run(|| {
            self.brush.pour().into_iter().for_each(|command| self.game.apply(command));
            self.game.tick();
        });
        self.view.draw(&self.game.world(), gui.pixels_per_point());
        gui.draw();
    }

    fn lay_out(&mut self, context: &egui::Context) {
        let actions = toolbar::show(context, &self.game, self.pace.is_paused, &mut self.brush);
        actions.into_iter().for_each(|action| self.act(action));
        self.palette.show(context, &self.game.world().registry, &mut self.brush);
        let hovered = self.view.hovered_cell(context);
        status::show(context, &self.game, hovered, &self.pace, self.last_reload);
        self.view.fit(context.available_rect(), &self.game.world());
        self.problems.show(context, &self.game);
        self.brush.follow_pointer(context, &self.view).into_iter().for_each(|command| self.game.apply(command));
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::TogglePause => self.pace.is_paused ^= true,
            Action::Step => {
                self.pace.is_paused = true;
                self.game.tick();
            }
            Action::Clear => self.game.apply(Command::Clear),
            Action::OpenScene(id) => {
                self.problems.forget();
                self.problems.scene_error =
                    self.game.find_scene(&id).and_then(|scene| self.game.open_scene(&scene)).err();
            }
        }
    }
}
