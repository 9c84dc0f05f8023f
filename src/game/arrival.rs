//! An *arrival* is what the player is told when a save has been opened: what came with it, and how their game differs
//! from the one that made it.

use std::sync::Arc;

use super::Game;
use crate::{
    diagnostic::Diagnostic,
    mods::{BUILT_IN, Package},
    save::SavedMod,
    script::player::plain_text,
};

/// Each list but the first is of phrases that name one thing.
#[derive(Default)]
pub struct Arrival {
    /// The mods that run from the save.
    pub guests: Vec<Arc<Package>>,
    /// The player's mods that are used, though the save had other versions of them.
    pub differing: Vec<String>,
    /// The mods that the save names, and that are not to be had.
    pub missing: Vec<String>,
    /// The settings that are not at their defaults.
    pub settings: Vec<String>,
    /// The built-in mods that the save has switched off.
    pub off: Vec<String>,
    /// The mods that the save has switched on, though the player has them off.
    pub on: Vec<String>,
    /// The player's mods that are on, though the save did not have them.
    pub extra: Vec<String>,
}

/// A mod's name with its version, if it has one.
pub fn name_and_version(name: &str, version: &str) -> String {
    plain_text(format!("{name} {version}").trim_end()).to_string()
}

impl Game {
    /// Compares the mods that are loaded with those of the save that this world came from.
    pub(crate) fn arrival(&self) -> Arrival {
        let Some(roster) = &self.brought.roster else { return Arrival::default() };
        let mut arrival = Arrival { guests: self.guests().cloned().collect(), ..Arrival::default() };
        for saved in &roster.mods {
            let name = name_and_version(&saved.name, &saved.version);
            match self.mods.iter().find(|listed| *listed.package.name == *saved.name) {
                None => arrival.missing.push(name),
                Some(listed) if self.is_other_version(&listed.package, saved) => arrival.differing.push(name),
                Some(_) => {}
            }
            for setting in saved.settings.iter().filter(|setting| !setting.is_default) {
                let phrase = format!("{}:{} = {}", saved.name, setting.name, setting.value);
                arrival.settings.push(plain_text(&phrase).to_string());
            }
        }
        arrival.off = roster.off.iter().filter(|name| BUILT_IN.contains_key(name.as_str())).cloned().collect();
        arrival.on = self.options.choices.off.difference(&self.choices().off).cloned().collect();
        let is_named = |package: &Package| roster.mods.iter().any(|saved| *saved.name == *package.name);
        let extra = self.running_mods().filter(|package| !is_named(package) && !package.is_as_built_in());
        arrival.extra = extra.map(|package| package.name.to_string()).collect();
        arrival
    }

    fn is_other_version(&self, used: &Package, saved: &SavedMod) -> bool {
        match self.brought.carried.get(&used.name) {
            Some(carried) => carried.digest() != used.digest(),
            None => *used.version() != *saved.version || (saved.is_built_in && !used.is_as_built_in()),
        }
    }
}

/// A sentence that ends in a list, unless the list is empty.
fn sentence(opening: &str, list: &[String]) -> Option<String> {
    (!list.is_empty()).then(|| format!("{opening}: {}", list.join(", ")))
}

impl Arrival {
    /// What came with the save, as sentences with no capital or full stop.
    pub fn notes(&self) -> Vec<String> {
        let guests = Vec::from_iter(self.guests.iter().map(|guest| name_and_version(&guest.name, &guest.version())));
        sentence("these mods run from the save", &guests).into_iter().chain(self.notes_on_choices()).collect()
    }

    /// The notes that are not about guests.
    pub fn notes_on_choices(&self) -> impl Iterator<Item = String> {
        let sentences = [
            sentence("the save's settings apply", &self.settings),
            sentence("the save has these mods off", &self.off),
            sentence("the save has these mods on, which you have off", &self.on),
            sentence("your own mods are on too, which the save did not have", &self.extra),
        ];
        sentences.into_iter().flatten()
    }

    /// Why the world may not go on as it would have for whoever saved it.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let differing = sentence("your own versions are used, which differ from the save's", &self.differing)
            .map(|message| Diagnostic::warning(message).help("`--saved-mods` uses the save's"));
        let missing = sentence("the save was made with mods that are not here", &self.missing).map(Diagnostic::warning);
        differing.into_iter().chain(missing).collect()
    }
}
