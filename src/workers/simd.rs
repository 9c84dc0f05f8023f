//! Lets one binary use the best instructions of whatever processor it runs on.

/// Runs `work`, compiled for the best vector units and bit instructions that this processor has.
///
/// A copy is compiled for each set of instructions, and one is picked at run time. Only code that is inlined into the
/// copy gains by it, so the closure, and all that it calls, must be `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    // A browser refuses a whole program if it lacks one instruction in it, so there is nothing to pick from.
    #[cfg(target_family = "wasm")]
    return work();
    #[cfg(not(target_family = "wasm"))]
    pulp::Arch::new().dispatch(work)
}
