//! For tests: how many random cases a property test or a fuzzer tries.

use std::env;

/// `SILTWORKS_THOROUGH`, which `.ci/run` sets, multiplies the cases by this.
const THOROUGH_FACTOR: usize = 3;

/// As many as `SILTWORKS_FUZZ_ROUNDS` says. Otherwise it is `quick`, which suits a run after each small change, or more
/// in a thorough run.
pub fn rounds(quick: usize) -> usize {
    match env::var("SILTWORKS_FUZZ_ROUNDS") {
        Ok(rounds) => rounds.parse().unwrap(),
        Err(_) if env::var_os("SILTWORKS_THOROUGH").is_some() => quick * THOROUGH_FACTOR,
        Err(_) => quick,
    }
}
