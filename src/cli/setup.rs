//! The flags that all subcommands share, and the game that they describe.

use std::path::{Path, PathBuf};

use crate::{
    diagnostic::Diagnostic,
    game::{Game, Options, SavedMods},
    mods::Location,
    platform::files,
    registry::names::normalise,
    runner::{enclosing_mod, is_save},
};

/// The number of threads that stands for one for each core.
const THREAD_FOR_EACH_CORE: usize = 0;

#[derive(clap::Args)]
pub struct Setup {
    /// Another folder of mods; may be given more than once
    #[arg(long, global = true, value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// How many threads simulate [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The seed of worlds that name none
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Give a mod's setting a value; may be given more than once
    #[arg(long, global = true, value_name = "MOD:NAME=VALUE", value_parser = split_assignment)]
    set: Vec<(String, String)>,
    /// Use the mods that a save carries even where others of their names are installed
    #[arg(long, global = true)]
    saved_mods: bool,
    /// Open a save without the mods that it carries
    #[arg(long, global = true, conflicts_with = "saved_mods")]
    no_saved_mods: bool,
}

fn split_assignment(text: &str) -> Result<(String, String), &'static str> {
    let (id, value) = text.split_once('=').ok_or("write it as MOD:NAME=VALUE")?;
    Ok((normalise(id), value.to_owned()))
}

impl Setup {
    /// The options for a game. Mods are looked for in the data folder, in `./mods`, and then in each `--mods` folder.
    pub fn options(&self) -> Result<Options, Diagnostic> {
        let mut options = Options::default().mods(data_folder().join("mods")).mods("mods");
        for folder in &self.mods {
            if !files::is_folder(folder) {
                return Err(Diagnostic::error(format!("--mods takes a folder, and {} is not one", folder.display())));
            }
            options = options.mods(folder);
        }
        options.choices.typed = self.set.iter().cloned().collect();
        if self.saved_mods {
            options.saved_mods = SavedMods::Always;
        } else if self.no_saved_mods {
            options.saved_mods = SavedMods::Never;
        }
        let threads = self.threads.map_or(THREAD_FOR_EACH_CORE, usize::from);
        Ok(options.threads(threads).seed(self.seed))
    }

    /// The last folder that was given with `--mods`.
    pub fn last_mods_folder(&self) -> Option<&Path> {
        self.mods.last().map(PathBuf::as_path)
    }
}

/// The folder for the player's own files. It is `SILTWORKS_HOME`, or else the system's place for them, or else
/// `.siltworks` in the current folder.
pub fn data_folder() -> PathBuf {
    match std::env::var_os("SILTWORKS_HOME") {
        Some(chosen) if !chosen.is_empty() => chosen.into(),
        _ => files::data_folder().unwrap_or(".siltworks".into()),
    }
}

/// Makes a game. If `script` is the path of a mod's scene or test, that mod is loaded too.
pub fn start_game(mut options: Options, script: Option<&str>) -> Result<Game, Diagnostic> {
    if let Some(script) = script {
        add_enclosing_mod(&mut options, script);
        options.will_open_save = is_save(script);
    }
    Game::new(options)
}

/// Adds to the options the mod, if any, that the file at `script` is a scene or a test of.
pub fn add_enclosing_mod(options: &mut Options, script: &str) {
    if let Some(folder) = enclosing_mod(Path::new(script)) {
        options.locations.push(Location::Mod(folder));
    }
}
