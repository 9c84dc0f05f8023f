//! The Lua sandbox: definitions while mods load, and hooks in play.
//!
//! One [`Script`] is one VM, made afresh for every load. It reads no files: it is handed their text.

mod api;
mod functions;
mod hooks;
mod host;
mod lint;
pub mod log;
pub mod meter;
pub mod reference;
mod sandbox;
mod sources;
pub mod storage;
mod values;
mod vm;

use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
    rc::Rc,
    sync::Arc,
};

use mlua::{Function, Table};
use rustc_hash::FxHashMap;

use self::{
    api::Builder,
    storage::{Storage, Stored},
};
pub use self::{
    api::WorldDef,
    hooks::{deliver_events, run_hooks, use_tool},
    host::{Access, Host},
    values::{Arg, Reply},
    vm::{Call, Pinned, Vm},
};
use crate::{
    diagnostic::{Diagnostic, Name, Place, Source},
    limits,
};

/// Borrowed only between calls into Lua, never across one.
pub type Shared = Rc<RefCell<Host>>;

/// A mod's Lua files, by their path in the mod without `.lua`, in lower case.
pub type Modules = BTreeMap<String, Arc<Source>>;

pub struct Script {
    pub host: Shared,
    /// The `silt` and `require` of each mod, which its scenes and tests share.
    mod_globals: RefCell<FxHashMap<Name, (Table, Function)>>,
    helpers: Table,
    /// The globals of the console, which last from one line to the next.
    pub console: OnceCell<Table>,
    pub vm: Vm,
}

/// A compiled file or function, ready to run.
#[derive(Clone)]
pub struct Runnable {
    pub function: Pinned,
    /// Its owner pays for the memory, and it is blamed for an error that names no place.
    pub place: Place,
}

/// An error of the VM itself. In practice it has run out of memory.
pub fn internal(error: mlua::Error) -> Diagnostic {
    Diagnostic::error(format!("Lua failed: {error}"))
}

/// Luau keeps 256 accounts of memory. The engine has the first.
fn account_of(scope: usize) -> u8 {
    (scope % 255 + 1) as u8
}

impl Script {
    pub fn new(stored: Stored) -> Result<Self, Diagnostic> {
        let host = Rc::new(RefCell::new(Host::new(Storage::new(stored))));
        let (vm, helpers) = sandbox::create(&host).map_err(internal)?;
        host.borrow_mut().lua = Some(vm.lua.weak());
        Ok(Self { host, mod_globals: RefCell::default(), helpers, console: OnceCell::new(), vm })
    }

    /// Compiles a mod's files, and runs `init` if it is among them.
    pub fn load_mod(&self, owner: &Name, modules: &Modules) -> Result<(), Diagnostic> {
        let init = self.prepare_mod(owner, modules).map_err(|error| internal(error).about(owner))?;
        init.map_or(Ok(()), |init| self.run(&init?, limits::LOAD_STEPS).map(drop))
    }

    /// Every file is compiled before any runs, because Luau looks globals up as a chunk loads: a
    /// later chunk would keep the values that a mod's own globals had at that moment.
    fn prepare_mod(&self, owner: &Name, modules: &Modules) -> mlua::Result<Option<Result<Runnable, Diagnostic>>> {
        let (lua, builder) = (&self.vm.lua, self.builder(owner));
        let (silt, files) = (builder.silt()?, lua.create_table()?);
        self.host.borrow_mut().storage.attach(lua, owner, &silt)?;
        let cells = [self.vm.pin(builder.cell(false)?)?, self.vm.pin(builder.cell(true)?)?];
        self.host.borrow_mut().scopes[builder.scope].cells = Some(cells);

        let faults: Rc<RefCell<BTreeMap<String, Option<String>>>> = Rc::default();
        let known = faults.clone();
        let find = Access::bind(&self.vm, &self.host, builder.scope, "require", move |access| {
            find_module(access.text(1)?, &known.borrow())
        })?;
        let require: Function = self.helpers.get::<Function>("make_require")?.call((&files, find))?;
        self.mod_globals.borrow_mut().insert(owner.clone(), (silt, require));

        let environment = self.environment(owner, Vec::new(), Vec::new())?;
        let mut init = None;
        for (name, source) in modules {
            let compiled = self.compile(source, &environment);
            if name == "init" {
                init = Some(compiled.and_then(|function| self.runnable(function, source)));
            } else {
                let fault = compiled.as_ref().err().map(values::Failure::encode);
                faults.borrow_mut().insert(name.clone(), fault);
                files.raw_set(&**name, compiled.ok())?;
            }
        }
        Ok(init)
    }

