//! The browser's clocks.

use std::time::{Duration, SystemTime};

use super::page;

pub fn time_since_start() -> Duration {
    Duration::from_secs_f64(page::milliseconds_since_start() / 1000.0)
}

/// The time of day and the date.
pub fn calendar_time() -> SystemTime {
    time_at(page::milliseconds_since_1970())
}

pub(super) fn time_at(milliseconds_since_1970: f64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds_since_1970 as u64)
}
