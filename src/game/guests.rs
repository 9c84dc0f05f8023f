//! The mods and settings that a world has brought with it, in its save's [`Roster`].
//!
//! A *guest* is a mod that runs from a save, for that world only. It is loaded as any other is, into the same sandbox.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::Game;
use crate::{
    diagnostic::{Diagnostic, Name},
    mods::{self, BUILT_IN, Choices, Library, Mod, Package, Packages, Provenance, Status},
    registry::Report,
    save::{Roster, SavedMod, SavedSetting},
};

/// What to do with the mods that a save carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// The file that it was read from, or what errors are to call that.
    pub file: PathBuf,
    /// The mods in the roster's pack.
    pub carried: Packages,
    /// The mods and the settings that the player has chosen for since, which the roster no longer decides.
    overruled: BTreeSet<String>,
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
        Ok(Self { roster, file: file.into(), carried, overruled: BTreeSet::new() })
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

impl Game {
    /// Which mods are off, and the values of settings, as they are for this world.
    pub(crate) fn choices(&self) -> Choices {
        self.brought.choices(&self.options.choices)
    }

    /// Makes the player's own whatever differs between `wanted` and [`choices`](Self::choices), for the next load.
    pub(crate) fn choose(&mut self, wanted: &Choices) {
        let before = self.choices();
        let (own, overruled) = (&mut self.options.choices, &mut self.brought.overruled);
        for name in before.off.symmetric_difference(&wanted.off) {
            overruled.insert(name.clone());
            own.off.remove(name);
            own.off.extend(wanted.off.get(name).cloned());
        }
        for (id, value) in wanted.values.iter().filter(|&(id, value)| before.values.get(id) != Some(value)) {
            own.values.insert(id.clone(), *value);
            overruled.insert(id.clone());
        }
        for (id, text) in wanted.texts.iter().filter(|&(id, text)| before.texts.get(id) != Some(text)) {
            own.texts.insert(id.clone(), text.clone());
            overruled.insert(id.clone());
        }
        own.typed.retain(|id, _| wanted.typed.contains_key(id));
    }

    /// The mods that are on, in load order.
    pub(crate) fn running_mods(&self) -> impl Iterator<Item = &Arc<Package>> {
        let running = self.mods.iter().filter(|listed| matches!(listed.status, Status::Loaded | Status::Stale));
        running.map(|listed| &listed.package)
    }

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

