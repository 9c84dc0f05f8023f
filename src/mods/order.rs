//! Load order: dependencies first, then name.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::package::Package;
use crate::{
    diagnostic::{Diagnostic, Name},
    registry::{
        At, Report,
        names::{BASE, Scope, normalise},
        read::items,
    },
};

pub type Packages = BTreeMap<Name, Arc<Package>>;

fn names(list: &Option<At<Vec<At<Name>>>>) -> impl Iterator<Item = Name> {
    items(list).iter().map(|name| normalise(name).into())
}

/// The mods that it cannot load without.
pub fn required(package: &Package) -> impl Iterator<Item = Name> {
    names(&package.manifest.depends).chain((*package.name != *BASE).then(|| BASE.into()))
}

pub fn scope_of(package: &Package, packages: &Packages) -> Scope {
    let (present, absent): (Vec<_>, _) =
        names(&package.manifest.optional).partition(|name| packages.contains_key(name));
    let dependencies: BTreeSet<Name> =
        required(package).chain(present).filter(|name| packages.contains_key(name)).collect();
    Scope { dependencies: dependencies.into_iter().collect(), absent }
}

/// Missing dependencies and cycles are reported. Mods in a cycle come last.
pub fn load_order<'a>(packages: &'a Packages, report: &mut Report) -> Vec<&'a Arc<Package>> {
    let mut waiting: BTreeMap<&Name, Vec<Name>> = BTreeMap::new();
    for package in packages.values() {
        for name in items(&package.manifest.depends).iter().filter(|name| !packages.contains_key(&*normalise(name))) {
            let error = Diagnostic::error(format!(
                "`{}` depends on the mod `{}`, which is not installed",
                package.name, name.value
            ));
            report.push(error.at(&name.place).about(&package.name).suggest(name, packages.keys().map(|name| &**name)));
        }
        waiting.insert(&package.name, scope_of(package, packages).dependencies);
    }
    let mut order = Vec::new();
    while let Some((&next, _)) = waiting.iter().find(|(_, needs)| needs.iter().all(|name| !waiting.contains_key(name)))
    {
        waiting.remove(next);
        order.push(&packages[next]);
    }
    if let Some((&first, _)) = waiting.first_key_value() {
        report_cycle(first, &waiting, packages, report);
    }
    order.extend(waiting.into_keys().map(|name| &packages[name]));
    order
}

/// Every mod in `waiting` waits for another, so following them from any one leads into a cycle.
fn report_cycle(start: &Name, waiting: &BTreeMap<&Name, Vec<Name>>, packages: &Packages, report: &mut Report) {
    let mut path = vec![start];
    let cycle_start = loop {
        let Some(next) = waiting[path[path.len() - 1]].iter().find(|name| waiting.contains_key(name)) else { return };
        let seen = path.iter().position(|&name| name == next);
        path.push(next);
        if let Some(seen) = seen {
            break seen;
        }
    };
    let cycle = &path[cycle_start..];
    let message = format!(
        "mods depend on one another in a cycle: {}",
        cycle.iter().map(|name| &***name).collect::<Vec<_>>().join(" -> ")
    );
    for pair in cycle.windows(2) {
        let manifest = &packages[pair[0]].manifest;
        let mut declared = items(&manifest.depends).iter().chain(items(&manifest.optional));
        if let Some(name) = declared.find(|name| normalise(name) == **pair[1]) {
            report.push(Diagnostic::error(&message).at(&name.place).about(pair[0]));
        }
    }
}
