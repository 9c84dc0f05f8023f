//! The bar along the top: time, history and the menus.

use egui::{Align, Button, Layout, RichText, Slider, TopBottomPanel, Ui};

use super::{
    App,
    action::Action,
    library::Shelf,
    mod_menu,
    pace::SPEEDS,
    theme,
    tools::{Icon, icon_button},
};
use crate::registry::names::sentence_case;
use crate::{
    game::Command,
    limits::TICKS_PER_SECOND,
    picture::{CellLens, LightQuality},
    platform::IS_WEB,
    world::Sky,
};

/// The scales of the interface that the View menu offers.
const INTERFACE_SCALES: [f32; 4] = [1.0, 1.25, 1.5, 2.0];
const LIGHT_QUALITIES: [(&str, LightQuality); 3] =
    [("Full light", LightQuality::Full), ("Quick light", LightQuality::Low), ("No shadows", LightQuality::Off)];
/// The points that the timeline leaves for the label after it.
const TIMELINE_LABEL_WIDTH: f32 = 56.0;
/// The timeline takes what room there is, between these lengths in points.
const SHORTEST_TIMELINE: f32 = 20.0;
const LONGEST_TIMELINE: f32 = 420.0;

impl App {
    /// Shows the toolbar. In a narrow window, the controls of time get a row of their own.
    pub(super) fn show_toolbar(&self, context: &egui::Context, actions: &mut Vec<Action>) {
        let is_narrow = theme::is_narrow(context);
        TopBottomPanel::top("toolbar").frame(theme::panel(12, 6)).show(context, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.horizontal(|ui| {
                ui.label(theme::accented("Siltworks").size(19.0));
                ui.add_space(12.0);
                // The menus are laid out first, so that the timeline can take the room that they leave.
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.show_menus(ui, actions);
                    if !is_narrow {
                        ui.add_space(8.0);
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.show_time_controls(ui, actions));
                    }
                });
            });
            if is_narrow {
                ui.horizontal(|ui| self.show_time_controls(ui, actions));
            }
        });
    }

    fn show_time_controls(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let history = &self.game.history;
        if time_button(ui, Icon::Undo, history.can_undo(), "Undo  (Ctrl+Z)") {
            actions.push(Action::Undo);
        }
        if time_button(ui, Icon::Redo, history.can_redo(), "Redo  (Ctrl+Y)") {
            actions.push(Action::Redo);
        }
        let play_or_pause = if self.pace.is_paused { Icon::Play } else { Icon::Pause };
        if time_button(ui, play_or_pause, true, "Pause or play  (Space)") {
            actions.push(Action::TogglePause);
        }
        if time_button(ui, Icon::Step, true, "One tick  (N)") {
            actions.push(Action::Step);
        }
        ui.menu_button(format!("{}×", self.pace.speed), |ui| {
            let mut menu = Menu { ui, actions };
            for speed in SPEEDS {
                menu.switch(&format!("{speed}×"), "", speed == self.pace.speed, Action::SetSpeed(speed));
            }
        });
        self.show_timeline(ui, actions);
    }

    /// Shows the slider that rewinds. Its value is in seconds, and runs from the oldest moment that is kept up to 0.
    fn show_timeline(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let history = &self.game.history;
        let oldest_age = history.ages().next().unwrap_or(0).max(1);
        let oldest = -(oldest_age as f32) / TICKS_PER_SECOND as f32;
        let mut seconds = -(history.rewound_by() as f32) / TICKS_PER_SECOND as f32;

        ui.add_space(6.0);
        let room = ui.available_width() - TIMELINE_LABEL_WIDTH;
        ui.spacing_mut().slider_width = room.clamp(SHORTEST_TIMELINE, LONGEST_TIMELINE);
        let slider = ui
            .add(Slider::new(&mut seconds, oldest..=0.0).show_value(false).smart_aim(false))
            .on_hover_text("Drag back to rewind; play goes on from there, under the mods as they are now");
        if slider.changed() {
            actions.push(Action::Rewind((-seconds * TICKS_PER_SECOND as f32).round() as u64));
        }

        let label = if seconds < 0.0 { theme::accented(format!("{seconds:.1} s")) } else { theme::faint("now") };
        ui.label(label.size(theme::DETAIL_TEXT));
    }

    /// Shows the menus and the buttons that open windows, from right to left.
    fn show_menus(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        if window_button(ui, "?", self.dialogs.shows_help, "F1") {
            actions.push(Action::ToggleHelp);
        }
        if window_button(ui, "Workbench", self.workbench.is_open, "Mods, console, inspector and editor  (F3)") {
            actions.push(Action::ToggleWorkbench);
        }
        if window_button(ui, "Encyclopedia", self.encyclopedia.is_open, "F2") {
            actions.push(Action::ToggleEncyclopedia);
        }
        if window_button(ui, "Library", self.library.is_open(), "Scenes, saves and stamps  (F4)") {
            actions.push(Action::ToggleLibrary);
        }
        if IS_WEB && window_button(ui, "Files", false, "Download your saves and mods, or open a file") {
            actions.push(Action::ShowFiles);
        }
        ui.menu_button("Mods", |ui| mod_menu::fill(ui, &self.game, actions));
        ui.menu_button("View", |ui| self.fill_view_menu(Menu { ui, actions }));
        ui.menu_button("World", |ui| self.fill_world_menu(Menu { ui, actions }));
        let has_pressure = self.game.world().settings().has_pressure;
        if window_button(ui, "Pressure", has_pressure, "While this is lit, enclosed air and gas have a pressure") {
            actions.push(Action::Edit(Command::Pressure(!has_pressure)));
        }
        let has_collapse = self.game.world().settings().has_collapse;
        if window_button(ui, "Collapse", has_collapse, "While this is lit, solids that nothing holds up fall") {
            actions.push(Action::Edit(Command::Collapse(!has_collapse)));
        }
        if window_button(ui, "Play", self.controls.is_playing, "While this is lit, the keys go to the mods  (F5)") {
            actions.push(Action::TogglePlayMode);
        }
        if self.recorder.is_recording() {
            let stop = ui.button(RichText::new("Stop recording").color(theme::ERROR));
            if stop.clicked() {
                actions.push(Action::ToggleRecording);
            }
        }
    }

    fn fill_view_menu(&self, mut menu: Menu) {
        let lens = self.view.picture.lenses.cells;
        menu.ui.set_min_width(190.0);
        menu.switch("Natural", "1", lens == CellLens::Natural, Action::Look(CellLens::Natural));
        menu.switch("Heat", "2", lens == CellLens::Heat, Action::Look(CellLens::Heat));
        menu.switch("Charge", "3", lens == CellLens::Charge, Action::Look(CellLens::Charge));
        menu.switch("Awake chunks", "4", self.view.shows_awake, Action::ToggleAwake);
        menu.switch("Pressure", "5", lens == CellLens::Pressure, Action::Look(CellLens::Pressure));
        for view in &self.game.script.host.borrow().offers.views {
            let button = Button::new(&*view.name).selected(self.view.mod_view.as_ref() == Some(&view.id));
            if mod_menu::show_entry(menu.ui, view, button) {
                menu.actions.push(Action::ToggleView(view.id.clone()));
                menu.ui.close_menu();
            }
        }
        menu.ui.separator();
        for (name, quality) in LIGHT_QUALITIES {
            menu.switch(name, "", self.preferences.light == quality, Action::SetLight(quality));
        }
        menu.ui.separator();
        for scale in INTERFACE_SCALES {
            let name = format!("Interface at {scale}×");
            menu.switch(&name, "", self.preferences.scale == scale, Action::SetScale(scale));
        }
    }

    fn fill_world_menu(&self, mut menu: Menu) {
        let has_open_edges = self.game.world().settings().has_open_edges;
        menu.ui.set_min_width(210.0);
        menu.item("New…", "Ctrl+N", Action::AskNewWorld);
        menu.item("Open…", "Ctrl+O", Action::Browse(Shelf::Saves));
        menu.item("Save", "Ctrl+S", Action::SaveAgain);
        menu.item("Save as…", "Ctrl+Shift+S", Action::AskSaveName);
        menu.item("Share…", "Ctrl+E", Action::AskShare);
        menu.item("Import a PNG…", "", Action::Browse(Shelf::Stamps));
        menu.ui.separator();
        menu.switch("Open edges", "", has_open_edges, Action::Edit(Command::OpenEdges(!has_open_edges)));
        let has_open_top = self.game.world().settings().has_open_top;
        menu.switch("Open top", "", has_open_top, Action::Edit(Command::OpenTop(!has_open_top)));
        menu.ui.menu_button("Sky", |ui| {
            let mut skies = Menu { ui, actions: menu.actions };
            for sky in Sky::ALL {
                let is_on = sky == self.game.world().settings().sky;
                skies.switch(&sentence_case(sky.name()), "", is_on, Action::Edit(Command::Sky(sky)));
            }
        });
        menu.item("Clear", "", Action::Edit(Command::Clear));
        menu.ui.separator();
        menu.item("Screenshot", "F12", Action::Screenshot);
        menu.switch("Record a GIF", "F9", self.recorder.is_recording(), Action::ToggleRecording);
    }
}

