//! The mods that `check`, `test` and `pack` are to work on.
//!
//! A *target* is an argument that names mods. It is a mod's name, the path of its folder or file, or the path of a
//! folder of mods. The mods that the targets name are *chosen*.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use super::output::print_diagnostics;
use crate::{
    diagnostic::{Diagnostic, Name},
    game::{Game, Options},
    mods::{Location, Mod, Package, Status},
    platform::files,
    registry::names::normalise,
};

/// Adds to the options those targets that are paths, so that their mods are loaded wherever they are.
pub fn add_target_locations(options: &mut Options, targets: &[String]) {
    for target in targets {
        if files::exists(Path::new(target)) {
            options.locations.push(Location::of(target.into()));
        }
    }
}

/// The names of the chosen mods.
pub struct ChosenMods(BTreeSet<Name>);

impl ChosenMods {
    /// Chooses the mods that `targets` name, or all if there are no targets. If one names no mod, it prints the game's
    /// diagnostics, which may tell why, and fails.
    pub fn of(game: &Game, targets: &[String]) -> Result<Self, Diagnostic> {
        if targets.is_empty() {
            return Ok(Self(game.mods.iter().map(|entry| entry.package.name.clone()).collect()));
        }
        let mut names = BTreeSet::new();
        for target in targets {
            let mods = mods_named_by(game, target);
            if mods.is_empty() {
                print_diagnostics(&game.diagnostics());
                return Err(no_such_mod(game, target));
            }
            names.extend(mods.iter().map(|entry| entry.package.name.clone()));
        }
        Ok(Self(names))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Their packages, in the order of the mod list.
    pub fn packages<'a>(&self, game: &'a Game) -> impl Iterator<Item = &'a Arc<Package>> {
        game.mods.iter().map(|entry| &entry.package).filter(|package| self.0.contains(&package.name))
    }

    /// The game's diagnostics that concern them, or no mod at all. Another mod's are left out, unless they are errors
    /// that may be why a chosen mod did not load.
    pub fn diagnostics(&self, game: &Game) -> Vec<Diagnostic> {
        let any_not_loaded =
            game.mods.iter().any(|entry| entry.status != Status::Loaded && self.0.contains(&entry.package.name));
        let mut diagnostics = game.diagnostics();
        diagnostics.retain(|diagnostic| {
            let is_of_another_mod = diagnostic.owner().is_some_and(|owner| !self.0.contains(owner));
            !is_of_another_mod || (any_not_loaded && diagnostic.is_error())
        });
        diagnostics
    }
}

/// The mods at the path `target`, or else the mod of that name, or else all the mods under the folder at that path.
fn mods_named_by<'a>(game: &'a Game, target: &str) -> Vec<&'a Mod> {
    let path = files::real_path(Path::new(target));
    let name = normalise(target);
    let homes = game.mods.iter().filter_map(|entry| Some((entry, entry.package.provenance.path()?, path.as_deref()?)));
    let mut found: Vec<&Mod> = homes.clone().filter(|(_, home, path)| home == path).map(|(entry, ..)| entry).collect();
    if found.is_empty() {
        found.extend(game.mods.iter().find(|entry| *entry.package.name == name));
    }
    if found.is_empty() {
        found.extend(homes.filter(|(_, home, path)| home.starts_with(path)).map(|(entry, ..)| entry));
    }
    found
}

fn no_such_mod(game: &Game, target: &str) -> Diagnostic {
    Diagnostic::error(format!("there is no mod `{target}`"))
        .help("give a mod's name, its folder, or its one .ron or .lua file")
        .suggest(target, game.mods.iter().map(|entry| &*entry.package.name))
}
