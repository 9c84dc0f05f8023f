//! The data folder, and the settings that are kept in it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{
    diagnostic::Diagnostic,
    mods::Choices,
    platform::files::{self, write_atomically},
};

#[derive(Clone)]
pub struct Home(pub PathBuf);

impl Home {
    /// Made if it is not there. If it cannot be, writing to it will say why.
    pub fn folder(&self, name: &str) -> PathBuf {
        let folder = self.0.join(name);
        _ = files::create_folder(&folder);
        folder
    }

    /// The first of `stem 1`, `stem 2` and so on that is free.
    pub fn fresh_path(&self, folder: &str, stem: &str, extension: &str) -> PathBuf {
        let folder = self.folder(folder);
        (1..)
            .map(|number| folder.join(format!("{stem} {number}.{extension}")))
            .find(|path| !files::exists(path))
            .unwrap_or(folder)
    }

    /// Newest first.
    pub fn files(&self, folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
        let is_wanted = |path: &PathBuf| {
            path.extension().is_some_and(|it| extensions.iter().any(|wanted| it.eq_ignore_ascii_case(wanted)))
        };
        let mut paths: Vec<PathBuf> = files::list(&self.0.join(folder)).into_iter().filter(is_wanted).collect();
        paths.sort_by_cached_key(|path| std::cmp::Reverse(files::modified(path)));
        paths
    }

    /// Clears away the half-written files of games that were killed while they saved.
    pub fn remove_abandoned_drafts(&self) {
        files::remove_abandoned_drafts(&self.0);
        for folder in files::list(&self.0) {
            files::remove_abandoned_drafts(&folder);
        }
    }
}

/// Fields that a file lacks take their defaults, and those that this version does not know are passed over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub version: u32,
    /// On top of the display's own.
    pub scale: f32,
    pub brush_size: u32,
    pub square_brush: bool,
    /// Ids, latest first.
    pub recent: Vec<String>,
    pub has_seen_hint: bool,
    pub mods: Choices,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            version: 1,
            scale: 1.0,
            brush_size: 9,
            square_brush: false,
            recent: Vec::new(),
            has_seen_hint: false,
            mods: Choices::default(),
        }
    }
}

impl Preferences {
    fn path(home: &Home) -> PathBuf {
        home.0.join("settings.ron")
    }

    fn read(path: &Path) -> Result<Self, String> {
        let bytes = files::read(path).map_err(|error| error.to_string())?;
        let source = crate::mods::decode("", &bytes, &"".into()).map_err(|error| error.message().to_owned())?;
        let settings: Self = ron::from_str(&source.text).map_err(|error| error.to_string())?;
        Ok(Self { scale: if (0.5..=4.0).contains(&settings.scale) { settings.scale } else { 1.0 }, ..settings })
    }

    /// A file that cannot be read is set aside, so that saving does not lose it.
    pub fn load(home: &Home) -> Result<Self, Diagnostic> {
        let path = Self::path(home);
        if !files::exists(&path) {
            return Ok(Self::default());
        }
        Self::read(&path).map_err(|reason| {
            let aside = home.fresh_path("", "unreadable settings", "ron");
            _ = files::rename(&path, &aside);
            Diagnostic::warning(format!("cannot read {}: {reason}", path.display()))
                .help(format!("it is now {}", aside.display()))
        })
    }

    pub fn store(&self, home: &Home) -> Result<(), Diagnostic> {
        home.folder("");
        let text = ron::ser::to_string_pretty(self, Default::default())
            .map_err(|error| Diagnostic::error(error.to_string()))?;
        write_atomically(&Self::path(home), |file| writeln!(file, "{text}"))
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
        assert_eq!(
            (settings.scale, settings.brush_size, settings.square_brush, settings.has_seen_hint),
            (1.5, 21, true, true)
        );
        assert_eq!(settings.recent, ["base:lava", "base:sand"]);
        assert!(settings.mods.off.contains("kitchen") && settings.mods.values["fading:ticks"] == 120.0);
        settings.store(&home).unwrap();
        assert_eq!(Preferences::load(&home).unwrap(), settings);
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
