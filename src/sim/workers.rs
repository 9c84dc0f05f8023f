//! Spreads independent jobs over threads, or keeps them on this one when there is too little to share.

use std::sync::{
    Mutex,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use rayon::{ThreadPool, Yield, prelude::*};

/// Runs `work` on the pool's first thread, and keeps the others looking for jobs until it ends.
///
/// Left alone they would fall asleep between the stages of a tick, and waking a thread takes about
/// as long as a stage.
pub fn with_all_awake(pool: &ThreadPool, work: impl FnMut() + Send) {
    struct Release<'a>(&'a AtomicBool);
    impl Drop for Release<'_> {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    let (work, arrived, is_done) = (Mutex::new(work), AtomicUsize::new(0), AtomicBool::new(false));
    pool.broadcast(|thread| {
        arrived.fetch_add(1, Ordering::Relaxed);
        if thread.index() == 0 {
            // A thread that took a job first could start waiting below from inside that job, and
            // never finish it.
            while arrived.load(Ordering::Relaxed) < thread.num_threads() {
                std::thread::yield_now();
            }
            // A guard, so that a panic does not leave the others waiting.
            let _release = Release(&is_done);
            work.lock().into_iter().for_each(|mut work| work());
        }
        while !is_done.load(Ordering::Relaxed) {
            if rayon::yield_now() != Some(Yield::Executed) {
                std::thread::yield_now();
            }
        }
    });
}

#[derive(Clone, Copy)]
pub struct Workers {
    /// Only ever true inside the simulation's own thread pool.
    pub parallel: bool,
}

impl Workers {
    pub fn for_each<T: Send>(self, jobs: &mut [T], work: impl Fn(&mut T) + Sync + Send) {
        if self.parallel {
            // One job at a time, because their costs differ widely.
            jobs.par_iter_mut().with_max_len(1).for_each(work);
        } else {
            jobs.iter_mut().for_each(work);
        }
    }
}
