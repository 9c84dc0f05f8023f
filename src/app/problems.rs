//! *Problems* are errors and warnings. They are shown over the world until they are mended or hidden.

use egui::{
    Align, Align2, Color32, Label, Layout, RichText, ScrollArea, TextFormat, TextStyle, Ui, text::LayoutJob, vec2,
};

use super::theme;
use crate::{diagnostic::Diagnostic, game::Game, mods::Status};

/// More problems than these would only slow the window down. `siltworks check` prints them all.
const MOST_SHOWN: usize = 30;
/// The points between the panel and the edges of the canvas.
const MARGIN: f32 = 16.0;
/// The points between the panel's sides and its text.
const SIDE_PADDING: i8 = 12;
/// The text is as wide as the canvas allows, between these widths in points.
const NARROWEST: f32 = 100.0;
const WIDEST: f32 = 760.0;
/// The share of the canvas's height past which the list scrolls, so that the world can still be seen.
const HEIGHT_SHARE: f32 = 0.45;

/// The panel of problems.
#[derive(Default)]
pub struct Problems {
    /// The problems of the last thing that the player did. Those of the mods are kept by the game.
    pub passing: Vec<Diagnostic>,
    /// How many problems there were when the player hid them. The panel opens again when that number changes.
    hidden_count: Option<usize>,
}

impl Problems {
    /// Drops the passing problems. What was hidden is shown again, if it is still there.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Shows the panel, or the small button that stands for it while it is hidden.
    pub fn show(&mut self, context: &egui::Context, game: &Game) {
        let mut problems = self.passing.clone();
        problems.extend(game.diagnostics());
        if problems.is_empty() {
            return;
        }
        let bounds = context.available_rect().shrink(MARGIN);
        let color = if problems.iter().any(Diagnostic::is_error) { theme::ERROR } else { theme::ACCENT };
        theme::floating("problems", Align2::LEFT_TOP, bounds.left_top()).show(context, |ui| {
            if self.hidden_count == Some(problems.len()) {
                let button = ui.button(RichText::new(format!("⚠ {}", problems.len())).color(color));
                if button.on_hover_text("Show the problems").clicked() {
                    self.hidden_count = None;
                }
                return;
            }
            theme::panel(SIDE_PADDING, 8).corner_radius(6).stroke((1.5, color)).show(ui, |ui| {
                ui.set_width((bounds.width() - 2.0 * f32::from(SIDE_PADDING)).clamp(NARROWEST, WIDEST));
                let hides = show_header(ui, RichText::new(headline(game)).color(color));
                self.hidden_count = if hides { Some(problems.len()) } else { None };
                show_list(ui, &problems, bounds.height() * HEIGHT_SHARE);
            });
        });
    }
}

/// Shows the headline and the button that hides the panel, and returns whether that was clicked.
fn show_header(ui: &mut Ui, headline: RichText) -> bool {
    let size = vec2(ui.available_width(), 24.0);
    let header = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let hide = ui.button("Hide");
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(headline).truncate()));
        hide.clicked()
    });
    header.inner
}

/// Says what the game is doing about the problems.
fn headline(game: &Game) -> String {
    let mut sentences = Vec::new();
    let stale = names_of_mods(game, Status::Stale);
    if !stale.is_empty() {
        sentences.push(format!("Playing the last good version of {}.", stale.join(", ")));
    }
    let suspended = names_of_mods(game, Status::Suspended);
    if !suspended.is_empty() {
        sentences.push(format!("Suspended until mended: {}.", suspended.join(", ")));
    }
    if sentences.is_empty() { "The game plays on.".into() } else { sentences.join(" ") }
}

fn names_of_mods(game: &Game, status: Status) -> Vec<&str> {
    game.mods.iter().filter(|listed| listed.status == status).map(|listed| &*listed.package.name).collect()
}

fn show_list(ui: &mut Ui, problems: &[Diagnostic], height: f32) {
    ScrollArea::both().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for problem in problems.iter().take(MOST_SHOWN) {
            show_problem(ui, problem);
        }
        if problems.len() > MOST_SHOWN {
            ui.label(format!("and {} more: `siltworks check` prints them all", problems.len() - MOST_SHOWN));
        }
    });
}

/// Shows a problem as the terminal would print it, with its lines coloured.
fn show_problem(ui: &mut Ui, problem: &Diagnostic) {
    let severity = theme::severity_color(problem);
    let font = TextStyle::Monospace.resolve(ui.style());
    let mut text = LayoutJob::default();
    for (number, line) in problem.to_string().split_inclusive('\n').enumerate() {
        let color = if number == 0 { severity } else { color_of_line(line, severity) };
        text.append(line, 0.0, TextFormat::simple(font.clone(), color));
    }
    ui.add(Label::new(text).selectable(true).extend());
    ui.add_space(6.0);
}

/// The colour of a line after the first, by how it starts: `^` points at the fault, `=` gives help, and a number
/// starts a line of the source.
fn color_of_line(line: &str, severity: Color32) -> Color32 {
    match line.trim_start_matches([' ', '|']).chars().next() {
        Some('^') => severity,
        Some('=') => theme::GOOD,
        Some('0'..='9') => theme::TEXT,
        _ => theme::FAINT,
    }
}
