//! Small windows: help, the first-run hint, a new world, a world to recover, and passing notices.

use std::{path::PathBuf, time::Duration};

use egui::{Align2, DragValue, RichText, Ui, vec2};

use super::{Action, autosave, theme, tools::Tool};
use crate::{game::Command, limits, platform::clock::Instant, world::WorldSettings};

const NOTICE_TIME: Duration = Duration::from_secs(4);

#[rustfmt::skip]
const SHORTCUTS: [(&str, &str); 17] = [
    ("Left, right button", "Use the tool, erase"), ("Wheel, [ ]", "Brush size"), ("Q, P", "Square brush, replace"),
    ("Ctrl+wheel, + - 0", "Zoom"), ("Middle button, arrows", "Pan"), ("Space, N", "Pause, one tick"), ("< >", "Slower, faster"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"), ("Ctrl+C, X, V", "Copy, cut, paste"), ("Ctrl+A", "Select all"), ("Ctrl+S, O, N", "Save, open, new world"),
    ("/", "Search the materials"), ("1 2 3 4", "Natural, heat, charge, awake"), ("Tab", "Into a deep zone, and out"),
    ("F1, F2, F3", "Help, encyclopedia, workbench"), ("F4", "Library"), ("F12, F9", "Screenshot, record a GIF"),
];

#[derive(Default)]
pub struct Dialogs {
    pub shows_help: bool,
    pub new_world: Option<WorldSettings>,
    pub abandoned: Option<PathBuf>,
    notice: Option<(String, Instant)>,
}

impl Dialogs {
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), Instant::now()));
    }

    /// `busy_notice` says what the game is busy with, if anything, and goes before any other notice.
    pub fn show(
        &mut self,
        context: &egui::Context,
        busy_notice: Option<String>,
        shows_hint: bool,
        actions: &mut Vec<Action>,
    ) {
        theme::window(context, "Help", vec2(640.0, 0.0)).open(&mut self.shows_help).show(context, help);
        self.show_new_world(context, actions);
        self.show_recovery(context, actions);
        self.notice.take_if(|(_, since)| since.elapsed() > NOTICE_TIME);
        let hint = "Pick a material, and drag in the world to paint.   F1 shows what else you can do.";
        let notice = self.notice.as_ref().map(|(text, _)| &**text);
        if let Some(text) = busy_notice.as_deref().or(notice).or(shows_hint.then_some(hint)) {
            let canvas = context.available_rect();
            let area = egui::Area::new("notice".into())
                .pivot(Align2::CENTER_TOP)
                .fixed_pos(canvas.center_top() + vec2(0.0, 10.0));
            area.interactable(false).fade_in(false).show(context, |ui| {
                theme::card().show(ui, |ui| {
                    ui.set_max_width(canvas.width() - 60.0);
                    ui.label(RichText::new(text).color(theme::ACCENT));
                })
            });
        }
    }

    fn show_new_world(&mut self, context: &egui::Context, actions: &mut Vec<Action>) {
        let Some(settings) = &mut self.new_world else { return };
        let (mut is_open, mut is_done) = (true, false);
        theme::window(context, "New world", vec2(340.0, 0.0)).open(&mut is_open).show(context, |ui| {
            ui.horizontal(|ui| {
                for size @ (width, height) in [(320, 180), (640, 360), (1280, 720)] {
                    if ui
                        .selectable_label((settings.width, settings.height) == size, format!("{width} × {height}"))
                        .clicked()
                    {
                        (settings.width, settings.height) = size;
                    }
                }
            });
            egui::Grid::new("world").show(ui, |ui| {
                let fields = [
                    ("Width", DragValue::new(&mut settings.width).range(1..=limits::WORLD_SIDE)),
                    ("Height", DragValue::new(&mut settings.height).range(1..=limits::WORLD_SIDE)),
                    ("Gravity", DragValue::new(&mut settings.gravity).range(-1.0..=1.0).speed(0.002)),
                ];
                for (name, field) in fields {
                    ui.label(RichText::new(name).color(theme::FAINT));
                    ui.add(field);
                    ui.end_row();
                }
            });
            ui.checkbox(&mut settings.has_open_edges, "Open edges: loose things fall out");
            match settings.check() {
                Ok(()) => is_done = ui.button("Create").clicked(),
                Err(error) => _ = ui.label(RichText::new(error.message()).color(theme::ERROR)),
            }
        });
        actions.extend(is_done.then_some(Action::Edit(Command::NewWorld(*settings))));
        self.new_world.take_if(|_| is_done || !is_open);
    }

    fn show_recovery(&mut self, context: &egui::Context, actions: &mut Vec<Action>) {
        let Some(path) = self.abandoned.clone() else { return };
        theme::window(context, "Get your world back?", vec2(380.0, 0.0)).show(context, |ui| {
            ui.label("Siltworks did not close properly last time. Its autosave is in the library either way.");
            ui.horizontal(|ui| {
                let restores = ui.button(RichText::new("Restore it  (Enter)").color(theme::ACCENT)).clicked()
                    || ui.input(|input| input.key_pressed(egui::Key::Enter));
                actions.extend(restores.then(|| Action::Open(path.display().to_string())));
                if restores || ui.button("Not now").clicked() {
                    autosave::dismiss(&path);
                    self.abandoned = None;
                }
            });
        });
    }
}

fn help(ui: &mut Ui) {
    let tools = Tool::ALL.map(|(_, name, key, _)| (key.to_ascii_uppercase().to_string(), name));
    let lists: [(&str, Vec<(String, &str)>); 2] =
        [("Tools", tools.into()), ("Everything else", SHORTCUTS.map(|(keys, does)| (keys.into(), does)).into())];
    ui.horizontal_top(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        for (title, rows) in lists {
            ui.vertical(|ui| {
                theme::heading(ui, title);
                egui::Grid::new(title).spacing([14.0, 3.0]).min_col_width(10.0).show(ui, |ui| {
                    for (keys, does) in rows {
                        ui.label(RichText::new(keys).color(theme::ACCENT));
                        ui.label(does);
                        ui.end_row();
                    }
                });
            });
            ui.add_space(40.0);
        }
    });
}
