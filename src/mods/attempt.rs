//! One try at loading a set of mods into a fresh VM and registry.
//!
//! A file is *unread* if an error stopped it before its end. What it would have defined is then missing, and an *echo*
//! is a complaint about such a name. Echoes are left out, so that the report shows the cause alone.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    blame::blame_patches,
    listing::Choices,
    order::{load_order, scope_of},
    package::{File, Package, Packages},
};
use crate::{
    diagnostic::{Diagnostic, Name, Place, Topic},
    registry::{Registry, Report},
    script::{Chosen, Modules, Script, Setup, assets::Assets},
    storage::Stored,
};

/// What came of loading a set of mods. The rest is fit to use only if there is no error in `report`.
pub struct Attempt {
    pub script: Script,
    pub registry: Registry,
    /// The mods, in the order that they were loaded.
    pub order: Vec<Arc<Package>>,
    pub report: Report,
}

/// Loads all of `packages`. It goes on past errors, so that all are found at once, and fails only if no VM can be made.
pub async fn attempt(packages: &Packages, choices: &Choices, stored: &Stored) -> Result<Attempt, Diagnostic> {
    let mut report = Report::new();
    let order: Vec<Arc<Package>> = load_order(packages, &mut report).into_iter().cloned().collect();
    let script = Script::new(stored.clone(), setup_for(&order, packages, choices))?;
    // A mod that lacks a dependency would fail in many ways, which would all hide the cause.
    if !report.is_empty() {
        return Ok(Attempt { script, registry: Registry::default(), order, report });
    }

    let libraries: BTreeSet<Name> = order.iter().flat_map(|package| scope_of(package, packages).dependencies).collect();
    let mut unread_files: Vec<&File> = Vec::new();
    for package in &order {
        let is_library = libraries.contains(&package.name);
        report.extend(package.report.iter().filter(|it| !(is_library && it.topic() == Some(&Topic::NotRun))).cloned());
        script.host.borrow_mut().draft.declare_mod(package.name.clone(), scope_of(package, packages));
        unread_files.extend(load_package(package, &script, &mut report).await);
    }
    report.extend(script.finish_loading().await);

    // If there are more definitions than a registry can hold, that is the one error, and nothing is compiled.
    let overflow = script.host.borrow_mut().draft.overflow.take();
    if let Some(error) = overflow {
        return Ok(Attempt { script, registry: Registry::default(), order, report: vec![error] });
    }

    let (registry, compile_report) = compile(&script, &order);
    let unread_texts: Vec<String> =
        unread_files.iter().map(|file| String::from_utf8_lossy(&file.bytes).to_lowercase()).collect();
    report.extend(compile_report.into_iter().filter(|diagnostic| !is_echo(diagnostic, &unread_texts)));
    Ok(Attempt { script, registry, order, report })
}

/// What a VM must be told of `packages`, which are to load in `order`.
fn setup_for(order: &[Arc<Package>], packages: &Packages, choices: &Choices) -> Setup {
    Setup {
        chosen: Chosen { numbers: choices.values.clone(), texts: choices.texts.clone(), typed: choices.typed.clone() },
        images: assets_of(packages.clone(), Package::image, |image| image.as_raw().len()),
        sounds: assets_of(packages.clone(), Package::sound, |clip| size_of_val(&clip.samples[..])),
        versions: order.iter().map(|package| (package.name.clone(), package.version())).collect(),
        scenes: order.iter().flat_map(|package| package.scenes()).map(|(id, _)| id).collect(),
    }
}

/// Adds a mod's RON definitions to the draft of the registry, and then runs its Lua. Returns its unread files.
async fn load_package<'a>(package: &'a Package, script: &Script, report: &mut Report) -> Vec<&'a File> {
    let mut unread_files = Vec::new();
    for (file, parsed) in package.definitions() {
        report.extend_from_slice(&parsed.report);
        match &parsed.tree {
            Some(tree) => script.host.borrow_mut().draft.add_file(tree),
            None => unread_files.push(file),
        }
    }
    if let Err(error) = run_modules(package, script).await {
        report.push(error);
        unread_files.extend(package.modules().map(|(_, file)| file));
    }
    unread_files
}

/// Compiles a mod's Lua modules, if it has any, and runs its `init.lua`.
async fn run_modules(package: &Package, script: &Script) -> Result<(), Diagnostic> {
    let mut modules = Modules::new();
    for (name, file) in package.modules() {
        modules.insert(name.to_owned(), package.source(file)?);
    }
    if modules.is_empty() {
        return Ok(());
    }
    script.load_mod(&package.name, &modules).await
}

/// The files of one kind in some packages, each of which is opened by `decode` and measured by `bytes_of`.
fn assets_of<T: 'static>(
    packages: Packages,
    decode: fn(&Package, &str) -> Result<Arc<T>, Diagnostic>,
    bytes_of: fn(&T) -> usize,
) -> Assets<T> {
    let find_and_decode = move |owner: &Name, path: &str| match packages.get(owner) {
        Some(package) => decode(package, path),
        None => Err(Diagnostic::error(format!("there is no mod to hold `{path}`"))),
    };
    Assets::new(Box::new(find_and_decode), bytes_of)
}

/// Compiles all that the mods have defined. `order` is those mods, in load order.
fn compile(script: &Script, order: &[Arc<Package>]) -> (Registry, Report) {
    let host = &mut *script.host.borrow_mut();
    let mut open_image = |owner: &Name, path: &str| host.images.open(owner, path);
    let (registry, mut report) = host.draft.compile(&mut open_image);
    let patches: Vec<Place> = host.draft.patch_places().cloned().collect();
    blame_patches(&mut report, order, &patches, |left_out| host.draft.faults_without(left_out, &mut open_image));
    (registry, report)
}

/// Whether a diagnostic only complains of a name that an unread file would probably have defined, going by whether
/// the name is in quotes there. `unread_texts` are in lower case.
fn is_echo(diagnostic: &Diagnostic, unread_texts: &[String]) -> bool {
    let Some(Topic::MissingName(name)) = diagnostic.topic() else { return false };
    let bare_name = name.rsplit(':').next().unwrap_or(name);
    let quoted = format!("\"{}\"", bare_name.to_lowercase());
    unread_texts.iter().any(|text| text.contains(&quoted))
}
