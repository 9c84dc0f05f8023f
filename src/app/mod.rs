//! The window. Its parts turn input into [`Action`]s, those drive the [`Game`], and it draws what comes of them.

mod action;
mod autosave;
mod busy;
mod capture;
mod clipboard;
mod deep;
mod dialogs;
mod encyclopedia;
mod gui;
mod home;
mod input;
mod keys;
mod library;
mod pace;
mod palette;
mod problems;
mod quitting;
mod signs;
mod status;
mod swatch;
mod theme;
mod toolbar;
mod tools;
mod view;
mod window;
mod workbench;
mod zones;

use std::{path::PathBuf, time::Duration};

pub use self::window::play;
use self::{
    action::Action,
    autosave::Autosave,
    gui::Gui,
    home::{Home, Preferences},
    tools::Toolbox,
    view::View,
};
use crate::{
    diagnostic::Diagnostic,
    game::{Game, Input, Task},
    picture::recording,
    platform::clock::Instant,
};

/// How long the first world may take to open before the window does. An error in that time goes to the terminal.
const FIRST_WORLD_WAIT: Duration = Duration::from_secs(2);
/// How long one frame may spend on a mod's tool. A drag gives many uses in a frame, and the rest are dropped.
const MOD_TOOL_SHARE: Duration = Duration::from_millis(250);

/// What is shown when no scene is asked for.
const OPENING_SCENE: &str = "showcase:welcome";

struct App {
    game: Game,
    home: Home,
    settings: Preferences,
    /// As they are on disk.
    stored_settings: Preferences,
    autosave: Autosave,
    /// The last save by name, and the lineage of the world that it was of.
    save_path: Option<(PathBuf, u64)>,
    pace: pace::Pace,
    view: View,
    deep: deep::Deep,
    tools: Toolbox,
    clipboard: clipboard::Clipboard,
    zones: zones::ZoneEditor,
    signs: signs::SignEditor,
    palette: palette::Palette,
    problems: problems::Problems,
    library: library::Library,
    encyclopedia: encyclopedia::Encyclopedia,
    workbench: workbench::Workbench,
    dialogs: dialogs::Dialogs,
    recorder: capture::Recorder,
    wants_screenshot: bool,
    last_reload: Option<Instant>,
    busy: busy::Busy,
    quitting: quitting::Quitting,
}

/// Starts to open the first world, and returns its warnings. One that takes long goes on opening in the window.
fn open_first_world(game: &mut Game, name: &str) -> Result<Vec<Diagnostic>, Diagnostic> {
    game.start_task(Task::Open { work: game.opening(name)?, is_undoable: false });
    let start = Instant::now();
    while start.elapsed() < FIRST_WORLD_WAIT {
        if let Some(outcome) = game.advance_task() {
            return outcome;
        }
    }
    Ok(Vec::new())
}

impl App {
    /// With no `scene` it shows the opening one.
    fn new(mut game: Game, home: Home, scene: Option<&str>) -> Result<Self, Diagnostic> {
        let mut problems = problems::Problems::default();
        let settings = Preferences::load(&home).map_err(|warning| problems.passing.push(warning)).unwrap_or_default();
        if settings.mods != game.options.choices {
            game.options.choices = settings.mods.clone();
            game.reload_now();
        }
        match scene {
            Some(scene) => problems.passing.extend(open_first_world(&mut game, scene)?),
            None if game.find_scene(OPENING_SCENE).is_ok() => {
                problems.passing.extend(open_first_world(&mut game, OPENING_SCENE).err())
            }
            None => {}
        }
        home.remove_abandoned_drafts();
        let (pace, deep, clipboard, zones, palette, library, encyclopedia, workbench, recorder) = Default::default();
        let mut dialogs = dialogs::Dialogs::default();
        autosave::prune(&home);
        dialogs.abandoned = autosave::abandoned(&home);
        Ok(Self {
            autosave: Autosave::new(&home),
            tools: Toolbox::new(&settings),
            stored_settings: settings.clone(),
            view: View::default(),
            signs: signs::SignEditor::default(),
            save_path: None,
            wants_screenshot: false,
            last_reload: None,
            busy: busy::Busy::default(),
            quitting: quitting::Quitting::No,
            game,
            home,
            settings,
            pace,
            deep,
            clipboard,
            zones,
            palette,
            problems,
            library,
            encyclopedia,
            workbench,
            dialogs,
            recorder,
        })
    }

