//! The player, as scripts see them: what they hold and point at, and what they are told and shown. None of it is state.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::offers::OptionValues;
use crate::{diagnostic::Name, limits, world::Pos};

/// The ticks in which a mod may say [`limits::MESSAGES`] things.
const MESSAGE_PERIOD: u64 = 60;
/// This many messages wait to be shown. Any more push the oldest out.
const MOST_WAITING: usize = 64;
/// A mod counts as listening for this many ticks after it has asked for a control.
const LISTENING_TICKS: u64 = 30;

/// What the player's hands are doing.
#[derive(Clone, Debug, Default)]
pub struct Hands {
    /// The ids of the controls that are down.
    pub held: BTreeSet<Name>,
    /// The cell under the pointer, if that is over the world.
    pub pointer: Option<Pos>,
    /// Whether there is a window that is not in play mode.
    pub is_building: bool,
}

/// What a mod has asked of the camera.
#[derive(Clone, Copy, Debug)]
pub struct Followed {
    /// The point to keep in the middle, in cells.
    pub point: [f64; 2],
    /// How many rows of cells to show in play mode, if the mod has said.
    pub rows: Option<f32>,
}

/// One use of a mod's tool.
#[derive(Clone, Debug)]
pub struct ToolUse {
    /// The tool's full id.
    pub id: Name,
    pub at: Pos,
    /// The cell where the drag began.
    pub from: Pos,
    /// The brush's radius, in cells.
    pub radius: f64,
    /// The id of the material that is chosen in the palette.
    pub material: Option<Name>,
    pub has_shift: bool,
    /// Whether it is the right button.
    pub is_secondary: bool,
    pub options: OptionValues,
    /// Whether the button is coming up, so that this is for `on_release` and not for `on_use`.
    pub is_release: bool,
}

/// What passes between the player and the scripts.
#[derive(Default)]
pub struct Player {
    /// The hands at the window, as they were sampled for this tick or this frame.
    pub hands: Hands,
    /// What `world.hold` and `world.point` have set.
    pub simulated: Hands,
    /// The messages that have not been shown yet, oldest first.
    pub messages: VecDeque<Name>,
    pub followed: Option<Followed>,
    /// The scene that a button has asked for.
    pub wanted_scene: Option<Name>,
    /// Whether a button's `on_press` is running.
    pub is_pressing: bool,
    /// The tick in which each mod last asked for one of its controls.
    last_asked: BTreeMap<Name, u64>,
    /// The period in which each mod last said something, and how much it said then.
    said: BTreeMap<Name, (u64, usize)>,
}

impl Player {
    /// Whether the control `id` of the mod `owner` is down. It notes that the mod is listening in this `tick`.
    pub fn ask_for(&mut self, id: &str, owner: &Name, tick: u64) -> bool {
        self.last_asked.insert(owner.clone(), tick);
        self.hands.held.contains(id) || self.simulated.held.contains(id)
    }

    /// Whether a mod has lately asked for a control. Only such a mod takes keys from the game in play mode.
    pub fn is_listening(&self, owner: &str, tick: u64) -> bool {
        self.last_asked.get(owner).is_some_and(|&asked| tick.abs_diff(asked) <= LISTENING_TICKS)
    }

    /// The cell under the pointer.
    pub fn pointer(&self) -> Option<Pos> {
        self.hands.pointer.or(self.simulated.pointer)
    }

    /// Passes a mod's message on, unless the mod has said too much of late. Returns whether it did.
    pub fn tell(&mut self, owner: &Name, text: Name, tick: u64) -> bool {
        let (period, count) = self.said.entry(owner.clone()).or_default();
        if *period != tick / MESSAGE_PERIOD {
            (*period, *count) = (tick / MESSAGE_PERIOD, 0);
        }
        if *count == limits::MESSAGES {
            return false;
        }
        *count += 1;
        if self.messages.len() == MOST_WAITING {
            self.messages.pop_front();
        }
        self.messages.push_back(text);
        true
    }

    /// Lets every mod say its fill again. No tick passes while the player uses a tool in a paused game.
    pub fn refill_messages(&mut self) {
        self.said.clear();
    }
}

/// A mod's text as it is shown: cut to the limit, and with no character that a terminal would take for a command.
pub fn plain_text(text: &str) -> Name {
    let harmless = |letter: char| if letter.is_control() && letter != '\n' { ' ' } else { letter };
    text.chars().take(limits::TEXT_LENGTH).map(harmless).collect::<String>().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_64_messages_wait_to_be_shown() {
        let mut player = Player::default();
        for number in 0..65 {
            let name = Name::from(number.to_string());
            assert!(player.tell(&name, name.clone(), 0));
        }
        assert_eq!((player.messages.len(), &*player.messages[0]), (64, "1"));
    }
}
