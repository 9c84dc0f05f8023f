//! Where a tick's time goes: by stage, by mod and by hook.

use std::time::Duration;

use crate::platform::clock::Instant;

use egui::{RichText, Ui};
use indexmap::IndexMap;

use crate::{app::theme, game::Game};

const PERIOD: Duration = Duration::from_secs(1);
const MOST_ROWS: usize = 12;

#[derive(Default)]
pub struct Profiler {
    last_read: Option<Instant>,
    /// Stages, mods and hooks, each with its milliseconds a tick.
    tables: [Vec<(String, f64)>; 3],
}

impl Profiler {
    fn read(&mut self, game: &Game) {
        let (timings, hooks) = (game.take_timings(), game.script.host.borrow_mut().take_profile());
        // After a gap, hooks were not being timed for most of it.
        let is_continuous = self.last_read.replace(Instant::now()).is_some_and(|last| last.elapsed() < 2 * PERIOD);
        if timings.ticks == 0 || !is_continuous {
            return;
        }
        let per_tick = |time: Duration| time.as_secs_f64() * 1e3 / timings.ticks as f64;
        let mut mods = IndexMap::<String, f64>::new();
        hooks.iter().for_each(|crate::script::HookProfile { place, time, .. }| {
            *mods.entry(place.owner().to_string()).or_default() += per_tick(*time)
        });
        let hooks = hooks.iter().map(|crate::script::HookProfile { place, calls, time }| {
            (format!("{place}  ×{}", calls.div_ceil(timings.ticks)), per_tick(*time))
        });
        self.tables = [
            timings.per_tick().map(|(stage, ms)| (stage.into(), ms)).collect(),
            mods.into_iter().collect(),
            hooks.collect(),
        ];
        self.tables.iter_mut().for_each(|table| table.sort_by(|a, b| b.1.total_cmp(&a.1)));
    }

    pub fn show(&mut self, ui: &mut Ui, game: &Game) {
        if self.last_read.is_none_or(|last| last.elapsed() >= PERIOD) {
            self.read(game);
        }
        let total: f64 = self.tables[0].iter().map(|(_, ms)| ms).sum();
        ui.label(RichText::new(format!("{total:.2} ms a tick, of 16.7")).color(theme::ACCENT));
        for (title, table) in ["By stage", "Hooks, by mod", "Hooks, with calls a tick"].into_iter().zip(&self.tables) {
            theme::heading(ui, title);
            for (name, ms) in table.iter().take(MOST_ROWS).filter(|(_, ms)| *ms >= 0.0005) {
                let (rect, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 16.0), egui::Sense::hover());
                let (painter, font) = (ui.painter_at(rect), egui::FontId::proportional(12.5));
                painter.rect_filled(
                    rect.with_max_x(rect.lerp_inside(egui::vec2((ms / total) as f32, 0.0)).x),
                    2.0,
                    theme::SELECTED,
                );
                painter.text(
                    rect.left_center() + egui::vec2(3.0, 0.0),
                    egui::Align2::LEFT_CENTER,
                    format!("{ms:.3}    {name}"),
                    font,
                    theme::TEXT,
                );
            }
        }
    }
}