    fn frame(&mut self, gui: &mut Gui) {
        if self.game.task().is_none() && self.game.notice_changed_mods() {
            self.game.start_reload();
            self.last_reload = Some(Instant::now());
            self.problems.forget();
        }
        // Keys go first, so that a tool chosen in a slow frame is the one that the frame's drag uses.
        let mut outcomes = Vec::new();
        for key in gui.read_input() {
            let action = keys::action_of(key, self.deep.zone().is_some(), self.clipboard.is_pasting);
            outcomes.extend(action.map(|action| self.act(action)));
        }
        let mut actions = Vec::new();
        gui.run(self.settings.scale, |context| self.lay_out(context, &mut actions));
        let is_inside = self.deep.zone().is_some();
        let canvas = self.view.canvas * gui.pixels_per_point();
        outcomes.push(self.deep.draw(canvas, self.pace.drawing_time));
        if actions.iter().any(|action| matches!(action, Action::Checkpoint | Action::Edit(_))) {
            self.problems.passing.retain(|problem| !problem.is_error());
        }
        let start = Instant::now();
        for action in actions {
            if !matches!(action, Action::UseModTool(..)) || start.elapsed() < MOD_TOOL_SHARE {
                outcomes.push(self.act(action));
            }
        }
        outcomes.push(self.advance_task());

        let is_busy = self.game.task().is_some();
        let ticks = self.pace.run(is_busy, || {
            let mut commands = self.tools.hold();
            commands.extend(self.deep.held());
            self.game.play_tick(&Input { commands });
        });
        if !is_inside {
            self.view.draw(self.game.world(), &self.game.cues(), gui.pixels_per_point());
        }
        outcomes.push(self.capture(ticks, is_inside.then_some(canvas)));
        gui.draw();
        outcomes.extend([self.autosave.poll(&mut self.game), self.store_settings(gui)]);
        if let Some(error) = outcomes.into_iter().find_map(Result::err) {
            self.problems.forget();
            self.problems.passing.push(error);
        }
    }

    fn lay_out(&mut self, context: &egui::Context, actions: &mut Vec<Action>) {
        let (registry, is_inside) = (self.game.world().registry().clone(), self.deep.zone().is_some());
        self.show_toolbar(context, actions);
        self.palette.show(context, &self.game, &mut self.tools, actions);
        let hovered = self.view.hovered_cell(context).filter(|_| !is_inside);
        status::show(context, &self.game, (hovered, is_inside), &self.pace, self.last_reload);
        self.tools.show_bar(context, is_inside);
        self.workbench.show(context, &mut self.game, (&self.home, hovered), &mut self.tools, actions);

        let world = self.game.world();
        self.view.fit(context.available_rect(), &world);
        self.problems.show(context, &self.game);
        self.library.show(context, &self.game, &self.home, actions);
        self.encyclopedia.show(context, &registry, &mut self.palette.swatches, actions);
        self.dialogs.show(context, self.busy_notice(), !self.settings.has_seen_hint && !is_inside, actions);
        self.quitting.show(context, actions);
        self.zones.show_panel(context, &world, &mut self.view.picture.lenses, is_inside, actions);
        let lens = self.view.picture.lenses.liquid;
        if is_inside {
            return self.deep.show(context, &world, &self.tools, lens, actions);
        }

        self.view.steer(context, &mut self.tools);
        for gesture in input::gestures(context) {
            if self.clipboard.is_pasting {
                self.clipboard.follow(gesture, &self.view, actions);
            } else if self.tools.tool == tools::Tool::Sign {
                self.signs.follow(gesture, world, &self.view, actions);
            } else {
                self.tools.follow(gesture, &world, &self.view, actions);
                self.zones.follow(gesture, self.tools.tool, &world, &self.view, actions);
            }
        }
        zones::show_particles(&self.view.painter(context), &world, &self.view, lens);
        self.view.show_awake(context, &world);
        self.zones.show_outlines(context, self.tools.tool, &world, &self.view);
        self.signs.show(context, world, &self.view, actions);
        self.clipboard.show(context, &self.view, self.tools.selection, actions);
        if !self.clipboard.is_pasting {
            self.tools.show_outline(context, &self.view);
        }
    }

    /// Of the world, with no panel on it; or, inside a zone, of that part of the screen.
    fn capture(&mut self, ticks: u64, screen: Option<egui::Rect>) -> Result<(), Diagnostic> {
        let picture = || screen.map_or_else(|| self.view.picture.to_image(), capture::screen);
        self.recorder.offer(ticks, picture);
        let shot = std::mem::take(&mut self.wants_screenshot).then(|| {
            let path = self.home.fresh_path("pictures", "picture", "png");
            recording::write_png(&path, &picture()).map(|()| path)
        });
        if let Some(path) = shot.or_else(|| self.recorder.finished(false)).transpose()? {
            self.dialogs.notify(format!("Saved as {}", path.display()));
        }
        Ok(())
    }

    /// If they have changed, and no slider is being dragged.
    fn store_settings(&mut self, gui: &Gui) -> Result<(), Diagnostic> {
        self.tools.store(&mut self.settings);
        if self.settings == self.stored_settings || gui.is_dragging() {
            return Ok(());
        }
        self.stored_settings = self.settings.clone();
        self.settings.store(&self.home)
    }

    /// Tidies up once the window has gone. Unless the player quit, the world has yet to be saved.
    fn close(&mut self) -> Result<(), Diagnostic> {
        self.recorder.stop();
        if !matches!(self.quitting, quitting::Quitting::Yes) {
            self.autosave.save_now(&mut self.game)?;
        }
        std::iter::from_fn(|| self.recorder.finished(true)).try_for_each(|film| film.map(drop))
    }
}
