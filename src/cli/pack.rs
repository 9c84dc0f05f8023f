//! `siltworks pack`, which checks mods and writes them as one zip.

use std::path::PathBuf;

use super::{
    check,
    output::{Outcome, counted, has_errors, print_diagnostics, print_line},
    targets::{ChosenMods, add_target_locations},
};
use crate::{
    diagnostic::Diagnostic,
    game::{Game, Options},
    mods,
    platform::files,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Mods to pack, by name or path
    #[arg(value_name = "MOD", required = true)]
    targets: Vec<String>,
    /// The zip to write [default: the first mod's name, with .zip]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, mut options: Options) -> Outcome {
        add_target_locations(&mut options, &self.targets);
        let game = Game::new(options)?;
        let chosen = ChosenMods::of(&game, &self.targets)?;
        let diagnostics = check::diagnostics_of(&game, &chosen);
        print_diagnostics(&diagnostics);
        if has_errors(&diagnostics) {
            return Err(Diagnostic::error("nothing was packed, because of the errors above"));
        }

        let packages = Vec::from_iter(chosen.packages(&game).cloned());
        let left_out = mods::with_dependencies(&packages, &game.mods).split_off(packages.len());
        for package in left_out {
            let warning = Diagnostic::warning(format!("the zip needs the mod `{}`, which is not in it", package.name));
            print_diagnostics(&[warning.help("name it too, to pack it")]);
        }

        let first = ChosenMods::of(&game, &self.targets[..1])?;
        let first_name = first.packages(&game).map(|package| package.name.clone()).next().unwrap_or_default();
        let out = self.out.unwrap_or_else(|| format!("{first_name}.zip").into());
        if !files::has_extension(&out, &["zip"]) {
            return Err(Diagnostic::error(format!(
                "--out takes a name that ends in .zip, and {} does not",
                out.display()
            )));
        }
        let real_out = files::real_path(&out);
        if real_out.is_some() && game.mods.iter().any(|listed| listed.package.provenance.path() == real_out.as_deref())
        {
            let error = Diagnostic::error(format!("{} is where a mod is loaded from", out.display()));
            return Err(error.help("name another file with --out"));
        }
        let zip = mods::pack(&packages)?;
        files::write_atomically(&out, |file| file.write_all(&zip))?;
        print_line(format_args!("packed {} into {}", counted(packages.len(), "mod"), out.display()));
        Ok(true)
    }
}
