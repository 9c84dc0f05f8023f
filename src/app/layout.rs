//! Shows each part of the window in turn, and collects the actions that they ask for.
//!
//! The order matters. Each panel takes its space from what the earlier ones have left, and what is left at the end is
//! the canvas. What is painted on the canvas later lies over what was painted earlier.

use super::{
    App,
    action::Action,
    input::{self, Gesture},
    messages, overlays,
    status::StatusLine,
    tools::Tool,
    workbench::WorkbenchSubject,
};

impl App {
    /// Lays out the whole window for one frame.
    pub(super) fn lay_out(&mut self, context: &egui::Context, actions: &mut Vec<Action>) {
        self.show_panels(context, actions);
        let followed = self.game.script.host.borrow().player.followed;
        self.view.follow(followed, self.controls.is_playing, input::frame_seconds(context));
        self.view.fit(context.available_rect(), self.game.world());
        let pointer = if self.deep.is_inside() { None } else { self.view.hovered_cell(context) };
        self.controls.sample(context, &self.game, &self.preferences.keys, pointer);
        self.tools.has_shift = context.input(|input| input.modifiers.shift);
        self.show_floating_parts(context, actions);
        if self.deep.is_inside() {
            let lens = self.view.picture.lenses.liquid;
            self.deep.show(context, self.game.world(), &self.tools, lens, actions);
        } else {
            self.view.steer(context, !self.controls.takes_keyboard(), actions);
            let has_tool = !self.controls.takes_mouse(&self.game, &self.preferences.keys);
            self.follow_pointer(context, has_tool, actions);
            self.show_overlays(context, has_tool, actions);
            if let Some(pos) = pointer.filter(|_| self.game.task().is_none()) {
                messages::show_description(context, &self.game.describe(pos));
            }
        }
        // A release goes only to the part that is in charge of the pointer, which may not be the one that had the press.
        if !input::is_tool_button_down(context) {
            self.end_drags();
        }
    }

    /// Gives up every drag that is going on, without doing what its release would do.
    pub(super) fn end_drags(&mut self) {
        self.tools.end_drag();
        self.zones.end_drag();
        self.joints.end_drag();
        self.grabber.let_go();
    }

    /// Shows the panels around the canvas.
    fn show_panels(&mut self, context: &egui::Context, actions: &mut Vec<Action>) {
        let is_inside = self.deep.is_inside();
        self.show_toolbar(context, actions);
        self.palette.show(context, &self.game, &mut self.tools, actions);

        let hovered = if is_inside { None } else { self.view.hovered_cell(context) };
        let keys = self.controls.summary(&self.game, &self.preferences.keys);
        let tool = (!self.clipboard.is_pasting).then_some(self.tools.tool);
        let status = StatusLine {
            game: &self.game,
            pace: &self.pace,
            hovered,
            is_inside,
            tool,
            keys,
            last_reload: self.last_reload,
        };
        status.show(context, |ui| self.audio.show_controls(ui, &mut self.preferences));
        self.tools.show_bar(context, self.game.world().registry(), is_inside);
        self.tools.show_options(context, self.game.world().registry());

        let subject = WorkbenchSubject { game: &self.game, home: &self.home, hovered };
        self.workbench.show(context, subject, &mut self.tools, actions);
    }

    /// Shows the windows and cards that float over either view.
    fn show_floating_parts(&mut self, context: &egui::Context, actions: &mut Vec<Action>) {
        let world = self.game.world();
        let is_inside = self.deep.is_inside();
        // The clipboard's buttons take the hint's place.
        let has_buttons = self.clipboard.is_pasting || self.tools.selection.is_some();
        let shows_hint = !self.preferences.has_seen_hint && !is_inside && !self.controls.is_playing && !has_buttons;
        self.problems.show(context, &self.game);
        self.library.show(context, &self.game, &self.home, actions);
        self.encyclopedia.show(context, world.registry(), &mut self.palette.swatches, actions);
        self.dialogs.show(context, self.busy_notice(), actions);
        self.arrivals.show(context, &self.game, actions);
        self.share.show(context, actions);
        self.stamp_name.show(context, actions);
        self.new_world.show(context, &self.game, actions);
        self.button_forms.show(context, &self.game, actions);
        self.controls.show_list(context, &self.game, &mut self.preferences.keys);
        self.messages.show(context, &self.game, shows_hint);
        self.quitting.show(context, actions);
        if self.tools.tool == Tool::Joint {
            self.joints.show_panel(context, world, actions);
        } else {
            self.zones.show_panel(context, world, &mut self.view.picture.lenses, is_inside, actions);
        }
    }

    /// Hands what the pointer has done in the flat view to the part that is in charge of it. Unless the pointer
    /// `has_tool`, it can only end a drag.
    fn follow_pointer(&mut self, context: &egui::Context, has_tool: bool, actions: &mut Vec<Action>) {
        let world = self.game.world();
        for gesture in input::gestures(context) {
            if !has_tool && matches!(gesture, Gesture::Press { .. }) {
                continue;
            }
            if self.clipboard.is_pasting {
                self.clipboard.follow(gesture, &self.view, actions);
            } else if self.tools.tool == Tool::Sign {
                self.signs.follow(gesture, world, &self.view, actions);
            } else if self.tools.tool == Tool::Grab {
                self.grabber.follow(gesture, world, &self.view, actions);
            } else if self.tools.tool == Tool::Joint {
                self.joints.follow(gesture, world, &self.view, actions);
            } else {
                self.tools.follow(gesture, world, &self.view, actions);
                self.zones.follow(gesture, self.tools.tool, world, &self.view, actions);
            }
        }
    }

    /// Paints what lies over the world in the flat view.
    fn show_overlays(&mut self, context: &egui::Context, has_tool: bool, actions: &mut Vec<Action>) {
        let world = self.game.world();
        overlays::show_particles(context, world, &self.view);
        overlays::show_awake_chunks(context, world, &self.view);
        self.zones.show_outlines(context, self.tools.tool, world, &self.view);
        self.signs.show(context, world, &self.view, actions);
        self.grabber.show(context, world, &self.view);
        if self.tools.tool == Tool::Joint {
            self.joints.show(context, world, &self.view);
        }
        self.clipboard.show(context, &self.view, self.tools.selection, actions);
        if has_tool && !self.clipboard.is_pasting {
            self.tools.show_outline(context, &self.view);
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;
    use crate::app::rig::Rig;

    #[test]
    fn a_held_tool_stops_when_its_release_goes_to_the_clipboard() {
        let mut rig = Rig::new();
        for action in [Action::SelectAll, Action::Copy, Action::ChooseTool(Tool::Eraser)] {
            rig.act(action);
        }
        rig.set_button(pos2(700.0, 400.0), true);
        assert!(!rig.app.tools.next_tick_commands().is_empty());
        rig.act(Action::Paste);
        rig.set_button(pos2(700.0, 400.0), false);
        assert!(rig.app.tools.next_tick_commands().is_empty());
    }

    #[test]
    fn a_zone_whose_drag_has_lost_its_tool_is_not_placed_by_a_later_release() {
        let mut rig = Rig::new();
        rig.act(Action::ChooseTool(Tool::SmokeZone));
        rig.set_button(pos2(600.0, 300.0), true);
        rig.act(Action::SelectAll);
        rig.set_button(pos2(800.0, 500.0), false);
        rig.app.tools.choose(Tool::SmokeZone);
        rig.set_button(pos2(800.0, 500.0), false);
        assert!(rig.app.game.world().layers.zones.list.is_empty());
    }
}
