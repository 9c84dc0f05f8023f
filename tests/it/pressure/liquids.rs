//! Liquid under a head, and under gas.

use super::{lab, measure};
use crate::support::assert_near;

#[test]
fn a_barometer_stands_227_cells_of_water_or_17_of_mercury() {
    let mut lab = lab();
    for (liquid, height) in [("water", 227.0), ("metals:mercury", 17.0)] {
        let [stands, vacuum, awake] = measure(
            &mut lab,
            &format!(
                "new(60, 340) world.fill(0, 310, 60, 30, '{liquid}') world.fill(20, 10, 7, 310, 'wall') world.fill(21, 11, 5, 309, '{liquid}')
                 world.step(1500)
                 return world.count('{liquid}', 21, 0, 5, 320) / 5 - world.count('{liquid}', 30, 0, 30, 320) / 30, world.pressure(23, 12), world.awake()"
            ),
        );
        assert_near(stands, height, 0.05);
        assert_eq!([vacuum, awake], [0.0, 0.0]);
    }
}

#[test]
fn a_diving_bell_227_cells_down_is_half_full() {
    let [share, awake] = measure(
        &mut lab(),
        "new(120, 300) world.fill(0, 10, 120, 290, 'water') world.fill(20, 219, 22, 41, 'wall') world.fill(21, 220, 20, 40, 'empty')
         world.step(1000) return world.count('water', 21, 220, 20, 40) / 800, world.awake()",
    );
    assert_near(share, 0.5, 0.05);
    assert_eq!(awake, 0.0);
}

#[test]
fn trapped_air_or_gas_keeps_water_out_among_cells_and_in_an_sph_zone() {
    let mut lab = lab();
    for zone in ["", "world.sph_zone {}"] {
        for gas in ["empty", "t:gas"] {
            let [dry] = measure(
                &mut lab,
                &format!(
                    "new(70, 110) world.fill(0, 10, 70, 100, 'water') world.fill(20, 55, 32, 42, 'wall') world.fill(21, 56, 30, 41, 'empty')
                     world.fill(21, 56, 30, 10, '{gas}') {zone} world.step(500) return world.cavity(30, 57).volume / 1230"
                ),
            );
            // Its surface ends about 74 cells down.
            assert_near(dry, 227.0 / (227.0 + 74.0), 0.05);
        }
    }
}

#[test]
fn a_primed_siphon_drains_a_tank_and_one_with_a_hole_in_its_bend_does_not() {
    let mut lab = lab();
    for (change, drains) in [("", true), ("world.sph_zone {}", true), ("world.fill(36, 12, 8, 2, 'empty')", false)] {
        let [left] = measure(
            &mut lab,
            &format!(
                "new(80, 80) world.fill(0, 50, 40, 30, 'wall') world.fill(38, 20, 2, 32, 'wall')
                 world.fill(0, 26, 38, 24, 'water') world.fill(40, 70, 40, 10, 'water')
                 world.fill(30, 12, 18, 2, 'wall') world.fill(30, 12, 2, 34, 'wall') world.fill(46, 12, 2, 64, 'wall')
                 world.fill(32, 14, 6, 12, 'water') world.fill(38, 14, 8, 6, 'water') world.fill(40, 20, 6, 50, 'water')
                 {change} world.step(700) return world.count('water', 0, 0, 30, 50)"
            ),
        );
        assert!(if drains { left < 360.0 } else { left > 650.0 }, "{change}");
    }
}

#[test]
fn a_tank_four_times_as_deep_drains_twice_as_fast() {
    let mut lab = lab();
    for hole in ["90, 200, 2, 3", "90, 200, 6, 3", "190, 197, 2, 3"] {
        let [shallow, deep] = [40, 160].map(|depth| {
            let script = format!(
                "new(400, 400) world.fill(0, 200, 190, 3, 'wall') world.fill(190, 0, 2, 203, 'wall')
                 world.fill(0, 200 - {depth}, 190, {depth}, 'water') world.fill({hole}, 'empty') world.step(20)
                 local before = world.count('water', 0, 0, 190, 200) world.step(180) return before - world.count('water', 0, 0, 190, 200)"
            );
            measure::<1>(&mut lab, &script)[0]
        });
        assert_near(deep / shallow, 2.0, 0.1);
    }
}

