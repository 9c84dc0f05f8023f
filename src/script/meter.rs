//! Counts what Lua does, in *steps*, so that a runaway script is stopped at the same point on any machine.
//!
//! A call, a return and a turn of a loop are one step each. Native functions charge more, in step with their work.

use std::cell::Cell;

use super::watchdog;
use crate::diagnostic::Diagnostic;

/// The steps that it costs to call a native function.
pub const NATIVE_CALL: i64 = 8;
/// The steps that it costs to draw one cell.
pub const CELL_WRITE: i64 = 3;
/// The steps that it costs to print a line.
pub const PRINT: i64 = 5_000;
/// The steps that it costs to raise an error or to catch one. Unwinding takes some microseconds.
pub const ERROR: i64 = 500;
/// Reading or allocating this many bytes costs one step.
pub const BYTES_PER_STEP: usize = 16;
/// A charge of this many steps stands for work that may have taken a while.
const LARGE_CHARGE: i64 = 1_000;

/// The error of a script that has used up its budget.
pub const SPENT: &str = "the script ran past its budget of steps\nhelp: is there a loop that never ends?";

thread_local! {
    /// What is left of the running budget. It is kept for each thread, and not for each VM, because Luau's interrupt
    /// has no room for a pointer of ours. A VM runs only inside [`with_budget`], on one thread.
    static STEPS_LEFT: Cell<i64> = const { Cell::new(i64::MAX) };
}

/// Takes steps from the running budget, and returns whether it still holds. Once it does not, it never does again,
/// so `pcall` cannot swallow the error.
#[inline]
pub fn spend(steps: i64) -> bool {
    if steps >= LARGE_CHARGE {
        watchdog::look_soon();
    }
    let left = STEPS_LEFT.get().saturating_sub(steps);
    STEPS_LEFT.set(left);
    left >= 0
}

/// As [`spend`], for a native function to return the error of.
#[inline]
pub fn charge(steps: i64) -> Result<(), Diagnostic> {
    if spend(steps) { Ok(()) } else { Err(Diagnostic::error(SPENT)) }
}

/// Uses up the running budget, which stops the script at its next step.
pub fn exhaust() {
    STEPS_LEFT.set(-1);
}

#[inline]
pub fn is_exhausted() -> bool {
    STEPS_LEFT.get() < 0
}

/// Runs `work` on `budget`, and leaves in it what was not used. An enclosing budget pays nothing.
#[inline(always)]
pub fn with_budget<T>(budget: &mut i64, work: impl FnOnce() -> T) -> T {
    /// Puts the enclosing budget back, after a panic too.
    struct Enclosing(i64);
    impl Drop for Enclosing {
        #[inline]
        fn drop(&mut self) {
            STEPS_LEFT.set(self.0);
        }
    }
    let _enclosing = Enclosing(STEPS_LEFT.replace(*budget));
    let result = work();
    *budget = STEPS_LEFT.get();
    result
}

/// Runs work of the engine's own in the VM, which no script pays for.
pub fn free_of_charge<T>(work: impl FnOnce() -> T) -> T {
    let mut unlimited = i64::MAX;
    with_budget(&mut unlimited, work)
}
