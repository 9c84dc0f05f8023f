//! Changes which guests and settings a world runs with.
//!
//! A *guest* is a mod that runs from a save, for that world only. It is loaded as any other is, into the same sandbox.

use std::{path::Path, sync::Arc};

use super::{Brought, Game};
use crate::{
    diagnostic::Diagnostic,
    mods::{self, Choices, Package, Provenance, Status},
    save::Roster,
};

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

    /// The mods that are running from a save.
    pub(crate) fn guests(&self) -> impl Iterator<Item = &Arc<Package>> {
        self.running_mods().filter(|package| package.provenance == Provenance::Save)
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
            self.brought = Brought { file: None, overruled: std::mem::take(&mut self.brought.overruled), ..brought };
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Options,
        game::{Command, SavedMods, unpack_mods},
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
