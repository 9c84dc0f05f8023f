//! Lists what is on each of the library's shelves.

use std::{path::Path, time::SystemTime};

use serde::{Deserialize, Serialize};

use crate::{
    app::{
        autosave,
        home::{self, Home},
    },
    game::Game,
    platform::{clock, files},
    registry::names::sentence_case,
    save,
};

const MINUTES_PER_HOUR: u64 = 60;
const MINUTES_PER_DAY: u64 = 24 * MINUTES_PER_HOUR;

/// One of the library's tabs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    /// The scenes that mods offer.
    Scenes,
    /// The worlds that were saved by name or shared, and then the autosaves.
    Saves,
    /// The stamps that were kept, and PNGs in the same folder.
    Stamps,
}

/// A scene, a save or a stamp on a shelf.
pub struct Entry {
    pub source: Source,
    /// The words under its picture.
    pub title: String,
    /// The text of its tooltip.
    pub description: String,
}

/// What an entry opens. Its thumbnail is kept under this, so a file that is written again gets a new one.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    /// A scene's id, or a file's path.
    pub name: String,
    /// When the file was written. A scene has no such time.
    pub modified: Option<SystemTime>,
}

impl Shelf {
    pub const ALL: [Self; 3] = [Self::Scenes, Self::Saves, Self::Stamps];

    pub fn title(self) -> &'static str {
        match self {
            Self::Scenes => "Scenes",
            Self::Saves => "Saves",
            Self::Stamps => "Stamps",
        }
    }

    pub fn hint_when_empty(self) -> &'static str {
        match self {
            Self::Scenes | Self::Saves => "Nothing is saved yet.",
            Self::Stamps => "Select part of the world and keep it as a stamp, or import a PNG.",
        }
    }

    /// The shelf's entries. The files of each folder are listed newest first.
    pub fn list(self, game: &Game, home: &Home) -> Vec<Entry> {
        match self {
            Self::Scenes => list_scenes(game),
            Self::Saves => {
                let mut entries = list_files(home, home::SAVES, &[save::EXTENSION, "png"]);
                entries.extend(list_files(home, autosave::FOLDER, &[save::EXTENSION]));
                entries
            }
            Self::Stamps => list_files(home, home::STAMPS, &[save::EXTENSION, "png"]),
        }
    }
}

fn list_scenes(game: &Game) -> Vec<Entry> {
    let mut entries = Vec::new();
    for scene in game.scenes().into_iter().rev() {
        entries.push(Entry {
            title: sentence_case(scene.name()).to_string(),
            description: scene.description(),
            source: Source { name: scene.id, modified: None },
        });
    }
    entries
}

fn list_files(home: &Home, folder: &str, extensions: &[&str]) -> Vec<Entry> {
    let are_autosaves = folder == autosave::FOLDER;
    home.files(folder, extensions).iter().map(|path| entry_of_file(path, are_autosaves)).collect()
}

/// The entry of a file. An autosave's name would mean nothing to the player, so it goes by its age.
fn entry_of_file(path: &Path, is_autosave: bool) -> Entry {
    let modified = files::modified(path);
    let age = describe_age(modified);
    let title = if is_autosave {
        format!("Autosave, {age}")
    } else {
        path.file_stem().unwrap_or_default().to_string_lossy().into()
    };
    let name = path.display().to_string();
    Entry { title, description: format!("{name}\n{age}"), source: Source { name, modified } }
}

/// Says how long ago a time was. Hours and days are used from two upward, so that neither needs a singular.
fn describe_age(time: Option<SystemTime>) -> String {
    let age = time.map(clock::age_of).unwrap_or_default();
    let minutes = age.as_secs() / 60;
    if minutes < 2 * MINUTES_PER_HOUR {
        format!("{minutes} min ago")
    } else if minutes < 2 * MINUTES_PER_DAY {
        format!("{} hours ago", minutes / MINUTES_PER_HOUR)
    } else {
        format!("{} days ago", minutes / MINUTES_PER_DAY)
    }
}
