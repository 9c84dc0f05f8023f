//! `siltworks check`, which loads mods and prints every error and warning.

use std::{collections::BTreeSet, slice, sync::Arc};

use serde_json::{Value, json};

use super::{
    output::{Outcome, counted, has_errors, print_diagnostics, print_line},
    targets::{ChosenMods, add_target_locations},
};
use crate::{
    diagnostic::{Diagnostic, Source},
    game::{Game, Options},
    mods::{File, Package, Status},
    registry::names::is_undeclared_mod_warning,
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
        add_target_locations(&mut options, &self.targets);
        let game = Game::new(options)?;
        let chosen = ChosenMods::of(&game, &self.targets)?;
        let diagnostics = diagnostics_of(&game, &chosen);

        if self.json {
            let entries: Vec<Value> = diagnostics.iter().map(to_json).collect();
            print_line(json!({ "diagnostics": entries }));
        } else {
            print_diagnostics(&diagnostics);
            print_totals(chosen.count(), &diagnostics);
        }
        Ok(!has_errors(&diagnostics))
    }
}

/// All that is wrong with the chosen mods.
pub fn diagnostics_of(game: &Game, chosen: &ChosenMods) -> Vec<Diagnostic> {
    let mut diagnostics = chosen.diagnostics(game);
    // The names of a mod that did not load are unknown, so each use of one would only bury the real error.
    for package in chosen.packages(game).filter(|package| is_loaded(game, package)) {
        let mut found = check_scripts(game, package);
        let cautions = game.world().registry().cautions.iter();
        found.extend(cautions.filter(|caution| caution.owner() == Some(&package.name)).cloned());
        // One line of the manifest mends every use of a mod that is not declared, so that is said once.
        let mut said = BTreeSet::new();
        found.retain(|it| !is_undeclared_mod_warning(it) || said.insert(it.message().to_owned()));
        diagnostics.extend(found);
    }
    diagnostics
}

fn is_loaded(game: &Game, package: &Package) -> bool {
    game.mods.iter().any(|entry| entry.package.name == package.name && entry.status == Status::Loaded)
}

/// Finds the faults in a mod's Lua that loading cannot. Loading has compiled only the mod's modules, and not its scenes
/// and tests, and it has run only some of their lines.
fn check_scripts(game: &Game, package: &Package) -> Vec<Diagnostic> {
    let registry = game.world().registry();
    let mut diagnostics = Vec::new();

    // A mod's modules see one another's globals.
    let modules: Vec<Arc<Source>> = package.modules().filter_map(|(_, file)| package.source(file).ok()).collect();
    for module in &modules {
        diagnostics.extend(game.script.lint(module, &modules, registry));
    }
    // A scene or a test sees only its own.
    let check_alone = |(_, file): (&str, &File)| match source_that_compiles(game, package, file) {
        Ok(source) => game.script.lint(&source, slice::from_ref(&source), registry),
        Err(error) => vec![error],
    };
    diagnostics.extend(package.scripts_in("scenes/").flat_map(check_alone));
    // A test may borrow any mod's materials, since no player runs it.
    diagnostics.extend(package.scripts_in("tests/").flat_map(check_alone).filter(|it| !is_undeclared_mod_warning(it)));
    diagnostics
}

/// The text of a Lua file, unless it is not text or has a syntax error.
fn source_that_compiles(game: &Game, package: &Package, file: &File) -> Result<Arc<Source>, Diagnostic> {
    let source = package.source(file)?;
    game.script.check_syntax(&source)?;
    Ok(source)
}

fn print_totals(mod_count: usize, diagnostics: &[Diagnostic]) {
    let error_count = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let mods = counted(mod_count, "mod");
    let errors = counted(error_count, "error");
    let warnings = counted(diagnostics.len() - error_count, "warning");
    print_line(format_args!("checked {mods}: {errors}, {warnings}"));
}

/// A diagnostic as editors are given it. What it does not have is `null`.
fn to_json(diagnostic: &Diagnostic) -> Value {
    let place = diagnostic.place();
    let (line, column) = place.map(|place| place.line_and_column()).unzip();
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "message": diagnostic.message(),
        "help": diagnostic.advice(),
        "mod": diagnostic.owner().map(|owner| &**owner),
        "file": place.map(|place| &place.source.path),
        "line": line,
        "column": column,
        "rendered": diagnostic.to_string(),
    })
}
