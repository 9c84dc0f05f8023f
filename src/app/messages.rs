//! Shows what mods say: their messages along the bottom of the canvas, and their description of a cell by the pointer.
//!
//! The hint for a new player is stacked with the messages, since mods draw their banners along the top.

use std::{collections::VecDeque, time::Duration};

use egui::{Align2, Color32, Label, Order, vec2};

use super::{input, theme};
use crate::{diagnostic::Name, game::Game, platform::clock::Instant};

/// How many messages are shown at once. A new one pushes the oldest out.
const MOST_SHOWN: usize = 4;
/// A message stays for this long, and longer by so much for each of its characters.
const SHORTEST_STAY: Duration = Duration::from_secs(4);
const STAY_PER_CHARACTER: Duration = Duration::from_millis(60);
/// The widths in points past which a message wraps, and a description does.
const WIDEST_MESSAGE: f32 = 620.0;
const WIDEST_DESCRIPTION: f32 = 300.0;
/// How many lines of a text are shown, so that no mod can cover the world with them.
const MOST_LINES: usize = 8;
/// Where a description lies from the pointer, in points.
const DESCRIPTION_OFFSET: egui::Vec2 = vec2(16.0, 18.0);
/// What a new player sees until they have edited a world.
const FIRST_HINT: &str = "Pick a material, and drag in the world to paint.   F1 shows what else you can do.";

/// The messages on the screen, oldest first, each with when it came.
#[derive(Default)]
pub struct Messages(VecDeque<(Name, Instant)>);

impl Messages {
    /// Takes the game's new messages, and shows those that are still fresh. If it `shows_hint`, that is above them.
    pub fn show(&mut self, context: &egui::Context, game: &Game, shows_hint: bool) {
        for text in game.script.host.borrow_mut().player.messages.drain(..) {
            self.0.retain(|(shown, _)| *shown != text);
            self.0.push_back((text, Instant::now()));
        }
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
        self.0.retain(|(text, since)| since.elapsed() < SHORTEST_STAY + STAY_PER_CHARACTER * text.len() as u32);

        let canvas = context.available_rect();
        let mut bottom = canvas.center_bottom();
        let messages = self.0.iter().rev().map(|(text, _)| (&**text, theme::TEXT));
        for (text, color) in messages.chain(shows_hint.then_some((FIRST_HINT, theme::ACCENT))) {
            bottom.y -= theme::CARD_MARGIN / 2.0;
            let width = WIDEST_MESSAGE.min(canvas.width() - 4.0 * theme::CARD_MARGIN);
            let area = theme::floating(egui::Id::new(("message", text)), Align2::CENTER_BOTTOM, bottom);
            bottom.y -= show_card(context, area, text, color, width);
        }
    }

    /// Puts away the messages of a world that has gone.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Shows a cell's description beside the pointer, unless it is empty.
pub fn show_description(context: &egui::Context, text: &str) {
    if let Some(pointer) = input::pointer_on_canvas(context).filter(|_| !text.is_empty()) {
        let area = theme::floating("description", Align2::LEFT_TOP, pointer + DESCRIPTION_OFFSET).order(Order::Tooltip);
        show_card(context, area, text, theme::TEXT, WIDEST_DESCRIPTION);
    }
}

/// Shows text on a card that takes no clicks, and returns the card's height.
fn show_card(context: &egui::Context, area: egui::Area, text: &str, color: Color32, width: f32) -> f32 {
    let font = egui::TextStyle::Body.resolve(&context.style());
    let mut job = egui::text::LayoutJob::simple(text.to_owned(), font, color, width);
    job.wrap.max_rows = MOST_LINES;
    let galley = context.fonts(|fonts| fonts.layout_job(job));
    let shown = area.interactable(false).show(context, |ui| theme::card().show(ui, |ui| ui.add(Label::new(galley))));
    shown.response.rect.height()
}
