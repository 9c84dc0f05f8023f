//! Gases spread as fluids.

use crate::{determinism::assert_same_on_any_threads, support::Lab};

const GASES: &str = r#"
    "light": (kind: Gas, density: 0.6), "alike": (kind: Gas, density: 0.65), "heavy": (kind: Gas, density: 2.5),
    "fast": (kind: Gas, density: 0.1, fall_speed: 3, dispersion: 4), "even": (kind: Gas, density: 1.2),
"#;

#[test]
fn a_gas_lies_level_in_air_and_in_another_gas() {
    let mut lab = Lab::materials(GASES);
    for (gas, medium) in [("light", "empty"), ("heavy", "empty"), ("fast", "empty"), ("heavy", "t:even")] {
        let [near, far] = lab.numbers(&format!(
            "world.new {{ width = 100, height = 40 }}
            world.fill(0, 0, 100, 40, '{medium}') world.fill(0, 0, 25, 40, 't:{gas}') world.step(1200)
            return world.count('t:{gas}', 0, 0, 10, 40) / 10, world.count('t:{gas}', 90, 0, 10, 40) / 10"
        ));
        assert!((near - far).abs() < 2.5, "{gas} in {medium} is {near} deep at one end, and {far} at the other");
    }
}

#[test]
fn gases_that_are_alike_mix_and_others_stay_apart() {
    let mut lab = Lab::materials(GASES);
    let mut share_below = |lower: &str| {
        lab.numbers::<1>(&format!(
            "world.new {{ width = 40, height = 20 }}
            world.fill(0, 0, 40, 10, 't:light') world.fill(0, 10, 40, 10, 't:{lower}') world.step(1200)
            return world.count('t:light', 0, 10, 40, 10) / 400"
        ))[0]
    };
    assert!((0.4..0.6).contains(&share_below("alike")));
    assert_eq!(share_below("heavy"), 0.0);
}

#[test]
fn a_cloud_with_no_weight_spreads_around_its_centre() {
    let mut lab = Lab::materials(GASES);
    for (gas, gravity) in [("even", 0.06), ("light", 0.0), ("heavy", 0.0), ("fast", 0.0)] {
        let [x, y, left_behind] = lab.numbers(&format!(
            "world.new {{ width = 120, height = 120, gravity = {gravity} }}
            world.fill(35, 35, 50, 50, 't:{gas}') world.step(300)
            local x, y = 0, 0
            for _, cell in world.find('t:{gas}') do x += cell.x y += cell.y end
            return x / 2500 - 59.5, y / 2500 - 59.5, world.count('t:{gas}', 35, 35, 50, 50) / 2500"
        ));
        assert!(x.abs() < 1.5 && y.abs() < 1.0 && left_behind < 0.8, "{gas}: {x}, {y}, {left_behind}");
    }
}

#[test]
fn a_thin_gas_rises_and_sinks_at_about_its_fall_speed() {
    let mut lab = Lab::materials(
        r#""up": (kind: Gas, density: 0.5, fall_speed: 0.5), "down": (kind: Gas, density: 3, fall_speed: 0.5)"#,
    );
    for (gas, expected) in [("up", -100.0), ("down", 100.0)] {
        let [moved] = lab.numbers(&format!(
            "world.new {{ width = 400, height = 400 }}
            for x = 0, 399, 4 do world.set(x, 200, 't:{gas}') end
            world.step(200)
            local y = 0
            for _, cell in world.find('t:{gas}') do y += cell.y - 200 end
            return y / 100"
        ));
        crate::support::assert_near(moved / expected, 1.0, 0.1);
    }
}

/// Cells that are scattered at random have a variance about equal to their mean.
#[test]
fn a_plume_rises_in_puffs() {
    let [clumping] = Lab::materials(GASES).numbers(
        "world.new { width = 200, height = 200, open_top = true }
        for _ = 1, 300 do for x = 0, 199 do if math.random() < 0.1 then world.set(x, 199, 't:light') end end world.step() end
        local sum, squares, boxes = 0, 0, 0
        for y = 20, 120, 8 do for x = 0, 192, 8 do
            local count = world.count('t:light', x, y, 8, 8)
            sum, squares, boxes = sum + count, squares + count ^ 2, boxes + 1
        end end
        return (squares / boxes - (sum / boxes) ^ 2) / (sum / boxes)",
    );
    assert!(clumping > 2.0, "{clumping}");
}

#[test]
fn an_open_top_lets_out_gas_alone_and_can_be_shut() {
    let mut lab = Lab::materials(GASES);
    lab.run(
        "world.new { width = 40, height = 40, seed = -3 }
        world.fill(0, 20, 40, 5, 't:light') world.fill(0, 0, 9, 2, 'sand') world.set(30, 0, 'wall') world.step(300)
        local settings = world.settings()
        assert(world.count('t:light') == 200 and not settings.open_top and settings.seed == -3 and settings.width == 40)
        settings.open_top = true
        world.configure(settings)
        world.fill(0, 0, 9, 1, 'sand') world.step(300)
        assert(world.count('t:light') == 0 and world.count('sand') == 27 and world.count('wall') == 1)",
    );
    let path = lab.path("world.silt");
    lab.game.save(&path).unwrap();
    lab.run("world.configure { open_top = false, gravity = 0.1 } assert(world.settings().gravity > 0.09)");
    lab.game.open(&path).unwrap();
    assert_eq!(lab.run("return world.settings().open_top"), "true");
    assert!(lab.error("world.configure { width = 41 }").contains("cannot change a world's size"));
    assert!(lab.error("world.configure { open_tp = true }").contains("open_top"));
}

#[test]
fn smoke_leaves_a_zone_by_an_open_top_that_was_opened_later() {
    let mut lab = Lab::materials(r#""fume": (kind: Gas, density: 0.5, tags: ["smoke"])"#);
    lab.run(
        "world.new { width = 40, height = 40 } world.smoke_zone {} world.fill(5, 20, 10, 10, 't:fume') world.step(100)",
    );
    assert!(lab.count("t:fume") > 99.0);
    lab.run("world.configure { open_top = true } world.step(900)");
    assert!(lab.count("t:fume") < 50.0, "{}", lab.count("t:fume"));
}

#[test]
fn threads_and_sleep_change_nothing_among_gases() {
    for gravity in ["0.06", "-0.06"] {
        assert_same_on_any_threads(&format!(
            "world.new {{ width = 150, height = 100, gravity = {gravity} }}
            for index, gas in {{ 'carbon_dioxide', 'methane', 'hydrogen', 'chlorine' }} do
                world.fill(index * 28, 30, 12, 40, `chemistry:{{gas}}`)
            end
            world.fill(0, 50, 70, 1, 'wall') world.step(300)
            world.fill(20, 50, 9, 1, 'empty') world.fill(90, 40, 9, 9, 'sand') world.fill(5, 60, 9, 9, 'oil') world.step(200)"
        ));
    }
}
