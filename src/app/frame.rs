//! One frame of the window: it reads input, does what that asks for, runs the ticks that are due, and draws.

use std::{mem, time::Duration};

use super::{
    App,
    action::Action,
    capture,
    desktop::Desktop,
    gui::Gui,
    home,
    keys::{self, KeyMode},
};
use crate::{
    diagnostic::Diagnostic,
    game::Input,
    picture::recording,
    platform::{clock::Instant, session},
};

/// How long one frame may spend on a mod's tool. A drag gives many uses in a frame, and the rest are dropped.
const MOD_TOOL_BUDGET: Duration = Duration::from_millis(250);

/// What a player is told when a solid first falls, and for how long.
const FALL_HINT: &str =
    "Solids fall when nothing holds them up. To draw in mid-air, press W for Pin, or switch Collapse off.";
const FALL_HINT_TIME: Duration = Duration::from_secs(10);

/// What a player is told when a mod begins to listen to keys that are the game's own.
const PLAY_HINT: &str = "Press F5 to take the controls.";

/// The first error of a frame, which is the one that the player is shown. An error does not end the frame.
#[derive(Default)]
struct FirstError(Option<Diagnostic>);

impl FirstError {
    fn note(&mut self, outcome: Result<(), Diagnostic>) {
        if self.0.is_none() {
            self.0 = outcome.err();
        }
    }
}

impl App {
    /// Runs one frame.
    pub(super) fn frame(&mut self, gui: &mut Gui, desktop: &mut Desktop) {
        self.pace.wait_for_frame(self.game.task().is_some());
        let input = gui.read_input(desktop);
        if input.is_active {
            self.pace.note_input();
        }
        // A tab that loses the focus may be about to close.
        if input.has_lost_focus {
            self.autosave.hasten();
            self.workbench.keep_drafts();
        }
        let mut first_error = FirstError::default();
        self.reload_changed_mods();

        // Keys go first, so that a tool chosen in a slow frame is the one that the frame's drag uses.
        for (keystroke, is_repeat) in input.keystrokes {
            let mode = KeyMode {
                is_inside: self.deep.is_inside(),
                is_pasting: self.clipboard.is_pasting,
                is_playing: self.controls.takes_keyboard(),
            };
            if let Some(action) = keys::action_of(keystroke, mode).filter(|action| !is_repeat || action.repeats()) {
                first_error.note(self.act(action));
            }
        }

        let mut actions = Vec::from_iter(desktop.take_dropped().into_iter().map(Action::Drop));
        gui.run(self.preferences.scale, |context| self.lay_out(context, &mut actions));
        // The whole frame shows the view that was laid out, even if one of its actions steps in or out.
        let is_inside = self.deep.is_inside();
        let canvas_in_pixels = self.view.canvas * gui.pixels_per_point();
        let wants_detail = self.wants_screenshot || (self.pace.is_paused && self.pace.is_left_alone());
        first_error.note(self.deep.draw(canvas_in_pixels, self.pace.drawing_time, wants_detail));

        self.act_on_all(actions, &mut first_error);
        first_error.note(self.advance_task());
        let falls_before = self.game.world().layers.bodies.falls;
        let ticks = self.run_due_ticks();
        self.explain_first_fall(falls_before);
        if self.controls.has_become_awaited(&self.game, &self.preferences.keys) {
            self.dialogs.notify(PLAY_HINT);
        }

        if !is_inside {
            self.let_mods_draw();
            self.view.picture.quality = self.preferences.light;
            self.view.picture.may_delegate = true;
            self.view.draw(&self.game, gui.pixels_per_point());
        }
        // Pictures are taken before the panels are drawn, so that none is in them.
        first_error.note(self.capture(ticks, is_inside.then_some(canvas_in_pixels), wants_detail || !is_inside));
        gui.draw();

        first_error.note(self.autosave.poll(&mut self.game));
        first_error.note(self.store_preferences(gui));
        if let Some(error) = first_error.0 {
            self.problems.forget();
            self.problems.passing.push(error);
        }
    }

    /// Starts a reload if a mod's files have changed, unless the game is busy with a task.
    fn reload_changed_mods(&mut self) {
        if self.game.task().is_some() {
            return;
        }
        let have_mods_changed = self.game.notice_changed_mods();
        if have_mods_changed {
            self.game.start_reload();
            self.last_reload = Some(Instant::now());
            self.problems.forget();
        }
    }

