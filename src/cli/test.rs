//! `siltworks test`.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use annotate_snippets::Renderer;

use super::{
    Outcome,
    check::{choose, concerning},
    say, show,
};
use crate::{
    game::{Game, Options},
    mods::Location,
    runner::{Verdict, enclosing_mod},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Mods, by name or path, and .lua files of tests [default: all mods]
    #[arg(value_name = "MOD or FILE")]
    targets: Vec<String>,
    /// Run them again whenever a file changes
    #[arg(long)]
    watch: bool,
}

impl Arguments {
    pub fn run(self, mut options: Options) -> Outcome {
        let is_file = |target: &String| Path::new(target).extension().is_some_and(|it| it.eq_ignore_ascii_case("lua"));
        let (files, mods): (Vec<_>, Vec<_>) = self.targets.into_iter().partition(is_file);
        options.locations.extend(
            mods.iter().map(PathBuf::from).filter(|path| crate::platform::files::exists(&path)).map(Location::of),
        );
        options.locations.extend(files.iter().filter_map(|file| enclosing_mod(Path::new(file))).map(Location::Mod));
        let mut game = Game::new(options)?;
        let stamps = || files.iter().map(|file| crate::platform::files::modified(&Path::new(file))).collect::<Vec<_>>();
        loop {
            let (before, outcome) = (stamps(), run_once(&mut game, &mods, &files));
            if !self.watch {
                return outcome;
            }
            _ = outcome.map_err(|error| show(&[error]));
            say("\nwaiting for a change; Ctrl+C stops\n");
            while !game.reload_if_changed() && stamps() == before {
                crate::platform::threads::sleep(Duration::from_millis(50));
            }
        }
    }
}

fn run_once(game: &mut Game, mods: &[String], files: &[String]) -> Outcome {
    let chosen = choose(game, mods).inspect_err(|_| _ = show(&game.diagnostics()))?;
    if !show(&concerning(game, &chosen)) {
        return Ok(false);
    }
    let packages = game
        .mods
        .iter()
        .map(|it| &it.package)
        .filter(|it| chosen.contains(&it.name) && (files.is_empty() || !mods.is_empty()));
    let of_mods = packages.flat_map(|package| package.scripts_in("tests/").map(|(_, file)| package.source(file)));
    let sources: Vec<_> =
        of_mods.chain(files.iter().map(|file| game.script_at(Path::new(file)))).collect::<Result<_, _>>()?;

    let (mut passed, mut failed) = (0, 0);
    for source in sources {
        say(&source.path);
        game.run_tests(&source, |Verdict { name, failures, sketch }| {
            *if failures.is_empty() { &mut passed } else { &mut failed } += 1;
            say(format_args!("  {}  {name}", if failures.is_empty() { "ok  " } else { "FAIL" }));
            failures.iter().for_each(|failure| say(format_args!("{}\n", failure.render(&Renderer::styled()))));
            sketch.into_iter().for_each(|sketch| say(format_args!("{sketch}\n")));
        });
    }
    say(format_args!("\n{passed} passed, {failed} failed"));
    Ok(failed == 0)
}
