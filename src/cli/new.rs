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
    /// What to call the mod. It is made in the last --mods folder, or else in `mods` in the data folder
    name: String,
}

impl Arguments {
    /// Makes the mod. `mods_folder` is the last folder that was given with `--mods`. It returns either an
    /// error or `Ok(true)`, which means that all is well.
    pub fn run(self, options: Options, mods_folder: Option<&Path>) -> Outcome {
        // The game is made only to learn which names are taken.
        let game = Game::new(options)?;
        let default_folder = data_folder().join("mods");
        let folder = scaffold::create(&self.name, mods_folder.unwrap_or(&default_folder), &game.mods)?;

        // The folder's name is the mod's real name, which may be a tidied form of what was typed.
        let name = folder.file_name().unwrap_or_default().display();
        // The commands that are suggested need the same `--mods`, or they would not find the mod.
        let mods_flag = match mods_folder {
            Some(mods_folder) if mods_folder.to_string_lossy().contains(' ') => {
                format!(" --mods \"{}\"", mods_folder.display())
            }
            Some(mods_folder) => format!(" --mods {}", mods_folder.display()),
            None => String::new(),
        };
        print_line(format_args!("made {}\n", folder.display()));
        // A scene is named as `mod:scene`, and the new mod's scene has the name of the mod.
        print_line(format_args!(
            "  siltworks {name}:{name}{mods_flag}    plays its scene: edit materials.ron or init.lua, and save"
        ));
        print_line(format_args!("  siltworks test {name} --watch{mods_flag}    runs its tests at every save"));
        Ok(true)
    }
}