    /// Does the actions that the panels and the pointer have asked for.
    fn act_on_all(&mut self, actions: Vec<Action>, first_error: &mut FirstError) {
        // A new edit puts away the error of the last one.
        if actions.iter().any(|action| matches!(action, Action::Checkpoint | Action::Edit(_))) {
            self.problems.passing.retain(|problem| !problem.is_error());
        }
        let start = Instant::now();
        for action in actions {
            if matches!(&action, Action::UseModTool(usage) if !usage.is_release) && start.elapsed() >= MOD_TOOL_BUDGET {
                continue;
            }
            first_error.note(self.act(action));
        }
    }

    /// Runs the ticks that are due, each with what a held tool does in it. Plays their sound, and returns their number.
    fn run_due_ticks(&mut self) -> u64 {
        let is_busy = self.game.task().is_some() || self.arrivals.holds_world();
        let (view, speed) = (self.view.visible_cells(), self.pace.speed);
        let ticks = self.pace.run(is_busy, || {
            let mut commands = self.tools.next_tick_commands();
            commands.extend_from_slice(self.deep.tick_commands());
            commands.extend(self.grabber.tick_command());
            let is_drawing_solid = self.tools.is_drawing_solid(self.game.world().registry());
            self.game.play_tick(&Input {
                commands,
                is_drawing_solid,
                hands: self.controls.next_tick(),
                tool_use: self.tools.next_tick_use(),
            });
            self.audio.hear_tick(&self.game, view, speed);
        });
        self.audio.end_frame(&self.game, view, &self.preferences);
        ticks
    }

    /// Has the mods draw over what can be seen of the world, or over all of it if a picture is being taken. While the
    /// game has a task no other script may run, and the last drawing stays.
    fn let_mods_draw(&mut self) {
        if self.game.task().is_some() {
            return;
        }
        let is_capturing = self.wants_screenshot || self.recorder.is_recording();
        let bounds = if is_capturing { self.game.world().bounds() } else { self.view.visible_cells() };
        self.game.script.host.borrow_mut().player.hands = self.controls.hands.clone();
        self.view.picture.view = Some(bounds);
        self.view.picture.drawing = self.game.draw(self.view.mod_view.as_deref(), bounds);
    }

    /// Tells a player why something has fallen, the first time that a piece does so after one of their edits.
    fn explain_first_fall(&mut self, falls_before: u64) {
        if self.has_edited && !self.preferences.has_seen_fall && self.game.world().layers.bodies.falls > falls_before {
            self.preferences.has_seen_fall = true;
            self.dialogs.notify_for(FALL_HINT, FALL_HINT_TIME);
        }
    }

    /// Takes the screenshot or the film's frame that is due, now that `ticks` more have passed, and announces a file
    /// that has been written. The picture is of `screen_area`, which is in pixels, or else of the whole world. A
    /// screenshot waits for a frame that `is_detailed`.
    fn capture(&mut self, ticks: u64, screen_area: Option<egui::Rect>, is_detailed: bool) -> Result<(), Diagnostic> {
        let take_picture = || match screen_area {
            Some(area) => capture::read_screen(area),
            None => self.view.picture.to_image(),
        };
        self.recorder.offer(ticks, take_picture);

        let path = if is_detailed && mem::take(&mut self.wants_screenshot) {
            let path = self.home.fresh_path(home::PICTURES, "picture", "png");
            recording::write_png(&path, &take_picture())?;
            path
        } else if let Some(written) = self.recorder.take_finished_film() {
            written?
        } else {
            return Ok(());
        };
        session::hand_over(&path);
        self.dialogs.notify(format!("Saved as {}", path.display()));
        Ok(())
    }

    /// Writes the preferences if they have changed. It waits for a drag to end, as a slider changes them all along.
    fn store_preferences(&mut self, gui: &Gui) -> Result<(), Diagnostic> {
        self.tools.store(&mut self.preferences);
        if self.preferences == self.stored_preferences || gui.is_dragging() {
            return Ok(());
        }
        self.stored_preferences = self.preferences.clone();
        self.preferences.store(&self.home)
    }
}
