//! From files to a registry and a VM, with diagnostics; and the watcher that says when to do it again.
//!
//! A load always gives something to play with. A mod that fails is tried again from its last good
//! source; failing that, it and its dependants are suspended.

mod attempt;
pub mod edits;
mod library;
mod order;
mod package;
mod ron_tree;
pub mod scaffold;
mod text;
mod watch;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use self::{
    attempt::{Attempt, attempt},
    order::Packages,
};
pub use self::{
    library::{Library, Location, is_marked_as_mod, read_file},
    package::{File, Package},
    text::decode,
    watch::Watcher,
};
use crate::{
    diagnostic::{Diagnostic, Name},
    registry::{Registry, Report},
    script::Script,
    storage::Stored,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Loaded,
    /// Its files have errors, and their last good version is loaded.
    Stale,
    Suspended,
    /// By the player's choice, as is one that needs such a mod.
    Off,
}

/// What the player has chosen in the mod list.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Choices {
    pub off: BTreeSet<String>,
    /// Of settings, by `mod:name`. A flag is 0 or 1.
    pub values: BTreeMap<String, f64>,
}

#[derive(Clone, Debug)]
pub struct Mod {
    pub package: Arc<Package>,
    pub status: Status,
    /// The origin of an earlier mod of the same name.
    pub replaces: Option<String>,
}

/// The outcome of a load.
pub struct Loaded {
    pub scripts: LoadedScripts,
    pub registry: Registry,
}

/// What a game keeps of a load, besides the registry, which goes to its world.
pub struct LoadedScripts {
    pub script: Script,
    /// The mods in load order, and then those that are suspended or off.
    pub mods: Vec<Mod>,
    pub report: Report,
    /// The loader for next time.
    pub loader: Loader,
}

/// What loads mods. It remembers the last version of each that worked.
#[derive(Clone, Default)]
pub struct Loader {
    /// By origin, as a broken manifest may have lost the mod its name.
    last_good: BTreeMap<String, Arc<Package>>,
}

impl Loader {
    /// Fails only if no VM can be made.
    pub async fn load(mut self, library: Library, choices: Choices, stored: Stored) -> Result<Loaded, Diagnostic> {
        let mut packages = library.packages.clone();
        let (mut report, mut suspended) = (library.report.clone(), Vec::new());
        let mut off = Vec::new();
        choices
            .off
            .iter()
            .filter(|name| *name != "base")
            .for_each(|name| suspend(&name.as_str().into(), &mut packages, &mut off, &mut Report::new()));
        let Attempt { script, registry, order, .. } = loop {
            let mut attempt = attempt(&packages, &choices, &stored).await?;
            let failed: BTreeSet<Name> =
                attempt.report.iter().filter(|it| it.is_error()).filter_map(|it| it.owner().cloned()).collect();
            report.append(&mut attempt.report);
            // One that fails may only be failing with what it depends on, so those that load first go first.
            let Some(first) = attempt.order.iter().find(|package| failed.contains(&package.name)) else {
                break attempt;
            };
            let is_own_fault = |package: &&Arc<Package>| {
                failed.contains(&package.name)
                    && order::scope_of(package, &packages).dependencies.iter().all(|name| !failed.contains(name))
            };
            let mut culprits: Vec<_> = attempt.order.iter().filter(is_own_fault).collect();
            if culprits.is_empty() {
                culprits.push(first);
            }
            if !self.fall_back(&culprits, &mut packages) {
                culprits
                    .into_iter()
                    .for_each(|package| suspend(&package.name, &mut packages, &mut suspended, &mut report));
            }
        };

        self.last_good.retain(|origin, _| suspended.iter().any(|package| package.origin == *origin));
        self.last_good.extend(order.iter().map(|package| (package.origin.clone(), package.clone())));
        let is_current =
            |package: &Arc<Package>| library.packages.get(&package.name).is_some_and(|it| Arc::ptr_eq(it, package));
        let loaded = order
            .into_iter()
            .map(|package| (if is_current(&package) { Status::Loaded } else { Status::Stale }, package));
        let mods = loaded.chain(suspended.into_iter().map(|package| (Status::Suspended, package)));
        let mods = mods.chain(off.into_iter().map(|package| (Status::Off, package)));
        let mods = mods.map(|(status, package)| Mod {
            replaces: library.replaced.get(&package.name).cloned(),
            package,
            status,
        });
        report.sort_by_cached_key(|diagnostic| (!diagnostic.is_error(), diagnostic.identity()));
        report.dedup_by_key(|diagnostic| diagnostic.identity());
        Ok(Loaded { scripts: LoadedScripts { script, mods: mods.collect(), report, loader: self }, registry })
    }

    /// Puts back the last good version of those that have another. Returns whether any had.
    fn fall_back(&self, culprits: &[&Arc<Package>], packages: &mut Packages) -> bool {
        let earlier = |package: &&Arc<Package>| {
            let good = self.last_good.get(&package.origin).filter(|good| good.fingerprint != package.fingerprint)?;
            Some((package.name.clone(), good.clone()))
        };
        let swaps: Vec<_> = culprits.iter().filter_map(earlier).collect();
        for (name, good) in &swaps {
            packages.remove(name);
            packages.insert(good.name.clone(), good.clone());
        }
        !swaps.is_empty()
    }
}

/// Takes a mod out of `packages`, with all that require it.
fn suspend(name: &Name, packages: &mut Packages, suspended: &mut Vec<Arc<Package>>, report: &mut Report) {
    let Some(package) = packages.remove(name) else { return };
    suspended.push(package);
    let dependants = packages.values().filter(|package| order::required(package).any(|needed| needed == *name));
    for dependant in dependants.map(|package| package.name.clone()).collect::<Vec<_>>() {
        if packages.contains_key(&dependant) {
            report.push(
                Diagnostic::warning(format!("`{dependant}` is suspended, because it depends on `{name}`"))
                    .about(&dependant),
            );
            suspend(&dependant, packages, suspended, report);
        }
    }
}
