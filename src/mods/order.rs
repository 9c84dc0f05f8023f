//! The order in which mods load: each after its dependencies, and otherwise by name.
//!
//! A mod *requires* the base mod and those that its manifest lists under `depends`. Its *dependencies* are the mods
//! that it requires or lists under `optional`, as far as they are present.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    listing::Mod,
    package::{Package, Packages},
    requirement::Requirement,
};
use crate::{
    diagnostic::{Diagnostic, Name},
    registry::{
        At, Report,
        names::{BASE, Scope},
        read::items,
    },
};

/// The mods that have no place in the order yet, each with its dependencies.
type Waiting<'a> = BTreeMap<&'a Name, Vec<Name>>;

/// The names in one of a manifest's lists, normalised.
fn names_in(list: &Option<At<Vec<At<Name>>>>) -> impl Iterator<Item = Name> {
    items(list).iter().map(|written| Requirement::read(written).name)
}

/// The mods that a mod cannot load without.
pub fn required(package: &Package) -> impl Iterator<Item = Name> {
    let base = if *package.name == *BASE { None } else { Some(BASE.into()) };
    names_in(&package.manifest.depends).chain(base)
}

/// A mod's dependencies among `packages`, and those of its optional mods that are not there.
pub fn scope_of(package: &Package, packages: &Packages) -> Scope {
    let mut dependencies: BTreeSet<Name> = required(package).filter(|name| packages.contains_key(name)).collect();
    let mut absent = Vec::new();
    for name in names_in(&package.manifest.optional) {
        if packages.contains_key(&name) {
            dependencies.insert(name);
        } else {
            absent.push(name);
        }
    }
    Scope { dependencies: dependencies.into_iter().collect(), absent }
}

/// These `packages`, and after them all that they require among `mods` and that is not built in.
pub fn with_dependencies(packages: &[Arc<Package>], mods: &[Mod]) -> Vec<Arc<Package>> {
    let mut all = packages.to_vec();
    let mut next = 0;
    while let Some(package) = all.get(next).cloned() {
        for name in required(&package) {
            let found = mods.iter().map(|listed| &listed.package).find(|other| other.name == name);
            if all.iter().all(|other| other.name != name) {
                all.extend(found.filter(|other| !other.is_as_built_in()).cloned());
            }
        }
        next += 1;
    }
    all
}

/// Puts all of `packages` in order. Missing dependencies and cycles are reported. Mods in a cycle come last, with those
/// that depend on them.
pub fn load_order<'a>(packages: &'a Packages, report: &mut Report) -> Vec<&'a Arc<Package>> {
    let mut waiting = Waiting::new();
    for package in packages.values() {
        report_missing(package, packages, report);
        waiting.insert(&package.name, scope_of(package, packages).dependencies);
    }

    let mut order = Vec::new();
    while let Some(next) = first_ready(&waiting) {
        waiting.remove(next);
        order.push(&packages[next]);
    }

    if let Some(cycle) = find_cycle(&waiting) {
        report_cycle(&cycle, packages, report);
    }
    order.extend(waiting.into_keys().map(|name| &packages[name]));
    order
}

/// The first mod, by name, that waits for no other.
fn first_ready<'a>(waiting: &Waiting<'a>) -> Option<&'a Name> {
    let is_ready = |name: &&Name| !waiting[name].iter().any(|dependency| waiting.contains_key(dependency));
    waiting.keys().copied().find(is_ready)
}

/// Reports each mod that `package` lists under `depends` and that is not among `packages`, and each that is too old.
fn report_missing(package: &Package, packages: &Packages, report: &mut Report) {
    for (list, is_optional) in [(&package.manifest.depends, false), (&package.manifest.optional, true)] {
        for written in items(list) {
            let requirement = Requirement::read(written);
            let name = &requirement.name;
            let error = match packages.get(name) {
                Some(other) => requirement.check(&package.name, &other.version()).err(),
                None if is_optional => None,
                None => {
                    let message = format!("`{}` depends on the mod `{name}`, which is not installed", package.name);
                    let error = Diagnostic::error(message).suggest(name, packages.keys().map(|other| &**other));
                    let has_other_sign = name.contains(['=', '<', '>', '^', '~']);
                    Some(if has_other_sign { error.help("a version is asked for as \"lib >= 2.0\"") } else { error })
                }
            };
            report.extend(error.map(|error| error.at(&written.place).about(&package.name)));
        }
    }
}

/// Finds a cycle among mods of which none is ready, and lists it with its first mod again at the end. Each of them
/// waits for another, so following them from any one leads into a cycle.
fn find_cycle<'a>(waiting: &'a Waiting) -> Option<Vec<&'a Name>> {
    let mut current = *waiting.keys().next()?;
    let mut path = Vec::new();
    loop {
        let earlier_visit = path.iter().position(|&name| name == current);
        path.push(current);
        if let Some(cycle_start) = earlier_visit {
            return Some(path.split_off(cycle_start));
        }
        current = waiting[current].iter().find(|name| waiting.contains_key(name))?;
    }
}

/// Reports a cycle at each place where a manifest names the next mod in it.
fn report_cycle(cycle: &[&Name], packages: &Packages, report: &mut Report) {
    let names: Vec<&str> = cycle.iter().map(|&name| &**name).collect();
    let message = format!("mods depend on one another in a cycle: {}", names.join(" -> "));
    for (&dependant, &dependency) in cycle.iter().zip(&cycle[1..]) {
        let manifest = &packages[dependant].manifest;
        let mut declared = items(&manifest.depends).iter().chain(items(&manifest.optional));
        if let Some(name) = declared.find(|written| Requirement::read(written).name == *dependency) {
            report.push(Diagnostic::error(&message).at(&name.place).about(dependant));
        }
    }
}
