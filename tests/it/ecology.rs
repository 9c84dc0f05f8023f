//! Life lasts in a closed world.

use crate::support::run;

/// Five minutes is nine times as long as a creature lives without food.
#[test]
fn the_terrarium_keeps_every_kind_that_it_starts_with_and_its_pond() {
    let summary = run(&[], "run terrarium --ticks 18000 --threads 1 --json").json();
    let count = |id: &str| summary["counts"][id].as_f64().unwrap_or(0.0);
    for kind in ["fish", "bee", "ant", "worm", "kelp", "grass", "flower", "wheat", "vine", "moss", "leaves"] {
        assert!(count(&format!("life:{kind}")) >= 3.0, "{kind} in {summary}");
    }
    assert!(count("base:firefly") >= 3.0 && count("base:water") > 1000.0, "{summary}");
}
