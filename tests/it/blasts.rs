//! Blasts that add up, their shocks and their craters.

use crate::{determinism::assert_same_on_any_threads, support::Lab};

/// An explosive and a fragile solid that the engine has never heard of.
const MOD: &str = r#"(
    materials: {
        "charge": (kind: Solid, heat_capacity: 0.5),
        "china": (kind: Solid, hardness: 0.03, breaks_into: "sand"),
    },
    reactions: {"bang": (a: "charge", min_temp: 200, a_into: "fire", a_temp: 900, explode: 10)},
)"#;

/// A floor that nothing breaks, with `light(side)` to set off a square of explosive in the middle of it.
const RANGE: &str = "world.new { width = 400, height = 140 }
    world.fill(0, 130, 400, 10, 'wall')
    local function light(side)
        world.fill(200 - side // 2, 130 - side, side, side, 't:charge')
        world.set_temp(200, 129, 500)
    end";

/// A block of TNT on dirt that has just been lit.
const BLOCK_ON_DIRT: &str = "world.new { width = 360, height = 200 }
    world.fill(0, 150, 360, 50, 'earth:dirt')
    world.fill(158, 124, 44, 26, 'explosives:tnt')
    world.set_temp(180, 124, 500)";

fn lab() -> Lab {
    Lab::with(&[("t.ron", MOD)])
}

#[test]
fn a_larger_charge_breaks_fragile_things_farther_off() {
    let mut lab = lab();
    let mut survives = |side: i32, distance: i32| {
        let left = lab.run(&format!(
            "{RANGE} world.fill(200 + {distance}, 110, 1, 20, 't:china') light({side}) world.step(40)
            return world.count('t:china')"
        ));
        assert!(left == "0" || left == "20", "{left} cells are left at {distance} from {side}");
        left == "20"
    };
    assert!(survives(5, 35));
    assert!(!survives(25, 35) && survives(25, 90));
    assert!(!survives(60, 90) && survives(60, 190));
}

#[test]
fn a_shock_takes_time_spares_what_is_strong_and_ends() {
    lab().run(&format!(
        "{RANGE}
        world.fill(290, 110, 1, 20, 't:china') world.fill(110, 110, 1, 20, 'stone')
        world.explode(200, 120, 70)
        world.step(8)
        assert(world.count('t:china') == 20, 'it came at once')
        world.step(8)
        assert(world.count('t:china') == 0 and world.count('sand') == 20)
        world.step(300)
        assert(world.count('stone') == 20 and world.awake() == 0)"
    ));
}

#[test]
fn what_holds_casts_a_shadow() {
    let mut lab = lab();
    for shelter in [
        "world.line(260, 130, 310, 80, 'wall')",
        "world.fill(280, 90, 1, 40, 'stone')",
        "world.fill(262, 90, 25, 40, 'sand')",
    ] {
        lab.run(&format!(
            "{RANGE} {shelter}
            world.fill(295, 115, 1, 15, 't:china') world.fill(105, 115, 1, 15, 't:china')
            light(56) world.step(30)
            assert(world.count('t:china', 200, 0, 200, 140) == 15, 'the sheltered one broke')
            assert(world.count('t:china') == 15, 'the open one stands')"
        ));
    }
}

#[test]
fn a_long_trail_is_not_one_large_charge() {
    lab().run(&format!(
        "{RANGE}
        world.fill(0, 127, 400, 3, 't:charge') world.fill(0, 80, 400, 1, 't:china')
        world.set_temp(0, 129, 500) world.step(80)
        assert(world.count('t:charge') == 0 and world.count('t:china') == 400)"
    ));
}

#[test]
fn a_heap_makes_a_ball_of_fire_and_leaves_a_bowl_with_a_rim() {
    Lab::new().run(&format!(
        "{BLOCK_ON_DIRT}
        world.step(8)
        assert(world.count({{ 'fire', 'smoke' }}, 158, 124, 44, 26) < 44 * 26 / 2, 'the fire has the shape of the block')
        world.step(40)
        assert(world.count('earth:dirt', 0, 0, 360, 140) > 200, 'no debris')
        world.step(350)
        assert(world.count('earth:dirt') == 360 * 50)
        local function depth(x) return 50 - world.count('earth:dirt', x - 4, 0, 8, 200) / 8 end
        assert(depth(180) > 14, 'too shallow')
        for _, side in {{ -1, 1 }} do
            assert(depth(180) > depth(180 + side * 14) - 1, 'a spire')
            assert(depth(180 + side * 14) > depth(180 + side * 32) + 3, 'not a bowl')
            assert(depth(180 + side * 58) < depth(180 + side * 130) - 3, 'no rim')
        end"
    ));
}

#[test]
fn threads_and_sleep_change_nothing_in_a_blast() {
    assert_same_on_any_threads(&format!("{BLOCK_ON_DIRT} world.step(60)"));
    // Here nothing is awake while the shock crosses the air.
    assert_same_on_any_threads(
        "world.fill(330, 90, 1, 20, 'glass') world.step(5) world.explode(200, 100, 80) world.step(30)",
    );
}

#[test]
fn a_game_that_is_saved_in_the_middle_of_a_blast_goes_on_unchanged() {
    let mut unbroken = Lab::new();
    let mut loaded = Lab::new();
    let path = unbroken.path("blast.silt");
    // The heap is still going off after 2 ticks, and its shock is on its way after 9.
    for ticks in [2, 9] {
        unbroken.run(&format!("{BLOCK_ON_DIRT} world.step({ticks})"));
        unbroken.game.save(&path).unwrap();
        assert!(loaded.game.open(&path).unwrap().is_empty());
        let go_on = "world.step(60) return world.hash()";
        assert_eq!(loaded.run(go_on), unbroken.run(go_on));
    }
}

/// `fixtures/blast-v2.lua` is the scene that it was made from.
#[test]
fn a_stored_shock_and_detonation_go_on() {
    let mut lab = Lab::new();
    assert!(lab.game.open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/blast-v2.silt")).unwrap().is_empty());
    lab.run("assert(world.count('glass') == 20) world.step(20) assert(world.count('glass') == 0)");
}
