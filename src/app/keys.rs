//! From keys to actions. Plain letters go by the character typed, so that they work on any keyboard layout.

use macroquad::miniquad::KeyCode;

use super::{Action, gui::Keystroke, library::Shelf, tools::Tool};
use crate::{picture::CellLens, world::stamp::Turn};

pub fn action_of(keystroke: Keystroke, is_inside: bool, is_pasting: bool) -> Option<Action> {
    Some(match keystroke {
        Keystroke::Typed(letter) => match letter.to_ascii_lowercase() {
            'r' if is_pasting => Action::Turn(Turn::Clockwise),
            'f' if is_pasting => Action::Turn(Turn::FlipAcross),
            'd' if is_pasting => Action::Turn(Turn::FlipDown),
            ' ' => Action::TogglePause,
            'n' | '.' => Action::Step,
            '[' | ']' => Action::ResizeBrush { larger: letter == ']' },
            '<' | '>' => Action::ChangeSpeed { faster: letter == '>' },
            'q' => Action::ToggleSquare,
            'p' => Action::ToggleReplace,
            '/' => Action::Search,
            '?' => Action::ToggleHelp,
            '1' => Action::Look(CellLens::Natural),
            '2' => Action::Look(CellLens::Heat),
            '3' => Action::Look(CellLens::Charge),
            '4' => Action::ToggleAwake,
            letter => Action::ChooseTool(
                Tool::ALL
                    .into_iter()
                    .find(|&(tool, _, key, _)| key == letter && (!is_inside || tool.works_in_depth()))?
                    .0,
            ),
        },
        Keystroke::Command { key, shift } => match key {
            KeyCode::Z if !shift => Action::Undo,
            KeyCode::Z | KeyCode::Y => Action::Redo,
            KeyCode::C => Action::Copy,
            KeyCode::X => Action::Cut,
            KeyCode::V => Action::Paste,
            KeyCode::A => Action::SelectAll,
            KeyCode::S if !shift => Action::SaveAgain,
            KeyCode::S | KeyCode::O => Action::Browse(Shelf::Saves),
            KeyCode::N => Action::AskNewWorld,
            KeyCode::F => Action::Search,
            KeyCode::Q => Action::Quit(super::quitting::Quit::Autosaving),
            _ => return None,
        },
        Keystroke::Plain(key) => match key {
            KeyCode::Tab => Action::ToggleInside,
            KeyCode::Escape => Action::Cancel,
            KeyCode::Delete => Action::Delete,
            KeyCode::F1 => Action::ToggleHelp,
            KeyCode::F2 => Action::ToggleEncyclopedia,
            KeyCode::F3 => Action::ToggleWorkbench,
            KeyCode::F4 => Action::Browse(Shelf::Scenes),
            KeyCode::F9 => Action::ToggleRecording,
            KeyCode::F12 => Action::Screenshot,
            _ => return None,
        },
    })
}
