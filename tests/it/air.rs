//! What a smoke zone's air does over time, and what passes between it and the cells.

use crate::support::{Lab, assert_near};

fn lab() -> Lab {
    Lab::materials(
        r##""haze": (kind: Gas, tags: ["smoke"], density: 0.9), "dye": (kind: Gas, tags: ["smoke"], density: 1.2),
        "stove": (kind: Solid, temperature: 400, heat_conductivity: 0),
        "chiller": (kind: Solid, temperature: -150, heat_conductivity: 0),
        "censer": (kind: Solid, temperature: 150, heat_conductivity: 0, emit: (material: "haze", chance: 0.3)),
        "plate": (kind: Solid, heat_conductivity: 0.5), "mesh": (kind: Solid, porous: true),
        "soot": (kind: Powder), "dust": (kind: Powder),
        "fume": (extends: "dye", lifetime: (ticks: 60, into: {"soot": 3, "dust": 1})),
        "log": (kind: Solid, burn: (ticks: 5000, smoke: "haze"))"##,
    )
}

#[test]
fn stirred_air_only_loses_energy_however_strong_the_confinement() {
    for (vorticity, depth) in [(1, 1), (10, 1), (10, 8)] {
        let [worst_ratio, speed] = lab().numbers(&format!(
            "world.new {{ width = 64, height = 48 }}
            local zone = world.smoke_zone {{ vorticity = {vorticity}, depth = {depth} }}
            world.fill(10, 10, 20, 20, 't:dye') zone.blow(20, 24, 12, 4, 1) world.step(10)
            local function energy()
                local sum = 0
                for z = 0.5, {depth}, 2 do for y = 1, 47, 2 do for x = 1, 63, 2 do
                    local air = zone.sample(x, y, z)
                    sum += air.vx ^ 2 + air.vy ^ 2 + air.vz ^ 2
                end end end
                return sum
            end
            local worst = 0
            for _ = 1, 15 do
                local before = energy()
                world.step(100)
                worst = math.max(worst, energy() / before)
            end
            return worst, zone.stats().max_speed"
        ));
        println!("vorticity {vorticity}, depth {depth}: {worst_ratio} {speed}");
        assert!(worst_ratio < 1.0 && speed < 0.1, "vorticity {vorticity}, depth {depth}: {worst_ratio} {speed}");
    }
}

#[test]
fn a_hot_puff_comes_to_rest_under_the_ceiling_whichever_way_is_up() {
    for (gravity, start, ceiling_half) in [(0.06, 50, 0), (-0.06, 5, 36)] {
        let [share, speed] = lab().numbers(&format!(
            "world.new {{ width = 96, height = 72, gravity = {gravity} }}
            local zone = world.smoke_zone {{}}
            world.fill(25, {start}, 30, 17, 't:haze', {{ temperature = 300 }})
            world.step(1500)
            return world.count('t:haze', 0, {ceiling_half}, 96, 36) / 510, zone.stats().max_speed"
        ));
        println!("gravity {gravity}: {share} {speed}");
        assert!(share > 0.8 && speed < 0.1, "gravity {gravity}: {share} {speed}");
    }
}

#[test]
fn a_source_fills_a_room_from_the_ceiling_down() {
    // Each is the mean density in a band of rows, away from the plume.
    let [high, middle, low, middle_later, low_later] = lab().numbers(
        "world.new { width = 160, height = 90 }
        world.fill(77, 89, 6, 1, 't:censer') world.smoke_zone {}
        local function band(y) return (world.count('t:haze', 0, y, 50, 10) + world.count('t:haze', 110, y, 50, 10)) / 1000 end
        world.step(900)
        local high, middle, low = band(0), band(40), band(80)
        world.step(1100)
        return high, middle, low, band(40), band(80)",
    );
    println!("{high} {middle} {low}, then {middle_later} {low_later}");
    assert!(high > 0.1 && middle < high / 4.0 && low < high / 50.0, "{high} {middle} {low}");
    assert!(middle_later > 0.1 && low_later < middle_later / 10.0, "{middle_later} {low_later}");
}

