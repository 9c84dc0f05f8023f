//! `siltworks check`.

use std::{collections::BTreeSet, path::PathBuf};

use serde_json::json;

use super::{Outcome, counted, find_mod, say, show};
use crate::{
    diagnostic::{Diagnostic, Name},
    game::{Game, Options},
    mods::{Location, Package, Status},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Mods to check, by name or path [default: all]
    #[arg(value_name = "MOD")]
    targets: Vec<String>,
    /// Print one JSON object instead, for editors
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, mut options: Options) -> Outcome {
        options.locations.extend(
            self.targets
                .iter()
                .map(PathBuf::from)
                .filter(|path| crate::platform::files::exists(&path))
                .map(Location::of),
        );
        let game = Game::new(options)?;
        let chosen = choose(&game, &self.targets).inspect_err(|_| _ = show(&game.diagnostics()))?;
        let mut diagnostics = concerning(&game, &chosen);
        let packages = game.mods.iter().map(|it| &it.package).filter(|package| chosen.contains(&package.name));
        diagnostics.extend(packages.flat_map(|package| check_scripts(&game, package)));
        if self.json {
            say(json!({ "diagnostics": diagnostics.iter().map(to_json).collect::<Vec<_>>() }));
            return Ok(!diagnostics.iter().any(Diagnostic::is_error));
        }
        let is_sound = show(&diagnostics);
        let errors = diagnostics.iter().filter(|it| it.is_error()).count();
        let counts =
            [counted(chosen.len(), "mod"), counted(errors, "error"), counted(diagnostics.len() - errors, "warning")];
        say(format_args!("checked {}: {}, {}", counts[0], counts[1], counts[2]));
        Ok(is_sound)
    }
}

/// Loading has compiled only the mod's modules, and has run only some of their lines.
fn check_scripts(game: &Game, package: &Package) -> Vec<Diagnostic> {
    let modules: Vec<_> = package.modules().filter_map(|(_, file)| package.source(file).ok()).collect();
    let mut found: Vec<_> =
        modules.iter().flat_map(|module| game.script.lint(module, &modules, game.world().registry())).collect();
    for (_, file) in package.scripts_in("scenes/").chain(package.scripts_in("tests/")) {
        let source = package.source(file).and_then(|source| game.script.check_syntax(&source).map(|()| source));
        found.extend(source.map_or_else(
            |error| vec![error],
            |source| game.script.lint(&source, std::slice::from_ref(&source), game.world().registry()),
        ));
    }
    found
}

fn to_json(diagnostic: &Diagnostic) -> serde_json::Value {
    let (place, position) = (diagnostic.place(), diagnostic.place().map(|place| place.line_and_column()));
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "message": diagnostic.message(),
        "help": diagnostic.advice(),
        "mod": diagnostic.owner().map(|owner| &**owner),
        "file": place.map(|place| &place.source.path),
        "line": position.map(|(line, _)| line),
        "column": position.map(|(_, column)| column),
        "rendered": diagnostic.to_string(),
    })
}

/// The mods that these arguments name; all if there are none. A folder of mods names all in it.
pub fn choose(game: &Game, targets: &[String]) -> Result<BTreeSet<Name>, Diagnostic> {
    let mut chosen = BTreeSet::new();
    for target in targets {
        let shelf = crate::platform::files::real_path(&PathBuf::from(target));
        let on_shelf = game
            .mods
            .iter()
            .filter(|it| shelf.is_some() && it.package.path.as_ref().and_then(|it| it.parent()) == shelf.as_deref());
        let on_shelf: Vec<Name> = on_shelf.map(|it| it.package.name.clone()).collect();
        match find_mod(game, target) {
            Ok(found) => _ = chosen.insert(found.package.name.clone()),
            Err(error) if on_shelf.is_empty() => return Err(error),
            Err(_) => chosen.extend(on_shelf),
        }
    }
    chosen.extend(game.mods.iter().filter(|_| targets.is_empty()).map(|it| it.package.name.clone()));
    Ok(chosen)
}

/// Another mod's troubles are left out, unless they may be why a chosen one did not load.
pub fn concerning(game: &Game, chosen: &BTreeSet<Name>) -> Vec<Diagnostic> {
    let all_loaded = game.mods.iter().all(|it| it.status == Status::Loaded || !chosen.contains(&it.package.name));
    let concerns = |diagnostic: &Diagnostic| {
        diagnostic.owner().is_none_or(|owner| chosen.contains(owner)) || !all_loaded && diagnostic.is_error()
    };
    game.diagnostics().into_iter().filter(concerns).collect()
}
