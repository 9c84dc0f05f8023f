//! Makes the keyboards of all systems and layouts mean the same.
//!
//! A key's code tells where it is on a US keyboard, at least on Windows and macOS. So a shortcut goes by the *character*
//! that comes with its key, which follows the layout.

use macroquad::miniquad::{KeyCode, KeyMods};

/// The keys of the Latin letters, in the alphabet's order.
const LETTER_KEYS: [KeyCode; 26] = {
    use KeyCode::*;
    [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z]
};
/// The letters of the usual Cyrillic layouts, and under each the character that shares its key.
const CYRILLIC: &str = "йцукенгшщзхъїфыівапролдячсмитью";
const LATIN_ON_KEY: &str = "qwertyuiop[]]assdfghjklzxcvbnm.";

/// A press of a key that is meant for the game. A letter's key gives both a `Plain` one and a `Typed` one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keystroke {
    /// A character in lower case, and in Latin if the layout is Cyrillic.
    Typed(char),
    /// A key without Ctrl or Cmd.
    Plain(KeyCode),
    /// Such a character with Ctrl, or on a Mac with Cmd.
    Command { letter: char, shift: bool },
}

/// The character as shortcuts know it.
pub fn plain_form(character: char) -> char {
    let lower = character.to_lowercase().next().unwrap_or(character);
    CYRILLIC
        .chars()
        .zip(LATIN_ON_KEY.chars())
        .find(|&(cyrillic, _)| cyrillic == lower)
        .map_or(lower, |(_, latin)| latin)
}

/// The letter of a character that has come with Ctrl down, and that letter's key. Windows gives a control code for it.
pub fn command_letter(character: char) -> Option<(char, KeyCode)> {
    let index = match plain_form(character) {
        code @ '\u{1}'..='\u{1a}' if cfg!(windows) => code as u8 - 1,
        letter @ 'a'..='z' => letter as u8 - b'a',
        _ => return None,
    };
    Some((char::from(b'a' + index), LETTER_KEYS[usize::from(index)]))
}

pub fn is_letter(key: KeyCode) -> bool {
    LETTER_KEYS.contains(&key)
}

pub fn is_command(modifiers: KeyMods) -> bool {
    modifiers.ctrl || modifiers.logo
}

/// The modifiers once `key` has gone down or up. X11 tells them as they were before that. Ctrl with Alt is how Windows
/// tells of AltGr, which only types.
pub fn modifiers_after(mut modifiers: KeyMods, key: KeyCode, is_down: bool) -> KeyMods {
    match key {
        KeyCode::LeftControl | KeyCode::RightControl => modifiers.ctrl = is_down,
        KeyCode::LeftShift | KeyCode::RightShift => modifiers.shift = is_down,
        KeyCode::LeftSuper | KeyCode::RightSuper => modifiers.logo = is_down,
        _ => {}
    }
    KeyMods { ctrl: modifiers.ctrl && !modifiers.alt, ..modifiers }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_are_the_same_in_any_case_and_in_cyrillic() {
        assert_eq!(CYRILLIC.chars().count(), LATIN_ON_KEY.len());
        assert_eq!(['E', 'у', 'Я', 'ъ', 'ю', '?'].map(plain_form), ['e', 'e', 'z', ']', '.', '?']);
        assert_eq!(['Z', 'я', '7'].map(command_letter), [Some(('z', KeyCode::Z)), Some(('z', KeyCode::Z)), None]);
    }

    #[test]
    fn alt_gr_is_no_command() {
        let both = KeyMods { ctrl: true, alt: true, ..KeyMods::default() };
        assert!(!is_command(modifiers_after(both, KeyCode::Key7, true)));
        assert!(is_command(modifiers_after(KeyMods::default(), KeyCode::LeftControl, true)));
    }
}