#[test]
fn air_warms_and_chills_a_plate_but_not_through_a_wall() {
    for depth in [1, 6] {
        let [warmed, chilled, sheltered] = lab().numbers(&format!(
            "world.new {{ width = 90, height = 40 }}
            world.fill(30, 0, 1, 40, 'wall') world.fill(32, 0, 1, 40, 'wall')
            world.fill(8, 38, 14, 2, 't:stove') world.fill(12, 15, 6, 1, 't:plate')
            world.fill(54, 0, 14, 2, 't:chiller') world.fill(58, 20, 6, 1, 't:plate')
            world.set(31, 5, 't:plate')
            world.smoke_zone {{ depth = {depth} }}
            world.step(600)
            return world.temp(14, 15), world.temp(60, 20), world.temp(31, 5)"
        ));
        println!("depth {depth}: {warmed} {chilled} {sheltered}");
        assert!((45.0..400.0).contains(&warmed) && (-150.0..10.0).contains(&chilled), "{warmed} {chilled}");
        assert_eq!(sheltered, 20.0);
    }
}

#[test]
fn heat_that_crosses_the_air_is_paid_for_and_then_all_sleeps() {
    let [most_heat, warmest, awake] = lab().numbers(
        "world.new { width = 24, height = 12 }
        world.fill(0, 0, 24, 1, 't:plate') world.fill(0, 11, 24, 1, 't:plate', { temperature = 520 })
        world.smoke_zone {}
        local most, warmest = 0, 0
        for _ = 1, 100 do
            world.step(10)
            local heat = 0
            for x = 0, 23 do heat += world.temp(x, 0) + world.temp(x, 11) - 40 end
            most, warmest = math.max(most, heat), math.max(warmest, world.temp(12, 0))
        end
        world.step(12000)
        return most, warmest, world.awake()",
    );
    println!("{most_heat} {warmest} {awake}");
    assert!(most_heat < 24.0 * 500.0 && warmest > 50.0 && awake == 0.0, "{most_heat} {warmest} {awake}");
}

#[test]
fn air_passes_what_is_porous_and_sand_does_not() {
    for (barrier, passes) in [("t:mesh", true), ("machines:sieve", true), ("t:plate", false)] {
        let [smoke, sand] = lab().numbers(&format!(
            "world.new {{ width = 40, height = 60 }}
            world.fill(0, 30, 40, 3, '{barrier}') world.fill(10, 40, 15, 10, 't:haze') world.fill(2, 28, 4, 2, 'sand')
            world.smoke_zone {{}}
            world.step(600)
            return world.count('t:haze', 0, 0, 40, 30), world.count('sand', 0, 0, 40, 30)"
        ));
        assert!(if passes { smoke > 100.0 } else { smoke == 0.0 }, "{barrier}: {smoke}");
        assert_eq!(sand, 8.0);
    }
}

#[test]
fn a_level_sheet_of_smoke_does_not_hang_in_balance() {
    let risen = lab().numbers::<1>(
        "world.new { width = 48, height = 60 }
        world.fill(0, 36, 48, 10, 't:haze') world.smoke_zone {}
        world.step(300)
        return world.count('t:haze', 0, 0, 48, 32)",
    )[0];
    assert!(risen > 120.0, "{risen} of 480");
}

#[test]
fn dissolved_smoke_becomes_its_lifetimes_product_cell_for_cell_in_its_own_room() {
    for depth in [1, 6] {
        let mut lab = lab();
        lab.run(&format!(
            "world.new {{ width = 81, height = 50 }}
            world.fill(40, 0, 1, 50, 'wall') world.fill(10, 10, 20, 20, 't:fume') world.fill(50, 10, 10, 10, 't:fume')
            world.smoke_zone {{ depth = {depth} }}
            world.step(60)"
        ));
        assert_near(lab.count("t:fume"), 500.0 / std::f64::consts::E, 0.1);
        let [left, right, cells] = lab.numbers(
            "world.step(900)
            local function made(x) return world.count({ 't:soot', 't:dust', 't:fume' }, x, 0, 40, 50) end
            return made(0), made(41), #world.find('#powder')",
        );
        assert_near(left, 400.0, 1e-4);
        assert_near(right, 100.0, 1e-4);
        assert!(cells >= 490.0, "depth {depth}: {cells}");
        assert_near(lab.count("t:soot"), 375.0, 0.1);
    }
}

#[test]
fn a_fire_gives_a_plume_thick_enough_to_see() {
    let density = lab().numbers::<1>(
        "world.new { width = 80, height = 100 }
        world.fill(30, 96, 20, 4, 't:log')
        for x = 30, 49 do world.ignite(x, 96) end
        local zone = world.smoke_zone {}
        world.step(200)
        local thickest = 0
        for x = 0.5, 80 do thickest = math.max(thickest, zone.sample(x, 60).density) end
        return thickest",
    )[0];
    assert!(density > 0.1, "{density}");
}
