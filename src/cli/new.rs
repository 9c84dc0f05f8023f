//! `siltworks new`, which makes a working mod and says what to try next.

use std::path::Path;

use super::{
    output::{Outcome, print_line},
    setup::data_folder,
};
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
    /// Makes the mod. `mods_folder` is the last folder that was given with `--mods`.
    pub fn run(self, options: Options, mods_folder: Option<&Path>) -> Outcome {
        // The game is made only to learn which names are taken.
        let game = Game::new(options)?;
        let default_folder = data_folder().join("mods");
        let folder = scaffold::create(&self.name, mods_folder.unwrap_or(&default_folder), &game.mods)?;

        let name = folder.file_name().unwrap_or_default().display();
        let flag = mods_folder.map(|folder| format!(" --mods {}", folder.display())).unwrap_or_default();
        print_line(format_args!("made {}\n", folder.display()));
        print_line(format_args!(
            "  siltworks {name}:{name}{flag}    plays its scene: edit materials.ron or init.lua, and save"
        ));
        print_line(format_args!("  siltworks test {name} --watch{flag}    runs its tests at every save"));
        Ok(true)
    }
}
