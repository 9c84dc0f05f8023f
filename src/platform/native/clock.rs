//! The system's clocks.

use std::{
    sync::LazyLock,
    time::{Duration, Instant, SystemTime},
};

#[inline]
pub fn time_since_start() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// The time of day and the date.
pub fn calendar_time() -> SystemTime {
    SystemTime::now()
}
