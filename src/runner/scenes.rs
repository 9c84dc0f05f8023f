//! Finding scenes, and scripts that are given by their path.

use std::{path::Path, sync::Arc};

use crate::{
    diagnostic::{Diagnostic, Name, Source},
    game::Game,
    mods::{self, File, Status},
    registry::names::normalise,
};

pub struct Scene {
    /// `mod:name`.
    pub id: String,
    owner: Name,
    file: File,
}

impl Scene {
    pub fn name(&self) -> &str {
        &self.id[self.owner.len() + 1..]
    }

    /// The comment on its first line.
    pub fn description(&self) -> String {
        let first_line = self
            .source()
            .ok()
            .and_then(|source| Some(source.text.lines().next()?.strip_prefix("--")?.trim().to_owned()));
        first_line.unwrap_or_default()
    }

    pub fn source(&self) -> Result<Arc<Source>, Diagnostic> {
        mods::decode(&self.file.path, &self.file.bytes, &self.owner)
    }
}

pub fn is_save(path: &str) -> bool {
    Path::new(path).extension().is_some_and(|it| it.eq_ignore_ascii_case(crate::save::EXTENSION))
}

/// The folder of the mod whose `scenes` or `tests` a file is in.
pub fn enclosing_mod(file: &Path) -> Option<std::path::PathBuf> {
    let file = file.canonicalize().ok()?;
    let folder = file.ancestors().find(|folder| folder.ends_with("scenes") || folder.ends_with("tests"))?.parent()?;
    let has_definitions = || {
        folder.read_dir().into_iter().flatten().flatten().any(|it| it.path().extension().is_some_and(|it| it == "ron"))
    };
    (mods::is_marked_as_mod(folder) || has_definitions()).then(|| folder.to_owned())
}

impl Game {
    /// In load order.
    pub(crate) fn scenes(&self) -> Vec<Scene> {
        let packages =
            self.mods.iter().filter(|it| matches!(it.status, Status::Loaded | Status::Stale)).map(|it| &it.package);
        let scenes = packages.flat_map(|package| {
            let scene = |(name, file): (&str, &File)| Scene {
                id: format!("{}:{}", package.name, normalise(name)),
                owner: package.name.clone(),
                file: file.clone(),
            };
            package.scripts_in("scenes/").map(scene)
        });
        scenes.collect()
    }

    /// A Lua file. If it is in a loaded mod's folder, names mean what they do in that mod.
    pub(crate) fn script_at(&self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        let file = mods::read_file(path)?;
        let real_path = path.canonicalize().unwrap_or_default();
        let home =
            self.mods.iter().find(|it| it.package.path.as_ref().is_some_and(|folder| real_path.starts_with(folder)));
        mods::decode(&file.path, &file.bytes, &home.map(|it| it.package.name.clone()).unwrap_or_default())
    }

    /// By a scene's name or id, or a file's path.
    pub(crate) fn find_scene(&self, wanted: &str) -> Result<Arc<Source>, Diagnostic> {
        let (scenes, name, path) = (self.scenes(), normalise(wanted), Path::new(wanted));
        let found: Vec<&Scene> = scenes.iter().filter(|scene| scene.id == name || scene.name() == name).collect();
        match found[..] {
            [scene] => scene.source(),
            [first, second, ..] => {
                Err(Diagnostic::error(format!("`{wanted}` could be `{}` or `{}`", first.id, second.id)))
            }
            [] if path.is_file() || path.extension().is_some() => self.script_at(path),
            [] => Err(Diagnostic::error(format!("unknown scene `{wanted}`"))
                .help("`siltworks list` shows the scenes that there are")
                .suggest(wanted, scenes.iter().map(Scene::name))),
        }
    }

    /// Replaces the world with a scene or a save, and returns warnings. On an error the world stays.
    pub(crate) fn open_any(&mut self, wanted: &str) -> Result<Vec<Diagnostic>, Diagnostic> {
        if is_save(wanted) {
            self.open(wanted)
        } else {
            self.open_scene(&self.find_scene(wanted)?).map(|()| Vec::new())
        }
    }

    /// Replaces the world with the one that a scene makes. If the scene fails, the world stays.
    fn open_scene(&mut self, scene: &Arc<Source>) -> Result<(), Diagnostic> {
        let previous = self.restart()?;
        self.run_script(scene, Vec::new()).map(drop).inspect_err(|_| self.script = previous)
    }
}
