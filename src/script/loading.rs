//! Loading a mod's Lua into a VM: compiling its files, and running `init.lua`.

use std::{collections::BTreeMap, sync::Arc};

use mlua::{Function, Table};
use rustc_hash::FxHashMap;

use super::{
    ModGlobals, Script,
    access::Access,
    host::internal,
    requiring::{self, Module},
    vm::Failure,
};
use crate::{
    diagnostic::{Diagnostic, Name, Place, Source},
    limits,
    registry::FunctionId,
};

/// A mod's Lua files, by their path in the mod without `.lua`, in lower case.
pub type Modules = BTreeMap<String, Arc<Source>>;

/// The module that is run when a mod loads.
const INIT: &str = "init";

impl Script {
    /// Compiles a mod's files, and runs `init.lua` if it is among them.
    pub async fn load_mod(&self, owner: &Name, modules: &Modules) -> Result<(), Diagnostic> {
        let init = self.prepare_mod(owner, modules).map_err(|error| internal(error).about(owner))?;
        if let Some(init) = init {
            let mut job = self.start(init?, Place::line(&modules[INIT], 1), limits::LOAD_STEPS)?;
            self.finish(&mut job, None).await?;
        }
        Ok(())
    }

    /// Makes a mod's globals and compiles its files. Returns `init.lua` or its syntax error, if the mod has that file.
    ///
    /// Every file is compiled before any runs, because Luau looks globals up as a chunk loads: a later chunk would
    /// keep the values that a mod's own globals had at that moment.
    pub(super) fn prepare_mod(
        &self,
        owner: &Name,
        modules: &Modules,
    ) -> mlua::Result<Option<Result<Function, Diagnostic>>> {
        let builder = self.builder(owner);
        let silt = builder.silt()?;
        self.host.borrow_mut().storage.attach(owner, &silt)?;
        let cells = [self.vm.pin(builder.cell(false)?)?, self.vm.pin(builder.cell(true)?)?];
        self.host.borrow_mut().scopes[builder.scope].cells = Some(cells);
        let draw = self.vm.pin(builder.draw()?)?;
        self.host.borrow_mut().scopes[builder.scope].draw = Some(draw);

        let find = Access::bind(&self.vm, &self.host, builder.scope, "require", requiring::find)?;
        let require = self.call_helper("make_require", find)?;
        self.mod_globals.borrow_mut().insert(owner.clone(), ModGlobals { silt, require });

        let environment = self.environment(owner, Vec::new(), Vec::new())?;
        let chunks: Table = self.helpers.get("files")?;
        let mut init = None;
        for (name, source) in modules {
            self.vm.allow_machine_code(false);
            let compiled = self.compile(source, &environment);
            self.vm.allow_machine_code(true);
            self.host.borrow_mut().scopes[builder.scope].interpreted.extend(compiled.clone());
            if name == INIT {
                init = Some(compiled);
            } else {
                let module =
                    Module { path: source.path.clone(), syntax_error: compiled.as_ref().err().map(Failure::encode) };
                self.host.borrow_mut().modules.entry(owner.clone()).or_default().insert(name.clone(), module);
                chunks.raw_set(requiring::key_of(owner, name), compiled.ok())?;
            }
        }
        Ok(init)
    }

    /// Runs the `silt.after_load` functions, and ends loading. Returns their errors.
    pub async fn finish_loading(&self) -> Vec<Diagnostic> {
        // The functions may add more, but those of one mod share a budget, and stop at the mod's first error.
        let mut budgets = FxHashMap::<Name, i64>::default();
        let mut errors = Vec::new();
        for index in 0.. {
            let Some(id) = self.host.borrow().after_load.get(index).copied() else { break };
            let owner = self.host.borrow().place_of(id).owner().clone();
            let budget = budgets.entry(owner).or_insert(limits::LOAD_STEPS);
            if *budget < 0 {
                continue;
            }
            match self.run_after_load(id, *budget).await {
                Ok(steps_left) => *budget = steps_left,
                Err(error) => {
                    errors.push(error);
                    *budget = -1;
                }
            }
        }
        let mut host = self.host.borrow_mut();
        host.is_loading = false;
        if let Err(error) = host.storage.finish_loading() {
            errors.push(internal(error));
        }
        errors
    }

    /// Runs one function on a budget of `steps`, and returns what is left of it.
    async fn run_after_load(&self, id: FunctionId, steps: i64) -> Result<i64, Diagnostic> {
        let (pinned, _) = self.host.borrow_mut().functions.get(id);
        let place = self.host.borrow().place_of(id).clone();
        let mut job = self.start(self.vm.function(pinned).map_err(internal)?, place, steps)?;
        self.finish(&mut job, None).await?;
        Ok(job.steps_left)
    }
}
