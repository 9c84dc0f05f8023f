//! Which mods a save of the world names in its [`Roster`], and which it carries.

use std::sync::Arc;

use super::Game;
use crate::{
    mods::{Mod, Package, Provenance, Status},
    save::{Roster, SavedMod, SavedSetting},
};

impl Game {
    /// The mods that a save of this world must carry.
    pub(crate) fn mods_to_carry(&self) -> Vec<Arc<Package>> {
        self.mods_to_name().into_iter().filter(|package| !package.is_as_built_in()).collect()
    }

    /// The mods that a save of this world is to open with. A guest that is suspended may only lack what the player's own
    /// mods have replaced, so then the save keeps all that the world came with.
    fn mods_to_name(&self) -> Vec<Arc<Package>> {
        let mut packages = Vec::from_iter(self.running_mods().cloned());
        let is_let_down =
            |listed: &Mod| listed.status == Status::Suspended && listed.package.provenance == Provenance::Save;
        if self.mods.iter().any(is_let_down) {
            packages.retain(|package| !self.brought.carried.contains_key(&package.name));
            packages.extend(self.brought.carried.values().cloned());
        }
        packages
    }

    /// The roster for a save of this world, with no pack yet.
    pub(crate) fn roster(&self) -> Roster {
        let settings = &self.script.host.borrow().offers.settings;
        let describe = |package: &Arc<Package>| SavedMod {
            name: package.name.to_string(),
            version: package.version().to_string(),
            is_built_in: package.is_as_built_in(),
            settings: (settings.iter().filter(|setting| setting.owner == package.name))
                .map(|setting| SavedSetting {
                    name: setting.name.to_string(),
                    value: setting.value.to_string(),
                    is_default: setting.value == setting.default,
                })
                .collect(),
        };
        let off = self.mods.iter().filter(|listed| listed.status == Status::Off && listed.package.is_as_built_in());
        let mut mods = Vec::from_iter(self.mods_to_name().iter().map(describe));
        // What is known of a mod that cannot run here is passed on, for a game in which it can.
        for saved in self.brought.roster.iter().flat_map(|roster| &roster.mods) {
            let status =
                self.mods.iter().find(|listed| *listed.package.name == *saved.name).map(|listed| listed.status);
            if matches!(status, None | Some(Status::Suspended)) {
                mods.retain(|other| other.name != saved.name);
                mods.push(saved.clone());
            }
        }
        Roster { mods, off: off.map(|listed| listed.package.name.to_string()).collect(), ..Roster::default() }
    }
}
