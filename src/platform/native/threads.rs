//! Threads: one for a piece of work in the background, or several that help with a tick.

use std::{thread::JoinHandle, time::Duration};

/// Work that runs on a thread of its own. It goes on if this is dropped.
pub struct Background<T>(JoinHandle<T>);

/// Starts `work` in the background.
pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Background<T> {
    Background(std::thread::spawn(work))
}

impl<T> Background<T> {
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for the work to end, and returns its result. There is none if it panicked.
    pub fn wait(self) -> Option<T> {
        self.0.join().ok()
    }
}

/// Threads that sleep until they are given work.
pub struct Helpers(rayon::ThreadPool);

impl Helpers {
    /// Starts `count` threads. The error says why they cannot be had.
    pub fn start(count: usize) -> Result<Self, String> {
        rayon::ThreadPoolBuilder::new().num_threads(count).build().map(Self).map_err(|error| error.to_string())
    }

    /// Has one of the threads run `work`, and does not wait for it.
    pub fn spawn(&self, work: impl FnOnce() + Send + 'static) {
        self.0.spawn(work);
    }
}

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Offers this thread's core to any other that is waiting for one.
pub fn yield_now() {
    std::thread::yield_now();
}

pub fn sleep(duration: Duration) {
    std::thread::sleep(duration);
}
