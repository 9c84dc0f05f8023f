//! The Lua sandbox: definitions while mods load, and hooks in play.
//!
//! One [`Script`] is one VM, made afresh for every load. It reads no files: it is handed their text. It owns no world
//! either: it borrows the game's for as long as a hook or a job runs.

mod access;
mod acting;
mod api;
pub mod assets;
mod bytecode;
mod faults;
mod functions;
mod hooks;
mod host;
mod job;
mod lexer;
mod lint;
mod loading;
pub mod log;
mod loop_order;
pub mod meter;
pub mod offers;
pub mod player;
pub mod reference;
mod requiring;
mod sandbox;
mod showing;
mod sources;
mod storage;
mod vm;
pub mod watchdog;
mod withheld;

use std::{cell::RefCell, sync::Arc};

use mlua::{Function, Table, chunk::ChunkMode};
use rustc_hash::FxHashMap;

pub use self::{
    access::Access,
    api::{ToolUseDef, WorldDef, read_option_values},
    hooks::LuaHooks,
    host::{Chosen, HookProfile, Loan, Setup, Shared, internal},
    job::{Job, run_slice, run_to_end},
    loading::Modules,
    vm::{Arg, Call, Pinned, Reply, Vm},
};
use self::{api::Builder, sandbox::Sandbox};
use crate::{
    diagnostic::{Diagnostic, Name, Place, Source},
    limits,
    storage::Stored,
};

/// Functions to add to a table, each with its name.
pub type NamedFunctions<'a> = Vec<(&'a str, Function)>;

/// A VM, with all the mods that have been loaded into it.
pub struct Script {
    pub host: Shared,
    /// What each mod's own files, its scenes and its tests share.
    mod_globals: RefCell<FxHashMap<Name, ModGlobals>>,
    /// The functions that the prelude makes for the engine to call.
    pub helpers: Table,
    /// The globals of the console, which last from one line to the next. There is a set for each mod that it speaks as.
    pub consoles: RefCell<FxHashMap<Name, Table>>,
    pub vm: Vm,
}

#[derive(Clone)]
struct ModGlobals {
    silt: Table,
    require: Function,
}

impl Script {
    /// Makes a VM with no mods in it. Each mod that is loaded finds its part of `stored` in `silt.storage`.
    pub fn new(stored: Stored, setup: Setup) -> Result<Self, Diagnostic> {
        let Sandbox { vm, host, helpers } = sandbox::create(stored, setup).map_err(internal)?;
        Ok(Self { host, mod_globals: RefCell::default(), helpers, consoles: RefCell::default(), vm })
    }

    /// The mods' hooks, for a tick to call.
    pub fn hooks(&self) -> LuaHooks<'_> {
        LuaHooks { caller: self.vm.caller(), host: &self.host }
    }

    /// The number of the scope in which the names of the mod `owner` are looked up.
    pub fn scope_of(&self, owner: &Name) -> usize {
        self.host.borrow_mut().scope_of(owner)
    }

    fn builder(&self, owner: &Name) -> Builder<'_> {
        Builder { vm: &self.vm, host: &self.host, helpers: &self.helpers, scope: self.scope_of(owner) }
    }

    /// Makes fresh globals for a script of the mod `owner`, with more functions in `world` and more `globals`.
    pub fn environment(&self, owner: &Name, world: NamedFunctions, globals: NamedFunctions) -> mlua::Result<Table> {
        if !self.mod_globals.borrow().contains_key(owner) {
            self.prepare_mod(owner, &Modules::new())?;
        }
        let lua = self.vm.lua();
        let ModGlobals { silt, require } = self.mod_globals.borrow()[owner].clone();
        let environment = lua.create_table_from(globals)?;
        environment.raw_set("silt", silt)?;
        environment.raw_set("require", require)?;
        environment.raw_set("world", self.builder(owner).world(world)?)?;
        environment.raw_set("_G", &environment)?;
        let metatable = lua.create_table_from([("__index", lua.globals())])?;
        metatable.raw_set("__metatable", false)?;
        environment.set_metatable(Some(metatable))?;
        // This promises Luau that the libraries stay as they are, so that it can call them directly.
        environment.set_safeenv(true);
        Ok(environment)
    }

    /// Compiles a file, to run with `environment` for its globals.
    pub fn compile(&self, source: &Arc<Source>, environment: &Table) -> Result<Function, Diagnostic> {
        self.host.borrow_mut().sources.add(source);
        let compiled = bytecode::compile(source);
        if let Some(span) = &compiled.weak_mode {
            let warning = Diagnostic::warning("a weak table loses entries at times that vary from run to run")
                .at(&Place::new(source, span.clone()))
                .help("use it only as a cache, or the same seed will not give the same world");
            self.host.borrow_mut().warn(warning);
        }
        // A syntax error must speak of the text as it was written.
        let chunk = match &compiled.bytecode {
            Some(bytecode) => self.vm.lua().load(&bytecode[..]).set_mode(ChunkMode::Binary),
            None => self.vm.lua().load(&source.text).set_mode(ChunkMode::Text),
        };
        match chunk.set_name(format!("={}", source.path)).set_environment(environment.clone()).into_function() {
            Ok(function) => Ok(function),
            Err(mlua::Error::SyntaxError { message, .. }) => {
                Err(self.host.borrow().sources.explain_syntax(&message, source))
            }
            Err(error) => Err(internal(error).at(&Place::line(source, 1))),
        }
    }

    pub fn check_syntax(&self, source: &Arc<Source>) -> Result<(), Diagnostic> {
        self.compile(source, &self.vm.lua().create_table().map_err(internal)?)?;
        Ok(())
    }

    /// Compiles a scene, a test file or a snippet, as a job whose result is what it returns, as one line of text.
    pub fn start_source(&self, source: &Arc<Source>, environment: &Table) -> Result<Job, Diagnostic> {
        let chunk = self.compile(source, environment)?;
        let function = self.call_helper("showing_results", chunk).map_err(internal)?;
        self.start(function, Place::line(source, 1), limits::SCRIPT_STEPS)
    }

    /// Gets a generator ready to run, as a job.
    pub fn start_generator(&self, id: &str, values: offers::OptionValues) -> Result<Job, Diagnostic> {
        let generator = offers::find(&self.host.borrow().offers.generators, id, "", "generator")?.clone();
        let place = self.host.borrow().place_of(generator.details).clone();
        let find = Access::bind(&self.vm, &self.host, 0, "", move |access| {
            Ok(access.host.generator_call(&generator, &values))
        });
        let function = find.and_then(|find| self.call_helper("make_generate", find)).map_err(internal)?;
        self.start(function, place, limits::SCRIPT_STEPS)
    }

    /// Calls one of the functions of the prelude that make a function.
    pub fn call_helper(&self, name: &str, arguments: impl mlua::IntoLuaMulti) -> mlua::Result<Function> {
        self.helpers.get::<Function>(name)?.call(arguments)
    }
}
