//! How a game is set up.

use std::path::PathBuf;

use super::SavedMods;
use crate::{
    mods::{Choices, Location},
    world::WorldSettings,
};

/// What to start a [`Game`](crate::Game) with. The default has the built-in mods only.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) locations: Vec<Location>,
    pub(crate) choices: Choices,
    pub(crate) saved_mods: SavedMods,
    /// Whether a save is about to be opened. `--set` may name its mods, so that cannot be checked until then.
    pub(crate) will_open_save: bool,
    pub(crate) threads: usize,
    /// For worlds that do not say otherwise.
    pub(crate) world: WorldSettings,
}

impl Options {
    /// Adds a folder of mods. A mod in it replaces an earlier one of the same name.
    #[must_use]
    pub fn mods(mut self, folder: impl Into<PathBuf>) -> Self {
        self.locations.push(Location::ModsFolder(folder.into()));
        self
    }

    /// How many threads simulate. The default, 0, is one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// The seed of worlds that name none.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.world.seed = seed;
        self
    }

    /// With `false`, resting cells are visited too. That is slower, and must give the same world.
    #[must_use]
    pub fn sleep(mut self, sleep: bool) -> Self {
        self.world.sleep = sleep;
        self
    }
}
