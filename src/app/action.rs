//! What the parts of the window ask for, and doing it.

use std::path::PathBuf;

use super::{App, library::Shelf, pace::SPEEDS, quitting::Quit, tools::Tool};
use crate::{
    diagnostic::{Diagnostic, Name},
    game::{BrushShape, Command, Effect, Input},
    mods::Choices,
    picture::{CellLens, import::stamp_of_picture},
    runner::is_save,
    save::{self, Snapshot},
    world::{Pos, stamp},
};

pub enum Action {
    /// One step to undo.
    Edit(Command),
    /// Starts a step to undo, which takes in every `Do` until the next.
    Checkpoint,
    Do(Command),
    UseModTool(Name, Pos, f32),
    Undo,
    Redo,
    /// To this many ticks ago.
    Rewind(u64),

    TogglePause,
    Step,
    SetSpeed(f32),
    ChangeSpeed {
        faster: bool,
    },

    ChooseTool(Tool),
    ChooseMaterial(Name),
    ResizeBrush {
        larger: bool,
    },
    ToggleSquare,
    ToggleReplace,
    Search,

    SelectAll,
    Copy,
    Cut,
    /// The selection, or else the selected zone.
    Delete,
    Paste,
    Turn(stamp::Turn),
    KeepStamp,
    /// From a stamp's file, or a PNG.
    TakeStamp(PathBuf),
    /// Backs out of whatever is uppermost.
    Cancel,

    Browse(Shelf),
    /// A scene's id, or a file's path.
    Open(String),
    Save(PathBuf),
    SaveAgain,
    AskNewWorld,
    Screenshot,
    ToggleRecording,

    Look(CellLens),
    ToggleAwake,
    ToggleInside,
    SetScale(f32),
    ToggleHelp,
    ToggleEncyclopedia,
    Describe(Name),
    ToggleWorkbench,

    Evaluate(String),
    ChooseMods(Choices),
    Reload,
    NewMod(String),
    Quit(Quit),
}

impl Action {
    /// Whether it changes the world or the mods, and so cannot be done while the game has a task.
    fn must_wait_for_task(&self) -> bool {
        matches!(
            self,
            Self::Edit(_)
                | Self::Checkpoint
                | Self::Do(_)
                | Self::UseModTool(..)
                | Self::Undo
                | Self::Redo
                | Self::Rewind(_)
                | Self::Step
                | Self::Open(_)
                | Self::Evaluate(_)
                | Self::ChooseMods(_)
                | Self::Reload
        )
    }
}

impl App {
    pub(super) fn act(&mut self, action: Action) -> Result<(), Diagnostic> {
        if self.game.task().is_some() && action.must_wait_for_task() {
            self.busy.hold_back(action);
            return Ok(());
        }
        let starts_afresh = matches!(action, Action::Edit(Command::Clear | Command::NewWorld(_)));
        if !starts_afresh
            && matches!(
                action,
                Action::Edit(_)
                    | Action::Do(_)
                    | Action::UseModTool(..)
                    | Action::Undo
                    | Action::Redo
                    | Action::Evaluate(_)
            )
        {
            self.autosave.note_edit();
            self.settings.has_seen_hint = true;
        }
        match action {
            Action::Edit(command @ (Command::Clear | Command::NewWorld(_))) => {
                self.problems.passing.extend(self.autosave.start_afresh(&mut self.game, &self.home).err());
                self.game.undoably(|game| game.apply(command))?;
            }
            Action::Edit(command) => self.game.undoably(|game| game.apply(command))?,
            Action::Checkpoint => self.game.checkpoint(),
            Action::Do(command) => self.game.apply(command)?,
            Action::UseModTool(id, at, radius) => self.game.use_tool(&id, at, radius)?,
            Action::Undo => self.game.undo()?,
            Action::Redo => self.game.redo()?,
            Action::Rewind(ticks) => {
                self.pace.is_paused = true;
                self.game.rewind(ticks)?;
            }

            Action::TogglePause => self.pace.is_paused ^= true,
            Action::Step => {
                self.pace.is_paused = true;
                self.game.play_tick(&Input::default());
            }
            Action::SetSpeed(speed) => self.pace.speed = speed,
            Action::ChangeSpeed { faster } => {
                self.pace.speed =
                    (self.pace.speed * if faster { 2.0 } else { 0.5 }).clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1])
            }

            Action::ChooseTool(tool) => self.tools.choose(tool),
            Action::ChooseMaterial(id) => self.tools.choose_material(id),
            Action::ResizeBrush { larger } => self.tools.resize(larger),
            Action::ToggleSquare => self.tools.is_square ^= true,
            Action::ToggleReplace => self.tools.replaces ^= true,
            Action::Search => self.palette.wants_focus = true,

