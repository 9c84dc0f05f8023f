//! The command line. It parses arguments, sets a game up, and hands it to one subcommand.

mod bench;
mod check;
mod list;
mod new;
mod run;
mod test;

use std::{
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use annotate_snippets::Renderer;
use clap::{Args, Parser, Subcommand};

use crate::{
    diagnostic::Diagnostic,
    game::{Game, Options},
    mods::{Location, Mod},
    registry::names::normalise,
    runner::enclosing_mod,
};

/// A falling-sand sandbox in which every material is a mod. With no command, it opens the game.
#[derive(Parser)]
#[command(name = "siltworks", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A scene's name, a .lua file or a .silt save to start from
    scene: Option<String>,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Subcommand)]
enum Command {
    /// Run a scene with no window
    Run(run::Arguments),
    /// Load the mods, and print every error and warning
    Check(check::Arguments),
    /// Run mods' Lua tests
    Test(test::Arguments),
    /// List the mods, materials, reactions, rules and scenes
    List(list::Arguments),
    /// Make a working mod, with a test, a scene and editor completion
    New(new::Arguments),
    /// Time the benchmark scenes
    Bench(bench::Arguments),
}

#[derive(Args)]
struct Setup {
    /// Another folder of mods; may be given more than once
    #[arg(long, global = true, value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// How many threads simulate [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The seed of worlds that name none
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    seed: u64,
}

/// Whether a subcommand found all well; or the one error that stopped it.
type Outcome = Result<bool, Diagnostic>;

/// Runs the `siltworks` command with this process's arguments.
pub fn main() -> ExitCode {
    let Cli { command, scene, setup } = Cli::parse();
    if let (Some(scene), Some(_)) = (&scene, &command) {
        let message = format!("unexpected argument '{scene}' before the command");
        <Cli as clap::CommandFactory>::command().error(clap::error::ErrorKind::UnknownArgument, message).exit();
    }
    let shelf = setup.mods.last().cloned();
    let outcome = setup.options().and_then(|options| match command {
        None => play(options, scene.as_deref()),
        Some(Command::Run(arguments)) => arguments.run(options),
        Some(Command::Check(arguments)) => arguments.run(options),
        Some(Command::Test(arguments)) => arguments.run(options),
        Some(Command::List(arguments)) => arguments.run(options),
        Some(Command::New(arguments)) => arguments.run(options, shelf),
        Some(Command::Bench(arguments)) => arguments.run(options),
    });
    if outcome.unwrap_or_else(|error| show(&[error])) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

impl Setup {
    fn options(self) -> Result<Options, Diagnostic> {
        if let Some(missing) = self.mods.iter().find(|folder| !crate::platform::files::is_folder(&folder)) {
            return Err(Diagnostic::error(format!("--mods takes a folder, and {} is not one", missing.display())));
        }
        let folders = [home().join("mods"), "mods".into()].into_iter().chain(self.mods);
        Ok(folders.fold(Options::default(), Options::mods).threads(self.threads.unwrap_or(0).into()).seed(self.seed))
    }
}

/// The data folder.
fn home() -> PathBuf {
    let chosen = std::env::var_os("SILTWORKS_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    chosen.or_else(crate::platform::files::data_folder).unwrap_or(".siltworks".into())
}

fn play(options: Options, scene: Option<&str>) -> Outcome {
    let game = start(options, scene)?;
    show(&game.diagnostics());
    crate::app::play(game, home(), scene).map(|()| true)
}

/// A game that also loads the mod, if any, that `script` is a scene or test of.
fn start(mut options: Options, script: Option<&str>) -> Result<Game, Diagnostic> {
    options.locations.extend(script.and_then(|script| enclosing_mod(Path::new(script))).map(Location::Mod));
    Game::new(options)
}

/// The mod that a MOD argument names, by its path or its name.
fn find_mod<'a>(game: &'a Game, wanted: &str) -> Result<&'a Mod, Diagnostic> {
    let path = crate::platform::files::real_path(&Path::new(wanted));
    let by_path = game.mods.iter().find(|it| path.is_some() && it.package.path == path);
    by_path.or_else(|| game.mods.iter().find(|it| *it.package.name == normalise(wanted))).ok_or_else(|| {
        Diagnostic::error(format!("there is no mod `{wanted}`"))
            .help("give a mod's name, its folder, or its one .ron or .lua file")
            .suggest(wanted, game.mods.iter().map(|it| &*it.package.name))
    })
}

/// Prints to standard error. Returns whether all are mere warnings.
fn show(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().for_each(|diagnostic| anstream::eprintln!("{}\n", diagnostic.render(&Renderer::styled())));
    !diagnostics.iter().any(Diagnostic::is_error)
}

/// Prints a line to standard output. A reader that has left, as `head` does, is no error.
fn say(line: impl std::fmt::Display) {
    _ = writeln!(anstream::stdout(), "{line}");
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
