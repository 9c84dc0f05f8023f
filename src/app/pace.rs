//! Runs sixty ticks a second, whatever the frame rate.
//!
//! This is a fixed time step with an accumulator: each frame adds the time that has passed to what is *owed*, and each
//! tick pays one sixtieth of a second off it.

use std::time::Duration;

use crate::{
    limits::TICKS_PER_SECOND,
    platform::{clock::Instant, threads},
};

/// The time that one tick stands for.
const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND);
/// The most that one frame catches up on. Past this the game slows, and no backlog builds.
const MOST_OWED: Duration = Duration::from_millis(250);
/// The most time that one frame spends ticking, so that the window still answers.
const TICKING_BUDGET: Duration = Duration::from_millis(50);

/// The least time between two frames, for a screen that does not pace them, and that for a paused game which is left alone.
const SHORTEST_FRAME: Duration = Duration::from_millis(6);
const IDLE_FRAME: Duration = Duration::from_millis(100);
/// The game is left alone when there has been no input for this long.
const IDLE_AFTER: Duration = Duration::from_millis(700);

/// The speeds that the player can choose, as multiples of the usual one. Each is twice the last.
pub const SPEEDS: [f32; 6] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0];

/// Decides how many ticks each frame runs, and measures the rates of both.
pub struct Pace {
    /// One of [`SPEEDS`].
    pub speed: f32,
    pub is_paused: bool,
    /// The rate of ticks, measured over the last second.
    pub ticks_per_second: f32,
    /// The rate of frames, measured over the last second.
    pub frames_per_second: f32,
    /// What the last frame took, less its ticks.
    pub drawing_time: Duration,
    /// What the last frame's ticks took.
    ticking_time: Duration,
    /// The time that has passed, times the speed, for which no tick has run yet.
    owed: Duration,
    /// When the last frame began its ticks.
    last_frame: Instant,
    /// When the last frame began, and when there was last any input.
    frame_start: Instant,
    last_input: Instant,
    tally: Tally,
}

/// The ticks and frames since the rates were last measured.
struct Tally {
    since: Instant,
    ticks: u32,
    frames: u32,
}

impl Tally {
    fn starting_at(since: Instant) -> Self {
        Self { since, ticks: 0, frames: 0 }
    }
}

impl Default for Pace {
    fn default() -> Self {
        let now = Instant::now();
        Self {
            speed: 1.0,
            is_paused: false,
            ticks_per_second: TICKS_PER_SECOND as f32,
            frames_per_second: 60.0,
            drawing_time: Duration::ZERO,
            ticking_time: Duration::ZERO,
            owed: Duration::ZERO,
            last_frame: now,
            frame_start: now,
            last_input: now,
            tally: Tally::starting_at(now),
        }
    }
}

impl Pace {
    /// Goes to the next of [`SPEEDS`] up or down, if there is one.
    pub fn change_speed(&mut self, faster: bool) {
        let [slowest, .., fastest] = SPEEDS;
        let factor = if faster { 2.0 } else { 0.5 };
        self.speed = (self.speed * factor).clamp(slowest, fastest);
    }

    pub fn note_input(&mut self) {
        self.last_input = Instant::now();
    }

    pub fn is_left_alone(&self) -> bool {
        self.last_input.elapsed() >= IDLE_AFTER
    }

    /// Sleeps until a frame is worth drawing. A game that `is_busy` with a task is never idle.
    pub fn wait_for_frame(&mut self, is_busy: bool) {
        let frame_time = self.frame_start.elapsed();
        // Without a GPU a frame is slow, so an idle game rests for a whole period after each.
        let is_idle = self.is_paused && !is_busy && self.is_left_alone();
        let rest = if is_idle { IDLE_FRAME } else { SHORTEST_FRAME.saturating_sub(frame_time) };
        threads::sleep(rest);
        self.frame_start = Instant::now();
    }

    /// Calls `tick` as often as the time since the last frame asks for, and returns how often that was.
    /// While the game `is_busy` with a task, it counts as paused.
    pub fn run(&mut self, is_busy: bool, mut tick: impl FnMut()) -> u64 {
        let now = Instant::now();
        let frame_time = now - self.last_frame;
        self.last_frame = now;
        if self.is_paused || is_busy {
            self.owed = Duration::ZERO;
        } else {
            self.owed = MOST_OWED.min(self.owed + frame_time.mul_f32(self.speed));
        }

        let mut ticks = 0;
        while self.owed >= TICK {
            tick();
            ticks += 1;
            if now.elapsed() < TICKING_BUDGET {
                self.owed -= TICK;
            } else {
                self.owed = Duration::ZERO;
            }
        }

        // The time since the last frame takes in that frame's ticks, and not this one's.
        self.drawing_time = frame_time.saturating_sub(self.ticking_time);
        self.ticking_time = now.elapsed();
        self.count_frame(ticks, now);
        ticks.into()
    }

    /// Adds a frame and its ticks to the tally, and measures the rates once that covers a second.
    fn count_frame(&mut self, ticks: u32, now: Instant) {
        self.tally.ticks += ticks;
        self.tally.frames += 1;
        let seconds = (now - self.tally.since).as_secs_f32();
        if seconds >= 1.0 {
            self.ticks_per_second = self.tally.ticks as f32 / seconds;
            self.frames_per_second = self.tally.frames as f32 / seconds;
            self.tally = Tally::starting_at(now);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_ticks_give_the_frame_back_and_leave_no_backlog() {
        let mut pace = Pace { owed: MOST_OWED, ..Pace::default() };
        assert_eq!(pace.run(false, || std::thread::sleep(TICKING_BUDGET)), 1);
        assert_eq!(pace.owed, Duration::ZERO);
    }
}
