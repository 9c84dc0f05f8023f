//! Runs a mod's tests in a [second game](crate::app::second_game), while the player's own plays on.

use serde::{Deserialize, Serialize};

use super::findings::Finding;
use crate::{
    app::second_game::Recipe,
    diagnostic::Diagnostic,
    game::Game,
    platform::assistant::{Assistant, Service},
};

#[derive(Default, Serialize, Deserialize)]
pub struct Results {
    pub passed: usize,
    pub failed: usize,
    pub findings: Vec<Finding>,
}

#[derive(Default)]
pub enum TestRun {
    #[default]
    None,
    Running(Assistant<Tester>),
    Done(Results),
}

impl TestRun {
    /// Starts the tests of the mod `name`, as its files now are.
    pub fn start(game: &Game, name: &str) -> Self {
        let tester = Assistant::start();
        tester.ask(&(Recipe::of(game), name.to_owned()));
        Self::Running(tester)
    }

    /// Takes the results if they have come.
    pub fn poll(&mut self) {
        if let Self::Running(tester) = self
            && let Some(results) = tester.take_reply()
        {
            *self = Self::Done(results);
        }
    }
}

#[derive(Default)]
pub struct Tester;

impl Service for Tester {
    type Request = (Recipe, String);
    type Reply = Results;

    fn answer(&mut self, (recipe, name): Self::Request) -> Results {
        run_tests(recipe, &name).unwrap_or_else(|error| Results {
            passed: 0,
            failed: 1,
            findings: vec![Finding::of(&error)],
        })
    }
}

fn run_tests(recipe: Recipe, name: &str) -> Result<Results, Diagnostic> {
    let mut game = recipe.start()?;
    let Some(package) = game.running_mods().find(|package| *package.name == *name).cloned() else {
        return Err(Diagnostic::error(format!("`{name}` has not loaded, so its tests cannot run")));
    };
    let mut results = Results::default();
    for (_, file) in package.scripts_in("tests/") {
        game.run_tests(&package.source(file)?, |verdict| {
            *(if verdict.failures.is_empty() { &mut results.passed } else { &mut results.failed }) += 1;
            for finding in verdict.failures.iter().map(Finding::of) {
                results
                    .findings
                    .push(Finding { message: format!("{} ({})", finding.message, verdict.name), ..finding });
            }
        });
    }
    Ok(results)
}
