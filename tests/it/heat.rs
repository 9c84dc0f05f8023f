//! Convection, boiling, the heat of a round trip, oxidisers, and fans in liquid.

use crate::{
    determinism::assert_same_on_any_threads,
    support::{Lab, assert_near, run},
};

/// A liquid that conducts no heat, so that only convection can move it, and one that conducts as water does.
const LIQUIDS: &str = r#""still": (kind: Liquid, heat_conductivity: 0),
    "dye": (extends: "still", state: {"marked": false}),
    "broth": (kind: Liquid, heat_conductivity: 0.6, heat_capacity: 4)"#;

/// Defines `mean`, the mean temperature of a box.
const MEAN: &str = "local function mean(left, top, width, height)
        local sum = 0
        for y = top, top + height - 1 do for x = left, left + width - 1 do sum += world.temp(x, y) end end
        return sum / (width * height)
    end";

#[test]
fn hot_liquid_rises_against_gravity_keeps_its_heat_and_sleeps() {
    let mut lab = Lab::materials(LIQUIDS);
    for (gravity, floor, ceiling) in [(0.25, 70, 0), (-0.25, 0, 70), (0.0, 70, 70)] {
        let [warm_layer, whole, awake] = lab.numbers(&format!(
            "{MEAN} world.new {{ width = 70, height = 80, gravity = {gravity} }}
            world.fill(0, 0, 70, 80, 't:still') world.fill(0, {floor}, 70, 10, 't:still', {{ temperature = 100 }})
            world.step(600)
            return mean(0, {ceiling}, 70, 10), mean(0, 0, 70, 80), world.awake()"
        ));
        assert_eq!([warm_layer, whole, awake], [100.0, 30.0, 0.0], "with gravity {gravity}");
    }
}

#[test]
fn warm_liquid_spreads_into_a_level_layer_but_not_through_a_wall() {
    let [top, bottom, beyond] = Lab::materials(LIQUIDS).numbers(&format!(
        "{MEAN} world.new {{ width = 90, height = 30 }}
        world.fill(0, 0, 90, 30, 't:broth') world.fill(0, 0, 20, 30, 't:broth', {{ temperature = 90 }})
        world.line(60, 0, 89, 29, 'wall')
        world.step(600)
        return mean(50, 0, 10, 4), mean(0, 26, 10, 4), mean(80, 0, 10, 10)"
    ));
    assert!(top > 50.0 && bottom < 35.0 && beyond == 20.0, "{top}, {bottom}, {beyond}");
}

#[test]
fn named_state_rises_with_its_heat() {
    Lab::materials(LIQUIDS).run(
        "world.new { width = 5, height = 40 } world.fill(0, 0, 5, 40, 't:dye')
        world.set(2, 39, 't:dye', { temperature = 80, state = { marked = true } })
        world.step(300)
        assert(world.temp(2, 0) == 80 and world.field(2, 0, 'marked') and not world.field(2, 39, 'marked'))",
    );
}

#[test]
fn threads_and_sleep_change_nothing_in_a_heated_pool() {
    assert_same_on_any_threads(
        "world.new { width = 200, height = 100 }
        world.fill(0, 50, 200, 50, 'water') world.fill(50, 98, 30, 2, 'machines:furnace')
        world.fill(120, 48, 20, 4, 'machines:cooler') world.fill(160, 70, 6, 1, 'machines:fan')
        world.step(200)",
    );
}

#[test]
fn bubbles_form_a_few_at_a_time() {
    let [most_at_once, in_all] = Lab::new().numbers(
        "world.new { width = 100, height = 40 }
        world.fill(0, 39, 100, 1, 'machines:heater') world.fill(0, 10, 100, 29, 'water', { temperature = 100 })
        local most, before = 0, 0
        for _ = 1, 100 do
            world.step(1)
            local now = world.count('steam')
            most, before = math.max(most, now - before), now
        end
        return most, before",
    );
    assert!(most_at_once < 25.0 && in_all > 150.0, "{most_at_once} at once, of {in_all}");
}