#[test]
fn a_jet_leaves_at_torricellis_speed_which_gas_on_the_tank_adds_to() {
    let mut lab = lab();
    for (added, head) in [(0.0, 50.0), (0.5, 50.0 + 113.5)] {
        let [speed] = measure(
            &mut lab,
            &format!(
                "new(400, 200) room(5, 5, 150, 150, 'wall', 2) world.fill(5, 105, 150, 50, 'water') world.add_pressure(9, 9, {added})
                 world.fill(155, 153, 2, 2, 'empty') world.step(24)
                 local speeds = {{}}
                 for _, at in world.find('water', 160, 0, 20, 200) do table.insert(speeds, (world.velocity(at.x, at.y))) end
                 table.sort(speeds) return speeds[#speeds // 2]"
            ),
        );
        assert_near(speed, f64::sqrt(2.0 * 0.06 * head), 0.06);
    }
}

#[test]
fn a_fountain_reaches_most_of_its_head_and_no_more() {
    let mut lab = lab();
    for width in [1, 3, 6] {
        let [lowest, highest] = measure(
            &mut lab,
            &format!(
                "new(500, 400) world.fill(0, 20, 250, 190, 'water') world.fill(250, 0, 2, 200, 'wall') world.fill(0, 210, 340, 2, 'wall')
                 world.fill(250, 200, 80, 10, 'water') world.fill(252, 198, 80, 2, 'wall') world.fill(330, 198, 2, 14, 'wall')
                 world.fill(318, 180, {width} + 4, 20, 'wall') world.fill(320, 180, {width}, 20, 'water')
                 local lowest, highest = 1, 0
                 for _ = 1, 6 do
                     local top = 180
                     for _ = 1, 6 do
                         world.step(10)
                         for _, at in world.find('water', 260, 0, 240, 180) do top = math.min(top, at.y) end
                     end
                     lowest, highest = math.min(lowest, (180 - top) / 160), math.max(highest, (180 - top) / 160)
                 end
                 return lowest, highest"
            ),
        );
        assert!(lowest >= 0.7 && highest <= 1.0, "{width}");
    }
}

#[test]
fn a_bottle_holds_its_water_over_a_narrow_hole_and_glugs_out_of_a_wide_one() {
    let mut lab = lab();
    let [narrow, wide] = [2, 8].map(|width| {
        let script = format!(
            "new(80, 140) room(20, 20, 40, 50) world.fill(20, 30, 40, 40, 'water') world.step(1) world.fill(30, 70, {width}, 1, 'empty')
             world.step(900) return world.count('water', 20, 20, 40, 50), world.pressure(40, 20), world.awake()"
        );
        measure::<3>(&mut lab, &script)
    });
    assert!(narrow[0] > 1450.0 && narrow[2] == 0.0);
    assert_near(narrow[1], 1.0 - 39.0 / 227.0, 0.02);
    assert!(wide[0] < 100.0 && wide[2] == 0.0);
}

/// Each arrangement is a sealed maze of walls, with water, sand and gas at all sorts of pressures.
#[test]
fn no_closed_arrangement_does_work_for_ever() {
    let mut lab = lab();
    for seed in 1..=16 {
        let [ticks] = measure(
            &mut lab,
            &format!(
                "world.new {{ width = 120, height = 120, pressure = true, seed = {seed} }} world.fill(0, 0, 120, 1, 'wall')
                 for _ = 1, 9 do world.fill(math.random(0, 110), math.random(2, 110), math.random(40), math.random(40), 'water') end
                 world.fill(math.random(0, 110), math.random(2, 110), 12, 12, 'sand')
                 for _ = 1, 14 do
                     local is_upright, length = math.random() < 0.5, math.random(20, 90)
                     world.fill(math.random(0, 110), math.random(2, 110), if is_upright then 2 else length, if is_upright then length else 2, 'wall')
                 end
                 for _, cavity in world.cavities() do world.add_pressure(cavity.x, cavity.y, math.random() * 2 - 0.8) end
                 repeat world.step(100) until world.awake() == 0 or world.tick() >= 20000
                 local ticks, hash = world.tick(), world.count('water', 0, 0, 120, 60)
                 world.step(300) assert(ticks >= 20000 or (world.awake() == 0 and hash == world.count('water', 0, 0, 120, 60)))
                 return ticks"
            ),
        );
        assert!(ticks < 20_000.0, "seed {seed}");
    }
}

#[test]
fn a_wide_barge_comes_to_rest_in_an_sph_zone() {
    for draught in [6, 8] {
        let [speed] = measure(
            &mut lab(),
            &format!(
                "world.new {{ width = 200, height = 100, pressure = true, open_top = true }}
            world.fill(35, 66 + {draught}, 130, 12, 'mechanics:cork') world.loosen(20, 50, 160, 45)
            for _, at in world.find('empty', 0, 78, 200, 22) do world.set(at.x, at.y, 'water') end
            local zone = world.sph_zone {{}} world.step(300) return zone.stats().max_speed"
            ),
        );
        assert!(speed < 0.1, "{speed} at a draught of {draught}");
    }
}
