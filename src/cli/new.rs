//! `siltworks new`.

use super::{Outcome, home, say};
use crate::{
    game::{Game, Options},
    mods::scaffold,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to call it. It is made in the last --mods folder, or else in the data folder's
    name: String,
}

impl Arguments {
    pub fn run(self, options: Options, shelf: Option<std::path::PathBuf>) -> Outcome {
        let flag = shelf.as_ref().map(|shelf| format!(" --mods {}", shelf.display())).unwrap_or_default();
        let folder = scaffold::create(&self.name, &shelf.unwrap_or(home().join("mods")), &Game::new(options)?.mods)?;
        let name = folder.file_name().unwrap_or_default().display();
        say(format_args!("made {}\n", folder.display()));
        say(format_args!(
            "  siltworks {name}:{name}{flag}    plays its scene: edit materials.ron or init.lua, and save"
        ));
        say(format_args!("  siltworks test {name} --watch{flag}    runs its tests at every save"));
        Ok(true)
    }
}
