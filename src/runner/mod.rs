//! The Lua that steps a game from outside: scenes, mods' tests, and single snippets.

mod driver;
mod scenes;
mod sketch;
mod testing;

use std::sync::Arc;

use self::driver::Driver;
pub use self::{
    scenes::{enclosing_mod, is_save},
    testing::Verdict,
};
use crate::{
    diagnostic::{Diagnostic, Source},
    game::{Game, Task},
    script::{
        self, Job, NamedFunctions,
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

    /// Runs a script to its end in the current world, with `globals` added to the usual ones.
    pub(crate) fn run_script(&mut self, source: &Arc<Source>, globals: NamedFunctions) -> Result<String, Diagnostic> {
        let environment = Driver::of(self).environment(&self.script, source, globals)?;
        let job = self.script.start_source(source, &environment)?;
        self.run_job(job)
    }

    fn run_job(&mut self, mut job: Job) -> Result<String, Diagnostic> {
        self.edit(|world, script| script::run_to_end(script.finish(&mut job, Some(world))))
    }

    /// Starts a line that was typed at the console, as a task. What comes of it goes to the log.
    pub(crate) fn start_console_line(&mut self, line: &str) {
        log::add(Tone::Typed, &format!("> {line}"));
        match self.console_job(line) {
            Ok(job) => self.start_task(Task::ConsoleLine(job)),
            Err(error) => log::add_outcome(Err(error)),
        }
    }

    /// A line may be an expression, whose value is shown, or a statement.
    fn console_job(&self, line: &str) -> Result<Job, Diagnostic> {
        let mut source = Source::new("console", format!("return {line}"), "".into());
        if self.script.check_syntax(&source).is_err() {
            source = Source::new("console", line, "".into());
        }
        if let Some(environment) = self.script.console.get() {
            return self.script.start_source(&source, environment);
        }
        let environment = Driver::of(self).environment(&self.script, &source, Vec::new())?;
        // Its globals change from line to line, so Luau must look them up every time.
        environment.set_safeenv(false);
        self.script.start_source(&source, self.script.console.get_or_init(|| environment))
    }
}
