//! The player's *preferences*: the choices that last from one game to the next, in `settings.ron` in the data folder.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::{
    controls::Bindings,
    home::{self, Home},
};
use crate::{
    diagnostic::Diagnostic,
    mods::{self, Choices},
    picture::LightQuality,
    platform::files,
};

/// The scales of the interface that a file may ask for. Any other is read as 1.
const USABLE_SCALES: RangeInclusive<f32> = 0.5..=4.0;

/// The contents of `settings.ron`, whose fields have these names.
///
/// Fields that a file lacks take their defaults, and those that this version does not know are passed over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The version of the file's format.
    pub version: u32,
    /// How much the interface is enlarged, on top of the display's own scale.
    pub scale: f32,
    pub light: LightQuality,
    /// How loud the game is, from 0 to 1.
    pub volume: f32,
    pub is_muted: bool,
    /// The brush's width in cells.
    pub brush_size: u32,
    pub square_brush: bool,
    /// The ids of the materials that were chosen last, latest first.
    pub recent: Vec<String>,
    /// Whether the player has ever edited a world, and so no longer needs the hint that says how.
    pub has_seen_hint: bool,
    /// Whether they have been told why a solid has fallen.
    pub has_seen_fall: bool,
    /// Which mods are switched off, and the values of mods' settings.
    pub mods: Choices,
    /// The keys that the player has chosen for mods' controls.
    pub keys: Bindings,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            version: 1,
            scale: 1.0,
            light: LightQuality::Full,
            volume: 0.8,
            is_muted: false,
            brush_size: 9,
            square_brush: false,
            recent: Vec::new(),
            has_seen_hint: false,
            has_seen_fall: false,
            mods: Choices::default(),
            keys: Bindings::new(),
        }
    }
}

impl Preferences {
    /// Reads the preferences, or gives the defaults if there is no file.
    ///
    /// A file that cannot be read is set aside, so that saving does not lose it. The error is a warning that says so.
    pub fn load(home: &Home) -> Result<Self, Diagnostic> {
        let path = Self::path(home);
        if !files::exists(&path) {
            return Ok(Self::default());
        }
        let reason = match Self::read(&path) {
            Ok(preferences) => return Ok(preferences),
            Err(reason) => reason,
        };
        let aside = home.fresh_path(home::ROOT, "unreadable settings", "ron");
        let warning = Diagnostic::warning(format!("cannot read {}: {reason}", path.display()));
        let help = match files::rename(&path, &aside) {
            Ok(()) => format!("it is now {}", aside.display()),
            Err(error) => format!("it cannot be set aside either ({error}), so a change of settings may replace it"),
        };
        Err(warning.help(help))
    }

    /// Writes the preferences, making the data folder if need be.
    pub fn store(&self, home: &Home) -> Result<(), Diagnostic> {
        home.folder(home::ROOT);
        let text = ron::ser::to_string_pretty(self, PrettyConfig::default())
            .map_err(|error| Diagnostic::error(error.to_string()))?;
        files::write_atomically(&Self::path(home), |file| writeln!(file, "{text}"))
    }

    fn path(home: &Home) -> PathBuf {
        home.0.join("settings.ron")
    }

    /// Reads a file, or says why it cannot be read.
    fn read(path: &Path) -> Result<Self, String> {
        let bytes = files::read(path).map_err(|error| error.to_string())?;
        let source = mods::decode("", &bytes, &"".into()).map_err(|error| error.message().to_owned())?;
        let mut preferences: Self = ron::from_str(&source.text).map_err(|error| error.to_string())?;
        if !USABLE_SCALES.contains(&preferences.scale) {
            preferences.scale = 1.0;
        }
        if !(0.0..=1.0).contains(&preferences.volume) {
            preferences.volume = Self::default().volume;
        }
        Ok(preferences)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_settings_open_whole_and_survive_being_stored() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home(folder.path().into());
        std::fs::write(Preferences::path(&home), include_str!("../../tests/fixtures/settings-v1.ron")).unwrap();
        let settings = Preferences::load(&home).unwrap();
        assert_eq!(settings.scale, 1.5);
        assert_eq!(settings.brush_size, 21);
        assert!(settings.square_brush);
        assert!(settings.has_seen_hint);
        assert_eq!(settings.recent, ["base:lava", "base:sand"]);
        assert!(settings.mods.off.contains("kitchen") && settings.mods.values["fading:ticks"] == 120.0);
        settings.store(&home).unwrap();
        assert_eq!(Preferences::load(&home).unwrap(), settings);
    }

    #[test]
    fn no_mangled_settings_panic_the_game() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home(folder.path().into());
        let whole = include_bytes!("../../tests/fixtures/settings-v1.ron");
        let mut refused = 0;
        for file in crate::mangling::mangled(whole, 100) {
            std::fs::write(Preferences::path(&home), file).unwrap();
            refused += usize::from(Preferences::read(&Preferences::path(&home)).is_err());
        }
        assert!(refused > 10);
    }

    #[test]
    fn unreadable_settings_are_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home(folder.path().into());
        std::fs::write(Preferences::path(&home), "(scale: ").unwrap();
        assert!(Preferences::load(&home).unwrap_err().to_string().contains("unreadable settings 1.ron"));
        assert_eq!(Preferences::load(&home).unwrap(), Preferences::default());
    }
}
