//! Errors and warnings, shown over the world until they are mended or hidden.

use egui::{Align, Align2, Layout, RichText, Ui, vec2};

use super::theme;
use crate::{diagnostic::Diagnostic, game::Game, mods::Status};

/// More than these would only slow the window down. `siltworks check` prints them all.
const MOST_SHOWN: usize = 30;

#[derive(Default)]
pub struct Problems {
    /// Of the last thing that the player did, rather than of the mods.
    pub passing: Vec<Diagnostic>,
    /// How many there were when the player hid them.
    hidden: Option<usize>,
}

impl Problems {
    /// What was hidden is shown again, if it is still there.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    pub fn show(&mut self, context: &egui::Context, game: &Game) {
        let problems: Vec<Diagnostic> = self.passing.iter().cloned().chain(game.diagnostics()).collect();
        if problems.is_empty() {
            return;
        }
        let canvas = context.available_rect().shrink(16.0);
        let color = if problems.iter().any(Diagnostic::is_error) { theme::ERROR } else { theme::ACCENT };
        let frame = theme::panel(12, 8).corner_radius(6).stroke((1.5, color));
        egui::Area::new("problems".into()).pivot(Align2::LEFT_TOP).fixed_pos(canvas.left_top()).fade_in(false).show(
            context,
            |ui| {
                if self.hidden == Some(problems.len()) {
                    let show = ui.button(RichText::new(format!("⚠ {}", problems.len())).color(color));
                    self.hidden.take_if(|_| show.on_hover_text("Show the problems").clicked());
                    return;
                }
                frame.show(ui, |ui| {
                    ui.set_width((canvas.width() - 24.0).clamp(100.0, 760.0));
                    ui.allocate_ui_with_layout(
                        vec2(ui.available_width(), 24.0),
                        Layout::right_to_left(Align::Center),
                        |ui| {
                            self.hidden = ui.button("Hide").clicked().then_some(problems.len());
                            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                                ui.add(egui::Label::new(RichText::new(headline(game)).color(color)).truncate())
                            });
                        },
                    );
                    let height = canvas.height() * 0.45;
                    egui::ScrollArea::both().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                        problems.iter().take(MOST_SHOWN).for_each(|problem| excerpt(ui, problem));
                        if problems.len() > MOST_SHOWN {
                            ui.label(format!(
                                "and {} more: `siltworks check` prints them all",
                                problems.len() - MOST_SHOWN
                            ));
                        }
                    });
                });
            },
        );
    }
}

/// What the game is doing about it.
fn headline(game: &Game) -> String {
    let consequences =
        [(Status::Stale, "Playing the last good version of"), (Status::Suspended, "Suspended until mended:")].map(
            |(status, phrase)| {
                let names: Vec<&str> =
                    game.mods.iter().filter(|it| it.status == status).map(|it| &*it.package.name).collect();
                (!names.is_empty()).then(|| format!("{phrase} {}.", names.join(", ")))
            },
        );
    consequences
        .into_iter()
        .flatten()
        .reduce(|first, second| format!("{first} {second}"))
        .unwrap_or("The game plays on.".into())
}

fn excerpt(ui: &mut Ui, problem: &Diagnostic) {
    let severity = if problem.is_error() { theme::ERROR } else { theme::ACCENT };
    let mut text = egui::text::LayoutJob::default();
    for (number, line) in problem.to_string().split_inclusive('\n').enumerate() {
        let color = match line.trim_start_matches([' ', '|']).chars().next() {
            _ if number == 0 => severity,
            Some('^') => severity,
            Some('=') => theme::GOOD,
            Some('0'..='9') => theme::TEXT,
            _ => theme::FAINT,
        };
        text.append(line, 0.0, egui::TextFormat::simple(egui::TextStyle::Monospace.resolve(ui.style()), color));
    }
    ui.add(egui::Label::new(text).selectable(true).extend());
    ui.add_space(6.0);
}