            Action::SelectAll => {
                self.tools.choose(Tool::Select);
                self.tools.selection = Some(self.game.world().bounds());
            }
            Action::Copy => self.selected_stamp().into_iter().for_each(|stamp| self.clipboard.hold(stamp)),
            Action::Cut if self.tools.selection.is_some() => {
                self.act(Action::Copy).and_then(|()| self.act(Action::Delete))?
            }
            Action::Cut => {}
            Action::Delete => {
                let erase =
                    self.tools.selection.take().map(|area| Command::Apply(Effect::Erase, BrushShape::Rectangle(area)));
                erase
                    .or_else(|| self.zones.selected.take().map(Command::RemoveZone))
                    .map_or(Ok(()), |command| self.act(Action::Edit(command)))?;
            }
            Action::Paste => {
                self.tools.selection = None;
                self.clipboard.start_pasting();
            }
            Action::Turn(turn) => self.clipboard.turn(turn),
            Action::KeepStamp => self.keep_stamp()?,
            Action::TakeStamp(path) => {
                let stamp = if is_save(&path.to_string_lossy()) {
                    save::read(&path)?.to_world()
                } else {
                    stamp_of_picture(&path, self.game.world())?
                };
                self.clipboard.hold(stamp::copy(&stamp, stamp.bounds()));
                self.act(Action::Paste)?;
            }
            Action::Cancel => self.cancel(),

            Action::Browse(shelf) => self.library.open(shelf),
            Action::Open(name) => self.start_opening(&name)?,
            Action::Save(path) => {
                // Its warnings are among the game's own, which are shown anyway.
                self.game.save(&path)?;
                self.problems.forget();
                self.dialogs.notify(format!("Saved as {}", path.display()));
                self.save_path = Some((path, self.game.world().lineage()));
            }
            Action::SaveAgain => {
                let own = self.save_path.clone().filter(|(_, lineage)| *lineage == self.game.world().lineage());
                self.act(own.map_or(Action::Browse(Shelf::Saves), |(path, _)| Action::Save(path)))?;
            }
            Action::AskNewWorld => self.dialogs.new_world = Some(*self.game.world().settings()),
            Action::Screenshot => self.wants_screenshot = true,
            Action::ToggleRecording if self.recorder.is_recording() => self.recorder.stop(),
            Action::ToggleRecording => self.recorder.start(self.home.fresh_path("pictures", "film", "gif")),

            Action::Look(lens) => self.view.picture.lenses.cells = lens,
            Action::ToggleAwake => self.view.shows_awake ^= true,
            Action::ToggleInside => self.toggle_inside(),
            Action::SetScale(scale) => self.settings.scale = scale,
            Action::ToggleHelp => self.dialogs.shows_help ^= true,
            Action::ToggleEncyclopedia if self.encyclopedia.is_open => self.encyclopedia.is_open = false,
            Action::ToggleEncyclopedia => self.encyclopedia.open_at(self.tools.material.clone()),
            Action::Describe(id) => self.encyclopedia.open_at(Some(id)),
            Action::ToggleWorkbench => self.workbench.is_open ^= true,

            Action::Evaluate(lua) => {
                self.game.checkpoint();
                self.game.start_console_line(&lua);
            }
            Action::ChooseMods(choices) => {
                self.settings.mods = choices.clone();
                self.game.options.choices = choices;
                self.game.start_reload();
            }
            Action::Reload => {
                self.game.rescan_mods();
                self.game.start_reload();
            }
            Action::NewMod(name) => {
                let folder = crate::mods::scaffold::create(&name, &self.home.folder("mods"), &self.game.mods)?;
                self.dialogs.notify(format!("Made {}: edit it, save, and watch", folder.display()));
            }
            Action::Quit(how) => self.quit(how),
        }
        Ok(())
    }

    fn selected_stamp(&self) -> Option<crate::world::World> {
        let mut world = self.game.world().clone();
        let area = self.tools.selection.map(|area| area.within(world.bounds())).filter(|area| area.area() > 0)?;
        // So that it takes in what zones hold there.
        while let Some(id) =
            world.layers.zones.list.iter().find(|zone| zone.area.within(area).area() > 0).map(|zone| zone.id)
        {
            crate::zones::remove(&mut world, id).ok()?;
        }
        Some(stamp::copy(&world, area))
    }

    fn keep_stamp(&mut self) -> Result<(), Diagnostic> {
        let Some(stamp) = self.selected_stamp() else { return Ok(()) };
        let path = self.home.fresh_path("stamps", "Stamp", save::EXTENSION);
        save::write(&path, &Snapshot::of_stamp(&stamp))?;
        self.dialogs.notify(format!("Kept as {}", path.display()));
        Ok(())
    }

    fn cancel(&mut self) {
        _ = self.quitting.cancel()
            || self.game.cancel_task()
            || self.signs.cancel()
            || std::mem::take(&mut self.clipboard.is_pasting)
            || self.library.close()
            || self.dialogs.new_world.take().is_some()
            || std::mem::take(&mut self.dialogs.shows_help)
            || std::mem::take(&mut self.encyclopedia.is_open)
            || self.tools.selection.take().is_some()
            || self.deep.leave()
            || self.zones.selected.take().is_some();
    }

    /// Into the selected zone if that is deep, or else into any that is.
    fn toggle_inside(&mut self) {
        if self.deep.leave() {
            return self.tools.choose(Tool::Brush);
        }
        let world = self.game.world();
        let deep = world.layers.zones.list.iter().filter(|zone| zone.depth > 1);
        let Some(zone) = deep.max_by_key(|zone| self.zones.selected == Some(zone.id)) else {
            return self.dialogs.notify("Drag out a zone and give it a depth; then Tab steps inside.");
        };
        self.deep.enter(zone.id);
        self.tools.choose(Tool::Stir);
        self.zones.selected = Some(zone.id);
    }
}
