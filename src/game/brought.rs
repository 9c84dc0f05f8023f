//! The mods and settings that a world has brought with it, in its save's [`Roster`].

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::{
    diagnostic::Diagnostic,
    mods::{self, BUILT_IN, Choices, Library, Packages, Provenance},
    registry::Report,
    save::Roster,
};

/// What to do with the mods that a save carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SavedMods {
    /// Each is used unless the player has a mod of its name.
    #[default]
    UnlessInstalled,
    Always,
    Never,
}

/// A world's roster, ready for use. The default is that of a world which has brought nothing.
#[derive(Clone, Default)]
pub struct Brought {
    pub roster: Option<Arc<Roster>>,
    /// The file that it was read from. It is `None` for a roster that came from the history, or was made for a stamp.
    pub file: Option<PathBuf>,
    /// The mods in the roster's pack.
    pub carried: Packages,
    /// The mods and the settings that the player has chosen for since, which the roster no longer decides.
    pub(super) overruled: BTreeSet<String>,
}

impl Brought {
    /// Unpacks a roster's mods.
    pub fn new(roster: Option<Arc<Roster>>, file: &Path) -> Result<Self, Diagnostic> {
        let source = file.file_name().unwrap_or_default().to_string_lossy();
        let mut carried = Packages::new();
        if let Some(roster) = roster.as_ref().filter(|roster| !roster.pack.is_empty()) {
            for package in mods::read_zip(&roster.pack, "", &source, &Provenance::Save, &mut Report::new())? {
                // A mod that the roster does not name would run without the player being told.
                if roster.mods.iter().any(|saved| *saved.name == *package.name) {
                    carried.insert(package.name.clone(), Arc::new(package));
                }
            }
        }
        Ok(Self { roster, file: Some(file.into()), carried, overruled: BTreeSet::new() })
    }

    /// The mods to load, given those that are `installed`.
    pub fn library(&self, installed: &Library) -> Library {
        let mut library = installed.clone();
        let Some(roster) = &self.roster else { return library };
        for saved in &roster.mods {
            let wanted = if saved.is_built_in { BUILT_IN.get(&*saved.name) } else { self.carried.get(&*saved.name) };
            let Some(wanted) = wanted else { continue };
            let takes_place = installed.packages.get(&wanted.name).is_none_or(|own| {
                let may_replace = roster.is_preferred || (!saved.is_built_in && own.is_as_built_in());
                may_replace && own.digest() != wanted.digest()
            });
            if takes_place {
                library.add(wanted.clone());
            }
        }
        library
    }

    /// The choices that are in force, given the player's `own`. What was given with `--set` still comes first.
    pub fn choices(&self, own: &Choices) -> Choices {
        let mut choices = own.clone();
        let Some(roster) = &self.roster else { return choices };
        let decides = |id: &String| !self.overruled.contains(id);
        choices.off.extend(roster.off.iter().filter(|name| decides(name)).cloned());
        for saved in &roster.mods {
            if decides(&saved.name) {
                choices.off.remove(&saved.name);
            }
            for setting in &saved.settings {
                let id = format!("{}:{}", saved.name, setting.name);
                if decides(&id) {
                    choices.values.remove(&id);
                    choices.texts.remove(&id);
                    if !setting.is_default {
                        choices.typed.entry(id).or_insert_with(|| setting.value.clone());
                    }
                }
            }
        }
        choices
    }

    /// Whether this is what a snapshot with `roster` was taken under.
    pub fn is_of(&self, roster: &Option<Arc<Roster>>) -> bool {
        self.roster.as_ref().map(Arc::as_ptr) == roster.as_ref().map(Arc::as_ptr)
    }
}
