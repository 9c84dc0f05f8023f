//! Liquid at rest in SPH zones: its height, its level, its pressure, its contacts and its sleep.

use siltworks::Options;

use crate::support::{Lab, assert_near};

const GRAVITY: f64 = 0.06;

/// Two pools, too far apart to be one body, that have had time to fall asleep. `top_speed(left, right)` looks at the
/// particles between two columns. The left pool has a gate at x = 20.
const TWO_POOLS: &str = "world.new { width = 120, height = 30 }
    world.fill(20, 0, 1, 30, 'wall') world.fill(40, 0, 1, 30, 'wall') world.fill(99, 0, 1, 30, 'wall')
    world.fill(0, 18, 20, 12, 'water') world.fill(100, 18, 20, 12, 'water')
    world.sph_zone {} world.step(500)";

const TOP_SPEED: &str = "local function top_speed(left, right)
        local most = 0
        for _, p in world.zones()[1].particles() do
            if p.x >= left and p.x < right then most = math.max(most, math.abs(p.vx), math.abs(p.vy)) end
        end
        return most
    end ";

#[test]
fn a_pool_300_deep_keeps_its_height_and_comes_to_rest() {
    let [height, speed] = Lab::new().numbers(
        "world.new { width = 10, height = 320 } world.fill(0, 20, 10, 300, 'water')
        local zone = world.sph_zone {}
        world.step(1200)
        local sum = 0
        for _, p in zone.particles() do sum += 320 - p.y end
        return 2 * sum / 3000, zone.stats().max_speed",
    );
    println!("{height} high, at up to {speed}");
    assert!((285.0..=303.0).contains(&height) && speed < 0.02, "{height} high, at up to {speed}");
}

#[test]
fn pressure_grows_with_depth_as_the_weight_of_the_liquid() {
    for (width, depth, liquid, mass) in [(30, 1, "water", 1.0), (30, 1, "oil", 0.85), (10, 6, "water", 1.0)] {
        let [gradient] = Lab::new().numbers(&format!(
            "world.new {{ width = {width}, height = 50 }} world.fill(0, 10, {width}, 40, '{liquid}')
            local zone = world.sph_zone {{ depth = {depth} }}
            world.step(400)
            local n, y, p, yy, yp = 0, 0, 0, 0, 0
            for _, particle in zone.particles() do
                n += 1 y += particle.y p += particle.pressure yy += particle.y ^ 2 yp += particle.y * particle.pressure
            end
            return (n * yp - y * p) / (n * yy - y * y)"
        ));
        println!("{liquid}, depth {depth}: {:.3}", gradient / (mass * GRAVITY));
        assert_near(gradient, mass * GRAVITY, 0.05);
    }
}

#[test]
fn liquid_rises_to_its_level_in_a_narrow_pipe() {
    for (bore, depth) in [(1, 1), (2, 1), (3, 1), (2, 3)] {
        let [tank, pipe] = Lab::new().numbers(&format!(
            "world.new {{ width = 14 + {bore}, height = 50 }}
            world.fill(10, 0, 4, 47, 'wall') world.fill(0, 10, 10, 40, 'water')
            local zone = world.sph_zone {{ depth = {depth} }}
            world.step(900)
            local tank, pipe = 50, 50
            for _, p in zone.particles() do
                if p.x < 10 then tank = math.min(tank, p.y) elseif p.x > 14 then pipe = math.min(pipe, p.y) end
            end
            return tank, pipe"
        ));
        println!("bore {bore}, depth {depth}: {tank} and {pipe}");
        assert!((tank - pipe).abs() < 2.5, "bore {bore}, depth {depth}: {tank} and {pipe}");
    }
}

#[test]
fn particles_fall_out_of_open_edges() {
    for depth in [1, 3] {
        let [left] = Lab::new().numbers(&format!(
            "world.new {{ width = 24, height = 24, open_edges = true }} world.fill(4, 4, 16, 8, 'water')
            world.sph_zone {{ depth = {depth} }} world.step(60)
            return world.count('water')"
        ));
        assert_eq!(left, 0.0);
    }
}

#[test]
fn slow_liquid_has_no_holes_even_while_it_is_kept_awake() {
    for depth in [1, 4] {
        let [holes] = Lab::new().numbers(&format!(
            "world.new {{ width = 30, height = 24 }} world.fill(0, 8, 30, 16, 'water')
            local zone = world.sph_zone {{ depth = {depth} }}
            world.step(150)
            local holes = 0
            for tick = 1, 200 do
                zone.stir(15, 10, 4, 0.1 * math.sin(tick / 10), 0)
                world.step(1)
                holes += world.count('empty', 0, 14, 30, 10)
            end
            return holes"
        ));
        assert_eq!(holes, 0.0, "depth {depth}");
    }
}

#[test]
fn a_still_pool_sleeps_and_a_touch_wakes_it_and_no_other() {
    let mut lab = Lab::new();
    for touch in [
        "world.fill(20, 26, 1, 4, 'empty')",
        "world.fill(8, 24, 3, 3, 'empty')",
        "world.fill(8, 24, 3, 3, 'wall')",
        "world.fill(8, 14, 3, 3, 'water')",
        "world.fill(8, 14, 3, 3, 'sand')",
        "world.explode(10, 20, 3)",
        "world.zones()[1].stir(10, 24, 5, 1, 0)",
    ] {
        lab.run(TWO_POOLS);
        assert_eq!(lab.numbers(&format!("{TOP_SPEED} return top_speed(0, 120)")), [0.0]);
        let [touched, other] =
            lab.numbers(&format!("{TOP_SPEED} {touch} world.step(12) return top_speed(0, 40), top_speed(100, 120)"));
        assert!(touched > 0.02 && other == 0.0, "{touch}: {touched} and {other}");
    }
}

#[test]
fn a_sleeping_pool_feels_a_new_gravity() {
    let mut lab = Lab::new();
    lab.run(TWO_POOLS);
    let risen =
        "world.zones()[1].set { gravity = { 0, -0.06 } } world.step(100) return world.count('water', 0, 0, 120, 16)";
    assert!(lab.numbers::<1>(risen)[0] > 440.0);
}

#[test]
fn sleeping_pools_go_on_alike_after_a_save_and_with_the_sleep_of_cells_off() {
    let play = "world.step(20) world.fill(20, 26, 1, 4, 'empty') world.step(40)";
    let mut unbroken = Lab::new();
    let mut sleepless = Lab::unchecked(&[], Options::default().threads(2).sleep(false));
    unbroken.run(TWO_POOLS);
    sleepless.run(TWO_POOLS);
    // The first save is of two sleeping pools, and the second of one that sleeps and one that flows.
    for _ in 0..2 {
        let path = unbroken.path("pools.silt");
        unbroken.game.save(&path).unwrap();
        let mut loaded = Lab::new();
        loaded.game.open(&path).unwrap();
        for lab in [&mut unbroken, &mut sleepless, &mut loaded] {
            lab.run(play);
        }
        assert_eq!(loaded.game.hash(), unbroken.game.hash());
        assert_eq!(sleepless.game.hash(), unbroken.game.hash());
    }
}
