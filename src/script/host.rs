//! The *host* is all that native functions can reach: what mods have defined, their storage, and the world while it
//! is on loan to them.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc, sync::Arc, time::Duration};

use mlua::WeakLua;
use rustc_hash::FxHashMap;

use image::RgbaImage;

use super::{
    assets::Assets,
    functions::Functions,
    offers::{Offer, Offers, OptionValues},
    player::Player,
    requiring::Requirable,
    showing::Sketch,
    sources::Sources,
    storage::Storage,
    vm::{Pinned, Reply},
};
use crate::{
    diagnostic::{Diagnostic, Name, Place},
    registry::{Draft, FunctionId, MaterialId, MaterialSet, Registry},
    world::{Clip, Pos, World, WorldSettings, figures::Drawing},
};

/// The most warnings that scripts can raise in one VM.
const MOST_WARNINGS: usize = 64;

/// The host, as native functions share it. It is borrowed only between calls into Lua, never across one.
pub type Shared = Rc<RefCell<Host>>;

/// All that native functions can reach.
pub struct Host {
    /// The game's world, while a [`Loan`] lasts. At any other time it is a placeholder of one cell.
    pub(super) world: World,
    /// The definitions that mods have made.
    pub draft: Draft,
    pub is_loading: bool,
    /// The errors of hooks that have been switched off.
    pub faults: Vec<Diagnostic>,
    /// Warnings of things that scripts do which make a game hard to repeat.
    pub warnings: Vec<Diagnostic>,
    pub storage: Storage,
    pub offers: Offers,
    pub chosen: Chosen,
    pub player: Player,
    pub images: Assets<RgbaImage>,
    pub sounds: Assets<Clip>,
    /// The version of each mod that is being loaded. It is empty for one that gives none.
    pub versions: BTreeMap<Name, Name>,
    /// The ids of those mods' scenes.
    pub scenes: Vec<Name>,
    /// Whether hooks are timed, which slows them a little.
    pub is_profiling: bool,
    /// Whether a hook or a tool is running.
    pub is_in_hook: bool,
    /// Whether a hook that may only read is running.
    pub(super) is_showing: bool,
    /// What has been drawn for the picture that is being made.
    pub(super) drawing: Drawing,
    /// The share of that of the `on_draw` hook that is running.
    pub(super) sketch: Option<Sketch>,
    pub(super) lua: WeakLua,
    /// The functions that were given to `silt.after_load`.
    pub(super) after_load: Vec<FunctionId>,
    /// The cell whose hook is running.
    pub(super) hook_cell: Option<Pos>,
    /// Which of its [`Scope::cells`] that hook was given.
    pub(super) turn: bool,
    pub(super) functions: Functions,
    pub(super) sources: Sources,
    pub(super) modules: Requirable,
    pub(super) scopes: Vec<Scope>,
}

/// What a new VM is told of the mods that are to be loaded into it. The fields are those of [`Host`].
pub struct Setup {
    pub chosen: Chosen,
    pub images: Assets<RgbaImage>,
    pub sounds: Assets<Clip>,
    pub versions: BTreeMap<Name, Name>,
    pub scenes: Vec<Name>,
}

/// The values that the player has chosen for settings, by their ids.
pub struct Chosen {
    /// A flag is 0 or 1.
    pub numbers: BTreeMap<String, f64>,
    pub texts: BTreeMap<String, String>,
    /// Those from the command line, as they were typed. They come before the others.
    pub typed: BTreeMap<String, String>,
}

/// One mod's view of the names. Scope 0 is that of scripts outside any mod.
#[derive(Default)]
pub(super) struct Scope {
    pub owner: Name,
    /// Each of its hooks is given these two tables by turns, so that a `cell` that was kept fails at the next call.
    /// A new table for every call would cost more than most hooks do.
    pub cells: Option<[Pinned; 2]>,
    /// The table that its `on_draw` hooks are given.
    pub draw: Option<Pinned>,
    /// Its files that are not machine code yet. Making that would slow every load, so it waits
    /// until one of the mod's hooks has real work to do.
    pub interpreted: Vec<mlua::Function>,
    /// Whether it has been warned of saying too much.
    pub has_flooded: bool,
    /// The names of materials that it has looked up.
    pub materials: FxHashMap<Box<str>, Option<MaterialId>>,
    /// The matches that it has looked up, by their terms, one to a line.
    pub matches: FxHashMap<Box<str>, MaterialSet>,
}

/// How much one hook has run.
pub struct HookProfile {
    pub place: Place,
    pub calls: u64,
    pub time: Duration,
}

/// The account that a scope's memory is booked to. Luau keeps 256, and the engine has the first.
pub(super) fn account_of(scope: usize) -> u8 {
    (scope % 255 + 1) as u8
}

