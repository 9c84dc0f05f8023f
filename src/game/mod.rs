//! The game: it owns the world and the mods, applies commands, ticks and reloads. The window, the
//! command line and the tests all drive this one type.

mod arrival;
#[cfg(test)]
mod body_play;
mod brought;
mod brush;
mod command;
mod guests;
mod history;
mod installing;
mod options;
mod pipeline;
mod player;
mod reloading;
mod roster;
mod saving;
mod sharing;
#[cfg(test)]
mod soak;
mod task;
mod timings;
mod undo;

use std::{
    cell::{Ref, RefCell, RefMut},
    rc::Rc,
    sync::Arc,
};

pub use self::{
    arrival::{Arrival, name_and_version},
    brought::{Brought, SavedMods},
    brush::{BrushShape, Effect},
    command::Command,
    history::History,
    options::Options,
    pipeline::{Input, Pipeline},
    saving::{Opened, unpack_mods},
    task::{Task, Work},
    timings::Timings,
};
use crate::{
    diagnostic::Diagnostic,
    mods::{Library, Loaded, LoadedScripts, Loader, Mod, Watcher},
    save::{self, Snapshot},
    script::{self, Script},
    storage::Stored,
    workers::ThreadPool,
    world::{RecentCues, World, WorldSnapshot},
};

/// A world and the mods that give it its rules.
pub struct Game {
    world: World,
    /// The mods' Lua, which borrows the world whenever it runs.
    pub(crate) script: Script,
    /// It is shared with `world.step`, through which a scene runs ticks.
    pub(crate) pipeline: Rc<RefCell<Pipeline>>,
    /// What the picture shows of the last few ticks. It is shared with `world.step` too.
    pub(crate) cues: Rc<RefCell<RecentCues>>,
    pub(crate) history: History,
    pub(crate) options: Options,
    /// The mods in load order, and then those that are not loaded.
    pub(crate) mods: Vec<Mod>,
    /// How many times the mods have been loaded again.
    pub(crate) reloads: u64,
    /// The mods' files, as they were last read.
    library: Library,
    /// What the world has brought with it, if it came from a save.
    pub(crate) brought: Brought,
    loader: Loader,
    watcher: Option<Watcher>,
    /// The errors and warnings of the latest load.
    report: Vec<Diagnostic>,
    /// A script that is running over several frames.
    task: Option<Task>,
    /// Whether a change to the world has begun and not ended. After a panic, that means that the world is torn.
    is_changing: bool,
}

impl Game {
    /// Loads the mods and starts an empty world. Broken mods do not stop it: see [`Game::diagnostics`].
    pub fn new(options: Options) -> Result<Self, Diagnostic> {
        let pool = ThreadPool::new(options.threads)
            .map_err(|error| Diagnostic::error(format!("cannot start threads: {error}")))?;
        let library = Library::scan(&options.locations);
        let loading = Loader::default().load(library.clone(), options.choices.clone(), Stored::new());
        let Loaded { scripts, registry } = script::run_to_end(loading)?;
        let LoadedScripts { script, mods, report, loader } = scripts;
        let game = Self {
            world: World::new(options.world, Arc::new(registry)),
            script,
            pipeline: Rc::new(RefCell::new(Pipeline::new(pool))),
            cues: Rc::default(),
            history: History::default(),
            options,
            mods,
            reloads: 0,
            library,
            brought: Brought::default(),
            loader,
            watcher: None,
            report,
            task: None,
            is_changing: false,
        };
        if !game.options.will_open_save {
            game.check_typed_settings()?;
        }
        Ok(game)
    }

    /// Advances the world by a sixtieth of a second.
    pub fn tick(&mut self) {
        self.tick_with(&Input::default());
    }

    fn tick_with(&mut self, input: &Input) {
        self.is_changing = true;
        self.script.host.borrow_mut().player.hands = input.hands.clone();
        if let Some(usage) = &input.tool_use {
            // A reload may have taken the tool away while it is held.
            _ = self.script.hooks().use_tool(&mut self.world, usage);
        }
        let cues = self.pipeline.borrow_mut().step(&mut self.world, input, &mut self.script.hooks());
        self.cues.borrow_mut().add(cues, &self.world);
        self.is_changing = false;
    }

    /// The time that ticks have taken, to add to.
    pub(crate) fn timings(&self) -> RefMut<'_, Timings> {
        RefMut::map(self.pipeline.borrow_mut(), |pipeline| &mut pipeline.timings)
    }

    /// The time that ticks have taken since this was last called.
    pub(crate) fn take_timings(&self) -> Timings {
        std::mem::take(&mut self.timings())
    }

    /// A fingerprint of the world and the mods' storage. Equal games have equal hashes, on any machine.
    pub fn hash(&self) -> u64 {
        let world = WorldSnapshot::take(&self.world, self.history.latest().map(|latest| &latest.world));
        save::hash(&Snapshot { world, stored: self.script.host.borrow_mut().storage.snapshot(), roster: None })
    }

    /// The errors and warnings of the latest load, of scripts that have run since, and of the world.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let host = self.script.host.borrow();
        let of_scripts = host.faults.iter().chain(&self.report).chain(&host.warnings).chain(host.storage.warnings());
        of_scripts.cloned().chain(self.world.layers.bodies.warning()).collect()
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    /// What the picture should show besides the world.
    pub(crate) fn cues(&self) -> Ref<'_, RecentCues> {
        self.cues.borrow()
    }

    /// Lets `work` change the world between two ticks. Every such change goes through here.
    pub(crate) fn edit<T>(&mut self, work: impl FnOnce(&mut World, &Script) -> T) -> T {
        self.is_changing = true;
        let result = work(&mut self.world, &self.script);
        // This gives the changed chunks their new versions, so that the picture redraws them only once.
        self.world.activity.spread();
        let cues = self.world.take_cues();
        self.cues.borrow_mut().add(cues, &self.world);
        self.history.note_edit();
        self.is_changing = false;
        result
    }

    /// Applies a command at once. On an error the world is untouched.
    pub(crate) fn apply(&mut self, command: Command) -> Result<(), Diagnostic> {
        self.edit(|world, script| {
            command.apply(world, &mut script.hooks())?;
            // Storage belongs to the world, and goes with it.
            if command.starts_afresh() { script.host.borrow_mut().reset() } else { Ok(()) }
        })?;
        if matches!(command, Command::NewWorld(_)) { self.bring(&None) } else { Ok(()) }
    }
}
