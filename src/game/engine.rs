//! One tick, from start to end, and how long its stages take.

use std::{
    cell::RefCell,
    time::{Duration, Instant},
};

use indexmap::IndexMap;

use crate::{
    script::{Call, Host, deliver_events, run_hooks},
    sim::Sim,
    workers::ThreadPool,
    world::Mask,
    zones,
};

/// The names under which a tick's time is booked, in the order that they run.
const STAGES: [&str; 10] =
    ["sph", "smoke", "motion", "levelling", "charge", "heat", "rules", "chemistry", "blast", "script"];

/// The part of a game that outlives a reload and that `world.step` shares.
pub struct Engine {
    pub pool: ThreadPool,
    pub timings: RefCell<Timings>,
    sim: RefCell<Sim>,
    /// Scratch for `zones`.
    awake: RefCell<Mask>,
}

/// Time spent since the last reset. The simulation never reads it.
pub struct Timings {
    pub ticks: u64,
    pub stages: IndexMap<&'static str, Duration>,
}

impl Default for Timings {
    fn default() -> Self {
        Self { ticks: 0, stages: STAGES.iter().map(|&stage| (stage, Duration::ZERO)).collect() }
    }
}

impl Timings {
    pub fn book(&mut self, stage: &'static str, time: Duration) {
        *self.stages.entry(stage).or_default() += time;
    }

    /// Each stage's mean milliseconds a tick.
    pub fn per_tick(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.stages.iter().map(|(&stage, time)| (stage, time.as_secs_f64() * 1e3 / self.ticks.max(1) as f64))
    }

    pub fn ms_per_tick(&self) -> f64 {
        self.per_tick().map(|(_, ms)| ms).sum()
    }
}

impl Engine {
    pub fn new(pool: ThreadPool) -> Self {
        Self { pool, timings: RefCell::default(), sim: RefCell::default(), awake: RefCell::new(Mask::new(0, 0)) }
    }

    pub fn tick(&self, call: &Call, host: &RefCell<Host>) {
        let timings = &mut *self.timings.borrow_mut();
        timings.ticks += 1;
        let mut last = Instant::now();
        let mut finished = |stage: &'static str| {
            let start = std::mem::replace(&mut last, Instant::now());
            timings.book(stage, last - start);
        };
        deliver_events(call, host);
        finished("script");
        zones::step(&mut host.borrow_mut().world, &mut self.awake.borrow_mut(), &self.pool, &mut finished);
        self.sim.borrow_mut().step(&mut host.borrow_mut().world, &self.pool, &mut finished);
        run_hooks(call, host);
        host.borrow_mut().world.tick += 1;
        finished("script");
    }
}
