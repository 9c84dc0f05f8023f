//! The window. It turns input into commands for the [`Game`], and draws what comes of them.

mod deep;
mod gui;
mod input;
mod pace;
mod palette;
mod problems;
mod status;
mod swatch;
mod theme;
mod toolbar;
mod tools;
mod view;
mod window;
mod zones;

use std::time::Instant;

pub use self::window::play;
use self::{
    deep::Deep,
    gui::Gui,
    pace::Pace,
    palette::Palette,
    problems::Problems,
    tools::{Tool, Toolbox},
    view::View,
    zones::ZoneEditor,
};
use crate::game::{Command, Game};

/// What is shown when no scene is asked for.
const OPENING_SCENE: &str = "showcase:welcome";

/// What the parts of the window ask for.
enum Action {
    Do(Command),
    /// What follows is one step to undo.
    Checkpoint,
    TogglePause,
    Step,
    ToggleInside,
    OpenScene(String),
}

struct App {
    game: Game,
    pace: Pace,
    tools: Toolbox,
    palette: Palette,
    problems: Problems,
    zones: ZoneEditor,
    deep: Deep,
    view: View,
    last_reload: Option<Instant>,
}

impl App {
    fn new(game: Game, show_opening_scene: bool) -> Self {
        let (pace, tools, palette, problems, zones, deep) = Default::default();
        let mut app = Self { game, pace, tools, palette, problems, zones, deep, view: View::new(), last_reload: None };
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
        let mut actions = Vec::new();
        gui.run(|context| self.lay_out(context, &mut actions));
        actions.extend(std::mem::take(&mut gui.was_tab_pressed).then_some(Action::ToggleInside));
        let was_inside = self.deep.zone().is_some();
        if was_inside {
            let scale = gui.pixels_per_point();
            let height = macroquad::miniquad::window::screen_size().1;
            self.problems.scene_error = self.deep.draw(self.view.canvas * scale, height, self.pace.drawing_time).err();
        }
        actions.into_iter().for_each(|action| self.act(action));
        self.pace.run(|| {
            self.tools.hold().into_iter().chain(self.deep.held()).for_each(|command| _ = self.game.apply(command));
            self.game.tick();
        });
        if !was_inside {
            self.view.draw(&self.game.world(), gui.pixels_per_point());
        }
        gui.draw();
    }

    fn lay_out(&mut self, context: &egui::Context, actions: &mut Vec<Action>) {
        let (world, is_inside) = (self.game.world(), self.deep.zone().is_some());
        toolbar::read_keys(context, &mut self.tools, is_inside, actions);
        toolbar::show(context, &self.game, self.pace.is_paused, actions);
        self.palette.show(context, &world.registry, &mut self.tools);
        self.tools.show_bar(context, is_inside);
        status::show(
            context,
            &self.game,
            self.view.hovered_cell(context).filter(|_| !is_inside),
            &self.pace,
            self.last_reload,
        );
        self.view.fit(context.available_rect(), &world);
        self.problems.show(context, &self.game);
        self.zones.show_panel(context, &world, &mut self.view.picture.lenses, is_inside, actions);
        let lens = self.view.picture.lenses.liquid;
        if is_inside {
            return self.deep.show(context, &world, &self.tools, lens, actions);
        }
        self.view.steer(context, &mut self.tools);
        for gesture in input::gestures(context) {
            self.tools.follow(gesture, &world, &self.view, actions);
            self.zones.follow(gesture, self.tools.tool, &world, &self.view, actions);
        }
        zones::show_particles(&self.view.painter(context), &world, &self.view, lens);
        self.zones.show_outlines(context, self.tools.tool, &world, &self.view);
        self.tools.show_outline(context, &self.view);
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Do(command) => self.problems.scene_error = self.game.apply(command).err(),
            Action::Checkpoint => {}
            Action::TogglePause => self.pace.is_paused ^= true,
            Action::Step => {
                self.pace.is_paused = true;
                self.game.tick();
            }
            Action::ToggleInside if self.deep.zone().is_some() => self.deep.leave(),
            Action::ToggleInside => {
                let world = self.game.world();
                let deep = world.zones.list.iter().filter(|zone| zone.depth > 1);
                if let Some(zone) = deep.max_by_key(|zone| self.zones.selected == Some(zone.id)) {
                    self.deep.enter(zone.id);
                    self.tools.choose(Tool::Stir);
                    self.zones.selected = Some(zone.id);
                }
            }
            Action::OpenScene(id) => {
                self.problems.forget();
                self.problems.scene_error =
                    self.game.find_scene(&id).and_then(|scene| self.game.open_scene(&scene)).err();
            }
        }
    }
}
