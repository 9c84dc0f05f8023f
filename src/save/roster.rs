//! A *roster* is what a save says of the mods that it was made with. It is no part of the hash.

use serde::{Deserialize, Serialize};

use super::sections::Sections;
use crate::{
    limits,
    world::{
        Section,
        codec::{Checked, Decoder, require},
    },
};

/// The [`Roster`], less its pack.
pub const ROSTER: Section = Section { tag: *b"ROST", version: 1 };
/// The pack, as the bytes of a zip.
pub const PACK: Section = Section { tag: *b"PACK", version: 1 };

/// The mods of a save.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Roster {
    /// The mods that were on, in load order.
    pub mods: Vec<SavedMod>,
    /// The built-in mods that were switched off.
    pub off: Vec<String>,
    /// Whether the file is a piece to paste, and not a world to open.
    pub is_stamp: bool,
    /// Whether the pack is a file of its own, at [`pack_beside`](super::pack_beside).
    pub has_pack_beside: bool,
    /// A zip of the mods that are not built in. It is empty if there are none.
    #[serde(skip)]
    pub pack: Vec<u8>,
    /// Whether these mods are to be used in place of installed ones. That is chosen when the save is opened.
    #[serde(skip)]
    pub is_preferred: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct SavedMod {
    pub name: String,
    /// It is empty if the mod gives none.
    pub version: String,
    pub is_built_in: bool,
    pub settings: Vec<SavedSetting>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedSetting {
    pub name: String,
    /// It is written as for `--set`.
    pub value: String,
    pub is_default: bool,
}

/// Reads the roster of a save. One from before there were any has none.
pub fn read(sections: &Sections) -> Checked<Option<Roster>> {
    let Some(section) = sections.get(&ROSTER.tag) else { return Ok(None) };
    let mut roster = read_roster(&mut Decoder::new(&section.bytes))?;
    if let Some(pack) = sections.get(&PACK.tag) {
        require(pack.bytes.len() <= limits::PACK_BYTES, "the size of its mods")?;
        roster.pack = pack.bytes.clone();
    }
    Ok(Some(roster))
}

/// Reads the fields of a [`Roster`] one by one, in their order, so that its lists can be kept within the limits.
fn read_roster(decoder: &mut Decoder) -> Checked<Roster> {
    Ok(Roster {
        mods: read_list(decoder, limits::MODS, read_mod)?,
        off: read_list(decoder, limits::MODS, |decoder| decoder.read())?,
        is_stamp: decoder.read()?,
        has_pack_beside: decoder.read()?,
        ..Roster::default()
    })
}

fn read_mod(decoder: &mut Decoder) -> Checked<SavedMod> {
    Ok(SavedMod {
        name: decoder.read()?,
        version: decoder.read()?,
        is_built_in: decoder.read()?,
        settings: read_list(decoder, limits::OFFERS, |decoder| decoder.read())?,
    })
}

/// Reads a list, and keeps the first `most` of its items. No game could use the rest, and an item takes many times as
/// much memory as it has bytes in the file.
fn read_list<T>(decoder: &mut Decoder, most: usize, read_item: fn(&mut Decoder) -> Checked<T>) -> Checked<Vec<T>> {
    let mut items = Vec::new();
    for _ in 0..decoder.read::<usize>()? {
        let item = read_item(decoder)?;
        if items.len() < most {
            items.push(item);
        }
    }
    Ok(items)
}
