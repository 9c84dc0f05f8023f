//! The command line. It parses arguments, sets a game up, and hands it to one subcommand.
//!
//! Each subcommand has a file, with its `Arguments` and their `run`. `clap` turns the doc comments of the types that
//! derive from it into `--help`, so notes for a reader of the code are ordinary comments there.

mod bench;
mod check;
mod list;
mod new;
mod output;
mod pack;
mod run;
mod setup;
mod targets;
mod test;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind};

use self::{
    output::{Outcome, print_diagnostics},
    setup::{Setup, data_folder, start_game},
};
use crate::{app, game::Options, platform::session};

/// A falling-sand sandbox in which every material is a mod. With no command, it opens the game.
#[derive(Parser)]
#[command(name = "siltworks", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A scene's name, a .lua file, a .silt save or a shared .png to start from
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
    /// Check mods, and write them as one zip
    Pack(pack::Arguments),
    /// Time the benchmark scenes
    Bench(bench::Arguments),
}

/// Runs the `siltworks` command with this process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse_from(session::arguments());
    if let Some(scene) = &cli.scene
        && cli.command.is_some()
    {
        let message = format!("unexpected argument '{scene}' before the command");
        Cli::command().error(ErrorKind::UnknownArgument, message).exit();
    }
    match cli.run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(diagnostic) => {
            let code = if diagnostic.is_error() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
            print_diagnostics(&[diagnostic]);
            code
        }
    }
}

impl Cli {
    fn run(self) -> Outcome {
        let options = self.setup.options()?;
        match self.command {
            None => play(options, self.scene.as_deref()),
            Some(Command::Run(arguments)) => arguments.run(options),
            Some(Command::Check(arguments)) => arguments.run(options),
            Some(Command::Test(arguments)) => arguments.run(options),
            Some(Command::List(arguments)) => arguments.run(options),
            Some(Command::New(arguments)) => arguments.run(options, self.setup.last_mods_folder()),
            Some(Command::Pack(arguments)) => arguments.run(options),
            Some(Command::Bench(arguments)) => arguments.run(options),
        }
    }
}

/// Opens the window. Errors in mods are printed, but do not stop it.
fn play(options: Options, scene: Option<&str>) -> Outcome {
    let game = start_game(options, scene)?;
    print_diagnostics(&game.diagnostics());
    app::play(game, data_folder(), scene)?;
    Ok(true)
}
