//! Spreads independent jobs over threads, or keeps them on this one when there is too little to share.

mod board;

use std::{
    slice::IterMut,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use self::board::Board;
use crate::platform::threads::{self, Helpers};

/// How many times a helper looks for a task after the work has ended, before it sleeps: a fifth of a
/// millisecond or so, which bridges the gaps within a tick and between ticks that run back to back.
const LINGER: u32 = 10;

/// The calling thread, and helpers for it.
pub struct ThreadPool {
    helpers: Option<Helpers>,
    shared: Arc<Shared>,
}

/// Left alone, helpers would fall asleep between the stages of a tick, and waking a thread takes about as long as a stage.
struct Shared {
    board: Board,
    is_working: AtomicBool,
    /// For each helper: whether it is awake, or has been called.
    is_watching: Vec<AtomicBool>,
}

impl Shared {
    fn watch(&self, helper: usize) {
        let (mut idle, mut seen) = (0, 0);
        while idle < LINGER {
            if !self.board.help(helper + 1, &mut seen) {
                crate::platform::threads::yield_now();
            }
            idle = if self.is_working.load(Relaxed) { 0 } else { idle + 1 };
        }
        self.is_watching[helper].store(false, Relaxed);
    }
}

/// Runs when dropped, and so after a panic too.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl ThreadPool {
    /// 0 threads means one for each core.
    pub fn new(threads: usize) -> Result<Self, String> {
        let threads = if threads > 0 { threads } else { threads::cores() };
        let helpers = (threads > 1).then(|| Helpers::start(threads - 1));
        let is_watching = (1..threads).map(|_| AtomicBool::new(false)).collect();
        let shared = Shared { board: Board::default(), is_working: false.into(), is_watching };
        Ok(Self { helpers: helpers.transpose()?, shared: Arc::new(shared) })
    }

    pub fn threads(&self) -> usize {
        1 + self.shared.is_watching.len()
    }

    pub fn run(&self, is_worth_sharing: bool, work: impl FnOnce(Workers)) {
        let Some(helpers) = self.helpers.as_ref().filter(|_| is_worth_sharing) else { return work(Workers::ALONE) };
        self.shared.is_working.store(true, Relaxed);
        let _release = Finally(|| self.shared.is_working.store(false, Relaxed));
        for helper in (0..self.threads() - 1).filter(|&helper| !self.shared.is_watching[helper].swap(true, Relaxed)) {
            let shared = self.shared.clone();
            helpers.spawn(move || shared.watch(helper));
        }
        work(Workers { shared: Some(&self.shared) });
    }
}

#[derive(Clone, Copy)]
pub struct Workers<'a> {
    shared: Option<&'a Shared>,
}

/// One thread's share of the jobs, on a cache line of its own.
#[repr(align(128))]
struct Share<'a, T>(Mutex<IterMut<'a, T>>);

impl Workers<'_> {
    pub const ALONE: Self = Self { shared: None };

    /// Each thread starts on the same stretch of the jobs every time, so that it finds their data in its
    /// own cache. Neighbours work toward each other, and whoever is done first takes over from the other end.
    pub fn for_each<T: Send>(self, jobs: &mut [T], work: impl Fn(&mut T) + Sync + Send) {
        let Some(shared) = self.shared.filter(|_| jobs.len() > 1) else { return jobs.iter_mut().for_each(work) };
        let (threads, count) = (shared.is_watching.len() + 1, jobs.len());
        let mut rest = jobs;
        let share = |thread: usize| {
            let length = count * (thread + 1) / threads - count * thread / threads;
            Share(Mutex::new(rest.split_off_mut(..length).unwrap_or_default().iter_mut()))
        };
        let shares: Vec<_> = (0..threads).map(share).collect();
        shared.board.share(&|thread: usize| {
            for owner in (0..threads.next_power_of_two()).map(|distance| thread ^ distance).filter(|&it| it < threads) {
                let take = || {
                    let mut jobs = shares[owner].0.lock().unwrap_or_else(PoisonError::into_inner);
                    if (owner == thread) == (owner % 2 == 0) { jobs.next() } else { jobs.next_back() }
                };
                std::iter::from_fn(take).for_each(&work);
            }
        });
    }

    /// The results are in the order of the jobs.
    pub fn map<T: Send, R: Send>(self, jobs: impl Iterator<Item = T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
        let mut slots: Vec<(Option<T>, Option<R>)> = jobs.map(|job| (Some(job), None)).collect();
        self.for_each(&mut slots, |(job, result)| *result = job.take().map(&work));
        slots.into_iter().filter_map(|(_, result)| result).collect()
    }
}

/// Runs `work`, compiled for the best vector units and bit instructions that this processor has. The
/// closure, and all that it calls, must be `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}
