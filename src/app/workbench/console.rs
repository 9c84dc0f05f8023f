//! The console: the log of what scripts print, and under it a line in which to type Lua.

use std::mem;

use egui::{
    Key, Label, RichText, ScrollArea, TextEdit, TextStyle, TopBottomPanel, Ui,
    text::{CCursor, CCursorRange},
};

use crate::{
    app::{action::Action, input, theme},
    script::log::{self, Tone},
};

/// The line that is being typed, and those before it.
#[derive(Default)]
pub struct Console {
    /// Whether the line is to take the keyboard when it is next shown.
    pub wants_focus: bool,
    line: String,
    /// The lines that have been run, oldest first.
    history: Vec<String>,
    /// How many lines back through the history the arrow keys have gone. At 0 the line is a new one.
    lines_back: usize,
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let panel = TopBottomPanel::bottom("line").frame(theme::panel(0, 4)).show_separator_line(false);
        panel.show_inside(ui, |ui| self.show_line(ui, actions));
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, show_log);
    }

    /// Shows the line. Enter runs it, and the up and down arrows go through the history.
    fn show_line(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        // With no return key, the field keeps the keyboard after Enter.
        let mut field = TextEdit::singleline(&mut self.line)
            .font(TextStyle::Monospace)
            .hint_text("Lua")
            .return_key(None)
            .desired_width(f32::INFINITY)
            .show(ui);
        if field.response.has_focus() {
            if input::is_pressed(ui, Key::Enter) {
                self.run_line(actions);
            }
            let up = isize::from(input::is_pressed(ui, Key::ArrowUp));
            let down = isize::from(input::is_pressed(ui, Key::ArrowDown));
            if up != down {
                self.recall(up - down);
                let end = CCursor::new(self.line.chars().count());
                field.state.cursor.set_char_range(Some(CCursorRange::one(end)));
                field.state.store(ui.ctx(), field.response.id);
            }
        }
        if mem::take(&mut self.wants_focus) {
            field.response.request_focus();
        }
    }

    fn run_line(&mut self, actions: &mut Vec<Action>) {
        if self.line.trim().is_empty() {
            return;
        }
        let line = mem::take(&mut self.line);
        self.history.push(line.clone());
        self.lines_back = 0;
        actions.push(Action::Evaluate(line));
    }

    /// Replaces the line with the one that is `steps` further back in the history. Past the newest, it is empty.
    fn recall(&mut self, steps: isize) {
        self.lines_back = self.lines_back.saturating_add_signed(steps).min(self.history.len());
        let index = self.history.len() - self.lines_back;
        self.line = self.history.get(index).cloned().unwrap_or_default();
    }
}

fn show_log(ui: &mut Ui) {
    theme::note(ui, "What mods print comes here. Type Lua below, as in a scene: world.count(\"water\")");
    theme::note(ui, "To speak as a mod, put its name first: @life silt.storage");
    log::each(|tone, line| {
        let color = match tone {
            Tone::Printed => theme::TEXT,
            Tone::Typed => theme::FAINT,
            Tone::Fault => theme::ERROR,
        };
        let text = RichText::new(line).monospace().size(theme::NOTE_TEXT).color(color);
        ui.add(Label::new(text).selectable(true));
    });
}
