//! The bar along the top: time, history and the menus.

use egui::{Align, Button, Layout, RichText, Slider, Ui};

use super::{
    Action, App,
    library::Shelf,
    pace::SPEEDS,
    theme,
    tools::{Icon, icon_button},
};
use crate::{game::Command, picture::CellLens};

fn item(ui: &mut Ui, actions: &mut Vec<Action>, name: &str, keys: &str, is_on: bool, action: Action) {
    if ui.add(Button::new(name).shortcut_text(keys).selected(is_on)).clicked() {
        actions.push(action);
        ui.close_menu();
    }
}

impl App {
    pub(super) fn show_toolbar(&self, context: &egui::Context, actions: &mut Vec<Action>) {
        let is_narrow = theme::is_narrow(context);
        egui::TopBottomPanel::top("toolbar").frame(theme::panel(12, 6)).show(context, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.horizontal(|ui| {
                ui.label(RichText::new("Siltworks").size(19.0).color(theme::ACCENT));
                ui.add_space(12.0);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.menus(ui, actions);
                    if !is_narrow {
                        ui.add_space(8.0);
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.time_controls(ui, actions));
                    }
                });
            });
            if is_narrow {
                ui.horizontal(|ui| self.time_controls(ui, actions));
            }
        });
    }

    fn time_controls(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let (history, is_paused) = (&self.game.history, self.pace.is_paused);
        let buttons = [
            (Icon::Undo, history.can_undo(), "Undo  (Ctrl+Z)", Action::Undo),
            (Icon::Redo, history.can_redo(), "Redo  (Ctrl+Y)", Action::Redo),
            (if is_paused { Icon::Play } else { Icon::Pause }, true, "Pause or play  (Space)", Action::TogglePause),
            (Icon::Step, true, "One tick  (N)", Action::Step),
        ];
        for (icon, is_enabled, help, action) in buttons {
            let button = ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, matches!(icon, Icon::Play))).inner;
            actions.extend(button.on_hover_text(help).clicked().then_some(action));
        }
        ui.menu_button(format!("{}×", self.pace.speed), |ui| {
            SPEEDS.into_iter().for_each(|speed| {
                item(ui, actions, &format!("{speed}×"), "", speed == self.pace.speed, Action::SetSpeed(speed))
            });
        });
        self.timeline(ui, actions);
    }

    fn timeline(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let history = &self.game.history;
        let (oldest, mut seconds) =
            (history.ages().next().unwrap_or(0).max(1) as f32 / 60.0, -(history.rewound_by() as f32) / 60.0);
        ui.add_space(6.0);
        ui.spacing_mut().slider_width = (ui.available_width() - 56.0).clamp(20.0, 420.0);
        let slider = ui.add(Slider::new(&mut seconds, -oldest..=0.0).show_value(false).smart_aim(false));
        if slider
            .on_hover_text("Drag back to rewind; play goes on from there, under the mods as they are now")
            .changed()
        {
            actions.push(Action::Rewind((-seconds * 60.0).round() as u64));
        }
        let label = if seconds < 0.0 {
            RichText::new(format!("{seconds:.1} s")).color(theme::ACCENT)
        } else {
            RichText::new("now").color(theme::FAINT)
        };
        ui.label(label.size(12.5));
    }

    /// From right to left.
    fn menus(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let buttons = [
            ("?", "F1", self.dialogs.shows_help, Action::ToggleHelp),
            ("Workbench", "Mods, console, inspector and editor  (F3)", self.workbench.is_open, Action::ToggleWorkbench),
            ("Encyclopedia", "F2", self.encyclopedia.is_open, Action::ToggleEncyclopedia),
            ("Library", "Scenes, saves and stamps  (F4)", false, Action::Browse(Shelf::Scenes)),
        ];
        for (name, help, is_on, action) in buttons {
            actions.extend(ui.add(Button::new(name).selected(is_on)).on_hover_text(help).clicked().then_some(action));
        }
        ui.menu_button("View", |ui| {
            ui.set_min_width(190.0);
            for (lens, name, key) in
                [(CellLens::Natural, "Natural", "1"), (CellLens::Heat, "Heat", "2"), (CellLens::Charge, "Charge", "3")]
            {
                item(ui, actions, name, key, self.view.picture.lenses.cells == lens, Action::Look(lens));
            }
            item(ui, actions, "Awake chunks", "4", self.view.shows_awake, Action::ToggleAwake);
            ui.separator();
            for scale in [1.0, 1.25, 1.5, 2.0] {
                item(
                    ui,
                    actions,
                    &format!("Interface at {scale}×"),
                    "",
                    self.settings.scale == scale,
                    Action::SetScale(scale),
                );
            }
        });
        ui.menu_button("World", |ui| {
            ui.set_min_width(210.0);
            let are_open = self.game.world().settings().has_open_edges;
            item(ui, actions, "New…", "Ctrl+N", false, Action::AskNewWorld);
            item(ui, actions, "Open…", "Ctrl+O", false, Action::Browse(Shelf::Saves));
            item(ui, actions, "Save", "Ctrl+S", false, Action::SaveAgain);
            item(ui, actions, "Save as…", "Ctrl+Shift+S", false, Action::Browse(Shelf::Saves));
            item(ui, actions, "Import a PNG…", "", false, Action::Browse(Shelf::Stamps));
            ui.separator();
            item(ui, actions, "Open edges", "", are_open, Action::Edit(Command::OpenEdges(!are_open)));
            item(ui, actions, "Clear", "", false, Action::Edit(Command::Clear));
            ui.separator();
            item(ui, actions, "Screenshot", "F12", false, Action::Screenshot);
            item(ui, actions, "Record a GIF", "F9", self.recorder.is_recording(), Action::ToggleRecording);
        });
        if self.recorder.is_recording() {
            actions.extend(
                ui.button(RichText::new("Stop recording").color(theme::ERROR))
                    .clicked()
                    .then_some(Action::ToggleRecording),
            );
        }
    }
}
