//! Finding and opening scenes. A *scene* is a Lua file that builds a world.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::driver::Driver;
use crate::{
    diagnostic::{Diagnostic, Name, Source},
    game::{Brought, Game, Opened, Work},
    mods::{self, File, Loaded},
    platform::files,
    registry::names::normalise,
    script::{self, offers::OptionValues},
    storage::Stored,
    world::{World, WorldSettings},
};

/// A file in a mod's `scenes` folder.
pub struct Scene {
    /// Its full id, as `mod:name`.
    pub id: String,
    owner: Name,
    file: File,
    is_built_in: bool,
}

impl Scene {
    /// Its id without the mod's name.
    pub fn name(&self) -> &str {
        &self.id[self.owner.len() + 1..]
    }

    /// The comment on its first line, if there is one.
    pub fn description(&self) -> String {
        let Ok(source) = self.source() else { return String::new() };
        let first_line = source.text.lines().next().unwrap_or_default();
        first_line.strip_prefix("--").unwrap_or_default().trim().to_owned()
    }

    pub fn source(&self) -> Result<Arc<Source>, Diagnostic> {
        mods::decode(&self.file.path, &self.file.bytes, &self.owner)
    }
}

/// Whether a path is that of a save or a shared picture, by its extension.
pub fn is_save(path: &str) -> bool {
    files::has_extension(Path::new(path), &[crate::save::EXTENSION, "png"])
}

/// The folder of the mod whose `scenes` or `tests` a file is in.
pub fn enclosing_mod(file: &Path) -> Option<PathBuf> {
    let file = files::real_path(file)?;
    let folder = file.ancestors().find(|folder| folder.ends_with("scenes") || folder.ends_with("tests"))?.parent()?;
    let has_definitions = files::list(folder).iter().any(|path| path.extension() == Some("ron".as_ref()));
    (has_definitions || mods::is_marked_as_mod(folder)).then(|| folder.to_owned())
}

impl Game {
    /// The scenes of the mods that are loaded, in load order.
    pub(crate) fn scenes(&self) -> Vec<Scene> {
        let mut scenes = Vec::new();
        for package in self.running_mods() {
            let owner = &package.name;
            for (id, file) in package.scenes() {
                scenes.push(Scene {
                    id: id.to_string(),
                    owner: owner.clone(),
                    file: file.clone(),
                    is_built_in: package.is_as_built_in(),
                });
            }
        }
        scenes
    }

    /// Reads a Lua file. If it is in a mod's folder, names mean in it what they do in that mod.
    pub(crate) fn script_at(&self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        let file = mods::read_file(path)?;
        let real_path = files::real_path(path).unwrap_or_default();
        let mut packages = self.mods.iter().map(|loaded| &loaded.package);
        let home =
            packages.find(|package| package.provenance.path().is_some_and(|folder| real_path.starts_with(folder)));
        let owner = home.map(|package| package.name.clone()).unwrap_or_default();
        mods::decode(&file.path, &file.bytes, &owner)
    }

    /// Finds a scene by its name or its id, or else a file by its path.
    pub(crate) fn find_scene(&self, wanted: &str) -> Result<Arc<Source>, Diagnostic> {
        let scenes = self.scenes();
        let name = normalise(wanted);
        let path = Path::new(wanted);
        let mut found: Vec<&Scene> = scenes.iter().filter(|scene| scene.id == name || scene.name() == name).collect();
        // A scene that a later release builds in must not take a name from one of the player's own.
        if found.iter().any(|scene| !scene.is_built_in) {
            found.retain(|scene| !scene.is_built_in);
        }
        match found[..] {
            [scene] => scene.source(),
            [first, second, ..] => {
                Err(Diagnostic::error(format!("`{wanted}` could be `{}` or `{}`", first.id, second.id)))
            }
            [] if files::is_file(path) || path.extension().is_some() => self.script_at(path),
            [] => Err(Diagnostic::error(format!("unknown scene `{wanted}`"))
                .help("`siltworks list` shows the scenes that there are")
                .suggest(wanted, scenes.iter().map(Scene::name))),
        }
    }

    /// Replaces the world with a scene or a save, and returns warnings. On an error the world stays.
    pub(crate) fn open_any(&mut self, wanted: &str) -> Result<Vec<Diagnostic>, Diagnostic> {
        let opened = script::run_to_end(self.opening(wanted)?)?;
        Ok(self.install(opened))
    }

    /// The work of opening a scene or a save.
    pub(crate) fn opening(&self, wanted: &str) -> Result<Work<Opened>, Diagnostic> {
        if is_save(wanted) {
            return Ok(Box::pin(self.opening_save(Path::new(wanted), self.options.saved_mods)?));
        }
        let scene = self.find_scene(wanted)?;
        let driver = Driver::of(self);
        let opening = self.opening_empty(self.options.world, self.brought_for(&scene.owner));
        Ok(Box::pin(async move {
            let mut opened = opening.await?;
            let script = &opened.scripts.script;
            let mut job = script.start_source(&scene, &driver.environment(script, &scene, Vec::new())?)?;
            script.finish(&mut job, Some(&mut opened.world)).await?;
            Ok(opened)
        }))
    }

    /// The work of making a new world, which the generator `id` fills.
    pub(crate) fn generating(&self, settings: WorldSettings, id: Name, values: OptionValues) -> Work<Opened> {
        let opening = self.opening_empty(settings, self.brought_for(&id));
        Box::pin(async move {
            settings.check()?;
            let mut opened = opening.await?;
            let script = &opened.scripts.script;
            let mut job = script.start_generator(&id, values)?;
            script.finish(&mut job, Some(&mut opened.world)).await?;
            Ok(opened)
        })
    }

    /// The work of starting over, with an empty world, empty storage and a new VM.
    pub(super) fn opening_empty(
        &self,
        settings: WorldSettings,
        brought: Brought,
    ) -> impl Future<Output = Result<Opened, Diagnostic>> + use<> {
        let loading = self.loading(&brought, Stored::new());
        async move {
            let Loaded { scripts, registry } = loading.await?;
            Ok(Opened { world: World::new(settings, Arc::new(registry)), scripts, brought, warnings: Vec::new() })
        }
    }
}
