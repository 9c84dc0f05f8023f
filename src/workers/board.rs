//! Offers a task to whichever helpers are ready for it.
//!
//! A rayon scope waits for every job that it has spawned to be picked up. With another program on the
//! helper's core that takes milliseconds, in each stage, and two threads run four times as slowly as one.
//!
//! # Why this is sound
//! A task's borrows are passed off as `'static`. Helpers reach it only under the read lock, and
//! [`Board::share`] takes it down under the write lock before it returns or unwinds.

#![allow(unsafe_code)]

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Mutex, PoisonError, RwLock,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
};

use super::Finally;

/// Takes the number of the thread that it runs on, where 0 is the one that shares it.
type Task<'a> = &'a (dyn Fn(usize) + Sync);

/// How many times a thread looks again before it offers its core to others: some tens of microseconds.
const SPINS: u32 = 1000;

#[derive(Default)]
pub struct Board {
    is_in_use: AtomicBool,
    posts: AtomicUsize,
    task: RwLock<Option<Task<'static>>>,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Board {
    /// Runs `task` here, and on any helpers that turn up before it ends here. It waits for those alone.
    pub fn share(&self, task: Task) {
        if self.is_in_use.swap(true, Ordering::Acquire) {
            return task(0);
        }
        // A helper's panic is taken with the task, even if this thread panics too, so that the next task cannot find it.
        let mut helper_panic = None;
        let take_down = Finally(|| {
            self.post(None);
            helper_panic = self.panic.lock().unwrap_or_else(PoisonError::into_inner).take();
            self.is_in_use.store(false, Ordering::Release);
        });
        // SAFETY: see the top of the file.
        self.post(Some(unsafe { std::mem::transmute::<Task, Task<'static>>(task) }));
        self.posts.fetch_add(1, Ordering::Release);
        task(0);
        drop(take_down);
        if let Some(panic) = helper_panic {
            resume_unwind(panic);
        }
    }

    fn post(&self, task: Option<Task<'static>>) {
        // Waiting in `write` would put this thread to sleep.
        while !spin_until(|| self.task.try_write().map(|mut pinned| *pinned = task).is_ok()) {
            crate::platform::threads::yield_now();
        }
    }

    /// Waits a little for a post after the one numbered `seen`, and helps with it. Returns whether there was one.
    pub fn help(&self, thread: usize, seen: &mut usize) -> bool {
        if !spin_until(|| self.posts.load(Ordering::Relaxed) != *seen) {
            return false;
        }
        *seen = self.posts.load(Ordering::Acquire);
        if let Ok(pinned) = self.task.try_read()
            && let Some(task) = *pinned
            && let Err(panic) = catch_unwind(AssertUnwindSafe(|| task(thread)))
        {
            *self.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(panic);
        }
        true
    }
}

fn spin_until(mut is_done: impl FnMut() -> bool) -> bool {
    (0..SPINS).any(|_| {
        std::hint::spin_loop();
        is_done()
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_task_ends_with_no_helper_and_may_share_another() {
        let (board, runs) = (Board::default(), AtomicUsize::new(0));
        board.share(&|_| board.share(&|thread| _ = runs.fetch_add(1 + thread, Ordering::Relaxed)));
        assert!(board.help(1, &mut 0));
        assert_eq!(runs.into_inner(), 1, "a helper that comes late finds nothing");
    }

    #[test]
    fn a_helper_that_has_begun_is_waited_for_and_its_panic_is_passed_on() {
        let (board, both) = (Board::default(), Barrier::new(2));
        let task = |thread| {
            both.wait();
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
        let (board, both) = (Board::default(), Barrier::new(2));
        let task = |_| {
            both.wait();
            panic!("both fail");
        };
        std::thread::scope(|scope| {
            scope.spawn(|| while !board.help(1, &mut 0) {});
            assert!(catch_unwind(AssertUnwindSafe(|| board.share(&task))).is_err());
        });
        assert!(catch_unwind(AssertUnwindSafe(|| board.share(&|_| ()))).is_ok());
    }
}