    /// The mods that are running from a save.
    pub(crate) fn guests(&self) -> impl Iterator<Item = &Arc<Package>> {
        self.running_mods().filter(|package| package.provenance == Provenance::Save)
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

    /// What a new world takes from this one if the scene or the generator `id` makes it: a guest's needs its mod.
    pub(crate) fn brought_for(&self, id: &str) -> Brought {
        let owner = id.split(':').next().unwrap_or_default();
        if self.guests().any(|guest| *guest.name == *owner) { self.brought.clone() } else { Brought::default() }
    }

    /// Loads the mods again with other guests and settings, unless they are the same.
    pub(crate) fn bring(&mut self, roster: &Option<Arc<Roster>>) -> Result<(), Diagnostic> {
        if !self.brought.is_of(roster) {
            let brought = Brought::new(roster.clone(), Path::new("the save"))?;
            self.brought = Brought { overruled: std::mem::take(&mut self.brought.overruled), ..brought };
            self.reload_now();
        }
        Ok(())
    }

    /// Adds to this world's guests the mods of a stamp that it lacks, with their settings, and returns them.
    pub(crate) fn invite(&mut self, of_stamp: &Brought) -> Result<Vec<Arc<Package>>, Diagnostic> {
        let mut newcomers = of_stamp.carried.clone();
        newcomers.retain(|name, _| self.mods.iter().all(|listed| listed.package.name != *name));
        if newcomers.is_empty() {
            return Ok(Vec::new());
        }
        let mut roster = self.roster();
        roster.mods.retain(|saved| !newcomers.contains_key(&*saved.name));
        let saved = of_stamp.roster.iter().flat_map(|roster| &roster.mods);
        roster.mods.extend(saved.filter(|saved| newcomers.contains_key(&*saved.name)).cloned());
        roster.pack = mods::pack(&Vec::from_iter(self.brought.carried.values().chain(newcomers.values()).cloned()))?;
        roster.is_preferred = self.brought.roster.as_ref().is_some_and(|roster| roster.is_preferred);
        self.bring(&Some(Arc::new(roster)))?;
        Ok(newcomers.into_values().collect())
    }

    /// Installs a guest in the folder of mods `shelf`. From the next load on it is the player's own.
    pub(crate) fn keep_guest(&mut self, name: &str, shelf: &Path) -> Result<(), Diagnostic> {
        let Some(guest) = self.guests().find(|guest| *guest.name == *name) else { return Ok(()) };
        mods::keep(guest, shelf, &self.library)?;
        self.rescan_mods();
        Ok(())
    }

    /// Copies the mods at `path` to the folder of mods `shelf`, for the next load, and returns their names.
    pub(crate) fn install_mods(&mut self, path: &Path, shelf: &Path) -> Result<Vec<Name>, Diagnostic> {
        self.rescan_mods();
        let names = mods::install(path, shelf, &self.library)?;
        self.rescan_mods();
        Ok(names)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Options,
        game::{Command, unpack_mods},
        save,
        script::offers::SettingValue,
    };

    const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/shared-v2.silt");

    fn guest_names(game: &Game) -> String {
        Vec::from_iter(game.guests().map(|guest| &*guest.name)).join(" ")
    }

    fn rate(game: &Game) -> SettingValue {
        game.script.host.borrow().offers.settings.iter().find(|it| it.id() == "swamp:rate").unwrap().value.clone()
    }

    #[test]
    fn guests_come_and_go_with_undo_and_a_new_world_and_history_holds_one_pack() {
        let mut game = Game::new(Options::default().threads(1)).unwrap();
        game.checkpoint();
        game.open(SHARED).unwrap();
        let (first, second) = (game.snapshot(), game.snapshot());
        assert!(Arc::ptr_eq(&first.roster.unwrap(), &second.roster.unwrap()));
        let hash = game.hash();
        game.undo().unwrap();
        assert_eq!(guest_names(&game), "");
        game.redo().unwrap();
        assert_eq!((guest_names(&game).as_str(), game.hash()), ("lib swamp thick", hash));
        game.apply(Command::NewWorld(Default::default())).unwrap();
        assert_eq!(guest_names(&game), "");
    }

    #[test]
    fn a_saves_choices_apply_to_its_world_until_the_player_makes_others() {
        let mut options = Options::default().threads(1);
        options.choices.off.insert("kitchen".into());
        options.choices.values.insert("swamp:rate".into(), 7.0);
        let mut game = Game::new(options.clone()).unwrap();
        game.open(SHARED).unwrap();
        assert!(rate(&game) == SettingValue::Number(2.0) && game.running_mods().any(|it| &*it.name == "kitchen"));
        assert_eq!(game.options.choices, options.choices);

        let mut wanted = game.choices();
        wanted.set("swamp:rate".into(), &SettingValue::Number(5.0));
        wanted.off.insert("thick".into());
        game.choose(&wanted);
        game.reload_now();
        assert_eq!((rate(&game), guest_names(&game).as_str()), (SettingValue::Number(5.0), "lib swamp"));
        assert!(game.choices().typed.contains_key("swamp:drip") && game.options.choices.typed.is_empty());
    }

    #[test]
    fn a_stamp_brings_its_mods_which_can_be_kept_beside_a_file_of_their_name() {
        let shelf = tempfile::tempdir().unwrap();
        let mut sender = Game::new(Options::default().threads(1)).unwrap();
        sender.open(SHARED).unwrap();
        let path = shelf.path().join("stamp.silt");
        sender.save_stamp(&path, sender.world()).unwrap();

        let mut game = Game::new(Options::default().threads(1).mods(shelf.path())).unwrap();
        let (of_stamp, _) = unpack_mods(&mut save::read(&path).unwrap(), &path, SavedMods::default());
        assert_eq!(game.invite(&of_stamp).unwrap().len(), 3);
        assert_eq!(rate(&game), SettingValue::Number(2.0));

        std::fs::write(shelf.path().join("swamp.zip"), "something else").unwrap();
        game.keep_guest("swamp", shelf.path()).unwrap();
        game.reload_now();
        assert_eq!(guest_names(&game), "lib thick");
        assert!(game.running_mods().any(|it| &*it.name == "swamp") && game.arrival().differing.is_empty());
        assert_eq!(std::fs::read(shelf.path().join("swamp.zip")).unwrap(), b"something else");
    }
}