#[test]
fn built_in_round_trips_keep_their_heat() {
    let mut lab = Lab::new();
    for (material, cold, hot) in [
        ("water", 20, 400),
        ("ice", -60, 150),
        ("stone", 20, 2500),
        ("iron", 1000, 5000),
        ("chemistry:wax", 20, 160),
        ("chemistry:dry_ice", -150, 150),
    ] {
        let gain = lab.numbers::<1>(&format!(
            "{MEAN} world.new {{ width = 3, height = 4 }}
            -- Under the open sky, steam would gather into cloud.
            world.fill(0, 0, 3, 1, 'wall')
            world.fill(0, 1, 3, 3, '{material}', {{ temperature = {cold} }}) world.set_temp(1, 2, {hot})
            local has_changed = false
            for _ = 1, 100 do world.step(1) has_changed = has_changed or world.count('{material}') < 9 end
            world.step(5000)
            assert(has_changed and world.count('{material}') == 9, '{material} made no round trip')
            return mean(0, 1, 3, 3) - {cold}"
        ))[0];
        assert_near(gain, f64::from(hot - cold) / 9.0, 0.01);
    }
}

#[test]
fn check_warns_of_a_round_trip_that_makes_or_loses_heat() {
    let check = |setting_heat: u32| {
        let ron = format!(
            r#"(materials: {{
                "lard": (kind: Solid, hotter: (than: 50, into: "fat", latent_heat: 100)),
                "fat": (kind: Liquid, heat_capacity: 2, colder: (than: 40, into: "lard", latent_heat: {setting_heat})),
            }})"#
        );
        run(&[("mods/t.ron", &ron)], "check").err
    };
    assert_eq!(check(93), "");
    assert!(check(100).contains("from `t:lard` through `t:fat` makes heat: it takes in 110 and gives out 120"));
    assert!(check(0).contains("loses heat") && check(0).contains("`t:fat` a `latent_heat` of 90"));

    let patch = r#"(patch: {"metals:molten_iron": (heat_capacity: 9)})"#;
    assert!(run(&[("mods/t.ron", patch)], "check t").err.contains("makes heat"), "the patch is to blame");
}

#[test]
fn an_oxidiser_stands_in_for_air_hastens_a_fire_and_is_used_up() {
    let mut lab = Lab::materials(
        r#""fuel": (kind: Solid, heat_conductivity: 0, burn: (ticks: 100)),
        "rich": (kind: Gas, density: 1.2, feeds_fire: 10), "inert": (kind: Gas, density: 1.2)"#,
    );
    let mut burn_in = |gas: &str| {
        lab.numbers::<2>(&format!(
            "world.new {{ width = 80, height = 80 }} world.fill(0, 0, 80, 80, '{gas}')
            for x = 4, 76, 8 do for y = 4, 76, 8 do world.set(x, y, 't:fuel') world.ignite(x, y) end end
            world.step(40)
            return world.count('t:fuel'), world.count('{gas}')"
        ))
    };
    assert_eq!(burn_in("empty"), [100.0, 6300.0]);
    assert_eq!(burn_in("t:inert"), [100.0, 6300.0]);
    let [fuel, gas] = burn_in("t:rich");
    assert!(fuel < 10.0 && gas < 6200.0, "{fuel}, {gas}");
}

#[test]
fn a_fan_under_water_throws_spray_and_holds_up_no_block() {
    let [above_fan, beside_fan, water] = Lab::new().numbers(
        "world.new { width = 120, height = 80 }
        world.fill(0, 68, 120, 12, 'water') world.fill(50, 79, 20, 1, 'machines:fan')
        world.step(300)
        return world.count('water', 50, 44, 20, 20), world.count('water', 0, 0, 120, 66) - world.count('water', 50, 0, 20, 66),
            world.count('water')",
    );
    assert!(above_fan > 10.0 && above_fan < 160.0 && beside_fan > 5.0, "{above_fan}, {beside_fan}");
    assert_eq!(water, 120.0 * 12.0 - 20.0);
}

#[test]
fn a_fan_deep_under_water_carries_things_off() {
    Lab::materials(r#""mote": (kind: Powder, fall_speed: 0, density: 1000)"#).run(
        "world.new { width = 80, height = 30 }
        world.fill(0, 0, 80, 30, 'water') world.fill(2, 10, 1, 10, 'machines:fan_right') world.fill(5, 12, 3, 6, 't:mote')
        world.step(80)
        assert(world.count('t:mote', 25, 0, 55, 30) == 18)",
    );
}
