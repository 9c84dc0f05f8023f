//! Runs the `test(name, function)` calls of one Lua file.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use super::sketch::sketch;
use crate::{
    diagnostic::{Diagnostic, Place, Source},
    game::{Command, Game},
    limits,
    script::{self, Access, Arg, Pinned, Reply, internal},
};

/// How one test came out.
pub struct Verdict {
    pub name: String,
    /// There are none if it passed.
    pub failures: Vec<Diagnostic>,
    /// The world as text, if it failed.
    pub sketch: Option<String>,
}

/// One call of `test`.
struct Test {
    name: String,
    function: Pinned,
    place: Place,
}

impl Game {
    /// Runs a file's tests, and hands each verdict to `report`. The file gets a new VM, and each test a new default
    /// world. A test fails if it raises an error, or if a hook does while it runs.
    pub(crate) fn run_tests(&mut self, source: &Arc<Source>, mut report: impl FnMut(Verdict)) {
        let tests = match self.collect_tests(source) {
            Ok(tests) => tests,
            Err(error) => {
                report(Verdict { name: "(the file itself)".into(), failures: vec![error], sketch: None });
                return;
            }
        };
        for test in tests {
            let outcome = self.run_test(&test);
            debug_assert_eq!(self.world().validate(), Ok(()));
            let mut failures = std::mem::take(&mut self.script.host.borrow_mut().faults);
            failures.extend(outcome.err());
            let sketch = if failures.is_empty() { None } else { Some(sketch(self.world())) };
            report(Verdict { name: test.name, failures, sketch });
        }
    }

    fn run_test(&mut self, test: &Test) -> Result<String, Diagnostic> {
        self.apply(Command::NewWorld(self.options.world))?;
        let function = self.script.vm.function(test.function).map_err(internal)?;
        let job = self.script.start(function, test.place.clone(), limits::SCRIPT_STEPS)?;
        self.run_job(job)
    }

    fn collect_tests(&mut self, source: &Arc<Source>) -> Result<Vec<Test>, Diagnostic> {
        let opened = script::run_to_end(self.opening_empty(self.options.world, self.brought.clone()))?;
        self.install(opened);
        let tests = Rc::new(RefCell::new(Vec::new()));
        let collected = tests.clone();
        let add_test = Access::bind(&self.script.vm, &self.script.host, 0, "test", move |access| {
            let Arg::Function(function) = access.call.arg(2) else {
                return Err(access.wrong_argument(2, "a function"));
            };
            let name = access.text(1)?.to_owned();
            collected.borrow_mut().push(Test { name, function: access.call.pin(function)?, place: access.place()? });
            Ok(Reply::Nothing)
        });
        self.run_script(source, vec![("test", add_test.map_err(internal)?)])?;
        Ok(tests.take())
    }
}
