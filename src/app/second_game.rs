//! The *second game* does what would keep the window waiting, such as to draw thumbnails and to run tests. It belongs to an
//! [assistant](crate::platform::assistant), and has the same mods as the player's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    diagnostic::Diagnostic,
    game::{Game, Options},
    mods::{Choices, Location},
    script::log,
};

/// As much of a game's options as can be sent to an assistant.
#[derive(Clone, Serialize, Deserialize)]
pub struct Recipe {
    locations: Vec<Location>,
    choices: Choices,
    typed: BTreeMap<String, String>,
    seed: u64,
}

impl Recipe {
    pub fn of(game: &Game) -> Self {
        let Options { locations, choices, world, .. } = game.options.clone();
        Self { locations, typed: choices.typed.clone(), choices, seed: world.seed }
    }

    /// Starts the second game, from the mods' files as they are now.
    pub fn start(self) -> Result<Game, Diagnostic> {
        // What its mods print is kept out of the player's terminal.
        log::mute();
        let choices = Choices { typed: self.typed, ..self.choices };
        Game::new(Options { locations: self.locations, choices, ..Options::default() }.threads(1).seed(self.seed))
    }
}
