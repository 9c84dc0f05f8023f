//! The time. The simulation never reads it: it serves pacing, profiling and the window.

use std::{
    ops::{Add, Sub},
    time::{Duration, SystemTime},
};

/// A reading of a clock that never goes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(std::time::Instant);

impl Instant {
    #[inline]
    pub fn now() -> Self {
        Self(std::time::Instant::now())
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

impl Sub<Duration> for Instant {
    type Output = Self;
    fn sub(self, earlier_by: Duration) -> Self {
        Self(self.0 - earlier_by)
    }
}

impl Sub for Instant {
    type Output = Duration;
    fn sub(self, earlier: Self) -> Duration {
        self.0 - earlier.0
    }
}

/// The time of day and the date.
pub fn calendar_time() -> SystemTime {
    SystemTime::now()
}
