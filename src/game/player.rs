//! What passes between the player and the mods outside a tick: clicks, tools and buttons, and pictures and sound.

use image::RgbImage;

use super::Game;
use crate::{
    diagnostic::{Diagnostic, Name},
    picture::Picture,
    registry::Color,
    script::{
        offers::{OptionValues, SettingKind, SettingValue},
        player::ToolUse,
    },
    sound::{Ear, Note},
    world::{Noises, Pos, figures::Drawing, shapes::Rect},
};

impl Game {
    /// Clicks a cell, which runs its `on_click` hooks.
    pub(crate) fn click(&mut self, at: Pos) {
        self.edit(|world, script| script.hooks().click(world, at));
    }

    /// Uses a mod's tool once.
    pub(crate) fn use_tool(&mut self, usage: &ToolUse) -> Result<(), Diagnostic> {
        self.edit(|world, script| script.hooks().use_tool(world, usage))
    }

    /// Presses a mod's button, and returns the id of the scene that it asks for, if any.
    pub(crate) fn press(&mut self, id: &str, values: &OptionValues) -> Result<Option<Name>, Diagnostic> {
        self.edit(|world, script| script.hooks().press(world, id, values))?;
        Ok(self.script.host.borrow_mut().player.wanted_scene.take())
    }

    /// What the mods draw over `bounds`, with the view whose id is `view` if there is such a view.
    pub(crate) fn draw(&mut self, view: Option<&str>, bounds: Rect) -> Drawing {
        self.script.hooks().draw(&mut self.world, view, bounds)
    }

    /// What the mods say of a cell. It is empty if they say nothing.
    pub(crate) fn describe(&mut self, at: Pos) -> Name {
        self.script.hooks().describe(&mut self.world, at)
    }

    /// Brings a picture up to date, on the game's threads, and returns the areas that may have changed.
    pub(crate) fn paint(&self, picture: &mut Picture) -> Vec<Rect> {
        picture.paint(&self.world, &self.cues(), Some(&self.pipeline.borrow().pool))
    }

    /// Brings a picture of the whole world up to date, with what the mods draw, and returns a copy of it.
    pub(crate) fn photograph(&mut self, picture: &mut Picture, view: Option<&str>) -> RgbImage {
        picture.drawing = self.draw(view, self.world.bounds());
        self.paint(picture);
        picture.to_image()
    }

    /// The notes of the tick that has just run, as they are heard from `view`.
    pub(crate) fn listen(&self, ear: &mut Ear, view: Rect) -> Vec<Note> {
        ear.hear_murmur(&self.world, view);
        ear.notes(self.take_noises(), view)
    }

    /// Takes the noises that have not been listened to.
    pub(crate) fn take_noises(&self) -> Noises {
        self.cues.borrow_mut().take_noises()
    }

    /// Fails if a value that was typed on the command line is for no setting, or does not fit its setting.
    pub(crate) fn check_typed_settings(&self) -> Result<(), Diagnostic> {
        let settings = &self.script.host.borrow().offers.settings;
        let registry = self.world.registry();
        for (id, text) in &self.options.choices.typed {
            let Some(setting) = settings.iter().find(|setting| setting.id() == *id) else {
                // A mod that has failed has no settings, and its own error says more.
                if self.report.iter().any(|problem| problem.is_error()) {
                    continue;
                }
                let ids: Vec<String> = settings.iter().map(|setting| setting.id()).collect();
                let error = Diagnostic::error(format!("--set names `{id}`, but no mod has that setting"));
                return Err(error.suggest(id, ids.iter().map(String::as_str)));
            };
            if let SettingValue::Text(text) = setting.parse(text)? {
                match setting.kind_in(registry) {
                    SettingKind::Material if setting.choices.is_empty() => {
                        _ = registry.resolve(&text, &setting.owner)?
                    }
                    SettingKind::Color => _ = Color::parse(&text)?,
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
