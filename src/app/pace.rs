//! Sixty ticks a second, whatever the frame rate.

use std::time::Duration;

use crate::platform::clock::Instant;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// The most that one frame catches up on. Past this the game slows, and no backlog builds.
const MOST_OWED: Duration = Duration::from_millis(250);
/// The most time that one frame spends ticking, so that the window still answers.
const FRAME_SHARE: Duration = Duration::from_millis(50);

pub const SPEEDS: [f32; 6] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0];

pub struct Pace {
    pub speed: f32,
    pub is_paused: bool,
    /// Over the last second.
    pub ticks_per_second: f32,
    pub frames_per_second: f32,
    /// What the last frame took, less its ticks.
    pub drawing_time: Duration,
    ticking_time: Duration,
    owed: Duration,
    last_frame: Instant,
    /// When counting began, and the ticks and frames since.
    tally: (Instant, u32, u32),
}

impl Default for Pace {
    fn default() -> Self {
        let now = Instant::now();
        Self {
            speed: 1.0,
            is_paused: false,
            ticks_per_second: 60.0,
            frames_per_second: 60.0,
            drawing_time: Duration::ZERO,
            ticking_time: Duration::ZERO,
            owed: Duration::ZERO,
            last_frame: now,
            tally: (now, 0, 0),
        }
    }
}

impl Pace {
    /// Calls `tick` as often as the time since the last frame asks for, and returns how often that was.
    /// While the game `is_busy` with a task, it counts as paused.
    pub fn run(&mut self, is_busy: bool, mut tick: impl FnMut()) -> u64 {
        let (now, mut ticks) = (Instant::now(), 0);
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        self.owed = if self.is_paused || is_busy {
            Duration::ZERO
        } else {
            MOST_OWED.min(self.owed + elapsed.mul_f32(self.speed))
        };
        while self.owed >= TICK {
            tick();
            ticks += 1;
            self.owed = if now.elapsed() < FRAME_SHARE { self.owed - TICK } else { Duration::ZERO };
        }

        self.drawing_time = elapsed.saturating_sub(std::mem::replace(&mut self.ticking_time, now.elapsed()));
        self.tally = (self.tally.0, self.tally.1 + ticks, self.tally.2 + 1);
        let (since, counted, frames) = self.tally;
        let seconds = (now - since).as_secs_f32();
        if seconds >= 1.0 {
            (self.ticks_per_second, self.frames_per_second) = (counted as f32 / seconds, frames as f32 / seconds);
            self.tally = (now, 0, 0);
        }
        ticks.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_ticks_give_the_frame_back_and_leave_no_backlog() {
        let mut pace = Pace { last_frame: Instant::now() - Duration::from_secs(9), ..Pace::default() };
        assert_eq!(pace.run(false, || std::thread::sleep(FRAME_SHARE)), 1);
        assert_eq!(pace.owed, Duration::ZERO);
    }
}