/// An open menu. A click on one of its items asks for that item's action, and closes it.
struct Menu<'a> {
    ui: &'a mut Ui,
    actions: &'a mut Vec<Action>,
}

impl Menu<'_> {
    fn item(&mut self, name: &str, shortcut: &str, action: Action) {
        self.switch(name, shortcut, false, action);
    }

    /// Adds an item that is lit while it `is_on`.
    fn switch(&mut self, name: &str, shortcut: &str, is_on: bool, action: Action) {
        let button = Button::new(name).shortcut_text(shortcut).selected(is_on);
        if self.ui.add(button).clicked() {
            self.actions.push(action);
            self.ui.close_menu();
        }
    }
}

/// Shows one of the controls of time, and returns whether it was clicked.
fn time_button(ui: &mut Ui, icon: Icon, is_enabled: bool, help: &str) -> bool {
    // The button that plays is lit, so that a pause is easy to see.
    let is_lit = matches!(icon, Icon::Play);
    let button = ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, is_lit)).inner;
    button.on_hover_text(help).clicked()
}

/// Shows a button that opens a window or a panel, or switches something on, and returns whether it was clicked.
fn window_button(ui: &mut Ui, name: &str, is_open: bool, help: &str) -> bool {
    ui.add(Button::new(name).selected(is_open)).on_hover_text(help).clicked()
}
