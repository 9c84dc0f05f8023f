//! The Lua that steps a game from outside: scenes, mods' tests, and single snippets.

mod driver;
mod scenes;
mod testing;

use std::sync::Arc;

pub use self::{scenes::enclosing_mod, testing::Verdict};
use crate::{
    diagnostic::{Diagnostic, Source},
    game::Game,
    limits,
    script::internal,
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

    /// Runs a script in the current world, with `globals` added to the usual ones.
    pub(crate) fn run_script(
        &self,
        source: &Arc<Source>,
        globals: Vec<(&str, mlua::Function)>,
    ) -> Result<String, Diagnostic> {
        let environment =
            driver::functions(self).and_then(|world| self.script.environment(&source.owner, world, globals));
        let function = self.script.compile(source, &environment.map_err(internal)?)?;
        self.script.run(&self.script.runnable(function, source)?, limits::SCRIPT_STEPS)
    }
}
