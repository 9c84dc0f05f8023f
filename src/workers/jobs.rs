//! Divides a list of jobs among the threads.
//!
//! The list is cut into one *queue* for each thread. A thread starts on the same stretch of the list every time, so
//! that it finds the jobs' data in its own cache. When its queue is empty it *steals* from the others, its neighbour's
//! first, at the end opposite to the owner's:
//!
//! ```text
//!             queue 0      queue 1      queue 2      queue 3
//! jobs      │ a b c d e  │ f g h i j  │ k l m n o  │ p q r s t  │
//! owner       ───────▶      ◀───────    ───────▶      ◀───────
//! thieves          ◀───   ───▶               ◀───   ───▶
//! ```
//!
//! Neighbours work toward each other, so whichever is done first carries straight on into the other's queue. Every
//! thread tries every queue, so all the jobs are done even if no helper turns up.

use std::{
    slice::IterMut,
    sync::{Mutex, PoisonError},
};

use super::pool_state::PoolState;

/// The threads that are ready to take jobs.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    /// This is `None` if the calling thread works alone.
    pool: Option<&'a PoolState>,
}

impl<'a> Workers<'a> {
    /// Only the calling thread.
    pub const ALONE: Self = Self { pool: None };

    /// All the threads of a pool whose helpers have been woken.
    pub(super) fn of(pool: &'a PoolState) -> Self {
        Self { pool: Some(pool) }
    }

    /// Calls `work` once for each job, in any order and on any thread, and returns when all are done.
    pub fn for_each<T: Send>(self, jobs: &mut [T], work: impl Fn(&mut T) + Sync + Send) {
        match self.pool {
            Some(pool) if jobs.len() > 1 => {
                let queues = split_into_queues(jobs, pool.threads());
                pool.board.share(&|thread| empty_queues(&queues, thread, &work));
            }
            _ => {
                for job in jobs {
                    work(job);
                }
            }
        }
    }

    /// Does what [`for_each`](Self::for_each) does, and returns the results in the order of the jobs.
    pub fn map<T: Send, R: Send>(self, jobs: impl Iterator<Item = T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
        let mut jobs: Vec<MapJob<T, R>> = jobs.map(|input| MapJob { input: Some(input), result: None }).collect();
        self.for_each(&mut jobs, |job| {
            job.result = job.input.take().map(&work);
        });
        jobs.into_iter().filter_map(|job| job.result).collect()
    }
}

/// One job of [`Workers::map`]. It holds its input until it has run, and its result afterwards.
struct MapJob<T, R> {
    input: Option<T>,
    result: Option<R>,
}

/// The jobs of one thread that have not been taken yet. It is aligned so as to have a cache line to itself.
#[repr(align(128))]
struct Queue<'a, T>(Mutex<IterMut<'a, T>>);

impl<'a, T> Queue<'a, T> {
    /// Takes a job from one end. The lock is not held while the job runs.
    #[inline]
    fn take(&self, from_front: bool) -> Option<&'a mut T> {
        let mut jobs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if from_front { jobs.next() } else { jobs.next_back() }
    }
}

/// Cuts `jobs` into a queue for each thread. Their lengths differ by one at most.
fn split_into_queues<T>(mut jobs: &mut [T], threads: usize) -> Vec<Queue<'_, T>> {
    let job_count = jobs.len();
    let mut queues = Vec::with_capacity(threads);
    for thread in 0..threads {
        let length = job_count * (thread + 1) / threads - job_count * thread / threads;
        let (own, rest) = jobs.split_at_mut(length);
        queues.push(Queue(Mutex::new(own.iter_mut())));
        jobs = rest;
    }
    queues
}

/// Does the jobs of this thread's queue, and then whatever is left in the others.
fn empty_queues<T>(queues: &[Queue<T>], thread: usize, work: &impl Fn(&mut T)) {
    // Exclusive or gives the thread's own queue first, then its neighbour's, and then those further and further off.
    for distance in 0..queues.len().next_power_of_two() {
        let owner = thread ^ distance;
        let Some(queue) = queues.get(owner) else { continue };
        let owner_takes_front = owner.is_multiple_of(2);
        let from_front = if owner == thread { owner_takes_front } else { !owner_takes_front };
        while let Some(job) = queue.take(from_front) {
            work(job);
        }
    }
}
