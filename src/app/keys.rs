//! From keys to actions. Letters go by the character typed, so that they work on any keyboard layout.

use macroquad::miniquad::KeyCode;

use super::{action::Action, gui::Keystroke, library::Shelf, quitting::Quit, tools::Tool};
use crate::{picture::CellLens, platform::IS_WEB, world::stamp::Turn};

/// The states of the window that change what a letter means.
#[derive(Clone, Copy)]
pub struct KeyMode {
    /// Inside a deep zone, only the tools that work there can be chosen.
    pub is_inside: bool,
    /// While a stamp is being pasted, R, F and D turn it.
    pub is_pasting: bool,
    /// In play mode, what is typed is for the mods, and so is Backspace.
    pub is_playing: bool,
}

/// What a keystroke asks for, if anything.
pub fn action_of(keystroke: Keystroke, mode: KeyMode) -> Option<Action> {
    match keystroke {
        Keystroke::Typed(_) | Keystroke::Plain(KeyCode::Backspace) if mode.is_playing => None,
        Keystroke::Typed(character) => action_of_character(character, mode),
        Keystroke::Command { letter, shift } => action_of_command_key(letter, shift),
        Keystroke::Plain(key) => action_of_plain_key(key),
    }
}

/// Whether the game itself has a use for the key that a mod's control calls `name`.
pub fn is_taken(name: &str) -> bool {
    let character = match name {
        // These move the view, or use the tool.
        "Left" | "Right" | "Up" | "Down" | "0" | "Minus" | "MouseLeft" | "MouseRight" => return true,
        "Backspace" => return true,
        "Space" => Some(' '),
        "Period" => Some('.'),
        _ => name.to_ascii_lowercase().parse().ok(),
    };
    let mode = KeyMode { is_inside: false, is_pasting: false, is_playing: false };
    character.is_some_and(|character| action_of_character(character, mode).is_some())
}

fn action_of_character(character: char, mode: KeyMode) -> Option<Action> {
    let action = match character {
        'r' if mode.is_pasting => Action::Turn(Turn::Clockwise),
        'f' if mode.is_pasting => Action::Turn(Turn::FlipAcross),
        'd' if mode.is_pasting => Action::Turn(Turn::FlipDown),
        ' ' => Action::TogglePause,
        'n' | '.' => Action::Step,
        '[' => Action::ResizeBrush { larger: false },
        ']' => Action::ResizeBrush { larger: true },
        '<' => Action::ChangeSpeed { faster: false },
        '>' => Action::ChangeSpeed { faster: true },
        'u' => Action::TurnMaterial(Turn::Clockwise),
        'y' => Action::TurnMaterial(Turn::FlipAcross),
        'q' => Action::ToggleSquare,
        'p' => Action::ToggleReplace,
        'w' if !mode.is_inside => Action::TogglePin,
        '/' => Action::Search,
        '?' => Action::ToggleHelp,
        '1' => Action::Look(CellLens::Natural),
        '2' => Action::Look(CellLens::Heat),
        '3' => Action::Look(CellLens::Charge),
        '5' => Action::Look(CellLens::Pressure),
        '4' => Action::ToggleAwake,
        _ => {
            let listing = Tool::available(mode.is_inside).find(|listing| listing.key == character)?;
            Action::ChooseTool(listing.tool)
        }
    };
    Some(action)
}

/// The action of a key that was pressed with Ctrl, or on a Mac with Cmd.
fn action_of_command_key(letter: char, shift: bool) -> Option<Action> {
    let action = match letter {
        'z' if !shift => Action::Undo,
        'z' | 'y' => Action::Redo,
        'c' => Action::Copy,
        'x' => Action::Cut,
        'v' => Action::Paste,
        'a' => Action::SelectAll,
        's' if !shift => Action::SaveAgain,
        's' => Action::AskSaveName,
        'o' => Action::Browse(Shelf::Saves),
        'e' => Action::AskShare,
        'n' => Action::AskNewWorld,
        'f' => Action::Search,
        'q' if !IS_WEB => Action::Quit(Quit::Autosaving),
        _ => return None,
    };
    Some(action)
}

fn action_of_plain_key(key: KeyCode) -> Option<Action> {
    let action = match key {
        KeyCode::Tab => Action::ToggleInside,
        KeyCode::Escape => Action::Cancel,
        // On a Mac, the key that is marked delete is this second one.
        KeyCode::Delete | KeyCode::Backspace => Action::Delete,
        KeyCode::F1 => Action::ToggleHelp,
        KeyCode::F2 => Action::ToggleEncyclopedia,
        KeyCode::F3 => Action::ToggleWorkbench,
        KeyCode::F4 => Action::ToggleLibrary,
        KeyCode::F5 => Action::TogglePlayMode,
        KeyCode::F8 => Action::ToggleMute,
        KeyCode::F9 => Action::ToggleRecording,
        KeyCode::F12 => Action::Screenshot,
        _ => return None,
    };
    Some(action)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backspace_belongs_to_the_game_or_to_the_mods_but_never_to_both() {
        let action = |is_playing| {
            action_of(Keystroke::Plain(KeyCode::Backspace), KeyMode { is_inside: false, is_pasting: false, is_playing })
        };
        assert!(matches!(action(false), Some(Action::Delete)) && is_taken("Backspace"));
        assert!(action(true).is_none());
    }
}
