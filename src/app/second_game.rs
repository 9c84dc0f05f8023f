//! The *second game* does what would keep the window waiting, such as to draw thumbnails and to run tests. It belongs to an
//! [assistant](crate::platform::assistant), and has the player's mods, with the guests of their world.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    diagnostic::Diagnostic,
    game::{Game, Options, SavedMods},
    mods::{Choices, Location},
    script::log,
};

/// What an assistant needs to start a game like the player's.
#[derive(Serialize, Deserialize)]
pub struct Recipe {
    locations: Vec<Location>,
    choices: Choices,
    /// The values of `--set`, which `choices` leaves behind when it is sent.
    typed: BTreeMap<String, String>,
    saved_mods: SavedMods,
    seed: u64,
    /// The names of the guests, and the zip that they are in. Both are empty if there are none.
    guests: Vec<String>,
    pack: Vec<u8>,
}

impl Recipe {
    pub fn of(game: &Game) -> Self {
        let Options { locations, choices, saved_mods, world, .. } = game.options.clone();
        let guests = Vec::from_iter(game.guests().map(|guest| guest.name.to_string()));
        let pack = match &game.brought.roster {
            Some(roster) if !guests.is_empty() => roster.pack.clone(),
            _ => Vec::new(),
        };
        Self { locations, typed: choices.typed.clone(), choices, saved_mods, seed: world.seed, guests, pack }
    }

    /// Starts the second game, from the mods' files as they are now.
    pub fn start(self) -> Result<Game, Diagnostic> {
        // What its mods print is kept out of the player's terminal.
        log::mute();
        let options = Options {
            locations: self.locations,
            choices: Choices { typed: self.typed, ..self.choices },
            saved_mods: self.saved_mods,
            // The player's game has checked `--set`, which may name a mod that only some save has.
            will_open_save: true,
            ..Options::default()
        };
        let mut game = Game::new(options.threads(1).seed(self.seed))?;
        if !self.guests.is_empty() {
            game.install_in_memory(&self.pack, &self.guests)?;
        }
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Command;

    const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/shared-v2.silt");

    fn second_game_of(game: &Game) -> Game {
        let sent = postcard::to_stdvec(&Recipe::of(game)).unwrap();
        postcard::from_bytes::<Recipe>(&sent).unwrap().start().unwrap()
    }

    #[test]
    fn it_runs_no_saved_mods_if_the_player_has_said_so() {
        let options = Options { saved_mods: SavedMods::Never, ..Options::default() };
        let mut second = second_game_of(&Game::new(options.threads(1)).unwrap());
        second.open_any(SHARED).unwrap();
        assert_eq!(second.guests().count(), 0);
    }

    #[test]
    fn it_keeps_the_guests_through_a_new_world_and_takes_a_setting_for_one() {
        let mut options = Options { will_open_save: true, ..Options::default() };
        options.choices.typed.insert("swamp:rate".into(), "3".into());
        let mut game = Game::new(options.threads(1)).unwrap();
        game.open(SHARED).unwrap();
        let mut second = second_game_of(&game);
        second.apply(Command::NewWorld(Default::default())).unwrap();
        assert!(second.running_mods().any(|package| &*package.name == "swamp"));
    }
}
