//! Finds the mods that there are: those built in, and then those at each location. A later mod replaces an earlier one
//! of the same name.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    package::{Package, Packages},
    reading::{BUILT_IN, is_marked_as_mod, is_zip, read_mods, visible_paths},
};
use crate::{
    diagnostic::{Diagnostic, Name},
    limits,
    registry::Report,
};

/// Somewhere to look for mods. It need not exist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Location {
    /// A folder of mods.
    ModsFolder(PathBuf),
    /// One mod's folder or file.
    Mod(PathBuf),
}

impl Location {
    /// The location for a path that should be one mod, but may be a folder of them.
    pub fn of(path: PathBuf) -> Self {
        if !is_marked_as_mod(&path) && (path.ends_with("mods") || holds_several_mods(&path)) {
            Self::ModsFolder(path)
        } else {
            Self::Mod(path)
        }
    }

    pub fn path(&self) -> &Path {
        let (Self::ModsFolder(path) | Self::Mod(path)) = self;
        path
    }
}

fn holds_several_mods(folder: &Path) -> bool {
    let entries = visible_paths(folder, 1, &mut Report::new());
    entries.iter().filter(|entry| is_marked_as_mod(entry)).count() > 1
}

/// All the mods that were found in one scan.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub packages: Packages,
    /// For each mod that replaces an earlier one of its name, the origin of that one.
    pub replaced: BTreeMap<Name, String>,
    /// What is wrong with files that are in no mod.
    pub report: Report,
}

impl Library {
    /// Reads the built-in mods, and those at `locations`, into memory.
    pub fn scan(locations: &[Location]) -> Self {
        let mut library = Self { packages: BUILT_IN.clone(), ..Self::default() };
        for location in locations {
            match location {
                Location::ModsFolder(folder) if !is_marked_as_mod(folder) => library.add_shelf(folder),
                // What was given as a shelf may turn out to be one mod's own folder.
                Location::ModsFolder(path) | Location::Mod(path) => {
                    let packages = read_mods(path, &mut library.report);
                    library.add_equals(packages);
                }
            }
        }

        let count = library.packages.len();
        if count > limits::MODS {
            let message =
                format!("{count} mods are past the limit of {}: only the built-in ones are loaded", limits::MODS);
            return Self { report: vec![Diagnostic::error(message)], ..Self::scan(&[]) };
        }
        library
    }

    /// A hash that changes when any mod's file does, or the report.
    pub fn fingerprint(&self) -> u64 {
        let of_packages = self.packages.values().map(|package| package.fingerprint);
        let of_report = self.report.iter().map(|diagnostic| xxh3_64(diagnostic.message().as_bytes()));
        of_packages.chain(of_report).fold(0, u64::wrapping_add)
    }

    /// Adds a mod, in place of any other of its name.
    pub fn add(&mut self, package: Arc<Package>) {
        if let Some(earlier) = self.packages.get(&package.name) {
            // A mod that two locations both lead to does not replace itself.
            let is_same_mod = package.provenance.path().is_some() && earlier.provenance == package.provenance;
            if !is_same_mod {
                self.replaced.insert(package.name.clone(), earlier.origin.clone());
            }
        }
        self.packages.insert(package.name.clone(), package);
    }

    /// Adds each mod in a folder.
    fn add_shelf(&mut self, folder: &Path) {
        let paths = visible_paths(folder, 1, &mut self.report);
        let packages = paths.iter().flat_map(|path| read_mods(path, &mut self.report)).collect();
        self.add_equals(packages);
    }

    /// Adds the mods of one location. Two of one name are an error there, since neither is clearly the later.
    fn add_equals(&mut self, mut packages: Vec<Package>) {
        let is_zipped = |package: &Package| package.provenance.path().is_some_and(is_zip);
        packages.sort_by_key(is_zipped);
        let mut origins = BTreeMap::<Name, String>::new();
        for package in packages {
            if let Some(first) = origins.get(&package.name) {
                // A zip is often kept beside the folder that it was unpacked to.
                if is_zipped(&package) && !self.packages.get(&package.name).is_some_and(|first| is_zipped(first)) {
                    let warning =
                        Diagnostic::warning(format!("{} is not loaded, as there is also {first}", package.origin));
                    self.report.push(warning.help("move the zip out of the mods folder"));
                    continue;
                }
                let message = format!("two mods are called `{}`: {first} and {}", package.name, package.origin);
                let error = Diagnostic::error(message).help("rename or remove one; until then the first is loaded");
                self.report.push(error);
                continue;
            }
            origins.insert(package.name.clone(), package.origin.clone());
            self.add(Arc::new(package));
        }
    }
}
