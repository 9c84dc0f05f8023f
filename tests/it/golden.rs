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
const FILES: [(&str, &str); 3] =
    [("deep_zones.lua", DEEP_ZONES), ("every_material.lua", EVERY_MATERIAL), ("no_gravity.lua", NO_GRAVITY)];

const DEEP_ZONES: &str = "
    world.new { width = 100, height = 70, open_edges = true }
    world.fill(0, 66, 100, 2, 'wall') world.fill(4, 40, 14, 20, 'water') world.fill(22, 50, 6, 6, 'lava')
    world.fill(60, 60, 12, 6, 'wood') world.ignite(60, 60) world.fill(70, 30, 9, 9, 'smoke')
    world.sph_zone { y = 30, w = 40, depth = 4 } world.smoke_zone { x = 50, w = 40, depth = 8 }
    world.step(30) world.fill(6, 58, 5, 5, 'stone') world.explode(80, 50, 6)";

const EVERY_MATERIAL: &str = "
    world.new { width = 260, height = 150, seed = 5 }
    for _, material in silt.materials({ '*', '!explosives:antimatter', '!machines:portal_in', '!machines:portal_out' }) do
        world.circle(math.random(260), math.random(150), math.random(2, 6), material)
    end";

const NO_GRAVITY: &str = "
    world.new { width = 90, height = 70, gravity = 0 }
    world.fill(20, 20, 20, 20, 'sand') world.fill(42, 20, 10, 20, 'water') world.fill(20, 42, 30, 9, 'steam')
    world.explode(40, 40, 9)";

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
