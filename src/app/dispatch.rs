//! Does what an [`Action`] asks for.

use std::path::PathBuf;

use super::{App, NamedSave, action::Action, busy::Sequel, home, library::Shelf, tools::Tool};
use crate::{
    diagnostic::Diagnostic,
    game::{Command, Input},
    mods::scaffold,
    platform::session,
    world::WorldSettings,
};

impl App {
    /// Does an action, or holds it back if it must wait for the game's task.
    pub(super) fn act(&mut self, action: Action) -> Result<(), Diagnostic> {
        if self.game.task().is_some() && action.must_wait_for_task() {
            self.busy.hold_back(action);
            return Ok(());
        }
        if action.is_players_edit() {
            self.autosave.note_edit();
            self.preferences.has_seen_hint = true;
            self.has_edited = true;
        }
        match action {
            Action::Edit(command) => self.edit(command)?,
            Action::Checkpoint => self.game.checkpoint(),
            Action::Do(command) => self.game.apply(command)?,
            Action::UseModTool(usage) => self.game.use_tool(&usage)?,
            Action::Press(id, values) => {
                if let Some(scene) = self.game.undoably(|game| game.press(&id, &values))? {
                    self.start_opening(&scene)?;
                    // Opening a scene ends play mode, but a game's own button only starts that game again.
                    if self.controls.is_playing {
                        self.busy.sequel = Some(Sequel::Play);
                    }
                }
            }
            Action::Click(at) => self.game.click(at),
            Action::Undo => self.game.undo()?,
            Action::Redo => self.game.redo()?,
            Action::Rewind(ticks) => {
                self.pace.is_paused = true;
                self.game.rewind(ticks)?;
            }

            Action::TogglePause => self.pace.is_paused = !self.pace.is_paused,
            Action::Step => {
                self.pace.is_paused = true;
                self.game.play_tick(&Input { hands: self.controls.next_tick(), ..Input::default() });
            }
            Action::TogglePlayMode => self.toggle_play_mode(),
            Action::SetSpeed(speed) => self.pace.speed = speed,
            Action::ChangeSpeed { faster } => self.pace.change_speed(faster),

            Action::ChooseTool(tool) => {
                self.end_drags();
                self.tools.choose(tool);
            }
            Action::ChooseMaterial(id) => self.tools.choose_material(id),
            Action::ResizeBrush { larger } => self.tools.resize(larger),
            Action::TurnMaterial(turn) => self.tools.turn_material(turn, self.game.world().registry()),
            Action::ToggleSquare => self.tools.is_square = !self.tools.is_square,
            Action::ToggleReplace => self.tools.replaces = !self.tools.replaces,
            Action::TogglePin => self.tools.pins = !self.tools.pins,
            Action::Search => self.palette.wants_focus = true,

            Action::SelectAll => self.select_all(),
            Action::Copy => self.copy_selection(),
            Action::Cut => self.cut_selection()?,
            Action::Delete => self.delete_selection()?,
            Action::Paste => self.start_pasting(),
            Action::Turn(turn) => self.clipboard.turn(turn, self.game.world().registry())?,
            Action::AskStampName => self.stamp_name.ask(),
            Action::KeepStamp(name) => self.keep_stamp(&name)?,
            Action::TakeStamp(path) => self.take_stamp(&path)?,
            Action::Cancel => self.cancel(),

            Action::ToggleLibrary if self.library.is_open() => self.library.close(),
            Action::ToggleLibrary => self.clear_middle().library.open(Shelf::Scenes),
            Action::Browse(shelf) => self.clear_middle().library.open(shelf),
            Action::AskSaveName => self.clear_middle().library.ask_for_save_name(),
            Action::Open(name) => self.start_opening(&name)?,
            Action::Save(path) => self.save(path)?,
            Action::SaveAgain => self.save_again()?,
            Action::AskNewWorld => {
                let settings = WorldSettings {
                    has_open_top: true,
                    has_collapse: true,
                    has_pressure: true,
                    ..*self.game.world().settings()
                };
                self.new_world.settings = Some(settings);
            }
            Action::Generate(settings, id, values) => {
                self.start_replacing_world(self.game.generating(settings, id, values));
            }
            Action::AskShare => self.share.open(),
            Action::Share(title) => self.write_shared(&title)?,
            Action::Reopen(path, saved_mods) => self.reopen(&path, saved_mods)?,
            Action::Drop(path) => self.take_dropped(path)?,
            Action::Screenshot => self.wants_screenshot = true,
            Action::ToggleRecording => self.toggle_recording(),

            Action::Look(lens) => self.view.picture.lenses.cells = lens,
            Action::ToggleView(id) => self.view.mod_view = (self.view.mod_view.as_ref() != Some(&id)).then_some(id),
            Action::ToggleAwake => self.view.shows_awake = !self.view.shows_awake,
            Action::ToggleInside => self.toggle_inside(),
            Action::SetLight(quality) => self.preferences.light = quality,
            Action::ToggleMute => self.preferences.is_muted = !self.preferences.is_muted,
            Action::SetScale(scale) => self.preferences.scale = scale,
            Action::Notify(text) => self.dialogs.notify(text),
            Action::ToggleHelp if self.dialogs.shows_help => self.dialogs.shows_help = false,
            Action::ToggleHelp => self.clear_middle().dialogs.shows_help = true,
            Action::ToggleEncyclopedia => self.toggle_encyclopedia(),
            Action::Describe(id) => self.clear_middle().encyclopedia.open_at(Some(id)),
            Action::ToggleWorkbench => self.workbench.is_open = !self.workbench.is_open,
            Action::WriteMod => self.workbench.open_code(),
            Action::ShowFiles => session::show_files(),

            Action::OpenForm(id) => self.button_forms.open = Some(id),
            Action::ListKeys => self.controls.shows_list = true,
            Action::Evaluate(lua) => {
                self.game.checkpoint();
                self.game.start_console_line(&lua);
            }
            Action::ChooseMods(choices) => {
                self.game.choose(&choices);
                self.preferences.mods = self.game.options.choices.clone();
                self.game.start_reload();
            }
            Action::Reload => {
                self.game.rescan_mods();
                self.game.start_reload();
            }
            Action::NewMod(name) => self.create_mod(&name)?,
            Action::Install(path) => self.install(&path)?,
            Action::KeepMods(names) => self.keep_mods(names),
            Action::PackMod(name) => self.pack_mod(&name)?,
            Action::Bring(roster) => self.game.bring(&roster)?,

            Action::Quit(how) => self.quit(how),
        }
        Ok(())
    }

