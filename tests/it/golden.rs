//! Golden hashes: the exact outcome of a few scenes. A change that only moves or speeds up code leaves them as they
//! are. After a change to the physics, a built-in mod or the save format, `INSTA_UPDATE=always` writes them again.

use std::fmt::Write;

use crate::support::{Lab, run};

/// Between them they use every stage, both kinds of zone in 2D and 3D, bodies, pressure, and hooks.
const SCENES: [&str; 13] = [
    "volcano",
    "fireworks",
    "adder",
    "garden",
    "oil_and_water",
    "chimney",
    "rope_bridge",
    "lava_lake",
    "steam_engine",
    "geyser",
    "deep_zones.lua",
    "every_material.lua",
    "no_gravity.lua",
];
const FILES: [(&str, &str); 3] = [
    ("deep_zones.lua", include_str!("../golden/deep_zones.lua")),
    ("every_material.lua", include_str!("../golden/every_material.lua")),
    ("no_gravity.lua", include_str!("../golden/no_gravity.lua")),
];

#[test]
fn scenes_end_in_their_golden_hashes() {
    let mut hashes = String::new();
    for scene in SCENES {
        let summary = run(&FILES, &format!("run {scene} --ticks 240 --threads 1 --json")).json();
        writeln!(hashes, "{} {scene}", summary["hash"].as_str().unwrap()).unwrap();
    }
    insta::assert_snapshot!(hashes);
}

#[test]
fn the_hash_tells_apart_worlds_that_would_go_on_differently() {
    let mut lab = Lab::new();
    let differences = [
        "world.new {}",
        "world.new { seed = 2 }",
        "world.new { gravity = 0.1 }",
        "world.new { open_edges = true }",
        "world.new {} math.random()",
        "world.new {} world.smoke_zone {}.remove()",
        "world.new {} silt.storage.a = 1",
    ];
    let hashes: std::collections::BTreeSet<_> =
        differences.iter().map(|lua| lab.run(&format!("{lua} return world.hash()"))).collect();
    assert_eq!(hashes.len(), differences.len());
}

#[test]
fn the_hash_holds_the_changes_that_hooks_have_yet_to_hear_of() {
    let material = |hook: &str| format!("silt.material('a', {{ kind = 'solid', {hook} }})");
    let hash_after_a_blast = |hook: &str| {
        Lab::with(&[("t.lua", &material(hook))])
            .run("world.set(5, 5, 't:a') world.explode(5, 5, 3) return world.hash()")
    };
    assert_ne!(hash_after_a_blast("on_change = function() end"), hash_after_a_blast(""));
}
