//! A page has one thread. More would need headers that few web servers send. So work in the background is done at once.

use std::time::Duration;

/// Work that has been done.
pub struct Background<T>(T);

pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Background<T> {
    Background(work())
}

impl<T> Background<T> {
    pub fn is_finished(&self) -> bool {
        true
    }

    pub fn wait(self) -> Option<T> {
        Some(self.0)
    }
}

/// There are never any.
pub enum Helpers {}

impl Helpers {
    pub fn start(_count: usize) -> Result<Self, String> {
        Err("a page has only one".into())
    }

    pub fn spawn(&self, _work: impl FnOnce() + Send + 'static) {
        match *self {}
    }
}

pub fn cores() -> usize {
    1
}

pub fn yield_now() {}

/// A page cannot sleep. The browser paces its frames.
pub fn sleep(_duration: Duration) {}