    /// Applies a command as one step to undo. A world that it would throw away is autosaved first.
    fn edit(&mut self, command: Command) -> Result<(), Diagnostic> {
        if command.starts_afresh()
            && let Err(error) = self.autosave.start_afresh(&mut self.game, &self.home)
        {
            self.problems.passing.push(error);
        }
        let is_new_world = matches!(command, Command::NewWorld(_));
        self.game.undoably(|game| game.apply(command))?;
        if is_new_world {
            self.begin_world();
        }
        Ok(())
    }

    fn save(&mut self, path: PathBuf) -> Result<(), Diagnostic> {
        let warnings = self.game.save(&path)?;
        self.report_saving(warnings);
        self.dialogs.notify(format!("Saved as {}", path.display()));
        self.last_save = Some(NamedSave { path, lineage: self.game.world().lineage() });
        Ok(())
    }

    /// Saves over the last save if that was of this world, and otherwise opens the library to ask for a name.
    fn save_again(&mut self) -> Result<(), Diagnostic> {
        match &self.last_save {
            Some(last) if last.lineage == self.game.world().lineage() => self.act(Action::Save(last.path.clone()))?,
            _ => self.clear_middle().library.ask_for_save_name(),
        }
        Ok(())
    }

    /// Leaves play mode, or enters it, with the game running and the camera on what it follows.
    pub(super) fn toggle_play_mode(&mut self) {
        self.controls.is_playing = !self.controls.is_playing;
        if self.controls.is_playing {
            self.pace.is_paused = false;
            self.deep.leave();
            self.view.come_close();
            self.dialogs.notify("Play mode: the keys go to the mods. F5 leaves it, and the Mods menu changes them.");
        } else {
            self.dialogs.notify("The keys are the game's again.");
        }
    }

