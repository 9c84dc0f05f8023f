//! Offers a task to whichever helpers are ready for it.
//!
//! A rayon scope waits for every job that it has spawned to be picked up. With another program on the helper's core
//! that takes milliseconds, in each stage, and two threads run four times as slowly as one. So the caller here never
//! waits for a helper that has not begun. It posts the task, runs it itself, and takes it down again:
//!
//! ```text
//!            post                          take down
//! caller    ──W──[ runs the task ]─ waits ────W──▶ returns
//! helper 1  ·······R[ runs the task       ]R·········   came in time, and is waited for
//! helper 2       (its core is busy)             ···R·   came late, and finds no task
//!
//! W: takes the write lock     R: takes or drops the read lock     ·: polls
//! ```
//!
//! A task must therefore finish all the work even if only the caller runs it.
//!
//! # Why this is sound
//!
//! A task borrows from the caller's stack, and is passed off as `'static` so that the board can hold it. No helper
//! can use it once those borrows have ended:
//!
//! 1. A helper reaches the task only under the read lock, and holds that lock for as long as it runs the task.
//! 2. [`Board::share`] takes the task down under the write lock before it returns or unwinds. It cannot have that lock
//!    until every helper that has begun has finished.
//! 3. Only one task is posted at a time, so no other call can replace it or take it down.

#![allow(unsafe_code)]

use std::{
    any::Any,
    hint::spin_loop,
    mem::transmute,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Mutex, PoisonError, RwLock,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    time::Duration,
};

use super::finally::Finally;
use crate::platform::{clock::Instant, threads};

/// A closure that several threads run at once. It is given the number of the thread, where 0 is the caller.
type Task<'a> = &'a (dyn Fn(usize) + Sync);

/// How many times a thread looks again before it offers its core to others. It comes to some tens of microseconds.
const SPINS: u32 = 1000;

/// Where a task is posted for helpers to find.
#[derive(Default)]
pub struct Board {
    /// Whether a call of [`share`](Self::share) has the board.
    is_in_use: AtomicBool,
    /// How many tasks have ever been posted. Helpers poll this, so that they leave the lock alone until there is news.
    post_count: AtomicUsize,
    /// The task that is posted, if one is.
    task: RwLock<Option<Task<'static>>>,
    /// The panic of a helper in the present task, for the caller to raise again.
    helper_panic: Mutex<Option<Box<dyn Any + Send>>>,
    /// For how long tasks have been posted since this was last taken. No result depends on it.
    pub shared_time: Mutex<Duration>,
}

impl Board {
    /// Runs `task` here, and on any helpers that turn up before it ends here. It waits for those alone, and if one of
    /// them panics, so does this. If the board is in use, as when one task shares another, `task` runs only here.
    pub fn share(&self, task: Task) {
        let was_in_use = self.is_in_use.swap(true, Ordering::Acquire);
        if was_in_use {
            task(0);
            return;
        }

        // A helper's panic is taken down with the task, even if this thread panics too, so that the next task cannot
        // find it.
        let mut helper_panic = None;
        let start = Instant::now();
        let take_down = Finally(|| {
            self.set_task(None);
            *self.shared_time.lock().unwrap_or_else(PoisonError::into_inner) += start.elapsed();
            helper_panic = self.helper_panic.lock().unwrap_or_else(PoisonError::into_inner).take();
            self.is_in_use.store(false, Ordering::Release);
        });

        // SAFETY: `take_down` removes the task before its borrows end. See the top of the file.
        let static_task = unsafe { transmute::<Task, Task<'static>>(task) };
        self.set_task(Some(static_task));
        self.post_count.fetch_add(1, Ordering::Release);
        task(0);

        drop(take_down);
        if let Some(panic) = helper_panic {
            resume_unwind(panic);
        }
    }

    /// Posts a task or takes it down, as soon as no helper holds the read lock. It spins, because waiting in
    /// [`RwLock::write`] would put this thread to sleep.
    fn set_task(&self, task: Option<Task<'static>>) {
        loop {
            for _ in 0..SPINS {
                spin_loop();
                if let Ok(mut posted) = self.task.try_write() {
                    *posted = task;
                    return;
                }
            }
            threads::yield_now();
        }
    }

    /// Waits a little for a new post, and runs its task as thread number `thread` if the task is still there. Returns
    /// whether there was a new post. `posts_seen` is the helper's own count of posts, which this keeps up to date.
    pub fn help(&self, thread: usize, posts_seen: &mut usize) -> bool {
        if !self.wait_for_post(*posts_seen) {
            return false;
        }
        *posts_seen = self.post_count.load(Ordering::Acquire);

        // The guard must live until the task has run.
        let Ok(guard) = self.task.try_read() else { return true };
        let Some(task) = *guard else { return true };
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| task(thread))) {
            *self.helper_panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(panic);
        }
        drop(guard);
        true
    }

    /// Spins for a while, and returns whether there have been more posts than `posts_seen`.
    fn wait_for_post(&self, posts_seen: usize) -> bool {
        for _ in 0..SPINS {
            spin_loop();
            if self.post_count.load(Ordering::Relaxed) != posts_seen {
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_task_ends_with_no_helper_and_may_share_another() {
        let board = Board::default();
        let runs = AtomicUsize::new(0);
        let inner_task = |thread: usize| {
            runs.fetch_add(1 + thread, Ordering::Relaxed);
        };
        board.share(&|_| board.share(&inner_task));
        assert!(board.help(1, &mut 0));
        assert_eq!(runs.into_inner(), 1, "a helper that comes late finds nothing");
    }

    #[test]
    fn a_helper_that_has_begun_is_waited_for_and_its_panic_is_passed_on() {
        let board = Board::default();
        let both_have_begun = Barrier::new(2);
        let task = |thread| {
            both_have_begun.wait();
            assert_eq!(thread, 0, "the helper fails");
        };
        std::thread::scope(|scope| {
            scope.spawn(|| while !board.help(1, &mut 0) {});
            assert!(catch_unwind(AssertUnwindSafe(|| board.share(&task))).is_err());
        });
        board.share(&|_| ());
    }

    #[test]
    fn when_both_threads_panic_the_next_task_is_not_blamed() {
        let board = Board::default();
        let both_have_begun = Barrier::new(2);
        let task = |_| {
            both_have_begun.wait();
            panic!("both fail");
        };
        std::thread::scope(|scope| {
            scope.spawn(|| while !board.help(1, &mut 0) {});
            assert!(catch_unwind(AssertUnwindSafe(|| board.share(&task))).is_err());
        });
        assert!(catch_unwind(AssertUnwindSafe(|| board.share(&|_| ()))).is_ok());
    }
}
