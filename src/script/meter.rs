//! Counts what Lua does, in steps, so that a runaway script is stopped at the same point on any machine.

use std::cell::Cell;

use crate::diagnostic::Diagnostic;

/// What things cost, besides the one step of each loop iteration and call.
pub const NATIVE_CALL: i64 = 8;
pub const CELL_WRITE: i64 = 3;
pub const PRINT: i64 = 5_000;
pub const BYTES_PER_STEP: usize = 16;

pub const SPENT: &str = "the script ran past its budget of steps\nhelp: is there a loop that never ends?";

thread_local! {
    /// Per thread rather than per VM because Luau's interrupt has no room for a pointer of ours. A VM
    /// runs only inside [`with_budget`], on one thread.
    static STEPS_LEFT: Cell<i64> = const { Cell::new(i64::MAX) };
}

/// Returns whether the budget still holds. Once it does not, it never does again, so `pcall` cannot swallow it.
#[inline]
pub fn spend(steps: i64) -> bool {
    let left = STEPS_LEFT.get().saturating_sub(steps);
    STEPS_LEFT.set(left);
    left >= 0
}

#[inline]
pub fn charge(steps: i64) -> Result<(), Diagnostic> {
    if spend(steps) { Ok(()) } else { Err(Diagnostic::error(SPENT)) }
}

/// Runs `work` on `budget`, and leaves in it what was not used. An enclosing budget pays nothing.
#[inline]
pub fn with_budget<T>(budget: &mut i64, work: impl FnOnce() -> T) -> T {
    let outer = STEPS_LEFT.replace(*budget);
    let result = work();
    *budget = STEPS_LEFT.replace(outer);
    result
}
