//! The time. The simulation never reads it: it serves pacing, profiling and the window.

use std::{
    ops::{Add, Sub},
    time::{Duration, SystemTime},
};

pub use super::host::clock::calendar_time;

/// A reading of a clock that never goes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    #[inline]
    pub fn now() -> Self {
        Self(super::host::clock::time_since_start())
    }

    /// The time from this reading until now.
    pub fn elapsed(self) -> Duration {
        Self::now() - self
    }
}

impl Add<Duration> for Instant {
    type Output = Self;
    fn add(self, later_by: Duration) -> Self {
        Self(self.0 + later_by)
    }
}

impl Sub for Instant {
    type Output = Duration;
    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

/// How long ago a time was. It is zero for one that has yet to come.
pub fn age_of(time: SystemTime) -> Duration {
    calendar_time().duration_since(time).unwrap_or_default()
}
