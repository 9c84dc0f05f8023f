//! How cells fall, pile, rise and sort themselves.

use proptest::prelude::*;

use crate::support::{Lab, assert_near, cases};

/// Nothing here reacts, ages or changes phase.
const INERT: &str = r#"
    "grit": (kind: Powder), "fluff": (kind: Powder, density: 300, fall_speed: 0.5), "lift": (kind: Powder, density: -900),
    "brew": (kind: Liquid, dispersion: 16, fall_speed: 16), "tar": (kind: Liquid, density: 1500, viscosity: 0.8),
    "mist": (kind: Gas, dispersion: 16), "damp": (kind: Gas, density: 3),
"#;
const LOOSE: [&str; 7] = ["t:grit", "t:fluff", "t:lift", "t:brew", "t:tar", "t:mist", "t:damp"];

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn counts_are_conserved(
        (seed, width, height) in (0..1000, 1..200, 1..140),
        blocks in prop::collection::vec((0..8usize, 0..200, 0..140, 1..60, -16..16), 1..14),
    ) {
        let mut lab = Lab::materials(INERT);
        lab.run(&format!("world.new {{ width = {width}, height = {height}, seed = {seed} }}"));
        for (material, x, y, side, speed) in blocks {
            let (material, x, y) = (LOOSE.get(material).unwrap_or(&"wall"), x % width, y % height);
            lab.run(&format!("world.fill({x}, {y}, {side}, {side}, '{material}')
                for dy = 0, {side} do world.push({x}, {y} + dy, {speed}, dy - 16) end"));
        }
        // By area, which looks at the cells themselves rather than at the running census.
        let census = |lab: &mut Lab| LOOSE.map(|it| lab.number(&format!("world.count('{it}', 0, 0, 999, 999)")));
        let before = census(&mut lab);
        lab.run("world.step(150)");
        prop_assert_eq!(census(&mut lab), before);
        prop_assert_eq!(LOOSE.map(|it| lab.count(it)), before);
    }
}

#[test]
fn nothing_passes_a_wall_one_pixel_thick() {
    let mut lab = Lab::materials(INERT);
    // A box, and a diamond whose cells touch only at their corners. Both straddle chunk borders.
    for distance in ["math.max(math.abs(x - 64), math.abs(y - 64))", "math.abs(x - 64) + math.abs(y - 64)"] {
        for material in LOOSE {
            let [escaped] = lab.numbers(&format!(
                "world.new {{ width = 128, height = 128 }}
                local function distance(x, y) return {distance} end
                for y = 0, 127 do for x = 0, 127 do
                    if distance(x, y) == 30 then world.set(x, y, 'wall')
                    elseif distance(x, y) < 30 and math.random() < 0.3 then world.set(x, y, '{material}') end
                end end
                for _ = 1, 12 do
                    for _, at in world.find('{material}') do world.push(at.x, at.y, math.random(-16, 16), math.random(-16, 16)) end
                    world.step(15)
                end
                local escaped = 0
                for _, at in world.find('{material}') do escaped += if distance(at.x, at.y) > 30 then 1 else 0 end
                return escaped"
            ));
            assert_eq!(escaped, 0.0, "{material} in {distance}");
        }
    }
}

#[test]
fn nothing_leans_left_or_right() {
    let mut lab = Lab::new();
    for (material, y, ticks) in [("sand", 0, 200), ("water", 0, 70), ("smoke", 40, 100)] {
        let [left, right] = lab.numbers(&format!(
            "local left, right = 0, 0
            for seed = 1, 40 do
                world.new {{ width = 200, height = 100, seed = seed }}
                world.fill(90, {y}, 20, 60, '{material}')
                world.step({ticks})
                left += world.count('{material}', 0, 0, 100, 100)
                right += world.count('{material}', 100, 0, 100, 100)
            end
            return left, right"
        ));
        assert_near(left, right, 0.02);
    }
}

#[test]
fn a_falling_block_does_not_tear_at_chunk_borders() {
    for material in ["sand", "water"] {
        Lab::new().run(&format!(
            "world.new {{ width = 256, height = 512 }}
            world.fill(30, 10, 200, 100, '{material}')
            for tick = 1, 70 do
                world.step(1)
                local top = 0
                while not world.is(30, top, '{material}') do top += 1 end
                assert(top >= 10 + tick and world.count('{material}', 30, top, 200, 100) == 20000, `torn in tick {{tick}}`)
            end"
        ));
    }
}

#[test]
fn a_pile_is_the_same_on_a_chunk_border_as_off_it() {
    let mut lab = Lab::new();
    let mut core_of_pile = |x: i32| {
        lab.numbers::<1>(&format!(
            "local core = 0
            for seed = 1, 8 do
                world.new {{ width = 256, height = 100, seed = seed }}
                world.fill({x} - 8, 0, 16, 80, 'sand')
                world.step(300)
                core += world.count('sand', {x} - 10, 0, 20, 100)
            end
            return core"
        ))[0]
    };
    assert_near(core_of_pile(128), core_of_pile(107), 0.02);
}

#[test]
fn a_grain_gathers_speed_up_to_its_fall_speed() {
    let mut lab = Lab::materials(r#""grit": (kind: Powder, fall_speed: 3)"#);
    let [first, early, late] = lab.numbers(
        "world.new { width = 3, height = 600 }
        world.set(1, 0, 't:grit')
        local function fall(ticks) local y = world.find('t:grit')[1].y; world.step(ticks); return world.find('t:grit')[1].y - y end
        local first, early = fall(1), fall(16)
        fall(40)
        return first, early, fall(16)",
    );
    assert_eq!((first, late), (1.0, 48.0));
    assert!(early > 16.0 && early < 32.0, "{early}");
}

#[test]
fn friction_steepens_a_pile_and_viscosity_slows_a_spill() {
    let mut lab = Lab::materials(
        r#""slick": (kind: Powder, friction: 0), "plain": (kind: Powder), "rough": (kind: Powder, friction: 0.9),
        "thin": (kind: Liquid), "short": (kind: Liquid, dispersion: 1), "thick": (kind: Liquid, viscosity: 0.9, dispersion: 1)"#,
    );
    let mut spread = |material: &str, ticks: u32| {
        lab.numbers::<1>(&format!(
            "world.new {{ width = 400, height = 80 }}
            world.fill(195, 20, 10, 60, 't:{material}')
            world.step({ticks})
            return world.count('t:{material}', 0, 79, 400, 1)"
        ))[0]
    };
    let piles = ["rough", "plain", "slick"].map(|powder| spread(powder, 600));
    let spills = ["thick", "short", "thin"].map(|liquid| spread(liquid, 40));
    assert!([piles, spills].iter().all(|widths| widths.is_sorted_by(|a, b| a * 1.1 < *b)), "{piles:?} {spills:?}");
}

#[test]
fn matter_sorts_itself_by_density() {
    Lab::materials(INERT).run(
        "world.new { width = 20, height = 60 }
        local upside_down = { 't:grit', 't:tar', 't:brew', 't:damp', 't:mist' }
        for layer, material in upside_down do world.fill(0, 18 + layer * 6, 20, 6, material) end
        world.fill(0, 12, 20, 6, 't:lift')
        world.step(3000)
        for material, top in { ['t:lift'] = 0, ['t:mist'] = 6, ['t:damp'] = 36, ['t:brew'] = 42, ['t:tar'] = 48, ['t:grit'] = 54 } do
            assert(world.count(material, 0, top - 1, 20, 8) > 100, material)
        end",
    );
}

#[test]
fn gas_rises_through_powder_and_liquid() {
    for cover in ["t:grit", "t:brew"] {
        Lab::materials(INERT).run(&format!(
            "world.new {{ width = 30, height = 60 }}
            world.fill(0, 30, 30, 30, '{cover}')
            world.fill(10, 56, 10, 4, 't:mist')
            world.step(400)
            assert(world.count('t:mist', 0, 0, 30, 30) == 40)"
        ));
    }
}

#[test]
fn a_pushed_grain_flies_in_an_arc() {
    let [apex, landing] = Lab::new().numbers(
        "world.new { width = 400, height = 120 }
        world.set(0, 119, 'sand')
        world.push(0, 119, 2, -3)
        local apex = 0
        repeat
            world.step(1)
            apex = math.max(apex, 119 - world.find('sand')[1].y)
        until world.find('sand')[1].y == 119
        return apex, world.find('sand')[1].x",
    );
    // v²/2g and 2·vx·vy/g.
    assert_near(apex, 75.0, 0.1);
    assert_near(landing, 200.0, 0.1);
}

#[test]
fn a_settled_world_has_no_chunk_awake() {
    let mut lab = Lab::new();
    lab.run(
        "world.new { width = 200, height = 150 }
        world.fill(10, 0, 40, 80, 'sand') world.fill(70, 0, 50, 60, 'water') world.fill(150, 20, 20, 40, 'oil')
        world.step(10)
        assert(world.awake() > 0)
        world.step(4000)",
    );
    assert_eq!(lab.number("world.awake()"), 0.0);
}
