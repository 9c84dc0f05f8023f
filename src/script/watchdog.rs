//! Keeps scripts from freezing the window.
//!
//! Budgets of steps stop a runaway script on any machine, but say little of time: a step can be slow, and a mod can
//! have many hooks. So on the thread that has the window, and only there, the clock counts too:
//!
//! - A *job*, such as a scene, is paused when its *slice* of time is over, and goes on in the next frame.
//! - A script that cannot be paused, such as a hook, is stopped with an error when it has run for [`PATIENCE`].

use std::{cell::Cell, time::Duration};

use crate::platform::clock::Instant;

/// How long a script may keep the window waiting.
const PATIENCE: Duration = Duration::from_millis(1_500);
/// How long a job runs in each frame.
const SLICE: Duration = Duration::from_millis(60);
/// How many steps pass between looks at the clock, each of which takes as long as about ten steps.
const STEPS_BETWEEN_LOOKS: i32 = 256;

/// The error of a script that has run out of [`PATIENCE`].
pub const TIMED_OUT: &str =
    "the script kept the window waiting for a second and a half\nhelp: spread its work over several ticks";

thread_local! {
    static IS_ENABLED: Cell<bool> = const { Cell::new(false) };
    static STEPS_UNTIL_LOOK: Cell<i32> = const { Cell::new(0) };
    static SLICE_END: Cell<Option<Instant>> = const { Cell::new(None) };
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
    static HAS_TIMED_OUT: Cell<bool> = const { Cell::new(false) };
}

/// Makes the clock count for all scripts that run on this thread from now on.
pub fn enable() {
    IS_ENABLED.set(true);
}

/// The time that far from now, if the clock counts on this thread.
fn after(duration: Duration) -> Option<Instant> {
    IS_ENABLED.get().then(|| Instant::now() + duration)
}

/// Starts a new slice of time for jobs.
pub fn start_slice() {
    SLICE_END.set(after(SLICE));
    STEPS_UNTIL_LOOK.set(STEPS_BETWEEN_LOOKS);
}

pub fn is_slice_over() -> bool {
    SLICE_END.get().is_some_and(|end| Instant::now() >= end)
}

/// Runs `work`, in which scripts are stopped once [`PATIENCE`] has passed.
pub fn guard<T>(work: impl FnOnce() -> T) -> T {
    let outer_deadline = DEADLINE.replace(after(PATIENCE));
    let result = work();
    DEADLINE.set(outer_deadline);
    HAS_TIMED_OUT.set(false);
    result
}

/// Counts a step, and says whether the clock should be looked at.
#[inline(always)]
pub fn is_time_to_look() -> bool {
    let left = STEPS_UNTIL_LOOK.get();
    STEPS_UNTIL_LOOK.set(if left > 0 { left - 1 } else { STEPS_BETWEEN_LOOKS });
    left <= 0
}

/// Has the clock looked at in the next step, because something slow has just been done.
#[inline]
pub fn look_soon() {
    STEPS_UNTIL_LOOK.set(0);
}

/// Looks at the clock, and says whether the running script must be stopped.
pub fn look_for_timeout() -> bool {
    HAS_TIMED_OUT.set(DEADLINE.get().is_some_and(|deadline| Instant::now() >= deadline));
    HAS_TIMED_OUT.get()
}

/// Whether a script has been stopped for taking too long, within the present [`guard`].
#[inline]
pub fn has_timed_out() -> bool {
    HAS_TIMED_OUT.get()
}
