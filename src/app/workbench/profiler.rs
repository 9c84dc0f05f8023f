//! The profiler shows where a tick's time goes: by stage, by mod and by hook.

use std::time::Duration;

use egui::{Align2, FontId, Sense, Ui, vec2};
use indexmap::IndexMap;

use crate::{app::theme, game::Game, platform::clock::Instant, script::HookProfile};

/// How often the tables are brought up to date. They show the means over that time.
const PERIOD: Duration = Duration::from_secs(1);
/// The most rows that a table shows.
const MOST_ROWS: usize = 12;
/// A row of fewer milliseconds than this would read as 0.000, and is left out.
const LEAST_SHOWN: f64 = 0.0005;
/// The height of a row, in points.
const ROW_HEIGHT: f32 = 16.0;

/// The profiler's tab. Each of its tables has the slowest row first.
#[derive(Default)]
pub struct Profiler {
    /// When the game's timings were last taken.
    last_read: Option<Instant>,
    stages: Vec<Row>,
    mods: Vec<Row>,
    hooks: Vec<Row>,
}

/// Something that takes time.
struct Row {
    name: String,
    /// Its mean time in a tick.
    milliseconds: f64,
}

impl Profiler {
    pub fn show(&mut self, ui: &mut Ui, game: &Game) {
        if self.last_read.is_none_or(|last| last.elapsed() >= PERIOD) {
            self.read(game);
        }
        let total: f64 = self.stages.iter().map(|row| row.milliseconds).sum();
        ui.label(theme::accented(format!("{total:.2} ms a tick, of 16.7")));
        show_table(ui, "By stage", &self.stages, total);
        show_table(ui, "Hooks, by mod", &self.mods, total);
        show_table(ui, "Hooks, with calls a tick", &self.hooks, total);
    }

    /// Takes the game's timings, and makes the tables from them if they can be trusted.
    fn read(&mut self, game: &Game) {
        let timings = game.take_timings();
        let hooks = game.script.host.borrow_mut().take_profile();
        // After a gap, hooks were not being timed for most of it.
        let is_continuous = self.last_read.is_some_and(|last| last.elapsed() < 2 * PERIOD);
        self.last_read = Some(Instant::now());
        if timings.ticks == 0 || !is_continuous {
            return;
        }

        self.stages =
            timings.per_tick().map(|(stage, milliseconds)| Row { name: stage.into(), milliseconds }).collect();
        self.mods = rows_by_mod(&hooks, timings.ticks);
        self.hooks = hooks.iter().map(|hook| row_of_hook(hook, timings.ticks)).collect();
        for table in [&mut self.stages, &mut self.mods, &mut self.hooks] {
            table.sort_by(|a, b| b.milliseconds.total_cmp(&a.milliseconds));
        }
    }
}

/// Adds up the time of each mod's hooks, which were timed over so many ticks.
fn rows_by_mod(hooks: &[HookProfile], ticks: u64) -> Vec<Row> {
    let mut totals = IndexMap::<String, f64>::new();
    for hook in hooks {
        *totals.entry(hook.place.owner().to_string()).or_default() += milliseconds_per_tick(hook.time, ticks);
    }
    totals.into_iter().map(|(name, milliseconds)| Row { name, milliseconds }).collect()
}

fn row_of_hook(hook: &HookProfile, ticks: u64) -> Row {
    let calls_per_tick = hook.calls.div_ceil(ticks);
    Row { name: format!("{}  ×{calls_per_tick}", hook.place), milliseconds: milliseconds_per_tick(hook.time, ticks) }
}

fn milliseconds_per_tick(time: Duration, ticks: u64) -> f64 {
    time.as_secs_f64() * 1e3 / ticks as f64
}

fn show_table(ui: &mut Ui, title: &str, rows: &[Row], total: f64) {
    theme::heading(ui, title);
    for row in rows.iter().take(MOST_ROWS) {
        if row.milliseconds >= LEAST_SHOWN {
            show_row(ui, row, total);
        }
    }
}

/// Shows a row's text over a bar, whose length is the row's share of the `total` milliseconds of a tick.
fn show_row(ui: &mut Ui, row: &Row, total: f64) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let painter = ui.painter_at(rect);
    let share = (row.milliseconds / total) as f32;
    let bar = rect.with_max_x(rect.lerp_inside(vec2(share, 0.0)).x);
    painter.rect_filled(bar, 2.0, theme::SELECTED);

    let text = format!("{:.3}    {}", row.milliseconds, row.name);
    let font = FontId::proportional(theme::DETAIL_TEXT);
    painter.text(rect.left_center() + vec2(3.0, 0.0), Align2::LEFT_CENTER, text, font, theme::TEXT);
}
