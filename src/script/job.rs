//! A *job* is a script that runs once, from start to end: a mod's `init.lua`, a scene, a test or a line in the console.
//! In the window it runs a slice at a time, so that the window goes on drawing. See [`watchdog`].

use std::{
    pin::pin,
    task::{Context, Poll, Waker},
};

use mlua::Function;

use super::{
    Script,
    host::{Loan, account_of},
    internal, meter,
    vm::Coroutine,
    watchdog,
};
use crate::{
    diagnostic::{Diagnostic, Place},
    world::World,
};

/// A script that has been started.
pub struct Job {
    coroutine: Coroutine,
    /// Its owner pays for the memory, and it is blamed for an error that names no place.
    place: Place,
    /// What is left of its budget.
    pub steps_left: i64,
}

impl Script {
    /// Gets ready to run a function that is written at `place`, on a budget of `steps`.
    pub fn start(&self, function: Function, place: Place, steps: i64) -> Result<Job, Diagnostic> {
        let account = account_of(self.host.borrow_mut().scope_of(place.owner()));
        let coroutine = Coroutine::new(self.vm.lua(), function, account).map_err(|error| internal(error).at(&place))?;
        Ok(Job { coroutine, place, steps_left: steps })
    }

    /// Runs a job until it ends or the slice is over, and lends it `world` meanwhile. While mods load there is no
    /// world. The result is the text that the job returns, if any.
    pub fn resume(&self, job: &mut Job, world: Option<&mut World>) -> Poll<Result<String, Diagnostic>> {
        let loan = world.map(|world| Loan::new(&self.host, world));
        let outcome = watchdog::guard(|| meter::with_budget(&mut job.steps_left, || job.coroutine.resume()));
        drop(loan);
        outcome.map(|result| match result {
            Ok(text) => Ok(text.unwrap_or_default()),
            Err(failure) => Err(self.host.borrow().sources.explain(&failure, &job.place)),
        })
    }

    /// As [`resume`](Self::resume), as a future that runs one slice each time that it is polled.
    pub async fn finish(&self, job: &mut Job, mut world: Option<&mut World>) -> Result<String, Diagnostic> {
        std::future::poll_fn(|_| self.resume(job, world.as_deref_mut())).await
    }
}

/// Gives one slice of time to work that runs jobs. Such work is always ready to go on, so it needs no waking.
pub fn run_slice<T>(work: std::pin::Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
    watchdog::start_slice();
    work.poll(&mut Context::from_waker(Waker::noop()))
}

/// Runs such work to its end.
pub fn run_to_end<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = run_slice(work.as_mut()) {
            return result;
        }
    }
}
