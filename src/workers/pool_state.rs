//! What the caller and the helpers of one pool share, and what a helper does while it is awake.
//!
//! Left alone, helpers would fall asleep between the stages of a tick, and waking a thread takes about as long as a
//! stage. So a helper that has been woken *polls* the board until a little after the work has ended.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::board::Board;
use crate::platform::threads;

/// How many times a helper waits for a task after the work has ended, before it sleeps. That is a fifth of a
/// millisecond or so, which bridges the gaps within a tick and between ticks that run back to back.
const IDLE_POLLS: u32 = 10;

/// The part of a pool that all its threads can reach.
///
/// The flags only decide when helpers sleep. No result depends on them, so they need no memory ordering.
pub struct PoolState {
    pub board: Board,
    /// Whether the caller is inside [`ThreadPool::run`](super::ThreadPool::run), and so may post more tasks.
    pub is_working: AtomicBool,
    /// For each helper, whether it is polling or has been asked to.
    pub is_polling: Vec<AtomicBool>,
}

impl PoolState {
    /// Makes the state of a pool whose helpers are all asleep.
    pub fn new(helper_count: usize) -> Self {
        let is_polling = (0..helper_count).map(|_| AtomicBool::new(false)).collect();
        Self { board: Board::default(), is_working: AtomicBool::new(false), is_polling }
    }

    /// How many threads there are, the caller included.
    #[inline]
    pub fn threads(&self) -> usize {
        1 + self.is_polling.len()
    }

    /// Helps with each task that is posted, and returns once the pool has been idle for a while. `helper` is an index
    /// into [`is_polling`](Self::is_polling).
    pub fn poll(&self, helper: usize) {
        let thread = helper + 1;
        let mut posts_seen = 0;
        let mut idle_polls = 0;
        while idle_polls < IDLE_POLLS {
            let found_post = self.board.help(thread, &mut posts_seen);
            if !found_post {
                threads::yield_now();
            }
            if self.is_working.load(Relaxed) {
                idle_polls = 0;
            } else {
                idle_polls += 1;
            }
        }
        self.is_polling[helper].store(false, Relaxed);
    }
}
