//! The log, and a line of Lua under it.

use egui::{Key, RichText, TextEdit, Ui, text::CCursor};

use crate::{
    app::{Action, theme},
    script::log::{self, Tone},
};

#[derive(Default)]
pub struct Console {
    pub wants_focus: bool,
    line: String,
    history: Vec<String>,
    /// How many lines back the arrow keys have gone.
    back: usize,
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        egui::TopBottomPanel::bottom("line")
            .frame(theme::panel(0, 4))
            .show_separator_line(false)
            .show_inside(ui, |ui| self.show_line(ui, actions));
        egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            theme::note(ui, "What mods print comes here. Type Lua below, as in a scene: world.count(\"water\")");
            log::each(|tone, line| {
                let color = match tone {
                    Tone::Printed => theme::TEXT,
                    Tone::Typed => theme::FAINT,
                    Tone::Fault => theme::ERROR,
                };
                ui.add(egui::Label::new(RichText::new(line).monospace().size(12.0).color(color)).selectable(true));
            });
        });
    }

    fn show_line(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let mut field = TextEdit::singleline(&mut self.line)
            .font(egui::TextStyle::Monospace)
            .hint_text("Lua")
            .return_key(None)
            .desired_width(f32::INFINITY)
            .show(ui);
        let is_pressed = |key: Key| ui.input(|input| input.key_pressed(key));
        let is_entered = field.response.has_focus() && is_pressed(Key::Enter);
        if is_entered && !self.line.trim().is_empty() {
            self.history.push(self.line.clone());
            actions.push(Action::Evaluate(std::mem::take(&mut self.line)));
            self.back = 0;
        }
        let step = isize::from(is_pressed(Key::ArrowUp)) - isize::from(is_pressed(Key::ArrowDown));
        if field.response.has_focus() && step != 0 {
            self.back = self.back.saturating_add_signed(step).min(self.history.len());
            self.line = self.history.get(self.history.len() - self.back).cloned().unwrap_or_default();
            field
                .state
                .cursor
                .set_char_range(Some(egui::text::CCursorRange::one(CCursor::new(self.line.chars().count()))));
            field.state.store(ui.ctx(), field.response.id);
        }
        if std::mem::take(&mut self.wants_focus) {
            field.response.request_focus();
        }
    }
}