    /// Runs the `silt.after_load` functions, and ends loading. Returns their errors.
    pub fn finish_loading(&self) -> Vec<Diagnostic> {
        let next = |index: usize| {
            let host = &mut *self.host.borrow_mut();
            let (function, site) = host.functions.get(*host.after_load.get(index)?);
            Some(Runnable { function, place: site.place.clone() })
        };
        // They may add more, but each mod's share one budget, and stop at its first error.
        let mut budgets = FxHashMap::<Name, i64>::default();
        let mut errors = Vec::new();
        for runnable in (0..).map_while(next) {
            let budget = budgets.entry(runnable.place.owner().clone()).or_insert(limits::LOAD_STEPS);
            if *budget >= 0
                && let Err(error) = self.run_on(&runnable, budget)
            {
                errors.push(error);
                *budget = -1;
            }
        }
        let host = &mut *self.host.borrow_mut();
        host.is_loading = false;
        host.storage.mark_baseline();
        errors
    }

    fn builder(&self, owner: &Name) -> Builder<'_> {
        Builder {
            vm: &self.vm,
            host: &self.host,
            helpers: &self.helpers,
            scope: self.host.borrow_mut().scope_of(owner),
        }
    }

    /// Fresh globals for a script of `owner`, with more functions in `world` and more `globals`.
    pub fn environment(
        &self,
        owner: &Name,
        world: Vec<(&str, Function)>,
        globals: Vec<(&str, Function)>,
    ) -> mlua::Result<Table> {
        if !self.mod_globals.borrow().contains_key(owner) {
            self.prepare_mod(owner, &Modules::new())?;
        }
        let (lua, (silt, require)) = (&self.vm.lua, self.mod_globals.borrow()[owner].clone());
        let environment = lua.create_table_from(globals)?;
        environment.raw_set("silt", silt)?;
        environment.raw_set("require", require)?;
        environment.raw_set("world", self.builder(owner).world(world)?)?;
        environment.raw_set("_G", &environment)?;
        let metatable = lua.create_table_from([("__index", lua.globals())])?;
        metatable.raw_set("__metatable", false)?;
        environment.set_metatable(Some(metatable))?;
        environment.set_safeenv(true);
        Ok(environment)
    }

    pub fn compile(&self, source: &Arc<Source>, environment: &Table) -> Result<Function, Diagnostic> {
        self.host.borrow_mut().sources.add(source);
        let chunk = self.vm.lua.load(&source.text).set_mode(mlua::chunk::ChunkMode::Text);
        chunk.set_name(format!("={}", source.path)).set_environment(environment.clone()).into_function().map_err(
            |error| match error {
                mlua::Error::SyntaxError { message, .. } => self.host.borrow().sources.explain_syntax(&message, source),
                other => internal(other).at(&Place::line(source, 1)),
            },
        )
    }

    pub fn check_syntax(&self, source: &Arc<Source>) -> Result<(), Diagnostic> {
        self.compile(source, &self.vm.lua.create_table().map_err(internal)?).map(drop)
    }

    /// Running it gives what `function` returns, as one line of text.
    pub fn runnable(&self, function: Function, source: &Arc<Source>) -> Result<Runnable, Diagnostic> {
        let showing = self.helpers.get::<Function>("showing_results").and_then(|wrap| wrap.call::<Function>(function));
        Ok(Runnable {
            function: showing.and_then(|it| self.vm.pin(it)).map_err(internal)?,
            place: Place::line(source, 1),
        })
    }

    pub fn run(&self, runnable: &Runnable, mut steps: i64) -> Result<String, Diagnostic> {
        self.run_on(runnable, &mut steps)
    }

    fn run_on(&self, Runnable { function, place }: &Runnable, budget: &mut i64) -> Result<String, Diagnostic> {
        let account = account_of(self.host.borrow_mut().scope_of(place.owner()));
        let result = self
            .vm
            .enter(|call| meter::with_budget(budget, || call.caller().call::<true>(*function, None, &[], account)));
        let result = result.map_err(|error| internal(error).at(place))?;
        result.map(Option::unwrap_or_default).map_err(|failure| self.host.borrow().sources.explain(&failure, place))
    }
}

/// `modules` has each file's syntax error, if it has one.
fn find_module(written: &str, modules: &BTreeMap<String, Option<String>>) -> Result<Reply, Diagnostic> {
    let name = written.to_lowercase();
    let name = name.trim_start_matches("./").trim_end_matches(".lua");
    let spellings = [name.to_owned(), name.replace(['.', '\\'], "/"), format!("{name}/init")];
    match spellings.iter().find_map(|name| modules.get_key_value(name)) {
        Some((name, None)) => Ok(Reply::Text(name.as_str().into())),
        Some((_, Some(fault))) => Err(Diagnostic::error(fault)),
        None => Err(Diagnostic::error(format!("`{written}` is not a Lua file of this mod"))
            .help("`require` loads only the mod's own files, other than its scenes and tests")
            .suggest(name, modules.keys().map(String::as_str))),
    }
}
