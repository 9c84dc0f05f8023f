//! Loads as many mods as can be loaded, by trying again without what has failed.
//!
//! Each [`Attempt`] loads a whole set of mods into a fresh VM, so a mod that fails leaves nothing behind. The
//! *culprits* of an attempt are the mods that its errors are blamed on. Before the next attempt, those that have a last
//! good version are put back to it. If none has, they are all suspended, along with their dependants.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    attempt::{Attempt, attempt},
    library::Library,
    listing::{Choices, Mod, Status},
    order::{required, scope_of},
    package::{Package, Packages, Provenance},
};
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
    registry::{Registry, Report, names::BASE},
    script::Script,
    storage::Stored,
};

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
    /// The diagnostics of all the attempts, each once, with the errors first.
    pub report: Report,
    /// The loader for next time.
    pub loader: Loader,
}

/// What loads mods. It remembers the last version of each that worked.
#[derive(Clone, Default)]
pub struct Loader {
    /// Those versions by origin, since a broken manifest may have lost the mod its name.
    last_good: BTreeMap<String, Arc<Package>>,
}

impl Loader {
    /// Loads a library's mods, whose storage starts as `stored`. It fails only if no VM can be made.
    pub async fn load(mut self, library: Library, choices: Choices, stored: Stored) -> Result<Loaded, Diagnostic> {
        let mut packages = library.packages.clone();
        let mut report = library.report.clone();
        let off = take_out_turned_off(&choices, &mut packages);
        let mut suspended = Vec::new();

        let Attempt { script, registry, order, .. } = loop {
            let mut attempt = attempt(&packages, &choices, &stored).await?;
            let culprits = culprits_of(&attempt, &packages);
            for package in &attempt.order {
                excuse_if_let_down(package, &library, &mut attempt.report);
            }
            report.append(&mut attempt.report);
            if culprits.is_empty() {
                break attempt;
            }
            let fallbacks = self.fallbacks_for(&culprits);
            if fallbacks.is_empty() {
                for culprit in &culprits {
                    take_out(&culprit.name, &mut packages, &mut suspended, &mut report);
                }
            }
            for fallback in fallbacks {
                packages.remove(&fallback.failed_name);
                packages.insert(fallback.last_good.name.clone(), fallback.last_good);
            }
        };

        self.remember(&order, &suspended);
        let mods = mod_list(&library, order, suspended, off);
        report.sort_by_cached_key(|diagnostic| (!diagnostic.is_error(), diagnostic.identity()));
        report.dedup_by_key(|diagnostic| diagnostic.identity());
        let report = shortened(report);
        Ok(Loaded { scripts: LoadedScripts { script, mods, report, loader: self }, registry })
    }

    /// A fallback for each of `culprits` whose last good version is not the one that has just failed.
    fn fallbacks_for(&self, culprits: &[Arc<Package>]) -> Vec<Fallback> {
        let mut fallbacks = Vec::new();
        for culprit in culprits {
            if let Some(last_good) = self.last_good.get(&culprit.origin)
                && last_good.fingerprint != culprit.fingerprint
            {
                fallbacks.push(Fallback { failed_name: culprit.name.clone(), last_good: last_good.clone() });
            }
        }
        fallbacks
    }

    /// Notes the packages that have loaded as good. It keeps what it had of suspended mods, and forgets all others.
    fn remember(&mut self, loaded: &[Arc<Package>], suspended: &[Arc<Package>]) {
        self.last_good.retain(|origin, _| suspended.iter().any(|package| package.origin == *origin));
        for package in loaded {
            self.last_good.insert(package.origin.clone(), package.clone());
        }
    }
}

/// Keeps the first few errors and warnings of each mod, and puts a count in place of the rest.
fn shortened(report: Report) -> Report {
    // The counts are by mod, and by whether they are of errors.
    let mut counts = BTreeMap::<(Name, bool), usize>::new();
    let mut kept = Report::new();
    for diagnostic in report {
        if let Some(owner) = diagnostic.owner() {
            let count = counts.entry((owner.clone(), diagnostic.is_error())).or_default();
            *count += 1;
            if *count > limits::DIAGNOSTICS {
                continue;
            }
        }
        kept.push(diagnostic);
    }
    for ((owner, are_errors), count) in counts {
        if count > limits::DIAGNOSTICS {
            kept.push(summary_of_rest(&owner, are_errors, count - limits::DIAGNOSTICS));
        }
    }
    kept.sort_by_key(|diagnostic| !diagnostic.is_error());
    kept
}

