//! The Lua that steps a game from outside: scenes, mods' tests, and single snippets.

mod driver;
mod playing;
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
    diagnostic::{Diagnostic, Name, Source},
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

    /// Splits off the `@mod` with which a line asks to be run as that mod's own code.
    fn split_console_line<'a>(&self, line: &'a str) -> Result<(Name, &'a str), Diagnostic> {
        let Some(rest) = line.trim_start().strip_prefix('@') else { return Ok((Name::default(), line)) };
        let (name, code) = rest.split_once(' ').unwrap_or((rest, ""));
        let versions = &self.script.host.borrow().versions;
        match versions.get_key_value(name) {
            Some((owner, _)) => Ok((owner.clone(), code)),
            None => {
                Err(Diagnostic::error(format!("no mod `{name}` is on")).suggest(name, versions.keys().map(|it| &**it)))
            }
        }
    }

    /// A line may be an expression, whose value is shown, or a statement.
    fn console_job(&self, line: &str) -> Result<Job, Diagnostic> {
        let (owner, line) = self.split_console_line(line)?;
        let mut source = Source::new("console", format!("return {line}"), owner.clone());
        if self.script.check_syntax(&source).is_err() {
            source = Source::new("console", line, owner.clone());
        }
        if let Some(environment) = self.script.consoles.borrow().get(&owner) {
            return self.script.start_source(&source, environment);
        }
        let environment = Driver::of(self).environment(&self.script, &source, Vec::new())?;
        // Its globals change from line to line, so Luau must look them up every time.
        environment.set_safeenv(false);
        self.script.consoles.borrow_mut().insert(owner, environment.clone());
        self.script.start_source(&source, &environment)
    }
}
