//! `siltworks test`, which runs Lua tests, once or at every change.

use std::{
    path::Path,
    sync::Arc,
    time::{Duration, SystemTime},
};

use annotate_snippets::Renderer;

use super::{
    output::{Outcome, has_errors, print_diagnostics, print_line},
    setup::add_enclosing_mod,
    targets::{ChosenMods, add_target_locations},
};
use crate::{
    diagnostic::{Diagnostic, Source},
    game::{Game, Options},
    platform::{files, threads},
    runner::Verdict,
};

/// How often `--watch` looks for a change.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub struct Arguments {
    /// Mods, by name or path, and .lua files of tests [default: all mods]
    #[arg(value_name = "MOD or FILE")]
    targets: Vec<String>,
    /// Run them again whenever a file changes
    #[arg(long)]
    watch: bool,
}

/// The tests that were asked for. If both lists are empty, they are those of all mods.
struct Suite {
    /// The targets that name mods.
    mods: Vec<String>,
    /// The paths of Lua files of tests.
    files: Vec<String>,
}

impl Arguments {
    pub fn run(self, mut options: Options) -> Outcome {
        let (files, mods) = self.targets.into_iter().partition(|target| is_lua_file(target));
        let suite = Suite { mods, files };
        add_target_locations(&mut options, &suite.mods);
        for file in &suite.files {
            add_enclosing_mod(&mut options, file);
        }
        let mut game = Game::new(options)?;
        if !self.watch {
            return suite.run(&mut game);
        }

        loop {
            // The times are taken first, so that a save while the tests run counts as a change.
            let times_before = suite.modification_times();
            if let Err(error) = suite.run(&mut game) {
                print_diagnostics(&[error]);
            }
            print_line("\nwaiting for a change; Ctrl+C stops\n");
            suite.wait_for_change(&mut game, &times_before);
        }
    }
}

impl Suite {
    /// Runs the tests once, and prints how each came out. None is run if the chosen mods have errors.
    fn run(&self, game: &mut Game) -> Outcome {
        let chosen = ChosenMods::of(game, &self.mods)?;
        let diagnostics = chosen.diagnostics(game);
        print_diagnostics(&diagnostics);
        if has_errors(&diagnostics) {
            return Ok(false);
        }

        let mut passed = 0;
        let mut failed = 0;
        for source in self.sources(game, &chosen)? {
            print_line(&source.path);
            game.run_tests(&source, |verdict| {
                print_verdict(&verdict);
                if verdict.failures.is_empty() {
                    passed += 1;
                } else {
                    failed += 1;
                }
            });
        }
        print_line(format_args!("\n{passed} passed, {failed} failed"));
        Ok(failed == 0)
    }

    /// The text of each file of tests: first those of the chosen mods, and then those that were given by path.
    fn sources(&self, game: &Game, chosen: &ChosenMods) -> Result<Vec<Arc<Source>>, Diagnostic> {
        let mut sources = Vec::new();
        let has_only_files = self.mods.is_empty() && !self.files.is_empty();
        if !has_only_files {
            for package in chosen.packages(game) {
                for (_, file) in package.scripts_in("tests/") {
                    sources.push(package.source(file)?);
                }
            }
        }
        for file in &self.files {
            sources.push(game.script_at(Path::new(file))?);
        }
        Ok(sources)
    }

    /// When each of the files was last written. They may be in no mod, and then the game does not watch them.
    fn modification_times(&self) -> Vec<Option<SystemTime>> {
        self.files.iter().map(|file| files::modified(Path::new(file))).collect()
    }

    /// Returns once the mods have changed and been reloaded, or the files' times differ from `times_before`.
    fn wait_for_change(&self, game: &mut Game, times_before: &[Option<SystemTime>]) {
        loop {
            let has_reloaded = game.reload_if_changed();
            if has_reloaded || self.modification_times() != times_before {
                return;
            }
            threads::sleep(POLL_INTERVAL);
        }
    }
}

fn is_lua_file(target: &str) -> bool {
    files::has_extension(Path::new(target), &["lua", "luau"])
}

fn print_verdict(verdict: &Verdict) {
    let mark = if verdict.failures.is_empty() { "ok  " } else { "FAIL" };
    print_line(format_args!("  {mark}  {}", verdict.name));
    for failure in &verdict.failures {
        print_line(format_args!("{}\n", failure.render(&Renderer::styled())));
    }
    if let Some(sketch) = &verdict.sketch {
        print_line(format_args!("{sketch}\n"));
    }
}
