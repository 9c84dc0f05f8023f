//! How long the stages of a tick take. The simulation never reads this.

use std::time::Duration;

use indexmap::IndexMap;

/// The names under which a tick's time is booked, in the order that they run.
const STAGES: [&str; 12] = [
    "sph",
    "smoke",
    "bodies",
    "motion",
    "levelling",
    "charge",
    "heat",
    "rules",
    "chemistry",
    "blast",
    "pressure",
    "script",
];

/// The time that some ticks have taken.
pub struct Timings {
    pub ticks: u64,
    pub stages: IndexMap<&'static str, Duration>,
    /// The part of that time in which threads shared the work.
    pub shared: Duration,
}

impl Default for Timings {
    fn default() -> Self {
        Self { ticks: 0, shared: Duration::ZERO, stages: STAGES.iter().map(|&stage| (stage, Duration::ZERO)).collect() }
    }
}

impl Timings {
    /// Adds to the time of a stage, which need not be one of the usual ones.
    pub fn book(&mut self, stage: &'static str, time: Duration) {
        *self.stages.entry(stage).or_default() += time;
    }

    /// Each stage, with its mean time in milliseconds a tick.
    pub fn per_tick(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.stages.iter().map(|(&stage, time)| (stage, time.as_secs_f64() * 1e3 / self.ticks.max(1) as f64))
    }

    /// The share of the work, from 0 to 1, that one of so many `threads` did alone. More threads cannot speed that up.
    pub fn serial_share(&self, threads: usize) -> f64 {
        let serial = self.stages.values().sum::<Duration>().saturating_sub(self.shared).as_secs_f64();
        serial / (serial + self.shared.as_secs_f64() * threads as f64).max(f64::MIN_POSITIVE)
    }

    /// The mean time of a whole tick, in milliseconds.
    pub fn ms_per_tick(&self) -> f64 {
        self.per_tick().map(|(_, ms)| ms).sum()
    }
}
