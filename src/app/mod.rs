//! The window. Its parts turn input into [`Action`](action::Action)s, those drive the [`Game`], and it draws what
//! comes of them.
//!
//! macroquad opens the window and draws the world. egui draws the panels and everything that lies over the world.
//!
//! - A *frame* is one redrawing of the window. It runs any number of the game's *ticks*, or none.
//! - A *point* is egui's unit of length. It is one pixel times the scales of the display and of the interface. Lengths
//!   on the screen are in points unless they say otherwise.
//! - The *canvas* is the part of the window that the panels leave free. It shows either the *flat view* of the whole
//!   world, or the 3D view from *inside* a deep zone.
//!
//! ```text
//! ┌───────────────────────────────────────────┐
//! │ toolbar                                   │
//! ├─────────┬─────────────────────────────────┤
//! │         │ tools                           │
//! │         ├─────────────────────┬───────────┤
//! │ palette │ canvas              │ workbench │
//! │         ├─────────────────────┴───────────┤
//! │         │ status                          │
//! └─────────┴─────────────────────────────────┘
//! ```
//!
//! To follow a frame, start at `frame.rs`. It calls `layout.rs`, which shows each part and collects actions, and then
//! `dispatch.rs`, which does them.

mod action;
mod arrivals;
mod audio;
mod autosave;
mod bodies;
mod busy;
mod capture;
mod clipboard;
mod controls;
mod deep;
mod desktop;
mod dialogs;
mod dispatch;
mod encyclopedia;
mod exchange;
mod forms;
mod frame;
mod gui;
mod help;
mod home;
mod input;
mod keys;
mod layout;
mod library;
mod messages;
mod mod_menu;
mod new_world;
mod overlays;
mod pace;
mod palette;
mod preferences;
mod preview;
mod problems;
mod quitting;
#[cfg(test)]
mod rig;
mod second_game;
mod selection;
mod share;
mod side_card;
mod signs;
mod stamp_name;
mod starting;
mod status;
mod swatch;
mod theme;
mod toolbar;
mod tools;
mod view;
mod window;
mod workbench;
mod world_texture;
mod zones;

use std::path::PathBuf;

pub use self::window::play;
use self::{
    arrivals::Arrivals,
    audio::Audio,
    autosave::Autosave,
    bodies::{Grabber, JointEditor},
    busy::Busy,
    capture::Recorder,
    clipboard::Clipboard,
    controls::Controls,
    deep::DeepView,
    dialogs::Dialogs,
    encyclopedia::Encyclopedia,
    home::Home,
    library::Library,
    messages::Messages,
    mod_menu::ButtonForms,
    new_world::NewWorld,
    pace::Pace,
    palette::Palette,
    preferences::Preferences,
    problems::Problems,
    quitting::Quitting,
    share::Share,
    signs::SignEditor,
    stamp_name::StampName,
    tools::Toolbox,
    view::View,
    workbench::Workbench,
    zones::ZoneEditor,
};
use crate::{diagnostic::Diagnostic, game::Game, mods::Choices, platform::clock::Instant};

/// The game, and the state of every part of the window.
struct App {
    game: Game,
    home: Home,
    preferences: Preferences,
    /// The preferences as they are on disk, by which to tell that they have changed.
    stored_preferences: Preferences,
    autosave: Autosave,
    last_save: Option<NamedSave>,
    pace: Pace,
    view: View,
    audio: Audio,
    deep: DeepView,
    tools: Toolbox,
    clipboard: Clipboard,
    zones: ZoneEditor,
    signs: SignEditor,
    grabber: Grabber,
    joints: JointEditor,
    /// Whether the player has changed any world since the game began.
    has_edited: bool,
    palette: Palette,
    problems: Problems,
    library: Library,
    encyclopedia: Encyclopedia,
    workbench: Workbench,
    dialogs: Dialogs,
    arrivals: Arrivals,
    share: Share,
    stamp_name: StampName,
    new_world: NewWorld,
    button_forms: ButtonForms,
    controls: Controls,
    messages: Messages,
    recorder: Recorder,
    /// Whether to take a screenshot in this frame, once the world has been drawn.
    wants_screenshot: bool,
    /// When a change to a mod's files last started a reload.
    last_reload: Option<Instant>,
    busy: Busy,
    quitting: Quitting,
}

/// A save that the player has made under a name of their own. Ctrl+S writes to it again.
struct NamedSave {
    path: PathBuf,
    /// The lineage of the world that was saved, so that another world is never written over it unasked.
    lineage: u64,
}

impl App {
    /// Reads the preferences and opens the first world, which is `scene` or else the opening scene.
    fn new(mut game: Game, home: Home, scene: Option<&str>) -> Result<Self, Diagnostic> {
        let mut problems = Problems::default();
        let preferences = match Preferences::load(&home) {
            Ok(preferences) => preferences,
            Err(warning) => {
                problems.passing.push(warning);
                Preferences::default()
            }
        };
        let choices = Choices { typed: game.options.choices.typed.clone(), ..preferences.mods.clone() };
        if choices != game.options.choices {
            game.options.choices = choices;
            game.reload_now();
        }

        let mut app = Self {
            arrivals: Arrivals::default(),
            share: Share::default(),
            stamp_name: StampName::default(),
            autosave: Autosave::new(&home),
            tools: Toolbox::new(&preferences),
            stored_preferences: preferences.clone(),
            game,
            home,
            preferences,
            problems,
            dialogs: Dialogs::default(),
            last_save: None,
            pace: Pace::default(),
            view: View::default(),
            audio: Audio::default(),
            deep: DeepView::default(),
            clipboard: Clipboard::default(),
            zones: ZoneEditor::default(),
            signs: SignEditor::default(),
            grabber: Grabber::default(),
            joints: JointEditor::default(),
            has_edited: false,
            palette: Palette::default(),
            library: Library::default(),
            encyclopedia: Encyclopedia::default(),
            workbench: Workbench::default(),
            new_world: NewWorld::default(),
            button_forms: ButtonForms::default(),
            controls: Controls::default(),
            messages: Messages::default(),
            recorder: Recorder::default(),
            wants_screenshot: false,
            last_reload: None,
            busy: Busy::default(),
            quitting: Quitting::No,
        };
        app.start(scene)?;
        Ok(app)
    }

    /// Whether the player has quit, so that the window is to close.
    fn has_quit(&self) -> bool {
        matches!(self.quitting, Quitting::Yes)
    }

    /// Tidies up once the window has gone. Unless the player quit, the world has yet to be saved.
    fn close(&mut self) -> Result<(), Diagnostic> {
        self.workbench.keep_drafts();
        if !self.has_quit() {
            self.autosave.save_now(&mut self.game)?;
        }
        self.recorder.finish_all()
    }
}