    fn toggle_recording(&mut self) {
        if self.recorder.is_recording() {
            self.recorder.stop();
        } else {
            let path = self.home.fresh_path_unless(home::PICTURES, "film", "gif", |it| self.recorder.will_write(it));
            self.recorder.start(path);
        }
    }

    /// Closes the encyclopedia, or opens it at the brush's material.
    fn toggle_encyclopedia(&mut self) {
        if self.encyclopedia.is_open {
            self.encyclopedia.is_open = false;
        } else {
            let material = self.tools.material.clone();
            self.clear_middle().encyclopedia.open_at(material);
        }
    }

    /// Closes the help, the library and the encyclopedia, so that one of them can open. They all take the middle of the canvas.
    fn clear_middle(&mut self) -> &mut Self {
        self.dialogs.shows_help = false;
        self.library.close();
        self.encyclopedia.is_open = false;
        self
    }

    /// Steps out of the 3D view, or steps inside the selected zone if that is deep, or else inside any that is.
    fn toggle_inside(&mut self) {
        if self.deep.is_inside() {
            self.deep.leave();
            self.tools.choose(Tool::Brush);
            return;
        }
        let deep_zones = self.game.world().layers.zones.list.iter().filter(|zone| zone.depth > 1);
        let Some(zone) = deep_zones.max_by_key(|zone| self.zones.selected == Some(zone.id)) else {
            self.dialogs.notify("Drag out a zone and give it a depth; then Tab steps inside.");
            return;
        };
        self.deep.enter(zone.id);
        self.tools.choose(Tool::Stir);
        self.zones.selected = Some(zone.id);
    }

    fn create_mod(&mut self, name: &str) -> Result<(), Diagnostic> {
        let folder = scaffold::create(name, &self.home.folder(home::MODS), &self.game.mods)?;
        self.dialogs.notify(format!("Made {}: edit it, save, and watch", folder.display()));
        Ok(())
    }

    /// Backs out of one thing, which is the first of these that is going on.
    fn cancel(&mut self) {
        // Each of these says whether it had anything to stop.
        if self.quitting.cancel() {
            return;
        }
        if self.game.cancel_task() {
            return;
        }
        if self.arrivals.cancel() || self.share.cancel() || self.stamp_name.cancel() || self.controls.cancel() {
            return;
        }
        if self.signs.cancel() || self.palette.cancel_search() {
            return;
        }

        if self.clipboard.is_pasting {
            self.clipboard.is_pasting = false;
        } else if self.library.is_open() {
            self.library.close();
        } else if self.new_world.settings.is_some() {
            self.new_world.settings = None;
        } else if self.button_forms.open.is_some() {
            self.button_forms.open = None;
        } else if self.dialogs.shows_help {
            self.dialogs.shows_help = false;
        } else if self.encyclopedia.is_open {
            self.encyclopedia.is_open = false;
        } else if self.controls.is_playing {
            self.toggle_play_mode();
        } else if self.tools.selection.is_some() {
            self.tools.selection = None;
        } else if self.deep.is_inside() {
            self.deep.leave();
        } else {
            self.zones.selected = None;
            self.joints.selected = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::rig::Rig;

    #[test]
    fn an_empty_new_world_ends_the_selection_and_play_mode() {
        let mut rig = Rig::new();
        rig.act(Action::SelectAll);
        rig.act(Action::TogglePlayMode);
        rig.act(Action::Edit(Command::NewWorld(WorldSettings::default())));
        assert!(rig.app.tools.selection.is_none() && !rig.app.controls.is_playing);
    }

    #[test]
    fn saving_again_as_a_picture_waits_for_the_task() {
        let mut rig = Rig::new();
        let path = rig.folder.path().join("world.png");
        rig.act(Action::Save(path.clone()));
        std::fs::remove_file(&path).unwrap();
        rig.act(Action::Evaluate("1 + 1".into()));
        rig.act(Action::SaveAgain);
        assert!(!path.exists());
        rig.finish_task();
        assert!(path.exists());
    }
}
