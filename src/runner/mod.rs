//! The Lua that steps a game from outside: scenes, mods' tests, and single snippets.

mod driver;
mod scenes;
mod sketch;
mod testing;

use std::sync::Arc;

pub use self::{
    scenes::{enclosing_mod, is_save},
    testing::Verdict,
};
use crate::{
    diagnostic::{Diagnostic, Source},
    game::Game,
    limits,
    script::{
        internal,
        log::{self, Tone},
    },
};

impl Game {
    /// Runs Lua with the functions that a scene has, and gives what it returns, separated by tabs.
    ///
    /// ```
    /// let mut game = siltworks::Game::new(siltworks::Options::default())?;
    /// game.eval(r#"world.fill(0, 0, 10, 10, "sand")"#)?;
    /// game.tick();
    /// assert_eq!(game.eval(r#"return world.count("sand")"#)?, "100");
    /// # Ok::<(), siltworks::Diagnostic>(())
    /// ```
    pub fn eval(&mut self, lua: &str) -> Result<String, Diagnostic> {
        self.run_script(&Source::new("script", lua, "".into()), Vec::new())
    }

    /// A line typed at the console: an expression or a statement. What comes of it goes to the log.
    pub(crate) fn run_console_line(&mut self, line: &str) {
        log::add(Tone::Typed, &format!("> {line}"));
        let source = |text: &str| Source::new("console", text, "".into());
        let expression = source(&format!("return {line}"));
        let source = if self.script.check_syntax(&expression).is_ok() { expression } else { source(line) };
        let environment = self.script.console.get().cloned().map_or_else(|| self.environment(&source, Vec::new()), Ok);
        let outcome = environment.and_then(|environment| {
            // Its globals change from line to line, so Luau must look them up every time.
            environment.set_safeenv(false);
            self.run_in(&source, self.script.console.get_or_init(|| environment))
        });
        match outcome {
            Ok(results) if results.is_empty() => {}
            Ok(results) => log::add(Tone::Printed, &results),
            Err(error) => log::add(Tone::Fault, &error.to_string()),
        }
    }

    /// Runs a script in the current world, with `globals` added to the usual ones.
    pub(crate) fn run_script(
        &self,
        source: &Arc<Source>,
        globals: Vec<(&str, mlua::Function)>,
    ) -> Result<String, Diagnostic> {
        self.run_in(source, &self.environment(source, globals)?)
    }

    fn environment(&self, source: &Source, globals: Vec<(&str, mlua::Function)>) -> Result<mlua::Table, Diagnostic> {
        driver::functions(self)
            .and_then(|world| self.script.environment(&source.owner, world, globals))
            .map_err(internal)
    }

    fn run_in(&self, source: &Arc<Source>, environment: &mlua::Table) -> Result<String, Diagnostic> {
        let function = self.script.compile(source, environment)?;
        self.script.run(&self.script.runnable(function, source)?, limits::SCRIPT_STEPS)
    }
}
