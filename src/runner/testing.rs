//! Runs the `test(name, function)` calls of one Lua file.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use crate::{
    diagnostic::{Diagnostic, Source},
    game::Game,
    limits,
    script::{Access, Arg, Reply, Runnable, internal},
};

pub struct Verdict {
    pub name: String,
    /// None if it passed.
    pub failures: Vec<Diagnostic>,
    /// The world as text, if it failed.
    pub sketch: Option<String>,
}

impl Game {
    /// The file gets a fresh VM, and each test a fresh default world. A test fails if it raises an
    /// error, or if a hook does while it runs.
    pub(crate) fn run_tests(&mut self, source: &Arc<Source>, mut report: impl FnMut(Verdict)) {
        let tests = match self.collect_tests(source) {
            Ok(tests) => tests,
            Err(error) => {
                return report(Verdict { name: "(the file itself)".into(), failures: vec![error], sketch: None });
            }
        };
        for (name, test) in tests {
            let restarted = self.script.host.borrow_mut().restart(self.options.world);
            let error = restarted.and_then(|()| self.script.run(&test, limits::SCRIPT_STEPS)).err();
            let mut failures = std::mem::take(&mut self.script.host.borrow_mut().faults);
            failures.extend(error);
            let sketch = (!failures.is_empty()).then(|| super::sketch::sketch(&self.world()));
            report(Verdict { name, failures, sketch });
        }
    }

    fn collect_tests(&mut self, source: &Arc<Source>) -> Result<Vec<(String, Runnable)>, Diagnostic> {
        self.restart()?;
        let tests = Rc::new(RefCell::new(Vec::new()));
        let collected = tests.clone();
        let test = Access::bind(&self.script.vm, &self.script.host, 0, "test", move |access| {
            let Arg::Function(function) = access.call.arg(2) else { return Err(access.wrong(2, "a function")) };
            collected
                .borrow_mut()
                .push((access.text(1)?.to_owned(), Runnable { function: function.pin(), place: access.place()? }));
            Ok(Reply::Nothing)
        });
        self.run_script(source, vec![("test", test.map_err(internal)?)])?;
        Ok(tests.take())
    }
}
