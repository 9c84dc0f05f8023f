//! The mod list: what became of each mod, and what the player has chosen there.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::package::Package;
use crate::script::offers::SettingValue;

/// What a load has done with a mod.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is loaded from its files as they are now.
    Loaded,
    /// Its files have errors, and their last good version is loaded.
    Stale,
    /// It is left out, because it has errors or requires a mod that is suspended.
    Suspended,
    /// It is left out, because the player has turned off either it or a mod that it requires.
    Off,
}

/// One entry of the mod list.
#[derive(Clone, Debug)]
pub struct Mod {
    pub package: Arc<Package>,
    pub status: Status,
    /// The origin of an earlier mod of the same name, whose place this one has taken.
    pub replaces: Option<String>,
}

impl Choices {
    /// Gives the setting `id` a value.
    pub fn set(&mut self, id: String, value: &SettingValue) {
        self.typed.remove(&id);
        match value {
            SettingValue::Number(number) => _ = self.values.insert(id, *number),
            SettingValue::Flag(flag) => _ = self.values.insert(id, f64::from(*flag)),
            SettingValue::Text(text) => _ = self.texts.insert(id, text.to_string()),
        }
    }
}

/// What the player has chosen in the mod list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    /// The names of the mods that are turned off.
    pub off: BTreeSet<String>,
    /// The values of mods' settings, by `mod:name`. A flag is 0 or 1.
    pub values: BTreeMap<String, f64>,
    /// The values of the settings that are text.
    pub texts: BTreeMap<String, String>,
    /// The values that were given with `--set`, as they were typed. They come before the others, and are not kept.
    #[serde(skip)]
    pub typed: BTreeMap<String, String>,
}