/// Says how many of a mod's errors, or of its warnings, are left out.
fn summary_of_rest(owner: &Name, are_errors: bool, left_out: usize) -> Diagnostic {
    let noun = if are_errors { "error" } else { "warning" };
    let message = if left_out == 1 {
        format!("`{owner}` has 1 more {noun}, which is not shown")
    } else {
        format!("`{owner}` has {left_out} more {noun}s, which are not shown")
    };
    if are_errors { Diagnostic::error(message) } else { Diagnostic::warning(message) }.about(owner)
}

/// An earlier version of a mod, to load in place of one that has failed.
struct Fallback {
    /// The name of the version that has failed, which may not be that of the earlier one.
    failed_name: Name,
    last_good: Arc<Package>,
}

/// The mods to blame for an attempt's errors, in load order. There are none if no mod has an error.
fn culprits_of(attempt: &Attempt, packages: &Packages) -> Vec<Arc<Package>> {
    let errors = attempt.report.iter().filter(|diagnostic| diagnostic.is_error());
    let failed_names: BTreeSet<&Name> = errors.filter_map(Diagnostic::owner).collect();
    let failed: Vec<&Arc<Package>> =
        attempt.order.iter().filter(|package| failed_names.contains(&package.name)).collect();

    // A mod may only be failing with what it depends on, so it is not blamed while any of those has failed.
    let mut culprits = Vec::new();
    for &package in &failed {
        if !scope_of(package, packages).dependencies.iter().any(|name| failed_names.contains(name)) {
            culprits.push(package.clone());
        }
    }
    // In a cycle each depends on another that has failed. Then the one that loads first goes first.
    if culprits.is_empty()
        && let Some(&first) = failed.first()
    {
        culprits.push(first.clone());
    }
    culprits
}

/// Puts one warning in place of a built-in mod's errors, if a mod that it uses has been replaced. The player cannot mend
/// those errors, and their own mod may only have a name that a later release has given to a built-in one.
fn excuse_if_let_down(package: &Package, library: &Library, report: &mut Report) {
    let is_its_own = |diagnostic: &Diagnostic| diagnostic.owner() == Some(&package.name);
    if package.provenance != Provenance::BuiltIn
        || !report.iter().any(|diagnostic| diagnostic.is_error() && is_its_own(diagnostic))
    {
        return;
    }
    let dependencies = scope_of(package, &library.packages).dependencies;
    let Some(replaced) = dependencies.iter().find(|&name| library.replaced.contains_key(name)) else { return };
    report.retain(|diagnostic| !is_its_own(diagnostic));
    let message = format!("`{}` is suspended, because it does not work with the mod `{replaced}`", package.name);
    let help = format!("that replaces the built-in `{replaced}`; rename it to have both");
    report.push(Diagnostic::warning(message).help(help).about(&package.name));
}

/// Takes the mods that the player has turned off out of `packages`, with all that require them, and returns them.
/// The base mod cannot be turned off.
fn take_out_turned_off(choices: &Choices, packages: &mut Packages) -> Vec<Arc<Package>> {
    let mut off = Vec::new();
    let mut unwanted_warnings = Report::new();
    for name in &choices.off {
        if name != BASE {
            take_out(&name.as_str().into(), packages, &mut off, &mut unwanted_warnings);
        }
    }
    off
}

/// Moves a mod from `packages` to `taken`, with all that require it. Each of those dependants gets a warning.
fn take_out(name: &Name, packages: &mut Packages, taken: &mut Vec<Arc<Package>>, report: &mut Report) {
    let Some(package) = packages.remove(name) else { return };
    taken.push(package);
    let dependants: Vec<Name> = packages
        .values()
        .filter(|package| required(package).any(|needed| needed == *name))
        .map(|package| package.name.clone())
        .collect();
    for dependant in dependants {
        // It may have gone already, with an earlier dependant that it requires too.
        if packages.contains_key(&dependant) {
            let message = format!("`{dependant}` is suspended, because it depends on `{name}`");
            report.push(Diagnostic::warning(message).about(&dependant));
            take_out(&dependant, packages, taken, report);
        }
    }
}

/// Lists all the mods of a load, each with its status.
fn mod_list(
    library: &Library,
    loaded: Vec<Arc<Package>>,
    suspended: Vec<Arc<Package>>,
    off: Vec<Arc<Package>>,
) -> Vec<Mod> {
    let entry = |package: Arc<Package>, status: Status| {
        let replaces = library.replaced.get(&package.name).cloned();
        Mod { package, status, replaces }
    };
    let mut mods = Vec::new();
    for package in loaded {
        let is_current = library.packages.get(&package.name).is_some_and(|current| Arc::ptr_eq(current, &package));
        mods.push(entry(package, if is_current { Status::Loaded } else { Status::Stale }));
    }
    mods.extend(suspended.into_iter().map(|package| entry(package, Status::Suspended)));
    mods.extend(off.into_iter().map(|package| entry(package, Status::Off)));
    mods
}
