//! What the parts of the window can ask for.
//!
//! A key, a button or a drag does not change the game itself. It gives an *action*, which `dispatch.rs` does
//! afterwards. So a key and a button that mean the same share their code.

use std::{path::PathBuf, sync::Arc};

use super::{library::Shelf, quitting::Quit, tools::Tool};
use crate::{
    diagnostic::Name,
    game::{Command, SavedMods},
    mods::Choices,
    picture::{CellLens, LightQuality},
    platform::files,
    save::Roster,
    script::{offers::OptionValues, player::ToolUse},
    world::{Pos, WorldSettings, stamp::Turn},
};

/// One thing that the player has asked for.
pub enum Action {
    // Changing the world.
    /// Applies a command, as one step to undo.
    Edit(Command),
    /// Starts a step to undo, which takes in every `Do` until the next.
    Checkpoint,
    /// Applies a command, as part of the step that the last `Checkpoint` started.
    Do(Command),
    /// Uses a mod's tool once, as part of the step that the last `Checkpoint` started.
    UseModTool(ToolUse),
    /// Presses a mod's button, by its id, as one step to undo.
    Press(Name, OptionValues),
    /// Runs a cell's `on_click` hooks.
    Click(Pos),
    Undo,
    Redo,
    /// Pauses, and puts the world back to this many ticks ago.
    Rewind(u64),

    // Time.
    TogglePause,
    /// Pauses, and runs one tick.
    Step,
    /// Enters play mode, or leaves it.
    TogglePlayMode,
    /// Sets the speed, as a multiple of the usual one.
    SetSpeed(f32),
    /// Doubles or halves the speed.
    ChangeSpeed {
        faster: bool,
    },

    // The tools.
    ChooseTool(Tool),
    ChooseMaterial(Name),
    ResizeBrush {
        larger: bool,
    },
    /// Makes the brush's material face another way.
    TurnMaterial(Turn),
    /// Switches between a round brush and a square one.
    ToggleSquare,
    /// Switches whether painting replaces what is there.
    ToggleReplace,
    /// Switches whether solids are pinned where they are painted.
    TogglePin,
    /// Gives the keyboard to the palette's search field.
    Search,

    // The selection and the clipboard.
    SelectAll,
    Copy,
    Cut,
    /// Erases the selection, or else removes the selected joint or zone.
    Delete,
    /// Makes the clipboard's stamp follow the pointer, until a click puts it down.
    Paste,
    /// Rotates or flips the clipboard's stamp.
    Turn(Turn),
    /// Opens the window that asks for a stamp's name.
    AskStampName,
    /// Writes the selection to the library as a stamp of this name.
    KeepStamp(String),
    /// Starts to paste a stamp's file, or a PNG.
    TakeStamp(PathBuf),
    /// Backs out of whatever is uppermost.
    Cancel,

    // Files.
    /// Closes the library, or opens it at the scenes.
    ToggleLibrary,
    /// Opens the library at a shelf.
    Browse(Shelf),
    /// Opens the library to ask for a name to save under.
    AskSaveName,
    /// Opens a scene, by its id, or a file, by its path.
    Open(String),
    Save(PathBuf),
    /// Saves to the file that this world was last saved to, or else asks for a name.
    SaveAgain,
    /// Opens the dialog for a new world.
    AskNewWorld,
    /// Makes a new world, and has the generator of this id fill it.
    Generate(WorldSettings, Name, OptionValues),
    /// Opens the window for sharing the world.
    AskShare,
    /// Writes the world as a picture with this title.
    Share(String),
    /// Opens a save again, with this to be done about the mods that it carries.
    Reopen(PathBuf, SavedMods),
    /// Does what is natural with a file or a folder that has been dropped on the window.
    Drop(PathBuf),
    Screenshot,
    ToggleRecording,

    // What is shown.
    /// Chooses what the colours of cells stand for.
    Look(CellLens),
    /// Switches the view of this id, which a mod offers, on or off.
    ToggleView(Name),
    /// Shows or hides the outlines of the chunks that are awake.
    ToggleAwake,
    /// Steps inside a deep zone, or out again.
    ToggleInside,
    SetLight(LightQuality),
    ToggleMute,
    /// Sets the scale of the interface.
    SetScale(f32),
    /// Shows a line of text for a few seconds.
    Notify(&'static str),
    ToggleHelp,
    ToggleEncyclopedia,
    /// Opens the encyclopedia at a material.
    Describe(Name),
    ToggleWorkbench,
    /// Opens the workbench at its tab for code.
    WriteMod,
    /// Shows the page's list of the player's files.
    ShowFiles,

    // Mods.
    /// Opens the form of a mod's button, by its id.
    OpenForm(Name),
    /// Opens the list of the mods' keys.
    ListKeys,
    /// Runs a line of Lua from the console, as one step to undo.
    Evaluate(String),
    /// Reloads with other mods switched on, or with other values for their settings.
    ChooseMods(Choices),
    /// Reads the mods' files again, and reloads.
    Reload,
    /// Makes a mod of this name in the player's folder of mods.
    NewMod(String),
    /// Copies the mods at this path to that folder.
    Install(PathBuf),
    /// Installs these mods, which are running from a save.
    KeepMods(Vec<Name>),
    /// Writes the mod of this name as a zip.
    PackMod(Name),
    /// Gives the world the guests of this roster, in place of those that it has.
    Bring(Option<Arc<Roster>>),

    Quit(Quit),
}

impl Action {
    /// Whether it changes the world or the mods, or runs a script, and so cannot be done while the game has a task.
    pub fn must_wait_for_task(&self) -> bool {
        if let Self::Save(path) = self {
            // The mods' scripts draw on a picture.
            return files::has_extension(path, &["png"]);
        }
        matches!(
            self,
            Self::Edit(_)
                | Self::Checkpoint
                | Self::Do(_)
                | Self::UseModTool(_)
                | Self::Press(..)
                | Self::Generate(..)
                | Self::Click(_)
                | Self::Undo
                | Self::Redo
                | Self::Rewind(_)
                | Self::Step
                | Self::Open(_)
                | Self::Evaluate(_)
                | Self::ChooseMods(_)
                | Self::Reload
                | Self::Reopen(..)
                | Self::Drop(_)
                | Self::TakeStamp(_)
                | Self::Share(_)
                | Self::Install(_)
                | Self::KeepMods(_)
                | Self::Bring(_)
        )
    }

    /// Whether a key that is held down does it again and again.
    pub fn repeats(&self) -> bool {
        matches!(self, Self::ResizeBrush { .. } | Self::Step | Self::Undo | Self::Redo)
    }

    /// Whether it makes the world the player's own work, which is worth autosaving. An empty world is not.
    pub fn is_players_edit(&self) -> bool {
        match self {
            Self::Edit(command) => !command.starts_afresh(),
            Self::Do(_) | Self::UseModTool(_) | Self::Press(..) | Self::Click(_) => true,
            Self::Undo | Self::Redo | Self::Evaluate(_) => true,
            _ => false,
        }
    }
}
