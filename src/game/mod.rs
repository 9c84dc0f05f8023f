//! The game: it owns the world and the mods, applies commands, ticks and reloads. The window, the
//! command line and the tests all drive this one type.

mod command;
mod engine;
mod history;
mod options;
mod saving;
#[cfg(test)]
mod soak;

use std::{
    cell::{Ref, RefMut},
    rc::Rc,
    sync::Arc,
};

pub use self::{
    command::{BrushShape, Command, Effect},
    engine::{Engine, Timings},
    history::History,
    options::Options,
};
use crate::{
    diagnostic::Diagnostic,
    mods::{Choices, Library, Loaded, Loader, Mod, Watcher},
    script::{
        self, Host, Script,
        log::{self, Tone},
    },
    workers::ThreadPool,
    world::{Pos, World},
};

/// A world and the mods that give it its rules.
pub struct Game {
    pub(crate) options: Options,
    pub(crate) script: Script,
    pub(crate) engine: Rc<Engine>,
    pub(crate) mods: Vec<Mod>,
    /// How many times the mods have been loaded again.
    pub(crate) reloads: u64,
    pub(crate) history: History,
    library: Library,
    loader: Loader,
    watcher: Option<Watcher>,
    /// Of the latest load.
    report: Vec<Diagnostic>,
}

impl Game {
    /// Loads the mods and starts an empty world. Broken mods do not stop it: see [`Game::diagnostics`].
    pub fn new(options: Options) -> Result<Self, Diagnostic> {
        let pool = ThreadPool::new(options.threads)
            .map_err(|error| Diagnostic::error(format!("cannot start threads: {error}")))?;
        let (library, mut loader) = (Library::scan(&options.locations), Loader::default());
        let Loaded { script, registry, mods, report } = loader.load(&library, &options.choices, &Default::default())?;
        script.host.borrow_mut().world = World::new(options.world, Arc::new(registry));
        let engine = Rc::new(Engine::new(pool));
        Ok(Self {
            options,
            script,
            engine,
            mods,
            reloads: 0,
            history: History::default(),
            library,
            loader,
            watcher: None,
            report,
        })
    }

    /// Advances the world by a sixtieth of a second.
    pub fn tick(&mut self) {
        let host = &self.script.host;
        if let Err(error) = self.script.vm.enter(|call| self.engine.tick(call, host)) {
            host.borrow_mut().faults.push(script::internal(error));
        }
    }

    /// Runs `ticks` ticks, and tells how long those alone took.
    pub(crate) fn timed(&mut self, ticks: u64) -> Timings {
        self.engine.timings.take();
        (0..ticks).for_each(|_| self.tick());
        self.engine.timings.take()
    }

    /// A fingerprint of the world and the mods' storage. Equal games have equal hashes, on any machine.
    pub fn hash(&self) -> u64 {
        hash(&mut self.script.host.borrow_mut())
    }

    /// The errors and warnings of the latest load, and of hooks that have failed since.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.script.host.borrow().faults.iter().chain(&self.report).cloned().collect()
    }

    /// Reads the mods again and swaps them in, keeping the world.
    pub fn reload(&mut self) {
        self.swap_in(Library::scan(&self.options.locations));
    }

    /// Reloads if the mods have changed on disk, and says whether it did. The first call starts
    /// watching them; after that it is cheap enough for every frame.
    pub fn reload_if_changed(&mut self) -> bool {
        let start = || Watcher::start(self.options.locations.clone(), self.library.fingerprint());
        let change = self.watcher.get_or_insert_with(start).take_change();
        // The game may have written the change itself, and reloaded already.
        let change = change.filter(|library| library.fingerprint() != self.library.fingerprint());
        change.map(|library| self.swap_in(library)).is_some()
    }

    pub(crate) fn choose_mods(&mut self, choices: Choices) {
        self.options.choices = choices;
        self.swap_in(self.library.clone());
    }

    pub(crate) fn use_tool(&mut self, id: &str, at: Pos, radius: f32) -> Result<(), Diagnostic> {
        self.script
            .vm
            .enter(|call| script::use_tool(call, &self.script.host, id, at, radius.into()))
            .map_err(script::internal)?
    }

    fn swap_in(&mut self, library: Library) {
        self.library = library;
        self.reloads += 1;
        let (stored, dropped) = self.script.host.borrow().storage.snapshot();
        let swapped = self.loader.load(&self.library, &self.options.choices, &stored).and_then(
            |Loaded { script, registry, mods, report }| {
                let resets = self.script.host.borrow_mut().world.adopt(registry)?;
                std::mem::swap(&mut self.script.host.borrow_mut().world, &mut script.host.borrow_mut().world);
                (self.script, self.mods) = (script, mods);
                Ok([report, resets, dropped].concat())
            },
        );
        self.report = swapped.unwrap_or_else(|error| vec![error]);
        self.report.iter().filter(|it| it.is_error()).for_each(|error| log::add(Tone::Fault, &error.to_string()));
    }

    /// Starts over with an empty world, empty storage and a fresh VM. Returns the old VM, which holds the old world.
    pub(crate) fn restart(&mut self) -> Result<Script, Diagnostic> {
        let Loaded { script, registry, mods, report } =
            self.loader.load(&self.library, &self.options.choices, &Default::default())?;
        script.host.borrow_mut().world = World::new(self.options.world, Arc::new(registry));
        (self.mods, self.report) = (mods, report);
        Ok(std::mem::replace(&mut self.script, script))
    }

    pub(crate) fn apply(&mut self, command: Command) -> Result<(), Diagnostic> {
        command.apply(&mut self.script.host.borrow_mut().world)
    }

    pub(crate) fn world_mut(&mut self) -> RefMut<'_, World> {
        RefMut::map(self.script.host.borrow_mut(), |host| &mut host.world)
    }

    pub(crate) fn world(&self) -> Ref<'_, World> {
        Ref::map(self.script.host.borrow(), |host| &host.world)
    }
}

pub(crate) fn hash(host: &mut Host) -> u64 {
    crate::save::hash(&crate::save::Snapshot::take(&mut host.world, host.storage.snapshot().0, None))
}
