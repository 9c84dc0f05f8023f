//! The threads that run a tick.

use std::sync::{Arc, Mutex, PoisonError, atomic::Ordering::Relaxed};

use super::{finally::Finally, jobs::Workers, pool_state::PoolState};
use crate::platform::threads::{self, Helpers};

const THREADS_TO_SPARE_ONE: usize = 4;

/// Work that a helper has been given.
pub struct Delegated<T>(Arc<Mutex<Option<T>>>);

impl<T> Delegated<T> {
    /// Takes its result, if it has ended. It does not wait.
    pub fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// The calling thread, and helpers for it.
pub struct ThreadPool {
    /// This is `None` in a pool of one thread.
    helpers: Option<Helpers>,
    state: Arc<PoolState>,
}

impl ThreadPool {
    /// Makes a pool of this many threads, the caller included. 0 means one for each core.
    pub fn new(threads: usize) -> Result<Self, String> {
        let threads = if threads > 0 { threads } else { threads::cores() };
        let helper_count = threads - 1;
        let helpers = if helper_count > 0 { Some(Helpers::start(helper_count)?) } else { None };
        Ok(Self { helpers, state: Arc::new(PoolState::new(helper_count)) })
    }

    /// How many threads there are, the caller included.
    pub fn threads(&self) -> usize {
        self.state.threads()
    }

    /// Runs `work` on this thread. If it `is_worth_sharing`, the helpers are woken, and stay ready for its jobs until
    /// it ends. Otherwise its jobs all run on this thread.
    pub fn run(&self, is_worth_sharing: bool, work: impl FnOnce(Workers)) {
        let helpers = match &self.helpers {
            Some(helpers) if is_worth_sharing => helpers,
            _ => return work(Workers::ALONE),
        };
        self.state.is_working.store(true, Relaxed);
        let _let_helpers_sleep = Finally(|| self.state.is_working.store(false, Relaxed));
        self.wake(helpers);
        work(Workers::of(&self.state));
    }

    /// For how long all the threads have had jobs to share, since this was last called.
    pub fn take_shared_time(&self) -> std::time::Duration {
        std::mem::take(&mut self.state.board.shared_time.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Whether one helper can be kept from the ticks for a while, with enough left for them.
    pub fn has_thread_to_spare(&self) -> bool {
        self.threads() >= THREADS_TO_SPARE_ONE
    }

    /// Has a helper do `work`, or does it at once if there is none. Meanwhile, other jobs go to the threads that are left.
    pub fn delegate<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Delegated<T> {
        let result = Arc::new(Mutex::new(None));
        let delegated = Delegated(result.clone());
        let work_and_report = move || {
            let value = work();
            *result.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
        };
        match &self.helpers {
            Some(helpers) => helpers.spawn(work_and_report),
            None => work_and_report(),
        }
        delegated
    }

    /// Sets polling each helper that is not polling already. It does not wait for them to begin.
    fn wake(&self, helpers: &Helpers) {
        for (helper, is_polling) in self.state.is_polling.iter().enumerate() {
            let was_polling = is_polling.swap(true, Relaxed);
            if !was_polling {
                let state = self.state.clone();
                helpers.spawn(move || state.poll(helper));
            }
        }
    }
}
