//! The same seed, mods and commands give the same world.

use siltworks::Options;

use crate::support::Lab;

/// Blobs of every built-in material, so that every stage and most hooks run.
const EVERYTHING: &str = "
    world.new { width = 330, height = 200 }
    local materials = silt.materials({ '*', '!#explosive', '!explosives:antimatter' })
    for _ = 1, 400 do
        world.circle(math.random(330), math.random(200), math.random(2, 7), materials[math.random(#materials)])
    end
    world.step(200)
    world.explode(160, 150, 25)
    world.step(200)";

/// Most of it comes to rest, and is then disturbed.
const QUIET: &str = "
    world.new { width = 200, height = 130 }
    world.fill(0, 100, 90, 30, 'sand') world.fill(100, 60, 60, 40, 'water') world.fill(20, 90, 40, 10, 'wood')
    world.fill(170, 0, 10, 40, 'iron', { temperature = 300 })
    world.step(500)
    world.ignite(30, 90) world.fill(70, 120, 10, 10, 'empty')
    world.step(300)";

pub fn hash_of(scene: &str, options: Options) -> u64 {
    let mut lab = Lab::unchecked(&[], options);
    lab.run(scene);
    assert_eq!(lab.report(), "");
    lab.game.hash()
}

pub fn assert_same_on_any_threads(scene: &str) {
    let alone = hash_of(scene, Options::default().threads(1));
    assert_eq!(hash_of(scene, Options::default().threads(8)), alone, "on 8 threads");
    assert_eq!(hash_of(scene, Options::default().threads(2).sleep(false)), alone, "on 2 threads, with sleep off");
}

#[test]
fn threads_and_sleep_change_nothing_in_a_busy_world() {
    assert_same_on_any_threads(EVERYTHING);
}

#[test]
fn threads_and_sleep_change_nothing_in_a_quiet_world() {
    assert_same_on_any_threads(QUIET);
}

#[test]
fn the_seed_matters() {
    assert_ne!(hash_of(QUIET, Options::default().seed(1)), hash_of(QUIET, Options::default().seed(2)));
}

#[test]
fn an_unused_mod_leaves_the_hash_alone() {
    let mut lab = Lab::with(&[("aaa.ron", r#"(materials: {"first": (kind: Solid, state: {"z": 1})})"#)]);
    lab.run(QUIET);
    assert_eq!(lab.game.hash(), hash_of(QUIET, Options::default()));
}