/// An error of the VM itself. In practice it has run out of memory.
pub fn internal(error: mlua::Error) -> Diagnostic {
    Diagnostic::error(format!("Lua failed: {error}"))
}

/// Makes a world of one cell, to stand where the real one is not.
fn placeholder_world(registry: Arc<Registry>) -> World {
    World::new(WorldSettings { width: 1, height: 1, ..WorldSettings::default() }, registry)
}

/// The loan of a world to scripts. Native functions cannot hold a reference, so the world changes places with the
/// host's placeholder, and changes back when this is dropped, after a panic too.
pub struct Loan<'a> {
    host: &'a RefCell<Host>,
    /// What the host had.
    pub exchanged: &'a mut World,
}

impl<'a> Loan<'a> {
    pub fn new(host: &'a RefCell<Host>, world: &'a mut World) -> Self {
        std::mem::swap(&mut host.borrow_mut().world, world);
        Self { host, exchanged: world }
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        std::mem::swap(&mut self.host.borrow_mut().world, self.exchanged);
    }
}

impl Host {
    pub(super) fn new(lua: WeakLua, storage: Storage, setup: Setup) -> Self {
        let Setup { chosen, images, sounds, versions, scenes } = setup;
        Self {
            world: placeholder_world(Arc::new(Registry::default())),
            draft: Draft::default(),
            is_loading: true,
            faults: Vec::new(),
            warnings: Vec::new(),
            storage,
            offers: Offers::default(),
            chosen,
            player: Player::default(),
            images,
            sounds,
            versions,
            scenes,
            is_showing: false,
            drawing: Drawing::default(),
            sketch: None,
            is_profiling: false,
            is_in_hook: false,
            lua,
            after_load: Vec::new(),
            hook_cell: None,
            turn: false,
            functions: Functions::default(),
            sources: Sources::default(),
            modules: Requirable::new(),
            scopes: vec![Scope::default()],
        }
    }

    /// Makes a world of one cell, to leave here when the real one is taken back for a while.
    pub fn placeholder(&self) -> World {
        placeholder_world(self.world.registry().clone())
    }

    /// Gets ready for a new world: storage is as loading left it, every hook is on, and no key is held.
    pub fn reset(&mut self) -> Result<(), Diagnostic> {
        self.functions.switch_all_on();
        self.player = Player::default();
        self.storage.reset().map_err(internal)
    }

    /// Puts back the storage of a snapshot. Its tick may be one that has been run, so the hooks' budgets start anew.
    pub fn restore(&mut self, stored: &crate::storage::Stored) -> Result<(), Diagnostic> {
        self.functions.refill_budgets();
        self.player.followed = None;
        self.storage.restore(stored).map_err(internal)
    }

    /// A generator's function and its options, as the prelude's `make_generate` takes them.
    pub fn generator_call(&mut self, generator: &Offer<FunctionId>, values: &OptionValues) -> Reply {
        let (function, _) = self.functions.get(generator.details);
        Reply::List(vec![Reply::Pinned(function), generator.options_reply(values)])
    }

    /// Adds a warning, unless it has been given already.
    pub(super) fn warn(&mut self, warning: Diagnostic) {
        let is_new = !warning.is_among(&self.warnings);
        if is_new && self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        }
    }

    /// Makes machine code of the files of the mod in `scope`, and of those of the mods that it may call.
    #[cold]
    pub(super) fn speed_up(&mut self, scope: usize) {
        let owner = self.scopes[scope].owner.clone();
        for scope in &mut self.scopes {
            if scope.owner == owner || self.draft.dependencies_of(&owner).contains(&scope.owner) {
                for chunk in scope.interpreted.drain(..) {
                    super::vm::make_machine_code(&self.lua.upgrade(), chunk);
                }
            }
        }
    }

    /// Where a hook is written.
    pub fn place_of(&self, function: FunctionId) -> &Place {
        self.functions.place_of(function)
    }

    /// Each hook that has been timed since this was last called.
    pub fn take_profile(&mut self) -> Vec<HookProfile> {
        let mut profiles = Vec::new();
        for site in self.functions.sites.iter_mut().filter(|site| site.timed_calls > 0) {
            profiles.push(HookProfile {
                place: site.place.clone(),
                calls: std::mem::take(&mut site.timed_calls),
                time: std::mem::take(&mut site.time),
            });
        }
        profiles
    }

    /// The number of a mod's scope, which is made if need be.
    pub(super) fn scope_of(&mut self, owner: &Name) -> usize {
        if let Some(scope) = self.scopes.iter().rposition(|scope| scope.owner == *owner) {
            return scope;
        }
        self.scopes.push(Scope { owner: owner.clone(), ..Scope::default() });
        self.scopes.len() - 1
    }
}
