//! What both kinds of zone share: the conservation of matter, pending matter, determinism and the limits.

use crate::{
    determinism::assert_same_on_any_threads,
    support::{Lab, assert_near},
};

/// How much of a material there was during a run, in cells.
#[derive(Debug)]
struct Counts {
    /// The least that `world.count` gave in any tick.
    least: f64,
    /// The most that it gave in any tick.
    most: f64,
    /// How many cells were in the grid at the end, which leaves out pending matter.
    final_cells: f64,
}

/// Lets 800 cells of a material fall or rise through a zone that is moved, resized, deepened and removed.
fn count_through_changing_zone(kind: &str, material: &str, depth: u32) -> Counts {
    let mut lab = Lab::materials(r#""haze": (kind: Gas, tags: ["smoke"], density: 0.3)"#);
    let [least, most, final_cells] = lab.numbers(&format!(
        "world.new {{ width = 100, height = 120 }}
        world.line(20, 55, 55, 70, 'wall')
        world.fill(30, 0, 20, 20, '{material}') world.fill(30, 95, 20, 20, '{material}')
        local zone = world.{kind}_zone {{ x = 10, y = 30, w = 60, h = 60, depth = {depth} }}
        local least, most, held = math.huge, 0, 0
        local function run(ticks)
            for _ = 0, ticks do
                least = math.min(least, world.count('{material}'))
                most = math.max(most, world.count('{material}'))
                world.step(1)
            end
            if #world.zones() > 0 then held = math.max(held, zone.stats().particles or zone.stats().mass) end
        end
        run(40)
        zone.set {{ w = 30 }} run(20)
        zone.set {{ x = 25, w = 70, h = 90 }} run(60)
        zone.set {{ depth = 7 }} run(30)
        zone.set {{ y = 0, h = 120, depth = {depth} }} run(30)
        zone.remove() run(20)
        assert(held > 50, 'the zone took none in')
        return least, most, #world.find('{material}')"
    ));
    Counts { least, most, final_cells }
}

#[test]
fn particles_are_conserved_exactly() {
    let flat = count_through_changing_zone("sph", "water", 1);
    assert!(flat.least == 800.0 && flat.most == 800.0, "{flat:?}");
    let deep = count_through_changing_zone("sph", "water", 6);
    assert!(deep.least == 800.0 && deep.most == 800.0 && deep.final_cells >= 798.0, "{deep:?}");
}

#[test]
fn smoke_is_conserved_to_within_rounding() {
    for depth in [1, 6] {
        let counts = count_through_changing_zone("smoke", "t:haze", depth);
        assert_near(counts.least, 800.0, 1e-5);
        assert_near(counts.most, 800.0, 1e-5);
        assert!(counts.final_cells >= 795.0, "{counts:?}");
    }
}

#[test]
fn threads_and_sleep_change_nothing_in_zones() {
    for (depth, cell_size) in [(1, 1), (5, 2)] {
        assert_same_on_any_threads(&format!(
            "world.new {{ width = 200, height = 130 }}
            world.fill(10, 40, 60, 80, 'water') world.fill(20, 0, 30, 10, 'lava') world.fill(80, 0, 9, 20, 'sand')
            world.fill(120, 100, 50, 6, 'wood') world.ignite(130, 100)
            world.fill(150, 20, 9, 3, 'ash') world.fill(90, 60, 9, 30, 'oil')
            world.sph_zone {{ x = 5, y = 20, w = 130, h = 110, depth = {depth} }}
            world.smoke_zone {{ x = 30, y = 8, w = 160, h = 120, depth = {depth}, cell_size = {cell_size} }}
            world.step(60) world.explode(60, 110, 14) world.step(60)"
        ));
    }
}

#[test]
fn a_zone_past_the_limits_or_over_its_own_kind_is_refused_with_the_reason() {
    let mut lab = Lab::new();
    lab.run("world.sph_zone { x = 10, y = 10, w = 50, h = 50 } world.smoke_zone { x = 10, y = 10, w = 50, h = 50 }");
    let hash = lab.game.hash();
    for (lua, reason) in [
        ("world.sph_zone { x = 59, y = 59, w = 9, h = 9 }", "may not overlap"),
        ("world.smoke_zone {}", "may not overlap"),
        ("world.sph_zone { x = 700, y = 0, w = 9, h = 9 }", "no cell in the world"),
        ("world.sph_zone { x = 100, w = 9, depth = 129 }", "128"),
        ("world.zones()[1].set { stiffness = 99 }", "from 0.1 to 10"),
        ("world.zones()[1].set { stifness = 1 }", "`stiffness`"),
        ("world.zones()[2].set { w = 600, h = 300, depth = 128, cell_size = 1 }", "8388608"),
    ] {
        let error = lab.error(lua);
        assert!(error.contains(reason) && error.contains("script:1"), "{error}");
        assert_eq!(lab.game.hash(), hash);
    }
    assert!(lab.error("for x = 100, 200 do world.sph_zone { x = x, w = 1 } end").contains("limit of 64"));
    assert!(lab.error("local zone = world.zones()[1] zone.remove() zone.stats()").contains("removed"));
}

#[test]
fn a_full_zone_takes_no_more() {
    let [particles, water] = Lab::new().numbers(
        "world.fill(0, 0, 200, 100, 'water')
        return world.sph_zone { depth = 128 }.stats().particles, world.count('water')",
    );
    assert_eq!((particles, water), (2_000_000.0, 20_000.0));
}

#[test]
fn drawing_empty_takes_away_all_that_zones_hold_there() {
    let found = Lab::new().run(
        "world.new { width = 80, height = 60 } world.fill(0, 30, 40, 30, 'water') world.fill(50, 20, 10, 10, 'smoke')
        world.sph_zone { depth = 4 } world.smoke_zone {} world.step(30)
        world.fill(0, 0, 80, 60, 'empty') world.step(1)
        return world.count('*')",
    );
    assert_eq!(found, "0");
}

#[test]
fn liquid_under_many_small_walls_in_a_full_pool_waits_and_comes_back() {
    let [waiting, back] = Lab::new().numbers(
        "world.new { width = 300, height = 200 } world.fill(0, 0, 300, 200, 'water')
        local zone = world.sph_zone { gravity = { 0, 0 } }
        for y = 0, 199, 4 do for x = 0, 299, 4 do world.set(x, y, 'wall') end end
        world.step(1)
        local waiting = world.count('water') - zone.stats().particles
        zone.remove()
        for _, at in world.find('wall') do world.set(at.x, at.y, 'empty') end
        world.step(25)
        return waiting, #world.find('water')",
    );
    assert!(waiting > 3_000.0 && back == 60_000.0, "{waiting} {back}");
}

/// Lua that fills the lower half of a world with 3,000 cells of water in a `zone`, and draws wall over everything.
fn buried_pool(depth: u32) -> String {
    format!(
        "world.new {{ width = 100, height = 60 }} world.fill(0, 30, 100, 30, 'water')
        local zone = world.sph_zone {{ depth = {depth} }} world.step(5)
        world.fill(0, 0, 100, 60, 'wall')"
    )
}

/// Two ways for Lua to erase the columns that are left of `width`.
const ERASERS: [&str; 2] = [
    "world.fill(0, 0, width, 60, 'empty')",
    "for y = 0, 59 do for x = 0, width - 1 do world.set(x, y, 'empty') end end",
];

#[test]
fn erasing_an_area_removes_exactly_what_is_buried_there() {
    let mut lab = Lab::new();
    for depth in [1, 4] {
        for eraser in ERASERS {
            for removal in ["", "zone.remove()"] {
                for (width, expected) in [(100, 0.0), (50, 1500.0)] {
                    let [spared, after_erasing, later, visible] = lab.numbers(&format!(
                        "{} local width = {width}
                        local spared = world.count('water', width, 0, 100 - width, 60)
                        world.step(45) {removal}
                        {eraser}
                        local after_erasing = world.count('water')
                        world.step(40)
                        return spared, after_erasing, world.count('water'), #world.find('water')",
                        buried_pool(depth)
                    ));
                    let case = format!("depth {depth}, width {width}: {removal} {eraser}");
                    assert!((spared - expected).abs() <= expected * 0.01, "{spared}; {case}");
                    assert_eq!([after_erasing, later], [spared; 2], "{case}");
                    // What is spared comes out into the erased part. A few particles have no proxy cell.
                    assert!(visible <= spared && visible >= spared * 0.9, "{visible} of {spared}; {case}");
                }
            }
        }
    }
}

#[test]
fn buried_matter_comes_out_through_an_opening_far_from_its_first_piece() {
    let [water, visible] = Lab::new().numbers(&format!(
        "{} world.step(5) zone.remove()
        world.fill(90, 0, 10, 60, 'empty') world.fill(0, 0, 100, 28, 'empty')
        world.step(25)
        return world.count('water'), #world.find('water')",
        buried_pool(1)
    ));
    assert!(water > 2_600.0 && visible == water, "{visible} of {water}");
}

#[test]
fn buried_fractions_keep_their_places_and_still_come_out() {
    let mut lab = Lab::materials(r#""haze": (kind: Gas, tags: ["smoke"], density: 1.2)"#);
    let [left_half, total, visible] = lab.numbers(
        "world.new { width = 40, height = 40, gravity = 0 }
        for y = 0, 39, 2 do for x = 0, 39, 2 do world.set(x, y, 't:haze') end end
        local zone = world.smoke_zone { cell_size = 1, diffusion = 1 } world.step(20)
        world.fill(0, 0, 40, 40, 'wall') world.step(25) zone.remove()
        local left_half = world.count('t:haze', 0, 0, 20, 40)
        world.fill(0, 0, 20, 40, 'empty') world.step(25)
        return left_half, world.count('t:haze'), #world.find('t:haze')",
    );
    assert_near(left_half, 200.0, 0.05);
    assert_near(left_half + total, 400.0, 1e-4);
    assert!(visible >= total * 0.9, "{visible} of {total}");
}
