//! The scenes of the `plumbing` mod do what they say.

use super::measure;
use crate::support::{Lab, assert_near};

#[test]
fn the_boiler_with_no_safety_valve_bursts_and_the_other_does_not() {
    let [guarded, before, after, highest] = measure(
        &mut Lab::scene("boilers"),
        "local guarded, before, highest = world.count('glass', 0, 0, 160, 180), world.count('glass', 160, 0, 160, 180), 0
         for _ = 1, 1600 do world.step() highest = math.max(highest, world.pressure(85, 85)) end
         return world.count('glass', 0, 0, 160, 180) - guarded, before, world.count('glass', 160, 0, 160, 180), highest",
    );
    assert!(guarded == 0.0 && after < before - 20.0);
    assert_near(highest, 3.0, 0.1);
}

#[test]
fn the_cannon_knocks_the_tower_down() {
    let aloft = "world.count('wood', 200, 0, 200, 130)";
    let script = format!("world.step(80) local before = {aloft} world.step(500) return before, {aloft}");
    let [before, after] = measure(&mut Lab::scene("cannon"), &script);
    assert!(before > 1000.0 && after == 0.0);
}

#[test]
fn the_steam_engine_keeps_its_wheel_turning() {
    let [slowest, turns] = measure(
        &mut Lab::scene("steam_engine"),
        "local wheel, slowest, angle = world.bodies()[3], math.huge, 0
         world.step(600)
         for _ = 1, 3000 do world.step() slowest = math.min(slowest, wheel.stats().spin) angle += wheel.stats().spin end
         return slowest, angle / (2 * math.pi)",
    );
    assert!(slowest > 0.0 && turns > 15.0);
}

#[test]
fn the_geyser_erupts_again_and_again() {
    let [eruptions] = measure(
        &mut Lab::scene("geyser"),
        "local eruptions, is_erupting = 0, false
         for _ = 1, 400 do
             world.step(10)
             local aloft = world.count('water', 0, 0, 320, 80)
             if aloft > 25 and not is_erupting then eruptions += 1 end
             is_erupting = aloft > 25 or (is_erupting and aloft > 0)
         end
         return eruptions",
    );
    assert!(eruptions >= 3.0);
}

#[test]
fn herons_fountain_plays_higher_than_its_basin_and_then_stops() {
    let [aloft, at_the_end] = measure(
        &mut Lab::scene("herons_fountain"),
        "world.step(300) local aloft = world.count('water', 0, 0, 320, 65) world.step(6000) return aloft, world.count('water', 0, 0, 320, 85)",
    );
    assert!(aloft > 10.0 && at_the_end == 0.0);
}

#[test]
fn the_diving_bell_keeps_its_air_all_the_way_down() {
    let [depth, pressure, kept] = measure(
        &mut Lab::scene("diving_bell"),
        "local bell = world.bodies()[1]
         local function air() return world.cavity(bell.stats().x, bell.stats().y - 17) end
         world.step(100) local before = air().amount world.step(900)
         return bell.stats().y - 70, air().pressure, air().amount / before",
    );
    assert_near(pressure, 1.0 + depth / 227.0, 0.05);
    assert!(depth > 150.0 && kept > 0.9);
}

#[test]
fn the_siphon_empties_its_tank_and_the_rocket_flies() {
    let [left] = measure(&mut Lab::scene("siphon"), "world.step(2500) return world.count('water', 30, 0, 80, 100)");
    assert!(left < 600.0);
    let script = "local rocket = world.bodies()[1] world.step(100) return rocket.stats().y";
    assert!(measure::<1>(&mut Lab::scene("rocket"), script)[0] < 150.0);
}
