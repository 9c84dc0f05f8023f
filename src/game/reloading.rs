//! Loading the mods again while the world stays.

use super::{Brought, Game};
use crate::{
    diagnostic::Diagnostic,
    mods::{Library, Loaded, LoadedScripts, Watcher},
    script::{
        self,
        log::{self, Tone},
    },
    storage::Stored,
};

impl Game {
    /// Reads the mods again and swaps them in, keeping the world.
    pub fn reload(&mut self) {
        self.rescan_mods();
        self.reload_now();
    }

    /// Reloads if the mods have changed on disk, and says whether it did. The first call starts
    /// watching them; after that it is cheap enough for every frame.
    pub fn reload_if_changed(&mut self) -> bool {
        let has_changed = self.notice_changed_mods();
        if has_changed {
            self.reload_now();
        }
        has_changed
    }

    /// Loads the mods again from their files as they were last read.
    pub(crate) fn reload_now(&mut self) {
        let loaded = script::run_to_end(self.reloading());
        self.finish_reload(loaded);
    }

    /// Reads the mods' files, for the next load.
    pub(crate) fn rescan_mods(&mut self) {
        self.library = Library::scan(&self.options.locations);
    }

    /// Takes the mods' files for the next load if they have changed on disk, and says whether they had.
    pub(crate) fn notice_changed_mods(&mut self) -> bool {
        let known = self.library.fingerprint();
        let watcher = self.watcher.get_or_insert_with(|| Watcher::start(self.options.locations.clone(), known));
        match watcher.take_change() {
            // The game may have written the change itself, and read it already.
            Some(library) if library.fingerprint() != known => {
                self.library = library;
                true
            }
            _ => false,
        }
    }

    /// The work of loading the mods into a new VM, for a world that has `brought` these and has this storage.
    /// It borrows nothing, and changes nothing.
    pub(crate) fn loading(
        &self,
        brought: &Brought,
        stored: Stored,
    ) -> impl Future<Output = Result<Loaded, Diagnostic>> + use<> {
        self.loader.clone().load(brought.library(&self.library), brought.choices(&self.options.choices), stored)
    }

    /// As [`loading`](Self::loading), with the storage that the mods have now. No script may run until it is finished.
    pub(crate) fn reloading(&self) -> impl Future<Output = Result<Loaded, Diagnostic>> + use<> {
        self.loading(&self.brought, self.script.host.borrow_mut().storage.snapshot())
    }

    /// Swaps in the mods that have been loaded. If that cannot be done, the old ones stay, and the report says why.
    pub(super) fn finish_reload(&mut self, loaded: Result<Loaded, Diagnostic>) {
        self.reloads += 1;
        if let Err(error) = loaded.and_then(|loaded| self.swap_in(loaded)) {
            self.report = vec![error];
        }
        for error in self.report.iter().filter(|diagnostic| diagnostic.is_error()) {
            log::add(Tone::Fault, &error.to_string());
        }
    }

    fn swap_in(&mut self, loaded: Loaded) -> Result<(), Diagnostic> {
        let Loaded { scripts, registry } = loaded;
        let resets = self.edit(|world, _| world.adopt(registry))?;
        let storage_losses: Vec<Diagnostic> = self.script.host.borrow().storage.warnings().cloned().collect();
        scripts.script.host.borrow_mut().player = std::mem::take(&mut self.script.host.borrow_mut().player);
        self.install_scripts(scripts);
        self.report.extend(resets);
        self.report.extend(storage_losses);
        Ok(())
    }

    /// Makes a VM the game's own. The world must be under the registry that was loaded with it.
    pub(super) fn install_scripts(&mut self, scripts: LoadedScripts) {
        let LoadedScripts { script, mods, report, loader } = scripts;
        self.script = script;
        self.mods = mods;
        self.report = report;
        self.loader = loader;
    }
}
