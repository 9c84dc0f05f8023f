//! Small windows: help, a world to recover, and notices.
//!
//! A *notice* is one line of text at the top of the canvas, which takes no clicks and goes away by itself.

use std::{path::PathBuf, time::Duration};

use egui::{Align2, Key, vec2};

use super::{action::Action, autosave, help, input, theme};
use crate::platform::clock::Instant;

/// How long a notice stays.
const NOTICE_TIME: Duration = Duration::from_secs(4);
/// How many points narrower than the canvas a notice's text is kept.
const NOTICE_CLEARANCE: f32 = 60.0;

/// Which of the small windows are open, and what is in them.
#[derive(Default)]
pub struct Dialogs {
    pub shows_help: bool,
    /// The autosave of a game that did not end in good order, while it is being offered back.
    pub abandoned: Option<PathBuf>,
    notice: Option<Notice>,
}

struct Notice {
    text: String,
    since: Instant,
    duration: Duration,
}

impl Dialogs {
    /// Shows a notice for a few seconds, in place of any other.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notify_for(text, NOTICE_TIME);
    }

    /// Shows a notice that takes longer to read.
    pub fn notify_for(&mut self, text: impl Into<String>, duration: Duration) {
        self.notice = Some(Notice { text: text.into(), since: Instant::now(), duration });
    }

    /// Shows the dialogs that are open, and at most one notice.
    ///
    /// `busy_notice` says what the game is busy with, if anything, and goes before any other notice.
    pub fn show(&mut self, context: &egui::Context, busy_notice: Option<String>, actions: &mut Vec<Action>) {
        theme::window(context, "Help", vec2(640.0, 0.0)).open(&mut self.shows_help).show(context, help::show);
        self.show_recovery(context, actions);

        if self.notice.as_ref().is_some_and(|notice| notice.since.elapsed() > notice.duration) {
            self.notice = None;
        }
        if let Some(text) = &busy_notice {
            show_notice(context, text);
        } else if let Some(notice) = &self.notice {
            show_notice(context, &notice.text);
        }
    }

    /// Offers an abandoned autosave back. Whichever the answer, it is not offered again.
    fn show_recovery(&mut self, context: &egui::Context, actions: &mut Vec<Action>) {
        let Some(path) = &self.abandoned else { return };
        let mut is_answered = false;
        theme::window(context, "Get your world back?", vec2(380.0, 0.0)).show(context, |ui| {
            ui.label("Siltworks did not close properly last time. Its autosave is in the library either way.");
            ui.horizontal(|ui| {
                let restore = ui.button(theme::accented("Restore it  (Enter)"));
                if restore.clicked() || input::is_pressed(ui, Key::Enter) {
                    actions.push(Action::Open(path.display().to_string()));
                    is_answered = true;
                } else if ui.button("Not now").clicked() {
                    is_answered = true;
                }
            });
        });
        if is_answered {
            autosave::dismiss(path);
            self.abandoned = None;
        }
    }
}

fn show_notice(context: &egui::Context, text: &str) {
    let canvas = context.available_rect();
    let position = canvas.center_top() + vec2(0.0, theme::CARD_MARGIN);
    theme::floating("notice", Align2::CENTER_TOP, position).interactable(false).show(context, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_max_width(canvas.width() - NOTICE_CLEARANCE);
            ui.label(theme::accented(text));
        });
    });
}
