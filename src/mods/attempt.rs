//! One try at loading a set of mods into a fresh VM and registry.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Choices,
    order::{Packages, load_order, scope_of},
    package::{File, Package},
    ron_tree,
};
use crate::{
    diagnostic::{Diagnostic, Name},
    registry::{Registry, Report},
    script::{Modules, Script},
    storage::Stored,
};

pub struct Attempt {
    pub script: Script,
    pub registry: Registry,
    pub order: Vec<Arc<Package>>,
    /// The rest is fit to use only if there is no error here.
    pub report: Report,
}

/// It goes on past errors, so that all are found at once.
pub async fn attempt(packages: &Packages, choices: &Choices, stored: &Stored) -> Result<Attempt, Diagnostic> {
    let mut report = Report::new();
    let order = load_order(packages, &mut report);
    let script = Script::new(stored.clone())?;
    script.host.borrow_mut().chosen_values = choices.values.clone();
    let mut unread: Vec<&File> = Vec::new();
    for package in &order {
        report.extend_from_slice(&package.report);
        script.host.borrow_mut().draft.declare_mod(package.name.clone(), scope_of(package, packages));
        unread.extend(load_package(package, &script, &mut report).await);
    }
    report.extend(script.finish_loading().await);
    let order: Vec<_> = order.into_iter().cloned().collect();
    let overflow = script.host.borrow_mut().draft.overflow.take();
    if let Some(error) = overflow {
        return Ok(Attempt { script, registry: Registry::default(), order, report: vec![error] });
    }

    let mut images = FxHashMap::default();
    let mut open_image = |owner: &Name, path: &str| {
        images.entry((owner.clone(), path.to_owned())).or_insert_with(|| packages[owner].image(path)).clone()
    };
    let (registry, compiled) = script.host.borrow_mut().draft.compile(&mut open_image);
    let unread: Vec<String> = unread.iter().map(|file| String::from_utf8_lossy(&file.bytes).to_lowercase()).collect();
    report.extend(compiled.into_iter().filter(|diagnostic| !is_echo(diagnostic, &unread)));
    Ok(Attempt { script, registry, order, report })
}

/// Returns the files that could not be read to their end.
async fn load_package<'a>(package: &'a Package, script: &Script, report: &mut Report) -> Vec<&'a File> {
    let mut unread = Vec::new();
    for file in package.definition_files() {
        let source = package.source(file).map_err(|error| report.push(error)).ok();
        match source.and_then(|source| ron_tree::parse(&source, report)) {
            Some(tree) => script.host.borrow_mut().draft.add_file(&tree),
            None => unread.push(file),
        }
    }
    let sources = package.modules().map(|(name, file)| Ok((name.to_owned(), package.source(file)?)));
    let loaded = match sources.collect::<Result<Modules, _>>() {
        Ok(modules) if modules.is_empty() => Ok(()),
        Ok(modules) => script.load_mod(&package.name, &modules).await,
        Err(error) => Err(error),
    };
    if let Err(error) = loaded {
        report.push(error);
        unread.extend(package.modules().map(|(_, file)| file));
    }
    unread
}

/// Whether this only complains of a name that one of the `unread` texts would probably have defined.
fn is_echo(diagnostic: &Diagnostic, unread: &[String]) -> bool {
    let is_about_a_name =
        ["unknown ", "no material carries "].iter().any(|start| diagnostic.message().starts_with(start));
    let name = diagnostic.subject().and_then(|name| name.rsplit(':').next()).filter(|_| is_about_a_name);
    name.is_some_and(|name| unread.iter().any(|text| text.contains(&format!("\"{}\"", name.to_lowercase()))))
}
