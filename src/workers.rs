//! Spreads independent jobs over threads, or keeps them on this one when there is too little to share.

use std::sync::{
    Mutex,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use rayon::{ThreadPool, Yield, prelude::*};

pub struct Pool(ThreadPool);

impl Pool {
    /// 0 threads means one for each core.
    pub fn new(threads: usize) -> Result<Self, rayon::ThreadPoolBuildError> {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().map(Self)
    }

    pub fn threads(&self) -> usize {
        self.0.current_num_threads()
    }

    pub fn run(&self, is_worth_sharing: bool, mut work: impl FnMut(Workers) + Send) {
        let workers = Workers { parallel: is_worth_sharing && self.threads() > 1 };
        if workers.parallel { with_all_awake(&self.0, || work(workers)) } else { work(workers) }
    }
}

/// Runs `work` on the pool's first thread, and keeps the others looking for jobs until it ends.
///
/// Left alone they would fall asleep between the stages of a tick, and waking a thread takes about
/// as long as a stage.
fn with_all_awake(pool: &ThreadPool, work: impl FnMut() + Send) {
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
    /// Only ever true inside a [`Pool`].
    parallel: bool,
}

impl Workers {
    pub const ALONE: Self = Self { parallel: false };

    pub fn for_each<T: Send>(self, jobs: &mut [T], work: impl Fn(&mut T) + Sync + Send) {
        if self.parallel && jobs.len() > 1 {
            // One job at a time, because their costs differ widely.
            jobs.par_iter_mut().with_max_len(1).for_each(work);
        } else {
            jobs.iter_mut().for_each(work);
        }
    }

    /// The results are in the order of the jobs.
    pub fn map<T: Send, R: Send>(self, jobs: impl Iterator<Item = T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
        let jobs: Vec<T> = jobs.collect();
        if self.parallel && jobs.len() > 1 {
            jobs.into_par_iter().with_max_len(1).map(work).collect()
        } else {
            jobs.into_iter().map(work).collect()
        }
    }
}
